import { describe, expect, test } from 'vitest'
import { verdictsOf } from '../../engines/pairwise/judge.ts'
import { describer, wordnet } from '../../engines/pairwise/testing/sentences.ts'
import { stories } from '../../engines/pairwise/testing/stories.ts'
import { total } from '../../learn/instances.ts'
import { LEARNERS } from '../../learn/row-classifier.ts'
import { pairInstances } from './instances.ts'
import { outcomeOf } from './outcome.ts'
import { packCorpus, splitTraining } from './pack.ts'
import { parameterGrid, parameterText } from './system.ts'
import { systemTrainer } from './trainer.ts'

const parts = { ...splitTraining(stories(30)), test: stories(10, 2) }
const corpus = packCorpus(parts, { features: 'selected', variant: 'ng', candidates: 'all' }, { describer, wordnet })
const open = (settings = {}) => systemTrainer(corpus, { seed: 1, variance: 1, bypass: false, ...settings })
const system = (learner, coupling, anaphoricityLearner = 'maxent') => ({
  learner,
  coupling,
  anaphoricityLearner,
  definiteness: false,
})
const linksOf = (trained) => corpus.test.map((document) => trained.resolve(document).links)

describe.each([...LEARNERS, 'rules'])('with %s as the resolver', (learner) => {
  const trainer = open()
  const unfiltered = linksOf(trainer.train(system(learner, 'none'), 'fit', 0.5))
  const filtered = (t) => trainer.train(system(learner, 'constraint'), 'fit', t)

  test('the filter at t = 1 changes nothing, and at t = 0.5 it does', () => {
    expect(linksOf(filtered(1))).toEqual(unfiltered)
    expect(linksOf(filtered(0.5))).not.toEqual(unfiltered)
  })

  test('recall never falls as t rises', () => {
    const recalls = [0.05, 0.3, 0.5, 0.7, 1].map(
      (t) => outcomeOf('muc', corpus.test, corpus.test.map(filtered(t).resolve)).recall,
    )
    expect(recalls).toEqual(recalls.toSorted((a, b) => a - b))
    expect(recalls[0]).toBeLessThan(recalls[4])
  })
})

describe('the verdict of maximum entropy', () => {
  const verdict = (bias, threshold, bypass = false) => {
    const model = { learner: 'maxent', attributes: [], weights: [], bias }
    return verdictsOf({ model, threshold, bypass })({
      size: 1,
      width: 0,
      codes: new Uint8Array(),
      repeats: Uint8Array.of(1),
    })[0]
  }

  test('is "new" exactly when that has probability t or more', () => {
    expect([verdict(0, 0.5), verdict(Math.log(31 / 69), 0.7), verdict(Math.log(29 / 71), 0.7)]).toEqual([0, 1, 0])
  })

  test('is "anaphoric" at t = 1, even where the probability of "new" rounds to 1', () => {
    expect(verdict(-1000, 1)).toBe(1)
  })

  test('is bypassed, if asked, by a repeated string', () => {
    expect([verdict(-5, 0.5), verdict(-5, 0.5, true)]).toEqual([0, 1])
  })
})

test('every mention of a chain but the first is anaphoric, and gives one positive pair', () => {
  const anaphors = parts.fit.flatMap(({ entities }) => entities.flatMap(({ mentions }) => mentions.slice(1)))
  expect(corpus.fit.flatMap(({ anaphoric }) => [...anaphoric]).filter(Boolean)).toHaveLength(anaphors.length)
  expect(total(pairInstances(corpus, corpus.fit).positives)).toBe(anaphors.length)
})

test('a feature-based system learns from the verdict, and may link a phrase judged new', () => {
  const trained = open().train(system('maxent', 'feature'), 'all', 0.1)
  expect(trained.pairModel.attributes.at(-1).name).toBe('ANAPHORIC_2')
  const linkedThoughNew = (document) =>
    trained.resolve(document).links.some((link, at) => link && !trained.verdicts(document)[at])
  expect(corpus.test.some(linkedThoughNew)).toBe(true)
})

test('tuning sees no test document, and beats the baseline where many repeats are new', () => {
  const trainer = systemTrainer({ ...corpus, test: [] }, { seed: 1, variance: 1, bypass: false })
  const { best, trials } = trainer.tune(system('rules', 'constraint'), 'muc')
  expect(best.score).toBeGreaterThan(trials.find(({ setting }) => setting === 1).score + 0.05)
})

test.each(LEARNERS)('what %s learns does not depend on what was trained before', (learner) => {
  const used = open()
  used.tune(system(learner, 'feature', 'ripper'), 'muc')
  const [after, fresh] = [used, open()].map((trainer) => trainer.train(system(learner, 'feature', 'ripper'), 'fit', 3))
  expect([after.pairModel, after.judge]).toEqual([fresh.pairModel, fresh.judge])
})

test("the grids are Ng's, with the default first", () => {
  const texts = (learner) => parameterGrid(learner).map((value) => parameterText(learner, value))
  expect(texts('ripper')).toHaveLength(19)
  expect([...texts('ripper').slice(0, 3), ...texts('ripper').slice(-2)]).toEqual([
    'cr=1',
    'cr=1/2',
    'cr=2',
    'cr=1/10',
    'cr=10',
  ])
  expect([texts('maxent').length, texts('maxent')[0], texts('maxent').at(-1)]).toEqual([20, 't=0.5', 't=1'])
})
