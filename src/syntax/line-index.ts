import { hashString } from '../learn/hash.ts'

/** Finds a word's line in a list, or gives -1. It makes no string for a line, so it is ready long before a `Map`. */
export function lineFinder(list: string, lineCount: number): (word: string) => number {
  const bits = Math.ceil(Math.log2(2 * lineCount + 2))
  const homeOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - bits)
  const lastSlot = (1 << bits) - 1
  /** A line's number plus one. */
  const slots = new Int32Array(1 << bits)
  const starts = new Int32Array(lineCount + 1)
  for (let line = 0, start = 0; line < lineCount; line++) {
    const end = line + 1 < lineCount ? list.indexOf('\n', start) : list.length
    let slot = homeOf(hashString(list, start, end))
    while (slots[slot] !== 0) slot = (slot + 1) & lastSlot
    slots[slot] = line + 1
    starts[line + 1] = start = end + 1
  }
  return (word) => {
    for (let slot = homeOf(hashString(word)); slots[slot] !== 0; slot = (slot + 1) & lastSlot) {
      const line = slots[slot]! - 1
      if (starts[line + 1]! - starts[line]! === word.length + 1 && list.startsWith(word, starts[line])) return line
    }
    return -1
  }
}
