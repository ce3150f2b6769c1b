import { EDGE_LINES, furnitureOf } from './furniture.ts'
import { endsSentence } from './line-ranges.ts'
import type { Block } from './markdown-writer.ts'
import { groupsOf, type PdfLine } from './pdf-lines.ts'

interface PlacedLine extends PdfLine {
  readonly page: number
  /** How much of its column is left empty at its right. */
  readonly slack: number
  readonly isRow: boolean
}

/** The size, font and line spacing that most of the text has. */
interface Body {
  readonly size: number
  readonly font: string
  readonly isMonospace: boolean
  readonly leading: number
}

const BULLET = /^[•◦▪▫■●○‣∙\uF0A7\uF0B7\uF0D8]\s*/
const NUMBER = /^(?:\d{1,3}[.)]|\([a-z\d]{1,3}\)|[-–*]) /
const CONTENTS_ENTRY = /(?:\. ?){8} ?(?:\d{1,4}|[ivx]{1,6})$/
const CAPTION = /^(?:Fig(?:ure|\.)|Table|Algorithm|Listing|Box|Photo|Source)\b/i
const LONGEST_HEADING = 160
/** How many footnotes, captions and rows may stand between two parts of one paragraph. */
const MOST_INTERRUPTIONS = 12

const isSameSize = (a: { size: number }, b: { size: number }): boolean => Math.abs(a.size - b.size) < 0.06 * a.size
const lastOf = (lines: readonly PlacedLine[]): PlacedLine => lines.at(-1)!

function commonest<T>(weighted: readonly (readonly [T, number])[]): T | undefined {
  const totals = new Map<T, number>()
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight)
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0]
}

function withoutFurniture(pages: readonly (readonly PdfLine[])[]): PdfLine[][] {
  const edges = pages.map((lines) => {
    const sorted = [...lines].sort((a, b) => a.y - b.y)
    const edgeOf = (inward: readonly PdfLine[]): { line: PdfLine; text: string; isApart: boolean }[] => {
      const gap = inward
        .slice(0, EDGE_LINES)
        .findLastIndex((line, at) => Math.abs((inward[at + 1]?.y ?? Infinity) - line.y) > 1.7 * line.size)
      return inward.slice(0, EDGE_LINES).map((line, at) => ({ line, text: line.text, isApart: at <= gap }))
    }
    return { top: edgeOf(sorted), bottom: edgeOf(sorted.toReversed()) }
  })
  // A title is often repeated as the running header, in smaller letters.
  const size = commonest(pages.flat().map((line) => [line.size, line.text.length])) ?? 0
  const furniture = new Set([...furnitureOf(edges)].map(({ line }) => line).filter((line) => line.size < 1.25 * size))
  return pages.map((lines) => lines.filter((line) => !furniture.has(line)))
}

/** In a narrow justified column the words of a line can stand as far apart as cells do, but evenly. */
function isStretched({ cells, right }: PdfLine, lines: readonly PdfLine[]): boolean {
  const gaps = cells.slice(1).map(({ x }, at) => x - cells[at]!.right)
  return (
    gaps.every((gap) => Math.abs(gap - gaps[0]!) < 0.5) &&
    cells.every(({ text }) => !text.includes(' ')) &&
    cells.some(({ text }) => /^\p{Ll}/u.test(text)) &&
    lines.some((other) => other.cells.length === 1 && Math.abs(other.right - right) < 1)
  )
}

function placed(all: readonly PdfLine[], page: number): PlacedLine[] {
  const lines = all.filter(({ text }) => !CONTENTS_ENTRY.test(text.slice(-40)))
  const isTabular = (line: PdfLine | undefined): line is PdfLine =>
    !!line &&
    line.cells.length > 1 &&
    !line.isMonospace &&
    !isStretched(line, lines) &&
    line.cells.length > (/^(?:[\d.()]+|.|\(?\w[.)])$/u.test(line.cells[0]!.text) ? 2 : 1)
  const isAligned = (a: PdfLine, b: PdfLine): boolean =>
    a.cells.length === b.cells.length &&
    a.cells.every((cell, at) => cell.x < b.cells[at]!.right && b.cells[at]!.x < cell.right)
  return lines.map((line, index) => {
    const column = lines
      .slice(Math.max(0, index - 12), index + 12)
      .filter(({ x }) => Math.abs(x - line.x) < 3 * line.size)
    const rights = column.filter((other) => isSameSize(line, other)).map(({ right }) => right)
    const isRow =
      isTabular(line) &&
      [-2, -1, 1, 2].some((step) => isTabular(lines[index + step]) && isAligned(line, lines[index + step]!))
    return { ...line, page, slack: Math.max(...rights) - line.right, isRow }
  })
}

function bodyOf(lines: readonly PlacedLine[]): Body {
  const usual = <T>(of: (line: PlacedLine) => T): T => commonest(lines.map((line) => [of(line), line.text.length]))!
  const steps = lines.slice(1).flatMap((line, at) => {
    const step = Math.round((20 * (line.y - lines[at]!.y)) / line.size) / 20
    // Only a sentence that goes on shows the spacing within a paragraph.
    return step > 0.8 && step < 3 && /^\p{Ll}/u.test(line.text) ? [[step, 1] as const] : []
  })
  return {
    size: usual(({ size }) => size),
    font: commonest(lines.map(({ font, text }) => [font, font ? text.length : 0]))!,
    isMonospace: usual(({ isMonospace }) => isMonospace),
    leading: commonest(steps) ?? 1.2,
  }
}

