import type { Span } from '../../document/document.ts'
import type { FeatureSet } from './feature-set.ts'
import type { NetworkModel } from './model.ts'
import { PAIR_FEATURES } from './pair-features.ts'
import { loadVocabulary, type Pieces, type Vocabulary } from './pieces.ts'
import { MENTION_FEATURES } from './profile.ts'
import type { Matrix, Runtime } from './runtime.ts'
import { SPAN_FEATURES, type SpanCandidates } from './spans.ts'
import { WORD_FEATURES } from './word-features.ts'

export interface WindowEncoding {
  readonly window: Span
  /** [words, hidden] */
  readonly words: Float32Array
  /** [spans, schemes]: log-odds of being a mention. */
  readonly spanScores: Float32Array
  /** [words, head roles] */
  readonly headScores: Float32Array
  /** [words]: log-odds that a "her" is a possessive. Version 1 has none. */
  readonly possessiveScores?: Float32Array | undefined
}

/** The mentions of a window, and the pairs to score. Antecedents count through `mentions` and on into `memory`. */
export interface LinkQuery {
  /** [mentions, 3]: first word, last word and head, as positions in the document. */
  readonly mentions: readonly number[]
  readonly mentionFeatures: Uint8Array
  readonly memory: readonly Float32Array[]
  /** [pairs, 2]: anaphor and antecedent. */
  readonly pairs: readonly number[]
  readonly pairFeatures: Uint8Array
}

export interface LinkScores {
  /** [mentions, hidden] */
  readonly vectors: Float32Array
  /** [mentions, types] */
  readonly typeScores: Float32Array
  /** [pairs]: log-odds against the anaphor's being new. */
  readonly pairScores: Float32Array
}

/** The two graphs of a model, behind the shapes that they take. */
export interface Network {
  readonly vocabulary: Vocabulary
  /** Whether implausible pairs are left unscored. */
  readonly prunes: boolean
  encode(pieces: Pieces, window: Span, wordFeatures: Uint8Array, spans: SpanCandidates): Promise<WindowEncoding>
  link(encoding: WindowEncoding, query: LinkQuery): Promise<LinkScores>
  release(): Promise<void>
}

/** Rows of ids as rows of ones and zeros. Like `positionsIn`, it gives at least one row: not every operator takes none. */
function multiHot(ids: Uint8Array, { width, size }: FeatureSet, spare?: Matrix['values']): Matrix {
  const rows = ids.length / width
  const length = Math.max(rows, 1) * size
  const fits = spare && spare.buffer.byteLength >= length * Float32Array.BYTES_PER_ELEMENT
  const values = fits ? new Float32Array(spare.buffer, 0, length).fill(0) : new Float32Array(length)
  for (let row = 0, at = 0; row < rows; row++) {
    for (let feature = 0; feature < width; feature++) values[row * size + ids[at++]!] = 1
  }
  return { values, columns: size }
}

/** Triples of word positions, counted from the window's start and kept within it. */
function positionsIn({ start, end }: Span, positions: readonly number[]): Matrix {
  const values = new Int32Array(Math.max(positions.length, 3))
  for (let at = 0; at < positions.length; at++) values[at] = Math.max(0, Math.min(positions[at]!, end - 1) - start)
  return { values, columns: 3 }
}

export async function openNetwork(model: NetworkModel, runtime: Runtime, threads?: number) {
  const vocabulary = loadVocabulary(model.tokenizer, model.input)
  const reader = await runtime.open(model.reader, threads)
  const linker = await runtime.open(model.linker, threads)
  // The features of a window's pairs take megabytes. Allocating those anew has V8 collect the whole heap every few windows.
  let spare: Matrix['values'] | undefined
  const network: Network = {
    vocabulary,
    prunes: !model.scoresAllPairs,
    async encode({ ids, wordStarts }, window, wordFeatures, spans) {
      const { width } = WORD_FEATURES
      const offset = wordStarts[window.start]! - 1
      // The first and last pieces frame the window, and have no features.
      const features = new Uint8Array((wordStarts[window.end]! - offset + 1) * width)
      const wordPieces: number[] = []
      for (let word = window.start, at = 0; word < window.end; word++, at += width) {
        const [first, end] = [wordStarts[word]! - offset, wordStarts[word + 1]! - offset]
        for (let piece = first; piece < end; piece++) features.set(wordFeatures.subarray(at, at + width), piece * width)
        wordPieces.push(first, end - 1)
      }
      const own = ids.subarray(offset + 1, wordStarts[window.end])
      const framed = new Int32Array(own.length + 2).fill(vocabulary.close)
      framed[0] = vocabulary.open
      framed.set(own, 1)
      const { words, span_scores, head_scores, possessive_scores } = await reader.run({
        pieces: { values: framed },
        features: multiHot(features, WORD_FEATURES),
        word_pieces: { values: new Int32Array(wordPieces), columns: 2 },
        spans: positionsIn(window, spans.places),
        span_features: multiHot(spans.features.ids, SPAN_FEATURES),
      })
      return {
        window,
        words: words!,
        spanScores: span_scores!,
        headScores: head_scores!,
        possessiveScores: possessive_scores,
      }
    },
    async link({ window, words }, query) {
      const hidden = words.length / (window.end - window.start)
      const memory = new Float32Array(Math.max(query.memory.length, 1) * hidden)
      query.memory.forEach((vector, row) => {
        memory.set(vector, row * hidden)
      })
      const pairs = new Int32Array(query.pairs.length > 0 ? query.pairs : [0, 0])
      const sameWindow = new Float32Array(pairs.length / 2)
      for (let pair = 0; pair < sameWindow.length; pair++) {
        sameWindow[pair] = Number(pairs[2 * pair + 1]! < query.mentions.length / 3)
      }
      const pairFeatures = multiHot(query.pairFeatures, PAIR_FEATURES, spare)
      spare = undefined
      const { vectors, type_scores, pair_scores } = await linker.run({
        words: { values: words, columns: hidden },
        mentions: positionsIn(window, query.mentions),
        mention_features: multiHot(query.mentionFeatures, MENTION_FEATURES),
        memory: { values: memory, columns: hidden },
        pairs: { values: pairs, columns: 2 },
        pair_features: pairFeatures,
        same_window: { values: sameWindow, columns: 1 },
      })
      spare = pairFeatures.values
      return { vectors: vectors!, typeScores: type_scores!, pairScores: pair_scores! }
    },
    async release() {
      await Promise.all([reader.release(), linker.release()])
    },
  }
  return network
}
