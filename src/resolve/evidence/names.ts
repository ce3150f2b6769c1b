import { type Claims, Role } from '../../discourse/claims.ts'
import { isSaidToBeAnother, sharesVerb } from '../../discourse/clashes.ts'
import type { DiscourseModel } from '../../discourse/discourse-model.ts'
import { agrees, compareNames, conflicts, NAME_RELATIONS } from '../../discourse/name-relation.ts'
import { isFamilyOf, isStrangersName } from '../../discourse/other-people.ts'
import { NONE } from '../../document/document.ts'
import type { Evidence } from './note.ts'

/** The most words from a name's head to a fuller name in the bracket after it. */
const BRACKET_REACH = 6

/** As in "Ann Lee (Ann Marie Lee, 1901–1980)" and "Ann Lee (born Ann Marie Roe)". */
function opensBracketAfter({ context }: DiscourseModel, { phrase }: Claims, earlier: Claims): boolean {
  const { head, end } = earlier.phrase
  if (phrase.start - head > BRACKET_REACH) return false
  return context.document.words.slice(head, Math.min(end + 1, phrase.start)).some(({ form }) => form === '(')
}

export const nameEvidence: Evidence = ({ claims, model }, { entity }, note) => {
  const { name, alias } = claims
  if (alias !== NONE && entity.alias !== NONE) note(alias === entity.alias ? 'stated alias' : 'other stated alias', 1)
  note('its family', isFamilyOf(model.context, claims, entity))
  if (!name) return
  note('another of the name', isSaidToBeAnother(claims))
  if (entity.names.length === 0) return note('first name for it', 1)
  const isPersonal = name.isPersonal && entity.names.some((other) => other.name.isPersonal)
  // "Helen called Nora" and "Helen and Nora" are two people, though Nora can be short for Helen.
  const isBeside =
    sharesVerb(claims, entity) ||
    (claims.governor === entity.latest.phrase.head &&
      model.context.document.words[claims.phrase.head]!.deprel === 'conj')
  const relations = entity.names.map((other) => {
    const relation = compareNames(name, other.name)
    return isBeside && relation === 'nickname' ? 'unrelated' : relation
  })
  const closest = NAME_RELATIONS.find((relation) => relations.includes(relation))!
  note(`${isPersonal ? 'personal name' : 'name'}: ${closest}`, 1)
  note("a stranger's name", closest === 'unrelated' && isStrangersName(model.context, claims, entity))
  // "Mrs. Lee" is a variant of "Lee", but not if that Lee has also been "Mr. Lee".
  const conflict = closest === 'same' || !agrees(closest) ? undefined : relations.find(conflicts)
  if (conflict) note(`${isPersonal ? 'personal name' : 'name'}: ${conflict}`, 1)
  // This grows with how often the entity has gone by quite other names, so that one wrong link merges nobody.
  const balance = entity.names.reduce((sum, { uses }, at) => sum + (agrees(relations[at]!) ? -2 : 1) * uses, 0)
  note(isPersonal ? 'other personal names' : 'other names', Math.log2(1 + Math.max(balance, 0)))
  const surnames = entity.names.flatMap((other) => other.name.surname || [])
  note(
    'has another surname',
    !!name.surname && surnames.length > 0 && !agrees(closest) && !surnames.includes(name.surname),
  )
  const whole = entity.size === 1 && entity.first.role === Role.compound && model.mentionAt(entity.first.governor)?.name
  note('only part of a name', !!whole && compareNames(name, whole) === 'short form')
  // A text gives a full name first. A fuller one later is often a relative's, unless a bracket after the name spells it out.
  const isFuller = isPersonal && name.words.length > (entity.fullest?.name?.words.length ?? 0)
  note('fuller personal name', isFuller && !opensBracketAfter(model, claims, entity.latest))
  const holder = model.entityOf(model.holderOf(name))
  if (holder) note(isPersonal ? 'usual bearer of the personal name' : 'usual bearer of the name', holder === entity)
  if (holder && isPersonal) note('name has another bearer', holder !== entity)
}
