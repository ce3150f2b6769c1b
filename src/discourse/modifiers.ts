import type { Phrase } from '../mentions/phrase.ts'
import { type DocumentContext, hashOf } from './context.ts'

/** The lemmas of the words that depend on a phrase's head in one way, by `hashOf`. */
function modifiersOf(
  { document: { words }, tree }: DocumentContext,
  { start, end, head }: Phrase,
  relation: string,
): number[] {
  const found: number[] = []
  for (const child of tree.childrenOf(head)) {
    const { deprel, lemma, form, upos } = words[child]!
    if (child >= start && child < end && deprel === relation && upos !== 'PRON')
      found.push(hashOf((lemma ?? form).toLowerCase()))
  }
  return found
}

/**
 * Whether two phrases are each modified in one way, by no common word. `compound` tells "gum disease" from "liver disease",
 * and `nmod` "the history of Spain" from "the history of Peru".
 */
export function haveRivalModifiers(context: DocumentContext, a: Phrase, b: Phrase, relation: string): boolean {
  const own = modifiersOf(context, a, relation)
  const other = own.length > 0 ? modifiersOf(context, b, relation) : own
  return other.length > 0 && !own.some((word) => other.includes(word))
}
