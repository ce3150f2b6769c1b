import * as v from 'valibot'
import type { EntityList } from '../document/entity-list.ts'
import { AnaphoraError } from '../document/error.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { OptionsOf } from '../document/option.ts'
import type { ResultMeta } from '../document/result.ts'
import type { Cast } from '../names/cast/cast.ts'
import type { CastDocument } from '../names/cast/character.ts'
import { indexOfKnown, isListedIn, joinKnown, type KnownEntity } from '../resolve/known-index.ts'
import type { Analysis } from './analysis.ts'
import { checked, checkKnown, type Input } from './input.ts'
import { readStoredResult } from './on-demand.ts'
import { LIST_OPTIONS, type ResolveOptions } from './options.ts'
import { locator } from './result.ts'
import type { StoredResult } from './stored-result.ts'

type Source = Input | StoredResult

/** One document or many. They are read one at a time, so a generator can stand for more than fit in memory. */
export type Sources = Source | Iterable<Source> | AsyncIterable<Source>

export interface EntitiesOptions extends ResolveOptions, OptionsOf<typeof LIST_OPTIONS> {
  /** Entities to respect, such as the `entities` of an earlier list. */
  readonly known?: readonly KnownEntity[] | undefined
}

/** What `entities` keeps of a document that has been resolved or read. */
export async function castIn(
  resolved: CastDocument,
  meta: ResultMeta,
  { describer, syntax }: Analysis,
  known: readonly KnownEntity[],
): Promise<Cast> {
  const { castOf } = await import('../names/cast/cast.ts')
  const { document } = resolved
  const { offsets } = meta
  const cast = castOf(resolved, {
    known,
    offsets,
    describer,
    lexicon: syntax.lexicon,
    locate: locator(document, offsets),
    rangeOf: locator(document, 'utf16'),
  })
  const { end: length } = offsetConverter(document.text, offsets).toCaller({ start: 0, end: document.text.length })
  const isUnlisted = indexOfKnown(known).hasRows && !isListedIn(known, document.id)
  // A slice of the text would keep all of it alive.
  return structuredClone({ id: document.id, length, meta, ...(isUnlisted && { isUnlisted }), ...cast })
}

export async function castInStored(
  analysis: Analysis,
  result: StoredResult,
  options: ResolveOptions,
  known: readonly KnownEntity[] = [],
): Promise<Cast> {
  const resolved = await readStoredResult(analysis, result, options)
  return castIn(resolved, { ...resolved.meta, offsets: options.offsets ?? 'utf16' }, analysis, known)
}

const isMany = (sources: Sources): sources is Iterable<Source> | AsyncIterable<Source> =>
  typeof sources === 'object' && sources !== null && (Symbol.iterator in sources || Symbol.asyncIterator in sources)

/** A document among several that has no id goes by its number. */
function numbered(source: Source, number: number): Source {
  if (typeof source === 'string') return { id: `${number}`, text: source }
  return source && !('annotated' in Object(source))
    ? { ...source, id: (source as StoredResult).id ?? `${number}` }
    : source
}

/** `shared` are a resolver's known entities, and `read` makes a document's cast. */
export async function listEntities(
  sources: Sources,
  options: EntitiesOptions,
  shared: readonly KnownEntity[],
  read: (source: Source, known: readonly KnownEntity[]) => Promise<Cast>,
): Promise<EntityList> {
  const { minCount = 1 } = checked(v.object(LIST_OPTIONS), options, 'bad-option', 'options')
  const known = joinKnown(shared, options.known && checkKnown(options.known))
  const listOf = async (casts: Cast[]): Promise<EntityList> =>
    (await import('../names/cast/list.ts')).entityListOf(casts, minCount)
  if (!isMany(sources)) return listOf([await read(sources, known)])
  const casts = new Map<string, Cast>()
  for await (const source of sources) {
    const cast = await read(numbered(source, casts.size + 1), known)
    if (casts.has(cast.id))
      throw new AnaphoraError('bad-input', `Two documents have the id ${JSON.stringify(cast.id)}. Give each its own.`)
    casts.set(cast.id, cast)
  }
  return listOf([...casts.values()])
}
