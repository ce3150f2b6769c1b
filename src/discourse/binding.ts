import { NONE } from '../document/document.ts'
import type { DocumentContext } from './context.ts'

/** "With", "behind" and their like are missing, since they need no reflexive: "she took it with her". */
const PREPOSITION = /^(?:to|for|at|from|about)$/i
const MOST_VERBS = 4

/** A verb's subject, which it may share with an earlier verb ("Ann came and helped") or take from one ("asked Bo to help"). */
function subjectOfVerb({ document: { words }, tree, subjectOf }: DocumentContext, verb: number): number {
  let word = verb
  for (let climbed = 0; subjectOf[word] === NONE; climbed++) {
    const { deprel, head } = words[word]!
    if (climbed === MOST_VERBS || (deprel !== 'conj' && deprel !== 'xcomp')) return NONE
    const object = deprel === 'xcomp' ? (tree.childOf(head, 'iobj') ?? tree.childOf(head, 'obj')) : undefined
    if (object !== undefined) return object
    word = head
  }
  return subjectOf[word]!
}

/** The subject of the nearest clause around a word that has one before it, or `NONE`: "Ann" for "her" in "Ann says her car is old". */
export function clauseSubjectOf({ document: { words }, subjectOf }: DocumentContext, word: number): number {
  for (let at = word, climbed = 0; at >= 0 && climbed <= 2 * MOST_VERBS; at = words[at]!.head, climbed++)
    if (subjectOf[at] !== NONE && subjectOf[at]! < word) return subjectOf[at]!
  return NONE
}

/**
 * The subject that a pronoun most often stands for if they agree, or `NONE`: "Ann" in "Ann lost her keys" and in "Ann
 * said she would come".
 */
export function governingSubjectOf(context: DocumentContext, word: number): number {
  const { words } = context.document
  const { deprel, head: verb } = words[word]!
  if (deprel === 'nmod:poss') return clauseSubjectOf(context, word)
  const isReported = deprel.startsWith('nsubj') && words[verb]?.deprel === 'ccomp'
  return isReported ? (context.subjectOf[words[verb]!.head] ?? NONE) : NONE
}

/**
 * The subject that an object refers to if it is reflexive, and cannot if it is not, or `NONE`: "Ann" for "her" in "Ann
 * met Bo and thanked her". A verb's own subject and plain object are left to `Claims.predicate`.
 */
export function bindingSubjectOf(context: DocumentContext, word: number): number {
  const { words } = context.document
  const { deprel, head: verb } = words[word]!
  if (words[verb]?.upos !== 'VERB') return NONE
  if (deprel === 'obj' || deprel === 'iobj')
    return context.subjectOf[verb] === NONE ? subjectOfVerb(context, verb) : NONE
  const preposition = deprel === 'obl' ? context.tree.childOf(word, 'case') : undefined
  return preposition !== undefined && PREPOSITION.test(words[preposition]!.form) ? subjectOfVerb(context, verb) : NONE
}
