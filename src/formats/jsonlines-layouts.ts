// The ways in which jsonlines records hold their words and count their mentions.
import * as v from 'valibot'
import { type Document, rangeOf, type Span, type TextRange } from '../document/document.ts'
import { documentFromTokens, type TokenizedSentence } from '../document/from-tokens.ts'
import { codePointOffsets } from './code-points.ts'
import { fault, type Origin } from './format.ts'
import { OFFSET } from './json-records.ts'

// fastcoref writes `null` for a mention that it could not place.
const CLUSTERS = v.nullish(v.array(v.array(v.nullable(v.array(OFFSET)))))
const TOKENS = v.array(v.string())
export const RECORD = v.object({
  doc_key: v.nullish(v.union([v.string(), v.number()])),
  id: v.fallback(v.nullish(v.union([v.string(), v.number()])), undefined),
  sentences: v.nullish(v.array(TOKENS)),
  tokens: v.fallback(v.nullish(TOKENS), undefined),
  text: v.fallback(v.nullish(v.union([v.string(), TOKENS])), undefined),
  speakers: v.nullish(v.array(v.array(v.nullable(v.union([v.string(), v.number()]))))),
  clusters: CLUSTERS,
  mention_clusters: CLUSTERS,
  predicted_clusters: CLUSTERS,
  // Other projects shape this key in other ways, and it is not needed.
  ner: v.fallback(v.array(v.tuple([OFFSET, OFFSET, v.string()])), []),
  subtoken_map: v.nullish(v.array(OFFSET)),
  sentence_map: v.nullish(v.array(OFFSET)),
})
export type Row = v.InferOutput<typeof RECORD>

/** A tokenised record. */
export interface TokenLayout {
  readonly dialect: string
  readonly document: Document
  /** The words of a mention as the file gives it, if they are a run of the document's. */
  spanOf(mention: readonly number[]): Span | undefined
  /** The reverse, in the way that the record's own mentions are written. */
  mentionOf(span: Span): number[]
  /** How to count, for a message. */
  ruleFor(mention: readonly number[]): string
}

/** A flat list of tokens as sentences, which end at a full stop and the marks that close after it. */
function sentencesOf(tokens: readonly string[]): string[][] {
  const sentences: string[][] = [[]]
  let hasEnded = false
  for (const token of tokens) {
    if (hasEnded && !/^(?:[.!?”’)\]]+|'')$/.test(token)) {
      sentences.push([])
      hasEnded = false
    }
    sentences.at(-1)!.push(token)
    hasEnded ||= /^[.!?]+$/.test(token)
  }
  return sentences
}

