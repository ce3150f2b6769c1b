import type { TextRange } from './text-range.ts'

/** The formats in which an edit lands in the untouched source. */
export const TEXT_FORMATS = ['text', 'markdown', 'html', 'email', 'vtt', 'srt'] as const
export type TextFormat = (typeof TEXT_FORMATS)[number]

export const isTextFormat = (name: unknown): name is TextFormat => TEXT_FORMATS.includes(name as TextFormat)

/** A stretch of a source that a reader sees as something else: a tag as nothing or a line break, `&amp;` as "&". */
export interface Spelling extends TextRange {
  readonly text: string
}

export interface Heading extends TextRange {
  /** 1 for the outermost. Its section lasts until the next heading of this level or a lower one. */
  readonly level: number
}

/** Seconds from the start of a recording. */
export interface Time {
  readonly start: number
  readonly end: number
}

export interface Cue extends TextRange {
  readonly time: Time
}

/** A name that says who is speaking or spoken to: "Ann" in "Ann: …", in a mail's header or in a voice tag. */
export interface SpeakerLabel extends TextRange {
  /** As the sentences of that person have it in `speaker`. */
  readonly speaker: string
}

/** How a text is laid out. Each list is in order, and its ranges do not overlap. */
export interface Structure {
  readonly headings: readonly Heading[]
  /** The rows of tables. One that holds another table ends where that begins. */
  readonly rows: readonly TextRange[]
  /** The items of lists, each up to any list inside it. */
  readonly items: readonly TextRange[]
  /** Links, with their marks and targets. */
  readonly links: readonly TextRange[]
  /** The first is page 1. Empty where the source has no pages. */
  readonly pages: readonly TextRange[]
  readonly cues: readonly Cue[]
  readonly labels: readonly SpeakerLabel[]
  /** What is read but never edited, apart from the labels: a mail's subject. */
  readonly fixed: readonly TextRange[]
}

export const NO_STRUCTURE: Structure = {
  headings: [],
  rows: [],
  items: [],
  links: [],
  pages: [],
  cues: [],
  labels: [],
  fixed: [],
}

/** Ends each of the ranges, which are in order of their starts, where the next begins at the latest. */
export function flattened<T extends TextRange>(ranges: readonly T[]): T[] {
  return ranges.map((range, index) => ({ ...range, end: Math.min(range.end, ranges[index + 1]?.start ?? Infinity) }))
}
