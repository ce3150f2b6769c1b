import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { DEFAULT_SETTINGS } from '../../engines/bayes/settings.ts'
import { annotatedOf, story } from '../../engines/bayes/testing/examples.ts'
import { nounPhrasesOfTrees } from '../../engines/bayes/tree-phrases.ts'
import { keyOf, keyOfLabels } from '../../train/bayes/example.ts'
import { verdictOf } from './accuracy.ts'
import { readBadHeads } from './bad-heads.ts'
import { foldsOf } from './corpus.ts'
import { crossValidate, scoresOf } from './cross-validation.ts'
import { RESULTS_VERSION, runExperiment } from './experiment.ts'
import { pageOf, sectionsOf } from './report.ts'

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')
const plan = { folds: 2, seed: 1, tuningPhrases: 20, svmCost: 1, settings: DEFAULT_SETTINGS }

function corpusOf(name, stories) {
  const documents = stories.map((texts, number) => {
    const annotated = annotatedOf(texts, `${name}${number}`)
    const phrases = nounPhrasesOfTrees(annotated.document)
    return { document: annotated.document, phrases, ...keyOf(annotated, phrases, 'exact') }
  })
  return { name, syntax: 'trees', match: 'exact', documents }
}
const stories = (count) => Array.from({ length: count }, (_, number) => story(number))

test('each document is tested once, by a model that neither trained nor tuned on it', () => {
  const folds = foldsOf(corpusOf('c', stories(11)), DEFAULT_SETTINGS, { ...plan, folds: 3 })
  expect(new Set(folds.flatMap(({ test }) => test)).size).toBe(11)
  for (const { training, tuning, test } of folds) {
    expect(new Set([...training, ...tuning, ...test]).size).toBe(11)
    expect(training.length + test.length).toBe(11)
    expect(tuning.filter((sample) => training.includes(sample))).toHaveLength(3)
  }
})

test('refuses too few documents, and a corpus without links', () => {
  expect(() => foldsOf(corpusOf('c', stories(1)), DEFAULT_SETTINGS, plan)).toThrow(/too few documents/)
  expect(() => foldsOf(corpusOf('c', [['a dog'], ['a cat']]), DEFAULT_SETTINGS, plan)).toThrow(/no two noun phrases/)
})

test('the four metrics of key ABCD EF G against response AB CDEFG', () => {
  const texts = ['w:1', 'w:1', 'w:1', 'w:1', 'w:2', 'w:2', 'w:3']
  const scorer = (anaphor) => (anaphor === 2 ? undefined : { antecedent: anaphor - 1, score: 1 })
  const system = { train: () => () => scorer, thresholds: [0], tunedFor: 'vilain' }
  const scores = scoresOf(crossValidate(foldsOf(corpusOf('c', [texts, texts]), DEFAULT_SETTINGS, plan), system))
  const near = (recall, precision) => ({ recall: expect.closeTo(recall, 9), precision: expect.closeTo(precision, 9) })
  expect(scores).toMatchObject({
    vilain: near(3 / 4, 3 / 5),
    bcub: near(5 / 7, 19 / 35),
    predications: near(3 / 7, 3 / 11),
    accuracy: { all: 4 / 7, anaphoric: 3 / 4, new: 1 / 3 },
  })
})

test('a link to another class is neither spurious nor missed', () => {
  expect(verdictOf(keyOfLabels([1, 2, 1]), 2, { antecedent: 1, confidence: 1 })).toBe('wrongClass')
})

describe('the whole experiment', () => {
  const unlike = stories(8).map((texts) =>
    texts.map((text) => text.replace(/^(a|the)\b/, (word) => (word === 'a' ? 'the' : 'a'))),
  )
  const corpora = { studied: [corpusOf('<b>', stories(40))], others: [corpusOf('unlike', unlike)] }
  const results = runExperiment(corpora, plan)
  const f1Of = (rows) => Object.fromEntries(rows.map(({ name, scores }) => [name, scores.vilain.f1]))

  test('both learners find what the rules miss', () => {
    const [{ baselines, models, size }] = results.corpora
    expect(size).toMatchObject({ documents: 40, phrases: 280, classes: 80, inClasses: 160 })
    expect(f1Of(baselines)).toMatchObject({ 'One big class': 1 / 2, 'Rule: same head': expect.closeTo(2 / 3) })
    expect(f1Of(models)['Full model']).toBe(1)
    expect(f1Of(results.studies[0].learners)['SVM, tuned for F']).toBe(1)
  })

  test('a model does badly on a corpus with the opposite habits', () => {
    expect(results.transfer[0][0]).toBe(1)
    expect(results.transfer[0][1]).toBeLessThan(0.5)
  })

  test('gives the same numbers again', () => {
    expect(runExperiment(corpora, plan)).toEqual(results)
  })

  test('the page has plots, and keeps names as text', () => {
    expect(pageOf(results)).toContain('<svg')
    expect(pageOf(results)).not.toMatch(/<b>|NaN|undefined/)
  })
})

test('stored results of version 1 still make a report', () => {
  const results = JSON.parse(fixture('results-1.json'))
  expect(results.version).toBe(RESULTS_VERSION)
  const table9 = sectionsOf(results)
    .flatMap(({ tables }) => tables)
    .find(({ caption }) => caption.startsWith('Table 9'))
  expect(table9.rows.at(-1).slice(0, 3)).toEqual(['Full model', '100.0', '100.0'])
})

test('reads a stored list of bad heads, and refuses anything else', () => {
  expect(readBadHeads(fixture('bad-heads-1.json'), 'list.json')).toEqual(['co'])
  expect(() => readBadHeads('co\ninc', 'list.txt')).toThrow(/list.txt: this is no list of bad heads/)
  expect(() => readBadHeads('{"version":2,"badHeads":[]}', 'list.json')).toThrow(/Upgrade/)
})
