// All that models of version 1 need and newer ones do not. Users' stored models depend on every list and number here,
// so none may change.
import { type Claims, Form, type Interpreter } from '../discourse/claims.ts'
import {
  genderClash,
  isContrasted,
  numberClash,
  personClash,
  pronounClash,
  sharesVerb,
  statedGenderClash,
} from '../discourse/clashes.ts'
import type { DiscourseModel } from '../discourse/discourse-model.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import { type Name, parseName } from '../discourse/name.ts'
import {
  addresseeMatch,
  attributionFit,
  interlocutorOf,
  isOwnListener,
  quotedSpeakerFit,
  speakerClash,
  speakerMatch,
  uttererOf,
} from '../discourse/participants.ts'
import type { ParsedWord } from '../document/document.ts'
import { nameAround } from '../mentions/describe.ts'
import { titleGender } from '../mentions/people.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { NameWeights } from './engine.ts'
import type { Evidence } from './evidence/note.ts'
import type { Recall } from './recall.ts'

const NO_PARTS = parseName('', false)
const nameWith = (title: string, words: string[], rank = ''): Name =>
  Object.assign({}, NO_PARTS, { key: [title, ...words].join(' '), title, rank, words })

function formsOfName(words: readonly ParsedWord[], phrase: Phrase): string[] | undefined {
  if (phrase.kind !== 'name' || phrase.coordinated) return undefined
  const { start, end } = nameAround(words, phrase, phrase.head)
  return words.slice(start, end).map(({ form }) => form.toLowerCase())
}

const sharesWord = (a: Name, words: readonly string[]): boolean => a.words.some((word) => words.includes(word))

// The neural engine.

const COURTESY_TITLE = /^(?:mr|mrs|ms|miss|sir|lady|lord)$/
const RANK = /^(?:captain|capt|colonel|col|general|gen|major|maj|lieutenant|lt|sergeant|sgt|admiral|commander)$/
const CONTRASTING =
  /^(?:(?:an)?other|different|separate|first|second|third|fourth|fifth|\d+(?:st|nd|rd|th)|next|previous|left|right|upper|lower|old|new)$/
const RIVAL_TITLES = ['mrs miss', 'lady miss', 'mr sir', 'mrs rank', 'miss rank'].map((pair) => pair.split(' '))
/** The network has seen few links longer than this. */
const FAR_WORDS = 1000

function neuralName(all: readonly string[]): Name {
  const forms = all.slice(0, 8).map((form) => form.replace(/\.$/, ''))
  const own = forms.filter((form, index) => index === forms.length - 1 || !titleGender(form))
  const [title, rank] = [COURTESY_TITLE, RANK].map((list) => forms.slice(0, -1).find((form) => list.test(form)))
  return nameWith(title ?? '', own, rank)
}

const interpretAsNeural: Interpreter = (context) => (phrase, isKnown) => {
  const { words } = context.document
  const { kind, start, end, head } = phrase
  const forms = end > start ? formsOfName(words, phrase) : undefined
  const name = forms && neuralName(forms)
  const pronoun = kind === 'pronoun' ? pronounOf(words[head]!.form) : undefined
  const modifiers = kind === 'nominal' ? context.tree.childrenOf(head).filter((at) => at >= start && at < head) : []
  return {
    name,
    contrast: modifiers.map((word) => words[word]!.form.toLowerCase()).find((form) => CONTRASTING.test(form)),
    statedGender: isKnown || pronoun ? phrase.gender : (titleGender(name?.title ?? '') ?? 'unknown'),
    isReflexive: !!pronoun?.reflexive,
    addressee: interlocutorOf(context, phrase.sentence),
  }
}

const bears = ({ title, rank }: Name, wanted?: string): boolean => (wanted === 'rank' ? !!rank : title === wanted)
const areRivals = (first: Name, second: Name): boolean =>
  RIVAL_TITLES.some(([a, b]) => (bears(first, a) && bears(second, b)) || (bears(first, b) && bears(second, a)))
const contains = (whole: Name, part: Name): boolean => part.words.every((word) => whole.words.includes(word))

/** Grows with how often the entity has gone by quite other names, so that one wrong link does not merge two people. */
function nameClash({ name }: Claims, entity: EntityState): number {
  let balance = 0
  if (name) for (const other of entity.names) balance += (sharesWord(name, other.name.words) ? -2 : 1) * other.uses
  return balance > 0 ? Math.log2(1 + balance) : 0
}

function isNamesake({ name }: Claims, entity: EntityState): boolean {
  if (!name || entity.usesOf(name) > 0) return false
  const differs = (other: Name): boolean => !contains(other, name) && !contains(name, other)
  return entity.names.some((other) => sharesWord(name, other.name.words) && differs(other.name))
}

