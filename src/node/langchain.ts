// `anaphora/langchain`. It needs @langchain/core, which is an optional peer dependency.
import { BaseDocumentTransformer, Document, type DocumentInterface } from '@langchain/core/documents'
import type { RunnableConfig } from '@langchain/core/runnables'
import type { TextInput } from '../api/input.ts'
import {
  checkOptions,
  checkRewriteOptions,
  LIMITS,
  LINK_OPTIONS,
  LOAD_OPTIONS,
  type LoadOptions,
  OPERATION_OPTIONS,
  RESULT_OPTIONS,
  type ResolveOptions,
} from '../api/options.ts'
import type { Resolver } from '../api/resolver.ts'
import { firstEndingAfter } from '../document/document.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { ResultMeta } from '../document/result.ts'
import type { ChunkOptions, RewriteOptions } from '../rewrite/options.ts'
import { chunk, rewrite } from './index.ts'

export { AnaphoraStandalone, type AnaphoraStandaloneOptions, type ChatInput } from './langchain-messages.ts'

type Metadata = DocumentInterface['metadata']
type Invocation = { readonly signal?: AbortSignal | undefined }

export interface AnaphoraTransformerOptions
  extends LoadOptions,
    ResolveOptions,
    RewriteOptions,
    Pick<TextInput, 'format' | 'known'> {
  /** A loaded model, in place of `engine` and `model`. The caller disposes of it. */
  readonly resolver?: Resolver | undefined
}

export interface AnaphoraSplitterOptions extends AnaphoraTransformerOptions, Omit<ChunkOptions, 'boundaries'> {
  /** LangChain's names for `maxSize`, `overlap` and `measure`. */
  readonly chunkSize?: number | undefined
  readonly chunkOverlap?: number | undefined
  readonly lengthFunction?: ChunkOptions['measure']
  /** As for `CharacterTextSplitter`: one separator, which by default is not kept. */
  readonly separator?: string | undefined
}

const FOLLOWED = new Set([
  ...Object.keys({ ...LOAD_OPTIONS, ...LIMITS, ...LINK_OPTIONS, ...RESULT_OPTIONS, ...OPERATION_OPTIONS.chunk }),
  ...['resolver', 'format', 'known', 'measure', 'signal', 'onProgress'],
])

const warn = (message: string, code: string): void => process.emitWarning(message, { type: 'AnaphoraWarning', code })

/** A LangChain document has no place for a result's warnings. */
function passWarnings({ warnings = [] }: ResultMeta): void {
  for (const { message, code } of warnings) warn(message, code)
}

/** As for LangChain's own splitters: text to put before each chunk, and before each but a document's first. */
export interface ChunkHeaderOptions {
  readonly chunkHeader?: string | undefined
  readonly chunkOverlapHeader?: string | undefined
  readonly appendChunkOverlapHeader?: boolean | undefined
}

/** Replaces the pronouns of each document with names, and keeps its id and metadata. */
export class AnaphoraTransformer extends BaseDocumentTransformer {
  override lc_namespace = ['anaphora', 'document_transformers']
  readonly #options: AnaphoraTransformerOptions

  constructor(options: AnaphoraTransformerOptions = {}) {
    super()
    checkOptions(options)
    checkRewriteOptions(options)
    this.#options = options
  }

  override invoke(documents: DocumentInterface[], config?: Partial<RunnableConfig>): Promise<Document[]> {
    return this.transformDocuments(documents, config)
  }

  async transformDocuments(
    documents: DocumentInterface[],
    { signal = this.#options.signal }: Invocation = {},
  ): Promise<Document[]> {
    const { resolver = { rewrite }, format, known, ...options } = this.#options
    const rewritten: Document[] = []
    for (const { pageContent, metadata, id } of documents) {
      const { text, meta } = await resolver.rewrite({ text: pageContent, format, known }, { ...options, signal })
      passWarnings(meta)
      rewritten.push(new Document({ pageContent: text, metadata: { ...metadata }, id }))
    }
    return rewritten
  }
}

/**
 * Splits documents into chunks that each name their entities. It is no `TextSplitter`, since that class finds a
 * chunk's lines by searching the original for its text.
 */
export class AnaphoraTextSplitter extends BaseDocumentTransformer {
  override lc_namespace = ['anaphora', 'text_splitters']
  readonly #options: AnaphoraSplitterOptions

