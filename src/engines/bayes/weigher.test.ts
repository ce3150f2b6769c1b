import { describe, expect, test } from 'vitest'
import { documentOfTrees } from '../../syntax/testing/bracketed.ts'
import { countEvents, replay } from '../../train/bayes/count.ts'
import { solve, thresholdsBy, tuneThreshold } from '../../train/bayes/example.ts'
import { pooled } from './counts.ts'
import { estimate } from './estimates.ts'
import { CONTAINED, distanceOf, evidenceOf, NO_LONGER, SAME_HEAD, SAME_WORDS, WORD_FLAGS } from './evidence.ts'
import { explainAnaphoricity, explainRivals } from './explain.ts'
import { anaphoricityOf, posteriorOf } from './posterior.ts'
import { CHOICES, DEFAULT_SETTINGS, FEATURES, PLAIN_READING } from './settings.ts'
import { backOff, laplace } from './smoothing.ts'
import { exampleOfPhrases, story } from './testing/examples.ts'
import { nounPhrasesOfTrees } from './tree-phrases.ts'
import { Weigher } from './weigher.ts'

const PLAIN = { ...DEFAULT_SETTINGS, ...PLAIN_READING }
const stories = (settings) => Array.from({ length: 40 }, (_, number) => exampleOfPhrases(story(number), settings))

function candidatesOfLast(evidence) {
  const { length } = evidence.phrases
  return evidence.candidates()(length - 1, {
    entityOf: Int32Array.from({ length }, (_, phrase) => phrase),
    entities: [],
  })
}

describe('the formulas', () => {
  test('head and determiner combine into anaphoricity', () => {
    expect(anaphoricityOf('literal', 0.21, 0.88426, 0.510887)).toBeCloseTo(2.1512, 4)
    expect(anaphoricityOf('normalised', 0.21, 0.88426, 0.510887)).toBeCloseTo(0.9678, 4)
  })

  test('the literal and the normalised score', () => {
    const negative = [0.3, 1.01, 1.02]
    const rivals = { count: 3, prior: 1 / 3, negative, odds: [30, 0.5, 0.2].map((ratio, i) => ratio / negative[i]) }
    const scores = (form) => [0, 1, 2].map((rival) => posteriorOf(form, 0.4, rivals, rival))
    expect(scores('literal').map((score) => Number((score / (1 - score)).toFixed(6)))).toEqual([
      4.1208, 0.0204, 0.00808,
    ])
    expect(scores('normalised').map((score) => Number(score.toFixed(6)))).toEqual([0.950651, 0.004706, 0.001864])
    expect(scores('normalised').reduce((rest, score) => rest - score, 1)).toBeCloseTo(0.042779, 6)
  })

  test('smoothing', () => {
    expect(laplace({ hits: 1, total: 8 }, 1)).toBe(0.2)
    const rows = [
      { value: 0, hits: 5, total: 5 },
      { value: 1, hits: 0, total: 10 },
    ]
    const estimateOf = backOff(rows, [(value) => value >> 2, (value) => value], 0.2, 5)
    // The coarse level gives 15/20 · 5/15 + 5/20 · 0.2.
    expect([0, 1, 2, 4].map(estimateOf)).toEqual([0.65, 0.1, 0.3, 0.2])
  })

  test('distance doubles', () => {
    expect([0, 1, 2, 3, 6, 7, 14, 9000].map((between) => distanceOf(between + 1, [0]))).toEqual([
      0, 1, 1, 2, 2, 3, 3, 8,
    ])
  })

  test('thresholds run downwards from below 1', () => {
    expect(thresholdsBy(0.05)).toHaveLength(21)
    expect(thresholdsBy(0.3)).toEqual([0.9, 0.6, 0.3, 0.15, 0.06])
  })
})

describe('evidence', () => {
  test.each([
    ['a farm dog', 'the dog', SAME_HEAD | CONTAINED | NO_LONGER],
    ['the dog', 'a farm dog', SAME_HEAD],
    ['a dog', 'the dog', SAME_HEAD | CONTAINED | NO_LONGER | SAME_WORDS],
    ['a farm dog', 'the farm', CONTAINED | NO_LONGER],
    ['a farm dog', 'the', NO_LONGER],
    ['acme co.', 'acme', SAME_HEAD | CONTAINED | NO_LONGER],
  ])('"%s", then "%s"', (earlier, later, match) => {
    expect(exampleOfPhrases([earlier, later]).evidence.matches(1, [0])[0]).toBe(match)
  })

  test('by default a candidate shares a word, and does not contain the phrase', () => {
    const phrases = nounPhrasesOfTrees(
      documentOfTrees('(NP (NNP Peru))', '(NP (NN rain))', '(NP (NP (NN map)) (PP (IN of) (NP (NNP Peru))))'),
    )
    expect(candidatesOfLast(evidenceOf(phrases, { ...DEFAULT_SETTINGS, wordCount: 0 }))).toEqual([0])
    expect(candidatesOfLast(evidenceOf(phrases, { ...PLAIN, wordCount: 0 }))).toEqual([2, 1, 0])
  })

  test('a window bounds the candidates, yet a name is found behind any number of namesakes', () => {
    const others = Array.from({ length: 300 }, (_, number) => `rice other${number} university`)
    const { phrases } = exampleOfPhrases(['rice university', ...others, 'rice university']).evidence
    const window = { size: 10, perKey: 2 }
    const candidates = candidatesOfLast(evidenceOf(phrases, { ...DEFAULT_SETTINGS, wordCount: 0, window }))
    expect(candidates).toHaveLength(11)
    expect(candidates.at(-1)).toBe(0)
  })
})

