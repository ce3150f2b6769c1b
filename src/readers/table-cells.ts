import { CsvError, parse } from 'csv-parse/browser/esm/sync'
import { AnaphoraError } from '../document/error.ts'

/** A record of a table, placed in the UTF-8 bytes of its source. */
export interface Cells {
  readonly values: readonly string[]
  /** Where the record begins, and then where each cell ends. */
  readonly edges: readonly number[]
  /** Past its line break. */
  readonly end: number
  readonly line: number
}

export interface Dialect {
  readonly delimiter: string
  /** False for the kind of TSV in which a quotation mark is only a character. */
  readonly hasQuotes: boolean
}

const DELIMITERS = [',', ';', '\t', '|']
const SAMPLE_RECORDS = 50

function parsed(text: string, { delimiter, hasQuotes }: Dialect, isStrict: boolean, to?: number): Cells[] {
  const records: Cells[] = []
  let edges = [0]
  let line = 1
  try {
    parse(text, {
      delimiter,
      quote: hasQuotes,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: !isStrict,
      ...(to && { to }),
      cast(value, { bytes }) {
        edges.push(bytes)
        return value
      },
      on_record(values: string[], { bytes }) {
        records.push({ values, edges, end: bytes, line })
        line += 1 + (values.join().match(/\r\n?|\n/g)?.length ?? 0)
        edges = [bytes]
        return null
      },
    })
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause
    const message = 'a quotation mark in this row is never closed. Close it, and double any that belongs to the text.'
    throw new AnaphoraError('bad-table', message, { line, cause })
  }
  return records
}

export const isBlank = ({ values }: Cells): boolean => values.every((value) => value.trim() === '')

/** The number of cells that most records have, the larger if two are as common, and the share that have it. */
export function usualWidth(records: readonly Cells[]): { width: number; share: number } {
  const counts = new Map<number, number>()
  const filled = records.filter((record) => !isBlank(record))
  for (const { values } of filled) counts.set(values.length, (counts.get(values.length) ?? 0) + 1)
  const [width = 0, count = 0] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? []
  return { width, share: count / Math.max(filled.length, 1) }
}

function tried(text: string, dialect: Dialect, isStrict: boolean, to?: number): Cells[] | undefined {
  try {
    return parsed(text, dialect, isStrict, to)
  } catch {
    return undefined
  }
}

/** The delimiter that divides the first records most evenly. One that a space follows is more likely punctuation. */
function delimiterOf(text: string, preferred: string): string {
  const declared = /^"?sep=([,;\t|])"?[\r\n]/i.exec(text)?.[1]
  if (declared) return declared
  const opening = text.slice(0, 2 ** 20)
  const scores = DELIMITERS.map((delimiter) => {
    const read = (hasQuotes: boolean): Cells[] | undefined =>
      tried(opening, { delimiter, hasQuotes }, false, SAMPLE_RECORDS)
    const records = read(true) ?? read(false)!
    const { width, share } = usualWidth(records)
    const later = records.flatMap(({ values }) => values.slice(1))
    const spaced = later.filter((value) => /^ \S/.test(value)).length / Math.max(later.length, 1)
    return { delimiter, score: width > 1 ? share - spaced / 4 + (delimiter === preferred ? 0.01 : 0) : 0 }
  })
  const best = scores.sort((a, b) => b.score - a.score)[0]!
  return best.score > 0 ? best.delimiter : preferred
}

/** Every record of a table, the blank ones included. `preferred` is the delimiter that the file's name suggests. */
export function cellsOf(text: string, preferred: string): { dialect: Dialect; records: Cells[] } {
  const dialect = { delimiter: delimiterOf(text, preferred), hasQuotes: true }
  if (dialect.delimiter !== '\t') return { dialect, records: parsed(text, dialect, false) }
  const records = tried(text, dialect, true)
  if (records) return { dialect, records }
  const unquoted = { ...dialect, hasQuotes: false }
  return { dialect: unquoted, records: parsed(text, unquoted, false) }
}