/** Joins word pieces, where the file has them, into words and sentences. `wordOf` is -1 for `[CLS]` and `[SEP]`. */
function wordsOf(row: Row, segments: readonly string[][]): { sentences: TokenizedSentence[]; wordOf: number[] } {
  const { subtoken_map: wordMap, sentence_map: sentenceMap } = row
  const speakers = row.speakers?.flat()
  const sentences: { tokens: string[]; speaker: string | undefined }[] = []
  const wordOf: number[] = []
  let previous = { word: -1, sentence: -1, position: -1 }
  segments.forEach((pieces, segment) => {
    pieces.forEach((piece, inSegment) => {
      const at = wordOf.length
      if (wordMap && (piece === '[CLS]' || piece === '[SEP]')) {
        wordOf.push(-1)
        return
      }
      const [word, sentence] = [wordMap?.[at] ?? at, (wordMap && sentenceMap?.[at]) ?? segment]
      if (word === previous.word) {
        const { tokens } = sentences.at(-1)!
        tokens[tokens.length - 1] += piece.replace(/^##/, '')
      } else {
        const given = segments === row.sentences ? row.speakers?.[segment]?.[inSegment] : speakers?.[at]
        const speaker = String(given ?? '').replace(/^[-_]$/, '') || undefined
        if (sentence !== previous.sentence) sentences.push({ tokens: [], speaker })
        sentences.at(-1)!.tokens.push(piece.trim() || '_')
        previous = { word, sentence, position: previous.position + 1 }
      }
      wordOf.push(previous.position)
    })
  })
  return { sentences, wordOf }
}

/** Absent for a record that has only a text. */
export function tokenLayout(row: Row, id: string, line: number, origin: Origin): TokenLayout | undefined {
  // What fastcoref predicts for tokenised input has the tokens as its `text`, and leaves each end out.
  const listed = !row.sentences && !row.tokens?.length && Array.isArray(row.text) ? row.text : undefined
  const flat = row.tokens?.length ? row.tokens : listed
  const segments = row.sentences ?? (flat && sentencesOf(flat))
  if (!segments) return undefined
  const starts = [0]
  for (const { length } of segments) starts.push(starts.at(-1)! + length)
  const count = starts.at(-1)!
  if (row.subtoken_map && [row.subtoken_map, row.sentence_map].some((map) => map && map.length !== count)) {
    const message = `"sentences" has ${count} word pieces, but "subtoken_map" or "sentence_map" has another length. Make the file again.`
    throw fault(origin, line, 'bad-record', message)
  }
  const { sentences, wordOf } = wordsOf(row, segments)
  const hasTriples = !!row.mention_clusters || !!row.clusters?.some((each) => each.some((one) => one?.length === 3))
  const excess = listed ? 1 : 0

  function piecesOf(mention: readonly number[]): [number, number] {
    const [first = -1, second = -1, third = -1] = mention
    if (mention.length === 2) return [first, second - excess]
    const length = mention.length === 3 ? row.sentences?.[first]?.length : undefined
    return length !== undefined && third <= length ? [starts[first]! + second, starts[first]! + third - 1] : [-1, -1]
  }
  const [firstPieces, lastPieces]: [number[], number[]] = [[], []]
  wordOf.forEach((word, piece) => {
    if (word < 0) return
    firstPieces[word] ??= piece
    lastPieces[word] = piece
  })
  const segmentOf = segments.flatMap((pieces, segment) => pieces.map(() => segment))

  return {
    dialect: row.subtoken_map ? 'word-pieces' : hasTriples ? 'preco' : row.sentences ? 'e2e' : 'fastcoref',
    document: documentFromTokens(id, sentences),
    spanOf(mention) {
      const [first, last] = piecesOf(mention)
      const span = { start: wordOf[first] ?? -1, end: (wordOf[last] ?? -1) + 1 }
      return first <= last && span.start >= 0 && span.end > 0 ? span : undefined
    },
    mentionOf({ start, end }) {
      const [first, last] = [firstPieces[start]!, lastPieces[end - 1]!]
      const segment = segmentOf[first]!
      // Only a pair can reach into the next sentence.
      return hasTriples && segment === segmentOf[last]
        ? [segment, first - starts[segment]!, last + 1 - starts[segment]!]
        : [first, last + excess]
    },
    ruleFor: ({ length }) =>
      length === 2
        ? `is no run of this document's ${count} tokens. Count from 0 through the document, with the end ${listed ? 'left out' : 'included'}.`
        : 'is no run of tokens in one of the "sentences". Write [first, last], or [sentence, start, end] from 0 with the end left out.',
  }
}

/** A record of fastcoref that has only a text counts its code points, and leaves each end out. */
export function characterLayout(text: string): {
  rangeOf(mention: readonly number[]): TextRange | undefined
  mentionOf(document: Document, span: Span): number[]
} {
  const { toUtf16, fromUtf16 } = codePointOffsets(text)
  return {
    rangeOf(mention) {
      const [start = 0, end = 0] = mention.map(toUtf16)
      return mention.length === 2 && start < end && end <= text.length ? { start, end } : undefined
    },
    mentionOf(document, span) {
      const { start, end } = rangeOf(document, span)
      return [fromUtf16(start), fromUtf16(end)]
    },
  }
}
