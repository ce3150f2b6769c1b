import type { Name } from '../../discourse/name.ts'
import { agrees, compareNames, conflicts } from '../../discourse/name-relation.ts'
import { titleOf } from '../../discourse/name-titles.ts'
import { GENERIC_WORDS } from '../../discourse/name-words.ts'
import type { EntityType, Gender } from '../../document/entity.ts'
import type { Character } from './character.ts'
import { hasFamilyTitle, isBare, isOffice, isOneWord, relationTo } from './matching.ts'
import { areOpposite, verdictOf } from './tally.ts'

/** A character, by the positions of its document and of itself there. */
export interface Part {
  readonly document: number
  readonly position: number
  readonly character: Character
}

/** The characters of several documents that are one. */
export interface Row {
  readonly parts: Part[]
  /** The fullest first. */
  readonly names: Name[]
  /** How often it has gone by each name in documents that leave no doubt who it is. */
  readonly sureUses: Map<string, number>
  readonly types: Map<EntityType, number>
  readonly genders: Map<Gender, number>
  /** The documents that it is in, with its names there, and whether each alone made it the row's. */
  readonly present: Map<number, { readonly name: Name | undefined; readonly isSure: boolean }[]>
  count: number
}

/** How a character's document stands to those of a row. */
export interface Context {
  /** The cosine of its topics and those of a neighbour: 1 if either is too short to tell, and -1 if there is none. */
  readonly nearLikeness: number
  /** The cosine with any of them, without the words of its name. */
  readonly likeness: number
}

/** Documents whose topics are this alike are about one subject. For neighbours half of it will do. */
const ALIKE = 0.08
/** Far more people share a first name than a surname. */
const ALIKE_FOR_GIVEN_NAME = 0.16
/** What being near in the input adds to two documents' likeness. */
const NEARNESS = 0.05
/** Of two rivals for a short name, one must be this much nearer, or this much more mentioned. */
const MARGIN = 1.5
const PROMINENCE = 5
/** So many uses beside a full name make a short one the row's usual name. */
const USUAL = 8

/** What a character's names say of a row: it has the `same` name or an `equal` one, or can be what a `short` or a `given` one means. */
type Match = 'same' | 'equal' | 'short' | 'given'

/** Whether a name tells its bearer from all others, as "Ann Lee" and "Oslo" do, and "Lee" and "the Museum" do not. */
function isDistinctive(name: Name, type: EntityType): boolean {
  const { words, codes, isPersonal } = name
  if (type === 'time') return codes.some(({ length }) => length === 4)
  if (isPersonal) return words.length + codes.length > 1 && words[0]!.length > 1 && !isOffice(name)
  return codes.length > 0 || words.some((word) => !GENERIC_WORDS.has(word) && !titleOf(word))
}

/** "King Oscar", "St James" and "Charles II" are not just anyone of that given name. */
function hasOwnStyle({ title, surname, codes }: Name, { names }: Row): boolean {
  const isStyled = surname === '' && titleOf(title)?.kind === 'courtesy' && !/^(?:sir|dame)$/.test(title)
  return (
    (isStyled && !names.some((other) => other.title === title)) ||
    !codes.every((code) => names.some((other) => other.codes.includes(code)))
  )
}

