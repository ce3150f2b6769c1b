import { expect, test } from 'vitest'
import { rewrite } from '../node/index.ts'

/** The user says each line, and the assistant each that begins with `>`. */
async function lastOf(...lines) {
  const messages = lines.map((line) => ({
    role: line.startsWith('>') ? 'assistant' : 'user',
    content: line.replace(/^>/, ''),
  }))
  return (await rewrite({ messages })).messages.at(-1).content
}

test('a topic that is no proper name is followed when it changes', async () => {
  const opening = ['What is gum disease?', 'Is it treatable?']
  expect(await lastOf(...opening)).toBe('Is gum disease treatable?')
  expect(await lastOf(...opening, 'Tell me about liver disease.', 'What causes it?')).toBe('What causes liver disease?')
})

test('what was asked about outranks what an answer mentions in passing', async () => {
  const answer = '>An infection of the gums. Plaque is the usual cause, and a dentist can spot the damage with a probe.'
  expect(await lastOf('What is gum disease?', answer, 'Is it treatable?')).toBe('Is gum disease treatable?')
})

test('what an answer puts forward is taken up', async () => {
  const answer =
    '>The best known is the Alhambra, a palace and fortress above Granada. Its courts were laid out by the Nasrid rulers, and visitors come for the tiles and fountains.'
  expect(await lastOf('Which monuments should I see in Andalusia?', answer, 'When was it built?')).toBe(
    'When was the Alhambra built?',
  )
})
