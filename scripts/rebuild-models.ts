// Rebuilds the shipped models but the networks: `npm run models`. Or only those named: `npm run models -- fast large`.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { progressBar } from '../src/cli/progress.ts'
import { note } from '../src/cli/terminal.ts'
import type { Trainer } from '../src/cli/trainer.ts'
import { messageOf, oneOf } from '../src/document/error.ts'
import { buildSyntaxModel, buildTypesModel } from './build-analysis.ts'
import { compileWordnet } from './compile-wordnet.ts'
import { buildAttribution } from './fit-attribution.ts'
import { buildNetwork } from './networks.ts'

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url))
const bar = progressBar()

/** Runs the `train` command, in a process that loads the parser as it has just been rebuilt. */
function train(args: readonly string[]): void {
  const command = [...process.execArgv, pathOf('../src/cli/main.ts'), 'train', ...args]
  if (spawnSync(process.execPath, command, { stdio: 'inherit' }).status !== 0) throw new Error('Training failed.')
}

async function trainEngine(engine: string): Promise<void> {
  const { trainer } = (await import(`../src/cli/train-${engine}.ts`)) as { trainer: Trainer }
  train([...trainer.shipped!, '--engine', engine, '--out', pathOf(`../models/${engine}.model`)])
}

/** These take Python and hours, so they are built only when named. */
const NETWORKS = ['large', 'neural']

/** In the order in which they depend on each other. */
const BUILDERS: Readonly<Record<string, () => Promise<unknown>>> = {
  syntax: () => buildSyntaxModel(bar.update),
  types: () => buildTypesModel(bar.update),
  wordnet: async () => compileWordnet(),
  attribution: buildAttribution,
  fast: () => trainEngine('fast'),
  bayes: () => trainEngine('bayes'),
  pairwise: () => trainEngine('pairwise'),
  large: () => buildNetwork('large', train),
  neural: () => buildNetwork('neural', train),
}

try {
  const asked = process.argv.slice(2).map((name) => oneOf('model', name, Object.keys(BUILDERS)))
  for (const [name, build] of Object.entries(BUILDERS)) {
    if (asked.length > 0 ? !asked.includes(name) : NETWORKS.includes(name)) continue
    await build()
    bar.stop()
    note(`Rebuilt ${name}`)
  }
} catch (error) {
  bar.stop()
  note(`error: ${messageOf(error)}`)
  process.exitCode = 1
}
