import type { SparseWeights } from './sparse-weights.ts'

// A classifier's memory, as `kernel.wat` reads it. Scoring mostly waits for memory, so a feature takes one cache line.
//
// A bucket has eight hashes and then their eight entries. A feature lies in its home bucket or, if that was full, in
// the first after it with room. An entry is 0 for a free place. If it is odd, it is 1 + the address of a row, which
// has a byte for each class. Otherwise it holds up to two weights: each half is a weight's byte above twice its class.

/** The addresses of a decision's hashes, of its 16-bit scores, and of the rows. The kernel works in between. */
export const KEYS = 0
export const SCORES = 3072
const ROWS = 4096

/** 256 weights of 8 bits cannot overflow a score. */
export const MOST_FEATURES = 256
const BUCKET_BYTES = 64
export const PLACES = 8
/** Features for each bucket, which leaves one bucket in ten full. */
const LOAD = 4.5
const MOST_INLINE_CLASSES = 128

export interface TableLayout {
  readonly rowBytes: number
  /** The address of the first bucket, and how many are some feature's home. */
  readonly buckets: number
  readonly homes: number
  readonly byteLength: number
}

const mostInline = (classCount: number): number => (classCount <= MOST_INLINE_CLASSES ? 2 : 0)
const roundedUp = (bytes: number, unit: number): number => Math.ceil(bytes / unit) * unit

export const homeOf = (key: number, homes: number): number => ((key >>> 0) * (homes / 2 ** 32)) | 0

export function layoutOf({ sizes }: SparseWeights, classCount: number): TableLayout {
  const inline = mostInline(classCount)
  let rows = 0
  for (let feature = 0; feature < sizes.length; feature++) if (sizes[feature]! > inline) rows++
  const rowBytes = roundedUp(classCount, 8)
  const buckets = roundedUp(ROWS + rows * rowBytes, BUCKET_BYTES)
  const homes = Math.ceil((sizes.length + 1) / LOAD)
  // There is room for every feature to overflow the last home. Pages that stay untouched cost nothing.
  const spare = Math.ceil(sizes.length / PLACES) + 1
  return { rowBytes, buckets, homes, byteLength: buckets + (homes + spare) * BUCKET_BYTES }
}

export function fillTable(memory: ArrayBuffer, layout: TableLayout, sparse: SparseWeights, classCount: number): void {
  const { gaps, sizes, classes, weights } = sparse
  const { rowBytes, buckets, homes } = layout
  const inline = mostInline(classCount)
  const bytes = new Int8Array(memory)
  const places = new Int32Array(memory, buckets)
  for (let feature = 0, key = 0, next = 0, row = ROWS, free = 0; feature < gaps.length; feature++) {
    key = (key + gaps[feature]!) | 0
    const end = next + sizes[feature]!
    let entry = 0
    if (end - next > inline) {
      for (; next < end; next++) bytes[row + classes[next]!] = weights[next]!
      entry = row + 1
      row += rowBytes
    }
    for (; next < end; next++) entry = (entry << 16) | ((weights[next]! & 255) << 8) | (classes[next]! << 1)
    if (entry === 0) continue
    // The hashes ascend, and so do their homes.
    free = Math.max(free, homeOf(key, homes) * PLACES)
    const place = 2 * free - (free % PLACES)
    places[place] = key
    places[place + PLACES] = entry
    free++
  }
}
