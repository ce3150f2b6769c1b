import { KERNEL_BYTES } from './kernel-bytes.ts'
import { homeOf, KEYS, MOST_FEATURES, PLACES, SCORES, type TableLayout } from './weight-table.ts'

/** The memory of a table of weights, and the code that reads it. */
export interface Kernel {
  readonly memory: ArrayBuffer
  /** Sets the scores to the sums of the weights of the first `count` hashes. */
  sum(count: number): void
}

const PAGE_BYTES = 65_536

/** `null` once the host has refused it, so that a page's policy is not offended again. */
let compiled: WebAssembly.Module | null | undefined

/** `undefined` where WebAssembly is forbidden, lacks SIMD or gets no memory. */
export function wasmKernel({ byteLength, ...constants }: TableLayout): Kernel | undefined {
  if (compiled === null) return undefined
  try {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BYTES), (byte) => byte.charCodeAt(0)))
    const pages = Math.ceil(byteLength / PAGE_BYTES)
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages })
    const { exports } = new WebAssembly.Instance(compiled, { table: { memory, ...constants } })
    return { memory: memory.buffer, sum: exports.sum as Kernel['sum'] }
  } catch {
    compiled ??= null
    return undefined
  }
}

export function plainKernel({ byteLength, rowBytes, buckets, homes }: TableLayout): Kernel {
  const memory = new ArrayBuffer(byteLength)
  const bytes = new Int8Array(memory)
  const keys = new Int32Array(memory, KEYS)
  const scores = new Int16Array(memory, SCORES, rowBytes)
  const places = new Int32Array(memory, buckets)
  const starts = new Int32Array(MOST_FEATURES)
  const firstKeys = new Int32Array(MOST_FEATURES)

  function entryOf(feature: number): number {
    const key = keys[feature]!
    if (firstKeys[feature] === key) return places[starts[feature]! + PLACES]!
    for (let bucket = starts[feature]!; ; bucket += 2 * PLACES) {
      for (let place = bucket; place < bucket + PLACES; place++)
        if (places[place] === key || places[place + PLACES] === 0) return places[place + PLACES]!
    }
  }

  function sum(count: number): void {
    scores.fill(0)
    // With no branch between these reads, their cache misses overlap.
    for (let feature = 0; feature < count; feature++) {
      starts[feature] = homeOf(keys[feature]!, homes) * 2 * PLACES
      firstKeys[feature] = places[starts[feature]!]!
    }
    for (let feature = 0; feature < count; feature++) {
      const entry = entryOf(feature)
      if (entry & 1) {
        for (let label = 0; label < rowBytes; label++) scores[label]! += bytes[entry - 1 + label]!
      } else {
        scores[(entry & 255) >> 1]! += (entry << 16) >> 24
        scores[((entry >> 16) & 255) >> 1]! += entry >> 24
      }
    }
  }
  return { memory, sum }
}
