// Draws docs/rewriting.svg from the output of `anaphora evaluate --json`: `npx tsx scripts/plot-rewriting.ts FILE…`.
import { readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { linePlot, type Point } from '../src/report/plot.ts'
import type { RewritingFigures, RewritingScores } from '../src/rewrite/evaluate.ts'

const percent = (share: number): number => Number((100 * share).toFixed(1))
const pointOf = ({ recall, precision }: RewritingFigures): Point => ({ x: percent(recall), y: percent(precision) })

const scored = process.argv.slice(2).map((path) => {
  const { model, rewriting } = JSON.parse(readFileSync(path, 'utf8')) as { model: string; rewriting: RewritingScores }
  return { ...rewriting, name: model.split('-')[0]! }
})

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
