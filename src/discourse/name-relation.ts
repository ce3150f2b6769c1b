import type { Name } from './name.ts'
import { areRivalTitles } from './name-titles.ts'
import { areNicknames, BRANCH_WORDS, fullFormsOf, GENERIC_WORDS, LOOSE_LEGAL_FORMS } from './name-words.ts'

/** How two names can be one bearer's, the surest first. */
export const AGREEMENTS = [
  'same',
  /** They differ only by what one leaves out: a title, a middle name, a legal form. Or one has initials. */
  'variant',
  'acronym',
  'nickname',
  /** One is the other's surname, perhaps with a title. */
  'surname',
  'given name',
  /** "Brightwater" for "Brightwater Freight Corporation". */
  'short form',
  /** Some other words of the longer name. */
  'part',
] as const

/** How two names that have something in common tell their bearers apart. */
export const CONFLICTS = [
  'other number',
  /** "Mr." and "Mrs.", "Mrs." and "Miss", or "Mrs Henry Lee" and "Henry Lee". */
  'other title',
  /** "Captain Ashby" and "Mr Ashby", which may yet be one man. */
  'rank and title',
  'other suffix',
  'other given name',
  'other surname',
  'other legal form',
  /** "Zentra Europe" and "Zentra", "West Virginia" and "Virginia". */
  'branch',
  /** Each has a word that the other lacks: "World War" and "Civil War". */
  'overlap',
] as const

export const NAME_RELATIONS = [...AGREEMENTS, ...CONFLICTS, 'unrelated'] as const
export type NameRelation = (typeof NAME_RELATIONS)[number]

export const agrees = (relation: NameRelation): boolean => (AGREEMENTS as readonly string[]).includes(relation)
export const conflicts = (relation: NameRelation): boolean => (CONFLICTS as readonly string[]).includes(relation)

const differ = (a: string, b: string): boolean => a !== '' && b !== '' && a !== b
const within = (part: readonly string[], whole: readonly string[]): boolean =>
  part.every((word) => whole.includes(word))
const isInitialOf = (a: string, b: string): boolean => (a.length === 1 || b.length === 1) && a[0] === b[0]
const isAlike = (a: string, b: string): boolean => a === b || isInitialOf(a, b)

function titleConflict(a: Name, b: Name): NameRelation | undefined {
  const genders = [a.gender, b.gender]
  if ((a.title || b.title) && genders.includes('feminine') && genders.includes('masculine')) return 'other title'
  if (areRivalTitles(a.title, b.title)) return 'other title'
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    if (!one.rank || one.title || other.rank) continue
    if (/^(?:mrs|miss|lady)$/.test(other.title)) return 'other title'
    if (other.title === 'mr') return 'rank and title'
  }
  return differ(a.suffix, b.suffix) ? 'other suffix' : undefined
}

/** `short` has no more words than `long`. */
function comparePersons(short: Name, long: Name): NameRelation {
  const [first, last] = [short.words[0]!, short.words.at(-1)!]
  if (long.words.length === 1) return first === long.words[0] ? 'variant' : 'nickname'
  if (short.words.length === 1) {
    if (first === long.words.at(-1))
      return short.given.length > 0 || (long.head !== first && !long.given.length) ? 'part' : 'surname'
    if (first === long.words[0]) return short.surname && short.title !== 'miss' ? 'part' : 'given name'
    if (areNicknames(first, long.words[0]!)) return 'nickname'
    return long.words.includes(first) ? 'part' : 'other given name'
  }
  if (last !== long.words.at(-1)) {
    if (within(short.words, long.words)) return 'part'
    return isAlike(first, long.words[0]!) ? 'other surname' : 'overlap'
  }
  const middle = long.words.slice(1, -1)
  if (!short.words.slice(1, -1).every((word) => middle.some((other) => isAlike(word, other)))) return 'other given name'
  if (isAlike(first, long.words[0]!)) return 'variant'
  if (areNicknames(first, long.words[0]!)) return 'nickname'
  return middle.includes(first) ? 'part' : 'other given name'
}

function compareThings(short: Name, long: Name): NameRelation {
  const isLoose = LOOSE_LEGAL_FORMS.has(short.legalForm) && LOOSE_LEGAL_FORMS.has(long.legalForm)
  if (!within(short.words, long.words)) return 'overlap'
  if (differ(short.legalForm, long.legalForm) && !isLoose) return 'other legal form'
  const extra = long.words.filter((word) => !short.words.includes(word))
  if (extra.length === 0) return short.codes.length === long.codes.length ? 'variant' : 'part'
  if (extra.some((word) => BRANCH_WORDS.has(word)) || (short.legalForm && long.legalForm)) return 'branch'
  const leads = short.words.every((word, at) => word === long.words[at])
  const isTold = short.words.some((word) => !GENERIC_WORDS.has(word))
  return leads && isTold && (long.legalForm || extra.every((word) => GENERIC_WORDS.has(word))) ? 'short form' : 'part'
}

/** The one relation that best describes two names, in either order. */
export function compareNames(a: Name, b: Name): NameRelation {
  if (a.key === b.key) return 'same'
  if ((a.acronym && b.initials.includes(a.acronym)) || (b.acronym && a.initials.includes(b.acronym))) return 'acronym'
  const [short, long] = (a.words.length - b.words.length || (a.key < b.key ? -1 : 1)) < 0 ? [a, b] : [b, a]
  const isPersonal = a.isPersonal || b.isPersonal
  const sharesWord = short.words.some((word) => word.length > 1 && long.words.includes(word))
  if (a.codes.length > 0 && b.codes.length > 0 && (sharesWord || short.words.length === 0)) {
    if (!within(a.codes, b.codes) && !within(b.codes, a.codes)) return 'other number'
    if (short.words.length === 0) return 'short form'
  }
  const isNickname = isPersonal && short.words.length === 1 && areNicknames(short.words[0]!, long.words[0]!)
  if (!sharesWord && !(isNickname && !short.surname)) return 'unrelated'
  if (!isPersonal || a.legalForm || b.legalForm) return compareThings(short, long)
  return titleConflict(a, b) ?? comparePersons(short, long)
}

/** Keys for an index: two names that agree have at least one in common. */
export function nameKeysOf({ words, codes, acronym, initials, isPersonal }: Name): string[] {
  const own = words.filter((word) => word.length > 1)
  const fullForms = own[0] && (isPersonal || own.length === 1) ? fullFormsOf(own[0]) : []
  return [...new Set([...own, ...fullForms, ...codes, ...(acronym ? [acronym] : initials)])]
}
