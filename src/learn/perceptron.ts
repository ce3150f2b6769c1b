import type { FeatureList } from './hash.ts'
import { KeyTable } from './key-table.ts'
import type { Random } from './random.ts'
import type { Classifier, SparseWeights } from './sparse-weights.ts'

export interface PerceptronOptions {
  readonly classCount: number
  /** How far a right class must lead the best wrong one for no update to be made. */
  readonly margin: number
  /** The share of features hidden from each training decision, which spreads the weight over redundant ones. */
  readonly dropout: number
  readonly random: Random
}

const LARGEST_WEIGHT = 127

/** A multiclass averaged perceptron (Collins 2002) with a margin. A feature takes memory only once it is updated. */
export class Perceptron implements Classifier {
  private readonly options: PerceptronOptions
  private readonly rowOf = new KeyTable()
  private readonly keys: number[] = []
  private readonly scores: Float32Array
  private readonly rows = new Int32Array(256)
  private weights = new Int16Array(1 << 16)
  /** The sum of each update times its step, from which the average follows (Daumé 2006). */
  private moments = new Float32Array(1 << 16)
  private step = 1

  constructor(options: PerceptronOptions) {
    this.options = options
    this.scores = new Float32Array(options.classCount)
  }

  /** Scores a training decision. It removes the dropped features from the list. */
  score(features: FeatureList): Float32Array {
    const { scores, weights, rows, rowOf } = this
    const { keys } = features
    const { dropout, random, classCount } = this.options
    for (let drops = Math.floor(features.length * dropout + random()); drops > 0; drops--) {
      keys[Math.floor(random() * features.length)] = keys[--features.length]!
    }
    scores.fill(0)
    for (let feature = 0; feature < features.length; feature++) rows[feature] = rowOf.get(keys[feature]!)
    for (let feature = 0; feature < features.length; feature++) {
      const row = rows[feature]!
      if (row >= 0) for (let label = 0; label < classCount; label++) scores[label]! += weights[row + label]!
    }
    return scores
  }

  /** Learns from the decision just scored, given its best right class and its best wrong one. */
  learn(features: FeatureList, right: number, wrong: number): void {
    this.step++
    if (wrong < 0 || right < 0 || this.scores[right]! - this.scores[wrong]! > this.options.margin) return
    for (let feature = 0; feature < features.length; feature++) {
      const row = this.rowFor(features.keys[feature]!)
      this.weights[row + right]!++
      this.weights[row + wrong]!--
      this.moments[row + right]! += this.step
      this.moments[row + wrong]! -= this.step
    }
  }

  /** Scores and learns a decision that has one right class. Returns the class that it would have chosen. */
  teach(features: FeatureList, right: number): number {
    const scores = this.score(features)
    let wrong = -1
    for (let label = 0; label < scores.length; label++) {
      if (label !== right && (wrong < 0 || scores[label]! > scores[wrong]!)) wrong = label
    }
    this.learn(features, right, wrong)
    return wrong < 0 || scores[right]! > scores[wrong]! ? right : wrong
  }

  /** The averaged weights in one byte each, without those nearer to zero than `floor`. */
  averaged(floor: number): SparseWeights {
    const { classCount } = this.options
    const average = (index: number): number => this.weights[index]! - this.moments[index]! / this.step
    let largest = 1
    for (let index = 0; index < this.keys.length * classCount; index++)
      largest = Math.max(largest, Math.abs(average(index)))
    const [gaps, sizes, classes, weights]: [number[], number[], number[], number[]] = [[], [], [], []]
    let previous = 0
    for (const key of Uint32Array.from(this.keys).sort()) {
      const row = this.rowOf.get(key | 0)
      const before = weights.length
      for (let label = 0; label < classCount; label++) {
        const weight = Math.round((average(row + label) * LARGEST_WEIGHT) / largest)
        if (weight === 0 || Math.abs(average(row + label)) < floor) continue
        classes.push(label)
        weights.push(weight)
      }
      if (weights.length === before) continue
      gaps.push(key - previous)
      sizes.push(weights.length - before)
      previous = key
    }
    return {
      gaps: Uint32Array.from(gaps),
      sizes: Uint8Array.from(sizes),
      classes: Uint8Array.from(classes),
      weights: Int8Array.from(weights),
    }
  }

  private rowFor(key: number): number {
    const known = this.rowOf.get(key)
    if (known >= 0) return known
    const row = this.keys.length * this.options.classCount
    this.keys.push(key)
    this.rowOf.add(key, row)
    if (row + this.options.classCount > this.weights.length) {
      const [weights, moments] = [this.weights, this.moments]
      this.weights = new Int16Array(weights.length * 2)
      this.moments = new Float32Array(weights.length * 2)
      this.weights.set(weights)
      this.moments.set(moments)
    }
    return row
  }
}
