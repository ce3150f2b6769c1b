/**
 * A copy of a string, for a cache that outlives a document: a slice can keep its whole text alive. The copy also has one
 * byte a character wherever that will do, and is then much quicker to match and to put in lower case.
 */
export const detached = (slice: string): string => slice.split('').join('')
