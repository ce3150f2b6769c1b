import { indexAt, NONE, type TextRange } from '../document/document.ts'
import type { Spelling } from '../document/structure.ts'
import { type Layout, united } from '../text/layout.ts'
import { EDGE_LINES, type EdgeLine, furnitureOf } from './furniture.ts'
import { endsSentence, linesIn, type SourceLine } from './line-ranges.ts'

/** A line of a running header is shorter than this share of its page's longest, where no blank line sets it off. */
const SHORT_LINE = 0.7

type PageLine = SourceLine & EdgeLine

/** The lines of a page that are not blank. */
function pageLines(text: string, page: TextRange): PageLine[] {
  const lines = linesIn(text, page)
  const longest = lines.reduce((most, line) => Math.max(most, line.text.length), 0)
  const [first, last] = [lines.findIndex((line) => line.text), lines.findLastIndex((line) => line.text)]
  return lines.flatMap((line, index) => {
    const touchesBlank = [index - 1, index + 1].some((at) => at > first && at < last && lines[at]!.text === '')
    return line.text ? { ...line, isApart: touchesBlank || line.text.length < SHORT_LINE * longest } : []
  })
}

/** Adds the pages of a text that has form feeds, as PDF tools write it. A sentence runs on past the running header. */
export function withPages(text: string, layout: Layout): Layout {
  let from = 0
  const pages = text.split('\f').map(({ length }) => {
    from += length + 1
    return { start: from - length - 1, end: Math.min(from, text.length) }
  })
  const lines = pages.map((page) => pageLines(text, page))
  const edges = lines.map((all) => ({ top: all.slice(0, EDGE_LINES), bottom: all.slice(-EDGE_LINES).reverse() }))
  const furniture = furnitureOf(edges)
  // A title is often repeated as the running header.
  const title = lines[0]![0]
  if (title && !/\d/.test(title.text)) furniture.delete(title)
  const { headings, rows } = layout.structure
  const spellings: Spelling[] = []
  const breaks: number[] = []
  let last: PageLine | undefined
  for (const body of lines.map((all) => all.filter((line) => !furniture.has(line)))) {
    const next = body[0]
    if (!next) continue
    if (last) {
      const isBlock = [last, next].some(({ start }) => [headings, rows].some((each) => indexAt(each, start) !== NONE))
      const isCutOff = /^\p{Ll}/u.test(next.text) || !last.isApart || /(?:,|\b\p{Ll}+)$/u.test(last.text.slice(-30))
      const runsOn = !isBlock && !endsSentence(last.text) && isCutOff
      spellings.push({ start: last.end, end: next.start, text: runsOn ? '\n' : '\n\n' })
      if (!runsOn) breaks.push(last.end)
    }
    last = body.at(-1)
  }
  const hidden = [...furniture].sort((a, b) => a.start - b.start)
  const ends = hidden
    .filter(({ start }) => indexAt(spellings, start) === NONE)
    .map(({ start, end }) => ({ start, end, text: '' }))
  const isBetweenPages = (offset: number): boolean => [offset, offset - 1].some((at) => indexAt(spellings, at) !== NONE)
  return {
    ...layout,
    markup: united(layout.markup, hidden),
    code: layout.code.filter(({ start }) => indexAt(hidden, start) === NONE),
    spellings: [...spellings, ...ends].sort((a, b) => a.start - b.start),
    breaks: [...layout.breaks.filter((offset) => !isBetweenPages(offset)), ...breaks].sort((a, b) => a - b),
    structure: { ...layout.structure, pages },
  }
}
