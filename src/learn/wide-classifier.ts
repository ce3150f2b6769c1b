import type { FeatureList } from './hash.ts'
import type { Classifier, SparseWeights } from './sparse-weights.ts'

/** The top 17 bits of a hash choose a bucket, and its low 16 tell the bucket's features apart. */
const BUCKET_SHIFT = 15
/** From this many weights on, adding a whole row is quicker than adding each. */
const DENSE_SIZE = 14
const MOST_ROWS = 2 ** 15

/** Two classes share a 32-bit sum, the odd one in its upper half. 256 weights of 8 bits cannot overflow a half. */
const paired = (weight: number, label: number): number => weight << ((label & 1) << 4)

/** For many classes. The few features that most decisions have are whole rows, and all others are short lists. */
export class WideClassifier implements Classifier {
  /** Where each bucket begins in `records`. */
  private readonly buckets = new Int32Array((1 << (32 - BUCKET_SHIFT)) + 1)
  /** For each feature its hash, and then either minus its row, or a count and so many of `weight << 8 | class`. */
  private readonly records: Int16Array
  /** [rows, pairs of classes]. Row 0 is all zeros. */
  private readonly rows: Int32Array
  private readonly sums: Int32Array
  private readonly scores: Float32Array
  private readonly firstHashes = new Int32Array(256)
  private readonly chosenRows = new Int32Array(256 + 3)

  constructor({ gaps, sizes, classes, weights }: SparseWeights, classCount: number) {
    const width = Math.ceil(classCount / 2)
    const rowCount = Math.min(MOST_ROWS, 1 + Math.floor(weights.length / DENSE_SIZE))
    const { buckets } = this
    const records = new Int16Array(2 * gaps.length + weights.length + 1)
    const rows = new Int32Array(rowCount * width)
    let bucket = 0
    let at = 0
    for (let feature = 0, key = 0, entry = 0, row = 1; feature < gaps.length; feature++) {
      key = (key + gaps[feature]!) | 0
      while (bucket <= key >>> BUCKET_SHIFT) buckets[bucket++] = at
      const size = sizes[feature]!
      const end = entry + size
      records[at++] = key
      if (size >= DENSE_SIZE && row < rowCount) {
        for (; entry < end; entry++)
          rows[row * width + (classes[entry]! >> 1)]! += paired(weights[entry]!, classes[entry]!)
        records[at++] = -row++
      } else {
        records[at++] = size
        for (; entry < end; entry++) records[at++] = (weights[entry]! << 8) | classes[entry]!
      }
    }
    buckets.fill(at, bucket)
    this.records = records
    this.rows = rows
    this.sums = new Int32Array(width)
    this.scores = new Float32Array(classCount)
  }

  score({ keys, length }: FeatureList): Float32Array {
    const { buckets, records, rows, sums, scores, firstHashes, chosenRows } = this
    const width = sums.length
    // With no branch between these reads, the processor overlaps their cache misses.
    for (let feature = 0; feature < length; feature++)
      firstHashes[feature] = records[buckets[keys[feature]! >>> BUCKET_SHIFT]!]!
    for (let pair = 0; pair < width; pair++) sums[pair] = 0
    let chosen = 0
    for (let feature = 0; feature < length; feature++) {
      const key = keys[feature]!
      const hash = (key << 16) >> 16
      const end = buckets[(key >>> BUCKET_SHIFT) + 1]!
      let at = buckets[key >>> BUCKET_SHIFT]!
      for (let found = firstHashes[feature]!; at < end && found !== hash; found = records[at]!)
        at += 2 + Math.max(records[at + 1]!, 0)
      if (at === end) continue
      const size = records[at + 1]!
      if (size < 0) chosenRows[chosen++] = -size * width
      for (let entry = at + 2; entry < at + 2 + size; entry++) {
        const packed = records[entry]!
        const pair = (packed & 255) >> 1
        sums[pair] = (sums[pair]! + paired(packed >> 8, packed)) | 0
      }
    }
    chosenRows[chosen] = chosenRows[chosen + 1] = chosenRows[chosen + 2] = 0
    for (let next = 0; next < chosen; next += 4) {
      const a = chosenRows[next]!
      const b = chosenRows[next + 1]!
      const c = chosenRows[next + 2]!
      const d = chosenRows[next + 3]!
      for (let pair = 0; pair < width; pair++)
        sums[pair] = (sums[pair]! + rows[a + pair]! + rows[b + pair]! + rows[c + pair]! + rows[d + pair]!) | 0
    }
    for (let label = 0; label < scores.length; label += 2) scores[label] = (sums[label >> 1]! << 16) >> 16
    // A negative lower half has borrowed one from the upper.
    for (let label = 1; label < scores.length; label += 2) scores[label] = (sums[label >> 1]! + 0x8000) >> 16
    return scores
  }
}
