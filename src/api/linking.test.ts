// The kinds of link that the shipped entity models settle, whichever engine gives the scores.
import { afterAll, describe, expect, test } from 'vitest'
import { writeDocuments } from '../formats/index.ts'
import { createResolver } from '../node/index.ts'

describe.each(['neural', 'fast'])('%s', async (engine) => {
  const resolver = await createResolver({ engine })
  afterAll(() => resolver.dispose())

  /** The entities that have one of the words, each as its mentions. */
  async function chainsWith(text, pattern) {
    const { entities } = await resolver.resolve(text)
    const chains = entities.map(({ mentions }) => mentions.map((mention) => mention.text))
    return chains.filter((chain) => chain.some((words) => pattern.test(words))).map((chain) => chain.join(' = '))
  }

  test.each([
    ['Docket 311 was filed. Docket 312 was dismissed. Docket 311 is open.', /Docket/, ['Docket 311 = Docket 311']],
    ['Nuvello grew fast. Nuvello Canada shrank. Nuvello hired staff.', /Canada/, []],
    [
      'Mr. Lee bought a farm. Mrs. Lee sold a shop. Mr. Lee was glad. Mrs. Lee was not.',
      /Lee/,
      ['Mr. Lee = Mr. Lee', 'Mrs. Lee = Mrs. Lee'],
    ],
    ['Andrew Pollard runs the mill. Andy starts at five.', /Andy/, ['Andrew Pollard = Andy']],
    ['Robert phoned Bob.', /Bob/, []],
    ['Joan Ames rang her sister. Rita Cole wrote to her sister.', /sister/, []],
    ['We tested tin and zinc. The latter lasted longer.', /latter/, ['zinc = The latter']],
  ])('%s', async (text, pattern, expected) => {
    expect(await chainsWith(text, pattern)).toEqual(expected)
  })

  test('a bracket may spell a name out', async () => {
    const chains = await chainsWith('Edith Moor (Edith Jane Moor, 1901) was a judge.', /Moor/)
    expect(chains).toEqual([expect.stringMatching(/^Edith Moor = Edith Jane Moor/)])
  })

  test('"they" stands for two people, who are named in its place', async () => {
    const text = 'Nora visited Paul in Leeds. They went for a walk.'
    const { entities } = await resolver.resolve(text)
    const { members } = entities.find((entity) => entity.members)
    expect(members.map((id) => entities.find((entity) => entity.id === id).name)).toEqual(['Nora', 'Paul'])
    expect((await resolver.rewrite(text)).text).toBe('Nora visited Paul in Leeds. Nora and Paul went for a walk.')
    expect(writeDocuments([await resolver.resolveWords(text)], 'conllu')).toMatch(/\tThey\t.*SplitAnte=\w+<\w+,\w+<\w+/)
  })
})

test("fast is not sure that a pronoun after somebody else's name is the first person's", async () => {
  const resolver = await createResolver({ engine: 'fast' })
  const { text } = await resolver.rewrite('Ann sold her car. Sam lost her keys.', { minConfidence: 0.9 })
  expect(text).toBe("Ann sold Ann's car. Sam lost her keys.")
})

test('the pairwise engine replaces a plain pronoun', async () => {
  const resolver = await createResolver({ engine: 'pairwise' })
  const { text } = await resolver.rewrite('Jon Berg sold his boat. He bought a car.')
  expect(text).toBe("Jon Berg sold Jon Berg's boat. Jon Berg bought a car.")
})
