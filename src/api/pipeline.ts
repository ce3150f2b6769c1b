import { compareSpans, type Document, type ParsedDocument } from '../document/document.ts'
import type { AnnotatedDocument, Mention } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import type { ResultWarning } from '../document/result.ts'
import { stage, supervise } from '../document/steps.ts'
import { decodeModel, type Gunzip, type LoadedModel } from '../learn/model-file.ts'
import { entitiesOf, quotationsOf, type ResolvedEntity, type ResolvedQuotation } from '../names/entities.ts'
import { ENGINE_NAMES, type Engine, type EngineModule, type EngineName, type Resolution } from '../resolve/engine.ts'
import type { KnownEntity } from '../resolve/known-index.ts'
import { withSpeakers } from '../resolve/speakers.ts'
import { hasDependencies, withGivenSyntax } from '../syntax/given.ts'
import { isEnglish } from '../text/language.ts'
import { PLAIN_LAYOUT } from '../text/layout.ts'
import { hasQuotations } from '../text/quotations.ts'
import { segmentLaidOut } from '../text/segment-layout.ts'
import { type Analysis, readModel, sharedAnalysis } from './analysis.ts'
import { type CheckedInput, documentOf, lengthOf, type Use } from './input.ts'
import { DEFAULT_MAX_LENGTH, type LoadOptions, type ResolveOptions } from './options.ts'

/** What differs between Node and browsers. */
export interface Platform {
  readonly name: 'node' | 'browser'
  read(url: URL): Promise<Uint8Array>
  /** A quicker way to unpack a model than the standard stream. */
  readonly gunzip?: Gunzip
  /** Where a path or URL that the caller wrote points. */
  locate(path: string): URL
}

/** The engines that an entry point has, its default first. */
export type Engines = Readonly<Partial<Record<EngineName, () => Promise<EngineModule>>>>

export interface Resolved {
  readonly engine: Engine
  readonly document: ParsedDocument
  readonly resolution: Resolution
  readonly entities: readonly ResolvedEntity[]
  readonly quotations: readonly ResolvedQuotation[]
  readonly warnings?: readonly ResultWarning[] | undefined
}

/** From input to entities, in word positions. Its callers have checked the input and the options. */
export interface Pipeline {
  readonly engine: Engine
  readonly analysis: Analysis
  resolveInput(input: CheckedInput, options: ResolveOptions): Promise<Resolved>
  /** With `text` the result has words of its own; otherwise it has the document's. */
  resolveCorpusDocument(
    key: AnnotatedDocument,
    use: Use,
    options: ResolveOptions,
    known?: readonly KnownEntity[],
  ): Promise<Resolved>
  /** Throws after `dispose`. */
  checkOpen(): void
  dispose(): Promise<void>
}

/** The share of an engine's time that goes on parsing, for reporting progress. */
const PARSING_SHARE: Readonly<Record<EngineName, number>> = { neural: 0.05, fast: 0.6, pairwise: 0.3, bayes: 0.6 }

const NOT_ENGLISH = {
  resolution: { phrases: [], linking: { entityOf: new Int32Array(), entities: [], links: [] }, anaphoricity: [] },
  entities: [],
  quotations: [],
  warnings: [
    {
      code: 'not-english',
      message:
        'this text does not seem to be English, so it is left as it is. If it is, say so (assumeEnglish, --assume-english).',
    },
  ],
} satisfies Partial<Resolved>

async function givenModel(platform: Platform, model: NonNullable<LoadOptions['model']>): Promise<LoadedModel> {
  if (typeof model === 'string') return readModel(platform.read, platform.locate(model), platform.gunzip)
  return model instanceof URL
    ? readModel(platform.read, model, platform.gunzip)
    : decodeModel(new Uint8Array(model), undefined, platform.gunzip)
}

async function loadParts(platform: Platform, engines: Engines, options: LoadOptions): Promise<[Analysis, Engine]> {
  const given = options.model === undefined ? undefined : await givenModel(platform, options.model)
  if (given && !(ENGINE_NAMES as readonly string[]).includes(given.kind)) {
    throw new AnaphoraError(
      'wrong-model',
      `this is a "${given.kind}" model, not an engine's. Give one written by "anaphora train".`,
      { file: given.file },
    )
  }
  const name = (options.engine ?? given?.kind ?? Object.keys(engines)[0]) as EngineName
  const loading = engines[name]?.()
  if (!loading)
    throw new AnaphoraError('bad-option', `This entry point has no "${name}" engine. Import from "anaphora" instead.`)
  const [module, analysis, model] = await Promise.all([
    loading,
    sharedAnalysis(platform.read, platform.gunzip),
    given ?? loading.then(({ shippedModel }) => readModel(platform.read, shippedModel(), platform.gunzip)),
  ])
  const { threads, runtime } = options
  return [
    analysis,
    await module.loadEngine(model, {
      describer: analysis.describer,
      read: platform.read,
      gunzip: platform.gunzip,
      platform: platform.name,
      threads,
      runtime,
    }),
  ]
}

