import { describe, expect, test } from 'vitest'
import { NONE } from '../../document/document.ts'
import { trainingPartners } from '../../train/pairwise/pack.ts'
import { candidatesIn, chooseRank } from './search.ts'
import { featuresOf, SENTENCES, subject } from './testing/sentences.ts'

describe('training pairs', () => {
  const partners = (variant, ...phrases) => {
    const { markables, textOf } = featuresOf(phrases.map(subject))
    const [anaphor, ...candidates] = markables.toReversed()
    const found = trainingPartners(variant, anaphor, candidates, ({ gender }) => gender === 'masculine')
    return found && [textOf(found.positive), ...found.negatives.map(textOf)]
  }

  test('a full phrase takes its nearest full antecedent, and its own chain gives no negatives', () => {
    expect(partners('ng', 'Paris', 'John', 'Mary', 'he', 'IBM', 'the man')).toEqual(['John', 'IBM', 'Mary'])
  })

  test('a pronoun takes the nearest, and so does everything in the Soon variant', () => {
    expect(partners('ng', 'John', 'Mary', 'he', 'IBM', 'him')).toEqual(['he', 'IBM'])
    expect(partners('soon', 'John', 'Mary', 'he', 'IBM', 'the man')).toEqual(['he', 'IBM'])
  })

  test('a full phrase falls back on a pronoun, and gives nothing without an antecedent', () => {
    expect(partners('ng', 'him', 'he', 'John')).toEqual(['he'])
    expect(partners('ng', 'Mary', 'John')).toBeUndefined()
  })
})

test('best-first takes the nearest of the best, Soon the first that passes, and neither takes an even chance', () => {
  const choose = (variant, logOdds) => chooseRank(variant, logOdds.length, (rank) => logOdds[rank], 0)
  expect([choose('ng', [-1, 1, 2, 2]), choose('soon', [-1, 1, 2, 2]), choose('ng', [0, -1])]).toEqual([2, 1, NONE])
})

test('in the Soon variant a nested phrase cannot link within its outermost phrase', () => {
  const features = featuresOf([SENTENCES['John saw his dog']])
  const candidates = (variant) =>
    candidatesIn(features, { variant, candidates: 'all' })(2).map((index) => features.textOf(features.markables[index]))
  expect([candidates('ng'), candidates('soon')]).toEqual([['his dog', 'John'], ['John']])
})

test('the window is bounded, yet reaches an acronym and a head far back', () => {
  const features = featuresOf(
    ['International Business Machines', 'an old car', ...Array(500).fill('it'), 'IBM', 'the car'].map(subject),
  )
  const candidatesOf = candidatesIn(features, { variant: 'ng', candidates: 'window' })
  const lists = features.markables.map(({ index }) => candidatesOf(index))
  expect(Math.max(...lists.map(({ length }) => length))).toBeLessThan(50)
  expect([lists.at(-2).at(-1), lists.at(-1).at(-1)]).toEqual([0, 1])
})
