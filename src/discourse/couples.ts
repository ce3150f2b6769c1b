import type { ParsedWord, Span } from '../document/document.ts'
import { titleOf } from './name-titles.ts'

/**
 * For a title that shares the name after another, the words in between: "and Mrs" for "Mr" in "Mr and Mrs Holt". With an
 * article the title stands alone, as in "the Queen and Mr Holt".
 */
export function partnerAfter(words: readonly ParsedWord[], word: number): Span | undefined {
  if (!/^(?:and|&)$/.test(words[word + 1]?.form ?? '') || words[word - 1]?.upos === 'DET') return undefined
  const [own, other] = [word, word + 2].map((at) => titleOf(words[at]?.form ?? ''))
  const isCouple = own && own.kind !== 'kin' && other?.kind === 'courtesy' && own.gender !== other.gender
  const isNamed = [word, word + 3].every((at) => /^\p{Lu}/u.test(words[at]?.form ?? ''))
  return isCouple && isNamed ? { start: word + 1, end: word + 3 } : undefined
}
