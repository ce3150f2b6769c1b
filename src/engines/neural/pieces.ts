import { Tokenizer } from '@huggingface/tokenizers'
import type { ParsedDocument, ParsedWord } from '../../document/document.ts'
import { AnaphoraError } from '../../document/error.ts'
import { wordCache } from '../../document/word-cache.ts'

const PIECES_PER_WORD = 8
const CHARACTERS_PER_WORD = 64
/** A sentence with more pieces than this is cut, so that any text fits the encoder's windows. */
export const SEGMENT_PIECES = 160

/** How an encoder takes its text. It is stored with the network. */
export interface EncoderInput {
  /** The most pieces of text in a window. */
  readonly windowPieces: number
  /** How much of the text that was read last is read again, so that a window's first mentions have a context. */
  readonly overlapPieces: number
  readonly special: Readonly<Record<'open' | 'close' | 'mask' | 'unknown', string>>
}

export const BERT_INPUT: EncoderInput = {
  windowPieces: 382,
  overlapPieces: 48,
  special: { open: '[CLS]', close: '[SEP]', mask: '[MASK]', unknown: '[UNK]' },
}

/** The encoder's vocabulary of word pieces. */
export interface Vocabulary extends Omit<EncoderInput, 'special'> {
  readonly open: number
  readonly close: number
  readonly mask: number
  /** At least one piece, and no more than a few. `isJoined` says that no space comes before the word. */
  piecesOf(form: string, isJoined?: boolean): readonly number[]
}

/** `definition` is the content of a `tokenizer.json`, with word pieces as in BERT or byte pairs as in RoBERTa. */
export function loadVocabulary(definition: string, { special, ...windows }: EncoderInput): Vocabulary {
  const parsed = JSON.parse(definition) as { pre_tokenizer?: { type?: string } }
  // Without its added tokens, it reads a user's "[SEP]" or "<s>" as plain text.
  const tokenizer = new Tokenizer({ ...parsed, added_tokens: [] }, {})
  const readsSpaces = parsed.pre_tokenizer?.type === 'ByteLevel'
  const idOf = (piece: string): number => {
    const id = tokenizer.token_to_id(piece)
    if (id === undefined) throw new AnaphoraError('damaged-model', `The encoder's vocabulary has no piece "${piece}".`)
    return id
  }
  const unknown = idOf(special.unknown)
  const split = wordCache((form): readonly number[] => {
    const plain = form.replace(/[‘’`]/g, "'").replace(/[“”]|''/g, '"')
    const { ids } = tokenizer.encode(plain, { add_special_tokens: false })
    return ids.length > 0 ? ids.slice(0, PIECES_PER_WORD) : [unknown]
  })
  return {
    ...windows,
    open: idOf(special.open),
    close: idOf(special.close),
    mask: idOf(special.mask),
    piecesOf: (whole, isJoined) => split((readsSpaces && !isJoined ? ' ' : '') + whole.slice(0, CHARACTERS_PER_WORD)),
  }
}

const JOINS_LEFT = /^(?:[.,;:!?)\]%”’]+|n['’]t|['’](?:s|d|m|re|ve|ll))$/i
const JOINS_RIGHT = /^[([$“‘]$/

/** Whether English is written with no space between two words. The text cannot say: many corpora have only tokens. */
function areJoined(previous: ParsedWord | undefined, { form, xpos }: ParsedWord): boolean {
  if (JOINS_LEFT.test(form) || xpos === "''" || xpos === 'POS' || xpos === 'HYPH') return true
  return (
    previous !== undefined && (JOINS_RIGHT.test(previous.form) || previous.xpos === '``' || previous.xpos === 'HYPH')
  )
}

/** A document as the encoder reads it. */
export interface Pieces {
  readonly ids: Int32Array
  /** [words + 1]: where each word begins in `ids`. */
  readonly wordStarts: Int32Array
  /** [segments + 1]: the word that begins each sentence, or each part of a very long one. */
  readonly segmentStarts: Int32Array
}

export function splitIntoPieces({ words, sentences }: ParsedDocument, vocabulary: Vocabulary): Pieces {
  const ids: number[] = []
  const wordStarts = new Int32Array(words.length + 1)
  words.forEach((word, at) => {
    ids.push(...vocabulary.piecesOf(word.form, areJoined(words[at - 1], word)))
    wordStarts[at + 1] = ids.length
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
