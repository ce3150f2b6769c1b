import type { ParsedDocument, TextRange } from '../document/document.ts'
import type { ResultMeta } from '../document/result.ts'
import type { ResolvedEntity, ResolvedMention } from '../names/entities.ts'
import type { Turn } from '../text/segment.ts'

/** Chosen with scripts/choose-min-confidence.ts. */
export const DEFAULT_MIN_CONFIDENCE = 0.8
export const DEFAULT_MAX_SIZE = 1000

export interface RewriteOptions {
  /** From 0 to 1: how sure the name must be for a mention to be replaced. The default is 0.8. */
  readonly minConfidence?: number | undefined
  /** Also replace descriptions ("the company") and short names ("Curie"). On by default in `chunk`. */
  readonly descriptions?: boolean | undefined
  /** Also replace "I" and "you" where the speaker is known. */
  readonly speakers?: boolean | undefined
  /** Replace only where the sentence has not yet named the entity. */
  readonly oncePerSentence?: boolean | undefined
  /** Write `she [Marie Curie]` instead of replacing. */
  readonly annotate?: boolean | undefined
}

export interface ChunkOptions extends RewriteOptions {
  /** The most that a chunk's rewritten text may measure. The default is 1,000, or no limit with `boundaries`. */
  readonly maxSize?: number | undefined
  /** The most that a chunk may repeat of the one before it, in whole sentences. The default is 0. */
  readonly overlap?: number | undefined
  /** The size of a text, in tokens for instance. The default is its length. */
  readonly measure?: ((text: string) => number | Promise<number>) | undefined
  /** The caller's own chunks: either the offsets at which to cut, or a range for each. */
  readonly boundaries?: readonly number[] | readonly TextRange[] | undefined
}

/** One change. Its offsets refer to the original text. */
export interface Edit extends TextRange {
  readonly replacement: string
  /** The mention that the name came from. */
  readonly source: TextRange
  /** The id of the entity; absent for a speaker who is not among the entities. */
  readonly entity?: string
  readonly confidence: number
  /** Set on a verb or reflexive that was changed only to agree with a new subject. */
  readonly agreement?: true
}

/** What `rewrite` returns. */
export interface RewriteResult {
  readonly id: string
  /** The new text. */
  readonly text: string
  readonly meta: ResultMeta
  /** In order, and never overlapping. */
  readonly edits: readonly Edit[]
  /** For `turns`: each with its new text. */
  readonly turns?: readonly Turn[]
}

/** A passage that can be read alone. `start` and `end` place it in the original text. */
export interface Chunk extends TextRange {
  readonly text: string
  readonly edits: readonly Edit[]
  /** Those mentioned in it, in order of first mention there. */
  readonly entities: readonly { readonly id: string; readonly name: string | null }[]
  /** For `turns`: the part of each that it holds, rewritten. */
  readonly turns?: readonly Turn[]
}

/** What `chunk` returns. */
export interface ChunkResult {
  readonly id: string
  readonly meta: ResultMeta
  readonly chunks: readonly Chunk[]
}

/** A document and its entities, whether an engine found them or the caller gave them. */
export interface Reading {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
}

/** A mention, with the entity that it belongs to. */
export interface Reference {
  readonly mention: ResolvedMention
  readonly entity: ResolvedEntity
}
