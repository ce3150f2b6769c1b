import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { chunk, createResolver, resolve, rewrite } from '../node/index.ts'
import { marked } from '../rewrite/testing/marked.ts'

const fixture = (name) => JSON.parse(readFileSync(new URL(`../rewrite/fixtures/${name}.json`, import.meta.url), 'utf8'))
const stored = (result) => JSON.parse(JSON.stringify(result))

describe.each(['neural', 'fast'])('with the %s engine', (engine) => {
  test('plain cases are rewritten at the default threshold, and none at the highest', async () => {
    expect((await rewrite('Mara lost her keys.', { engine })).text).toBe("Mara lost Mara's keys.")
    expect((await chunk('Mara ran home. She slept.', { engine, maxSize: 20 })).chunks[1].text).toBe('Mara slept.')
    expect((await rewrite('Mara lost her keys.', { engine, minConfidence: 1 })).edits).toEqual([])
  })

  test.each([
    ['🎉 Marie Curie moved to Paris, where she met her husband. Curie thanked him.'],
    ['# Notes\n\nThe **old porter** waved, and he opened his gate.\n\n```\nhe\n```\n'],
    [
      {
        id: 'chat',
        turns: [
          { speaker: 'Ann', text: 'I met Omar 🎉' },
          { speaker: 'Bob', text: 'Did he see you?' },
        ],
      },
    ],
    [
      {
        sentences: [
          ['Omar', 'left', '.'],
          ['He', "'s", 'ill', '.'],
        ],
      },
    ],
  ])('%j gives the same from its stored result', async (input) => {
    const options = { engine, offsets: 'codepoints', speakers: true, minConfidence: 0.3, maxSize: 45 }
    const result = stored(await resolve(input, options))
    const direct = await rewrite(input, options)
    expect(direct.edits).not.toEqual([])
    expect(await rewrite(result, { speakers: true, minConfidence: 0.3 })).toEqual(direct)
    expect(await chunk(result, options)).toEqual(await chunk(input, options))
  })
})

test("a resolver's options hold until a call overrides them, and not after it is disposed of", async () => {
  const resolver = await createResolver({ engine: 'fast', annotate: true })
  const given = marked('{a Ada} lost {a her} hat.')
  expect((await resolver.rewrite(given)).text).toBe('Ada lost her [Ada] hat.')
  expect((await resolver.chunk(given, { annotate: false, boundaries: [9] })).chunks[1].text).toBe("Ada's hat.")
  await resolver.dispose()
  await expect(resolver.rewrite(given)).rejects.toMatchObject({ code: 'disposed' })
})

test('a nearer wording that was chosen for a pronoun stands until the entity is renamed', async () => {
  const given = marked('{a Coron} is far. {a The bay} is deep, and {a it} is warm.', { a: { name: 'Coron' } })
  const [entity] = given.entities
  Object.assign(entity.mentions[2], { nameConfidence: 0.9, nameSource: { ...entity.mentions[1] } })
  expect((await rewrite(given)).text).toBe('Coron is far. The bay is deep, and the bay is warm.')
  expect((await chunk(given, { boundaries: [14], descriptions: false })).chunks[1].edits).toEqual([])
  entity.name = 'Coron Bay'
  expect((await rewrite(given)).text).toBe('Coron is far. The bay is deep, and Coron Bay is warm.')
})

describe('a result of version 1', () => {
  test('gives the rewriting and the chunks of version 1', async () => {
    expect(await rewrite(fixture('resolved-v1'))).toEqual(fixture('rewritten-v1'))
    const released = fixture('chunks-v1')
    const chunks = released.chunks.map((each) => ({ ...each, headings: [] }))
    expect(await chunk(fixture('resolved-v1'), { maxSize: 32 })).toEqual({ ...released, chunks })
  })

  test('can be corrected', async () => {
    const result = fixture('resolved-v1')
    const [ada, irene] = result.entities
    const last = async () => (await rewrite(result)).turns[1].text
    expect(await last()).toBe('Is Ada King well? Is she busy?')
    ada.name = 'Lady Lovelace'
    expect(await last()).toBe('Is Lady Lovelace well? Is she busy?')
    irene.mentions.push(ada.mentions.pop())
    expect(await last()).toBe('Is Lady Lovelace well? Is Irene busy?')
  })

  test('can be asked for other offsets', async () => {
    const { edits, meta } = await rewrite(fixture('resolved-v1'), { offsets: 'utf16' })
    expect([meta.offsets, edits[0].start, edits[0].source]).toEqual(['utf16', 26, { start: 3, end: 11 }])
  })

  test.each([
    ['unsupported-version', /Upgrade/, (result) => (result.meta.version = 2)],
    ['bad-offsets', /entities\[0\].mentions\[0\].*meta.offsets/, (result) => (result.meta.offsets = 'utf16')],
    ['bad-offsets', /not a range/, (result) => (result.entities[0].mentions[0].end = 999)],
    ['bad-offsets', /turns must cover/, (result) => result.turns.pop()],
    ['bad-input', /entities\[1\].mentions is missing/, (result) => delete result.entities[1].mentions],
  ])('is refused with %s %s', async (code, message, spoil) => {
    const result = fixture('resolved-v1')
    spoil(result)
    await expect(rewrite(result)).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
  })
})
