import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { documentFromTokens } from '../document/from-tokens.ts'
import * as fast from '../node/fast.ts'
import { anaphoricity, createResolver } from '../node/index.ts'

const { resolve } = fast
const chains = ({ entities }) => entities.map(({ mentions }) => mentions.map(({ text }) => text))

test('a text gives named entities with located mentions', async () => {
  const result = await resolve({ id: 'a', text: 'Marie Curie moved to Paris, where she met her husband.' })
  expect(result).toMatchObject({ id: 'a', meta: { version: 1, engine: 'fast', offsets: 'utf16' } })
  expect(result.entities).toMatchObject([
    {
      id: 'e0',
      name: 'Marie Curie',
      type: 'person',
      gender: 'feminine',
      number: 'singular',
      mentions: [
        { start: 0, end: 11, text: 'Marie Curie', kind: 'name', confidence: 1, head: { text: 'Marie' } },
        { start: 34, end: 37, text: 'she', kind: 'pronoun' },
        { text: 'her' },
      ],
    },
  ])
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result)
})

test('singletons appear on request, and a threshold of 1 links nothing', async () => {
  expect(chains(await resolve('Mara lost her keys.', { singletons: true }))).toEqual([['Mara', 'her'], ['her keys']])
  expect(chains(await resolve('Mara lost her keys.', { threshold: 1 }))).toEqual([])
})

test('each speaker\'s "I" is an entity with that name', async () => {
  const { entities } = await resolve({
    turns: [
      { speaker: 'Ann', text: 'I lost my keys.' },
      { speaker: 'Bo', text: 'I found my wallet.' },
      { speaker: 'Ann', text: 'I am glad.' },
    ],
  })
  expect(entities.map(({ name, mentions }) => [name, mentions.map(({ turn }) => turn)])).toEqual([
    ['Ann', [0, 0, 2]],
    ['Bo', [1, 1]],
  ])
})

test('tokenised input gives token positions', async () => {
  const { text, entities } = await resolve({
    sentences: [['John', 'Smith', 'left', '.'], [], ['Then', 'he', 'returned', '.']],
  })
  expect(text).toBe('John Smith left .\nThen he returned .')
  expect(entities[0].mentions).toMatchObject([
    { sentence: 0, tokens: { start: 0, end: 2 } },
    { sentence: 2, tokens: { start: 1, end: 2 } },
  ])
})

test('offsets can count code points', async () => {
  const text = '🎉🎉 Anna won 🏅 and she smiled.'
  const { entities } = await resolve(text, { offsets: 'codepoints' })
  expect(entities[0].mentions.map(({ start, end }) => [...text].slice(start, end).join(''))).toEqual(['Anna', 'she'])
})

