import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { AnaphoraError } from '../document/error.ts'

const PACKAGE = 'anaphora-large'

/** The large model's file: in a clone, or in its own package. No path here is literal, lest a bundler follow it. */
export function largeModelPath(module: string = import.meta.url): string {
  const installed = createRequire(module).resolve.paths(PACKAGE) ?? []
  const clone = join(fileURLToPath(module), '..', '..', '..', 'packages', 'large')
  const folders = [clone, ...installed.map((folder) => join(folder, PACKAGE))]
  const path = folders.map((folder) => join(folder, 'large.model')).find(existsSync)
  if (path) return path
  throw new AnaphoraError(
    'missing-model',
    `The large model is a package of its own. Run "npm install ${PACKAGE}" beside anaphora.`,
  )
}
