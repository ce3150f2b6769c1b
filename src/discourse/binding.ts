import { NONE, type ParsedWord } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { DocumentContext } from './context.ts'

/** "With", "behind" and their like are missing, since they need no reflexive: "she took it with her". */
const PREPOSITION = /^(?:to|for|at|from|about)$/i
/** These need a reflexive only where the verb has no object: "he relied on himself", but "he had no money on him". */
const OPPOSING = /^(?:of|on|upon|into|against|than|like|after)$/i
const MOST_VERBS = 4
const MOST_MODIFIERS = 3

const BECOMING = /^(?:become|remain)$/
/** With "as", these say what their subject is. */
const SERVING = /^(?:serve|work|act|continue|succeed|replace|join|accompany)$/
/** These say what their object is, the first with or without "as". */
const APPOINTING = /^(?:appoint|name|elect|declare|consider)$/
const CHOOSING = /^(?:choose|select|pick|hire|employ|nominate|designate|adopt|take|describe|regard|introduce)$/

/** What a word depends on, and how. */
export type Place = Pick<ParsedWord, 'deprel' | 'head'>

/** The place of a mention's head. A network tells "gave her money" from "spent her money" better than the parser. */
export function placeOf(words: readonly ParsedWord[], { head, possessive }: Phrase): Place {
  const word = words[head]!
  if (possessive === false && word.deprel === 'nmod:poss' && words[head - 1]?.upos === 'VERB')
    return { deprel: 'iobj', head: head - 1 }
  if (!possessive || !word.deprel.endsWith('obj')) return word
  const noun = words.slice(head + 1, head + 2 + MOST_MODIFIERS).findIndex(({ upos }) => upos === 'NOUN')
  return noun < 0 ? word : { deprel: 'nmod:poss', head: head + 1 + noun }
}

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
export function governingSubjectOf(context: DocumentContext, word: number, { deprel, head: verb }: Place): number {
  const { words } = context.document
  if (deprel === 'nmod:poss') return clauseSubjectOf(context, word)
  const isReported = deprel.startsWith('nsubj') && words[verb]?.deprel === 'ccomp'
  return isReported ? (context.subjectOf[words[verb]!.head] ?? NONE) : NONE
}

/**
 * The subject that an object refers to if it is reflexive, and cannot if it is not, or `NONE`: "Ann" for "her" in "Ann
 * met Bo and thanked her". A verb's own subject and plain object are left to `Claims.predicate`.
 */
export function bindingSubjectOf(context: DocumentContext, word: number, { deprel, head: verb }: Place): number {
  const { words } = context.document
  if (words[verb]?.upos !== 'VERB') return NONE
  if (deprel === 'obj' || deprel === 'iobj')
    return context.subjectOf[verb] === NONE ? subjectOfVerb(context, verb) : NONE
  const preposition = deprel === 'obl' ? context.tree.childOf(word, 'case') : undefined
  return preposition !== undefined && PREPOSITION.test(words[preposition]!.form) ? subjectOfVerb(context, verb) : NONE
}

/** Of whom a noun is said, or `NONE`: "Bo" for "clerk" in "Bo is a clerk", "Bo works as a clerk" and "we named Bo clerk". */
function predicatedOf(context: DocumentContext, noun: number): number {
  const { document, tree } = context
  const { deprel, head: verb } = document.words[noun]!
  const preposition = document.words[tree.childOf(noun, 'case') ?? NONE]?.form.toLowerCase()
  if (tree.childOf(noun, 'cop') !== undefined) return preposition ? NONE : subjectOfVerb(context, noun)
  if (verb < 0 || verb > noun || !/^(?:xcomp|obj|obl)/.test(deprel) || (preposition && preposition !== 'as'))
    return NONE
  const lemma = document.words[verb]!.lemma ?? ''
  if ((preposition ? SERVING : BECOMING).test(lemma)) return subjectOfVerb(context, verb)
  if (!APPOINTING.test(lemma) && !(preposition && CHOOSING.test(lemma))) return NONE
  const object = tree.childrenOf(verb).find((word) => /^(?:i?obj|nsubj:pass)$/.test(document.words[word]!.deprel))
  return object === undefined || object === noun ? NONE : object
}

/**
 * Whom a possessor cannot stand for, since its noun is said of them, or `NONE`: "Bo" for "his" in "Bo is his uncle". This
 * is the i-within-i condition, from which "his own boss" and "his old self" are exempt.
 */
export function possessedReferentOf(context: DocumentContext, word: number, { deprel, head: noun }: Place): number {
  if (deprel !== 'nmod:poss') return NONE
  const { words } = context.document
  const isExempt = words.slice(word + 1, noun + 1).some(({ form }) => /^(?:own|self|selves)$/i.test(form))
  return isExempt ? NONE : predicatedOf(context, noun)
}

/**
 * What a plain pronoun is set against in its own clause, and so is not, or `NONE`: "Bo" in "Bo and he", "Bo is taller
 * than him", "Bo was hit by him" and "we sent Bo to him".
 */
export function counterpartOf(context: DocumentContext, word: number, { deprel, head }: Place): number {
  const { document, tree } = context
  // The parser often hangs the second of two objects on their verb.
  const isSecondObject = document.words[head]?.upos === 'VERB' && /^(?:him|her|them)$/i.test(document.words[word]!.form)
  if (deprel === 'conj') return isSecondObject ? (tree.childOf(head, 'obj') ?? NONE) : head
  const preposition = document.words[tree.childOf(word, 'case') ?? NONE]?.form
  if (!preposition) return NONE
  if (tree.childOf(word, 'cop') !== undefined) return subjectOfVerb(context, word)
  if (!/^(?:obl|nmod)(?::agent)?$/.test(deprel)) return NONE
  if (document.words[head]!.upos !== 'VERB') return predicatedOf(context, head)
  const object = tree.childOf(head, 'obj')
  if (object !== undefined) return object < word ? object : NONE
  return deprel === 'obl:agent' || OPPOSING.test(preposition) ? subjectOfVerb(context, head) : NONE
}
