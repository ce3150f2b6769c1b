// `anaphora/readers` in Node.
import { readersFor } from '../api/documents.ts'
import { nodePlatform } from './platform.ts'

export type { FileSource, ReadOptions, ReadTableOptions, Table } from '../api/documents.ts'
export const { readDocument, readTable } = readersFor(nodePlatform)
