import type { EntityList } from '../document/entity-list.ts'
import type { Result } from '../document/result.ts'
import type { ChunkOptions, RewriteOptions } from '../rewrite/options.ts'
import type { ChunkResult, RewriteResult } from '../rewrite/types.ts'
import { sharedAnalysis } from './analysis.ts'
import type { EntitiesOptions, Sources } from './entities.ts'
import { checkKnown, type Input } from './input.ts'
import { chunksOf, isStoredResult, readStoredResult, rewriteOf } from './on-demand.ts'
import { checkOptions, checkRewriteOptions, type LoadOptions, type ResolveOptions } from './options.ts'
import { type Engines, loadPipeline, type Platform } from './pipeline.ts'
import { type AnaphoricityResult, type Resolver, type ResolverOptions, resolverOf } from './resolver.ts'
import type { StoredDocument, StoredResult } from './stored-result.ts'

/** The functions that every entry point exports. */
export interface Functions {
  /** Loads a model once, for many calls. */
  createResolver(options?: ResolverOptions): Promise<Resolver>
  /**
   * Finds the entities of a text and their mentions.
   * @example (await resolve('Mara lost her keys.')).entities[0].mentions.map(({ text }) => text) // ['Mara', 'her']
   */
  resolve(input: Input, options?: LoadOptions & ResolveOptions): Promise<Result>
  /**
   * Replaces pronouns with the names of their entities. Given a result of `resolve`, it uses its entities as they are.
   * @example (await rewrite('Mara lost her keys.')).text // "Mara lost Mara's keys."
   */
  rewrite(input: Input | StoredResult, options?: LoadOptions & ResolveOptions & RewriteOptions): Promise<RewriteResult>
  /**
   * Divides a text into passages that each name an entity at its first mention there.
   * @example (await chunk('Mara ran home. She slept.', { maxSize: 20 })).chunks[1].text // 'Mara slept.'
   */
  chunk(input: Input | StoredResult, options?: LoadOptions & ResolveOptions & ChunkOptions): Promise<ChunkResult>
  /**
   * Lists who and what is in one or more documents, or results of `resolve`, each once however it is called.
   * @example (await entities(['Mara Voss won.', 'Ms Voss left.'])).entities[0].aliases // ['Ms Voss']
   */
  entities(inputs: Sources, options?: LoadOptions & EntitiesOptions): Promise<EntityList>
  /** Gives each mention's probability of referring back; by default from Ng's (2004) classifier, where it is bundled. */
  anaphoricity(input: Input, options?: LoadOptions & ResolveOptions): Promise<AnaphoricityResult>
}

export function functionsFor(platform: Platform, engines: Engines): Functions {
  const shipped = new Map<string, Promise<Resolver>>()

  const createResolver: Functions['createResolver'] = async (options = {}) => {
    checkOptions(options)
    const known = options.known && checkKnown(options.known)
    return resolverOf(await loadPipeline(platform, engines, options), { ...options, known })
  }

  /** A shipped model is loaded on first use and kept; a caller's own is released after the call. */
  async function withResolver<T>(options: LoadOptions, use: (resolver: Resolver) => Promise<T>): Promise<T> {
    checkOptions(options)
    const { engine, model, threads, runtime } = options
    if (model !== undefined) {
      const own = await createResolver({ engine, model, threads, runtime })
      return use(own).finally(() => own.dispose())
    }
    const key = [engine ?? Object.keys(engines)[0], threads, runtime].join()
    if (!shipped.has(key)) {
      const loading = createResolver({ engine, threads, runtime })
      shipped.set(key, loading)
      loading.catch(() => shipped.delete(key))
    }
    return use(await shipped.get(key)!)
  }

  /** A stored result needs the parser, but no engine. */
  const readStored = async (result: StoredResult, options: ResolveOptions): Promise<StoredDocument> => {
    checkOptions(options)
    return readStoredResult(await sharedAnalysis(platform.read, platform.gunzip), result, options)
  }

  return {
    createResolver,
    resolve: (input, options = {}) => withResolver(options, (resolver) => resolver.resolve(input, options)),
    async rewrite(input, options = {}) {
      checkRewriteOptions(options)
      if (isStoredResult(input)) return rewriteOf(await readStored(input, options), options)
      return withResolver(options, (resolver) => resolver.rewrite(input, options))
    },
    async chunk(input, options = {}) {
      checkRewriteOptions(options)
      if (isStoredResult(input)) return chunksOf(await readStored(input, options), options)
      return withResolver(options, (resolver) => resolver.chunk(input, options))
    },
    entities: (inputs, options = {}) => withResolver(options, (resolver) => resolver.entities(inputs, options)),
    anaphoricity(input, options = {}) {
      const engine = options.engine ?? (options.model === undefined && engines.pairwise ? 'pairwise' : undefined)
      return withResolver({ ...options, engine }, (resolver) => resolver.anaphoricity(input, options))
    },
  }
}
