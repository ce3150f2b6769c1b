import { expect, test } from 'vitest'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'

const { parse, describer } = await loadAnalysis()

test.each([
  ['Jon Berg sold a boat.', 'person'],
  ['Ann Hill wrote a book.', 'person'],
  ['Virginia Beach hosted the games.', 'place'],
  ['Hudson River carried silt.', 'place'],
])('the subject of "%s" is a %s', (text, type) => {
  expect(describer(parse(segment(text)))({ start: 0, end: 2 }).type).toBe(type)
})
