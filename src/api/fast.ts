// `anaphora/fast` in browsers.
import * as fast from '../engines/fast/index.ts'
import { browserPlatform } from './browser-platform.ts'
import { functionsFor } from './functions.ts'

export * from './public.ts'
export const { createResolver, resolve, rewrite, chunk, entities, anaphoricity } = functionsFor(browserPlatform, {
  fast: async () => fast,
})
