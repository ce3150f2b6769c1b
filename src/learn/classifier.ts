import { arrayOf, type ModelArray, type ModelFile } from './model-file.ts'
import { NarrowClassifier } from './narrow-classifier.ts'
import type { Classifier, SparseWeights } from './sparse-weights.ts'
import { WideClassifier } from './wide-classifier.ts'

export function bestClass(scores: Float32Array): number {
  let best = 0
  for (let label = 1; label < scores.length; label++) if (scores[label]! > scores[best]!) best = label
  return best
}

/** Only the differences between its scores have a meaning. */
export function sparseClassifier(weights: SparseWeights, classCount: number): Classifier {
  return classCount <= 3 ? new NarrowClassifier(weights, classCount) : new WideClassifier(weights, classCount)
}

export function weightsToArrays(name: string, weights: SparseWeights): Record<string, ModelArray> {
  return Object.fromEntries(Object.entries(weights).map(([part, array]) => [`${name}.${part}`, array]))
}

export function weightsFromModel(model: ModelFile, name: string): SparseWeights {
  return {
    gaps: arrayOf(model, `${name}.gaps`, Uint32Array),
    sizes: arrayOf(model, `${name}.sizes`, Uint8Array),
    classes: arrayOf(model, `${name}.classes`, Uint8Array),
    weights: arrayOf(model, `${name}.weights`, Int8Array),
  }
}
