import { NONE } from '../document/document.ts'
import type { Gender } from '../document/entity.ts'
import { type Claims, Form } from './claims.ts'
import type { EntityState } from './entity-state.ts'
import { uttererOf } from './participants.ts'

// The ways in which a mention can go against what an entity has been called so far.

const oppositeOf = (gender: Gender): Gender | undefined =>
  gender === 'feminine' ? 'masculine' : gender === 'masculine' ? 'feminine' : undefined

/** "Mr. Lee" is never "she" or "Mrs. Lee". */
export function statedGenderClash({ statedGender }: Claims, { fixedGender }: EntityState): boolean {
  return oppositeOf(statedGender) === fixedGender
}

/** One speaker's "my sister" is not another's, though it may be another's "my wife". */
function isAnothersRelative({ relativeOf, kin }: Claims, { asRelative }: EntityState): boolean {
  return relativeOf !== undefined && !!asRelative && asRelative.kin === kin && asRelative.relativeOf !== relativeOf
}

/** A speaker's "he", "she", "it" or "they" is not that speaker, nor a sole listener of whom nobody has spoken. */
function isOwnThirdPerson(claims: Claims, { label, isSpokenOf, latest }: EntityState): boolean {
  if (label === undefined || claims.form < Form.he || claims.form > Form.they || !uttererOf(claims)) return false
  // A signature may go on in the third person: "Ann Lee leads sales. She joined in May."
  if (latest.utterance === claims.utterance && latest.phrase.person === 3 && !latest.isLabel) return false
  return label === claims.speaker || (label === claims.partner && !isSpokenOf)
}

/** What no score can outweigh: a stated gender against the opposite one, and what goes against who is speaking. */
export function isImpossible(claims: Claims, entity: EntityState): boolean {
  const utterer = claims.form === Form.i ? uttererOf(claims) : undefined
  return (
    statedGenderClash(claims, entity) ||
    isAnothersRelative(claims, entity) ||
    isOwnThirdPerson(claims, entity) ||
    (!!utterer && !!entity.speaker && utterer !== entity.speaker)
  )
}

export function genderClash({ phrase: { gender } }: Claims, { genders }: EntityState): boolean {
  const opposite = oppositeOf(gender)
  return opposite !== undefined && genders[opposite] > genders[gender]
}

/** How an entity's pronouns so far go against this one: from 0 if they agree to nearly 1 if none does. */
export function pronounClash({ form }: Claims, { pronouns }: EntityState): number {
  if (form < Form.he || form > Form.they) return 0
  const all = pronouns[Form.he]! + pronouns[Form.she]! + pronouns[Form.it]! + pronouns[Form.they]!
  return (all - pronouns[form]!) / (all + 0.5)
}

/** Outside quotations, a "she" does not become an "I", nor an "I" a "she". */
export function personClash({ form, quotation, phrase }: Claims, { narratedAs }: EntityState): boolean {
  if (form > Form.they || quotation !== NONE || phrase.number === 'plural') return false
  const { 1: first, 2: second, 3: third } = narratedAs
  return phrase.person === 3 ? first + second > third : third > first + second
}

/** A he or a she is not also "A and B" or "they". */
export function numberClash({ form }: Claims, { description, pronouns }: EntityState): boolean {
  if (form === Form.he || form === Form.she) return description?.coordinated === true
  const isSeveral = form === Form.coordination || form === Form.they || form === Form.we
  return isSeveral && pronouns[Form.he]! + pronouns[Form.she]! > pronouns[Form.they]!
}

/** Two arguments of one verb are seldom one entity, unless one is reflexive: "Ann" and "her" in "Ann thanked her". */
export function sharesVerb({ predicate }: Claims, entity: EntityState): boolean {
  return predicate !== NONE && predicate === entity.predicate
}

export const isSaidToBeAnother = ({ contrast }: Claims): boolean =>
  /^(?:another|different|separate)$/.test(contrast ?? '')

/** "The second door" is not "the first door", and "another door" is no door met so far, unless it is said of one. */
export function isContrasted(claims: Claims, { contrasts }: EntityState, antecedent: Claims): boolean {
  const { contrast, phrase } = claims
  if (!contrast || contrasts.includes(contrast) || antecedent.phrase.kind !== 'nominal') return false
  if (contrasts.length > 0) return true
  return isSaidToBeAnother(claims) && phrase.sentence !== antecedent.phrase.sentence
}

/** Whether a third-person pronoun agrees in every way with an entity of its own sentence or the two before. */
export function isAgreeingNeighbour(claims: Claims, entity: EntityState): boolean {
  const { form, phrase } = claims
  if (form < Form.he || form > Form.they || phrase.sentence - entity.latest.phrase.sentence > 2) return false
  if (genderClash(claims, entity) || personClash(claims, entity) || pronounClash(claims, entity) > 0.5) return false
  if ((form === Form.they) !== (entity.number === 'plural')) return false
  if (form === Form.it) return entity.type !== 'person' && entity.type !== 'time'
  return form === Form.they || entity.type === 'person' || entity.type === 'animal'
}
