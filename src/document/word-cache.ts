import { detached } from './detach.ts'

const MOST_WORDS = 50_000
/** The tokenizer reads up to 64 characters and a space, and keeps what it is given, so those must be copies too. */
const LONGEST_WORD = 65

/** Remembers what `read` makes of each word, in bounded memory. It keeps no document's text alive. */
export function wordCache<T extends object>(read: (word: string) => T): (word: string) => T {
  const cache = new Map<string, T>()
  function add(given: string): T {
    if (given.length > LONGEST_WORD) return read(given)
    if (cache.size >= MOST_WORDS) cache.clear()
    const word = detached(given)
    return cache.set(word, read(word)).get(word)!
  }
  return (word) => cache.get(word) ?? add(word)
}
