import { caution, fault, type Origin, quoted } from './format.ts'
import { type Line, linesOf } from './lines.ts'

/** One document of a CoNLL-2012 file, as lines. */
export interface Section {
  /** What follows "begin document". */
  readonly title: string
  readonly line: number
  readonly sentences: Line[][]
  /** The stretch of the file that is its own, up to the next document. */
  readonly start: number
  end: number
}

export interface ConllRow {
  readonly line: Line
  /** Every column but the last. */
  readonly columns: readonly string[]
  readonly word: string
  /** The coreference column, which LitBank leaves empty where there is no mention. */
  readonly cell: string
}

export const BEGIN_DOCUMENT = /^#\s*begin\s+document\b(.*)$/i
const END_DOCUMENT = /^#\s*end\s+document\b/i
const ENDS_IN_TAB = /\t *$/
const CELL = /^[-_]$|\([^()*]+$|[^()*]\)$/
/** From this width on, a row has the shared task's columns, and one more for each predicate of its sentence. */
export const FULL_WIDTH = 12

export function sectionsOf(text: string, origin: Origin): Section[] {
  const sections: Section[] = []
  let open: Section | undefined
  let sentence: Line[] | undefined
  let hasHeaders = false
  const hasMarkers = /^\W{0,9}#\s*begin\s+document\b/im.test(text)
  let warnedAfter = -1
  const begin = (title: string, line: Line): Section => {
    const previous = sections.at(-1)
    if (previous) previous.end = line.start
    // A document is read again from its own stretch, where only its markers could tell a stray line from a row.
    const isFromTop = !previous && (hasHeaders || warnedAfter < 0)
    const start = isFromTop ? 0 : line.start
    sections.push({ title, line: isFromTop ? 1 : line.number, sentences: [], start, end: text.length })
    return sections.at(-1)!
  }
  const warnIfOpen = (): void => {
    const message = 'this document has no "#end document" line. The file may be cut short.'
    if (open && hasHeaders) caution(origin, open.line, 'cut-short', message)
  }
  for (const line of linesOf(text)) {
    const content = line.text.trim()
    const title = BEGIN_DOCUMENT.exec(content)?.[1]
    if (title !== undefined) {
      warnIfOpen()
      hasHeaders = true
      open = begin(title.trim(), line)
      sentence = undefined
    } else if (END_DOCUMENT.test(content)) open = undefined
    else if (content === '') sentence = undefined
    else if (!isComment(content)) {
      // The official scorer reads only what lies between the markers. Rows before the first are a document without them.
      if (!open && (sections.length > 0 || (hasMarkers && !CELL.test(splitFields(content).at(-1)!)))) {
        const message = `${quoted(content)} is outside any document, so it is passed over, as is all up to the next "#begin document".`
        if (warnedAfter < sections.length) caution(origin, line.number, 'outside-document', message)
        warnedAfter = sections.length
        continue
      }
      open ??= begin('', line)
      if (!sentence) {
        sentence = []
        open.sentences.push(sentence)
      }
      sentence.push(line)
    }
  }
  warnIfOpen()
  return sections
}

/** With two columns the word comes first, and it may start with "#". */
function isComment(content: string): boolean {
  return content.startsWith('#') && !/^#\S*[ \t]+(?:[-_]|[(\d][\d()|]*[()]\d*)$/.test(content)
}

function splitFields(text: string): string[] {
  const fields = text.trim().split('\t')
  if (fields.length === 1) return fields[0]!.split(/ +/)
  return text.includes(' ') ? fields.map((field) => field.trim()) : fields
}

/** The most frequent of the widths, and of equals the greatest. */
function usualWidth(rows: readonly (readonly string[])[]): number {
  const counts = new Map<number, number>()
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0
}

/** LitBank fills twelve columns and leaves the thirteenth empty, which an editor may have trimmed away. */
function isLitBank(rows: readonly (readonly string[])[], lines: readonly Line[]): boolean {
  const wider = rows.filter(({ length }) => length > FULL_WIDTH)
  const twelfths = rows.flatMap((fields) => (fields.length === FULL_WIDTH ? fields.slice(-1) : []))
  if (wider.some((fields) => fields[FULL_WIDTH - 1] !== '_')) return false
  // A twelfth column that is not filler is a row that has lost a column, unless such rows are the rule.
  const strays = twelfths.filter((field) => field !== '_').length
  if (wider.length > 0) return strays < wider.length
  return twelfths.length > 0 && strays === 0 && lines.some(({ text }) => ENDS_IN_TAB.test(text))
}

/** Splits a document's lines into columns, and refuses a line that has more or fewer than those around it. */
export function rowsOf({ sentences }: Section, origin: Origin): ConllRow[][] {
  const given = sentences.map((lines) => lines.map(({ text }) => splitFields(text)))
  const hasEmptyCells = isLitBank(given.flat(), sentences.flat())
  const withCell = (fields: string[], { text }: Line): string[] => {
    const last = fields.at(-1)!
    const isEmpty = hasEmptyCells
      ? last === '_' && fields.length === FULL_WIDTH
      : ENDS_IN_TAB.test(text) && !CELL.test(last)
    return isEmpty ? [...fields, ''] : fields
  }
  const split = given.map((rows, sentence) => rows.map((fields, row) => withCell(fields, sentences[sentence]![row]!)))
  const documentWidth = usualWidth(split.flat())
  const wordColumn = documentWidth >= 5 ? 3 : documentWidth - 2
  return sentences.map((lines, sentence) => {
    const hasPredicates = documentWidth >= FULL_WIDTH && !hasEmptyCells
    const width = hasPredicates ? Math.max(FULL_WIDTH, usualWidth(split[sentence]!)) : documentWidth
    return lines.map((line, position) => {
      const found = split[sentence]![position]!
      let fields = found.length === width ? found : withCell(line.text.trim().split(/[ \t]+/), line)
      // A word such as "-" before an empty cell looks like the cell.
      if (fields.length === wordColumn + 1 && fields[wordColumn] && ENDS_IN_TAB.test(line.text))
        fields = [...fields, '']
      if (fields.length !== width || width < 2) {
        const count = found.filter((field) => field !== '').length
        const wanted = width < 2 ? 'a word and its coreference take 2' : `the lines around it have ${width}`
        const message = `${quoted(line.text.trim())} has ${count} column${count === 1 ? '' : 's'}, but ${wanted}. Write "-" in empty columns.`
        throw fault(origin, line.number, 'wrong-columns', message)
      }
      const word = fields[wordColumn]!
      if (word === '') caution(origin, line.number, 'empty-word', 'the word is missing here, so it is read as "_".')
      return { line, columns: fields.slice(0, -1), word: word || '_', cell: fields.at(-1)! }
    })
  })
}
