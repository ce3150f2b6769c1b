import type { Document, TextRange } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { anchor } from './anchoring.ts'
import { codePointOffsets } from './code-points.ts'
import { caution, fault, type Origin, quoted } from './format.ts'
import { type Line, linesOf } from './lines.ts'

export interface GapPhrase extends TextRange {
  readonly text: string
}

export interface GapName extends GapPhrase {
  /** Whether the pronoun refers to it. */
  readonly coref: boolean
}

/** A row of GAP (Webster et al., 2018): a pronoun and two names in a passage. Offsets are UTF-16. */
export interface GapRow {
  readonly id: string
  readonly text: string
  readonly url: string
  readonly line: number
  readonly pronoun: GapPhrase
  readonly a: GapName
  readonly b: GapName
}

const COLUMNS = 'ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref URL'.split(' ')
/** A row whose tabs have become spaces. Its offsets are checked afterwards, so a wrong split cannot pass. */
const SPACED_ROW =
  /^(\S+) +(\S.*\S) +(s?he|hi[ms]|hers?) +(\d+) +(\S.{0,99}?) +(\d+) +(true|false) +(\S.{0,99}?) +(\d+) +(true|false) +(\S+)$/i

/** Spreadsheets put quotes around a cell that has a comma or a quote. */
function unquoted(cell: string): string {
  return /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell
}

function rowOf({ text: content, number: line }: Line, header: readonly string[], origin: Origin): GapRow {
  const trimmed = content.trim()
  const cells = trimmed.includes('\t')
    ? content.trimEnd().split('\t')
    : (SPACED_ROW.exec(trimmed)?.slice(1) ?? [trimmed])
  if (cells.length !== header.length && !(cells.length === header.length - 1 && header.at(-1) === 'url')) {
    const message = `this row has ${cells.length} columns, but the header has ${header.length}. Separate them with tabs.`
    throw fault(origin, line, 'wrong-columns', message)
  }
  const rawCell = (name: string): string => cells[header.indexOf(name.toLowerCase())] ?? ''
  const cell = (name: string): string => unquoted(rawCell(name).trim())
  const passage = rawCell('Text')
  const fits = (text: string): boolean => text.startsWith(cell('Pronoun'), Number(cell('Pronoun-offset')))
  const text = [passage, cell('Text')].find(fits) ?? unquoted(passage)
  const { toUtf16 } = codePointOffsets(text)
  const phrase = (column: string): GapPhrase => {
    const [wanted, offset] = [cell(column), cell(`${column}-offset`)]
    const start = toUtf16(Number(offset))
    if (offset !== '' && Number.isInteger(start) && start >= 0 && wanted !== '' && text.startsWith(wanted, start)) {
      return { text: wanted, start, end: start + wanted.length }
    }
    const message = `${column} is ${quoted(wanted)}, but Text does not have it at offset ${quoted(offset)}. Correct ${column}-offset.`
    throw fault(origin, line, 'bad-offsets', message)
  }
  const name = (column: string): GapName => {
    const label = cell(`${column}-coref`)
    if (/^(true|false)$/i.test(label)) return { ...phrase(column), coref: label.toLowerCase() === 'true' }
    throw fault(origin, line, 'bad-record', `${column}-coref is ${quoted(label)}. Write TRUE or FALSE.`)
  }
  return { id: cell('ID'), text, url: cell('URL'), line, pronoun: phrase('Pronoun'), a: name('A'), b: name('B') }
}

/** Reads GAP's rows as they are, without splitting their text into words. */
export function readGap(text: string, origin: Origin = {}): GapRow[] {
  const [first, ...lines] = [...linesOf(text)].filter((line) => line.text.trim() !== '')
  if (!first) return []
  const names = first.text.trimEnd().toLowerCase()
  const header = (names.includes('\t') ? names.split('\t') : names.trim().split(/ +/)).map((name) =>
    unquoted(name.trim()),
  )
  const missing = COLUMNS.find((name) => name !== 'URL' && !header.includes(name.toLowerCase()))
  if (missing) {
    const message = `the header has no column "${missing}". A GAP file starts with: ${COLUMNS.join(', ')}.`
    throw fault(origin, first.number, 'wrong-columns', message)
  }
  return lines.filter((line) => line.text.trim() !== first.text.trim()).map((line) => rowOf(line, header, origin))
}

/** A document for each row. The pronoun's entity has the name that it refers to; any other name is a singleton. */
export function readGapDocuments(text: string, origin: Origin): AnnotatedDocument[] {
  return readGap(text, origin).map((row) => {
    const { id, text, line, pronoun, a, b } = row
    const entities = [
      { id: 'pronoun', mentions: [pronoun, ...[a, b].filter(({ coref }) => coref)] },
      { id: 'A', mentions: a.coref ? [] : [a] },
      { id: 'B', mentions: b.coref ? [] : [b] },
    ]
    const source = { format: 'gap', file: origin.file, line, details: { row: JSON.stringify(row) } }
    return anchor({ id, text, source }, entities, origin)
  })
}

/** The row that a document was made from, if it was read from GAP. */
export function gapRowOf({ source }: Document): GapRow | undefined {
  const row = source?.format === 'gap' ? source.details?.row : undefined
  return row === undefined ? undefined : (JSON.parse(row) as GapRow)
}

export interface GapAnswer {
  readonly a?: boolean | undefined
  readonly b?: boolean | undefined
}

/** Reads a system's answers, `ID`, `A-coref` and `B-coref`, by id. As in the official scorer, an id's first row counts. */
export function readGapAnswers(text: string, origin: Origin = {}): Map<string, GapAnswer> {
  const answers = new Map<string, GapAnswer>()
  for (const { text: content, number: line } of linesOf(text)) {
    const [id = '', ...labels] = content.trim().split(/\s+/).map(unquoted)
    if (id === '' || (answers.size === 0 && labels[0]?.toLowerCase() === 'a-coref')) continue
    // The official scorer reads the first three columns, whatever follows them.
    if (labels.length < 2) {
      const message = `an answer has 3 columns, but ${quoted(content)} has ${labels.length + 1}. Write the id, then TRUE or FALSE for A and for B.`
      throw fault(origin, line, 'wrong-columns', message)
    }
    const [a, b] = labels.slice(0, 2).map((label) => {
      if (/^(true|false)$/i.test(label)) return label.toLowerCase() === 'true'
      caution(origin, line, 'bad-answer', `${quoted(label)} is neither TRUE nor FALSE, so it counts as a miss.`)
      return undefined
    })
    if (answers.has(id)) caution(origin, line, 'repeated-answer', `${id} was answered before; the first answer counts.`)
    else answers.set(id, { a, b })
  }
  return answers
}
