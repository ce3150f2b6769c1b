import { type Kernel, plainKernel, wasmKernel } from './kernel.ts'
import { arrayOf, type ModelArray, type ModelFile } from './model-file.ts'
import type { Classifier, Scores, SparseWeights } from './sparse-weights.ts'
import { fillTable, KEYS, layoutOf, MOST_FEATURES, SCORES, type TableLayout } from './weight-table.ts'

export function bestClass(scores: Scores): number {
  let best = 0
  for (let label = 1, top = scores[0]!; label < scores.length; label++) {
    if (scores[label]! <= top) continue
    best = label
    top = scores[label]!
  }
  return best
}

const quickestKernel = (layout: TableLayout): Kernel => wasmKernel(layout) ?? plainKernel(layout)

export function sparseClassifier(weights: SparseWeights, classCount: number, kernelFor = quickestKernel): Classifier {
  const layout = layoutOf(weights, classCount)
  const { memory, sum } = kernelFor(layout)
  fillTable(memory, layout, weights, classCount)
  const given = new Int32Array(memory, KEYS, MOST_FEATURES)
  const scores = new Int16Array(memory, SCORES, classCount)
  return {
    score({ keys, length }) {
      given.set(keys)
      sum(length)
      return scores
    },
  }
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
