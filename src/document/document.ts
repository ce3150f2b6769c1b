import type { Spelling, Structure, TextFormat } from './structure.ts'
import type { TextRange } from './text-range.ts'

/** Word positions in the document, from 0; `end` is exclusive. */
export interface Span {
  readonly start: number
  readonly end: number
}

export type { TextRange }

/** Columns of a corpus file that the data model has no field for, by name, kept so that they can be written back. */
export type Columns = Readonly<Record<string, string>>

/** A syntactic word: "don't" is two. Its range locates it in the text. */
export interface Word extends TextRange {
  /** The spelling that models see. From raw text, ligatures are expanded and line-end hyphens removed. */
  readonly form: string
  readonly lemma?: string
  /** Universal Dependencies part of speech. */
  readonly upos?: string
  /** Penn Treebank part of speech. */
  readonly xpos?: string
  /** Position in the document of the word that this one depends on, or `ROOT`. */
  readonly head?: number
  readonly deprel?: string
  readonly columns?: Columns
}

/** Stands for no position: no word, no mention, no entity. */
export const NONE = -1

/** The `head` of a sentence's top word. */
export const ROOT = -1

/** A phrase-structure node. A leaf covers one word, has its tag as label and has no children. */
export interface Constituent extends Span {
  /** The bare category: `NP` for `NP-SBJ-1`. */
  readonly label: string
  /** Function tags: `['SBJ']` for `NP-SBJ-1`. */
  readonly functions?: readonly string[]
  readonly children: readonly Constituent[]
}

export interface Sentence extends Span {
  /** Counts from 0 through the document; 0 throughout where the source marks none. */
  readonly paragraph: number
  readonly speaker?: string
  readonly addressee?: string
  /** Position in the input's `turns`. */
  readonly turn?: number
  /** Set where the source marks the sentence as a title or heading. */
  readonly heading?: boolean
  readonly tree?: Constituent
  /** A corpus file's comment lines, as written. */
  readonly comments?: readonly string[]
}

/** The surface form of several words, such as "don't" for "do" and "n't". */
export interface MultiwordToken extends Span {
  readonly form: string
  readonly columns?: Columns
}

/** A CoNLL-U node with no surface text: an elided word or a dropped pronoun. */
export interface EmptyNode {
  readonly sentence: number
  /** How many words of the document come before it. */
  readonly position: number
  /** As in the file: `3.1`. */
  readonly id: string
  readonly form: string
  /** Enhanced dependencies as in the file, which is how the scorer aligns zeros. */
  readonly deps: string
  readonly columns?: Columns
}

/** The file that a document was read from. */
export interface Source {
  readonly format: string
  readonly dialect?: string
  readonly file?: string
  /** Line of the file on which the document begins, from 1. */
  readonly line?: number
  /** Whatever else its writer needs in order to reproduce the file. */
  readonly details?: Columns
}

/** A text and its analysis, without coreference. Sentences cover all the words, in order. */
export interface Document {
  readonly id: string
  readonly text: string
  readonly words: readonly Word[]
  readonly sentences: readonly Sentence[]
  readonly multiwordTokens?: readonly MultiwordToken[]
  readonly emptyNodes?: readonly EmptyNode[]
  /** Absent for plain text. */
  readonly format?: Exclude<TextFormat, 'text'>
  /** Marks, tags, timings, running headers and code, in order. No word begins or ends in one. */
  readonly markup?: readonly TextRange[]
  /** In order. */
  readonly spellings?: readonly Spelling[]
  readonly structure?: Structure
  readonly genre?: string
  readonly source?: Source
}

export interface ParsedWord extends Word {
  readonly upos: string
  readonly xpos: string
  readonly head: number
  readonly deprel: string
}

/** Words within quotation marks, the marks included. */
export interface Quotation extends Span {
  /** The word that heads the phrase naming the speaker: "Marco" in `"Wait," Marco said`. */
  readonly speaker?: number
}

/** A document whose every word has tags and a place in a dependency tree. */
export interface ParsedDocument extends Document {
  readonly words: readonly ParsedWord[]
  readonly quotations: readonly Quotation[]
}

/** Where a run of words lies in the text. */
export function rangeOf({ words, text }: Document, { start, end }: Span): TextRange {
  const from = words[start]?.start ?? text.length
  return { start: from, end: end > start ? words[end - 1]!.end : from }
}

export function textOf(document: Document, span: Span): string {
  const { start, end } = rangeOf(document, span)
  return document.text.slice(start, end)
}

/** For each word, the position of its sentence. */
export function sentenceIndex({ words, sentences }: Document): Int32Array {
  const index = new Int32Array(words.length)
  sentences.forEach(({ start, end }, sentence) => {
    index.fill(sentence, start, end)
  })
  return index
}

/** The first of `items`, which are in order and do not overlap, that ends after `point`; their count if none does. */
export function firstEndingAfter(items: readonly { readonly end: number }[], point: number): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (items[middle]!.end > point) high = middle
    else low = middle + 1
  }
  return low
}

/** Which of the ranges, which are in order and do not overlap, holds `point`; `NONE` if none does. */
export function indexAt(ranges: readonly TextRange[], point: number): number {
  const index = firstEndingAfter(ranges, point)
  return (ranges[index]?.start ?? Infinity) <= point ? index : NONE
}

/** The words that a range of the text touches. Empty if it touches none. */
export function spanOf({ words }: Document, range: TextRange): Span {
  const start = firstEndingAfter(words, range.start)
  let end = start
  while (end < words.length && words[end]!.start < range.end) end++
  return { start, end }
}

/** Reading order: by start, and the longer first. */
export function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end
}
