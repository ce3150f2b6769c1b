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

test.each([
  ['Lewis won.', 'masculine'],
  ['Angela Lewis ran. Then Lewis won.', 'unknown'],
  ['John Lewis ran. Then Lewis won.', 'masculine'],
  ['Aunt Anne ran. Then Anne won.', 'feminine'],
  ['Sam won.', 'unknown'],
  ['Samuel won.', 'masculine'],
])('who wins in "%s" is %s by name', (text, gender) => {
  const document = parse(segment(text))
  const end = document.words.length - 2
  expect(describer(document)({ start: end - 1, end }).gender).toBe(gender)
})
