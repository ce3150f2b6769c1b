/** A number for each word of a sentence. A typed array of this size takes much longer to allocate. */
export type Column = number[]

export const column = (length: number, value: number): Column => new Array<number>(length).fill(value)
