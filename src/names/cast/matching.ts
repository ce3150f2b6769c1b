import type { Name } from '../../discourse/name.ts'
import { AGREEMENTS, compareNames, conflicts, type NameRelation } from '../../discourse/name-relation.ts'
import { titleOf } from '../../discourse/name-titles.ts'
import { GENERIC_WORDS } from '../../discourse/name-words.ts'
import type { EntityType } from '../../document/entity.ts'

/** How a name stands to all the names of one bearer: the same as one, else any conflict, else the surest agreement. */
export function relationTo(name: Name, names: readonly Name[]): NameRelation {
  const relations = names.map((other) => compareNames(name, other))
  if (relations.includes('same')) return 'same'
  return relations.find(conflicts) ?? AGREEMENTS.find((relation) => relations.includes(relation)) ?? 'unrelated'
}

export const titlesOf = ({ title, rank, office }: Name): string[] => [title, rank, office].filter(Boolean)
export const isOneWord = ({ words, codes }: Name): boolean => words.length + codes.length === 1
export const isBare = (name: Name): boolean => isOneWord(name) && !name.title && !name.rank

/** Whether `short` is the title of `full`, or its head with some of its other words: "the Admiral", "the Rabbit". */
export function isCalledBy(full: Name, short: Name, type: EntityType): boolean {
  if (isBare(short) && titlesOf(full).includes(short.words[0]!)) return true
  if (full.given.length > 1 && short.words.length > 1) return false
  // "Jersey" is another place than "New Jersey", though "the Island" may be any.
  if (full.codes.length !== short.codes.length || (type === 'place' && !GENERIC_WORDS.has(full.head))) return false
  return short.words.includes(full.head) && short.words.every((word) => full.words.includes(word))
}

/** "The Prime Minister" and "the President of Chad" are somebody else in every other document. */
export const isOffice = ({ head, words, isPersonal }: Name): boolean =>
  isPersonal && titleOf(head)?.isAlsoName === false && (words.length <= 2 || !!titleOf(words[0]!))

/** Several of one family can have it. */
export const hasFamilyTitle = ({ title }: Name): boolean => /^m(?:rs?|s|iss)$/.test(title)
