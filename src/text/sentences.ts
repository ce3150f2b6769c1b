import type { Span, Word } from '../document/document.ts'
import { neverEndsSentence } from './abbreviations.ts'

/** A longer sentence is cut, at punctuation if there is any, so that later stages do bounded work. */
const LONGEST_SENTENCE = 160
/** A line shorter than this share of the paragraph's longest was ended by its author, not by wrapping. */
const SHORT_LINE = 0.66
const MOST_CLOSERS = 30
const FARTHEST_QUOTE = 2000

const TERMINAL = /^(?:\.|[!?]+|[。！？])$/
const ELLIPSIS = /^(?:\.{2,}|…)$/
const CLOSER = /^(?:["'”’»)\]]|'')$/
const OPENER = /^(?:["'“‘«([]|``)$/
const STARTER =
  /^(?:The|An?|Th(?:is|at|ese|ose|ere|en|ey|eir)|He|She|Its?|We|You|I|His|Her|Our|My|Your|In|On|At|But|And|So|If|When|While|After|Before|However|As|For|What|Why|How|Who|Some|Many|Most|Both|Now|Yet|Although|Since)$/
const LINKING_WORD =
  /^(?:[,;&/([-]|the|an?|of|in|on|at|to|for|by|with|from|and|or|but|as|that|is|was|are|were|said|when|if|because|while|then|so)$/i

const isCapitalised = (form: string): boolean => /^\p{Lu}/u.test(form)

/** The words that begin a line which the author broke on purpose: after a headline, or in a list or a transcript. */
function deliberateLineStarts(text: string, words: readonly Word[], { start, end }: Span): Set<number> {
  const lines: Span[] = []
  let lineStart = start
  for (let word = start + 1; word <= end; word++) {
    if (word < end && !text.slice(words[word - 1]!.end, words[word]!.start).includes('\n')) continue
    lines.push({ start: lineStart, end: word })
    lineStart = word
  }
  const widthOf = (line: Span): number =>
    words.slice(line.start, line.end).reduce((width, { form }) => width + Math.min(form.length, 30) + 1, 0)
  const widths = lines.length > 1 ? lines.map(widthOf) : []
  const longest = widths.reduce((most, width) => Math.max(most, width), 0)
  const labelled = (line: Span): boolean =>
    isCapitalised(words[line.start]!.form) && [1, 2].some((step) => words[line.start + step]?.form === ':')
  const starts = new Set<number>()
  lines.slice(1).forEach((line, previous) => {
    const first = words[line.start]!.form
    const last = words[line.start - 1]!.form
    if (/^[•▪●◦]$/.test(first) || (labelled(line) && labelled(lines[previous]!))) starts.add(line.start)
    const isShort = widths[previous]! + first.length < SHORT_LINE * longest
    if (isShort && first !== 'I' && STARTER.test(first) && !LINKING_WORD.test(last) && !OPENER.test(last))
      starts.add(line.start)
  })
  return starts
}

function isQuoteOpen(words: readonly Word[], position: number, paragraphStart: number): boolean {
  const before = words.slice(Math.max(paragraphStart, position - FARTHEST_QUOTE), position)
  return before.filter(({ form }) => form === '"').length % 2 === 1
}

/** Steps over the closing marks and citation marks that follow a sentence's final punctuation. */
function pastClosers(words: readonly Word[], from: number, { start: first, end }: Span): number {
  let next = from
  while (next < Math.min(end, from + MOST_CLOSERS)) {
    const { form, start } = words[next]!
    const attached = start === words[next - 1]!.end
    const spacedAfter = next + 1 === end || words[next + 1]!.start > words[next]!.end
    // With no space on either side, as in `He left."Go."`, a straight mark closes only what is open.
    const beginsWord = !spacedAfter && isCapitalised(words[next + 1]!.form)
    if (form === '"' && beginsWord && !isQuoteOpen(words, next, first)) break
    if (TERMINAL.test(form) || (CLOSER.test(form) && (attached || (spacedAfter && !OPENER.test(form))))) next++
    else if (
      form === '[' &&
      next + 2 < end &&
      words[next + 2]!.form === ']' &&
      /^(?:\d+|[a-z])$/.test(words[next + 1]!.form)
    )
      next += 3
    else break
  }
  return next
}

/** If the word at `position` ends its sentence, where the next sentence starts. */
function boundaryAfter(words: readonly Word[], position: number, start: number, paragraph: Span): number | undefined {
  const { form } = words[position]!
  if (!/[.!?…。！？]$/.test(form)) return undefined
  const next = pastClosers(words, position + 1, paragraph)
  if (next === paragraph.end) return next
  const following = words[next]!.form
  if (/^[,;:]$/.test(following)) return undefined
  const opening = OPENER.test(following) ? (words[next + 1]?.form ?? '') : following
  if (ELLIPSIS.test(form)) return isCapitalised(opening) && opening !== 'I' ? next : undefined
  if (!TERMINAL.test(form)) return !neverEndsSentence(form) && STARTER.test(opening) ? next : undefined
  // The number of a list item.
  if (position === start + 1 && /^\d{1,2}(?:\.\d+)*$/.test(words[start]!.form)) return undefined
  // `"Why?" she asked.`
  const closed = next > position + 1 && CLOSER.test(words[next - 1]!.form) && words[next - 1]!.form !== ']'
  if (form !== '.' && closed && (/^\p{Ll}/u.test(following) || reportsSpeech(words, next))) return undefined
  return next
}

function reportsSpeech(words: readonly Word[], from: number): boolean {
  const forms = words.slice(from, from + 4).map(({ form }) => form)
  return /^(?:\p{Lu}\S* ){1,3}(?:asked|said|cried|shouted|exclaimed|demanded|called|whispered|asks|says)\b/u.test(
    forms.join(' '),
  )
}

function cutPoint(words: readonly Word[], start: number): number {
  const limit = start + LONGEST_SENTENCE
  for (const pause of [/^[;:]$/, /^[,—–]$/]) {
    for (let word = limit - 1; word > start + LONGEST_SENTENCE / 3; word--)
      if (pause.test(words[word]!.form)) return word + 1
  }
  return limit
}

/** Splits one paragraph's words into sentences. */
export function findSentences(text: string, words: readonly Word[], paragraph: Span): Span[] {
  const lineStarts = deliberateLineStarts(text, words, paragraph)
  const sentences: Span[] = []
  let start = paragraph.start
  for (let position = start; position < paragraph.end; position++) {
    let end = boundaryAfter(words, position, start, paragraph)
    if (position + 1 === paragraph.end || lineStarts.has(position + 1)) end ??= position + 1
    if ((end ?? position + 1) - start > LONGEST_SENTENCE) end = cutPoint(words, start)
    if (end === undefined) continue
    sentences.push({ start, end })
    start = end
    position = end - 1
  }
  return sentences
}
