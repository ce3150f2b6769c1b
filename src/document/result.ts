import type { Span, TextRange } from './document.ts'
import type { EntityType, Gender, GrammaticalNumber, MentionKind } from './entity.ts'
import type { TextFormat } from './structure.ts'

/** Version of the JSON that `resolve`, `rewrite` and `chunk` return. */
export const RESULT_VERSION = 1

export const OFFSET_UNITS = ['utf16', 'codepoints'] as const
export type OffsetUnit = (typeof OFFSET_UNITS)[number]

/** Something that the caller should know about a result. `code` is stable. */
export interface ResultWarning {
  readonly code: string
  readonly message: string
}

export interface ResultMeta {
  readonly version: number
  readonly engine: string
  /** Identifies the weights. */
  readonly model: string
  readonly offsets: OffsetUnit
  /** Present when the text was not read as plain text. */
  readonly format?: Exclude<TextFormat, 'text'>
  readonly warnings?: readonly ResultWarning[]
}

export interface ResultMention extends TextRange {
  readonly text: string
  readonly kind: MentionKind
  /** The probability that it belongs with the earlier mentions of its entity; 1 for the first. */
  readonly confidence: number
  readonly head: TextRange & { readonly text: string }
  /** For a mention that is not itself the entity's name: the probability that it refers to what `nameSource` does. */
  readonly nameConfidence?: number
  /** The mention that `rewrite` would name it after: one that spells the entity's name, unless that is in doubt. */
  readonly nameSource?: TextRange
  /** For "her", where the engine can tell: whether it is a possessive rather than an object. */
  readonly possessive?: boolean
  /** The pieces of a discontinuous mention. */
  readonly parts?: readonly TextRange[]
  /** For `turns`: the position of its turn, and who speaks it. */
  readonly turn?: number
  readonly speaker?: string
  /** For `sentences`: the position of its sentence, and its token positions within that sentence. */
  readonly sentence?: number
  readonly tokens?: Span
}

export interface ResultEntity {
  readonly id: string
  /** The fullest proper name, else the first description, else the speaker's name. */
  readonly name: string | null
  /** Its other proper names, acronyms and defined terms, in order of first use. */
  readonly aliases: readonly string[]
  /** If it stands for several entities together, their ids. */
  readonly members?: readonly string[]
  readonly type: EntityType
  readonly gender: Gender
  readonly number: GrammaticalNumber
  readonly mentions: readonly ResultMention[]
}

/** Where one of the input's `turns` lies in the joined text. */
export interface ResultTurn extends TextRange {
  readonly speaker: string
}

/** Direct speech, with its quotation marks. A speech of several paragraphs has one for each. */
export interface ResultQuotation extends TextRange {
  /** The id of the entity that says it, or `null` if that is not known. */
  readonly speaker: string | null
  /** Likewise, whom it is said to. */
  readonly addressee: string | null
  /** The probability that the speaker is right; 0 if there is none. */
  readonly confidence: number
}

/** One piece of evidence for or against a choice. */
export interface Factor {
  readonly name: string
  /** What was observed: a feature's value, or the rule that fired. */
  readonly value?: string
  /** What it added to the log-odds of the choice. */
  readonly contribution: number
}

/** Why a mention was linked or left alone. */
export interface Decision<M = TextRange & { readonly text: string }> {
  readonly mention: M
  readonly antecedent: M | null
  /** The probability that the mention refers back at all, where the engine estimates it, and the evidence for it. */
  readonly anaphoricity?: { readonly probability: number; readonly factors: readonly Factor[] }
  /** The strongest candidates, best first. */
  readonly rivals: readonly { readonly antecedent: M; readonly score: number; readonly factors: readonly Factor[] }[]
}

/** What `resolve` returns: plain JSON, with entities in order of first mention. */
export interface Result {
  readonly id: string
  readonly text: string
  readonly meta: ResultMeta
  readonly entities: readonly ResultEntity[]
  readonly quotations: readonly ResultQuotation[]
  readonly turns?: readonly ResultTurn[]
  /** Present with `explain`. */
  readonly decisions?: readonly Decision[]
}
