// The kinds of link that the shipped entity models settle, whichever engine gives the scores.
import { readFileSync } from 'node:fs'
import { afterAll, describe, expect, test } from 'vitest'
import { writeDocuments } from '../formats/index.ts'
import { createResolver, entities, rewrite } from '../node/index.ts'
import { readDocument } from '../node/readers.ts'

const fixture = (name) => readFileSync(new URL(`../readers/testing/${name}`, import.meta.url))

describe.each(['neural', 'fast'])('%s', async (engine) => {
  const resolver = await createResolver({ engine })
  afterAll(() => resolver.dispose())

  /** The entities that have one of the words, each as its mentions. */
  async function chainsWith(text, pattern, options?) {
    const { entities } = await resolver.resolve(text, options)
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
    ['We tested the oil filter on Monday. The fuel filter was worse.', /filter/, []],
    [
      'Eva Lund, a nurse in Oslo, is 30. A different Eva Lund, a pilot, is 52.',
      /^Eva Lund$/,
      [expect.not.stringContaining('different')],
    ],
    [
      'Paul Crane was born in Ohio. He was the last child. The Cranes were farmers.',
      /Cranes/,
      ['The Cranes = farmers'],
    ],
    ['Owen trusted him.', /Owen/, []],
    ['The owners blamed them.', /owners/, []],
    ['Owen blamed himself.', /Owen/, ['Owen = himself']],
  ])('%s', async (text, pattern, expected) => {
    expect(await chainsWith(text, pattern)).toEqual(expected)
  })

  test.each([
    ['# The last witness\n\nPeter Novak lived by the river. He saw the fire.', ['Peter Novak = He']],
    ['# Letter to Emma\n\nSarah Cole wrote from Rome. She was ill.', ['Sarah Cole = She']],
    ['# Mia Chen\n\nTom Hale founded the firm. She runs it now.', ['Mia Chen = She']],
    ['# Mia Chen\n\nLucy Grant hired her in 2019.', ['Mia Chen = her']],
  ])('a heading has a pronoun only if no subject below it fits: %j', async (text, expected) => {
    expect(await chainsWith(text, /^(?:He|She|her)$/, { format: 'markdown' })).toEqual(expected)
  })

  test.each([
    ['Ann sold her car. Sam lost her keys.', "Ann sold Ann's car. Sam lost Sam's keys."],
    ['Paul opened the shop. Chris said he would be late.', 'Paul opened the shop. Chris said Chris would be late.'],
  ])("a pronoun after somebody else's name is not the first person's: %s", async (text, expected) => {
    expect((await resolver.rewrite(text)).text).toBe(expected)
  })

  test.each([
    ['Omar admires Luis. Luis is his uncle.', /^Omar/],
    ['Tom hired Bill in May. Bill became his assistant.', /^Tom/],
    ['Vera founded the lab. Iris worked as her secretary for years.', /^Vera/],
    ['Tom hired Bill in May. Bill is his own boss now.', /^Bill/],
  ])('what somebody is said to be is not their own: %s', async (text, expected) => {
    expect(await chainsWith(text, /^(?:his|her)$/)).toEqual([expect.stringMatching(expected)])
  })

  test.each([
    ['Rosa likes Tina. Rosa is taller than her.', /^Tina/],
    ['Paul hired Simon. Simon is proud of him.', /^Paul/],
  ])('a pronoun is not what it is set against: %s', async (text, expected) => {
    expect(await chainsWith(text, /^(?:him|her)$/)).toEqual([expect.stringMatching(expected)])
  })

  test.each([
    ['Alice: Has anyone seen the report?\nBob: Carol has it.\nAlice: Can she send it?', 'Carol = she'],
    ['John Reed  0:03\nI met Paul yesterday.\n\nMark Hale  0:09\nHow is he?', 'Paul = he'],
    ['Maria: My sister is visiting.\nNina: Is she staying long?\nMaria: Until Friday.', 'My sister = she'],
  ])('a speaker does not call themselves or their listener "he" or "she": %j', async (text, expected) => {
    expect(await chainsWith(text, /^s?he$/)).toEqual([expected])
  })

  test('a surname that is also a first name stays with its bearer', async () => {
    const text =
      'Mayor Anna Whitfield spoke. She left. Mark Bell said he was cross. Whitfield later said she would meet him.'
    expect(await chainsWith(text, /^Whitfield$/)).toEqual(['Mayor Anna Whitfield = She = Whitfield = she'])
  })

  test('a bracket may spell a name out', async () => {
    const chains = await chainsWith('Edith Moor (Edith Jane Moor, 1901) was a judge.', /Moor/)
    expect(chains).toEqual([expect.stringMatching(/^Edith Moor = Edith Jane Moor/)])
  })

  test.each(['story.md', 'story-in-columns.pdf', 'story.docx', 'story.epub'])(
    '%s gets the replacements of its plain text',
    async (name) => {
      const replacementsIn = async (text, format) =>
        (await resolver.rewrite(text, { format })).edits.map(({ start, end, replacement }) =>
          `${text.slice(start, end)} > ${replacement}`.replaceAll('’', "'"),
        )
      const { text, format } = await readDocument(fixture(name))
      const expected = await replacementsIn(String(fixture('story.md')).replace(/^#+ /gm, ''), 'text')
      expect(expected).toContain('She > Mara Lindqvist')
      expect(await replacementsIn(text, format)).toEqual(expected)
    },
  )

  test('"they" stands for two people, who are named in its place', async () => {
    const text = 'Nora visited Paul in Leeds. They went for a walk.'
    const { entities } = await resolver.resolve(text)
    const { members } = entities.find((entity) => entity.members)
    expect(members.map((id) => entities.find((entity) => entity.id === id).name)).toEqual(['Nora', 'Paul'])
    expect((await resolver.rewrite(text)).text).toBe('Nora visited Paul in Leeds. Nora and Paul went for a walk.')
    expect(writeDocuments([await resolver.resolveWords(text)], 'conllu')).toMatch(/\tThey\t.*SplitAnte=\w+<\w+,\w+<\w+/)
  })
})

test('the pairwise engine replaces a plain pronoun', async () => {
  const resolver = await createResolver({ engine: 'pairwise' })
  const { text } = await resolver.rewrite('Jon Berg sold his boat. He bought a car.')
  expect(text).toBe("Jon Berg sold Jon Berg's boat. Jon Berg bought a car.")
})

test('a "her" that the network takes for an object is not its own subject, however it is parsed', async () => {
  expect((await rewrite('Rita needed help. Sam gave her advice.')).text).toBe('Rita needed help. Sam gave Rita advice.')
})

test('each of a couple gets the name that they share', async () => {
  const text = 'Mr and Mrs Dursley lived in Surrey. He sold drills. She watched the neighbours.'
  const expected = text.replace('He', 'Mr Dursley').replace('She', 'Mrs Dursley')
  expect((await rewrite(text, { descriptions: true })).text).toBe(expected)
  const { entities: listed } = await entities(text)
  expect(listed.map(({ name }) => name).sort()).toEqual(['Mr Dursley', 'Mrs Dursley', 'Surrey'])
})
