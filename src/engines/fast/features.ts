import { Form, Role } from '../../discourse/claims.ts'
import type { DiscourseModel } from '../../discourse/discourse-model.ts'
import type { EntityState } from '../../discourse/entity-state.ts'
import { NONE } from '../../document/document.ts'
import { FeatureList } from '../../learn/hash.ts'
import {
  agreement,
  configuration,
  DEPENDS_ON_ANTECEDENT,
  GOVERNS_ANTECEDENT,
  headMatch,
  isAcronym,
  nameMatch,
  namesParticipant,
  overlap,
  speakerRelation,
} from './comparisons.ts'
import { CODES, type Profile } from './profile.ts'

const features = new FeatureList(48)
/** Keeps the templates of the three lists below apart. */
const [NEW, PRONOUN, FULL] = [100, 200, 300]

const bucket = (count: number): number => (count < 5 ? count : Math.min(34 - Math.clz32(count), 11))

/** "He" and "she" behave alike, as do descriptions, and so share weights through this coarser form. */
function groupOf(form: number): number {
  if (form === Form.she) return Form.he
  return form > Form.name && form < Form.coordination ? Form.definite : form
}

/** What the candidates as a whole say about whether the anaphor is new. */
export interface Prospects {
  /** The closest match of heads among them. */
  readonly headMatch: number
  /** How many sentences back the nearest one that agrees with it lies. */
  readonly nearestAgreeing: number
}

export function agrees(a: Profile, entity: EntityState): boolean {
  return (
    agreement(a.phrase.number, entity.number, 'unknown') < 2 &&
    agreement(a.phrase.gender, entity.gender, 'unknown') < 2 &&
    agreement(a.phrase.type, entity.type, 'unknown') < 2
  )
}

/** The evidence that a mention refers to nothing earlier. */
export function newFeatures(a: Profile, prospects: Prospects): FeatureList {
  const form = NEW + groupOf(a.form)
  const exact = NEW + a.form
  features.clear()
  features.add(exact)
  features.add(exact, a.headWord)
  features.add(form, a.lemma)
  features.add(form, a.firstWord)
  features.add(form, a.lastWord)
  features.add(form, a.wordBefore)
  features.add(form, a.wordAfter)
  features.add(form, a.tagsAround)
  features.add(exact, bucket(a.phrase.end - a.phrase.start))
  features.add(exact, a.relation)
  features.add(exact, a.modification)
  features.add(exact, a.headTag, a.role)
  features.add(exact, a.type, a.number)
  features.add(form, a.role, a.governorLemma)
  features.add(form, a.role, a.governorFrame)
  features.add(form, bucket(a.phrase.sentence))
  features.add(exact, prospects.headMatch)
  features.add(exact, bucket(prospects.nearestAgreeing))
  features.add(form, Number(a.quotation === NONE), Number(a.speaker === undefined))
  features.add(form, a.wordBefore, a.wordAfter)
  return features
}

export interface Pair {
  entity: EntityState
  agrees: boolean
  /** How many nearer entities agree with the anaphor, and how many have its head. */
  nearerAgreeing: number
  nearerMatching: number
}

/** Salience, binding, agreement and who is speaking. */
function addPronounFeatures(a: Profile, b: Profile, pair: Pair, speakers: number): void {
  const { entity } = pair
  const type = CODES.get(entity.type)
  const exact = PRONOUN + a.form
  const form = PRONOUN + groupOf(a.form)
  const forms = form * 32 + groupOf(b.form)
  // All third-person pronouns share what they learn about salience and binding.
  const person = PRONOUN + Math.min(a.form, Form.he) + (a.form > Form.they ? 1 : 0)
  const near = Math.min(a.phrase.sentence - b.phrase.sentence, 3)
  const structure = configuration(a, b)
  const agreeing = Number(pair.agrees)
  const rank = Math.min(pair.nearerAgreeing, 6)
  features.add(person, structure, a.isReflexive ? 8 : a.role)
  features.add(form, structure, a.isReflexive ? 8 : a.role)
  features.add(person, near, b.role, agreeing)
  features.add(person, near, a.role * 8 + b.role, Number(b.isEmbedded))
  features.add(person, rank, agreeing, Number(b.role === Role.subject))
  features.add(form, rank, agreeing, Number(entity.latest === b))
  features.add(exact, type, CODES.get(entity.number))
  features.add(exact, b.gender, b.number, groupOf(b.form))
  features.add(exact, entity.forms & 127)
  features.add(form, entity.first.form, Math.min(entity.subjects, 3))
  features.add(form, b.wordBefore)
  features.add(form, b.wordAfter)
  features.add(form, b.firstWord)
  features.add(form, b.headTag, b.modification & 63)
  features.add(person, Number(a.governorLemma === b.governorLemma), Number(a.role === b.role))
  features.add(form, a.governorLemma, a.role, type)
  features.add(person, b.governorLemma, b.role)
  features.add(form, Math.min(a.paragraph - b.paragraph, 2), agreeing)
  features.add(form, agreement(a.speaker, entity.speaker), agreement(a.addressee, entity.speaker))
  features.add(forms, a.headWord, b.isPronoun ? b.headWord : 0, near)
  features.add(forms, speakers, near)
  features.add(form, bucket(b.phrase.end - b.phrase.start), b.role)
}

