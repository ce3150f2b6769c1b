import { expect, test } from 'vitest'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'

const { parse } = await loadAnalysis()

test.each([
  ['How does a reactor work?', 'work'],
  ['Why did the Roman Republic fall?', 'fall'],
  ['how much does the heat pump cost', 'cost'],
  ['Does green tea help with weight loss?', 'help'],
])('the verb of %j is %j', (text, verb) => {
  const { words } = parse(segment(text))
  expect(words.filter(({ xpos }) => xpos === 'VB').map(({ form }) => form)).toEqual([verb])
})

test('what is asked about is a noun, unless it is known as an adjective', () => {
  const tagOf = (word) => parse(segment(`What is ${word}?`)).words[2].xpos
  expect(['matcha', 'wrong'].map(tagOf)).toEqual(['NN', 'JJ'])
})
