import { describe, expect, test } from 'vitest'
import { DEFAULT_SETTINGS } from '../../engines/bayes/settings.ts'
import { loadCorpora } from './corpus.ts'
import { scoresOf } from './cross-validation.ts'
import { crossValidator } from './validator.ts'
import { TABLE_9 } from './variants.ts'

describe.skipIf(!process.env.ANAPHORA_CORPORA)('GUM news', () => {
  test('Table 9 is as docs/hall.md gives it', async () => {
    const { studied } = await loadCorpora(['gum:all:news'], {})
    const validator = crossValidator(studied[0], DEFAULT_SETTINGS, { folds: 10, seed: 1, tuningPhrases: 5000 })
    const figures = TABLE_9.map(([, change]) => (100 * scoresOf(validator.bayes(change)).vilain.f1).toFixed(1))
    expect(figures).toEqual(['59.2', '65.5', '66.0'])
  }, 120_000)
})
