/** FNV-1a over UTF-16 units. Stored models depend on these functions, so they must never change. */
export function hashString(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 | 0
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash
}

/** Combines two hashes or small integers; their order matters. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.imul(value, 0x9e3779b1)
  return Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b)
}

/** The features of one decision. A feature's template is its place in the order of the calls to `add`. */
export class FeatureList {
  readonly keys: Int32Array
  length = 0

  constructor(capacity: number) {
    this.keys = new Int32Array(capacity)
  }

  clear(): void {
    this.length = 0
  }

  add(a: number, b = 0, c = 0, d = 0): void {
    const blend =
      Math.imul(a, 0x27d4eb2f) + Math.imul(b ^ (b >>> 7), 0x165667b1) + Math.imul(c ^ (c >>> 11), 0x7feb352d)
    this.keys[this.length] = mix((blend + Math.imul(d ^ (d >>> 5), 0x846ca68b)) | 0, this.length + 1)
    this.length++
  }
}
