import { describe, expect, test } from 'vitest'
import { loadCorpus } from '../../corpora/load.ts'
import { keyOf } from '../../engines/bayes/example.ts'
import { DEFAULT_SETTINGS } from '../../engines/bayes/settings.ts'
import { nounPhrasesOfTrees } from '../../engines/bayes/tree-phrases.ts'
import { scoresOf } from './cross-validation.ts'
import { Laboratory } from './laboratory.ts'
import { TABLE_9 } from './variants.ts'

describe.skipIf(!process.env.ANAPHORA_CORPORA)('GUM news', () => {
  test('Table 9 is as docs/hall.md gives it', async () => {
    const documents = (await loadCorpus('gum:all:news', { trees: true })).map((annotated) => {
      const phrases = nounPhrasesOfTrees(annotated.document)
      return { document: annotated.document, phrases, ...keyOf(annotated, phrases, 'exact') }
    })
    const protocol = { folds: 10, seed: 1, tuningPhrases: 5000 }
    const laboratory = new Laboratory({ name: 'news', documents }, DEFAULT_SETTINGS, protocol)
    const figures = TABLE_9.map(([, change]) => (100 * scoresOf(laboratory.bayes(change)).vilain.f1).toFixed(1))
    expect(figures).toEqual(['59.2', '65.5', '66.0'])
  }, 120_000)
})
