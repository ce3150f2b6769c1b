// `anaphora/fast` in browsers.
import { browserPlatform } from './browser-platform.ts'
import { functionsFor } from './functions.ts'

export * from './public.ts'
export const { createResolver, resolve, rewrite, chunk, entities, anaphoricity } = functionsFor(browserPlatform, {
  fast: () => import('../engines/fast/index.ts'),
})
