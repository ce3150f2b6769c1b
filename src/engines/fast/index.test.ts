import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { decodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment, segmentTurns } from '../../text/segment.ts'
import { overlap } from './comparisons.ts'
import { loadEngine, shippedModel } from './index.ts'

const { parse, describer } = await loadAnalysis()
const shipped = await decodeModel(readFileSync(shippedModel()))
const engine = await loadEngine(shipped, { describer })

async function chains(input, request = {}) {
  const document = parse(typeof input === 'string' ? segment(input) : segmentTurns(input))
  const { phrases, linking } = await engine.resolve(document, request)
  return linking.entities
    .filter((members) => members.length > 1)
    .map((members) => members.map((member) => textOf(document, phrases[member])).join(' = '))
}

test.each([
  ['Alice met Robert. He thanked her.', ['Alice = her', 'Robert = He']],
  ['Emma and Jack went to the beach. They had fun.', ['Emma and Jack = They']],
  ['"I have sold the boat," Oskar said. He looked pleased.', ['I = Oskar = He']],
  ['Anne Elliot met Walter Elliot. Anne Elliot left.', ['Anne Elliot = Anne Elliot']],
  ['The first door opened. The second door shut. The first door shut.', ['The first door = The first door']],
])('%s', async (text, expected) => {
  expect(await chains(text)).toEqual(expected)
})

test('each speaker keeps an "I" of their own', async () => {
  const turns = ['Ann', 'Bo', 'Ann'].map((speaker) => ({ speaker, text: speaker === 'Bo' ? 'I did.' : 'Help me.' }))
  expect(await chains(turns)).toEqual(['me = me'])
})

test('a name links back over thousands of mentions', async () => {
  const filler = Array.from({ length: 700 }, (_, day) => `Ship ${day} carried grain to the port.`).join(' ')
  expect(await chains(`Mr. Okafor left. ${filler} Mr. Okafor came back.`)).toContain('Mr. Okafor = Mr. Okafor')
})

test('two lists of words fall into one case of overlap', () => {
  const others = [[], [3], [2, 3], [1, 2, 3], [1], [2, 1]]
  expect(others.map((other) => overlap([1, 2], other))).toEqual([1, 3, 4, 5, 6, 7])
})

test('a model with too few weights is refused', async () => {
  const cut = { ...shipped, arrays: { weights: new Int8Array(8) } }
  await expect(loadEngine(cut, { describer })).rejects.toMatchObject({ code: 'damaged-model' })
})