export function checkLength(length: number, { maxLength = DEFAULT_MAX_LENGTH }: ResolveOptions): void {
  if (length <= maxLength) return
  const [found, most] = [length, maxLength].map((count) => count.toLocaleString('en'))
  throw new AnaphoraError(
    'too-long',
    `The document has ${found} characters, and the limit is ${most}. Split it, or raise the limit (maxLength, --max-length).`,
  )
}

/** The key's mentions, each span once. One without words is nothing that an engine could read. */
function mentionsOf({ entities }: AnnotatedDocument): Mention[] {
  const sorted = entities
    .flatMap(({ mentions }) => mentions)
    .filter(({ start, end }) => end > start)
    .sort(compareSpans)
  return sorted
    .filter((mention, index) => index === 0 || compareSpans(mention, sorted[index - 1]!) !== 0)
    .map(({ fields: _fields, ...mention }) => mention)
}

type Work = Pick<Pipeline, 'resolveInput' | 'resolveCorpusDocument'>

/** Keeps the model from being released under a call. */
function holding(engine: Engine, work: Work): Omit<Pipeline, 'engine' | 'analysis'> {
  const running = new Set<Promise<Resolved>>()
  let disposed: Promise<void> | undefined
  function checkOpen(): void {
    if (disposed) throw new AnaphoraError('disposed', 'This resolver has been disposed of. Create another.')
  }
  async function hold(start: () => Promise<Resolved>): Promise<Resolved> {
    checkOpen()
    const call = start()
    running.add(call)
    return call.finally(() => running.delete(call))
  }
  return {
    resolveInput: (...args) => hold(() => work.resolveInput(...args)),
    resolveCorpusDocument: (...args) => hold(() => work.resolveCorpusDocument(...args)),
    checkOpen,
    dispose: () => (disposed ??= Promise.allSettled(running).then(() => engine.dispose())),
  }
}

export async function loadPipeline(platform: Platform, engines: Engines, loadOptions: LoadOptions): Promise<Pipeline> {
  const [analysis, engine] = await loadParts(platform, engines, loadOptions)
  const { syntax } = analysis
  const parsingShare = PARSING_SHARE[engine.name]

  function check(length: number, options: ResolveOptions): void {
    options.signal?.throwIfAborted()
    checkLength(length, options)
    if (options.scheme && !engine.schemes?.includes(options.scheme) && options.scheme !== 'gum') {
      throw new AnaphoraError(
        'bad-option',
        `The ${engine.name} engine cannot follow the "${options.scheme}" scheme. Use the neural engine, or train on such a corpus.`,
      )
    }
  }

  async function link(
    document: ParsedDocument,
    options: ResolveOptions,
    known: readonly KnownEntity[] = [],
    mentions?: readonly Mention[],
  ): Promise<Resolved> {
    const { threshold, scheme, explain, singletons, offsets, signal } = options
    const knownMentions =
      known.length > 0
        ? (await import('../resolve/known.ts')).findKnownMentions(document, known, { offsets, lexicon: syntax.lexicon })
        : undefined
    const linked = await engine.resolve(document, {
      ...stage(options, parsingShare, 1),
      threshold,
      scheme,
      explain,
      mentions,
      known: withSpeakers(document, knownMentions, known.length),
    })
    // The papers' engines give the papers' links, untouched.
    const leastMoved = engine.name === 'pairwise' || engine.name === 'bayes' ? 1 : threshold
    const resolution = hasQuotations(document)
      ? await supervise((await import('../resolve/quotations.ts')).withQuotations(document, linked, leastMoved), {
          signal,
        })
      : linked
    const entities = await supervise(entitiesOf(document, resolution, { singletons, known }), { signal })
    options.onProgress?.(1)
    return { engine, document, resolution, entities, quotations: quotationsOf(resolution, entities) }
  }

  const parse = (document: Document, options: ResolveOptions): Promise<ParsedDocument> =>
    supervise(syntax.parse(document), stage(options, 0, parsingShare))

  const work: Work = {
    async resolveInput(input, options) {
      check(lengthOf(input), options)
      const document = await parse(await documentOf(input, syntax), options)
      if (options.assumeEnglish || isEnglish(document.words, syntax.isWord)) return link(document, options, input.known)
      options.onProgress?.(1)
      return { engine, document, ...NOT_ENGLISH }
    },
    async resolveCorpusDocument(key, use, options, known) {
      const { document } = key
      check(document.text.length, options)
      if (use === 'text')
        return link(
          await parse(segmentLaidOut(document.text, PLAIN_LAYOUT, { id: document.id, isWord: syntax.isWord }), options),
          options,
          known,
        )
      const isGiven = use === 'syntax' || (use === 'mentions' && hasDependencies(document))
      const unparsed = { ...document, sentences: document.sentences.map(({ tree: _tree, ...sentence }) => sentence) }
      const hasOnlyTrees = isGiven && !hasDependencies(document) && document.sentences.every(({ tree }) => tree)
      const parsed =
        isGiven && !hasOnlyTrees
          ? withGivenSyntax(document)
          : await parse(use === 'tokens' ? unparsed : document, options)
      return link(parsed, options, known, use === 'mentions' ? mentionsOf(key) : undefined)
    },
  }
  return { engine, analysis, ...holding(engine, work) }
}
