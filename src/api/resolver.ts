import type { ParsedDocument } from '../document/document.ts'
import type { EntityList } from '../document/entity-list.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Result, ResultMention, ResultMeta } from '../document/result.ts'
import { supervise } from '../document/steps.ts'
import type { Cast } from '../names/cast/cast.ts'
import type { ResolvedEntity, ResolvedQuotation } from '../names/entities.ts'
import type { EngineName, Scheme } from '../resolve/engine.ts'
import { indexOfKnown, joinKnown, type KnownEntity } from '../resolve/known-index.ts'
import type { ChunkOptions, RewriteOptions } from '../rewrite/options.ts'
import type { ChunkResult, RewriteResult } from '../rewrite/types.ts'
import { type Conversation, conversationOf, type TurnOptions } from './conversation.ts'
import type { ConversationState } from './conversation-state.ts'
import { castIn, castInStored, type EntitiesOptions, listEntities, type Sources } from './entities.ts'
import { type CheckedInput, checkInput, type Input, type TurnsInput } from './input.ts'
import { chunksOf, isStoredResult, readStoredResult, rewriteOf } from './on-demand.ts'
import type { ResolveOptions } from './options.ts'
import { checkOptions, checkRewriteOptions, type LoadOptions } from './options.ts'
import type { Pipeline, Resolved } from './pipeline.ts'
import { locator, resultInSteps, resultOf, rounded } from './result.ts'
import type { StoredDocument, StoredResult } from './stored-result.ts'

/** Every candidate mention, in text order, with the probability that it refers back to an earlier one. */
export interface AnaphoricityResult {
  readonly id: string
  readonly text: string
  readonly meta: ResultMeta
  readonly mentions: readonly (Pick<ResultMention, 'start' | 'end' | 'text' | 'kind' | 'head'> & {
    readonly probability: number
  })[]
}

/** A parsed document and its entities in word positions, as `anaphora/score` and `anaphora/formats` take them. */
export interface WordResult {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
  readonly quotations: readonly ResolvedQuotation[]
}

export interface ResolverOptions extends LoadOptions, ResolveOptions, ChunkOptions {
  /** Entities that every document may mention, besides an input's own. They are checked and indexed once. */
  readonly known?: readonly KnownEntity[] | undefined
}

/** A loaded model. The options of a call override those that it was created with. */
export interface Resolver {
  readonly engine: EngineName
  /** Identifies the weights. */
  readonly model: string
  /** The model's own link threshold. */
  readonly threshold: number
  /** The annotation conventions that it can follow; empty if it knows only that of its training data. */
  readonly schemes: readonly Scheme[]
  /** What runs the model: `native` or `wasm` for the neural engine, else `javascript`. */
  readonly runtime: string
  resolve(input: Input, options?: ResolveOptions): Promise<Result>
  rewrite(input: Input | StoredResult, options?: ResolveOptions & RewriteOptions): Promise<RewriteResult>
  chunk(input: Input | StoredResult, options?: ResolveOptions & ChunkOptions): Promise<ChunkResult>
  entities(inputs: Sources, options?: EntitiesOptions): Promise<EntityList>
  /** @internal The share of `entities` that a worker does for one document. */
  cast(input: Input, options?: ResolveOptions): Promise<Cast>
  anaphoricity(input: Input, options?: ResolveOptions): Promise<AnaphoricityResult>
  resolveWords(input: Input, options?: ResolveOptions): Promise<WordResult>
  /**
   * Starts a chat that is resolved turn by turn, or goes on with one that was saved.
   * @example await chat.add({ role: 'user', content: 'Is it treatable?' }) // { text: 'Is gum disease treatable?', … }
   */
  conversation(saved?: ConversationState | string | null, options?: TurnOptions): Conversation
  /** Releases the model, once the calls under way have ended. The resolver takes no more. */
  dispose(): Promise<void>
}

