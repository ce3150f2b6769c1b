import type { DocumentContext } from '../../discourse/context.ts'
import { NONE } from '../../document/document.ts'
import { buckets, featureSet, type IdList } from './feature-set.ts'
import type { Profile } from './profile.ts'

const MENTION_DISTANCES = buckets(1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 120)
const SENTENCE_DISTANCES = buckets(0, 1, 2, 3, 5, 9, 20)
const WORD_GAPS = buckets(-1, 0, 1, 2, 5, 10, 20, 45, 100, 300)
const STEPS = buckets(0, 1, 2, 3)

export const PAIR_FEATURES = featureSet({
  mentionDistance: MENTION_DISTANCES.count,
  sentenceDistance: SENTENCE_DISTANCES.count,
  wordGap: WORD_GAPS.count,
  paragraphDistance: STEPS.count,
  match: 8,
  matchRank: 4,
  overlap: 6,
  headInOther: 4,
  names: 7,
  gender: 3,
  number: 3,
  agreeingRank: 5,
  syntax: 10,
  speakers: 6,
  quotations: 9,
  voice: 6,
})

function matchOf(anaphor: Profile, antecedent: Profile): number {
  if (anaphor.phrase.kind === 'pronoun' || antecedent.phrase.kind === 'pronoun') {
    return anaphor.head === antecedent.head || (anaphor.family !== '' && anaphor.family === antecedent.family) ? 1 : 0
  }
  if (anaphor.text === antecedent.text) return 2
  if (anaphor.core === antecedent.core && anaphor.core !== '') return 3
  if (anaphor.head === antecedent.head) return 4
  if (anaphor.stem === antecedent.stem) return 5
  if (abbreviates(anaphor, antecedent) || abbreviates(antecedent, anaphor)) return 6
  // "Australia" and "Australian", "Liz" and "Lizzy".
  const areNames = anaphor.names.length > 0 && antecedent.names.length > 0
  return areNames && anaphor.head.slice(0, 3) === antecedent.head.slice(0, 3) ? 7 : 0
}

function abbreviates(short: Profile, long: Profile): boolean {
  return long.initials !== '' && short.head.length < 12 && short.head.replaceAll('.', '') === long.initials
}

/** 0: either is empty; 1: disjoint; 2: the same; 3: the first lies in the second; 4: the reverse; 5: they cross. */
export function overlapOf(first: readonly string[], second: readonly string[]): number {
  if (first.length === 0 || second.length === 0) return 0
  let shared = 0
  for (const word of first) if (second.includes(word)) shared++
  if (shared === 0) return 1
  if (shared === first.length) return shared >= second.length ? 2 : 3
  return shared >= second.length ? 4 : 5
}

function agreementOf(first: string, second: string): number {
  return first === 'unknown' || second === 'unknown' ? 0 : first === second ? 1 : 2
}

function syntaxOf({ document: { words } }: DocumentContext, anaphor: Profile, antecedent: Profile): number {
  const own = anaphor.phrase
  const other = antecedent.phrase
  if (own.sentence !== other.sentence) return 0
  const [word, otherWord] = [words[own.head]!, words[other.head]!]
  if (own.end <= other.end) return own.head === other.head ? 1 : 2
  if (word.head === other.head && word.deprel === 'appos') return 3
  if (otherWord.head === own.head) return otherWord.deprel.startsWith('nsubj') ? 4 : 9
  if (word.head === otherWord.head) return 5
  if (anaphor.subjects[0] === other.head) return 6
  if (anaphor.subjects[1] === other.head) return 7
  return word.head === other.head ? 8 : 0
}

function speakersOf(anaphor: Profile, antecedent: Profile): number {
  if (anaphor.speaker === undefined || antecedent.speaker === undefined) return 0
  const turns = anaphor.turn - antecedent.turn
  if (anaphor.speaker === antecedent.speaker) return turns === 0 ? 1 : turns === 2 ? 2 : 3
  return turns === 1 ? 4 : 5
}

