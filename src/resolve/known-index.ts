import type { TextRange } from '../document/document.ts'
import type { EntityType, Gender, MentionKind } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { findWords } from '../text/words.ts'

/** A place in a text that refers to a known entity. */
export interface KnownPlace extends TextRange {
  /** The id of the only document in which it holds. Without one it holds in every document. */
  readonly document?: string | undefined
  /** With `document`, the words that must stand there. */
  readonly text?: string | undefined
  /** `entities` writes it, and takes a document whose places have it to be listed in full. */
  readonly kind?: MentionKind | undefined
}

/** An entity that the caller knows of. The result keeps its id, name, gender and type, and merges no two of them. */
export interface KnownEntity {
  readonly id?: string | undefined
  readonly name: string
  /** Other wordings that always mean it. "I" makes it the narrator. */
  readonly aliases?: readonly string[] | undefined
  readonly gender?: Gender | undefined
  readonly type?: EntityType | undefined
  readonly mentions?: readonly KnownPlace[] | undefined
}

/** One way of writing a wording, and whose it is: `undefined` if several entities write it so. */
export interface Spelling {
  readonly forms: readonly string[]
  entity: number | undefined
}

/** A node of a tree of folded words. */
export interface WordingNode {
  next?: Map<string, WordingNode> | undefined
  /** Those of the wording that ends here. */
  spellings?: Spelling[] | undefined
}

/** A place, by the positions of its entity and of itself among that entity's mentions. */
export type Pointer = readonly [entity: number, mention: number]

/** A list of known entities, arranged so that the work for a document does not grow with the list. */
export interface KnownIndex {
  readonly wordings: WordingNode
  /** Whom each folded wording names as a speaker. */
  readonly speakers: ReadonlyMap<string, number | undefined>
  /** By document; under `undefined` those that hold in all. */
  readonly places: ReadonlyMap<string | undefined, readonly Pointer[]>
  readonly ids: ReadonlySet<string | undefined>
  readonly hasRows: boolean
}

export const NARRATOR = 'I'

/** A word without what people type in several ways, but with its letter case. */
export const plain = (form: string): string => form.replace('’', "'").replace(/(?<=.)\.$/, '')
export const fold = (form: string): string => plain(form).toLowerCase()

export const areSpelledAlike = (a: readonly string[], b: readonly string[]): boolean =>
  a.every((form, at) => plain(form) === plain(b[at]!))

export const repeatedId = (position: number, id: string): AnaphoraError =>
  new AnaphoraError('bad-input', `known[${position}].id repeats ${JSON.stringify(id)}. Give each entity its own.`)

const EMPTY: KnownIndex = { wordings: {}, speakers: new Map(), places: new Map(), ids: new Set(), hasRows: false }

/** Adds the entities from position `from` on to an index of those before, which is left as it was. */
function extended(base: KnownIndex, known: readonly KnownEntity[], from: number): KnownIndex {
  const [speakers, ids] = [new Map(base.speakers), new Set(base.ids)]
  const places = new Map<string | undefined, Pointer[]>()
  const own = new Set<WordingNode>()
  function writable(node: WordingNode = {}): WordingNode {
    if (own.has(node)) return node
    const copy = { next: node.next && new Map(node.next), spellings: node.spellings?.map((each) => ({ ...each })) }
    own.add(copy)
    return copy
  }
  const wordings = writable(base.wordings)
  for (let entity = from; entity < known.length; entity++) {
    const { id, name, aliases = [], mentions = [] } = known[entity]!
    if (id !== undefined && ids.has(id)) throw repeatedId(entity, id)
    ids.add(id)
    for (const wording of [name, ...aliases]) {
      const key = fold(wording)
      speakers.set(key, speakers.has(key) && speakers.get(key) !== entity ? undefined : entity)
      const forms = findWords(wording, () => false).map(({ form }) => form)
      if (forms.length === 0 || wording === NARRATOR) continue
      let node = wordings
      for (const word of forms.map(fold)) {
        const next = writable(node.next?.get(word))
        node.next = (node.next ?? new Map()).set(word, next)
        node = next
      }
      node.spellings ??= []
      const same = node.spellings.find((spelling) => areSpelledAlike(spelling.forms, forms))
      if (!same) node.spellings.push({ forms, entity })
      else if (same.entity !== entity) same.entity = undefined
    }
    mentions.forEach(({ document }, mention) => {
      if (!places.has(document)) places.set(document, [...(base.places.get(document) ?? [])])
      places.get(document)!.push([entity, mention])
    })
  }
  return {
    wordings,
    speakers,
    ids,
    hasRows: base.hasRows || known.slice(from).some(isRow),
    places: new Map([...base.places, ...places]),
  }
}

const indexes = new WeakMap<readonly KnownEntity[], KnownIndex>()

/** The index of a list, built once for as long as the list lives. The list must not change afterwards. */
export function indexOfKnown(known: readonly KnownEntity[]): KnownIndex {
  if (known.length === 0) return EMPTY
  if (!indexes.has(known)) indexes.set(known, extended(EMPTY, known, 0))
  return indexes.get(known)!
}

/** Whether an entity is a row that `entities` wrote. */
export const isRow = ({ mentions }: KnownEntity): boolean => mentions?.[0]?.kind !== undefined

/** Whether the known entities are a list that `entities` made of this document, among others. */
export function isListedIn(known: readonly KnownEntity[], document: string): boolean {
  const pointers = indexOfKnown(known).places.get(document) ?? []
  return pointers.some(([entity, mention]) => known[entity]!.mentions![mention]!.kind !== undefined)
}

/** A long list and one document's own as one, without indexing the long one again. */
export function joinKnown(shared: readonly KnownEntity[], own: readonly KnownEntity[] = []): readonly KnownEntity[] {
  if (own.length === 0) return shared
  if (shared.length === 0) return own
  const known = shared.concat(own)
  indexes.set(known, extended(indexOfKnown(shared), known, shared.length))
  return known
}