function matchOf({ document, character }: Part, names: readonly Name[], row: Row): Match | undefined {
  const [name, own] = [names[0]!, row.names[0]!]
  const type = verdictOf(row.types)
  if (areOpposite(character.gender, verdictOf(row.genders, 0.8))) return undefined
  // What one document has kept apart stays apart.
  const present = row.present.get(document) ?? []
  if (present.some((other) => other.name?.key === name.key)) return undefined
  if (name.key === own.key) return 'same'
  // "Bob Dylan" is no "Robert Kennedy" for being a "Robert".
  const relation = relationTo(
    name,
    row.names.filter((other) => other === own || other.key === name.key || other.words.length > 1),
  )
  const isFull = ({ words, acronym }: Name): boolean => words.length > 1 || acronym !== ''
  const isAlias =
    (row.sureUses.has(name.key) && isFull(name)) || (isFull(own) && names.some(({ key }) => key === own.key))
  if (isAlias) return 'equal'
  // A chapter without the full name cannot know that its "Frederick" is its "Captain Wentworth".
  const isUsual = (row.sureUses.get(name.key) ?? 0) >= USUAL
  const isApart = present.some(({ isSure }) => isSure || !isUsual)
  if (isApart || conflicts(relation) || conflicts(relationTo(own, names))) return undefined
  if (relation === 'variant' || (relation === 'nickname' && isFull(name))) return 'equal'
  if (isBare(name) && titleOf(name.head)?.isAlsoName === false) return undefined
  if (relation === 'same' || relation === 'acronym') return 'short'
  if (character.type === 'time' || character.isPiece || hasOwnStyle(name, row)) return undefined
  // "Boston" is not short for "Boston University", nor "Norton" for "Norton Bridge".
  const isOtherKind =
    character.type === 'place' ||
    (character.type === 'organization' && relation === 'given name') ||
    (character.gender.endsWith('ine') && type !== 'person' && own.head !== name.head)
  if (!agrees(relation) || relation === 'part' || isOtherKind) return undefined
  return relation === 'given name' || relation === 'nickname' ? 'given' : 'short'
}

/** Whether a character's names alone make it the row's, whatever its document is about. */
export const isSurely = (part: Part, names: readonly Name[], row: Row): boolean =>
  !!part.character.known || (names[0]!.words.length > 1 && /^(?:same|equal)$/.test(matchOf(part, names, row) ?? ''))

/** Which of the rows a character belongs in, if the names and the subjects of the documents leave no doubt. */
export function rowFor(
  part: Part,
  names: readonly Name[],
  rows: readonly Row[],
  contextOf: (row: Row) => Context,
): Row | undefined {
  const name = names[0]!
  const matches = new Map(rows.map((row) => [row, matchOf(part, names, row)]))
  const matching = (wanted: Match): Row[] => rows.filter((row) => matches.get(row) === wanted)
  if (isDistinctive(name, part.character.type)) {
    const [equal, next] = matching('equal').sort((a, b) => b.parts.length - a.parts.length)
    // "U.S." is the country of many documents, though one has used it for the Senate.
    const isUsual = !next || equal!.parts.length >= PROMINENCE * next.parts.length
    const sure = matching('same')[0] ?? (isUsual ? equal : undefined)
    // A word alone may be a surname that was taken for a place or a firm.
    if (sure && (name.words.length > 1 || verdictOf(sure.types) !== 'person')) return sure
  }
  const related = rows
    .flatMap((row) => {
      if (!matches.get(row)) return []
      const { nearLikeness, likeness } = contextOf(row)
      const least = matches.get(row) === 'given' ? ALIKE_FOR_GIVEN_NAME : ALIKE
      const isNear = nearLikeness >= least / 2
      return isNear || likeness >= least ? [{ row, affinity: likeness + (isNear ? NEARNESS : 0) }] : []
    })
    .sort((a, b) => b.affinity - a.affinity)
  const close = related.filter(({ affinity }) => affinity * MARGIN > related[0]!.affinity).map(({ row }) => row)
  // Where full names go with this one, they mostly show whose it is.
  const usesIn = (row: Row): number => (row.names[0]!.key === name.key ? 0 : (row.sureUses.get(name.key) ?? 0))
  const [usual, next] = close.toSorted((a, b) => usesIn(b) - usesIn(a))
  if (usual && usesIn(usual) >= PROMINENCE * Math.max(next ? usesIn(next) : 0, 1)) return usual
  // "Mrs Musgrove" may be none of the Musgroves whose first names are told.
  const isRelative = ({ names: [own], genders }: Row): boolean =>
    own!.surname === name.surname && own!.given.length > 0 && !areOpposite(name.gender, verdictOf(genders, 0.8))
  if (hasFamilyTitle(name) && isOneWord(name) && rows.filter(isRelative).length > 1)
    return matching('same').find((row) => close.includes(row))
  const [best, ...others] = close.sort((a, b) => b.count - a.count)
  const isRival = (other: Row): boolean =>
    best!.count < PROMINENCE * other.count && !agrees(compareNames(best!.names[0]!, other.names[0]!))
  return others.some(isRival) ? matching('same').find((row) => close.includes(row)) : best
}
