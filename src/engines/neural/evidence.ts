import { NONE } from '../../document/document.ts'
import type { Gender } from '../../document/entity.ts'
import type { Claims, EntityRecord, Name } from './entities.ts'
import type { ScoredMention } from './scoring.ts'

/** An earlier entity that a mention might join. */
export interface Option {
  readonly entity: number
  readonly record: EntityRecord
  /** The best-scoring of its mentions. */
  readonly antecedent: number
  /** The network's odds for all its mentions together, against the anaphor's being new. */
  odds: number
}

/** A mention and an option, as the evidence sees them. */
export interface Case {
  readonly mention: ScoredMention
  readonly claims: Claims
  /** The entity that utters the mention in a quotation, or `NONE`. */
  readonly quotedSpeaker: number
  /** The entity that the mention refers to if and only if it is reflexive, or `NONE`. */
  readonly ownSubject: number
  readonly option: Option
  readonly antecedent: ScoredMention
  /** The probability that the option is the mention's possessor: that of "its" in "its team". */
  readonly possession: number
}

const OPPOSITE: Readonly<Partial<Record<Gender, Gender>>> = { feminine: 'masculine', masculine: 'feminine' }

/** Titles that, before one surname, tell the members of a family apart. */
const RIVAL_TITLES = [
  ['mrs', 'miss'],
  ['lady', 'miss'],
  ['mr', 'sir'],
  ['mrs', 'rank'],
  ['miss', 'rank'],
] as const

const bears = ({ title, hasRank }: Name, wanted: string): boolean => (wanted === 'rank' ? hasRank : title === wanted)
const areRivals = (first: Name, second: Name): boolean =>
  RIVAL_TITLES.some(([a, b]) => (bears(first, a) && bears(second, b)) || (bears(first, b) && bears(second, a)))

const contains = (whole: Name, part: Name): boolean => part.words.every((word) => whole.words.includes(word))
const shareWord = (first: Name, second: Name): boolean => first.words.some((word) => second.words.includes(word))
const isPersonal = ({ claims, option }: Case): boolean =>
  claims.phrase.type === 'person' && option.record.description?.type === 'person'

/** "Mr. Lee" is never "Mrs. Lee", whatever the network thinks. */
export function isImpossible({ statedGender, name }: Claims, { fixedGender, names }: EntityRecord): boolean {
  if (OPPOSITE[statedGender] === fixedGender) return true
  if (!name?.title && !name?.hasRank) return false
  return names.some((other) => shareWord(other, name) && areRivals(other, name))
}

function usesOf({ families }: EntityRecord, ...wanted: readonly string[]): number {
  return wanted.reduce((sum, family) => sum + (families[family] ?? 0), 0)
}

/** How an entity's pronouns so far go against this one: from 0 if they agree to nearly 1 if none does. */
function pronounClash({ claims: { family }, option: { record } }: Case): number {
  if (family !== 'he' && family !== 'she' && family !== 'it' && family !== 'they') return 0
  const all = usesOf(record, 'he', 'she', 'it', 'they')
  return (all - usesOf(record, family)) / (all + 0.5)
}

/** Grows with how often the entity has gone by quite other names, so that one wrong link does not merge two people. */
function nameClash({ claims: { name }, option: { record } }: Case): number {
  let balance = 0
  if (name) for (const other of record.names) balance += shareWord(name, other) ? -2 * other.uses : other.uses
  return balance > 0 ? Math.log2(1 + balance) : 0
}

const hasSameName = ({ claims, option }: Case): boolean =>
  option.record.names.some(({ text }) => text === claims.name?.text)

function isNamesake(each: Case): boolean {
  const { name } = each.claims
  if (!name || !isPersonal(each)) return false
  const others = each.option.record.names.filter((other) => shareWord(name, other))
  const differs = (other: Name): boolean => !contains(other, name) && !contains(name, other)
  return others.some(differs) && !others.some(({ text }) => text === name.text)
}

function genderClash({ claims: { phrase }, option: { record } }: Case): boolean {
  const opposite = OPPOSITE[phrase.gender]
  return opposite !== undefined && record.genders[opposite] > record.genders[phrase.gender]
}

/** Outside quotations, a "she" does not become an "I", nor an "I" a "she". */
function personClash({ claims: { family, isQuoted, phrase }, option: { record } }: Case): boolean {
  if (!family || isQuoted || phrase.number === 'plural') return false
  const { 1: first, 2: second, 3: third } = record.narratedAs
  return phrase.person === 3 ? first + second > third : third > first + second
}

