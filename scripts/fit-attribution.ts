// Learns who speaks a quotation and to whom: `npm run models -- attribution`.
import { spawnSync } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { note } from '../src/cli/terminal.ts'
import { litBankQuotations } from '../src/corpora/litbank-quotations.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { seededRandom } from '../src/learn/random.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import { exampleOf, type Spoken, withMistakes, withParagraphs } from '../src/train/attribution/examples.ts'
import { accuracyOf, fitAttribution } from '../src/train/attribution/fit.ts'
import { generateStories } from '../src/train/attribution/texts.ts'

const FILE = fileURLToPath(new URL('../src/resolve/attribution-weights.ts', import.meta.url))
/** Each novel is read in so many draws of its paragraphs and mistakes. */
const DRAWS = 3
const STORIES = 240

export async function buildAttribution(): Promise<void> {
  const { parse, describer } = await loadAnalysis()
  async function novels(split: string): Promise<Spoken[]> {
    const all = (await loadCorpus(`litbank:${split}`)).map(async (key) => ({
      ...key,
      quotations: await litBankQuotations(key),
    }))
    return (await Promise.all(all))
      .filter(({ quotations }) => quotations.length > 0)
      .map((key) => ({ ...key, document: parse(key.document) }))
  }
  const random = seededRandom(1)
  const drawn = (all: readonly Spoken[]) =>
    all.flatMap((novel) => Array.from({ length: DRAWS }, () => exampleOf(withParagraphs(novel, random), describer)))
  const weights = fitAttribution([
    ...drawn(await novels('train')).map((example) => ({ ...withMistakes(example, random), weight: 1 / DRAWS })),
    ...generateStories(STORIES, parse).map((story) => ({ ...exampleOf(story, describer), weight: 0.5 })),
  ])
  const dev = await novels('dev')
  const sets = { 'as it is': dev.map((novel) => exampleOf(novel, describer)), 'with drawn paragraphs': drawn(dev) }
  for (const [name, examples] of Object.entries(sets)) {
    const { speaker, addressee } = accuracyOf(examples, weights)
    note(`LitBank dev, ${name}: ${speaker.toFixed(1)}% of speakers, ${addressee.toFixed(1)}% of addressees`)
  }
  const heading =
    '// Written by scripts/fit-attribution.ts: log-odds for the facts of attribution.ts and discourse/speech.ts.'
  await writeFile(FILE, `${heading}\nexport const ATTRIBUTION_WEIGHTS = ${JSON.stringify(weights, null, 2)}\n`)
  spawnSync('npx', ['biome', 'format', '--write', FILE], { stdio: 'inherit' })
}
