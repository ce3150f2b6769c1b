// `anaphora` in Node.
import { ALL_ENGINES } from '../api/engines.ts'
import { functionsFor } from '../api/functions.ts'
import { nodePlatform } from './platform.ts'

export * from '../api/public.ts'
export const { createResolver, resolve, rewrite, chunk, entities, anaphoricity } = functionsFor(
  nodePlatform,
  ALL_ENGINES,
)
