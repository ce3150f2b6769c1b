import type { Name } from '../../discourse/name.ts'
import { agrees, compareNames, conflicts } from '../../discourse/name-relation.ts'
import { titleOf } from '../../discourse/name-titles.ts'
import { GENERIC_WORDS } from '../../discourse/name-words.ts'
import type { EntityType, Gender } from '../../document/entity.ts'
import type { Character } from './character.ts'
import { isBare, relationTo } from './matching.ts'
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
  readonly types: Map<EntityType, number>
  readonly genders: Map<Gender, number>
  /** The documents that it is in, with the key of its name there. */
  readonly keys: Map<number, string>
  count: number
}

/** How a character's document stands to those of a row. */
export interface Context {
  readonly isNear: boolean
  /** The cosine of their topics. */
  readonly likeness: number
}

/** Documents whose topics are this alike are about one subject. */
const ALIKE = 0.08
/** What being near in the input adds to that. */
const NEARNESS = 0.05
/** Of two rivals for a short name, one must be this much nearer, or this much more mentioned. */
const MARGIN = 1.5
const PROMINENCE = 5

/** What a character's names say of a row: it has the `same` name, or an `equal` one, or can be what a `short` one means. */
type Match = 'same' | 'equal' | 'short'

/** Whether a name tells its bearer from all others, as "Ann Lee" and "Oslo" do, and "Lee" and "the Museum" do not. */
function isDistinctive({ words, codes, isPersonal }: Name, type: EntityType): boolean {
  if (type === 'time') return codes.some(({ length }) => length === 4)
  if (isPersonal) return words.length + codes.length > 1 && words[0]!.length > 1
  return codes.length > 0 || words.some((word) => !GENERIC_WORDS.has(word) && !titleOf(word))
}

function matchOf({ document, character }: Part, names: readonly Name[], row: Row): Match | undefined {
  const [name, own] = [names[0]!, row.names[0]!]
  const type = verdictOf(row.types)
  if (areOpposite(character.gender, verdictOf(row.genders, 0.8))) return undefined
  // What one document has kept apart stays apart.
  if (row.keys.get(document) === name.key) return undefined
  if (name.key === own.key) return 'same'
  const relation = relationTo(name, row.names)
  const isFull = ({ words, acronym }: Name): boolean => words.length > 1 || acronym !== ''
  const isAlias = (relation === 'same' && isFull(name)) || (isFull(own) && names.some(({ key }) => key === own.key))
  if (isAlias) return 'equal'
  if (row.keys.has(document) || conflicts(relation) || conflicts(relationTo(own, names))) return undefined
  if (relation === 'variant' || (relation === 'nickname' && isFull(name))) return 'equal'
  if (isBare(name) && titleOf(name.head)?.isAlsoName === false) return undefined
  if (relation === 'same' || relation === 'acronym') return 'short'
  if (character.type === 'time' || character.isPiece) return undefined
  // "Boston" is not short for "Boston University", nor "Norton" for "Norton Bridge".
  const isOtherKind =
    character.type === 'place' ||
    (character.type === 'organization' && relation === 'given name') ||
    (character.gender.endsWith('ine') && type !== 'person' && own.head !== name.head)
  return agrees(relation) && relation !== 'part' && !isOtherKind ? 'short' : undefined
}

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
    const [same, equal] = [matching('same'), matching('equal')]
    const sure = same[0] ?? (equal.length === 1 ? equal[0] : undefined)
    // A word alone may be a surname that was taken for a place or a firm.
    if (sure && (name.words.length > 1 || verdictOf(sure.types) !== 'person')) return sure
  }
  const related = rows
    .flatMap((row) => {
      if (!matches.get(row)) return []
      const { isNear, likeness } = contextOf(row)
      return isNear || likeness >= ALIKE ? [{ row, affinity: likeness + (isNear ? NEARNESS : 0) }] : []
    })
    .sort((a, b) => b.affinity - a.affinity)
  const close = related.filter(({ affinity }) => affinity * MARGIN > related[0]!.affinity).map(({ row }) => row)
  const [best, ...others] = close.sort((a, b) => b.count - a.count)
  const isRival = (other: Row): boolean =>
    best!.count < PROMINENCE * other.count && !agrees(compareNames(best!.names[0]!, other.names[0]!))
  return others.some(isRival) ? matching('same').find((row) => close.includes(row)) : best
}