test('Markdown marks and code are in no mention', async () => {
  const text =
    "# Notes\n\nThe **old museum** opened in May. `it` is a keyword. [Anna](http://a.example)'s son ran it.\n\n```\nshe = 1\n```\n"
  const found = chains(await resolve(text, { singletons: true })).flat()
  expect(found).toEqual(expect.arrayContaining(['old museum', 'Anna']))
  expect(found.filter((mention) => /[*#`[\]()]|she/.test(mention))).toEqual([])
})

test('typesetting changes no entity', async () => {
  const text = `${readFileSync('examples/sample.txt', 'utf8')}\nThe official thanked the well-known scientist. She filed his report.`
  const plain = (result) =>
    chains(result).map((chain) => chain.map((mention) => mention.normalize('NFKC').replace(/[\s-]+/g, '')))
  const expected = plain(await resolve(text))
  expect(expected.length).toBeGreaterThan(2)
  const wrap = (width) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'gm'), '$1\n').replace(/\n\n\n/g, '\n\n')
  const hyphenated = text
    .replace('laboratory', 'labo-\nratory')
    .replace('Pierre', 'Pi-\nerre')
    .replace('well-', 'well-\n')
  for (const variant of [
    wrap(30),
    wrap(45),
    wrap(72).replaceAll('\n', '\r\n'),
    text.replaceAll(' ', '  '),
    text.replaceAll('fi', 'ﬁ'),
    hyphenated,
  ]) {
    expect(plain(await resolve(variant))).toEqual(expected)
  }
})

test('entities stay in order when a phrase shrinks at a Markdown mark', async () => {
  const text = "We fed Anna's **old dog** today."
  const { entities } = await resolve({ text, format: 'markdown' }, { singletons: true })
  expect(entities.map(({ mentions }) => mentions[0].text)).toEqual(['We', 'Anna', 'old dog', 'today'])
})

describe.each(['fast', 'neural', 'pairwise', 'bayes'])('the %s engine', async (engine) => {
  const resolver = await createResolver({ engine, singletons: true })

  test('gives exact offsets, in order, for any string', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        ...'Anna |the dog |she |it |and |\'s |saw |. |, |"|(|)|\n|\n\n|**|`|😀|\ud83d|ﬁ|-\n| |constructor |__proto__ '.split(
          '|',
        ),
      ),
      fc.string({ unit: 'binary', maxLength: 3 }),
    )
    const holds = async (pieces) => {
      const text = pieces.join('')
      const { entities } = await resolver.resolve(text)
      const starts = (mentions) => mentions.map(({ start }) => start)
      const firsts = starts(entities.map(({ mentions }) => mentions[0]))
      expect(firsts).toEqual(firsts.toSorted((a, b) => a - b))
      for (const { start, end, text: mention, head, confidence } of entities.flatMap(({ mentions }) => mentions)) {
        expect(text.slice(start, end)).toBe(mention)
        expect(start <= head.start && head.start < head.end && head.end <= end).toBe(true)
        expect(confidence >= 0 && confidence <= 1).toBe(true)
      }
    }
    await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 25, size: 'max' }), holds), {
      seed: 11,
      numRuns: 120,
    })
    for (const empty of ['', ' \n\t']) expect((await resolver.resolve(empty)).entities).toEqual([])
  })

  test('links a name across a long text', async () => {
    const filler = Array.from({ length: 150 }, (_, week) => `Rain covered ${week} fields.`).join(' ')
    const { entities } = await resolver.resolve(
      `Ingrid Solberg kept a diary.\n\n${filler}\n\nIngrid Solberg closed the book.`,
    )
    expect(entities[0].mentions.map(({ text }) => text)).toEqual(['Ingrid Solberg', 'Ingrid Solberg'])
  })

  test('keeps a Mr. and a Mrs. apart', async () => {
    const { entities } = await resolver.resolve(
      'Mr. Bennet read a book. Mrs. Bennet talked. Mr. Bennet sighed. Mrs. Bennet left.',
    )
    expect(chains({ entities }).filter((chain) => chain.length > 1)).toEqual([
      ['Mr. Bennet', 'Mr. Bennet'],
      ['Mrs. Bennet', 'Mrs. Bennet'],
    ])
  })

  test('reports progress, and stops when it is aborted', async () => {
    const controller = new AbortController()
    const shares = []
    const onProgress = (done) => {
      shares.push(done)
      controller.abort()
    }
    const work = resolver.resolve('Anna saw her dog. '.repeat(20_000), { signal: controller.signal, onProgress })
    await expect(work).rejects.toMatchObject({ name: 'AbortError' })
    expect(shares[0]).toBeLessThan(1)
  })
})

test.each([
  ['one word', 'a'.repeat(1e6)],
  ['no full stop', 'he saw the dog and '.repeat(5000)],
  ['brackets', '[('.repeat(50_000)],
  ['Markdown nesting', `# a\n\n${'> '.repeat(50_000)}b\n\n${'*a **b '.repeat(15_000)}`],
  ['full stops', '. '.repeat(50_000)],
])('a long text of %s is resolved', async (_, text) => {
  expect((await resolve(text)).text).toBe(text)
})