/** A he or a she is not also "A and B" or "they". */
function numberClash({ claims: { family, phrase }, option: { record } }: Case): boolean {
  if (family === 'he' || family === 'she') return record.description?.coordinated === true
  return (
    (phrase.coordinated || family === 'they' || family === 'we') && usesOf(record, 'he', 'she') > usesOf(record, 'they')
  )
}

/** "The second door" is not "the first door", and "another door" is no door met so far, unless it is said of one. */
function isContrasted({ claims: { contrast, phrase }, option: { record }, antecedent }: Case): boolean {
  if (!contrast || record.contrasts.includes(contrast) || antecedent.phrase.kind !== 'nominal') return false
  if (record.contrasts.length > 0) return true
  return /^(?:another|different|separate)$/.test(contrast) && phrase.sentence !== antecedent.phrase.sentence
}

function speakerClash({ claims: { family, speaker }, option: { record } }: Case): boolean {
  if (speaker === undefined) return false
  if (family === 'you') return record.speaker === speaker
  return family === 'i' && (record.speaker ? record.speaker !== speaker : record.lastAs.you?.speaker === speaker)
}

/** In a quotation "I" is the speaker, and "you" is not. */
function quotedSpeakerFit({ claims: { family }, quotedSpeaker, option }: Case): number {
  if (quotedSpeaker === NONE) return 0
  if (family === 'i') return option.entity === quotedSpeaker ? 1 : -1
  return family === 'you' && option.entity === quotedSpeaker ? -1 : 0
}

function bindingFit({ claims, ownSubject, option }: Case): number {
  if (option.entity !== ownSubject) return 0
  return claims.isReflexive ? 1 : -1
}

/** Nobody is both "I" and "you" in one breath. This needs no speaker to be known. */
function isOwnListener({ claims: { family, utterance }, option: { record } }: Case): boolean {
  if (family !== 'i' && family !== 'you') return false
  return record.lastAs[family === 'i' ? 'you' : 'i']?.utterance === utterance
}

/** A speaker who is named after a quotation is its "I", and not its "you". */
function attributionFit({ claims: { phrase }, option: { record } }: Case): number {
  const { i, you } = record.lastAs
  return Number(i?.attribution === phrase.head) - Number(you?.attribution === phrase.head)
}

function speakerMatch({ claims: { family, speaker }, option }: Case): boolean {
  return family === 'i' && speaker !== undefined && speaker === option.record.speaker
}

/** The network judges pairs of mentions. This judges a mention against all that is known of an entity, in log-odds. */
const EVIDENCE: Readonly<Record<string, readonly [weight: number, value: (each: Case) => number | boolean]>> = {
  network: [1, ({ option }) => Math.log(option.odds)],
  name: [-0.3, ({ claims }) => claims.phrase.kind === 'name'],
  description: [0, ({ claims }) => claims.phrase.kind === 'nominal'],
  'doubtful mention': [0.7, ({ mention, antecedent }) => Math.log(mention.probability * antecedent.probability)],
  'entity size': [0, ({ option }) => Math.log(Math.min(option.record.size, 20))],
  'other gender': [-3, genderClash],
  'other pronouns': [-1, pronounClash],
  'other number': [-4, numberClash],
  contrast: [-5, isContrasted],
  'other person': [-2, personClash],
  'same verb': [-3, ({ claims, option }) => claims.predicate !== NONE && claims.predicate === option.record.predicate],
  'own subject': [3, bindingFit],
  'same personal name': [1, (each) => hasSameName(each) && isPersonal(each)],
  'other name': [-0.5, (each) => !isPersonal(each) && nameClash(each)],
  'other personal name': [-2, (each) => isPersonal(each) && nameClash(each)],
  namesake: [-2, isNamesake],
  // A spouse or a sibling, whom the network takes for the same person on the strength of the surname.
  'namesake of the other gender': [-4, (each) => isNamesake(each) && genderClash(each)],
  'quoted speaker': [2, quotedSpeakerFit],
  'speaker of the quotation': [2, attributionFit],
  'own listener': [-3, isOwnListener],
  'own possessor': [
    -4,
    ({ claims, antecedent, possession }) => claims.possessed === antecedent.phrase.head || possession,
  ],
  'same speaker': [2, speakerMatch],
  'other speaker': [-4, speakerClash],
  listener: [
    1,
    ({ claims, option }) => claims.family === 'you' && !!claims.listener && claims.listener === option.record.speaker,
  ],
}

export const EVIDENCE_NAMES = Object.keys(EVIDENCE)
export const DEFAULT_WEIGHTS = Object.fromEntries(Object.entries(EVIDENCE).map(([name, [weight]]) => [name, weight]))
const MEASURES = Object.values(EVIDENCE).map(([, value]) => value)

export function evidenceOf(each: Case): number[] {
  return MEASURES.map((measure) => Number(measure(each)))
}
