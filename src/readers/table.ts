import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { type Cells, cellsOf, isBlank, usualWidth } from './table-cells.ts'
import type { CellFrame } from './table-frame.ts'

export interface TableOptions {
  readonly file?: string | undefined
  /** The column that holds the text. By default `text`, or else the one with the most prose. */
  readonly textField?: string | undefined
  /** Decides only where the content leaves the delimiter open. */
  readonly format?: 'csv' | 'tsv' | undefined
  readonly onWarning?: WarningListener | undefined
}

export interface TableRow {
  readonly line: number
  /** Its cells, by the names of their columns. */
  readonly fields: Readonly<Record<string, string>>
  /** The name of the column that holds the text. */
  readonly column: string
  readonly frame: CellFrame
  /** Why the row cannot be read, if it cannot. */
  readonly fault?: string
}

const wordCount = (value: string): number => value.match(/\p{L}+(?=[\s.,!?])/gu)?.length ?? 0
const isSentence = (value: string): boolean => wordCount(value) > 2 && /[.!]["”’']?\s*$/.test(value.slice(-9))
const folded = (name: string): string => name.trim().toLowerCase()

/** The first record that spans the table. Titles above it fill one cell, and comments begin with `#`. */
function firstOfTable(records: readonly Cells[], width: number): number {
  const filled = ({ values }: Cells): number => values.filter((value) => value.trim() !== '').length
  const most = records.slice(0, 50).reduce((count, record) => Math.max(count, filled(record)), 0)
  const spans = (record: Cells): boolean =>
    !isBlank(record) &&
    !/^(?:sep=|# \S)/i.test(record.values[0]!) &&
    record.values.length >= width &&
    (filled(record) * 2 > most || (most === 2 && record.values[0] === ''))
  const first = records.findIndex(spans)
  return first >= 0 && first < 50 ? first : records.findIndex((record) => !isBlank(record))
}

/** A column without a name goes by its number, and a repeated name gets that too. */
function namesOf(header: readonly string[]): string[] {
  const taken = new Set<string>()
  return header.map((written, index) => {
    const own = written.trim() || `column${index + 1}`
    const name = taken.has(own) ? `${own}${index + 1}` : own
    taken.add(name)
    return name
  })
}

function textColumn(
  names: readonly string[],
  rows: readonly Cells[],
  { file, textField, onWarning }: TableOptions,
): number {
  const wanted = textField ?? 'text'
  const named = names.includes(wanted) ? names.indexOf(wanted) : names.map(folded).indexOf(folded(wanted))
  if (named >= 0) return named
  if (textField !== undefined) {
    const listed = names.slice(0, 12).map((name) => JSON.stringify(name.slice(0, 60)))
    const message = `this table has no column ${JSON.stringify(textField)} (it has: ${listed.join(', ')}). Name one of those.`
    throw new AnaphoraError('bad-table', message)
  }
  const prose = names.map((_, index) => rows.reduce((sum, { values }) => sum + wordCount(values[index] ?? ''), 0))
  const column = prose.indexOf(prose.reduce((most, count) => Math.max(most, count)))
  if (prose[column] === 0 && names.length > 1)
    throw new AnaphoraError('bad-table', 'no column of this table holds prose. Name one with --text-field.')
  if (names.length > 1) {
    const message = `the text is taken from the column ${JSON.stringify(names[column])}. Name another with --text-field.`
    onWarning?.({ code: 'text-column', message, file })
  }
  return column
}

function rowsOf(text: string, options: TableOptions): TableRow[] {
  const { dialect, records } = cellsOf(text, options.format === 'tsv' ? '\t' : ',')
  const first = firstOfTable(records, usualWidth(records).width)
  if (first < 0) return []
  const top = records[first]!.values
  const hasHeader = !top.some(isSentence)
  const names = namesOf(hasHeader ? top : top.map(() => ''))
  const body = records.slice(first + Number(hasHeader)).filter((record) => !isBlank(record))
  if (body.length === 0) throw new AnaphoraError('empty-input', 'this table has a header, but no rows.')
  const index = textColumn(names, body, options)
  const bytes = new TextEncoder().encode(text)
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  const slice = (start: number, end?: number): string => decoder.decode(bytes.subarray(start, end))
  return body.map(({ values, edges, end, line }, position) => {
    const isShort = index >= values.length
    const [cellStart, cellEnd] = isShort ? [end, end] : [edges[index]! + Math.sign(index), edges[index + 1]!]
    const frame = {
      ...dialect,
      before: slice(body[position - 1]?.end ?? 0, cellStart),
      written: slice(cellStart, cellEnd),
      value: values[index] ?? '',
      after: slice(cellEnd, position + 1 < body.length ? end : undefined),
    }
    const fields = Object.fromEntries(names.map((name, column) => [name, values[column] ?? '']))
    const fault = `this row has ${values.length} cells, and the table ${names.length} columns. Put quotation marks around a cell that holds ${JSON.stringify(dialect.delimiter)}.`
    const overflows = values.slice(names.length).some((value) => value.trim() !== '')
    return { line, fields, column: names[index]!, frame, ...(overflows && { fault }) }
  })
}

/** The rows of a CSV or TSV table. Their frames, in order, hold the whole source. */
export function tableRows(text: string, options: TableOptions = {}): TableRow[] {
  try {
    return rowsOf(text, options)
  } catch (cause) {
    if (!(cause instanceof AnaphoraError)) throw cause
    throw cause.at({ file: options.file })
  }
}