export function resolverOf(pipeline: Pipeline, { known: shared = [], ...defaults }: ResolverOptions): Resolver {
  const { engine } = pipeline

  /** The options of one call. One that is `undefined` leaves the default standing. */
  function settingsFor<T extends ResolveOptions>(options: T | undefined): T {
    pipeline.checkOpen()
    const own = Object.entries(options ?? {}).filter(([, value]) => value !== undefined)
    const settings = { ...defaults, ...Object.fromEntries(own) }
    checkOptions(settings)
    return settings as T
  }

  async function link(given: Input, settings: ResolveOptions, common = shared): Promise<[Resolved, CheckedInput?]> {
    const input = checkInput(given)
    const known = joinKnown(common, input.known)
    if (!('annotated' in input)) return [await pipeline.resolveInput({ ...input, known }, settings), input]
    return [await pipeline.resolveCorpusDocument(input.annotated, input.use ?? 'tokens', settings, known)]
  }

  async function read(
    given: Input | StoredResult,
    settings: ResolveOptions & ChunkOptions,
  ): Promise<[Resolved | StoredDocument, CheckedInput?]> {
    checkRewriteOptions(settings)
    return isStoredResult(given) ? [await readStoredResult(pipeline.analysis, given, settings)] : link(given, settings)
  }

  async function cast(given: Input | StoredResult, settings: ResolveOptions, common = shared): Promise<Cast> {
    if (isStoredResult(given)) return castInStored(pipeline.analysis, given, settings, common)
    // A list is laid over the links from which it was made, so that only its user's edits change it.
    const [resolved] = await link(given, settings, indexOfKnown(common).hasRows ? [] : common)
    const { meta } = resultOf({ ...resolved, entities: [] }, settings.offsets ?? 'utf16')
    return castIn(resolved, meta, pipeline.analysis, joinKnown(common, checkInput(given).known))
  }

  return {
    engine: engine.name,
    schemes: engine.schemes ?? [],
    model: engine.model,
    threshold: engine.threshold,
    runtime: engine.runtime ?? 'javascript',
    async resolve(given, options) {
      const settings = settingsFor(options)
      const [resolved, input] = await link(given, settings)
      return supervise(resultInSteps(resolved, settings.offsets ?? 'utf16', input), { signal: settings.signal })
    },
    async resolveWords(given, options) {
      const [{ document, entities, quotations }] = await link(given, settingsFor(options))
      return { document, entities, quotations }
    },
    async rewrite(given, options) {
      const settings = settingsFor(options)
      const [resolved, input] = await read(given, settings)
      return rewriteOf(resolved, settings, input)
    },
    async chunk(given, options) {
      const settings = settingsFor(options)
      const [resolved, input] = await read(given, settings)
      return chunksOf(resolved, settings, input)
    },
    cast: async (given, options) => cast(given, settingsFor(options)),
    async entities(inputs, options) {
      const settings = settingsFor(options)
      return listEntities(inputs, settings, shared, (given, known) => cast(given, settings, known))
    },
    async anaphoricity(given, options) {
      const settings = settingsFor(options)
      const offsets = settings.offsets ?? 'utf16'
      const [resolved] = await link(given, settings)
      const { phrases, anaphoricity } = resolved.resolution
      if (!anaphoricity)
        throw new AnaphoraError(
          'bad-option',
          `This ${engine.name} model does not estimate anaphoricity. Use the shipped pairwise model.`,
        )
      const locate = locator(resolved.document, offsets)
      const { id, text, meta } = resultOf({ ...resolved, entities: [] }, offsets)
      return {
        id,
        text,
        meta,
        mentions: phrases.map((phrase, index) => ({ ...locate(phrase), probability: rounded(anaphoricity[index]!) })),
      }
    },
    conversation(saved, common) {
      function turnSettings(options: TurnOptions | undefined): TurnOptions {
        const own = Object.entries(options ?? {}).filter(([, value]) => value !== undefined)
        const settings = settingsFor<TurnOptions>({ ...common, ...Object.fromEntries(own) })
        checkRewriteOptions(settings)
        const { known, format } = checkInput({
          turns: [],
          known: settings.known,
          format: settings.format,
        }) as TurnsInput
        // Places in one text mean nothing in the next.
        const all = known?.length
          ? joinKnown(
              shared,
              known.map(({ mentions: _, ...rest }) => rest),
            )
          : shared
        return { ...settings, known: all, format }
      }
      turnSettings(undefined)
      return conversationOf(pipeline, saved, turnSettings)
    },
    dispose: pipeline.dispose,
  }
}
