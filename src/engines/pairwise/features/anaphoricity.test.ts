import { describe, expect, test } from 'vitest'
import { labelOf } from '../../../learn/instances.ts'
import { countUses, frequentUses, noUses } from '../../../train/pairwise/definite-uses.ts'
import { featuresOf, SENTENCES, subject } from '../testing/sentences.ts'
import { ANAPHORICITY_FEATURES } from './anaphoricity.ts'
import { anaphoricityAttributes } from './document.ts'

/** A phrase that is the subject of the last sentence, after sentences about the others. */
const np = (text, ...earlier) => ({ lines: [...earlier, text].map(subject), text })
const within = (sentence, text) => ({ lines: [SENTENCES[sentence]], text })
const STORY = [SENTENCES['Storm warning'], `¶ ${subject('John')}`, subject('Mary'), `¶ ${subject('IBM')}`]
const inStory = (text) => ({ lines: STORY, text })

/** For every feature, a phrase that gives each value. */
const CASES = {
  STR_MATCH: { Y: np('the dog', 'a dog'), N: np('the dog', 'an old dog') },
  HEAD_MATCH: { Y: np('the dog', 'an old dog'), N: np('the dog', 'a man') },
  UPPERCASE: { Y: np('IBM'), N: np('I') },
  EMBEDDED: { Y: within('Storm warning', 'Storm'), N: within('Storm warning', 'Storm warning') },
  DEFINITE: { Y: np('the dog'), N: np('this dog') },
  INDEFINITE: { Y: np('an idea'), N: np('ideas') },
  DEMONSTRATIVE: { Y: np('this dog'), N: np('the dog') },
  QUANTIFIED: { Y: np('every dog'), N: np('a dog') },
  ARTICLE: { DEFINITE: np('the dog'), QUANTIFIED: np('every dog'), INDEFINITE: np('John') },
  PRONOUN: { Y: np('he'), N: np('his dog') },
  PROPER_NOUN: { Y: np('John'), N: np('IBM staff') },
  POSSESSIVE: { Y: np('his dog'), N: np('the dog') },
  BARE_SINGULAR: { Y: np('old wine'), N: np('his wine') },
  BARE_PLURAL: { Y: np('dogs'), N: np('the dogs') },
  CONJ: { Y: within('John and Mary left', 'John and Mary'), N: within('John and Mary left', 'John') },
  APPOSITIVE: { Y: within('Mary , a doctor , left', 'Mary'), N: within('Mary , a doctor , left', 'a doctor') },
  PREDNOM: { Y: within('Mary is a doctor', 'Mary'), N: within('Mary is in Paris', 'Mary') },
  NUMBER: { SINGULAR: np('a dog'), PLURAL: np('dogs'), UNKNOWN: np('you') },
  CONTAINS_PN: { Y: np('IBM staff'), N: np('IBM') },
  PREMODIFIED: { Y: np('the old dog'), N: np('the dog') },
  POSTMODIFIED: { Y: within('the chairman of IBM left', 'the chairman of IBM'), N: np('the chairman') },
  SPECIAL_NOUNS: { Y: np('the best dog'), N: np('the old dog') },
  THE_N: { Y: np('the dog'), N: np('the old dog') },
  THE_2N: { Y: np('the car key'), N: np('a car key') },
  THE_PN: { Y: np('the Seine'), N: np('the United States') },
  THE_PN_N: { Y: np('the IBM office'), N: np('the car key') },
  THE_ADJ_N: { Y: np('the old dog'), N: np('the old red car') },
  THE_NUM_N: { Y: np('the 3 dogs'), N: np('3 dogs') },
  THE_NE: { Y: np('the United States'), N: np('Paris') },
  THE_SING_N: { Y: np('the old red car'), N: np('the IBM office') },
  ALIAS: { Y: np('IBM', 'International Business Machines'), N: np('IBM', 'Microsoft') },
  TITLE: { Y: np('the President'), N: np('Mr. Smith') },
  POST: { Y: np('the spokesman'), N: np('the child') },
  SUBCLASS: { Y: np('the animal', 'a dog'), N: np('the dog', 'an old dog') },
  HEADER: { Y: inStory('Storm warning'), N: inStory('John') },
  FIRST_SENT: { Y: inStory('John'), N: inStory('Mary') },
  FIRST_PARA: { Y: inStory('Mary'), N: inStory('IBM') },
}

function valuesOf({ lines, text }, uses) {
  const { rows, find } = featuresOf(lines, uses)
  const offset = find(text).index * rows.width
  const attributes = anaphoricityAttributes(uses !== undefined)
  return Object.fromEntries(
    attributes.map((attribute, column) => [attribute.name, labelOf(attribute, rows.codes[offset + column])]),
  )
}

describe.each(ANAPHORICITY_FEATURES)('$name', ({ name, values }) => {
  test.each(values)('can be %s', (value) => {
    expect(valuesOf(CASES[name][value])[name]).toBe(value)
  })
})

test('there are 37 features', () => {
  expect(new Set(ANAPHORICITY_FEATURES.map(({ name }) => name)).size).toBe(37)
})

test('a text that marks no paragraphs is not all first paragraph', () => {
  expect(valuesOf(np('John', ...Array(10).fill('it'))).FIRST_PARA).toBe('N')
})

describe('definite probability', () => {
  const counted = (...phrases) => {
    const counts = noUses()
    const { document, phrases: found } = featuresOf(
      phrases.flatMap(([text, times]) => Array(times).fill(subject(text))),
    )
    countUses(counts, document, found)
    return counts
  }
  const uses = frequentUses([
    counted(['the contrary', 3], ['the dog', 3], ['a dog', 1], ['the cat', 4]),
    counted(['the contrary', 6], ['a dog', 2], ['his dog', 1], ['an old dog', 2]),
  ])

  test('gives the ratios of the pooled counts, for the phrase and for its head', () => {
    expect(valuesOf(np('this dog'), uses)).toMatchObject({
      THE_PHRASE_SHARE: '0.42', // 3 / (6 + 1)
      THE_TO_A_PHRASE: '0.71', // 3 / (3 + 1), at the level below
      DEFINITE_PROB_PHRASE: '0.5',
      THE_HEAD_SHARE: '0.3', // 3 / (9 + 1)
      THE_TO_A_HEAD: '0.5', // 3 / (5 + 1)
      DEFINITE_PROB_HEAD: '0.4', // (3 + 1) / (3 + 5 + 2)
      DEFINITE_ONLY: 'N',
    })
  })

  test('flags a phrase that is always definite', () => {
    expect(valuesOf(np('the contrary'), uses).DEFINITE_ONLY).toBe('Y')
  })

  test('does not take a pronoun for a name that is spelt like it', () => {
    expect(valuesOf(np('it'), frequentUses([counted(['the IT', 5])])).DEFINITE_ONLY).toBe('UNKNOWN')
  })

  test('knows nothing of an item seen under five times', () => {
    expect(valuesOf(np('the cat'), uses)).toMatchObject({ DEFINITE_ONLY: 'UNKNOWN', DEFINITE_PROB_HEAD: 'UNKNOWN' })
    expect(valuesOf(np('the old dog'), uses)).toMatchObject({ THE_PHRASE_SHARE: 'UNKNOWN', THE_HEAD_SHARE: '0.3' })
  })
})
