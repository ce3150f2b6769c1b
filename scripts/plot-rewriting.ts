// Draws docs/rewriting.svg and prints its figures: `npx tsx scripts/plot-rewriting.ts [CORPUS]`.
import { writeFile } from 'node:fs/promises'
import { ALL_ENGINES } from '../src/api/engines.ts'
import { loadPipeline, type Resolved } from '../src/api/pipeline.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { nodePlatform } from '../src/node/platform.ts'
import { linePlot, type Point } from '../src/report/plot.ts'
import { evaluateRewriting, type RewritingFigures, type RewritingScores } from '../src/rewrite/evaluate.ts'

const percent = (share: number): number => Number((100 * share).toFixed(1))
const pointOf = ({ recall, precision }: RewritingFigures): Point => ({ x: percent(recall), y: percent(precision) })

const keys = await loadCorpus(process.argv[2] ?? 'gum:test')
const scored: (RewritingScores & { name: string })[] = []
for (const engine of ['neural', 'fast'] as const) {
  const pipeline = await loadPipeline(nodePlatform, ALL_ENGINES, { engine })
  const results: Resolved[] = []
  for (const key of keys) results.push(await pipeline.resolveCorpusDocument(key, 'text', {}))
  await pipeline.engine.dispose()
  const scores = evaluateRewriting(keys, results)
  scored.push({ ...scores, name: engine })
  console.table(
    scores.curve.map((row) => ({ engine, ...row, precision: percent(row.precision), recall: percent(row.recall) })),
  )
}

const figure = linePlot({
  title: 'Replacements that are right, against pronouns that are replaced rightly',
  xLabel: 'Replaceable pronouns replaced rightly (%)',
  yLabel: 'Replacements that are right (%)',
  series: scored.map(({ name, curve }) => ({
    name,
    points: curve.filter(({ replaced }) => replaced > 0).map(pointOf),
  })),
  marks: scored.map((scores) => ({ ...pointOf(scores), label: 'default' })),
})
// On its own the drawing has no page to give it a font and a ground.
const svg = /<svg.*<\/svg>/s
  .exec(figure)![0]
  .replace(
    '<svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="660" font-family="sans-serif" style="background:#fff;color:#1c2128"',
  )
await writeFile(new URL('../docs/rewriting.svg', import.meta.url), `${svg}\n`)
