import { expect, test } from 'vitest'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import { bindingSubjectOf, counterpartOf, possessedReferentOf } from './binding.ts'
import { contextOf } from './context.ts'

const { parse } = await loadAnalysis()

test.each([
  ['The judge met the clerk and thanked him.', 'him', 'judge'],
  ['The judge met the clerk and tried to help him.', 'him', 'judge'],
  ['The judge asked the clerk to help him.', 'him', 'clerk'],
  ['The judge shouted at him.', 'him', 'judge'],
  ['The judge met the clerk and gave the key to him.', 'him', 'judge'],
  ['The judge came in and introduced himself.', 'himself', 'judge'],
  ['The judge took the key with him.', 'him', undefined],
  ['The judge came in and lost his key.', 'his', undefined],
  ['The judge came in and the clerk thanked him.', 'him', undefined],
])('in "%s", the subject that binds "%s" is %s', (text, pronoun, expected) => {
  const document = parse(segment(text))
  const word = document.words.findIndex(({ form }) => form === pronoun)
  expect(document.words[bindingSubjectOf(contextOf(document), word, document.words[word])]?.form).toBe(expected)
})

test.each([
  ['The clerk is his uncle.', 'clerk'],
  ['The clerk wants to be his friend.', 'clerk'],
  ['The clerk became his rival.', 'clerk'],
  ['The clerk served as his deputy.', 'clerk'],
  ['The judge chose the clerk as his deputy.', 'clerk'],
  ['The clerk was appointed his heir.', 'clerk'],
  ['The clerk is his own master.', undefined],
  ['The clerk is in his office.', undefined],
  ["The clerk is his father's son.", undefined],
  ['The judge named his son.', undefined],
  ['The judge works in his garden.', undefined],
])('in "%s", whom "his" cannot mean is %s', (text, expected) => {
  const document = parse(segment(text))
  const word = document.words.findIndex(({ form }) => form === 'his')
  expect(document.words[possessedReferentOf(contextOf(document), word, document.words[word])]?.form).toBe(expected)
})

test.each([
  ['We thanked the clerk and him.', 'clerk'],
  ['The clerk is taller than him.', 'clerk'],
  ['The clerk was followed by him.', 'clerk'],
  ['The clerk relied on him.', 'clerk'],
  ['The judge sent the clerk to him.', 'clerk'],
  ['The clerk looked about him.', undefined],
  ['The clerk thanked him.', undefined],
])('in "%s", "him" is set against %s', (text, expected) => {
  const document = parse(segment(text))
  const word = document.words.findIndex(({ form }) => form === 'him')
  expect(document.words[counterpartOf(contextOf(document), word, document.words[word])]?.form).toBe(expected)
})
