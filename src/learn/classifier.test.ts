import { expect, test } from 'vitest'
import { sparseClassifier } from './classifier.ts'
import { FeatureList } from './hash.ts'
import { seededRandom } from './random.ts'

test.each([2, 3, 10, 71])('with %i classes, the scores differ as the sums of the weights do', (classCount) => {
  const random = seededRandom(classCount)
  const below = (limit) => Math.floor(random() * limit)
  // Crowded hashes overflow their slots and buckets. Both ends of the range are among them.
  const crowded = () => [0, 2 ** 31 - 40_000, 2 ** 32 - 80_000][below(3)] + below(80_000)
  const keys = [...new Set([0, 2 ** 32 - 1, ...Array.from({ length: 300 }, crowded)])].sort((a, b) => a - b)
  const rowOf = (density) => Array.from({ length: classCount }, () => (random() < density ? below(255) - 127 : 0))
  const rows = new Map(keys.map((key) => [key, rowOf(random() < 0.5 ? 0.1 : 0.9)]))
  const used = [...rows.values()].map((row) => [...row.entries()].filter(([, weight]) => weight !== 0))
  const weights = {
    gaps: Uint32Array.from(keys, (key, at) => key - (keys[at - 1] ?? 0)),
    sizes: Uint8Array.from(used, ({ length }) => length),
    classes: Uint8Array.from(used.flat(), ([label]) => label),
    weights: Int8Array.from(used.flat(), ([, weight]) => weight),
  }
  const classifier = sparseClassifier(weights, classCount)
  const differences = (scores) => Array.from(scores, (score) => score - scores[0])
  for (let trial = 0; trial < 200; trial++) {
    const given = Array.from({ length: below(96) }, () => (random() < 0.7 ? keys[below(keys.length)] : crowded()))
    const features = Object.assign(new FeatureList(96), { length: given.length })
    features.keys.set(given)
    const sums = rowOf(0).map((_, label) => given.reduce((sum, key) => sum + (rows.get(key)?.[label] ?? 0), 0))
    expect(differences(classifier.score(features))).toEqual(differences(sums))
  }
})
