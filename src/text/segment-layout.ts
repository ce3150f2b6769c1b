import {
  type Document,
  indexAt,
  NONE,
  type Sentence,
  type Span,
  type TextRange,
  type Word,
} from '../document/document.ts'
import { extended } from '../document/extended.ts'
import { shownText, sourceLocator } from '../document/shown.ts'
import { NO_STRUCTURE, type Structure } from '../document/structure.ts'
import { type Layout, MASK, masked, PLAIN_LAYOUT, type Speech } from './layout.ts'
import { findSentences } from './sentences.ts'
import type { Vocabulary } from './typography.ts'
import { findWords } from './words.ts'

export interface LayoutOptions {
  readonly id?: string | undefined
  /** Helps to tell "well-known" from "mu-seum" at the end of a line. */
  readonly isWord?: Vocabulary | undefined
}

export interface Turn {
  readonly speaker: string
  readonly text: string
}

/** What stands between turns in the joined text. */
export const TURN_SEPARATOR = '\n'

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with one
const COLOUR_CODE = /\x1b\[[\d;]{0,40}m/g
const PARAGRAPH_BREAK = /\n[^\S\n]*\n|\r[ \t]*\r|[\u2029\f]/

function wordsOf(text: string, prose: string, { code, spellings }: Layout, isWord: Vocabulary): Word[] {
  const shown = shownText({ text: masked(prose, code), spellings }, { start: 0, end: text.length })
  const locate = sourceLocator(spellings)
  let words = findWords(shown, isWord)
  if (spellings.length > 0) {
    words = words.map((word) => ({ ...word, ...locate(word) })).filter(({ start }) => indexAt(code, start) === NONE)
    // One character reference can spell two marks.
    words = words.filter(({ start }, index) => start >= (words[index - 1]?.end ?? 0))
  }
  if (code.length === 0) return words
  // Inline code is one word. The backticks in its form keep `it` from being taken for a pronoun.
  for (const { start, end } of code) {
    const content = text.slice(start, end)
    const first = start + content.length - content.trimStart().length
    const form = `\`${shownText({ text, spellings }, { start, end }).trim().replace(/\s+/g, ' ')}\``
    if (first < end) words.push({ form, start: first, end: first + content.trim().length })
  }
  return words.sort((a, b) => a.start - b.start)
}

/** The text with the line breaks that a reader sees, and its offsets unchanged. */
function withShownLines(prose: string, { spellings }: Layout): string {
  const padded = spellings.map(({ start, end, text }) => ({
    start,
    end,
    text: (text.includes('\n') ? '\n' : '').padEnd(end - start, MASK),
  }))
  return shownText({ text: prose, spellings: padded }, { start: 0, end: prose.length })
}

/** The sentences of a paragraph. A speaker's label, with its colon, is one by itself. */
function sentencesIn(
  prose: string,
  words: readonly Word[],
  paragraph: Span & { readonly index: number },
  { structure, speech }: Layout,
): Sentence[] {
  const { labels, headings } = structure
  const sentences: Sentence[] = []
  const labelAt = (word: number): number => indexAt(labels, words[word]!.start)
  for (let start = paragraph.start, end = start + 1; start < paragraph.end; start = end++) {
    const label = labelAt(start)
    if (labels.length === 0) end = paragraph.end
    while (end < paragraph.end && labelAt(end) === label) end++
    if (label !== NONE && end < paragraph.end && /^[:>.]$/.test(words[end]!.form)) end++
    for (const span of label === NONE ? findSentences(prose, words, { start, end }) : [{ start, end }]) {
      const offset = words[span.start]!.start
      const { speaker, addressee }: Partial<Speech> = labels[label] ?? speech[indexAt(speech, offset)] ?? {}
      sentences.push({
        start: span.start,
        end: span.end,
        paragraph: paragraph.index,
        heading: indexAt(headings, offset) !== NONE || undefined,
        speaker,
        addressee,
      })
    }
  }
  return sentences
}

/** Finds the words, sentences and paragraphs of a text whose layout is known, with offsets into the text as given. */
export function segmentLaidOut(
  text: string,
  layout: Layout,
  { id = 'text', isWord = () => false }: LayoutOptions,
): Document {
  const { markup, spellings, breaks, structure } = layout
  const unmarked = masked(text, markup).replace(COLOUR_CODE, (code) => MASK.repeat(code.length))
  const words = wordsOf(text, unmarked, layout, isWord)
  const prose = withShownLines(unmarked, layout)
  const sentences: Sentence[] = []
  let paragraph = 0
  let start = 0
  let nextBreak = 0
  for (let end = 1; end <= words.length; end++) {
    const gapStart = words[end - 1]!.end
    const gapEnd = words[end]?.start ?? text.length
    while (nextBreak < breaks.length && breaks[nextBreak]! < gapStart) nextBreak++
    const blockEnds = nextBreak < breaks.length && breaks[nextBreak]! <= gapEnd
    const isPlainGap = gapEnd === gapStart || (gapEnd === gapStart + 1 && prose[gapStart] === ' ')
    const blankLine = !isPlainGap && PARAGRAPH_BREAK.test(prose.slice(gapStart, gapEnd))
    if (end < words.length && !blockEnds && !blankLine) continue
    for (const sentence of sentencesIn(prose, words, { start, end, index: paragraph++ }, layout))
      sentences.push(sentence)
    start = end
  }
  const document = { id, text, words, sentences }
  return layout === PLAIN_LAYOUT
    ? document
    : extended(document, { markup, structure, ...(spellings.length > 0 && { spellings }) })
}

/** Joins the turns of a conversation, each in its own layout, into one document. No sentence crosses from one to the next. */
export function segmentLaidOutTurns(
  turns: readonly Turn[],
  layouts: readonly Layout[],
  options: LayoutOptions,
): Document {
  const words: Word[] = []
  const sentences: Sentence[] = []
  const markup: TextRange[] = []
  const structure = Object.fromEntries(Object.keys(NO_STRUCTURE).map((kind): [string, TextRange[]] => [kind, []]))
  let offset = 0
  turns.forEach(({ speaker, text }, turn) => {
    const part = segmentLaidOut(text, layouts[turn]!, options)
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
    ...(markup.length > 0 ? { format: 'markdown', markup, structure: structure as unknown as Structure } : {}),
  }
}
