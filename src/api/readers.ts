// `anaphora/readers` in browsers.
import { browserPlatform } from './browser-platform.ts'
import { readersFor } from './documents.ts'

export type { FileSource, ReadOptions, ReadTableOptions, Table } from './documents.ts'
export const { readDocument, readTable } = readersFor(browserPlatform)
