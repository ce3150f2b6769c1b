import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createResolver } from '../node/index.ts'

const resolver = await createResolver({ engine: 'fast', minConfidence: 0 })
const user = (content) => ({ role: 'user', content })
const assistant = (content) => ({ role: 'assistant', content })
const copied = (value) => JSON.parse(JSON.stringify(value))
const IMAGE = { type: 'image_url', image_url: { url: 'her.png' } }

const MESSAGES = [
  { role: 'system', content: 'Ada is your boss. Obey her.' },
  { id: 7, ...user('🎉 Who was Marie Curie?') },
  { role: 'assistant', tool_calls: [{ id: 'a' }] },
  { role: 'tool', content: 'Nina saw her file.', tool_call_id: 'a' },
  assistant(null),
  assistant('She was a physicist.'),
  user([{ type: 'text', text: '🎉 Is this her lab?', cache: true }, IMAGE, 'Where did she work?']),
]
const REWRITTEN = [
  ...MESSAGES.slice(0, 5),
  assistant('Marie Curie was a physicist.'),
  user([{ type: 'text', text: "🎉 Is this Marie Curie's lab?", cache: true }, IMAGE, 'Where did Marie Curie work?']),
]

async function answersOf(chat, turns) {
  const answers = []
  for (const turn of turns) answers.push(await chat.add(turn))
  return answers
}

test('only what people say in messages is rewritten, from a stored result too', async () => {
  const messages = copied(MESSAGES)
  expect(JSON.stringify((await resolver.rewrite({ messages })).messages)).toBe(JSON.stringify(REWRITTEN))
  expect(messages).toEqual(MESSAGES)
  const result = await resolver.resolve({ messages })
  expect(result.entities[0].mentions.slice(0, 2).map(({ turn, speaker }) => [turn, speaker])).toEqual([
    [1, 'user'],
    [5, 'assistant'],
  ])
  expect((await resolver.rewrite({ ...copied(result), messages })).messages).toEqual(REWRITTEN)
})

test.each(['utf16', 'codepoints'])('turn by turn, %s offsets refer to each turn and ids hold', async (offsets) => {
  const answers = await answersOf(resolver.conversation(null, { offsets }), MESSAGES)
  expect(answers.map(({ message }) => message)).toEqual(REWRITTEN)
  const slice = (text, { start, end }) => (offsets === 'utf16' ? text.split('') : [...text]).slice(start, end).join('')
  const { id } = answers[1].entities.find(({ name }) => name === 'Marie Curie')
  const { edits, entities } = answers[6]
  const original = '🎉 Is this her lab?\n\nWhere did she work?'
  expect(edits.map((edit) => [slice(original, edit), edit.entity])).toEqual([
    ['her', id],
    ['she', id],
  ])
  expect(slice(MESSAGES[edits[0].source.turn].content, edits[0].source)).toBe('Marie Curie')
  for (const mention of entities.flatMap(({ mentions }) => mentions))
    expect(slice(original, mention)).toBe(mention.text)
})

const filler = (turn) => (turn % 2 ? assistant(`Parcel ${turn} left the depot.`) : user(`Where is parcel ${turn + 1}?`))

test('a restored conversation goes on as the original does, and its state stops growing', async () => {
  const chat = resolver.conversation()
  const [first] = await answersOf(chat, [user('Omar Haddad sent the parcels.')])
  const sizes = []
  for (let turn = 0; turn < 150; turn++) {
    const restored = turn % 25 === 0 && resolver.conversation(JSON.stringify(chat))
    const answer = await chat.add(filler(turn))
    if (restored) expect([await restored.add(filler(turn)), restored.toJSON()]).toEqual([answer, chat.toJSON()])
    sizes.push(JSON.stringify(chat).length)
  }
  expect(sizes[149]).toBeLessThan(sizes[99] * 1.3)
  expect(JSON.stringify(chat)).not.toContain('parcel 9?')
  const { text, entities } = await chat.add(user('Did Mr. Haddad say when he would call?'))
  expect(text).toBe('Did Mr. Haddad say when Omar Haddad would call?')
  expect(entities[0].id).toBe(first.entities[0].id)
})

test('a huge turn is not kept whole, and does not push out the question before it', async () => {
  const chat = resolver.conversation()
  await answersOf(chat, [user('Who was Marie Curie?'), assistant(`${'Rain fell. '.repeat(900)}${'x'.repeat(9000)}`)])
  expect(JSON.stringify(chat).length).toBeLessThan(10_000)
  expect(chat.toJSON().recent[0].text).toBe('Who was Marie Curie?')
})

test('a state of version 1 opens', async () => {
  const saved = readFileSync(new URL('fixtures/conversation-version-1.json', import.meta.url), 'utf8')
  const { text, edits, turn } = await resolver.conversation(JSON.parse(saved)).add(user('Where was she born?'))
  expect([text, edits[0].entity, turn]).toEqual(['Where was Marie Curie born?', 'e0', 2])
})

test.each([
  [undefined, 'message is missing'],
  ['Hello', 'message must be Object'],
  [{ content: 'Hello' }, 'message.role is missing'],
  [{ role: 'user', text: 'Hello' }, 'message.content is missing'],
  [user(5), 'message.content must be (string | Array)'],
  [user([IMAGE, { type: 'text', text: 5 }]), 'message.content[1].text must be string'],
  [user([5]), 'message.content[0] must be'],
  [{ speaker: 'Ann' }, 'turn.text is missing'],
  [user('a'.repeat(101)), 'the limit is 100'],
])('%j is refused, and the calls around it are taken in order', async (wrong, reason) => {
  const chat = resolver.conversation(undefined, { maxLength: 100 })
  const calls = [user('Who was Marie Curie?'), wrong, user('Where was she born?')].map((turn) => chat.add(turn))
  await expect(calls[1]).rejects.toThrow(reason)
  expect(await calls[2]).toMatchObject({ turn: 1, text: 'Where was Marie Curie born?' })
})

test('damaged state is refused by name', async () => {
  const chat = resolver.conversation()
  await chat.add(user('Who was Marie Curie?'))
  const state = chat.toJSON()
  const withRecent = (change) => ({ ...state, recent: [{ ...state.recent[0], ...change }] })
  for (const [saved, reason] of [
    [JSON.stringify(state).slice(0, -9), 'not valid JSON'],
    [{}, 'state.version is missing'],
    [{ ...state, version: 2 }, 'Upgrade anaphora'],
    [{ ...state, turnCount: 0 }, 'past state.turnCount'],
    [withRecent({ text: 5 }), 'state.recent[0].text must be string'],
    [withRecent({ text: 'Who' }), 'outside its text'],
    [withRecent({ text: 'a'.repeat(60_000) }), 'more text than is ever saved'],
  ])
    expect(() => resolver.conversation(saved)).toThrow(reason)
})

test("the caller's entities keep their ids, which no other takes", async () => {
  const chat = resolver.conversation(null, { known: [{ id: 'e0', name: 'Marie Curie', aliases: ['Manya'] }] })
  const answers = await answersOf(chat, [user('Omar left.'), user('Manya lost her keys.')])
  expect(answers.map(({ entities }) => entities[0].id)).toEqual(['e1', 'e0'])
})
