import type { ParsedDocument, TextRange } from '../document/document.ts'
import type { ResultMeta } from '../document/result.ts'
import type { Time } from '../document/structure.ts'
import type { ResolvedEntity, ResolvedMention, ResolvedQuotation } from '../names/entities.ts'
import type { Message } from '../text/messages.ts'
import type { Turn } from '../text/segment.ts'

/** Chosen on GUM dev. Above it, the weaker engines leave even plain pronouns alone. */
export const DEFAULT_MIN_CONFIDENCE = 0.7
/** A follow-up question that keeps its pronoun can no more be searched for than one with a wrong name. */
export const FOLLOW_UP_MIN_CONFIDENCE = 0.5
/** A chunk without the name cannot be found by it, so a chunk risks more. Chosen with examples/retrieval/measure.ts. */
export const CHUNK_MIN_CONFIDENCE = 0.4
export const DEFAULT_MAX_SIZE = 1000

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
  /** For `turns` or `messages`: each turn with its new text. */
  readonly turns?: readonly Turn[]
  /** For `messages`: each with its new text, and all else as it was. */
  readonly messages?: readonly Message[]
}

/** A passage that can be read alone. `start` and `end` place it in the original text. */
export interface Chunk extends TextRange {
  /** With its edits, and without the source's tags, timings and running headers. */
  readonly text: string
  readonly edits: readonly Edit[]
  /** Those of its section, outermost first. */
  readonly headings: readonly string[]
  /** The page that it begins on, from 1, if the source has pages. */
  readonly page?: number
  /** For subtitles: from the start of its first cue to the end of its last, in seconds. */
  readonly time?: Time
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
export interface ResolvedDocument {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
  /** Absent from a stored result that has none. */
  readonly quotations?: readonly ResolvedQuotation[] | undefined
}

/** A mention, with the entity that it belongs to. */
export interface Reference {
  readonly mention: ResolvedMention
  readonly entity: ResolvedEntity
}
