// What only some calls need is loaded by the first of them, which keeps it out of a page's first script.

import { supervise } from '../document/steps.ts'
import type { ChunkResult, RewriteResult } from '../rewrite/types.ts'
import type * as chunking from './chunking.ts'
import type * as rewriting from './rewriting.ts'
import type * as stored from './stored-result.ts'

export function isStoredResult(input: unknown): input is stored.StoredResult {
  return typeof input === 'object' && input !== null && (input as Partial<stored.StoredResult>).entities !== undefined
}

export const readStoredResult: typeof stored.readStoredResult = async (...given) =>
  (await import('./stored-result.ts')).readStoredResult(...given)

export const rewriteOf = async (...given: Parameters<typeof rewriting.rewriteOf>): Promise<RewriteResult> =>
  supervise((await import('./rewriting.ts')).rewriteOf(...given), { signal: given[1].signal })

export const chunksOf = async (...given: Parameters<typeof chunking.chunksOf>): Promise<ChunkResult> =>
  (await import('./chunking.ts')).chunksOf(...given)
