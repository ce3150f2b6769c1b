import { expect, test } from 'vitest'
import { contextOf } from '../../discourse/context.ts'
import { NONE, spanOf } from '../../document/document.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { marked } from '../../rewrite/testing/marked.ts'
import { segment } from '../../text/segment.ts'
import { claimsOf, EntityRecord } from './entities.ts'
import { isImpossible } from './evidence.ts'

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
  const claims = entities[0].mentions.map((range) =>
    claimsOf(contextOf(document), { phrase: describer(document)(spanOf(document, range)), known: NONE }),
  )
  const record = new EntityRecord()
  for (const each of claims.slice(0, -1)) record.add(each)
  expect(isImpossible(claims.at(-1), record)).toBe(expected)
})
