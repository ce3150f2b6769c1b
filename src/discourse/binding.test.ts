import { expect, test } from 'vitest'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import { bindingSubjectOf } from './binding.ts'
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
  expect(document.words[bindingSubjectOf(contextOf(document), word)]?.form).toBe(expected)
})
