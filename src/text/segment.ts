import { type Document, indexAt, NONE, type Sentence, type TextRange, type Word } from '../document/document.ts'
import { NO_STRUCTURE, type Structure } from '../document/structure.ts'
import { looksLikeMarkdown, type MarkdownLayout, PLAIN_LAYOUT, readMarkdown } from './markdown.ts'
import { findSentences } from './sentences.ts'
import type { Vocabulary } from './typography.ts'
import { findWords } from './words.ts'

export interface SegmentOptions {
  readonly id?: string | undefined
  /** Whether the text is Markdown. By default it is if it has Markdown's marks. */
  readonly markdown?: boolean | undefined
  /** Helps to tell "well-known" from "mu-seum" at the end of a line. */
  readonly isWord?: Vocabulary | undefined
}

export interface Turn {
  readonly speaker: string
  readonly text: string
}

/** What stands between turns in the joined text. */
export const TURN_SEPARATOR = '\n'

/** White space, but not of a kind that a hyphenated word may reach across. */
const MASK = '\v'
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with one
const COLOUR_CODE = /\x1b\[[\d;]{0,40}m/g
const PARAGRAPH_BREAK = /\n[^\S\n]*\n|\r[ \t]*\r|[\u2029\f]/

/** The text with each of the ranges, which are in order, blanked out. Line breaks stay. */
function masked(text: string, ranges: readonly TextRange[]): string {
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

function wordsOf(text: string, prose: string, { code }: MarkdownLayout, isWord: Vocabulary): Word[] {
  const words = findWords(masked(prose, code), isWord)
  if (code.length === 0) return words
  // Inline code is one word. The backticks in its form keep `it` from being taken for a pronoun.
  for (const { start, end } of code) {
    const content = text.slice(start, end)
    const first = start + content.length - content.trimStart().length
    if (first < end)
      words.push({
        form: `\`${content.trim().replace(/\s+/g, ' ')}\``,
        start: first,
        end: first + content.trim().length,
      })
  }
  return words.sort((a, b) => a.start - b.start)
}

/** Finds the words, sentences and paragraphs of a text, with offsets into the text as given. */
export function segment(text: string, { id = 'text', markdown, isWord = () => false }: SegmentOptions = {}): Document {
  const isMarkdown = markdown ?? looksLikeMarkdown(text)
  const layout = isMarkdown ? readMarkdown(text) : PLAIN_LAYOUT
  const prose = masked(text, layout.markup).replace(COLOUR_CODE, (code) => MASK.repeat(code.length))
  const words = wordsOf(text, prose, layout, isWord)
  const sentences: Sentence[] = []
  let paragraph = 0
  let start = 0
  let nextBreak = 0
  for (let end = 1; end <= words.length; end++) {
    const gapStart = words[end - 1]!.end
    const gapEnd = words[end]?.start ?? text.length
    while (nextBreak < layout.breaks.length && layout.breaks[nextBreak]! < gapStart) nextBreak++
    const blockEnds = nextBreak < layout.breaks.length && layout.breaks[nextBreak]! <= gapEnd
    const blankLine = gapEnd > gapStart && PARAGRAPH_BREAK.test(prose.slice(gapStart, gapEnd))
    if (end < words.length && !blockEnds && !blankLine) continue
    const offset = words[start]!.start
    const isHeading = indexAt(layout.structure.headings, offset) !== NONE
    for (const span of findSentences(prose, words, { start, end })) {
      sentences.push(isHeading ? { ...span, paragraph, heading: true } : { ...span, paragraph })
    }
    paragraph++
    start = end
  }
  return { id, text, words, sentences, ...(isMarkdown ? { markup: layout.markup, structure: layout.structure } : {}) }
}

/** Joins the turns of a conversation into one document. No sentence, and no Markdown, crosses from one to the next. */
export function segmentTurns(turns: readonly Turn[], options: SegmentOptions = {}): Document {
  const words: Word[] = []
  const sentences: Sentence[] = []
  const markup: TextRange[] = []
  const structure = Object.fromEntries(Object.keys(NO_STRUCTURE).map((kind): [string, TextRange[]] => [kind, []]))
  let offset = 0
  turns.forEach(({ speaker, text }, turn) => {
    const part = segment(text, options)
    const firstParagraph = (sentences.at(-1)?.paragraph ?? -1) + 1
    const moved = <T extends TextRange>(range: T, by: number): T => ({
      ...range,
      start: range.start + by,
      end: range.end + by,
    })
    for (const sentence of part.sentences) {
      sentences.push({
        ...moved(sentence, words.length),
        paragraph: firstParagraph + sentence.paragraph,
        speaker,
        turn,
      })
    }
    for (const word of part.words) words.push(moved(word, offset))
    for (const range of part.markup ?? []) markup.push(moved(range, offset))
    for (const [kind, ranges] of Object.entries(part.structure ?? {}))
      for (const range of ranges) structure[kind]!.push(moved(range, offset))
    offset += text.length + TURN_SEPARATOR.length
  })
  const text = turns.map((turn) => turn.text).join(TURN_SEPARATOR)
  return {
    id: options.id ?? 'text',
    text,
    words,
    sentences,
    ...(markup.length > 0 ? { markup, structure: structure as unknown as Structure } : {}),
  }
}
