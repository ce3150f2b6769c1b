import { type Name, parseName } from '../../discourse/name.ts'
import { compareNames, nameKeysOf } from '../../discourse/name-relation.ts'
import { fullFormsOf } from '../../discourse/name-words.ts'
import { isHeadline } from '../names.ts'
import type { Cast } from './cast.ts'
import type { Character } from './character.ts'
import { isOffice, isOneWord } from './matching.ts'
import { type Context, isSurely, type Part, type Row, rowFor } from './rows.ts'
import { addTo, appendTo } from './tally.ts'
import { likenessOf } from './topics.ts'

/** Documents this close in the input, as chapters are, count as related unless they are plainly about other things. */
const NEIGHBOURS = 4
/** It takes so many topics to show that. */
const TELLING_TOPICS = 30
/** Bounds that keep the work linear: the rows under one key, the names of a row, and its documents that are compared. */
const MOST_ROWS = 16
const MOST_NAMES = 8
const MOST_DOCUMENTS = 6

function namesOf({ name, wordings, known, type }: Character): Name[] {
  const shared = wordings.flatMap(({ text, isLocal }) => (isLocal || (isHeadline(text) && text !== name) ? [] : [text]))
  if (shared.length === 0 && !known) return []
  const all = [name, ...(known?.aliases ?? []), ...shared].slice(0, MOST_NAMES)
  const parsed = all.map((wording) => parseName(wording, (known?.type ?? type) === 'person'))
  // A "Mrs Smith" among the names of "Anne Elliot" is more often a wrong link than a married name.
  const isStray = (each: Name): boolean =>
    !known && each.surname !== '' && isOneWord(each) && compareNames(each, parsed[0]!) === 'unrelated'
  const own = parsed.filter((each) => !isOffice(each) && !isStray(each))
  const names = own.length > 0 ? own : parsed
  return names[0]!.words.length > 1 ? names : names.sort((a, b) => b.words.length - a.words.length)
}

/** A common word is the key of too many rows to be of use, so a full name has keys of two words as well. */
function keysOf(name: Name): string[] {
  const [first = '', last] = [name.words[0], name.words.at(-1)]
  const pairs = name.words.length > 1 ? [first, ...fullFormsOf(first)].map((word) => `${word} ${last}`) : []
  return [`=${name.key}`, ...pairs, ...nameKeysOf(name)]
}

/** The fullest names go first, so that a short one sees all whom it could mean. */
function fullestFirst(casts: readonly Cast[]): Part[] {
  function fullnessOf(character: Character): number {
    if (character.known) return Number.MAX_VALUE
    const [name] = namesOf(character)
    return name ? name.words.length * 2 + Number(!!(name.title || name.rank || name.legalForm)) : 0
  }
  return casts
    .flatMap(({ characters }, document) =>
      characters.map((character, position) => ({ document, position, character, fullness: fullnessOf(character) })),
    )
    .sort((a, b) => b.fullness - a.fullness)
}

/** Groups the characters of all documents by who they are. */
export function joinCharacters(casts: readonly Cast[]): Part[][] {
  const likeness = likenessOf(casts.map(({ topics }) => topics))
  const rows: Row[] = []
  const byKnown = new Map<string, Row>()
  const byKey = new Map<string, Row[]>()
  const stretchOf = (document: number): number => Math.floor(document / NEIGHBOURS)

  const areTelling = (a: number, b: number): boolean =>
    Math.min(casts[a]!.topics.length, casts[b]!.topics.length) >= TELLING_TOPICS

  function add(row: Row, part: Part, names: readonly Name[]): void {
    const { document, character } = part
    // A short name that was only guessed to be the row's must not draw others in.
    const isSure = row.parts.length === 0 || isSurely(part, names, row)
    if (isSure) {
      const isPersonal = character.type === 'person'
      const uses = new Map(character.wordings.map(({ text, count }) => [parseName(text, isPersonal).key, count]))
      for (const key of new Set(names.map(({ key }) => key))) addTo(row.sureUses, key, uses.get(key) ?? 1)
    }
    appendTo(row.present, document, { name: names[0], isSure })
    row.parts.push(part)
    row.count += character.mentions.length
    addTo(row.types, character.type, character.mentions.length)
    addTo(row.genders, character.known?.gender ?? character.gender, character.mentions.length)
    for (const name of names)
      if (row.names.length < MOST_NAMES && !row.names.some(({ key }) => key === name.key)) row.names.push(name)
    for (const key of new Set(names.flatMap(keysOf))) {
      // Rows are also kept by where they are, for a key that has grown too crowded.
      const isCrowded = (byKey.get(key)?.length ?? 0) >= MOST_ROWS
      const entry = isCrowded ? `${stretchOf(document)} ${key}` : key
      const held = byKey.get(entry) ?? []
      if (held.length < MOST_ROWS && !held.includes(row)) appendTo(byKey, entry, row)
    }
  }

  function contextOf(row: Row, document: number, { words }: Name): Context {
    let nearLikeness = -1
    for (let other = document - NEIGHBOURS; other <= document + NEIGHBOURS; other++)
      if (row.present.has(other))
        nearLikeness = Math.max(nearLikeness, areTelling(document, other) ? likeness(document, other, []) : 1)
    const compared = [row.parts[0]!, ...row.parts.slice(-MOST_DOCUMENTS)]
    return { nearLikeness, likeness: Math.max(...compared.map((part) => likeness(document, part.document, words))) }
  }

  function rowOf(part: Part, names: readonly Name[]): Row | undefined {
    const stretches = [-1, 0, 1].map((step) => `${stretchOf(part.document) + step} `)
    const keys = [...new Set(names.flatMap(keysOf))].flatMap((key) =>
      (byKey.get(key)?.length ?? 0) < MOST_ROWS ? [key] : [key, ...stretches.map((stretch) => stretch + key)],
    )
    const candidates = [...new Set(keys.flatMap((key) => byKey.get(key) ?? []))]
    return rowFor(part, names, candidates, (row) => contextOf(row, part.document, names[0]!))
  }

  for (const part of fullestFirst(casts)) {
    const { known } = part.character
    const names = namesOf(part.character)
    let row = known ? byKnown.get(known.key) : names.length > 0 ? rowOf(part, names) : undefined
    if (!row) {
      row = {
        parts: [],
        names: [],
        sureUses: new Map(),
        types: new Map(),
        genders: new Map(),
        present: new Map(),
        count: 0,
      }
      rows.push(row)
      if (known) byKnown.set(known.key, row)
    }
    add(row, part, names)
  }
  return rows.map((row) => row.parts.sort((a, b) => a.document - b.document || a.position - b.position))
}
