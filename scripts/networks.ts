// The recipes of the two networks, and the step that puts a trained one where it ships.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { readModel } from '../src/api/analysis.ts'
import { corporaFolder } from '../src/corpora/sources.ts'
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
const COMMON = `--engine neural --dev ${DEV.join(' ')} --set-aside`
const ALL_CORPORA = `gum:train:open ontogum:train:open litbank:train gap:train tne:train fantasycoref:train craft:train
  winogrande:train canard:train`
const STUDENT_CORPORA =
  'gum:train:open ontogum:train:open litbank:train gap:train fantasycoref:train winogrande:train canard:train'
const UNLABELLED = ['unlabelled', 'tne/train.jsonl.gz'].map((path) => join(corporaFolder(), path))

const flags = (text: string): string[] => `${COMMON} ${text}`.split(/\s+/)

/** The arguments of each stage. A later stage goes on from the one before it. */
const RECIPES: Readonly<Record<ShippedNetwork, readonly (readonly string[])[]>> = {
  large: [
    flags(`${ALL_CORPORA} --drills 4500 --shares 37,19,13,6,4,3,6,5,7
      --encoder FacebookAI/roberta-base --frozen 0.42 --learning-rate 0.00007 --steps 1050 --seed 1`),
    flags(`${ALL_CORPORA} --drills 6000 --shares 40,18,11,7,4,2,6,5,7
      --predicted-mentions --learning-rate 0.00005 --steps 900 --seed 2`),
  ],
  neural: [
    flags(`${STUDENT_CORPORA} --drills 6000 --shares 40,16,12,2,3,11,16 --learning-rate 0.00012 --steps 3600 --seed 1
      --teacher large --unlabelled-words 1500000 --unlabelled`).concat(UNLABELLED),
    flags(`${STUDENT_CORPORA} anaphora-chats:train anaphora-passages:train --drills 6000 --shares 26,9,8,1,5,2,33,8,8
      --predicted-mentions --learning-rate 0.0001 --steps 4400 --seed 2
      --teacher large --unlabelled-words 1200000 --unlabelled`).concat(UNLABELLED),
  ],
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

/** The default network goes on from the first release's. */
async function releasedModel(folder: string): Promise<string> {
  const path = join(folder, 'released.model')
  const show = ['show', `${FIRST_RELEASE}:models/neural.model`]
  if (!existsSync(path)) await writeWhole(path, execFileSync('git', show, { maxBuffer: LARGEST_BYTES.neural }))
  return path
}

/** `train` runs the command with the given arguments. A run that is stopped goes on from `checkpoints/`. */
export async function buildNetwork(name: ShippedNetwork, train: (args: readonly string[]) => void): Promise<void> {
  const folder = pathOf(`checkpoints/${name}`)
  let model = name === 'neural' ? await releasedModel(folder) : undefined
  for (const [stage, args] of RECIPES[name].entries()) {
    const work = join(folder, String(stage + 1))
    const out = `${work}.model`
    if (!existsSync(out)) train([...args, ...(model ? ['--base', model] : []), '--work', work, '--out', out])
    model = out
  }
  await shipNetwork(name, model!)
}