test('anaphoricity is higher for a repeated mention than for a first one', async () => {
  const { meta, mentions } = await anaphoricity('A farmer bought a tractor. The farmer sold it.')
  const probabilityOf = (text) => mentions.find((mention) => mention.text === text).probability
  expect(meta.engine).toBe('pairwise')
  expect(probabilityOf('The farmer')).toBeGreaterThan(probabilityOf('a tractor'))
})

test.each([
  [() => resolve(42), 'bad-input', /must be a string/],
  [() => resolve({ turns: [{ speaker: 'A' }] }), 'bad-input', /turns\[0\]\.text is missing/],
  [() => resolve('a', { threshold: 2 }), 'bad-option', /threshold/],
  [() => resolve('a', { engine: 'best' }), 'bad-option', /"fast"/],
  [() => resolve('a', { engine: 'neural' }), 'bad-option', /Import from "anaphora"/],
  [() => resolve('a'.repeat(10_000_001)), 'too-long', /10,000,000/],
  [() => resolve('a', { model: 'nowhere.model' }), 'missing-file', /nowhere\.model/],
  [() => resolve('a', { model: 'models/types.model' }), 'wrong-model', /"types"/],
  [() => resolve('a', { model: readFileSync('models/fast.model').subarray(0, 999) }), 'damaged-model', /damaged/],
])('bad input %# has a code and a cause', async (call, code, message) => {
  await expect(call()).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
})

test.each(['resolve', 'rewrite', 'chunk'])('%s hears an abort after the linking is over', async (operation) => {
  // Every step seems to take long enough for a pause.
  let now = performance.now()
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100))
  onTestFinished(() => clock.mockRestore())
  const controller = new AbortController()
  const onProgress = (done) => done === 1 && setImmediate(() => controller.abort())
  const text = Array.from(
    { length: 150 },
    (_, n) => `The Model ${n} failed. Ann sold the Model ${n} and her car.`,
  ).join(' ')
  const work = (await fast.createResolver())[operation](text, {
    signal: controller.signal,
    singletons: true,
    onProgress,
  })
  await expect(work).rejects.toMatchObject({ name: 'AbortError' })
})

test('a long call lets the event loop turn, even without a signal', async () => {
  await resolve('Ready.')
  let turns = 0
  const timer = setInterval(() => turns++)
  onTestFinished(() => clearInterval(timer))
  await resolve('Anna saw her dog. '.repeat(3000))
  expect(turns).toBeGreaterThan(1)
})

test('a disposed resolver says so', async () => {
  const resolver = await fast.createResolver()
  await resolver.dispose()
  await expect(resolver.resolve('a')).rejects.toMatchObject({ code: 'disposed' })
})

test('a call that is under way outlasts dispose()', async () => {
  const resolver = await createResolver({ threads: 1 })
  const text = 'Mara lost her keys. '.repeat(100)
  const expected = await resolver.resolve(text)
  const work = resolver.resolve(text)
  await resolver.dispose()
  expect(await work).toEqual(expected)
})

test("a resolver's known entities come before an input's own, in a corpus document too", async () => {
  const resolver = await createResolver({ known: [{ id: 'ann', name: 'Ann' }] })
  const text = 'Ann met Bob.'
  const ids = ({ entities }) => entities.map(({ id }) => id)
  expect(ids(await resolver.resolve({ text, known: [{ id: 'bob', name: 'Bob' }] }))).toEqual(['ann', 'bob'])
  await expect(resolver.resolve({ text, known: [{ id: 'ann', name: 'Bob' }] })).rejects.toThrow(/repeats "ann"/)
  const annotated = { document: documentFromTokens('d', [{ tokens: ['Then', 'Ann', 'left'] }]), entities: [] }
  const { entities } = await resolver.resolveWords({ annotated })
  expect(entities).toMatchObject([{ id: 'ann', mentions: [{ start: 1, end: 2 }] }])
})
