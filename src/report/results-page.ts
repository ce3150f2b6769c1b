import type { TextRange } from '../document/document.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { Result, ResultEntity, ResultMention } from '../document/result.ts'
import { coloursOf } from './colours.ts'
import { blocksOf, type Mark, markedBlocks } from './marked-text.ts'
import { escapeHtml } from './page.ts'
import { titlesOf } from './titles.ts'
import {
  blockHtml,
  type Chain,
  contentsHtml,
  counted,
  marksOf,
  percent,
  quoted,
  type ShownMention,
  viewerHtml,
  viewerPage,
} from './viewer.ts'

const nameOf = ({ name, mentions }: ResultEntity): string => name ?? `“${mentions[0]?.text ?? ''}”`

const plain = (wording: string): string => wording.toLowerCase().replace(/^(?:the|an?) |[^\p{L}\p{N}]+/gu, '')

/** Whether some words give another name than the entity's, and not just more or less of it. */
export function isOtherName(wording: string, name: string | null): boolean {
  return name !== null && !plain(wording).includes(plain(name)) && !plain(name).includes(plain(wording))
}

/** `source` is where `rewrite` would take the mention's name from. A pronoun that it would name otherwise says so. */
function notesOn(
  { kind, confidence, nameConfidence = confidence }: ResultMention,
  isFirst: boolean,
  name: string | null,
  source: string | undefined,
): Pick<ShownMention, 'note' | 'label'> {
  const note = `${kind}, ${isFirst ? 'first mention' : `confidence ${percent(confidence)}`}`
  if (source === undefined) return { note }
  const label = kind === 'pronoun' && isOtherName(source, name) ? quoted(source) : undefined
  return { note: `${note}\nnamed after ${quoted(source)}, ${percent(nameConfidence)}`, label }
}

function countsOf({ entities }: Result): string {
  const mentions = entities.reduce((count, entity) => count + entity.mentions.length, 0)
  return `${counted(entities.length, 'entity', 'entities')} · ${counted(mentions, 'mention')}`
}

/** The text's blocks. Each turn of a conversation starts one, which names its speaker. */
function layoutOf(
  { text, turns }: Result,
  inText: (range: TextRange) => TextRange,
): (TextRange & { speaker?: string })[] {
  if (!turns?.length) return blocksOf(text, { start: 0, end: text.length })
  const starts = [0, ...turns.slice(1).map((turn) => inText(turn).start), text.length]
  return turns.flatMap(({ speaker }, turn) =>
    blocksOf(text, { start: starts[turn]!, end: starts[turn + 1]! }).map((block, index) =>
      index === 0 ? { ...block, speaker } : block,
    ),
  )
}

/** Names the speaker before a quotation, unless the same one has just spoken on that line. */
function voiceMarks({ text, entities, quotations = [] }: Result, inText: (range: TextRange) => TextRange): Mark[] {
  const byId = new Map(entities.map((entity) => [entity.id, entity]))
  return quotations.flatMap((quotation, index) => {
    const [speaker, previous] = [byId.get(quotation.speaker!), quotations[index - 1]]
    const { start } = inText(quotation)
    const goesOn =
      previous?.speaker === quotation.speaker && !/\n\s*\n|\n$/.test(text.slice(inText(previous).end, start))
    if (!speaker || goesOn) return []
    const attributes = ` data-speaker="${escapeHtml(nameOf(speaker))}" title="speaker, confidence ${percent(quotation.confidence)}"`
    return { start, end: start, classes: 'voice', attributes }
  })
}

/** One result's text and entities, as HTML for a page that has `VIEWER_STYLE` and has run `startViewers`. */
export function resultViewer(result: Result, position = 0, title?: string): string {
  const { text, meta } = result
  const inText = offsetConverter(text, meta.offsets).fromCaller
  const ranked = result.entities.toSorted((a, b) => b.mentions.length - a.mentions.length)
  const starts = ranked.map(({ mentions }) => mentions.map((mention) => inText(mention).start))
  const colours = coloursOf(starts)
  const chains = ranked.map(
    (entity, rank): Chain => ({
      key: String(rank),
      name: nameOf(entity),
      note: entity.type === 'unknown' ? '' : entity.type,
      colour: colours[rank]!,
      starts: starts[rank]!,
    }),
  )
  const wordsOf = (range: TextRange): string => text.slice(inText(range).start, inText(range).end)
  let number = 0
  const marks = ranked.flatMap(({ name, mentions }, rank) =>
    mentions.flatMap((mention, index) =>
      marksOf({
        number: number++,
        pieces: (mention.parts ?? [mention]).map(inText),
        classes: `${colours[rank]}${mentions.length === 1 ? ' alone' : ''}`,
        chains: [String(rank)],
        ...notesOn(mention, index === 0, name, mention.nameSource && wordsOf(mention.nameSource)),
      }),
    ),
  )
  const layout = layoutOf(result, inText)
  const blocks = markedBlocks(text, layout, marks.concat(voiceMarks(result, inText))).map((html, index) => {
    const { start, end, speaker } = layout[index]!
    const label = speaker ? `<bdi class="speaker">${escapeHtml(speaker)}</bdi>` : ''
    return blockHtml(label + html, text.slice(start, end))
  })
  return viewerHtml({
    title,
    summary: `${countsOf(result)} · ${meta.engine} engine`,
    blocks,
    textLength: text.length,
    lists: [{ title: 'Entities, most mentioned first', chains }],
    position,
  })
}

/** A self-contained page that shows each result's text with its mentions in colour, beside a list of its entities. */
export function renderResultsPage(results: readonly Result[]): string {
  const titles = titlesOf(results.map(({ id }) => id))
  if (results.length === 1) return viewerPage(`Entities in ${titles[0]}`, [resultViewer(results[0]!)])
  return viewerPage(`Entities in ${counted(results.length, 'document')}`, [
    contentsHtml(results.map((result, position) => ({ id: titles[position]!, note: countsOf(result) }))),
    ...results.map((result, position) => resultViewer(result, position, titles[position])),
  ])
}
