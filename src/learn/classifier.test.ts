import { expect, onTestFinished, test, vi } from 'vitest'
import { assembleKernel } from '../../scripts/build-kernel.ts'
import { sparseClassifier } from './classifier.ts'
import { FeatureList } from './hash.ts'
import { plainKernel, wasmKernel } from './kernel.ts'
import { KERNEL_BYTES } from './kernel-bytes.ts'
import { seededRandom } from './random.ts'

test('the kernel that ships is the one that its source assembles to', async () => {
  expect(KERNEL_BYTES).toBe(await assembleKernel())
})

test('where WebAssembly is forbidden the sums are made in JavaScript, and it is asked for only once', async () => {
  const forbidden = vi.spyOn(WebAssembly, 'Module').mockImplementation(
    class {
      constructor() {
        throw new WebAssembly.CompileError('refused by the page')
      }
    },
  )
  onTestFinished(() => forbidden.mockRestore())
  vi.resetModules()
  const fresh = await import('./classifier.ts')
  const weights = { gaps: [7], sizes: [1], classes: [1], weights: [-5] }
  const features = Object.assign(new FeatureList(2), { length: 1 })
  features.keys[0] = 7
  for (const _ of [1, 2]) expect([...fresh.sparseClassifier(weights, 2).score(features)]).toEqual([0, -5])
  expect(forbidden).toHaveBeenCalledOnce()
})

const CASES = [wasmKernel, plainKernel].flatMap((kernel) =>
  [2, 3, 10, 71, 200].map((classCount) => ({ kernel, classCount })),
)

test.each(CASES)('$kernel.name sums the weights of $classCount classes', ({ kernel, classCount }) => {
  const random = seededRandom(classCount)
  const below = (limit) => Math.floor(random() * limit)
  // Crowded hashes overflow their buckets. Both ends of the range are among them.
  const crowded = () => [0, 2 ** 31 - 40_000, 2 ** 32 - 80_000][below(3)] + below(80_000)
  const keys = [...new Set([0, 2 ** 32 - 1, ...Array.from({ length: 300 }, crowded)])].sort((a, b) => a - b)
  const rowOf = (density) => Array.from({ length: classCount }, () => (random() < density ? below(255) - 127 : 0))
  const rows = new Map(keys.map((key) => [key, rowOf(random() < 0.5 ? 1.5 / classCount : 0.9)]))
  const used = [...rows.values()].map((row) => [...row.entries()].filter(([, weight]) => weight !== 0))
  const weights = {
    gaps: Uint32Array.from(keys, (key, at) => key - (keys[at - 1] ?? 0)),
    sizes: Uint8Array.from(used, ({ length }) => length),
    classes: Uint8Array.from(used.flat(), ([label]) => label),
    weights: Int8Array.from(used.flat(), ([, weight]) => weight),
  }
  const classifier = sparseClassifier(weights, classCount, kernel)
  for (let trial = 0; trial < 200; trial++) {
    const given = Array.from({ length: below(96) }, () => (random() < 0.7 ? keys[below(keys.length)] : crowded()))
    const features = Object.assign(new FeatureList(96), { length: given.length })
    features.keys.set(given)
    const sums = rowOf(0).map((_, label) => given.reduce((sum, key) => sum + (rows.get(key)?.[label] ?? 0), 0))
    expect([...classifier.score(features)]).toEqual(sums)
  }
})
