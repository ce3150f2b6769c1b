import { expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { seededRandom } from '../../learn/random.ts'
import { findMentions } from '../../mentions/find.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'
import { makeChat } from './chats.ts'

const { parse, describer } = await loadAnalysis()
const TYPES = { Basalt: 'substance', basalt: 'substance', geologists: 'person', Iceland: 'place' }
const SENTENCES = 'Basalt forms quickly, and geologists find basalt all over Iceland whenever they dig deep enough. '

function chatsOf(text) {
  const document = parse(segment(text))
  const entities = new Map()
  for (const phrase of findMentions(document).map(describer(document))) {
    const type = TYPES[textOf(document, phrase)] ?? (phrase.person === 1 && 'speaker')
    if (type) entities.set(type, [...(entities.get(type) ?? []), { ...phrase, type }])
  }
  const random = seededRandom(1)
  return Array.from({ length: 100 }, () => makeChat(document, [...entities.values()], random))
}

test("a follow-up's pronoun agrees with its entity, whose mentions in the answers are kept", () => {
  const allowed = ['basalt it its', 'iceland it its', 'geologists they them their', 'i me', 'you']
  const asked = new Set()
  for (const { document, entities } of chatsOf(SENTENCES.repeat(40))) {
    expect(document.text).not.toMatch(/[{}@]|undefined|\b(?:is|was|does|has) they\b/i)
    expect([document.sentences[0].speaker, document.sentences.at(-1).speaker]).toEqual(['user', 'user'])
    for (const { mentions } of entities) {
      const forms = mentions.map((mention) => textOf(document, mention).toLowerCase())
      expect(allowed.some((each) => forms.every((form) => each.split(' ').includes(form)))).toBe(true)
      if (forms.some((form) => /^(?:it|they)$/.test(form))) asked.add(forms[0])
    }
  }
  expect(asked).toEqual(new Set(['basalt', 'iceland', 'geologists']))
})

test('a text in the first person gives no answers', () => {
  expect(new Set(chatsOf('I find basalt all over Iceland whenever the weather allows. '.repeat(40)))).toEqual(
    new Set([undefined]),
  )
})
