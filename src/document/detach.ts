/** V8 copies a slice that is shorter than this. */
const SHORTEST_SLICE = 13

/** A copy of a string, for a cache that outlives a document: a slice can keep its whole text alive. */
export const detached = (slice: string): string => (slice.length < SHORTEST_SLICE ? slice : slice.split('').join(''))
