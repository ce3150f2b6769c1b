// What the small weights over a shipped network are fitted on.
import { fileURLToPath, pathToFileURL } from 'node:url'
import { progressBar } from '../src/cli/progress.ts'
import { note } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { oneOf } from '../src/document/error.ts'
import { shippedModel } from '../src/engines/neural/index.ts'
import type { Linkers, NeuralModel, ShippedNetwork } from '../src/engines/neural/model.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import { largeModelPath } from '../src/node/large.ts'
import { withGivenSyntax } from '../src/syntax/given.ts'
import { type Score, UNFITTED } from '../src/train/entity-model/fit.ts'
import { asRawText } from '../src/train/entity-model/raw-text.ts'
import { parseHeldOut } from '../src/train/jackknife.ts'
import { type FittingData, fitLinkers } from '../src/train/neural/fit.ts'
import { readNeural } from '../src/train/neural/local.ts'
import { type NamedCorpus, parseCorpora } from '../src/train/neural/preparation.ts'
import { cachedIn } from '../src/train/neural/score-cache.ts'
import { isSetAside } from '../src/train/set-aside.ts'

export const TRAINING = ['gum:train:open', 'litbank:train', 'gap:train']
export const DEV = ['gum:dev:open', 'ontogum:dev:open', 'litbank:dev']
/** Its tenth that is set aside teaches the facts of follow-up questions. */
export const CHATS = 'canard:train'
/** Of the generated texts. */
export const SEED = 1

export interface Shipped {
  readonly name: ShippedNetwork
  readonly model: NeuralModel
  readonly id: string
  cached(score: Score): Score
}

export const networkNamed = (asked = 'neural'): ShippedNetwork => oneOf('network', asked, ['neural', 'large'] as const)

export async function readShipped(asked: string | undefined): Promise<Shipped> {
  const name = networkNamed(asked)
  const { model, id } = await readNeural(name === 'large' ? pathToFileURL(largeModelPath()) : shippedModel())
  const folder = fileURLToPath(new URL(`../checkpoints/scores/${id}`, import.meta.url))
  return { name, model, id, cached: (score) => cachedIn(folder, score) }
}

async function load(names: readonly string[]): Promise<NamedCorpus[]> {
  return Promise.all(names.map(async (name) => ({ name, documents: await loadCorpus(name) })))
}

const changed = (corpora: readonly NamedCorpus[], change: (each: AnnotatedDocument) => AnnotatedDocument | []) =>
  corpora.map(({ name, documents }) => ({ name, documents: documents.flatMap(change) }))

/** The dev documents are read as raw text, and the others with their speakers, since users bring both. */
export async function fittingData(): Promise<FittingData> {
  const { isWord } = (await loadAnalysis()).syntax
  const train = await load(TRAINING)
  // The default network's ancestor saw this tenth too, but it helps on unseen text all the same.
  const setAside = changed(train, (each) => (isSetAside(each.document.id) ? each : []))
  const chats = changed(await load([CHATS]), (each) => (isSetAside(each.document.id) ? each : []))
  const seen = changed(train.slice(0, 1), (each) => (isSetAside(each.document.id) ? [] : each))
  const dev = changed(await load(DEV), (each) => asRawText(each, isWord))
  return {
    setAside: await parseCorpora([...setAside, ...chats], 'gum', parseHeldOut),
    dev: await parseCorpora(dev, 'gum', parseHeldOut),
    seen: await parseCorpora(seen, 'gum', async (all) =>
      all.map(({ document, entities }) => ({ document: withGivenSyntax(document), entities })),
    ),
  }
}

/** Starts from no fitted weights, so that the result depends only on the network, the facts and the data. */
export async function fitAfresh({ model, cached }: Shipped, data: FittingData): Promise<Linkers> {
  const schemes = Object.fromEntries(Object.keys(model.schemes).map((scheme) => [scheme, UNFITTED]))
  const bar = progressBar()
  const report = (message: string): void => {
    bar.stop()
    note(message)
  }
  const { describer } = await loadAnalysis()
  return fitLinkers({ ...model, schemes }, data, { describer, seed: SEED, progress: bar.update, report }, cached)
}
