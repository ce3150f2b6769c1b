import { expect, test } from 'vitest'
import { featuresOf, SENTENCES, subject } from './testing/sentences.ts'

test.each([
  ['a reflexive takes the nearest', ['Smith', 'John saw himself'], 'himself', 'John'],
  ['binding rules out the subject', ['the man', 'John saw him'], 'him', 'the man'],
  ['a sole candidate wins', ['Mary', 'John', 'IBM', 'she'], 'she', 'Mary'],
  ['the sole one in this sentence wins', ['the man', 'John said he left'], 'he', 'John'],
  ["a subject takes the last sentence's subject", ['the chairman of IBM left', 'John saw him', 'he'], 'he', 'John'],
  ['a pronoun looks back three sentences only', ['Mary', 'IBM', 'IBM', 'IBM', 'she'], 'she', undefined],
  ['a quoted "I" takes the speaker', ['I', 'Mary said " I saw my dog "'], ['I', 1], 'Mary'],
  ['a first person takes its like in the quotation', ['Mary said " I saw my dog "'], 'my', 'I'],
  ['an unquoted "me" passes over a quotation', ['I', 'Mary said " I saw my dog "', 'me'], 'me', 'I'],
  ['a name takes its alias at any distance', ['John Smith', ...Array(100).fill('it'), 'Smith'], 'Smith', 'John Smith'],
  ['a name does not take one of another gender', ['Mr. Smith', 'Mrs. Smith'], 'Mrs. Smith', undefined],
  ['an indefinite takes what it is in apposition to', ['Mary , a doctor , left'], 'a doctor', 'Mary'],
  ['a definite takes the same head', ['an old car', 'the car'], 'the car', 'an old car'],
  ['a definite needs compatible modifiers', ['an old car', 'the new car'], 'the new car', undefined],
  ['a definite takes the same class', ['IBM', 'Mary', 'the company'], 'the company', 'IBM'],
  ['a superlative is new', ['a car', 'the best car'], 'the best car', undefined],
])('%s', (_, sentences, anaphor, antecedent) => {
  const { find, heuristics, markables } = featuresOf(sentences.map((text) => SENTENCES[text] ?? subject(text)))
  const chosen = markables[heuristics.ruleAntecedents[find(...[anaphor].flat()).index]]
  expect(chosen?.index).toBe(antecedent && find(antecedent).index)
})
