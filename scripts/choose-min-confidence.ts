// Prints the figures behind the default `minConfidence`: `npx tsx scripts/choose-min-confidence.ts`.
import { ALL_ENGINES } from '../src/api/engines.ts'
import { loadPipeline } from '../src/api/pipeline.ts'
import { percent, print, table } from '../src/cli/terminal.ts'
import { loadCorpus, NON_COMMERCIAL } from '../src/corpora/load.ts'
import { seededRandom } from '../src/learn/random.ts'
import { nodePlatform } from '../src/node/platform.ts'
import { evaluateRewriting, type RewritingFigures } from '../src/rewrite/evaluate.ts'

/** No model is trained on these genres, so their training documents can stand beside the dev set. */
const CORPORA = ['gum:dev', ...NON_COMMERCIAL.map((genre) => `gum:train:${genre}`)]
const SAMPLES = 4000
const SAMPLE_DOCUMENTS = 30
const UNLUCKY_SHARE = 0.01

const sum = (rows: readonly RewritingFigures[], count: 'right' | 'replaced' | 'replaceable'): number =>
  rows.reduce((total, row) => total + row[count], 0)
const precisionOf = (rows: readonly RewritingFigures[]): number => sum(rows, 'right') / sum(rows, 'replaced')

/** One misnamed chain can cost dozens of pronouns, so a small collection's precision can be far below the mean. */
function unluckyPrecisionOf(rows: readonly RewritingFigures[]): number {
  const random = seededRandom(1)
  const draw = (): RewritingFigures => rows[Math.floor(random() * rows.length)]!
  const precisions = Array.from({ length: SAMPLES }, () => precisionOf(Array.from({ length: SAMPLE_DOCUMENTS }, draw)))
  return precisions.sort((a, b) => a - b)[SAMPLES * UNLUCKY_SHARE]!
}

const pipeline = await loadPipeline(nodePlatform, ALL_ENGINES, {})
const curves: (readonly RewritingFigures[])[] = []
for (const corpus of CORPORA) {
  for (const key of await loadCorpus(corpus))
    curves.push(evaluateRewriting([key], [await pipeline.resolveCorpusDocument(key, 'text', {})]).curve)
}
await pipeline.engine.dispose()

const lines = curves[0]!.map(({ minConfidence }, step) => {
  const rows = curves.map((curve) => curve[step]!)
  const shares = [precisionOf(rows), unluckyPrecisionOf(rows), sum(rows, 'right') / sum(rows, 'replaceable')]
  return [String(minConfidence), ...shares.map((share) => percent(share, 1))]
})
print(table([['minConfidence', 'Right', 'Right, in an unlucky sample', 'Replaced rightly'], ...lines]))
