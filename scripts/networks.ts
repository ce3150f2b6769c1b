// The recipes of the two networks, and the step that puts a trained one where it ships.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { readModel } from '../src/api/analysis.ts'
import { linkersToModel, neuralToModel, type ShippedNetwork } from '../src/engines/neural/model.ts'
import { decodeModel, encodeModel } from '../src/learn/model-file.ts'
import { readBytes, writeWhole } from '../src/node/files.ts'
import { readNeural } from '../src/train/neural/local.ts'
import { DEV } from './linkers.ts'

const pathOf = (relative: string): string => fileURLToPath(new URL(`../${relative}`, import.meta.url))

const FILES: Readonly<Record<ShippedNetwork, string>> = {
  large: pathOf('packages/large/large.model'),
  neural: pathOf('models/neural.model'),
}
const LARGEST_BYTES: Readonly<Record<ShippedNetwork, number>> = { large: 95e6, neural: 45e6 }
const FIRST_RELEASE = '507aa95'
const COMMON = `--dev ${DEV.join(' ')} --set-aside --seed 1`

const RECIPES: Readonly<Record<ShippedNetwork, string>> = {
  large: `gum:train:open ontogum:train:open litbank:train gap:train tne:train fantasycoref:train craft:train
    winogrande:train canard:train --drills 4500 --shares 37,19,13,6,4,3,6,5,7
    --encoder FacebookAI/roberta-base --frozen 0.42 --learning-rate 0.00007 --steps 1050 ${COMMON}`,
  neural: `gum:train:open ontogum:train:open litbank:train gap:train fantasycoref:train winogrande:train canard:train
    --drills 6000 --shares 31,15,12,3,4,12,23 --predicted-mentions --learning-rate 0.00008 --steps 1000 ${COMMON}`,
}

/** Writes a trained model as a shipped network, and its small weights as a file of their own. */
export async function shipNetwork(name: ShippedNetwork, trained: string): Promise<void> {
  const { model } = await readNeural(pathToFileURL(trained))
  const { provenance } = await readModel(readBytes, pathToFileURL(trained))
  const bytes = await encodeModel(neuralToModel({ ...model, shippedAs: name }, provenance))
  if (bytes.length > LARGEST_BYTES[name]) throw new Error(`${name} has ${bytes.length} bytes, which is too many.`)
  await writeWhole(FILES[name], bytes)
  const linkers = linkersToModel(model, (await decodeModel(bytes)).id, provenance)
  await writeWhole(pathOf(`models/${name}-linking.model`), await encodeModel(linkers))
}

/** `train` runs the command with the given arguments. A run that is stopped goes on from `checkpoints/`. */
export async function buildNetwork(name: ShippedNetwork, train: (args: readonly string[]) => void): Promise<void> {
  const work = pathOf(`checkpoints/${name}`)
  const [base, out] = [join(work, 'released.model'), join(work, 'trained.model')]
  const args = [...RECIPES[name].split(/\s+/), '--engine', 'neural', '--work', work, '--out', out]
  if (name === 'neural') {
    const show = ['show', `${FIRST_RELEASE}:models/neural.model`]
    if (!existsSync(base)) await writeWhole(base, execFileSync('git', show, { maxBuffer: LARGEST_BYTES.neural }))
    args.push('--base', base)
  }
  train(args)
  await shipNetwork(name, out)
}
