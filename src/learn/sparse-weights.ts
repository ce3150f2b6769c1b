import type { FeatureList } from './hash.ts'

export type Scores = ArrayLike<number>

/** A linear model over hashed features, trained or still learning. */
export interface Classifier {
  /** A score for each class. The array is reused by the next call. */
  score(features: FeatureList): Scores
}

/** Non-zero weights by feature: `sizes[n]` of the `classes` and `weights` belong to the nth feature. */
export interface SparseWeights {
  /** Each feature's hash less that of the one before, which compresses well. The hashes ascend. */
  readonly gaps: Uint32Array
  readonly sizes: Uint8Array
  readonly classes: Uint8Array
  readonly weights: Int8Array
}