const neuralEvidence: Evidence = (anaphor, { entity, antecedent, odds }, note) => {
  const { claims, mentions, ownSubject, quotedSpeaker, possessors } = anaphor
  const { name, phrase } = claims
  const isPersonal = phrase.type === 'person' && entity.description?.type === 'person'
  note('network', Math.log(odds))
  note('name', phrase.kind === 'name')
  note('description', phrase.kind === 'nominal')
  note('doubtful mention', Math.log(mentions[claims.index]!.probability * mentions[antecedent.index]!.probability))
  note('entity size', Math.log(Math.min(entity.size, 20)))
  note('other gender', genderClash(claims, entity))
  note('other pronouns', pronounClash(claims, entity))
  note('other number', numberClash(claims, entity))
  note('contrast', isContrasted(claims, entity, antecedent))
  note('other person', personClash(claims, entity))
  note('same verb', sharesVerb(claims, entity))
  note('own subject', entity === ownSubject && (claims.isReflexive ? 1 : -1))
  note('same personal name', isPersonal && !!name && entity.usesOf(name) > 0)
  note(isPersonal ? 'other personal name' : 'other name', nameClash(claims, entity))
  note('namesake', isPersonal && isNamesake(claims, entity))
  note('namesake of the other gender', isPersonal && isNamesake(claims, entity) && genderClash(claims, entity))
  note('quoted speaker', quotedSpeakerFit(claims, entity, quotedSpeaker))
  note('speaker of the quotation', attributionFit(claims, entity))
  note('own listener', isOwnListener(claims, entity))
  note('own possessor', claims.possessed === antecedent.phrase.head || (possessors.get(entity) ?? 0))
  note('same speaker', speakerMatch(claims, entity))
  note('other speaker', speakerClash(claims, entity))
  note('listener', addresseeMatch(claims, entity))
}

/** The holder of the same name, where the network cannot be trusted to find it. */
const recallHolder: Recall =
  (model) =>
  ({ name, phrase }) => {
    const holder = model.holderOf(name)
    if (holder?.phrase.type !== phrase.type) return []
    const isFar = phrase.start - holder.phrase.end > FAR_WORDS && phrase.type !== 'time'
    return phrase.type === 'person' || isFar ? [{ antecedent: holder.index, score: 1 }] : []
  }

export const NEURAL_1 = {
  interpret: interpretAsNeural,
  evidence: neuralEvidence,
  recall: recallHolder,
  /** A model may store others for some of these, and takes the rest from here. */
  weights: {
    network: 1,
    name: -0.3,
    description: 0,
    'doubtful mention': 0.7,
    'entity size': 0,
    'other gender': -3,
    'other pronouns': -1,
    'other number': -4,
    contrast: -5,
    'other person': -2,
    'same verb': -3,
    'own subject': 3,
    'same personal name': 1,
    'other name': -0.5,
    'other personal name': -2,
    namesake: -2,
    'namesake of the other gender': -4,
    'quoted speaker': 2,
    'speaker of the quotation': 2,
    'own listener': -3,
    'own possessor': -4,
    'same speaker': 2,
    'other speaker': -4,
    listener: 1,
  },

  isImpossible(claims: Claims, entity: EntityState): boolean {
    const { name } = claims
    const isRival = (other: Name): boolean => sharesWord(other, name!.words) && areRivals(other, name!)
    return statedGenderClash(claims, entity) || (!!name && entity.names.some((other) => isRival(other.name)))
  },
}

// The fast engine.

const ORDINAL =
  /^(?:first|second|third|fourth|fifth|last|next|other|another|different|previous|former|latter|left|right|\d+(?:st|nd|rd|th))$/i
const SOLE_TITLE = /^(mrs?|miss|sir|lady|lord|captain|colonel|admiral)\.?$/
const SPEAKER_BONUS = 4
const ONE_PERSON = (1 << Form.i) | (1 << Form.he) | (1 << Form.she)
const SEVERAL = (1 << Form.we) | (1 << Form.they)

const interpretAsFast: Interpreter = (context) => (phrase, isKnown) => {
  const { words } = context.document
  const forms = formsOfName(words, phrase)
  const titles =
    forms?.splice(
      0,
      forms.findIndex((form, at) => at === forms.length - 1 || !titleGender(form)),
    ) ?? []
  const title = titles.map((form) => SOLE_TITLE.exec(form)?.[1]).find(Boolean) ?? ''
  const isStated = !forms || isKnown || titles.some((form) => titleGender(form) !== 'unknown')
  const before = words.slice(phrase.start, Math.min(phrase.head, phrase.end))
  return {
    name: forms && nameWith(title, forms),
    contrast: before.findLast(({ form }) => ORDINAL.test(form))?.form.toLowerCase(),
    statedGender: isStated && phrase.gender !== 'neuter' ? phrase.gender : 'unknown',
    isReflexive: phrase.kind === 'pronoun' && /sel(?:f|ves)$/i.test(words[phrase.head]!.form),
    addressee: interlocutorOf(context, phrase.sentence),
  }
}

