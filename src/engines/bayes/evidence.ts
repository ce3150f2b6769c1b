import { everyEarlierMention, windowAndIndex } from '../../resolve/candidates.ts'
import type { CandidatePolicy, Discourse } from '../../resolve/loop.ts'
import type { NounPhrase } from './noun-phrase.ts'
import type { BayesSettings } from './settings.ts'

// What a phrase shares with an earlier one is a set of these flags, called a match.
/** Hall's S: the phrase has no more open-class words than the earlier one. */
export const NO_LONGER = 1
/** Hall's O: each of the phrase's open-class words occurs in the earlier one. */
export const CONTAINED = 2
/** Hall's H. */
export const SAME_HEAD = 4
/** Both have just the same open-class words. This is not among Hall's features. */
export const SAME_WORDS = 8
export const SAME_PREPOSITION = 16
export const OTHER_PREPOSITION = 32
export const MATCH_COUNT = 64
/** Hall's three flags. */
export const WORD_FLAGS = SAME_HEAD | CONTAINED | NO_LONGER

export const MAX_DISTANCE = 8
/** From this many words on, a document counts as long. */
export const LONG_DOCUMENT_WORDS = 800
const TOPICAL_SIZE = 3

/** Bounds on the candidates of one phrase. */
export interface Window {
  /** How many of the latest phrases it sees. */
  readonly size: number
  /** How many classes it sees beyond those, for its head and for each of its first open-class words. */
  readonly perKey: number
}

/** A document as the model reads it. */
export interface Evidence {
  readonly phrases: readonly NounPhrase[]
  /** For each phrase its head word, or the noun that stands in for a bad one. */
  readonly heads: readonly string[]
  /** For each phrase, whether it lies inside another. */
  readonly embedded: readonly boolean[]
  readonly long: boolean
  /** Makes the policy for one pass. */
  candidates(): CandidatePolicy
  /** The match of a phrase with each of its candidates. */
  matches(anaphor: number, candidates: readonly number[]): Uint8Array
}

export type EvidenceSettings = Pick<BayesSettings, 'badHeads' | 'candidates' | 'enclosing' | 'coordination'>

export interface EvidenceOptions extends EvidenceSettings {
  readonly wordCount: number
  /** Without one, candidates come from the whole document so far. */
  readonly window?: Window | undefined
}

function overlaps(words: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  for (const word of words) if (others.has(word)) return true
  return false
}

function isSubset(words: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  for (const word of words) if (!others.has(word)) return false
  return true
}

function modifierMatch(phrase: NounPhrase, earlier: NounPhrase): number {
  let match = 0
  if (phrase.openWords.size <= earlier.openWords.size) {
    match |= NO_LONGER
    if (phrase.openWords.size > 0 && isSubset(phrase.openWords, earlier.openWords)) {
      match |= phrase.openWords.size === earlier.openWords.size ? CONTAINED | SAME_WORDS : CONTAINED
    }
  }
  if (phrase.prepositions.length > 0 && earlier.prepositions.length > 0) {
    const shared = phrase.prepositions.some((preposition) => earlier.prepositions.includes(preposition))
    match |= shared ? SAME_PREPOSITION : OTHER_PREPOSITION
  }
  return match
}

/** The word that stands for a phrase: "express" for "American Express Co." if "co" is bad. */
export function effectiveHead({ headWord, leftNoun }: NounPhrase, badHeads: ReadonlySet<string>): string {
  return leftNoun !== undefined && badHeads.has(headWord) ? leftNoun : headWord
}

const INDEXED_WORDS = 8

function windowPolicy(phrases: readonly NounPhrase[], heads: readonly string[], window: Window): CandidatePolicy {
  const headKey = (phrase: number): string => `head ${heads[phrase]}`
  const wordKeys = (phrase: number): string[] => [...phrases[phrase]!.openWords].slice(0, INDEXED_WORDS)
  // The whole wording is a key too, so that "Rice University" is found behind any number of other universities.
  const keysOf = (phrase: number): string[] => [headKey(phrase), `all ${wordKeys(phrase)}`, ...wordKeys(phrase)]
  return windowAndIndex({ window: () => window.size, perKey: window.perKey, keysOf })
}

export function evidenceOf(phrases: readonly NounPhrase[], options: EvidenceOptions): Evidence {
  const { wordCount, badHeads, window } = options
  const bad = new Set(badHeads)
  const heads = phrases.map((phrase) => {
    const head = effectiveHead(phrase, bad)
    return phrase.coordinated && options.coordination === 'apart' ? `${head} and …` : head
  })
  let reach = 0
  const embedded = phrases.map(({ end }) => {
    const inside = end <= reach
    reach = Math.max(reach, end)
    return inside
  })
  const admits = (anaphor: number, member: number): boolean => {
    const [phrase, earlier] = [phrases[anaphor]!, phrases[member]!]
    if (options.enclosing === 'excluded' && earlier.end >= phrase.end) return false
    if (options.candidates === 'all') return true
    return heads[anaphor] === heads[member] || overlaps(phrase.openWords, earlier.openWords)
  }
  return {
    phrases,
    heads,
    embedded,
    long: wordCount >= LONG_DOCUMENT_WORDS,
    candidates() {
      const inView = window ? windowPolicy(phrases, heads, window) : everyEarlierMention
      return (anaphor, discourse) => inView(anaphor, discourse).filter((member) => admits(anaphor, member))
    },
    matches(anaphor, candidates) {
      const matches = new Uint8Array(candidates.length)
      candidates.forEach((member, rank) => {
        const head = heads[anaphor] === heads[member] ? SAME_HEAD : 0
        matches[rank] = head | modifierMatch(phrases[anaphor]!, phrases[member]!)
      })
      return matches
    },
  }
}

/** Hall's Δ: the number of phrases between a phrase and the latest member of a class, on a scale of doublings. */
export function distanceOf(anaphor: number, members: readonly number[]): number {
  return Math.min(31 - Math.clz32(anaphor - members[members.length - 1]!), MAX_DISTANCE)
}

/** Makes a function that gives the size from which a class is topical: that of the largest so far, and at least 3. */
export function topicTracker(): (anaphor: number, discourse: Discourse) => number {
  let pass: Discourse | undefined
  let read = 0
  let size = TOPICAL_SIZE
  return (anaphor, discourse) => {
    if (discourse !== pass) [pass, read, size] = [discourse, 0, TOPICAL_SIZE]
    for (; read < anaphor; read++) size = Math.max(size, discourse.entities[discourse.entityOf[read]!]!.length)
    return size
  }
}
