import { expect, test } from 'vitest'
import { textOf } from '../document/document.ts'
import { loadCorpus } from './load.ts'
import { isInLastTurn, readChats, readPassages } from './marked.ts'

const wordings = ({ document, entities }) =>
  entities.map(({ mentions }) => mentions.map((mention) => textOf(document, mention)))

const CHAT = `What is {a miso}?
> Cooks say that they could not do without {a it}.
Is it true that {a it} keeps?
What is tofu?
Who invented {a it}?`

test('a chat is given up to each question that has a pronoun, so that no answer gives one away', () => {
  const chats = readChats(CHAT, 'dev.txt')
  expect(chats.map(({ document }) => document.id)).toEqual(['dev-1-3', 'dev-1-5'])
  const { document } = chats[0]
  expect(document.sentences.map(({ speaker }) => speaker)).toEqual(['user', 'assistant', 'user'])
  expect(document.sentences.map((_, sentence) => isInLastTurn(document, sentence))).toEqual([false, false, true])
})

test("an asker's unmarked pronoun stands alone, and of an answer's nothing is said", () => {
  expect(wordings(readChats(CHAT, 'dev.txt')[0])).toEqual([['miso', 'it', 'it'], ['it']])
})

test('a passage may have nested marks and groups', () => {
  const [passage] = readPassages('{a Ann} met {b {a her} aunt}. {g=ab They} talked.\r\n\r\nIt rained.\r\n', 'dev.txt')
  expect(wordings(passage)).toEqual([['Ann', 'her'], ['her aunt'], ['They']])
  expect(passage.entities[2].splitAntecedents).toEqual(['a', 'b'])
})

test.each(['anaphora-chats', 'anaphora-passages'])('no mark is left in the text of %s', async (name) => {
  const texts = await loadCorpus(name)
  expect(texts.length).toBeGreaterThan(1000)
  expect(texts.filter(({ document }) => /[{}]/.test(document.text)).map(({ document }) => document.id)).toEqual([])
})