const differ = (a: string | undefined, b: string | undefined, none?: string): boolean =>
  a !== b && a !== none && b !== none
const isNamedPerson = ({ fullest }: EntityState): boolean => fullest?.phrase.type === 'person'

function isOtherPerson({ name, phrase, governor, statedGender }: Claims, b: Claims, entity: EntityState): boolean {
  if (!name || phrase.type !== 'person' || !isNamedPerson(entity)) return false
  // One sentence can equate any two names: "Samuel Clemens, or Mark Twain".
  if (phrase.sentence === b.phrase.sentence && governor === b.phrase.head) return false
  const [own, other] = [name.words, entity.fullest!.name!.words]
  const areNamesakes = own.length === 2 && other.length === 2 && (own[0] === other[0]) !== (own[1] === other[1])
  if (areNamesakes || differ(name.title, entity.title, '')) return true
  // A name of one word may be a surname that only looks like a first name.
  const areFirm =
    (statedGender !== 'unknown' || own.length > 1) && (entity.statedGender !== 'unknown' || other.length > 1)
  return (areFirm && differ(phrase.gender, entity.gender, 'unknown')) || !sharesWord(name, entity.nameWords)
}

function isOtherNumber({ form }: Claims, entity: EntityState): boolean {
  if ((1 << form) & ONE_PERSON) return (entity.forms & SEVERAL) !== 0
  const isOne = (entity.forms & ONE_PERSON) !== 0 || (entity.gender !== 'unknown' && isNamedPerson(entity))
  return ((1 << form) & SEVERAL) !== 0 && isOne
}

/** Training documents are too short to teach these, and over a book one such link merges two characters for good. */
export const FAST_1 = {
  interpret: interpretAsFast,

  /** A person who has been called by this very name before is one of those who were. */
  narrow({ claims }: DiscourseModel, { name, phrase }: Claims, candidates: readonly number[]): readonly number[] {
    if (!name || phrase.type !== 'person') return candidates
    const namesakes = candidates.filter((candidate) => claims[candidate]!.name?.key === name.key)
    return namesakes.length > 0 ? namesakes : candidates
  },

  /** Whether a mention contradicts an entity, or that entity's mention `b`, so plainly that no score should join them. */
  contradicts(a: Claims, b: Claims, entity: EntityState): boolean {
    if (a.name && a.name.key === b.name?.key && a.phrase.head !== b.phrase.head) return false
    if (a.phrase.head === entity.latest.phrase.head || differ(a.statedGender, entity.statedGender, 'unknown'))
      return true
    if (a.phrase.kind !== 'pronoun') return isOtherPerson(a, b, entity) || differ(a.contrast, b.contrast)
    if (a.form === Form.i && differ(uttererOf(a), entity.speaker)) return true
    return (isNamedPerson(entity) && differ(a.phrase.gender, entity.gender, 'unknown')) || isOtherNumber(a, entity)
  },

  /** Added to the score of linking a quoted "I" with the phrase that says who speaks it, or with that speaker's entity. */
  bonus(model: DiscourseModel, a: Claims, b: Claims): number {
    const namesSpeaker = b.form === Form.i && model.mentionAt(b.attribution) === a
    const isSpeaker = a.form === Form.i && model.entityOf(model.mentionAt(a.attribution)) === model.entityOf(b)
    return namesSpeaker || isSpeaker ? SPEAKER_BONUS : 0
  },
}

// The confidence in a name, for every engine.

export const NAME_WEIGHTS_1: NameWeights = {
  pronoun: {
    bias: 0.007,
    'weakest link': 0.597,
    'links to a like name': 0.356,
    'he or she': 0.023,
    it: -0.043,
    'source is a name': 0.685,
    'source is a modifier': -0.286,
    'source is another wording': -0.136,
    disagreement: -0.264,
  },
  participant: {
    bias: 0.163,
    'weakest link': 0.058,
    'links to a like name': 0.233,
    'source is a name': -0.777,
    'source is a modifier': -0.417,
  },
  phrase: {
    bias: -0.559,
    'weakest link': 0.99,
    'links to a like name': 0.094,
    'is a name': -0.621,
    'source is a name': 0.659,
    'source is a modifier': -0.287,
    disagreement: 0.309,
  },
}
