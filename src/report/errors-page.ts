import {
  ERROR_CLASSES,
  type ErrorAnalysis,
  type ErrorClass,
  type JudgedDecision,
  type JudgedDocument,
  type MentionFault,
} from '../score/errors.ts'
import { coloursOf } from './colours.ts'
import { blocksOf, markedBlocks } from './marked-text.ts'
import { escapeHtml } from './page.ts'
import { titlesOf } from './titles.ts'
import { blockHtml, type Chain, contentsHtml, counted, marksOf, quoted, viewerHtml, viewerPage } from './viewer.ts'

type Side = 'key' | 'response'
/** The decisions on the mentions of one entity. */
type Members = readonly JudgedDecision[]

const BADGES: Readonly<Record<ErrorClass, string>> = {
  'spurious-link': 'S',
  'missed-link': 'M',
  'wrong-entity': 'W',
  'mention-error': '×',
}
const FAULTS: Readonly<Record<MentionFault, string>> = {
  missing: 'only the key has it',
  extra: 'only the response has it',
  inexact: 'its bounds or head differ',
}
/** Short rows keep the two sides level. In characters. */
const ROW_LENGTH = 400

const STYLE = `
main { max-width: 96rem }
main > p { max-width: none }
.sides { display: grid; grid-template-columns: 1fr 1fr }
.sides > * { min-width: 0; padding-right: 1.25rem }
.sides > * + * { padding: 0 0 0 1.25rem; border-left: 1px solid var(--rule) }
.text > .heading { padding: 0 4px }
.text { font-size: .94rem }
.status { height: 5.6em }
.error { --hue: 25 }
.wrong::after { font: 700 .62rem system-ui, sans-serif; color: #fff; background: #c22f2f; border-radius: 1em;
  padding: 0 .35em; margin-left: 2px; vertical-align: .5em }
.chosen .wrong:not(.lit)::after { opacity: .25 }
${ERROR_CLASSES.map((name) => `.${name}::after { content: '${BADGES[name]}' }`).join('\n')}
`

const labelOf = (error: ErrorClass): string => error[0]!.toUpperCase() + error.slice(1).replace('-', ' ')

const startsOf = (members: Members): number[] => members.map(({ key, response }) => (key ?? response)!.start)

function verdictOn({ text, decisions }: JudgedDocument, decision: JudgedDecision): string {
  const { error, fault, kind } = decision
  if (!error) return `${kind}, right`
  if (fault) return `${labelOf(error)}: ${FAULTS[fault]}`
  const link = (side: Side): string => {
    const { antecedent } = decision[side]!
    return antecedent === undefined ? 'new entity' : quoted(text, decisions[antecedent]![side]!)
  }
  return `${labelOf(error)}\nkey: ${link('key')}\nresponse: ${link('response')}`
}

/** One side's entities by id, the most mentioned first. */
function entitiesOf(decisions: readonly JudgedDecision[], side: Side): Map<string, Members> {
  const entities = new Map<string, JudgedDecision[]>()
  for (const decision of decisions) {
    const id = decision[side]?.entity
    if (id === undefined) continue
    if (!entities.has(id)) entities.set(id, [])
    entities.get(id)!.push(decision)
  }
  return new Map([...entities].sort(([, a], [, b]) => b.length - a.length))
}

