import type { Sentence, TextRange } from '../document/document.ts'
import { NO_STRUCTURE, type Spelling, type Structure } from '../document/structure.ts'

export type Speech = TextRange & Pick<Sentence, 'speaker' | 'addressee'>

/** What a text's format says about it, apart from its words. All lists are in order. */
export interface Layout {
  /** What is no part of the discourse: marks, tags, timings, running headers and blocks of code. */
  readonly markup: readonly TextRange[]
  readonly spellings: readonly Spelling[]
  /** The content of each inline code span. */
  readonly code: readonly TextRange[]
  /** Offsets at which a block begins or ends. */
  readonly breaks: readonly number[]
  /** Who says each stretch. A label needs none. */
  readonly speech: readonly Speech[]
  readonly structure: Structure
}

export const PLAIN_LAYOUT: Layout = {
  markup: [],
  spellings: [],
  code: [],
  breaks: [],
  speech: [],
  structure: NO_STRUCTURE,
}

/** White space, but not of a kind that a hyphenated word may reach across. */
export const MASK = '\v'

/** The text with each of the ranges, which are in order, blanked out. Line breaks stay. */
export function masked(text: string, ranges: readonly TextRange[]): string {
  let result = ''
  let copied = 0
  for (const { start, end } of ranges) {
    if (end <= copied) continue
    const from = Math.max(start, copied)
    result += text.slice(copied, from) + text.slice(from, end).replace(/[^\n]/g, MASK)
    copied = end
  }
  return result + text.slice(copied)
}

/** Two lists of ranges as one in order, with those that overlap joined. */
export function united(a: readonly TextRange[], b: readonly TextRange[]): TextRange[] {
  const all: TextRange[] = []
  for (const { start, end } of [...a, ...b].sort((x, y) => x.start - y.start)) {
    const last = all.at(-1)
    if (last && start < last.end) all[all.length - 1] = { start: last.start, end: Math.max(last.end, end) }
    else all.push({ start, end })
  }
  return all
}
