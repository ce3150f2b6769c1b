import { type Claims, Form, Role } from '../../discourse/claims.ts'
import { genderClash, isContrasted, numberClash, personClash, pronounClash } from '../../discourse/clashes.ts'
import type { DiscourseModel } from '../../discourse/discourse-model.ts'
import type { EntityState } from '../../discourse/entity-state.ts'
import { NONE } from '../../document/document.ts'
import type { Evidence } from './note.ts'

export const differ = (a: string, b: string): boolean => a !== b && a !== 'unknown' && b !== 'unknown'

/** What somebody is, and not somebody else: "a chemist" after "was" or "as", and "lecturer" without an article. */
function isRole({ context: { document, tree } }: DiscourseModel, { phrase, form, role }: Claims): boolean {
  if (phrase.kind !== 'nominal') return false
  const isAfterAs = document.words[tree.childOf(phrase.head, 'case') ?? NONE]?.lemma === 'as'
  return role === Role.predicate || isAfterAs || (form === Form.bare && role !== Role.subject)
}

const isOnePerson = ({ description }: EntityState): boolean =>
  description?.kind === 'name' && description.type === 'person' && description.number === 'singular'

/** A gender that is guessed from a name may be wrong, but not one that the text has kept to. */
const isKnownAsOther = (form: number, { pronouns }: EntityState): boolean =>
  pronouns[form === Form.he ? Form.she : Form.he]! > 1 + 4 * pronouns[form]!

const isPerson = ({ description }: EntityState): boolean => description?.type === 'person'

export const isThing = ({ type, pronouns }: EntityState): boolean =>
  type !== 'person' && type !== 'animal' && pronouns[Form.he]! + pronouns[Form.she]! === 0

export const agreementEvidence: Evidence = ({ claims, agreeing, model }, { entity, antecedent }, note) => {
  const { phrase, form } = claims
  const isGendered = form === Form.he || form === Form.she
  const isAnimal = entity.description?.type === 'animal'
  note('other gender', genderClash(claims, entity))
  note('same gender', phrase.gender !== 'unknown' && phrase.gender !== 'neuter' && phrase.gender === entity.gender)
  note('other pronouns', pronounClash(claims, entity))
  note('long known as the other sex', isGendered && isKnownAsOther(form, entity))
  note('same pronoun', form <= Form.they && entity.pronouns[form]! > 0)
  note('other number', numberClash(claims, entity))
  note('singular and plural', differ(phrase.number, entity.number))
  note('they for one person', form === Form.they && entity.pronouns[form] === 0 && isOnePerson(entity))
  note('other person', personClash(claims, entity))
  // An engine doubts a first "he" for a dog, but must not be overruled where a person will do: tales have both.
  const isFirstGendered = isGendered && entity.pronouns[Form.he]! + entity.pronouns[Form.she]! === 0
  note('he or she for an animal', isAnimal && isFirstGendered && !agreeing.some(isPerson))
  note('he or she for a thing', isGendered && isThing(entity))
  note('he or she for a role', isGendered && entity.size === 1 && isRole(model, antecedent))
  note('other type', !(isGendered && isAnimal) && differ(phrase.type, entity.description?.type ?? entity.type))
  note('is a person', phrase.type === 'person')
  if (agreeing.includes(entity)) note(agreeing.length === 1 ? 'only one that agrees' : 'one of several that agree', 1)
  note('contrast', isContrasted(claims, entity, antecedent))
}
