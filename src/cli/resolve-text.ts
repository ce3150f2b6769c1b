import type picocolors from 'picocolors'
import type { TextRange } from '../document/document.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { Result, ResultEntity } from '../document/result.ts'
import { printable } from './terminal.ts'

export type Colours = ReturnType<typeof picocolors.createColors>

const PALETTE = [
  'cyan',
  'yellow',
  'magenta',
  'green',
  'red',
  'blueBright',
  'cyanBright',
  'yellowBright',
  'magentaBright',
  'greenBright',
] as const
const WORDINGS_SHOWN = 6

/** A piece of the user's text on one short line. */
export function inline(text: string, width = 40): string {
  const characters = [...printable(text.replace(/\s+/g, ' '))]
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('')
}

function painter(colours: Colours, entity: number | undefined): (text: string) => string {
  return entity === undefined ? String : colours[PALETTE[entity % PALETTE.length]!]
}

/** The text with each mention in brackets and followed by its entity's id, since colours repeat or may be absent. */
function markedText({ text, meta, entities, turns = [] }: Result, colours: Colours): string {
  const { fromCaller } = offsetConverter(text, meta.offsets)
  const mentions = entities
    .flatMap(({ mentions }, entity) =>
      mentions.flatMap((mention) => (mention.parts ?? [mention]).map((part) => ({ ...fromCaller(part), entity }))),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end)
  const speakers = new Map(
    turns.filter(({ start, end }) => end > start).map((turn) => [fromCaller(turn).start, turn.speaker]),
  )
  const places = new Set([...mentions.flatMap(({ start, end }) => [start, end]), ...speakers.keys(), text.length])
  let open: (TextRange & { entity: number })[] = []
  let [marked, copied, next] = ['', 0, 0]
  for (const place of [...places].sort((a, b) => a - b)) {
    marked += painter(colours, open.at(-1)?.entity)(printable(text.slice(copied, place)))
    copied = place
    for (const { end, entity } of open.toReversed())
      if (end <= place) marked += painter(colours, entity)(`]${colours.dim(inline(entities[entity]!.id))}`)
    open = open.filter(({ end }) => end > place)
    if (speakers.has(place)) marked += colours.bold(`${inline(speakers.get(place)!)}: `)
    for (; mentions[next]?.start === place; next++) {
      open.push(mentions[next]!)
      marked += painter(colours, mentions[next]!.entity)('[')
    }
  }
  return marked.trimEnd()
}

function summaryOf({ type, gender, number, mentions }: ResultEntity): string {
  const counts = new Map<string, number>()
  for (const { text } of mentions) counts.set(inline(text), (counts.get(inline(text)) ?? 0) + 1)
  const wordings = [...counts].sort((a, b) => b[1] - a[1]).map(([text, n]) => (n > 1 ? `${text} ×${n}` : text))
  const shown = wordings.length > WORDINGS_SHOWN ? [...wordings.slice(0, WORDINGS_SHOWN), '…'] : wordings
  const traits = [type, gender, number].filter((trait) => trait !== 'unknown' && trait !== 'neuter')
  return `${traits.length > 0 ? ` (${traits.join(', ')})` : ''}: ${shown.join(' · ')}`
}

/** A result for people to read: the marked text, and then a line for each entity. */
export function resultText(result: Result, colours: Colours): string {
  const spoken = new Map<string | null, number>()
  for (const { speaker } of result.quotations) spoken.set(speaker, (spoken.get(speaker) ?? 0) + 1)
  const legend = result.entities.map((entity, position) => {
    const label = painter(colours, position)(`${inline(entity.id)} ${inline(entity.name ?? 'unnamed', 60)}`)
    const count = spoken.get(entity.id)
    return label + summaryOf(entity) + (count ? ` (says ${count} quotation${count > 1 ? 's' : ''})` : '')
  })
  const parts = [markedText(result, colours), legend.join('\n') || 'Nothing is mentioned twice.']
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`
}
