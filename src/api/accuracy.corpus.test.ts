import { expect, test } from 'vitest'
import { loadCorpus } from '../corpora/load.ts'
import { createResolver } from '../node/index.ts'
import { evaluateRewriting } from '../rewrite/evaluate.ts'
import { projectEntities } from '../score/project.ts'
import { keyScorer } from '../score/tuning.ts'

// No weights learn from these genres. Each bound is a little under the shipped model's figure.
const CORPORA = ['gum:dev:fiction', 'gum:dev:essay', 'gum:dev:letter', 'gum:dev:podcast', 'gum:dev:whow']

test.skipIf(!process.env.ANAPHORA_CORPORA).each([
  ['neural', { conll: 0.67, precision: 0.83, recall: 0.5 }],
  ['fast', { conll: 0.64, precision: 0.82, recall: 0.35 }],
])('%s keeps its accuracy from raw text', async (engine, least) => {
  const keys = (await Promise.all(CORPORA.map((name) => loadCorpus(name)))).flat()
  // The native runtime's results differ with the processor.
  const resolver = await createResolver({ engine, runtime: 'wasm' })
  const results = []
  for (const key of keys) results.push(await resolver.resolveWords({ annotated: key, use: 'text' }))
  await resolver.dispose()
  const responses = results.map((result, at) => projectEntities(result, keys[at].document).entities)
  const { precision, recall } = evaluateRewriting(keys, results)
  const figures = { conll: keyScorer(keys, { match: 'head', singletons: false }).conll(responses), precision, recall }
  for (const name in least) expect(figures[name], name).toBeGreaterThanOrEqual(least[name])
})
