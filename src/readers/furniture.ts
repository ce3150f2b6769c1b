import { endsSentence } from './line-ranges.ts'

/** A line near the top or the bottom of a page. */
export interface EdgeLine {
  readonly text: string
  /** Whether space sets it off from the body of the page. */
  readonly isApart: boolean
}

/** Each edge's lines, from the outside in. */
export interface PageEdges<T extends EdgeLine> {
  readonly top: readonly T[]
  readonly bottom: readonly T[]
}

/** How many lines at each edge can be a running header or footer. */
export const EDGE_LINES = 3
const LONGEST = 160
const PAGE_NUMBER =
  /^[-–—[(\s]*(?:(?:[Pp]age|PAGE|[Pp]\.)\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|\/)\s*\d{1,4})?[-–—\])\s]*$/
const TELLING =
  /\S [|·•] \S|©|\b[Pp]age \d+(?: of \d+|$)|\b(?:Confidential|CONFIDENTIAL|DRAFT|Copyright|All rights reserved|Internal use only)\b|^(?:Prepared|Printed|Downloaded) (?:by|for|on|from) |^\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? \d\d?:\d\d\b(?!.*: )|^(?:https?|file):\/\/\S+(?:\s+\d+\/\d+)?$/
const NUMBERED_HEADING = /^(?:chapter|part|section|article|step|appendix|table|figure|question)\s+\d+/i

/** What stays the same from page to page. "Chapter 2" on top of one page is not "Chapter 1" again. */
function keyOf(text: string): string {
  const folded = text.toLowerCase().replace(/\s+/g, ' ')
  const heading = NUMBERED_HEADING.exec(folded)?.[0] ?? ''
  return heading + folded.slice(heading.length).replace(/\d+/g, '#')
}

/** Finds the running headers, footers and page numbers: lines at a page's edge that recur, or that say what they are. */
export function furnitureOf<T extends EdgeLine>(pages: readonly PageEdges<T>[]): Set<T> {
  const counts = new Map<string, number>()
  for (const { top, bottom } of pages) {
    for (const key of new Set([...top, ...bottom].map(({ text }) => keyOf(text))))
      counts.set(key, (counts.get(key) ?? 0) + 1)
  }
  const isFurniture = ({ text, isApart }: T): boolean => {
    if (PAGE_NUMBER.test(text)) return true
    if (!isApart || text.length > LONGEST || /^[#|]/.test(text)) return false
    const recurs = counts.get(keyOf(text))! >= (pages.length > 4 ? 3 : 2)
    return endsSentence(text) ? recurs && TELLING.test(text) : recurs || TELLING.test(text)
  }
  const found = new Set<T>()
  for (const edge of pages.flatMap(({ top, bottom }) => [top, bottom])) {
    for (const line of edge) {
      if (!isFurniture(line)) break
      found.add(line)
    }
  }
  return found
}
