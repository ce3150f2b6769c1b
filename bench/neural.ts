import { availableParallelism } from 'node:os'
import { readModel } from '../src/api/analysis.ts'
import { loadPipeline } from '../src/api/pipeline.ts'
import { percent, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import type { Document } from '../src/document/document.ts'
import { IdList } from '../src/engines/neural/feature-set.ts'
import * as neural from '../src/engines/neural/index.ts'
import { networkFromModel } from '../src/engines/neural/model.ts'
import { openNetwork } from '../src/engines/neural/network.ts'
import { splitIntoPieces } from '../src/engines/neural/pieces.ts'
import { loadRuntime } from '../src/engines/neural/runtime.ts'
import { windowsOf } from '../src/engines/neural/windows.ts'
import { WORD_FEATURES } from '../src/engines/neural/word-features.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import { readBytes } from '../src/node/files.ts'

const DOCUMENTS = { native: 30, wasm: 6 }
const THREADS = Math.min(2, availableParallelism())
const PLATFORM = { name: 'node', read: readBytes, locate: (path: string) => new URL(path, import.meta.url) } as const

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}

async function measure(runtime: 'native' | 'wasm'): Promise<string[]> {
  const keys = (await loadCorpus('gum:dev')).slice(0, DOCUMENTS[runtime])
  const pipeline = await loadPipeline(PLATFORM, { neural: async () => neural }, { runtime, threads: THREADS })
  const model = networkFromModel(await readModel(readBytes, neural.shippedModel()))
  const { describer } = pipeline.analysis
  const onnx = await loadRuntime({ describer, read: readBytes, platform: 'node', runtime, threads: THREADS })
  const network = await openNetwork(model, onnx, THREADS)

  const { parse } = await loadAnalysis()

  /** The same windows as the engine's, already split into pieces, and with no spans to score. */
  const bareEncoder = (document: Document): (() => Promise<void>) => {
    const pieces = splitIntoPieces(parse(document), network.vocabulary)
    return async () => {
      for (const window of windowsOf(pieces, network.vocabulary)) {
        const features = new Uint8Array((window.end - window.start) * WORD_FEATURES.width)
        await network.encode(pieces, window, features, { places: [], features: new IdList(), coordinated: [] })
      }
    }
  }
  // The JavaScript is still being compiled for the first few thousand words.
  for (const other of (await loadCorpus('gum:train:bio')).slice(0, DOCUMENTS[runtime] / 3))
    await pipeline.resolveCorpusDocument(other, 'text', {})
  await bareEncoder(keys[0]!.document)()
  let [words, whole, bare] = [0, 0, 0]
  // Taking turns by document spreads any other load on the machine over both.
  for (const key of keys) {
    words += key.document.words.length
    whole += await secondsFor(() => pipeline.resolveCorpusDocument(key, 'text', {}))
    bare += await secondsFor(bareEncoder(key.document))
  }
  await Promise.all([pipeline.engine.dispose(), network.release()])
  return [runtime, String(words), (words / bare).toFixed(0), (words / whole).toFixed(0), `${percent(bare / whole, 0)}%`]
}

/** The neural engine from raw text to entities, against its encoder alone, with each build of ONNX Runtime. */
export async function run(): Promise<void> {
  const rows = [await measure('native'), await measure('wasm')]
  console.log(`GUM dev from raw text, ${THREADS} threads, words a second`)
  console.log(table([['runtime', 'words', 'encoder alone', 'end to end', 'ratio'], ...rows]))
}
