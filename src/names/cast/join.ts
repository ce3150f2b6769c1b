import { type Name, parseName } from '../../discourse/name.ts'
import { nameKeysOf } from '../../discourse/name-relation.ts'
import { fullFormsOf } from '../../discourse/name-words.ts'
import type { Cast } from './cast.ts'
import type { Character } from './character.ts'
import { type Context, type Part, type Row, rowFor } from './rows.ts'
import { addTo, appendTo } from './tally.ts'
import { likenessOf } from './topics.ts'

/** Documents this close in the input, as chapters are, count as related whatever they are about. */
const NEIGHBOURS = 4
/** Bounds that keep the work linear: the rows under one key, the names of a row, and its documents that are compared. */
const MOST_ROWS = 16
const MOST_NAMES = 8
const MOST_DOCUMENTS = 6

function namesOf({ name, wordings, known, type }: Character): Name[] {
  const shared = wordings.flatMap(({ text, isLocal }) => (isLocal ? [] : [text]))
  if (shared.length === 0 && !known) return []
  const all = [name, ...(known?.aliases ?? []), ...shared].slice(0, MOST_NAMES)
  const names = all.map((wording) => parseName(wording, (known?.type ?? type) === 'person'))
  return names[0]!.words.length > 1 ? names : names.sort((a, b) => b.words.length - a.words.length)
}

/** A common word is the key of too many rows to be of use, so a full name has keys of two words as well. */
function keysOf(name: Name): string[] {
  const [first = '', last] = [name.words[0], name.words.at(-1)]
  const pairs = name.words.length > 1 ? [first, ...fullFormsOf(first)].map((word) => `${word} ${last}`) : []
  return [`=${name.key}`, ...pairs, ...nameKeysOf(name)]
}

/** Groups the characters of all documents by who they are. */
export function joinCharacters(casts: readonly Cast[]): Part[][] {
  const likeness = likenessOf(casts.map(({ topics }) => topics))
  const rows: Row[] = []
  const byKnown = new Map<string, Row>()
  const byKey = new Map<string, Row[]>()
  const stretchOf = (document: number): number => Math.floor(document / NEIGHBOURS)

  function add(row: Row, part: Part, names: readonly Name[]): void {
    const { document, character } = part
    row.parts.push(part)
    row.count += character.mentions.length
    row.keys.set(document, names[0]?.key ?? '')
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
    let isNear = false
    for (let other = document - NEIGHBOURS; other <= document + NEIGHBOURS; other++) isNear ||= row.keys.has(other)
    const compared = [row.parts[0]!, ...row.parts.slice(-MOST_DOCUMENTS)]
    return { isNear, likeness: Math.max(...compared.map((part) => likeness(document, part.document, words))) }
  }

  function rowOf(part: Part, names: readonly Name[]): Row | undefined {
    const stretches = [-1, 0, 1].map((step) => `${stretchOf(part.document) + step} `)
    const keys = [...new Set(names.flatMap(keysOf))].flatMap((key) =>
      (byKey.get(key)?.length ?? 0) < MOST_ROWS ? [key] : [key, ...stretches.map((stretch) => stretch + key)],
    )
    const candidates = [...new Set(keys.flatMap((key) => byKey.get(key) ?? []))]
    return rowFor(part, names, candidates, (row) => contextOf(row, part.document, names[0]!))
  }

  const parts = casts.flatMap(({ characters }, document) =>
    characters.map((character, position) => {
      const [name] = namesOf(character)
      const fullness = character.known
        ? Infinity
        : name
          ? name.words.length * 2 + Number(!!(name.title || name.rank || name.legalForm))
          : 0
      return { document, position, character, fullness }
    }),
  )
  // The fullest names go first, so that a short one sees all whom it could mean.
  for (const part of parts.sort((a, b) => (a.fullness === b.fullness ? 0 : b.fullness - a.fullness))) {
    const { known } = part.character
    const names = namesOf(part.character)
    let row = known ? byKnown.get(known.key) : names.length > 0 ? rowOf(part, names) : undefined
    if (!row) {
      row = { parts: [], names: [], types: new Map(), genders: new Map(), keys: new Map(), count: 0 }
      rows.push(row)
      if (known) byKnown.set(known.key, row)
    }
    add(row, part, names)
  }
  return rows.map((row) => row.parts.sort((a, b) => a.document - b.document || a.position - b.position))
}
