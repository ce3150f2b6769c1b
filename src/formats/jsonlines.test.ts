import { expect, test } from 'vitest'
import { detectFormat, readDocuments, writeDocuments } from './index.ts'
import { chains } from './testing/samples.ts'

const sentences = [
  ['Then', 'Jon', 'ran', '.'],
  ['So', 'he', 'fell', '.'],
]
const tokens = sentences.flat()
const cluster = (...mentions) => [mentions]

test.each([
  ['triples', { sentences, clusters: cluster([0, 1, 2], [1, 1, 2]) }, [1, 2, 3]],
  ['PreCo', { id: 'dev_1', sentences, mention_clusters: cluster([0, 1, 2], [1, 1, 2]) }, [1, 2, 3]],
  ["fastcoref's tokens", { tokens, clusters: cluster([1, 1], [5, 5]) }, [6, 6]],
  ["fastcoref's predictions for tokens", { text: tokens, clusters: cluster([1, 2], [5, 6], null) }, [6, 7]],
  ["fastcoref's text", { text: '🙂 Then Jon ran. So he fell.', clusters: cluster([7, 10], [19, 21]) }, [22, 26]],
])('%s are detected, read and written back in their own counting', (_, record, fell) => {
  const [read] = readDocuments(JSON.stringify(record))
  expect(chains(read)).toEqual([['Jon', 'he']])
  expect(read.document.sentences).toHaveLength(2)
  expect(chains(readDocuments(JSON.stringify(record), { format: 'jsonlines' })[0])).toEqual([['Jon', 'he']])
  const start = read.document.words.findIndex(({ form }) => form === 'fell')
  const entities = [{ id: '0', mentions: [{ start, end: start + 1 }] }]
  expect(JSON.parse(writeDocuments([{ ...read, entities }], 'jsonlines'))).toEqual({
    ...record,
    predicted_clusters: [[fell]],
  })
})

test.each([
  [{ sentences, clusters: cluster([0, 1, 1]) }, 'with the end left out'],
  [{ sentences, clusters: cluster([0, 3, 6]) }, 'one of the "sentences"'],
  [{ sentences, clusters: cluster([0, 1, 1, 2]) }, '[0, 1, 1, 2]'],
  [{ text: 'Jon ran.', clusters: cluster([0, 9]) }, 'no range of "text"'],
])('a mention that fits no counting is refused: %j', (record, cause) => {
  expect(() => readDocuments(JSON.stringify(record))).toThrow(cause)
})

test('a record with a text stays one that can be resolved, and other clusters do not make a corpus', () => {
  expect(detectFormat(JSON.stringify({ text: 'Jon ran.', clusters: cluster([0, 3]) }))).toBe('jsonl')
  expect(() => readDocuments(JSON.stringify({ text: 'Jon ran.', clusters: [4, 7] }))).toThrow('without coreference')
})
