import { type Document, firstEndingAfter, type TextRange } from './document.ts'
import type { Spelling } from './structure.ts'

/** A range of the source as a reader sees it. */
export function shownText(
  { text, spellings = [] }: Pick<Document, 'text' | 'spellings'>,
  { start, end }: TextRange,
): string {
  let result = ''
  let copied = start
  for (let index = firstEndingAfter(spellings, start); index < spellings.length; index++) {
    const spelling = spellings[index]!
    if (spelling.start >= end) break
    if (spelling.start >= start) result += text.slice(copied, spelling.start) + spelling.text
    copied = spelling.end
  }
  return result + text.slice(copied, end)
}

/** Makes a function that finds a range of the whole shown text in the source. */
export function sourceLocator(spellings: readonly Spelling[]): (range: TextRange) => TextRange {
  let shift = 0
  const shown = spellings.map(({ start, end, text }) => {
    const range = { start: start + shift, end: start + shift + text.length }
    shift += text.length - (end - start)
    return range
  })
  const sourceOf = (offset: number): TextRange => {
    const index = firstEndingAfter(shown, offset)
    if ((shown[index]?.start ?? Infinity) <= offset) return spellings[index]!
    const start = offset + (index > 0 ? spellings[index - 1]!.end - shown[index - 1]!.end : 0)
    return { start, end: start + 1 }
  }
  return ({ start, end }) => {
    const first = sourceOf(start).start
    return { start: first, end: end > start ? sourceOf(end - 1).end : first }
  }
}
