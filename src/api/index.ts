// `anaphora` in browsers.
import { browserPlatform } from './browser-platform.ts'
import { ALL_ENGINES } from './engines.ts'
import { functionsFor } from './functions.ts'

export * from './public.ts'
export const { createResolver, resolve, rewrite, chunk, entities, anaphoricity } = functionsFor(
  browserPlatform,
  ALL_ENGINES,
)
