import { expect, test } from 'vitest'
import { rewrite } from '../node/index.ts'
import { marked, markedTurns } from './testing/marked.ts'

test.each([
  ['Have you seen {a my dog}?', 'I saw {a it}.', "I saw Ann's dog."],
  ["{a My sister's boss} rang.", 'What did {a he} want?', "What did Ann's sister's boss want?"],
  ['{a Tom and I} met.', 'Did {a they} talk?', 'Did Tom and Ann talk?'],
  ['Is that {a your dog}?', 'Yes, {a it} is old.', "Yes, Ben's dog is old."],
  ['We sold {a our house}.', 'Who bought {a it}?', 'Who bought it?'],
])("after Ann's %s, Ben's %s has none of her words", async (first, second, expected) => {
  const { turns } = await rewrite(
    markedTurns([
      ['Ann', first],
      ['Ben', second],
    ]),
  )
  expect(turns[1].text).toBe(expected)
})

test('a speaker keeps their own words, and no label is rewritten', async () => {
  const given = marked(
    '{b Ann Lee}: Where is {a {b my} dog}?\n{c Ben}: {c I} saw {a it}.\n{b Ann}: Thanks.\n{b Ann Lee}: Was {a it} wet?',
  )
  const { text } = await rewrite(given, { descriptions: true })
  expect(text).toBe("Ann Lee: Where is my dog?\nBen: I saw Ann Lee's dog.\nAnn: Thanks.\nAnn Lee: Was my dog wet?")
})

test.each(['gum disease', 'Finnish', 'vitamin D', 'type 2 diabetes', 'binge drinking', 'C++'])(
  'the topic %s serves as a name',
  async (topic) => {
    const { text } = await rewrite(marked(`How does {a ${topic}} affect sleep? Is {a it} common?`))
    expect(text).toBe(`How does ${topic} affect sleep? Is ${topic} common?`)
  },
)