  constructor({ chunkSize, chunkOverlap, lengthFunction, separator, ...options }: AnaphoraSplitterOptions = {}) {
    super()
    const { maxSize = chunkSize, overlap = chunkOverlap, measure = lengthFunction } = options
    const single = separator === undefined ? {} : { separators: [separator], keepSeparator: false }
    this.#options = { ...single, ...options, maxSize, overlap, measure }
    for (const name of Object.keys(options).filter((name) => !FOLLOWED.has(name)))
      warn(`AnaphoraTextSplitter cannot follow the option ${JSON.stringify(name)}, and ignores it.`, 'ignored-option')
    checkOptions(this.#options)
    checkRewriteOptions(this.#options)
  }

  async #chunk(text: string, signal = this.#options.signal): ReturnType<typeof chunk> {
    const { resolver = { chunk }, format, known, ...options } = this.#options
    const result = await resolver.chunk({ text, format, known }, { ...options, signal })
    passWarnings(result.meta)
    return result
  }

  async splitText(text: string): Promise<string[]> {
    return (await this.#chunk(text)).chunks.map((found) => found.text)
  }

  /** Each document's metadata gains `entities`, a list of names, `loc`, its place, and any `headings`, `page` and `time`. */
  async createDocuments(
    texts: readonly string[],
    metadatas: readonly Metadata[] = [],
    options: ChunkHeaderOptions & Invocation = {},
  ): Promise<Document[]> {
    const { chunkHeader = '', chunkOverlapHeader = "(cont'd) ", appendChunkOverlapHeader, signal } = options
    const documents: Document[] = []
    for (const [position, original] of texts.entries()) {
      const { chunks, meta } = await this.#chunk(original, signal)
      const { fromCaller } = offsetConverter(original, meta.offsets)
      const lineEnds = Array.from(original.matchAll(/\n/g), ({ index }) => ({ end: index + 1 }))
      const lineAt = (offset: number): number => firstEndingAfter(lineEnds, offset) + 1
      const given = metadatas[position] ?? {}
      chunks.forEach(({ text, start, end, entities, headings, page, time }, index) => {
        const range = fromCaller({ start, end })
        const lines = { from: lineAt(range.start), to: lineAt(range.end - 1) }
        const metadata = {
          ...given,
          loc: { ...(typeof given.loc === 'object' && given.loc), lines, start, end },
          entities: [...new Set(entities.flatMap(({ name }) => name ?? []))],
          ...(headings.length > 0 && { headings }),
          ...(page && { page }),
          ...(time && { time }),
        }
        const header = chunkHeader + (appendChunkOverlapHeader && index > 0 ? chunkOverlapHeader : '')
        documents.push(new Document({ pageContent: header + text, metadata }))
      })
    }
    return documents
  }

  splitDocuments(
    documents: readonly DocumentInterface[],
    options: ChunkHeaderOptions & Invocation = {},
  ): Promise<Document[]> {
    return this.createDocuments(
      documents.map(({ pageContent }) => pageContent),
      documents.map(({ metadata }) => metadata),
      options,
    )
  }

  transformDocuments(
    documents: DocumentInterface[],
    options: ChunkHeaderOptions & Invocation = {},
  ): Promise<Document[]> {
    return this.splitDocuments(documents, options)
  }

  override invoke(documents: DocumentInterface[], config?: Partial<RunnableConfig>): Promise<Document[]> {
    return this.splitDocuments(documents, { signal: config?.signal })
  }
}
