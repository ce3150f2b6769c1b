/** A copy of a string, for a cache that outlives a document: a slice can keep its whole text alive. */
export const detached = (slice: string): string => slice.split('').join('')
