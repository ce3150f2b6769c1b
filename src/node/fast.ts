// `anaphora/fast` in Node.
import { functionsFor } from '../api/functions.ts'
import * as fast from '../engines/fast/index.ts'
import { nodePlatform } from './platform.ts'

export * from '../api/public.ts'
export const { createResolver, resolve, rewrite, chunk, entities, anaphoricity } = functionsFor(nodePlatform, {
  fast: async () => fast,
})
