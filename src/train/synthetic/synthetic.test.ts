import { expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { seededRandom } from '../../learn/random.ts'
import { makeSyntheticText } from './index.ts'

const NAMES = { feminine: ['Zoe', 'Maria', 'Ann'], masculine: ['Omar', 'Peter', 'Tom'] }
const random = seededRandom(1)
const texts = Array.from({ length: 1500 }, () => makeSyntheticText('text', NAMES, random))
const isGendered = (form) => /^s?he$/i.test(form)

test('no mark of a pattern is left in a text', () => {
  expect(texts.map(({ document }) => document.text).filter((text) => /[[\]{}<>|^()]|undefined/.test(text))).toEqual([])
})

test('every "he" and "she" is marked, and never as one person', () => {
  for (const { document, entities } of texts) {
    const forms = entities.map(({ mentions }) => mentions.map((mention) => textOf(document, mention).toLowerCase()))
    const words = document.words.map(({ form }) => form.toLowerCase())
    expect(forms.flat().filter(isGendered).sort(), document.text).toEqual(words.filter(isGendered).sort())
    for (const own of forms) expect(new Set(own.filter(isGendered)).size).toBeLessThan(2)
  }
})

test('"her" is tagged as an object after "teaches", and as a possessive after "doubted"', () => {
  const tags = (before, after) =>
    new Set(
      texts.flatMap(({ document: { words } }) =>
        words
          .filter(
            ({ form }, at) => form === 'her' && before.test(words[at - 1]?.form) && after.test(words[at + 1]?.form),
          )
          .map(({ xpos }) => xpos),
      ),
    )
  expect(tags(/^teach/, /./)).toEqual(new Set(['PRP']))
  expect(tags(/^(?:doubted|backed|noted)$/, /s$/)).toEqual(new Set(['PRP$']))
})
