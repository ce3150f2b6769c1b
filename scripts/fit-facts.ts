// Fits the weights of some facts in a shipped model, and leaves all its others alone:
// `npx tsx scripts/fit-facts.ts neural "another kind of it"`. The model may also be `large` or `fast`.
import { fileURLToPath } from 'node:url'
import { print, table } from '../src/cli/terminal.ts'
import { AnaphoraError } from '../src/document/error.ts'
import { fastFromModel, fastToModel } from '../src/engines/fast/model.ts'
import { linkersToModel } from '../src/engines/neural/model.ts'
import { scoreDocument } from '../src/engines/neural/scoring.ts'
import { decodeModel, encodeModel, type ModelFile } from '../src/learn/model-file.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import { readBytes, writeWhole } from '../src/node/files.ts'
import { generatedKeys, type Score, UNFITTED } from '../src/train/entity-model/fit.ts'
import { generateTexts } from '../src/train/entity-model/generated.ts'
import { isChat, type Sample, sampleOf } from '../src/train/entity-model/samples.ts'
import { fitFacts, type Schemes } from '../src/train/entity-model/weights.ts'
import { scoreWith } from '../src/train/fast/train.ts'
import { keysOf } from '../src/train/neural/fit.ts'
import { openLocally } from '../src/train/neural/local.ts'
import { fittingData, readShipped, SEED } from './linkers.ts'

const [name, ...facts] = process.argv.slice(2)
if (facts.length === 0) throw new AnaphoraError('bad-option', 'Name a model, and then the facts to fit.')
const { describer } = await loadAnalysis()
const path = fileURLToPath(new URL(`../models/${name === 'fast' ? name : `${name}-linking`}.model`, import.meta.url))
const stored = await decodeModel(await readBytes(path), path)

async function refit(schemes: Schemes, score: Score): Promise<Schemes> {
  const { setAside, dev } = await fittingData()
  const keys = [
    ...keysOf([...setAside, ...dev], { defaultScheme: 'gum', schemes }),
    ...(await generatedKeys(generateTexts(SEED), 'gum')),
  ]
  const samples: Sample[] = []
  for (const key of keys.filter((key) => schemes[key.scheme] && !isChat(key)))
    samples.push(sampleOf(key, await score(key.document, key.scheme)))
  const fitted = fitFacts(samples, schemes, facts, UNFITTED.weights)
  print(table([['Fact', 'Weight'], ...facts.map((fact) => [fact, String(fitted.gum!.weights[fact] ?? 0)])]))
  return fitted
}

async function refitFast(): Promise<ModelFile> {
  const model = fastFromModel(stored)
  if (!('linking' in model)) throw new AnaphoraError('wrong-model', 'A model of version 1 weighs no facts.')
  const { gum } = await refit({ gum: model.linking }, (document) => scoreWith(model, describer, document))
  return fastToModel({ ...model, linking: gum! }, stored.provenance)
}

async function refitNetwork(): Promise<ModelFile> {
  const { model, id, cached } = await readShipped(name)
  const network = await openLocally(model)
  const score = cached((document, scheme) => scoreDocument(network, describer, document, { scheme }))
  const schemes = await refit(model.schemes, score).finally(network.release)
  return linkersToModel({ defaultScheme: model.defaultScheme, schemes }, id, stored.provenance)
}

await writeWhole(path, await encodeModel(await (name === 'fast' ? refitFast() : refitNetwork())))
