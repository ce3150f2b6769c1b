import { type Claims, Role } from './claims.ts'
import type { DocumentContext } from './context.ts'
import type { EntityState } from './entity-state.ts'
import { titleOf } from './name-titles.ts'

// Names that belong to somebody else, however well the sentence would suit an entity.

/** "The Cranes" are not Stephen Crane. */
export function isFamilyOf({ document: { words } }: DocumentContext, { phrase }: Claims, entity: EntityState): boolean {
  if (entity.names.length === 0 || entity.number !== 'singular') return false
  const form = words[phrase.head]!.form.toLowerCase()
  if (!form.endsWith('s') || !/^the$/i.test(words[phrase.start]!.form)) return false
  return entity.names.some(({ name: { surname } }) => form === `${surname}s` || form === `${surname}es`)
}

/**
 * Whether a mention is a person's own name, while the entity has another in full and the sentence does not equate them.
 * An office ("the Queen") can join any name, and so can one that begins alike, which may be the same in another spelling.
 */
export function isStrangersName(
  { document: { words }, tree }: DocumentContext,
  claims: Claims,
  entity: EntityState,
): boolean {
  const { name, phrase, role } = claims
  const isEquated =
    phrase.sentence === entity.latest.phrase.sentence && (role === Role.predicate || role === Role.other)
  if (!name?.isPersonal || isEquated || tree.childOf(phrase.head, 'det') !== undefined) return false
  if (name.words.some((word) => titleOf(word)?.isAlsoName === false) || words[phrase.head + 1]?.form === 'of')
    return false
  return (
    entity.names.some((other) => other.name.surname && other.name.given.length > 0) &&
    !entity.nameWords.some((other) => name.words.some((word) => word.slice(0, 2) === other.slice(0, 2)))
  )
}
