import { expect, test } from 'vitest'
import { resolve } from '../node/index.ts'
import { renderResultsPage } from '../report/results-page.ts'
import { withMoves } from './moves.ts'

async function speakersIn(text, options = {}) {
  const { entities, quotations } = await resolve({ text, format: 'text' }, options)
  return quotations.map(({ speaker }) => entities.find(({ id }) => id === speaker)?.name ?? null)
}

const DIALOGUE = [
  '"Are you ready?" asked Nina.',
  '"I am cold," said Omar.',
  '"I will bring you a coat."',
  '"Then I will wait."',
]

test.each([
  ['tags before and after', 'Nina said, "The tide has turned."\n\n"We should go," Omar replied.', ['Nina', 'Omar']],
  [
    'a tag before each',
    'Nina Lund said, "Why should we wait?" Omar Voss said, "The tide has turned."',
    ['Nina Lund', 'Omar Voss'],
  ],
  ['a pronoun as the tag', 'Nina opened the gate. "Come in," she said, "and sit down."', ['Nina', 'Nina']],
  ['a description as the tag', '"Tickets, please!" shouted the guard.', ['the guard']],
  ['turns with no tag', DIALOGUE.join('\n\n'), ['Nina', 'Omar', 'Nina', 'Omar']],
  ['a line for each turn', DIALOGUE.join('\r\n'), ['Nina', 'Omar', 'Nina', 'Omar']],
  [
    'a vocative',
    'Omar and Nina sat with Paul.\n\n"Where is the key, Nina?" asked Paul.\n\n"I lost it."',
    ['Paul', 'Nina'],
  ],
  [
    'a speech of several paragraphs in single marks',
    '‘What happened?’ asked Omar.\n\n‘It was late,’ said Nina. ‘The road was dark.\n\n‘Then the car stopped.’\n\n‘Were you hurt?’',
    ['Omar', 'Nina', 'Nina', 'Nina', 'Omar'],
  ],
  [
    'news',
    '“Sales were weak,” said Maria Lund.\n\nPeter Voss said that the plant would close.\n\n“We had no choice.”',
    ['Maria Lund', 'Peter Voss'],
  ],
  ['titles and scare quotes', 'Nina wrote "The Salt Road" in 1990. Her "friends" never read it.', []],
])('%s', async (_, text, speakers) => {
  expect(await speakersIn(text)).toEqual(speakers)
})

test.each(['neural', 'fast'])('with the %s engine, "I" is the speaker and "you" the addressee', async (engine) => {
  const { entities } = await resolve(DIALOGUE.join('\n\n'), { engine })
  const wordsOf = (name) => entities.find((entity) => entity.name === name).mentions.map(({ text }) => text)
  expect([wordsOf('Nina'), wordsOf('Omar')]).toEqual([
    ['Nina', 'I'],
    ['you', 'I', 'Omar', 'you', 'I'],
  ])
})

test('a narrator is one entity, and has the name that others call them by', async () => {
  const text = [
    '"Where is the doctor?" I asked.',
    '"He has left, Barlow," said Nina.',
    '"Then we must wait," I said.',
    '"Sit down, Barlow," she replied.',
  ].join('\n\n')
  for (const engine of ['neural', 'fast'])
    expect(await speakersIn(text, { engine })).toEqual(['Barlow', 'Nina', 'Barlow', 'Nina'])
})

test('two speakers have two sisters', async () => {
  const [one, other] = ['My sister is a pilot', 'My sister lives in Oslo']
  const turns = [
    { speaker: 'Nina', text: one },
    { speaker: 'Omar', text: other },
  ]
  for (const input of [`"${one}," said Nina.\n\n"${other}," said Omar.`, { turns }]) {
    const { entities } = await resolve(input, { singletons: true })
    expect(entities.filter(({ mentions }) => mentions[0].text === 'My sister')).toHaveLength(2)
  }
})

test('a speaker who is mentioned once is reported, and named on the page', async () => {
  const result = await resolve('🎉 "Stop!" cried Nina.', { offsets: 'codepoints' })
  expect(result.entities.map(({ name }) => name)).toEqual(['Nina'])
  expect(result.quotations).toMatchObject([{ start: 2, end: 9, speaker: result.entities[0].id }])
  expect(renderResultsPage([result])).toContain('data-speaker="Nina"')
})

test('after a move, every link leads to an earlier mention of its entity', () => {
  const link = (antecedent, confidence) => ({ antecedent, confidence })
  const linking = {
    entities: [[0, 1, 2], [3], [4]],
    entityOf: Int32Array.of(0, 0, 0, 1, 2),
    links: [undefined, link(0, 0.6), link(1, 0.9), undefined, undefined],
  }
  const moves = [1, 3].map((mention) => ({ mention, entity: 2, confidence: 0.8 }))
  const moved = withMoves({ phrases: [], linking, quotations: [{ speaker: 2, addressee: 1 }] }, moves)
  expect(moved.linking.entities).toEqual([
    [0, 2],
    [1, 3, 4],
  ])
  expect(moved.linking.links).toEqual([undefined, undefined, link(0, 0.6), link(1, 0.8), link(3, 0.8)])
  expect(moved.quotations).toEqual([{ speaker: 1, addressee: -1 }])
})