/** Shared words, names, and the constructions that equate two phrases. */
function addFullFeatures(a: Profile, b: Profile, pair: Pair, match: number): void {
  const { entity } = pair
  const type = CODES.get(entity.type)
  const exact = FULL + a.form
  const form = FULL + groupOf(a.form)
  const forms = form * 32 + groupOf(b.form)
  const matches = Number(match > 0)
  const near = Math.min(a.phrase.sentence - b.phrase.sentence, 3)
  const number = agreement(a.phrase.number, entity.number, 'unknown')
  const content = overlap(a.content, b.content)
  const knownHead = Number(entity.lemmas.includes(a.lemma))
  const structure = configuration(a, b)
  const linking = structure === DEPENDS_ON_ANTECEDENT ? a.relation : structure === GOVERNS_ANTECEDENT ? b.relation : 0
  features.add(FULL, match, content, number)
  features.add(exact, match, content, overlap(a.modifiers, b.modifiers))
  features.add(forms, knownHead, overlap(a.content, entity.content))
  features.add(FULL, nameMatch(a, b.name), Number(a.phrase.type === 'person'), Number(b.phrase.type === 'person'))
  features.add(
    FULL,
    nameMatch(a, entity.fullest?.name),
    agreement(a.phrase.gender, entity.gender, 'unknown'),
    Number(entity.fullest?.phrase.type === 'person'),
  )
  features.add(forms, Number(isAcronym(a, b)))
  features.add(forms, structure, linking)
  features.add(
    FULL,
    linking,
    agreement(a.phrase.type, b.phrase.type, 'unknown') * 3 + number,
    linking && a.modification >> 7,
  )
  features.add(exact, linking, linking && a.wordBefore)
  features.add(FULL, a.lemma, b.lemma)
  features.add(FULL, a.lemma, type, groupOf(b.form))
  features.add(FULL, a.firstWord, matches)
  features.add(forms, a.type, type, matches)
  features.add(exact, matches, Math.min(pair.nearerMatching, 3), knownHead)
  features.add(exact, matches, Math.min(pair.nearerAgreeing, 4), Number(pair.agrees) * 4 + near)
  features.add(form, matches, a.role, b.role)
  features.add(form, match, Number(!!a.contrast), Number(!!b.contrast))
  features.add(form, match, a.modification & 60, b.modification & 60)
  features.add(forms, Number(b.content.includes(a.headWord)), Number(a.content.includes(b.headWord)))
  features.add(exact, match, Number(a.firstWord === b.firstWord), a.number)
  features.add(form, match, Number(a.governorLemma === b.governorLemma), Number(a.wordAfter === b.wordAfter))
}

/** The evidence that a mention refers to the same thing as an earlier one. */
export function pairFeatures(a: Profile, b: Profile, pair: Pair, model: DiscourseModel): FeatureList {
  const { entity } = pair
  const base = a.isPronoun ? PRONOUN : FULL
  const form = base + groupOf(a.form)
  const forms = form * 32 + groupOf(b.form)
  const match = headMatch(a, b)
  const speakers = speakerRelation(a, b, model)
  features.clear()
  features.add((base + a.form) * 32 + b.form, match)
  features.add(forms, bucket(a.phrase.sentence - b.phrase.sentence), Number(match > 0))
  features.add(form, bucket(a.index - b.index), Number(match > 0))
  features.add(forms, bucket(entity.size), Number(entity.latest === b))
  features.add(
    base + a.form,
    agreement(a.phrase.number, entity.number, 'unknown'),
    agreement(a.phrase.gender, entity.gender, 'unknown'),
    agreement(a.phrase.type, entity.type, 'unknown'),
  )
  features.add(forms, speakers)
  features.add(forms, namesParticipant(a, b))
  features.add(form, b.relation)
  features.add(form, b.lemma)
  if (a.isPronoun) addPronounFeatures(a, b, pair, speakers)
  else addFullFeatures(a, b, pair, match)
  return features
}
