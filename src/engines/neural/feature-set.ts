/** Rows of feature ids. A document has millions, for which plain arrays would keep the garbage collector busy. */
export class IdList {
  #ids = new Uint8Array(1024)
  #length = 0

  get ids(): Uint8Array {
    return this.#ids.subarray(0, this.#length)
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#ids.length) return
    const larger = new Uint8Array(4 * this.#ids.length)
    larger.set(this.#ids)
    this.#ids = larger
  }

  /** Adds a row that another list has made. */
  append(row: Uint8Array): void {
    this.#reserve(row.length)
    this.#ids.set(row, this.#length)
    this.#length += row.length
  }

  addRow(offsets: readonly number[], values: readonly number[]): void {
    this.#reserve(offsets.length)
    const ids = this.#ids
    const start = this.#length
    for (let feature = 0; feature < offsets.length; feature++)
      ids[start + feature] = offsets[feature]! + values[feature]!
    this.#length += offsets.length
  }
}

/** Categorical features that share one range of ids: each takes the next `count` of them. An id fits in a byte. */
export interface FeatureSet {
  /** How many features a row has. */
  readonly width: number
  /** How many ids there are in all. */
  readonly size: number
  /** Appends the ids of one row, given each feature's value in the order of declaration. */
  push(ids: IdList, values: readonly number[]): void
}

export function featureSet(counts: Readonly<Record<string, number>>): FeatureSet {
  const offsets: number[] = []
  let size = 0
  for (const count of Object.values(counts)) {
    offsets.push(size)
    size += count
  }
  return {
    width: offsets.length,
    size,
    push: (ids, values) => ids.addRow(offsets, values),
  }
}

export interface Categories<Input> {
  readonly count: number
  of(input: Input): number
}

/** Numbers labels from 1, and all others 0. Labels joined by `|` share a number. */
export function labels(list: string): Categories<string> {
  const groups = list.trim().split(/\s+/)
  const numbers = new Map(groups.flatMap((group, index) => group.split('|').map((label) => [label, index + 1])))
  return { count: groups.length + 1, of: (label) => numbers.get(label) ?? 0 }
}

/** Numbers a value by how many of the bounds it exceeds. */
export function buckets(...bounds: readonly number[]): Categories<number> {
  return {
    count: bounds.length + 1,
    of(value) {
      let bucket = 0
      while (bucket < bounds.length && value > bounds[bucket]!) bucket++
      return bucket
    },
  }
}
