import { expect, test } from 'vitest'
import { rewrite } from '../node/index.ts'
import { marked } from './testing/marked.ts'

const rewritten = async (given) => (await rewrite(given)).text.replace('Lena spoke. ', '')

test.each([
  ['Reporters checked {a her} claims.', "Reporters checked Lena's claims."],
  ['We admired {a her} work.', "We admired Lena's work."],
  ['We liked {a her} plans and heard {a her} cry.', "We liked Lena's plans and heard Lena cry."],
  ['We read {a her} "Collected Poems" twice.', `We read Lena's "Collected Poems" twice.`],
  ['Tom teaches {a her} French.', 'Tom teaches Lena French.'],
  ['Tom teaches {a her} son.', "Tom teaches Lena's son."],
  ['They made {a her} captain.', 'They made Lena captain.'],
  ['The news made {a her} happy.', 'The news made Lena happy.'],
  ['We bought {a her} lunch.', 'We bought Lena lunch.'],
  ['He kissed {a her} goodbye.', 'He kissed Lena goodbye.'],
  ['The cost for {a her} was low.', 'The cost for Lena was low.'],
])('where no network has said, %s', async (source, expected) => {
  expect(await rewritten(marked(`{a Lena} spoke. ${source}`))).toBe(expected)
})

test.each([
  [true, "We showed Lena's pictures."],
  [false, 'We showed Lena pictures.'],
])('a result that says possessive is %s is followed', async (possessive, expected) => {
  const given = marked('{a Lena} spoke. We showed {a her} pictures.')
  given.entities[0].mentions[1].possessive = possessive
  expect(await rewritten(given)).toBe(expected)
})
