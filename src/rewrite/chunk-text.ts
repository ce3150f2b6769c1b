import type { Document, TextRange } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import type { Edit } from './types.ts'

export interface Passage extends TextRange {
  readonly edits: readonly Edit[]
}

const PATH_SEPARATOR = ' > '

/** A passage as a reader sees it, with its edits: without tags, timings and running headers. */
export function passageText(document: Document, { start, end, edits }: Passage): string {
  let result = ''
  let copied = start
  for (const edit of edits) {
    result += shownText(document, { start: copied, end: edit.start }) + edit.replacement
    copied = edit.end
  }
  return result + shownText(document, { start: copied, end })
}

/** Makes a function that gives a heading path as a chunk's first line. The outer headings go where it would take over half the room. */
export function headingLineWriter(
  maxSize: number,
  measure: (text: string) => Promise<number>,
): (headings: readonly string[]) => Promise<string> {
  const lines = new Map<string, Promise<string>>()
  async function lineOf(headings: readonly string[]): Promise<string> {
    if (headings.length === 0) return ''
    const line = `${headings.join(PATH_SEPARATOR)}\n\n`
    return (await measure(line)) * 2 <= maxSize ? line : lineOf(headings.slice(1))
  }
  return (headings) => {
    const key = headings.join('\n')
    if (!lines.has(key)) lines.set(key, lineOf(headings))
    return lines.get(key)!
  }
}