describe('training', () => {
  test('counts an event for each earlier phrase and each earlier class', () => {
    const counts = countEvents([exampleOfPhrases(['a dog:1', 'a cat', 'the dog:1', 'the pet:1'], PLAIN)])
    const anaphoric = (rows) => rows.filter((row) => row.anaphoric)
    expect(pooled(counts.determiners)).toEqual({ hits: 2, total: 4 })
    expect(pooled(anaphoric(counts.members))).toEqual({ hits: 3, total: 5 })
    expect(pooled(anaphoric(counts.members).filter(({ first }) => !first))).toEqual({ hits: 1, total: 1 })
    expect(pooled(anaphoric(counts.classes))).toEqual({ hits: 2, total: 4 })
    expect(counts.classes.filter(({ size }) => size === 2)).toMatchObject([{ distance: 0, hits: 1, sameHead: false }])
  })

  test('the heads of one document share an estimate, and a document can be held out of the others', () => {
    const documents = [['law:1', 'law:1', 'law:1', 'owl'], ['law', 'emu'], ['law']]
    const counts = countEvents(documents.map((phrases) => exampleOfPhrases(phrases)))
    const { anaphoricGivenHead } = estimate(counts, PLAIN)
    const rare = (5 * (3 / 9)) / (2 + 5)
    expect(anaphoricGivenHead('owl')).toBeCloseTo(rare)
    expect(anaphoricGivenHead('unseen')).toBeCloseTo(rare)
    expect(anaphoricGivenHead('law')).toBeCloseTo((2 + 5 * rare) / 10)
    expect(anaphoricGivenHead('law', { hits: 2, total: 3 })).toBeCloseTo((5 * rare) / 7)
  })

  test('learns that "the" refers back where "a" does not', () => {
    const training = stories()
    const estimates = estimate(countEvents(training), DEFAULT_SETTINGS)
    const exercise = (example) => ({ example, scorer: new Weigher(estimates, example.evidence).scorer })
    const { setting } = tuneThreshold(training.map(exercise), thresholdsBy(0.05)).best
    const { entities } = solve(exercise(exampleOfPhrases(story(99))), setting)
    expect(entities).toEqual([[0, 2], [1, 5], [3], [4], [6]])
  })
})

describe('weighing', () => {
  test('the best member stands for its class, and ties go to the latest', () => {
    const settings = { ...PLAIN, features: ['head-match', 'open-class'] }
    const estimates = estimate(countEvents(stories(settings)), settings)
    const antecedentOfLast = (phrases) => {
      const example = exampleOfPhrases(phrases, settings)
      const { scorer } = new Weigher(estimates, example.evidence)
      return solve({ example, scorer }, 0, example.classOf).links.at(-1).antecedent
    }
    expect(estimates.words.positive[WORD_FLAGS]).toBeGreaterThan(1)
    expect(antecedentOfLast(['a red dog:1', 'the pet:1', 'a tree', 'the dog'])).toBe(0)
    expect(antecedentOfLast(['a red dog', 'a red dog:1', 'a red dog:1', 'the dog'])).toBe(2)
  })

  const changes = Object.entries(CHOICES).flatMap(([name, values]) => values.slice(1).map((value) => [name, value]))
  test.each(changes.filter(([name]) => name !== 'score'))(
    'with %s %s, the factors give back the score',
    (name, value) => {
      const settings = { ...DEFAULT_SETTINGS, features: FEATURES, [name]: value }
      const example = exampleOfPhrases(['a red dog:1', 'a red cat', 'the dog:1', 'a dog', 'the red dog:1'], settings)
      const weigher = new Weigher(estimate(countEvents(stories(settings)), settings), example.evidence)
      replay(example, (anaphor, candidates, discourse) => {
        weigher.scorer(anaphor, candidates, discourse)
      })
      const sum = (factors) => factors.reduce((total, { contribution }) => total + contribution, 0)
      const rivals = explainRivals(weigher, 4)
      const odds = rivals.map(({ factors }) => Math.exp(sum(factors) + sum(explainAnaphoricity(weigher, 4).factors)))
      expect(rivals).toHaveLength(3)
      rivals.forEach(({ score }, rival) => {
        expect(odds[rival] / (1 + odds[0] + odds[1] + odds[2])).toBeCloseTo(score, 10)
      })
    },
  )
})