function quotationsOf(anaphor: Profile, antecedent: Profile): number {
  if (anaphor.quotation === NONE) return antecedent.quotation === NONE ? 0 : 1
  if (antecedent.quotation === NONE) return 2
  return 3 + Math.min(anaphor.quotation - antecedent.quotation, 5)
}

/** True if the mention's name is, or is part of, a speaker's label. */
export function namesSpeaker({ names }: Profile, speaker: string | undefined): boolean {
  const name = names.at(-1)
  return speaker !== undefined && name !== undefined && (speaker.startsWith(name) || speaker.endsWith(name))
}

/** Whether one mention names whoever utters the other. */
function voiceOf({ document: { words } }: DocumentContext, anaphor: Profile, antecedent: Profile): number {
  if (antecedent.phrase.head === anaphor.quotedSpeaker || anaphor.phrase.head === antecedent.quotedSpeaker) return 1
  if (namesSpeaker(antecedent, anaphor.speaker) || namesSpeaker(anaphor, antecedent.speaker)) return 2
  if (anaphor.quotedSpeaker === NONE || anaphor.quotation === antecedent.quotation) return 0
  const speaker = words[anaphor.quotedSpeaker]!.form
  if (antecedent.quotedSpeaker !== NONE) return speaker === words[antecedent.quotedSpeaker]!.form ? 3 : 4
  return speaker === words[antecedent.phrase.head]!.form ? 5 : 0
}

/**
 * Whether a pair that shares no word is worth scoring. A description is seldom of one thing with a distant mention of
 * another type, and such pairs are a third of all. A name's type is too often a wrong guess to go by.
 */
function isPlausible({ phrase: own }: Profile, { phrase: other }: Profile): boolean {
  const isDistant = own.kind === 'nominal' && other.kind !== 'name' && own.sentence - other.sentence > 1
  return !isDistant || agreementOf(own.type, other.type) !== 2
}

/**
 * Appends a row of feature ids for each candidate, and returns the positions of those that it has kept: with `prunes`,
 * only the plausible. They come nearest first, as some features count the nearer ones.
 */
export function pushPairFeatures(
  ids: IdList,
  context: DocumentContext,
  anaphor: Profile,
  candidates: readonly Profile[],
  prunes = false,
): number[] {
  const kept: number[] = []
  const own = anaphor.phrase
  let matches = 0
  let agreeing = 0
  for (let position = 0; position < candidates.length; position++) {
    const antecedent = candidates[position]!
    const other = antecedent.phrase
    const match = matchOf(anaphor, antecedent)
    const overlap = overlapOf(anaphor.content, antecedent.content)
    if (prunes && match === 0 && overlap <= 1 && !isPlausible(anaphor, antecedent)) continue
    kept.push(position)
    const gender = agreementOf(own.gender, other.gender)
    const number = agreementOf(own.number, other.number)
    const agrees = gender !== 2 && number !== 2 && own.person === other.person && own.type === other.type
    const names = overlapOf(anaphor.names, antecedent.names)
    PAIR_FEATURES.push(ids, [
      MENTION_DISTANCES.of(anaphor.index - antecedent.index),
      SENTENCE_DISTANCES.of(own.sentence - other.sentence),
      WORD_GAPS.of(own.start - other.end),
      STEPS.of(anaphor.paragraph - antecedent.paragraph),
      match,
      match === 0 ? 0 : Math.min(++matches, 3),
      overlap,
      Number(antecedent.content.includes(anaphor.stem)) + 2 * Number(anaphor.content.includes(antecedent.stem)),
      names === 0 && anaphor.names.length > 0 ? 6 : names,
      gender,
      number,
      agrees ? Math.min(++agreeing, 4) : 0,
      syntaxOf(context, anaphor, antecedent),
      speakersOf(anaphor, antecedent),
      quotationsOf(anaphor, antecedent),
      voiceOf(context, anaphor, antecedent),
    ])
  }
  return kept
}
