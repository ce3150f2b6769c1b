import { expect, test } from 'vitest'
import { textOf } from '../document/document.ts'
import { segment, segmentTurns } from '../text/segment.ts'
import { relationOf, sectionPath, structureOf } from './structure.ts'

function factsOf(document) {
  const structure = structureOf(document)
  const at = (opening) => document.sentences.findIndex((sentence) => textOf(document, sentence).startsWith(opening))
  return {
    between: (earlier, later) =>
      Object.entries(relationOf(structure, at(earlier), at(later))).flatMap(([fact, holds]) => (holds ? fact : [])),
    path: (opening) =>
      sectionPath(structure, at(opening)).map((section) => textOf(document, structure.sections[section].heading)),
  }
}

test('a sentence is under its own heading and the outer ones, and no longer under the one before', () => {
  const { between, path } = factsOf(
    segment('Preface.\n\n# Staff\n\nTwo joined.\n\n## Ana\n\nShe sells.\n\n## Mia. A profile\n\nShe helps. Daily.'),
  )
  expect(path('She helps')).toEqual(['Staff', 'Mia. A profile'])
  expect(path('Preface')).toEqual([])
  expect(between('Mia', 'She helps')).toEqual(['ownHeading'])
  expect(between('Staff', 'She helps')).toEqual(['outerHeading'])
  expect(between('Two', 'She helps')).toEqual(['outerSection'])
  expect(between('Preface', 'She helps')).toEqual(['outerSection'])
  expect(between('Ana', 'She helps')).toEqual(['closedSection'])
  expect(between('She sells', 'Mia')).toEqual(['closedSection'])
  expect(between('She helps', 'Daily')).toEqual([])
})

test('rows and list items end', () => {
  const { between } = factsOf(
    segment('Intro.\n\n| A | B |\n|---|---|\n| Ana | Sells. |\n| Mia | Helps. |\n\n- One. Two.\n  - Three.\n- Four.'),
  )
  expect(between('Mia', 'Helps')).toEqual(['sameRow'])
  expect(between('Ana', 'Helps')).toEqual(['closedRow'])
  expect(between('Intro', 'Helps')).toEqual([])
  expect(between('One', 'Two')).toEqual(['sameItem'])
  expect(between('Three', 'Four')).toEqual(['closedItem'])
})

test('a later turn keeps its structure', () => {
  const turns = ['Who sells?', '| A | B |\n|---|---|\n| Ana | Sells. |\n| Mia | Helps. |']
  const { between } = factsOf(segmentTurns(turns.map((text, speaker) => ({ speaker: `${speaker}`, text }))))
  expect(between('Ana', 'Sells')).toEqual(['sameRow'])
})
