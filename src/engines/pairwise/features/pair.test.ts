import { describe, expect, test } from 'vitest'
import { labelOf } from '../../../learn/instances.ts'
import { featuresOf, SENTENCES, subject } from '../testing/sentences.ts'
import { FEATURE_SETS, pairEncoder } from './pair.ts'

/** Two phrases, each the subject of its own sentence. */
const apart = (i, j, ...between) => ({ lines: [i, ...between, j].map(subject), i, j })
const within = (sentence, i, j) => ({ lines: [SENTENCES[sentence]], i, j })
const is = (value, pair) => ({ value, ...pair })
const QUOTE = 'Mary said " I saw my dog "'

/** For every feature, pairs that give each of its values. */
const CASES = {
  SOON_STR: [is('C', apart('a dog', 'this dog')), is('I', apart('a dog', 'the old dog'))],
  PRONOUN_1: [is('Y', apart('he', 'John')), is('N', apart('John', 'he'))],
  PRONOUN_2: [is('Y', apart('John', 'he')), is('N', apart('he', 'John'))],
  DEFINITE_2: [is('Y', apart('a dog', 'the dog')), is('N', apart('the dog', 'a dog'))],
  DEMONSTRATIVE_2: [is('Y', apart('a dog', 'this dog')), is('N', apart('this dog', 'the dog'))],
  NUMBER: [is('C', apart('dogs', 'they')), is('I', apart('dogs', 'it')), is('NA', apart('dogs', 'you'))],
  GENDER: [
    is('C', apart('Mary', 'she')),
    is('I', apart('the man', 'she')),
    is('I', apart('the firm', 'she')),
    is('NA', apart('the doctor', 'she')),
  ],
  BOTH_PROPER_NOUNS: [is('C', apart('Mary', 'IBM')), is('NA', apart('Mary', 'she')), is('I', apart('a dog', 'it'))],
  APPOSITIVE: [
    is('C', within('Mary , a doctor , left', 'Mary', 'a doctor')),
    is('I', within('the woman , a doctor , left', 'the woman', 'a doctor')),
  ],
  WNCLASS: [
    is('C', apart('the doctor', 'she')),
    is('C', apart('an idea', 'the idea')),
    is('I', apart('IBM', 'Paris')),
    is('I', apart('John', 'she')),
    is('NA', apart('an idea', 'the firm')),
  ],
  ALIAS: [
    is('C', apart('John Smith', 'Mr. Smith')),
    is('C', apart('International Business Machines', 'IBM')),
    is('C', apart('Microsoft Corp.', 'Microsoft')),
    is('C', {
      lines: [SENTENCES['John 3 March 1990'], SENTENCES['Mary Mar. 3rd , 1990']],
      i: '3 March 1990',
      j: 'Mar. 3rd , 1990',
    }),
    is('I', apart('IBM', 'Microsoft')),
    is('I', apart('a dog', 'the dog')),
  ],
  SENTNUM: [
    is('0', within('John saw him', 'John', 'him')),
    is('2', apart('John', 'he', 'Mary')),
    is('254', apart('John', 'he', ...Array(300).fill('it'))),
  ],
  PRO_STR: [is('C', apart('he', 'he')), is('I', apart('John', 'John'))],
  PN_STR: [is('C', apart('John', 'John')), is('I', apart('he', 'he'))],
  WORDS_STR: [is('C', apart('the dog', 'The dog')), is('I', apart('a dog', 'the dog')), is('I', apart('he', 'he'))],
  SOON_STR_NONPRO: [is('C', apart('a dog', 'the dog')), is('I', apart('he', 'he'))],
  WORD_OVERLAP: [is('C', apart('the old dog', 'an old man')), is('I', apart('the dog', 'the man'))],
  MODIFIER: [is('C', apart('the old red car', 'the red car')), is('I', apart('the old car', 'the new car'))],
  PN_SUBSTR: [
    is('C', apart('John Smith', 'Smith')),
    is('I', apart('Smith', 'Smith')),
    is('I', apart('the old car', 'the car')),
  ],
  WORDS_SUBSTR: [is('C', apart('the car', 'the old car')), is('I', apart('the old red car', 'the old car'))],
  BOTH_DEFINITES: [
    is('C', apart('the dog', 'the man')),
    is('NA', apart('a dog', 'the dog')),
    is('I', apart('a dog', 'it')),
  ],
  BOTH_EMBEDDED: [
    is('C', { lines: [subject('his car key')], i: 'his', j: 'car' }),
    is('NA', within('John saw his dog', 'John', 'his')),
    is('I', apart('John', 'he')),
  ],
  BOTH_IN_QUOTES: [
    is('C', within(QUOTE, 'I', 'my')),
    is('NA', within(QUOTE, 'Mary', 'I')),
    is('I', apart('John', 'he')),
  ],
  BOTH_PRONOUNS: [is('C', apart('he', 'it')), is('NA', apart('John', 'he')), is('I', apart('John', 'Mary'))],
  BOTH_SUBJECTS: [
    is('C', apart('John', 'he')),
    is('NA', within('John saw him', 'John', 'him')),
    is('I', within(QUOTE, 'my dog', 'my')),
  ],
  SUBJECT_1: [is('Y', within('John saw him', 'John', 'him')), is('N', within('John and Mary left', 'John', 'Mary'))],
  SUBJECT_2: [is('Y', apart('John', 'he')), is('N', within('John saw him', 'John', 'him'))],
  AGREEMENT: [
    is('C', apart('Mary', 'she')),
    is('I', apart('the doctor', 'they')),
    is('NA', apart('the doctor', 'she')),
  ],
  ANIMACY: [is('C', apart('the doctor', 'she')), is('I', apart('the doctor', 'it')), is('NA', apart('the dog', 'it'))],
  MAXIMALNP: [
    is('I', within('the chairman of IBM left', 'the chairman of IBM', 'IBM')),
    is('I', within('John and Mary left', 'John', 'Mary')),
    is('C', within('Mary , a doctor , left', 'Mary', 'a doctor')),
    is('C', within('John saw him', 'John', 'him')),
  ],
  PREDNOM: [
    is('C', within('Mary is a doctor', 'Mary', 'a doctor')),
    is('I', within('Mary is in Paris', 'Mary', 'Paris')),
  ],
  SPAN: [
    is('I', within('John saw his dog', 'his dog', 'his')),
    is('I', within('John and Mary left', 'John and Mary', 'Mary')),
    is('C', within('John saw his dog', 'John', 'his')),
  ],
  BINDING: [
    is('I', within('John saw him', 'John', 'him')),
    is('I', within('he said John left', 'he', 'John')),
    is('C', within('John saw himself', 'John', 'himself')),
    is('C', within('John saw his dog', 'John', 'his')),
    is('C', within('John said he left', 'John', 'he')),
    is('C', within('John left and Mary came', 'John', 'Mary')),
  ],
  CONTRAINDICES: [
    is('I', within('the chairman of IBM left', 'the chairman of IBM', 'IBM')),
    is('I', within('John saw Mary', 'John', 'Mary')),
    is('C', within('John saw himself', 'John', 'himself')),
  ],
  SYNTAX: [
    is('I', within('John saw him', 'John', 'him')),
    is('C', within('Mary is a doctor', 'Mary', 'a doctor')),
    is('C', apart('John', 'him')),
  ],
  INDEFINITE: [is('I', apart('Mary', 'a doctor')), is('C', within('Mary , a doctor , left', 'Mary', 'a doctor'))],
  PRONOUN: [is('I', apart('he', 'John')), is('C', apart('he', 'him'))],
  CONSTRAINTS: [is('C', apart('John', 'he')), is('I', apart('he', 'John')), is('I', apart('the doctor', 'he'))],
  CONTAINS_PN: [
    is('I', apart('IBM staff', 'Microsoft staff')),
    is('C', apart('IBM staff', 'the IBM office')),
    is('C', apart('IBM', 'Microsoft')),
  ],
  DEFINITE_1: [is('Y', apart('the dog', 'a dog')), is('N', apart('a dog', 'the dog'))],
  EMBEDDED_1: [
    is('Y', { lines: [subject('his car key')], i: 'his', j: 'car' }),
    is('N', within('John saw his dog', 'John', 'his')),
  ],
  EMBEDDED_2: [is('Y', within('John saw his dog', 'John', 'his')), is('N', within('John saw him', 'John', 'him'))],
  IN_QUOTE_1: [is('Y', within(QUOTE, 'I', 'my')), is('N', within(QUOTE, 'Mary', 'I'))],
  IN_QUOTE_2: [is('Y', within(QUOTE, 'Mary', 'I')), is('N', apart('Mary', 'I'))],
  PROPER_NOUN: [
    is('I', apart('John', 'Mary')),
    is('C', apart('John Smith', 'John')),
    is('C', apart('International Business Machines', 'IBM')),
  ],
  TITLE: [is('I', apart('John', 'the President')), is('C', apart('John', 'the president'))],
  CLOSEST_COMP: [is('C', apart('IBM', 'the firm', 'Mary')), is('I', apart('IBM', 'the firm', 'Microsoft'))],
  SUBCLASS: [
    is('C', apart('a dog', 'the animal')),
    is('I', apart('dogs', 'the dog')),
    is('I', apart('an oak', 'the beech')),
  ],
  WNDIST: [
    is('0', apart('a blicket', 'the blicket')),
    is('2', apart('a dog', 'the animal')),
    is('20', apart('a dog', 'the idea')),
    is('20', apart('it', 'it')),
  ],
  WNSENSE: [
    is('1', apart('a blicket', 'the blicket')),
    is('2', apart('a table', 'the sofa')),
    is('20', apart('a dog', 'it')),
  ],
  PARANUM: [
    is('0', apart('John', 'he')),
    is('1', { lines: [subject('John'), `¶ ${subject('he')}`], i: 'John', j: 'he' }),
  ],
  PRO_RESOLVE: [
    is('C', apart('John', 'he', 'Mary')),
    is('I', apart('Mary', 'he', 'John')),
    is('I', apart('John', 'John')),
  ],
  RULE_RESOLVE: [is('C', apart('John Smith', 'he', 'Smith')), is('I', apart('John', 'Mary'))],
}

describe.each(FEATURE_SETS.all53)('$name', (feature) => {
  test.each(CASES[feature.name])('is $value for $i and $j', ({ value, lines, i, j }) => {
    const { find, heuristics } = featuresOf(lines)
    const row = new Uint8Array(53)
    pairEncoder('all53')(find(i), find(j, Number(i === j)), heuristics, row)
    expect(labelOf(feature, row[FEATURE_SETS.all53.indexOf(feature)])).toBe(value)
  })
})

test('the sets have 12, 53 and 27 features', () => {
  expect(Object.values(FEATURE_SETS).map(({ length }) => length)).toEqual([12, 53, 27])
})
