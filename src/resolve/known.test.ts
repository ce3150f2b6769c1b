import { describe, expect, test } from 'vitest'
import { textOf } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { resolve, rewrite } from '../node/index.ts'
import { segment, segmentTurns } from '../text/segment.ts'
import { findKnownMentions } from './known.ts'
import { joinKnown } from './known-index.ts'

async function found(input, known) {
  const { parse, syntax } = await loadAnalysis()
  const document = parse(typeof input === 'string' ? segment(input) : segmentTurns(input))
  return findKnownMentions(document, known, syntax).map((mention) => `${textOf(document, mention)}=${mention.entity}`)
}

test.each([
  [
    "Lizzy met ELIZABETH BENNET's aunt.",
    [{ name: 'Elizabeth Bennet', aliases: ['Lizzy'] }],
    ['Lizzy=0', 'ELIZABETH BENNET=0'],
  ],
  ['Will you ask Will? He will come.', [{ name: 'Will' }], ['Will=0']],
  ['We met Jane Fairfax, and then Jane left.', [{ name: 'Jane Bennet', aliases: ['Jane'] }], ['Jane=0']],
  ['Mr Lee met Mrs. Lee.', [{ name: 'Mr. Lee' }, { name: 'Mrs Lee' }], ['Mr Lee=0', 'Mrs. Lee=1']],
  ['We asked Mrs. Lee, and Lee agreed.', [{ name: 'Tom Lee', aliases: ['Lee'], gender: 'masculine' }], ['Lee=0']],
  [
    'We asked Lee.',
    [
      { name: 'Tom Lee', aliases: ['Lee'] },
      { name: 'Ann Lee', aliases: ['Lee'] },
    ],
    [],
  ],
  ['We wrote to acme corp and ACME.', [{ name: 'Acme Corp', aliases: ['Acme'] }], ['acme corp=0', 'ACME=0']],
  ['please ask bill to pay the bill', [{ name: 'William Holt', aliases: ['Bill'] }], ['bill=0']],
  ['We asked WHO who had come.', [{ name: 'WHO' }], ['WHO=0']],
  ['We read SAS, Sas and sAs.', [{ name: 'SAS' }, { name: 'Sas' }], ['SAS=0', 'Sas=1']],
  ['She ran.', [{ name: 'Ada', mentions: [{ document: 'other', start: 0, end: 30 }] }], []],
  ['She ran.', [{ name: 'Ada', mentions: [{ document: 'text', start: 0, end: 3, text: 'She' }] }], ['She=0']],
  ['The captain waved.', [{ name: 'Ahab', aliases: ['the captain'] }], ['The captain=0']],
  ['"I am lost," he told me, and I laughed.', [{ name: 'Watson', aliases: ['I'] }], ['me=0', 'I=0']],
  ['She ran.', [{ name: 'Ada', mentions: [{ start: 0, end: 3 }] }], ['She=0']],
  [
    [
      { speaker: 'ann', text: 'I lost my hat.' },
      { speaker: 'bob', text: 'I see.' },
    ],
    [{ name: 'Ann' }],
    ['I=0', 'my=0'],
  ],
])('finds the known entities in %j', async (input, known, expected) => {
  expect(await found(input, known)).toEqual(expected)
})

test('refuses a mention that is outside the text, or given to two entities', async () => {
  const mentions = [{ start: 0, end: 3 }]
  await expect(found('She ran.', [{ name: 'A', mentions: [{ start: 5, end: 50 }] }])).rejects.toThrow(
    /known\[0\].mentions\[0\]/,
  )
  await expect(
    found('She ran.', [
      { name: 'A', mentions },
      { name: 'B', mentions },
    ]),
  ).rejects.toThrow(/also a mention of known\[0\]/)
})

test('refuses a mention whose document has changed', async () => {
  const mentions = [{ document: 'text', start: 0, end: 3, text: 'Ada' }]
  await expect(found('She ran.', [{ name: 'Ada', mentions }])).rejects.toThrow(/is "She", not "Ada"/)
})

test("one document's own entities leave the shared ones as they were", async () => {
  const shared = [{ id: 'a', name: 'Ann Lee', aliases: ['Lee'] }]
  const text = 'We met Ann Lee, then Bo, and then Lee.'
  expect(await found(text, joinKnown(shared, [{ name: 'Bo', aliases: ['Lee'] }]))).toEqual(['Ann Lee=0', 'Bo=1'])
  expect(await found(text, shared)).toEqual(['Ann Lee=0', 'Lee=0'])
  expect(() => joinKnown(shared, [{ id: 'a', name: 'Bo' }])).toThrow(/known\[1\].id repeats/)
})

describe.each(['neural', 'fast'])('the %s engine', (engine) => {
  test('joins aliases, keeps ids, and merges no two known entities', async () => {
    const known = [
      { id: 'q1', name: 'Samuel Clemens', aliases: ['Twain'] },
      { id: 'e0', name: 'Clemens' },
    ]
    const { entities } = await resolve(
      { text: 'Samuel Clemens sailed. Clemens waited. Twain wrote.', known },
      { engine },
    )
    expect(entities.map(({ id, mentions }) => [id, mentions.map(({ text }) => text)])).toEqual([
      ['q1', ['Samuel Clemens', 'Twain']],
      ['e0', ['Clemens']],
    ])
  })

  test("rewrites with the caller's name, which the text need not hold", async () => {
    const known = [{ name: 'Elizabeth Bennet', aliases: ['Lizzy'], gender: 'feminine' }]
    expect((await rewrite({ text: 'Lizzy lost her hat.', known }, { engine })).text).toBe(
      "Lizzy lost Elizabeth Bennet's hat.",
    )
    const pointed = { text: '🎉 She ran.', known: [{ name: 'Ada', mentions: [{ start: 2, end: 5 }] }] }
    expect((await rewrite(pointed, { engine, offsets: 'codepoints' })).text).toBe('🎉 Ada ran.')
  })
})
