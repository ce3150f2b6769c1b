import { expect, test } from 'vitest'
import { claimsOf } from '../discourse/claims.ts'
import { contextOf } from '../discourse/context.ts'
import { EntityState } from '../discourse/entity-state.ts'
import { spanOf } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { marked } from '../rewrite/testing/marked.ts'
import { segment } from '../text/segment.ts'
import { NEURAL_1 } from './version-1.ts'

const { parse, describer } = await loadAnalysis()

test.each([
  [['Mr. Lee'], 'Mrs. Lee', true],
  [['Miss Lee'], 'Mrs. Lee', true],
  [['Lady Elliot'], 'Miss Elliot', true],
  [['Captain Harville'], 'Mrs Harville', true],
  [['Mrs Croft'], 'Admiral Croft', true],
  [['Harville', 'Captain Harville'], 'Mrs Harville', true],
  [['Captain Harville'], 'Mr Harville', false],
  [['Captain Ruiz'], 'Ms. Ruiz', false],
  [['Miss Taylor'], 'Mrs. Weston', false],
  [['Dr. Lee'], 'Mrs. Lee', false],
])('that %s is also %s is ruled out: %s', (earlier, name, expected) => {
  const { text, entities } = marked([...earlier, name].map((each) => `We met {a ${each}}.`).join(' '))
  const document = parse(segment(text))
  const phrases = entities[0].mentions.map((range) => describer(document)(spanOf(document, range)))
  const claims = claimsOf(contextOf(document), phrases, NEURAL_1.interpret)
  const entity = new EntityState(claims[0])
  for (const each of claims.slice(0, -1)) entity.add(each)
  expect(NEURAL_1.isImpossible(claims.at(-1), entity)).toBe(expected)
})
