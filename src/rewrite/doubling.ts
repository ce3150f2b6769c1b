import { firstEndingAfter, type ParsedDocument } from '../document/document.ts'
import type { Change } from './replace.ts'

const ARTICLE = /^(?:the|an?)$/i
const LONGEST_NAME = 12

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? []

/**
 * A change that repeats nothing which stands beside it. After "the" or "its" a name does without its own article; one
 * that would repeat words of a name, as in "Ada Ada King" or "Holt Group Group", is not made.
 */
export function withoutDoubling({ words, sentences }: ParsedDocument, change: Change): Change | undefined {
  const { start, end } = change
  // A label, a heading or a table's cell has no full stop to set it off from what follows.
  const sentence = sentences[firstEndingAfter(sentences, start)]!
  const isBeside = (word: number): boolean => word >= sentence.start && word + 1 < sentence.end
  const before = isBeside(start - 1) ? words[start - 1] : undefined
  const isDetermined = before && (ARTICLE.test(before.form) || (before.deprel === 'nmod:poss' && before.head >= start))
  const replacement = isDetermined ? change.replacement.replace(/^the /i, '') : change.replacement

  const own = wordsIn(replacement)
  const formsOf = (from: number, to: number): string =>
    words
      .slice(Math.max(from, 0), to)
      .map(({ form }) => form)
      .join(' ')
  for (let length = 1; length <= Math.min(own.length, LONGEST_NAME); length++) {
    const [first, last] = [own.slice(0, length).join(' '), own.slice(-length).join(' ')]
    if (before && /\p{Lu}/u.test(first) && first === formsOf(start - length, start)) return undefined
    if (isBeside(end - 1) && /\p{Lu}/u.test(last) && last === formsOf(end, end + length)) return undefined
  }
  return { ...change, replacement }
}
