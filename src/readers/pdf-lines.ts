/** A run of text on a page. Distances are in points, from the top left; `y` is the baseline. */
export interface Run {
  readonly text: string
  readonly x: number
  readonly right: number
  readonly y: number
  readonly size: number
  /** Empty for a line in several fonts. */
  readonly font: string
  readonly isMonospace: boolean
}

export interface PdfLine extends Run {
  /** The line's parts, where wide gaps divide it. */
  readonly cells: readonly Run[]
}

// In multiples of the font's size.
const WORD_GAP = 0.15
const CELL_GAP = 1.2
/** Text in columns has at least this many characters a line; a table's cells mostly have fewer. */
const COLUMN_CHARACTERS = 24
const COLUMN_LINES = 4

function joined(runs: readonly Run[]): Run {
  const main = runs.reduce((longest, run) => (run.text.length > longest.text.length ? run : longest))
  const text = runs.map((run, index) => {
    const before = runs[index - 1]
    const isRaised = run.size < 0.85 * main.size && run.y < main.y - 0.2 * main.size
    // A footnote's number would become part of the word before it.
    const isNoteNumber =
      isRaised && /^\d{1,3}\s?$/.test(run.text) && !/\d$|(?:^| )\p{L}{1,2}$/u.test(before?.text ?? '')
    const space = before && run.x - before.right > WORD_GAP * main.size ? ' ' : ''
    return space + (isNoteNumber ? run.text.replace(/\d+/, '[$&]') : run.text)
  })
  return {
    ...main,
    text: text.join('').replace(/\s+/g, ' ').trim(),
    x: runs[0]!.x,
    right: runs.at(-1)!.right,
    font: runs.every(({ font }) => font === main.font) ? main.font : '',
    isMonospace: runs.every(({ isMonospace }) => isMonospace),
  }
}

/** Divides items wherever `isApart` holds of two neighbours. */
export function groupsOf<T>(items: readonly T[], isApart: (before: T, after: T) => boolean): T[][] {
  const groups: T[][] = []
  items.forEach((item, index) => {
    if (index === 0 || isApart(items[index - 1]!, item)) groups.push([item])
    else groups.at(-1)!.push(item)
  })
  return groups
}

const lineOf = (cells: readonly Run[]): PdfLine => ({ ...joined(cells), cells })

/** Most programs write one column after the other. Where one wrote across them, this puts each column by itself. */
function inColumns(lines: readonly PdfLine[]): PdfLine[] {
  const across = lines.filter(
    ({ cells }) => cells.length > 1 && cells.every(({ text }) => text.length >= COLUMN_CHARACTERS),
  )
  const gutter = across.map(({ cells }) => cells[1]!.x).sort((a, b) => a - b)[across.length >> 2]
  const runsOn = across.filter(({ cells }) => /^\p{Ll}/u.test(cells[0]!.text) || /^\p{Ll}/u.test(cells[1]!.text))
  if (gutter === undefined || across.length < COLUMN_LINES || runsOn.length * 2 < across.length) return [...lines]
  const isLeft = ({ x, size }: Run): boolean => x < gutter - size
  const spans = ({ cells }: PdfLine): boolean => cells.some((cell) => isLeft(cell) && cell.right > gutter)
  return groupsOf(lines, (before, after) => spans(before) || spans(after)).flatMap((band) => {
    if (!band.some((line) => across.includes(line))) return band
    const side = (left: boolean): PdfLine[] =>
      band
        .map(({ cells }) => cells.filter((cell) => isLeft(cell) === left))
        .filter(({ length }) => length > 0)
        .map(lineOf)
    return [...side(true), ...inColumns(side(false))]
  })
}

/** A page's lines in reading order, from its runs in the order of the file. */
export function linesOf(runs: readonly Run[]): PdfLine[] {
  const size = (a: Run, b: Run): number => Math.max(a.size, b.size)
  // Some programs make text bold by writing it twice.
  const single = runs.filter(
    (run, at) =>
      run.text !== runs[at - 1]?.text || Math.abs(run.x - runs[at - 1]!.x) + Math.abs(run.y - runs[at - 1]!.y) > 1,
  )
  const lines = groupsOf(single, (a, b) => Math.abs(b.y - a.y) > 0.6 * size(a, b) || b.x < a.x - size(a, b))
  return inColumns(
    lines.map((line) => lineOf(groupsOf(line, (a, b) => b.x - a.right > CELL_GAP * size(a, b)).map(joined))),
  )
}