/** Each side's chains by entity id. A response entity takes the colour of the key's that it shares most with, if free. */
function chainsOf({ text, decisions }: JudgedDocument): Record<Side, Map<string, Chain>> {
  const entities = { key: entitiesOf(decisions, 'key'), response: entitiesOf(decisions, 'response') }
  const free = new Map(entities.key)
  const twins = new Map<Members, Members>()
  for (const members of entities.response.values()) {
    const id = [...entitiesOf(members, 'key').keys()].find((keyId) => free.has(keyId))
    if (id === undefined) continue
    twins.set(members, free.get(id)!)
    free.delete(id)
  }
  const distinct = [...entities.key.values(), ...entities.response.values()]
    .filter((members) => !twins.has(members))
    .sort((a, b) => b.length - a.length)
  const colours = new Map(coloursOf(distinct.map(startsOf)).map((colour, index) => [distinct[index]!, colour]))

  const chainOf = (side: Side, members: Members, rank: number): Chain => {
    const named = members.find(({ kind }) => kind === 'name') ?? members.find(({ kind }) => kind === 'nominal')
    const { start, end } = (named ?? members[0]!)[side]!
    const errors = members.filter(({ error }) => error).length
    return {
      key: `${side[0]}${rank}`,
      name: text.slice(start, end) || '∅',
      note: errors > 0 ? counted(errors, 'error') : '',
      colour: colours.get(twins.get(members) ?? members)!,
      starts: startsOf(members),
    }
  }
  const chainsOn = (side: Side): Map<string, Chain> =>
    new Map([...entities[side]].map(([id, members], rank) => [id, chainOf(side, members, rank)]))
  return { key: chainsOn('key'), response: chainsOn('response') }
}

function tallyOf(decisions: readonly JudgedDecision[]): string {
  return `${counted(decisions.filter(({ error }) => error).length, 'error')} in ${counted(decisions.length, 'decision')}`
}

function errorsViewer(judged: JudgedDocument, position: number): string {
  const { id, text, decisions } = judged
  const chains = chainsOf(judged)
  const rows = blocksOf(text, { start: 0, end: text.length }, ROW_LENGTH)
  const column = (side: Side, other: Side): string[] => {
    const marks = decisions.flatMap((decision, number) => {
      const { [side]: mention, [other]: counterpart, error } = decision
      if (!mention) return []
      const own = chains[side].get(mention.entity)!
      // The response carries the badge, unless it lacks the mention.
      const badge = error && (side === 'response' || !counterpart) ? ` wrong ${error}` : ''
      return marksOf({
        number,
        pieces: [mention],
        classes: `${own.colour}${own.starts.length === 1 ? ' alone' : ''}${badge}`,
        chains: [
          own.key,
          ...(counterpart ? [chains[other].get(counterpart.entity)!.key] : []),
          ...(error ? [error] : []),
        ],
        note: verdictOn(judged, decision),
      })
    })
    return markedBlocks(text, rows, marks)
  }
  const [left, right] = [column('key', 'response'), column('response', 'key')]
  const blocks = rows.map(({ start, end }, row) =>
    blockHtml(`<div class="sides"><div>${left[row]}</div><div>${right[row]}</div></div>`, text.slice(start, end), 2),
  )
  const errors = ERROR_CLASSES.map((name): Chain => {
    const starts = startsOf(decisions.filter(({ error }) => error === name))
    return { key: name, name: labelOf(name), note: BADGES[name], colour: 'error', starts }
  })
  return viewerHtml({
    title: id,
    summary: tallyOf(decisions),
    blocks: ['<div class="heading sides"><div>Key</div><div>Response</div></div>', ...blocks],
    textLength: text.length,
    lists: [
      { title: 'Errors', chains: errors.filter(({ starts }) => starts.length > 0) },
      { title: 'Key entities', chains: [...chains.key.values()] },
      { title: 'Response entities', chains: [...chains.response.values()] },
    ],
    position,
  })
}

/** A self-contained page with each document's key beside its response. `settings` is text that says how they were matched. */
export function renderErrorsPage(analysis: ErrorAnalysis, settings: string): string {
  const titles = titlesOf(analysis.documents.map(({ id }) => id))
  const documents = analysis.documents.map((document, position) => ({ ...document, id: titles[position]! }))
  const decisions = documents.flatMap((document) => document.decisions)
  const classes = ERROR_CLASSES.map((name) => {
    const count = decisions.filter(({ error }) => error === name).length
    return `${labelOf(name).toLowerCase()} (${BADGES[name]}) ${count.toLocaleString('en')}`
  })
  const parts = [
    `<p>${escapeHtml(settings)}<br>${tallyOf(decisions)}: ${classes.join(', ')}.</p>`,
    contentsHtml(documents.map(({ id, decisions }) => ({ id, note: tallyOf(decisions) }))),
    ...documents.map(errorsViewer),
  ]
  return viewerPage('Key and response', parts, STYLE)
}
