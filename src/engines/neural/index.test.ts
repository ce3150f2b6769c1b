import { readFileSync } from 'node:fs'
import { afterAll, describe, expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { decodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { readBytes } from '../../node/files.ts'
import { segment, segmentTurns } from '../../text/segment.ts'
import { loadEngine, shippedModel } from './index.ts'

const analysis = await loadAnalysis()
const shipped = await decodeModel(readFileSync(shippedModel()))
const tiny = await decodeModel(readFileSync(new URL('fixtures/tiny-v1.model', import.meta.url)))

const open = (model, settings = {}) =>
  loadEngine(model, { describer: analysis.describer, read: readBytes, platform: 'node', threads: 1, ...settings })

const parse = (input) => analysis.parse(typeof input === 'string' ? segment(input) : segmentTurns(input))

async function chains(engine, input, request = {}) {
  const document = parse(input)
  const { phrases, linking } = await engine.resolve(document, request)
  return linking.entities
    .filter((members) => members.length > 1)
    .map((members) => members.map((member) => textOf(document, phrases[member])).join(' = '))
}

describe('the shipped model', async () => {
  const engine = await open(shipped)
  afterAll(() => engine.dispose())

  test.each([
    ['Alice gave Bob a book. He thanked her for it.', ['Alice = her', 'Bob = He', 'a book = it']],
    ['Xolani Dlamini joined the firm. She now leads its legal team.', ['Xolani Dlamini = She', 'the firm = its']],
    ['priya called me yesterday. she said her car broke down.', ['priya = she = her']],
    ['It is raining, so Tom took his umbrella. It was broken.', ['Tom = his', 'his umbrella = It']],
    ['Emma and Jack went to the beach. They had fun.', ['Emma and Jack = They']],
    ['"I am tired," said Anna. "You should rest," Ben told her.', ['I = Anna = You = her']],
    ['"I have sold the boat," Oskar said. He looked pleased.', ['I = Oskar = He']],
    ['Nadia, can you water the roses? I will pay you.', ['Nadia = you = you']],
    ['When he got home, Peter made tea.', ['he = Peter']],
    ['The judge met the clerk and thanked him.', ['the clerk = him']],
    ['Tom asked Peter to introduce himself.', ['Peter = himself']],
  ])('%s', async (text, expected) => {
    expect(await chains(engine, text)).toEqual(expected)
  })

  test('"I" and "you" follow the speakers', async () => {
    const turns = [
      { speaker: 'Ann', text: 'I lost my keys. Have you seen them?' },
      { speaker: 'Bob', text: 'I think you left them at home.' },
    ]
    expect(await chains(engine, turns)).toEqual(['I = my = you', 'my keys = them = them', 'you = I'])
  })

  test('the scheme decides what is linked', async () => {
    const trades = ['a pilot', 'a teacher', 'a nurse', 'an architect', 'a lawyer', 'a doctor']
    const linked = []
    for (const trade of trades) {
      const text = `Nora is ${trade}. She bought a lamp and painted it.`
      const [nora, lamp] = await chains(engine, text)
      if (nora === `Nora = ${trade} = She`) linked.push(trade)
      expect(lamp).toBe('a lamp = it')
      expect(await chains(engine, text, { scheme: 'ontonotes' })).toEqual(['Nora = She', 'a lamp = it'])
      expect(await chains(engine, text, { scheme: 'litbank' })).toEqual(['Nora = She'])
    }
    // A predicate is a close decision even in GUM's scheme, but the other schemes never link one.
    expect(linked).toContain('a pilot')
  })

  test('a wife and a husband with one surname stay apart', async () => {
    const text =
      'Marie Curie moved to Paris in 1891. The city was expensive, and she lived in a cold attic while she studied physics.\n\nPierre Curie met her three years later. He had been working on crystals.'
    const found = await chains(engine, text, { threshold: 0.2 })
    expect(found).toContain('Marie Curie = she = she = her')
    expect(found).toContain('Pierre Curie = He')
  })

  test('a threshold of 1 links nothing', async () => {
    expect(await chains(engine, 'Tom took his umbrella.', { threshold: 1 })).toEqual([])
  })

  test('given mentions are the only ones', async () => {
    const mentions = [0, 5].map((start) => ({ start, end: start + 1 }))
    expect(await chains(engine, 'Tom took his umbrella. He left.', { mentions })).toEqual(['Tom = He'])
  })

  test("the caller's entities settle gender and never merge", async () => {
    const known = (first, second) => [
      { start: 0, end: 1, entity: 0, gender: first, type: 'person' },
      { start: 2, end: 3, entity: 1, gender: second, type: 'person' },
    ]
    const text = 'Robin met Casey. She smiled.'
    expect(await chains(engine, text, { known: known('feminine', 'masculine') })).toEqual(['Robin = She'])
    expect(await chains(engine, text, { known: known('masculine', 'feminine') })).toEqual(['Casey = She'])
    expect(await chains(engine, 'Robin met Robin.', { known: known() })).toEqual([])
  })

  test('threads change nothing, and the runtimes agree', async () => {
    const text =
      'The museum hired Omar Haddad in May. He reorganised its archive, and the trustees thanked him for it. '
    const document = parse(text.repeat(4))
    const [threaded, wasm] = [await open(shipped, { threads: 3 }), await open(shipped, { runtime: 'wasm' })]
    expect(await threaded.resolve(document, {})).toEqual(await engine.resolve(document, {}))
    expect([engine.runtime, wasm.runtime]).toEqual(['native', 'wasm'])
    // They round differently, which can tip a toss-up such as this "it", so the probabilities are compared.
    const [own, other] = [await engine.resolve(parse(text), {}), await wasm.resolve(parse(text), {})]
    expect(other.phrases).toEqual(own.phrases)
    const gaps = own.anaphoricity.map((probability, mention) => Math.abs(probability - other.anaphoricity[mention]))
    expect(Math.max(...gaps)).toBeLessThan(0.2)
    for (const each of [engine, wasm])
      expect(await chains(each, text, { threshold: 0.8 })).toEqual(['The museum = its', 'Omar Haddad = He = him'])
    await Promise.all([threaded.dispose(), wasm.dispose()])
  })
})

describe('a tiny model of version 1', async () => {
  const engine = await open(tiny)
  afterAll(() => engine.dispose())

  test('still opens and links', async () => {
    const mentions = [0, 2, 4, 7].map((start) => ({ start, end: start + 1 }))
    // So small a network is sure of little.
    const found = await chains(engine, 'Mary thanked John because he had helped her.', { mentions, threshold: 0.1 })
    expect(found).toEqual(['Mary = her', 'John = he'])
  })

  test('a scheme that it has not learnt is refused', async () => {
    await expect(chains(engine, 'Hello.', { scheme: 'litbank' })).rejects.toThrow(/Choose from: gum\./)
  })

  test.each(['', '.', 'Hi', '[SEP] [CLS] 🙂 \u0000', 'x'.repeat(100)])('odd text %# has no links', async (text) => {
    expect(await chains(engine, text)).toEqual([])
  })

  test('a name links back over thousands of mentions, and Mr. and Mrs. stay apart', async () => {
    const filler = Array.from({ length: 700 }, (_, day) => `Ship ${day} carried grain to the port.`).join(' ')
    const found = await chains(engine, `Mr. Okafor thanked Mrs. Okafor. ${filler} Mrs. Okafor called Mr. Okafor.`)
    expect(found.filter((chain) => chain.includes('Okafor'))).toEqual([
      'Mr. Okafor = Mr. Okafor',
      'Mrs. Okafor = Mrs. Okafor',
    ])
  })

  test('one endless sentence is read to its end', async () => {
    const document = parse('the dog saw a cat and '.repeat(400))
    const whole = { ...document, sentences: [{ start: 0, end: document.words.length, paragraph: 0 }] }
    const { phrases } = await engine.resolve(whole, {})
    expect(phrases.at(-1).end).toBeGreaterThan(document.words.length - 20)
  })

  test('progress rises, and an abort stops the work', async () => {
    const controller = new AbortController()
    const shares = []
    const onProgress = (done) => shares.push(done) === 3 && controller.abort()
    const work = engine.resolve(parse('Ann saw the dog. '.repeat(500)), { signal: controller.signal, onProgress })
    await expect(work).rejects.toMatchObject({ name: 'AbortError' })
    expect(shares).toHaveLength(3)
    expect(shares[2]).toBeGreaterThan(shares[1])
  })

  test('a graph that is no graph is a clear error', async () => {
    const broken = { ...tiny, arrays: { ...tiny.arrays, reader: new Uint8Array([1, 2, 3]) } }
    await expect(open(broken)).rejects.toMatchObject({ code: 'runtime-failure' })
  })
})
