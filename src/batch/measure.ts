import { AnaphoraError, messageOf } from '../document/error.ts'
import { readText } from '../node/files.ts'

export const SIZE_UNITS = ['characters', 'words', 'bytes'] as const

/** What the size of a chunk counts. Unlike a function, it can be sent to a worker. */
export type SizeUnit = (typeof SIZE_UNITS)[number] | { readonly tokenizer: string }

export type Measure = (text: string) => number

async function tokenCounter(file: string): Promise<Measure> {
  const [{ Tokenizer }, text] = await Promise.all([import('@huggingface/tokenizers'), readText(file)])
  try {
    const tokenizer = new Tokenizer(JSON.parse(text), {})
    // Special tokens count, since they take room in the model too.
    const count: Measure = (passage) => tokenizer.encode(passage).ids.length
    count('a')
    return count
  } catch (cause) {
    const message = `this is not a tokenizer (${messageOf(cause).slice(0, 100)}). Give the tokenizer.json of a Hugging Face model.`
    throw new AnaphoraError('bad-input', message, { file, cause })
  }
}

/** The library's `measure` option, which counts characters by default. */
export async function measureOf(unit: SizeUnit = 'characters'): Promise<Measure | undefined> {
  if (typeof unit === 'object') return tokenCounter(unit.tokenizer)
  if (unit === 'words') return (text) => text.match(/\S+/g)?.length ?? 0
  return unit === 'bytes' ? (text) => Buffer.byteLength(text) : undefined
}
