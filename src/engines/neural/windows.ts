import type { Span } from '../../document/document.ts'
import type { Pieces, Vocabulary } from './pieces.ts'

/** The words that the encoder reads at once. */
export interface Window extends Span {
  /** The bounds, in words, of the segments that no earlier window has covered. */
  readonly fresh: Int32Array
}

export function windowsOf(
  { wordStarts, segmentStarts }: Pieces,
  { windowPieces, overlapPieces }: Pick<Vocabulary, 'windowPieces' | 'overlapPieces'>,
): Window[] {
  const piecesBetween = (from: number, to: number): number =>
    wordStarts[segmentStarts[to]!]! - wordStarts[segmentStarts[from]!]!
  const windows: Window[] = []
  const count = segmentStarts.length - 1
  for (let next = 0; next < count; ) {
    // The sentence just before is always kept, however long: it is where most pronouns point.
    let first = Math.max(0, next - 1)
    while (first > 0 && piecesBetween(first - 1, next) <= overlapPieces) first--
    let end = next + 1
    while (end < count && piecesBetween(first, end + 1) <= windowPieces) end++
    windows.push({
      start: segmentStarts[first]!,
      end: segmentStarts[end]!,
      fresh: segmentStarts.subarray(next, end + 1),
    })
    next = end
  }
  return windows
}
