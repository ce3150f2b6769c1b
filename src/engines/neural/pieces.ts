import { Tokenizer } from '@huggingface/tokenizers'
import { detached } from '../../document/detach.ts'
import type { Document } from '../../document/document.ts'

const PIECES_PER_WORD = 8
const CHARACTERS_PER_WORD = 64
const CACHED_WORDS = 50_000
/** A sentence with more pieces than this is cut, so that any text fits the encoder's windows. */
export const SEGMENT_PIECES = 160

/** The encoder's vocabulary of word pieces. */
export interface Vocabulary {
  readonly open: number
  readonly close: number
  readonly mask: number
  /** At least one piece, and no more than a few. */
  piecesOf(form: string): readonly number[]
}

/** `definition` is the content of a `tokenizer.json` in BERT's style. */
export function loadVocabulary(definition: string): Vocabulary {
  const tokenizer = new Tokenizer(JSON.parse(definition) as object, {})
  const idOf = (token: string): number => tokenizer.token_to_id(token) ?? 0
  const cache = new Map<string, readonly number[]>()
  const split = (form: string): readonly number[] => {
    // The space keeps a user's "[SEP]" from being read as the special token.
    const plain = form
      .replace(/[‘’`]/g, "'")
      .replace(/[“”]|''/g, '"')
      .replaceAll('[', '[ ')
    const { ids } = tokenizer.encode(plain, { add_special_tokens: false })
    return ids.length > 0 ? ids.slice(0, PIECES_PER_WORD) : [idOf('[UNK]')]
  }
  return {
    open: idOf('[CLS]'),
    close: idOf('[SEP]'),
    mask: idOf('[MASK]'),
    piecesOf(whole) {
      const form = whole.slice(0, CHARACTERS_PER_WORD)
      let pieces = cache.get(form)
      if (!pieces) {
        if (cache.size >= CACHED_WORDS) cache.clear()
        // The tokenizer has a cache too.
        const copy = detached(form)
        pieces = split(copy)
        cache.set(copy, pieces)
      }
      return pieces
    },
  }
}

/** A document as the encoder reads it. */
export interface Pieces {
  readonly ids: Int32Array
  /** [words + 1]: where each word begins in `ids`. */
  readonly wordStarts: Int32Array
  /** [segments + 1]: the word that begins each sentence, or each part of a very long one. */
  readonly segmentStarts: Int32Array
}

export function splitIntoPieces({ words, sentences }: Document, vocabulary: Vocabulary): Pieces {
  const ids: number[] = []
  const wordStarts = new Int32Array(words.length + 1)
  words.forEach(({ form }, word) => {
    ids.push(...vocabulary.piecesOf(form))
    wordStarts[word + 1] = ids.length
  })
  const segmentStarts: number[] = []
  for (const sentence of sentences) {
    for (let start = sentence.start; start < sentence.end; ) {
      segmentStarts.push(start)
      let end = start + 1
      let pause = start
      for (; end < sentence.end && wordStarts[end + 1]! - wordStarts[start]! <= SEGMENT_PIECES; end++) {
        if (/^[,;:—–]$/.test(words[end]!.form)) pause = end + 1
      }
      start = end < sentence.end && pause > (start + end) / 2 ? pause : end
    }
  }
  return { ids: Int32Array.from(ids), wordStarts, segmentStarts: Int32Array.from([...segmentStarts, words.length]) }
}