function beginsBlock(before: PlacedLine, line: PlacedLine, body: Body): boolean {
  const goesOn = /^\p{Ll}/u.test(line.text) && !endsSentence(before.text)
  const isCode = ({ isMonospace }: PlacedLine): boolean => isMonospace && !body.isMonospace
  if (
    before.isRow ||
    line.isRow ||
    BULLET.test(line.text) ||
    (isCode(before) !== isCode(line) && !(goesOn && before.slack < 3 * line.size))
  )
    return true
  if (
    !isSameSize(before, line) &&
    !(goesOn && line.y > before.y && line.y - before.y < 1.1 * body.leading * before.size)
  )
    return true
  if (isCode(before) && isCode(line)) return line.page !== before.page
  const nextWord = ((line.right - line.x) * (line.text.indexOf(' ') + 2 || line.text.length)) / line.text.length
  const isShort = before.slack > nextWord + 2 * line.size
  const step = (line.y - before.y) / line.size
  if (line.page !== before.page || step < 0)
    return !goesOn && (isShort || endsSentence(before.text) || isOwnFont(line, body))
  if (step > 1.2 * body.leading + 0.05) return true
  if (goesOn) return false
  if (before.font && line.font && before.font !== line.font && isShort) return true
  const isIndented = line.x > before.x + 0.7 * line.size && line.x < before.x + 5 * line.size
  return (
    (endsSentence(before.text) && (isShort || isIndented)) ||
    (NUMBER.test(line.text) && (isShort || endsSentence(before.text)))
  )
}

const isOwnFont = ({ font }: PlacedLine, body: Body): boolean => font !== '' && font !== body.font

/** Rejoins each paragraph that footnotes, a caption or a table cut in two. Those then follow it. */
function rejoined(groups: readonly PlacedLine[][]): PlacedLine[][] {
  const all: PlacedLine[][] = []
  for (const group of groups) {
    const first = group[0]!
    const isRest = /^\p{Ll}/u.test(first.text) && !first.isRow && !first.isMonospace
    const isProse = (line: PlacedLine): boolean =>
      line.text.length > 20 && !line.isRow && !line.isMonospace && isSameSize(line, first)
    const begun = all
      .slice(-MOST_INTERRUPTIONS)
      .findLast((lines) => lines.some(isProse) && !CAPTION.test(lines[0]!.text))
    const last = begun && lastOf(begun)
    const isCutOff = last && isProse(last) && !endsSentence(last.text) && last.slack < 5 * last.size
    if (isRest && isCutOff && (last.page < first.page || last.y > first.y)) for (const line of group) begun.push(line)
    else all.push(group)
  }
  return all
}

function isHeading(lines: readonly PlacedLine[], next: PlacedLine | undefined, body: Body): boolean {
  const [first, text] = [lines[0]!, lines.map((line) => line.text).join(' ')]
  if (first.isRow || text.length > LONGEST_HEADING || !/\p{L}{2}/u.test(text) || BULLET.test(text)) return false
  if (first.size > 1.12 * body.size) return !/[,;]$/.test(text) && (lines.length === 1 || !/\.$/.test(text))
  const isSetOff = lines.every((line) => isOwnFont(line, body) && !line.isMonospace) && first.size > 0.95 * body.size
  const leadsText = next !== undefined && isSameSize(next, body) && next.font !== first.font
  return isSetOff && leadsText && lines.length <= 2 && /^[\p{Lu}\d]/u.test(text) && !/[.,;:]$/.test(text)
}

/**
 * The blocks of a PDF, with a form feed before each new page. `join` puts the lines of a paragraph together.
 * `pages` holds each page's lines in reading order.
 */
export function pdfBlocks(
  pages: readonly (readonly PdfLine[])[],
  join: (lines: readonly string[]) => string,
): PagedBlock[] {
  const lines = withoutFurniture(pages).flatMap(placed)
  if (lines.length === 0) return []
  const body = bodyOf(lines)
  const groups = rejoined(groupsOf(lines, (before, line) => beginsBlock(before, line, body)))
  const headings = new Set(groups.filter((group, index) => isHeading(group, groups[index + 1]?.[0], body)))
  const sizes = [...new Set([...headings].map((group) => Math.round(group[0]!.size)))].sort((a, b) => b - a)
  let page = 0
  const feedsTo = (next: number): string => {
    const count = Math.max(0, next - page)
    page += count
    return '\f'.repeat(count)
  }
  return groups.map((group) => {
    const first = group[0]!
    const feeds = feedsTo(first.page)
    const texts = group.map((line) => feedsTo(line.page) + line.text)
    if (first.isRow) return { feeds, kind: 'row', cells: first.cells.map(({ text }) => text) }
    if (!body.isMonospace && group.every(({ isMonospace }) => isMonospace))
      return { feeds, kind: 'code', text: texts.join('\n') }
    const text = join(texts)
    if (headings.has(group))
      return { feeds, kind: 'heading', text, level: Math.min(6, sizes.indexOf(Math.round(first.size)) + 1) }
    return BULLET.test(text)
      ? { feeds, kind: 'item', text: text.replace(BULLET, ''), marker: '-', depth: 0 }
      : { feeds, kind: 'paragraph', text }
  })
}

/** `feeds` has a form feed for each page that has begun since the last block ended. */
export type PagedBlock = Block & { readonly feeds: string }
