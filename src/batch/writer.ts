import type { Warning, WarningListener } from '../document/error.ts'
import { CSV_HEADER, csvRows } from '../formats/csv.ts'
import type { Destination } from './draft.ts'
import type { Item, Outcome, OutputFormat, Row } from './job.ts'
import { nested } from './records.ts'

/** A command's own ways of showing its results. */
export interface Views<R = never> {
  /** `isAlone` tells that the output holds no other document. */
  text?(result: R, context: { readonly item: Item; readonly isAlone: boolean; readonly isFirst: boolean }): string
  /** A row of a table as `text` and `csv` give it back. `result` is absent for one that failed. */
  row?(result: R | undefined, row: Row): string
  whole?(results: readonly R[]): Iterable<string>
  /** By default, a row for each mention. */
  readonly csv?: { readonly header: string; rows(result: R): string }
}

export interface WriterOptions {
  readonly to: OutputFormat
  readonly views: Views
  readonly onWarning: WarningListener
}

/** How many documents a writer has been told of, and how many of them gave output. */
export interface Tally {
  readonly documents: number
  readonly written: number
}

/** Lays out the outcomes of one output. A document that failed has none. */
export interface Writer {
  add(item: Item, outcome: Outcome | undefined): void
  flush(): Promise<void>
  /** Absent while something is held back, so that the destination does not tell the whole story. */
  tally(): Tally | undefined
  /** Writes the rest. Tells whether there is any output, which there is not if every document failed. */
  end(): Promise<boolean>
}

export const isStreamed = (to: OutputFormat): boolean => ['json', 'jsonl', 'text', 'csv'].includes(to)

/** Predicted tags and spacing that a format has no place for are nothing that the user asked for. */
export const unlessLoss = (onWarning: WarningListener) => (warning: Warning) => {
  if (warning.code !== 'lost-annotation') onWarning(warning)
}

function streamingWriter(destination: Destination, { to, views }: WriterOptions, from: Tally): Writer {
  const csv = views.csv ?? { header: CSV_HEADER, rows: csvRows }
  let { documents, written } = from
  let pending = ''
  /** What remains to be written of the first document, which depends on whether another follows. */
  let held: { readonly ifAlone: string; readonly ifMore: () => string } | undefined

  function pieceOf(value: unknown, item: Item, isFirst: boolean, isAlone: boolean): string {
    if (to === 'jsonl') return `${value}\n`
    if (to === 'csv') return (isFirst ? csv.header : '') + csv.rows(value as never)
    if (to === 'text') return views.text!(value as never, { item, isAlone, isFirst })
    return isAlone ? `${value}\n` : `${isFirst ? '[' : ','}\n${nested(value as string)}`
  }

  function addFirst(value: unknown, item: Item): void {
    const alone = pieceOf(value, item, true, true)
    const among = (): string => pieceOf(value, item, true, false)
    const certain = to !== 'json' && among().startsWith(alone) ? alone : ''
    pending += certain
    held = { ifAlone: alone.slice(certain.length), ifMore: () => among().slice(certain.length) }
  }

  async function flush(): Promise<void> {
    const text = pending
    pending = ''
    if (text !== '') await destination.write(text)
  }

  return {
    add(item, outcome) {
      pending += held?.ifMore() ?? ''
      held = undefined
      documents++
      if (item.kind === 'record' && item.row && views.row && (to === 'text' || to === 'csv'))
        pending += views.row(outcome?.value as never, item.row)
      else if (!outcome) return
      else if (documents === 1) addFirst(outcome.value, item)
      else pending += pieceOf(outcome.value, item, written === 0, false)
      written++
    },
    flush,
    tally: () => (held && to !== 'jsonl' && to !== 'csv' ? undefined : { documents, written }),
    async end() {
      if (documents > 0 && written === 0) return false
      if (held) pending += held.ifAlone
      else if (to === 'json') pending += written === 0 ? '[]\n' : '\n]\n'
      else if (to === 'csv' && written === 0) pending += csv.header
      await flush()
      return true
    },
  }
}

/** For the formats that need all their documents at once. */
export function gatheringWriter(write: (values: readonly never[]) => Promise<void>): Writer {
  const values: never[] = []
  let hasFailure = false
  return {
    add(_, outcome) {
      if (outcome) values.push(outcome.value as never)
      else hasFailure = true
    },
    flush: async () => {},
    tally: () => undefined,
    async end() {
      if (hasFailure && values.length === 0) return false
      await write(values)
      return true
    },
  }
}

const WRITE_LENGTH = 2 ** 16

async function writeAll(destination: Destination, pieces: Iterable<string>): Promise<void> {
  let pending = ''
  for (const piece of pieces) {
    pending += piece
    if (pending.length < WRITE_LENGTH) continue
    await destination.write(pending)
    pending = ''
  }
  await destination.write(pending)
}

export function writerTo(destination: Destination, options: WriterOptions, from?: Tally): Writer {
  const { to, onWarning } = options
  if (isStreamed(to)) return streamingWriter(destination, options, from ?? { documents: 0, written: 0 })
  return gatheringWriter(async (values) => {
    if (to === 'whole') return writeAll(destination, options.views.whole!(values))
    if (to === 'html') {
      const { renderResultsPage } = await import('../report/results-page.ts')
      return destination.write(renderResultsPage(values))
    }
    const { writeDocuments } = await import('../formats/write.ts')
    return destination.write(writeDocuments(values, to, { onWarning: unlessLoss(onWarning) }))
  })
}
