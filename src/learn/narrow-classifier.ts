import type { FeatureList } from './hash.ts'
import type { Classifier, SparseWeights } from './sparse-weights.ts'

// A feature takes one 32-bit slot, as near after its home as the features before it allow. The top 21 bits of its hash
// are its home. From the top, a slot holds:
//   3 bits    1 + its distance from home
//   11 bits   the rest of its hash, inverted
//   9 + 9     the second and third class's weights, less the first's
// The 14 upper bits are its mark. A search passes the slots whose marks are above its own, which hold lower hashes.
const REST_BITS = 11
const REST = (1 << REST_BITS) - 1
const STEP = 1 << REST_BITS
const MARK_SHIFT = 18
const FARTHEST = 6
const MARK_LIMIT = (FARTHEST + 2) * STEP

/** For up to three classes. The parser's time goes on waiting for memory, so a feature costs one small access. */
export class NarrowClassifier implements Classifier {
  private readonly slots = new Int32Array((1 << (32 - REST_BITS)) + FARTHEST + 1)
  /** The weights of the few features that would lie too far from home. */
  private readonly spilt = new Map<number, number>()
  private readonly firstSlots = new Int32Array(256)
  private readonly scores: Float32Array

  constructor({ gaps, sizes, classes, weights }: SparseWeights, classCount: number) {
    this.scores = new Float32Array(classCount)
    const { slots } = this
    for (let feature = 0, key = 0, entry = 0, free = 0; feature < gaps.length; feature++) {
      key = (key + gaps[feature]!) | 0
      let second = 0
      let third = 0
      for (const end = entry + sizes[feature]!; entry < end; entry++) {
        const weight = weights[entry]!
        const label = classes[entry]!
        second += label === 1 ? weight : label === 0 ? -weight : 0
        third += label === 2 ? weight : label === 0 ? -weight : 0
      }
      const packed = ((second & 511) << 9) | (third & 511)
      const home = key >>> REST_BITS
      if (free < home) free = home
      const mark = (free - home + 1) * STEP + (~key & REST)
      if (mark < MARK_LIMIT) slots[free++] = (mark << MARK_SHIFT) | packed
      else this.spilt.set(key, packed)
    }
  }

  score({ keys, length }: FeatureList): Float32Array {
    const { slots, firstSlots, scores } = this
    // With no branch between these reads, the processor overlaps their cache misses.
    for (let feature = 0; feature < length; feature++) firstSlots[feature] = slots[keys[feature]! >>> REST_BITS]!
    let second = 0
    let third = 0
    for (let feature = 0; feature < length; feature++) {
      const key = keys[feature]!
      let mark = STEP + (~key & REST)
      let slot = firstSlots[feature]!
      for (let at = key >>> REST_BITS; slot >>> MARK_SHIFT > mark; mark += STEP) slot = slots[++at]!
      if (mark >= MARK_LIMIT) slot = this.spilt.get(key) ?? 0
      else slot &= (((slot >>> MARK_SHIFT) ^ mark) - 1) >> 31
      second += (slot << 14) >> 23
      third += (slot << 23) >> 23
    }
    scores[1] = second
    scores[2] = third
    return scores
  }
}
