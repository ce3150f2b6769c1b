import { hashString, mix } from '../learn/hash.ts'

/**
 * The tenth of a corpus's documents that the networks never learn from. The weights over a network are fitted on these:
 * on text that it has seen, they would learn to trust it too much.
 */
export function isSetAside(id: string): boolean {
  return (mix(hashString(id), 1) >>> 0) % 10 === 0
}
