import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { contextOf } from '../../discourse/context.ts'
import { textOf } from '../../document/document.ts'
import { decodeModel } from '../../learn/model-file.ts'
import { seededRandom } from '../../learn/random.ts'
import { findMentions } from '../../mentions/find.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'
import { pronounAnnotation } from '../../train/neural/annotations.ts'
import { plainExample } from '../../train/neural/dataset.ts'
import { networkSizes } from '../../train/neural/examples.ts'
import { withGendersSwapped } from '../../train/neural/variation.ts'
import { makeDrill } from '../../train/synthetic/texts.ts'
import { detectMentions } from './detection.ts'
import { MentionMemory } from './memory.ts'
import { neuralFromModel } from './model.ts'
import { loadVocabulary, SEGMENT_PIECES, splitIntoPieces } from './pieces.ts'
import { profileOf } from './profile.ts'
import { spansOf } from './spans.ts'
import { windowsOf } from './windows.ts'

const { parse, describer } = await loadAnalysis()
const tiny = neuralFromModel(await decodeModel(readFileSync(new URL('fixtures/tiny-v1.model', import.meta.url))))
const vocabulary = loadVocabulary(tiny.tokenizer)
const NAMES = { feminine: ['Zoe', 'Maria', 'Ann'], masculine: ['Omar', 'Peter', 'Tom'] }
const word = (start) => ({ start, end: start + 1 })

test('the inputs are those of version 1: a change here needs a new version and new weights', () => {
  expect(networkSizes(vocabulary)).toMatchObject({
    word_features: 99,
    span_features: 47,
    mention_features: 128,
    pair_features: 107,
  })
})

test('windows overlap, fit the encoder, and cover each word afresh exactly once', () => {
  const document = segment(`${'Ann saw the dog. '.repeat(200)} And ${'on and '.repeat(600)}on.`)
  const pieces = splitIntoPieces(document, vocabulary)
  const windows = windowsOf(pieces)
  const size = (start, end) => pieces.wordStarts[end] - pieces.wordStarts[start]
  expect(windows.map(({ fresh }) => fresh[0])).toEqual([0, ...windows.slice(0, -1).map(({ end }) => end)])
  expect(windows.at(-1).end).toBe(document.words.length)
  for (const { start, end, fresh } of windows.slice(1)) {
    expect(start).toBeLessThan(fresh[0])
    expect(size(start, end)).toBeLessThanOrEqual(382)
    expect(size(fresh[0], fresh[1])).toBeLessThanOrEqual(SEGMENT_PIECES)
  }
})

test('the memory forgets common nouns before names, and offers a bounded number of candidates', () => {
  const document = parse(segment('Okafor saw grain.'))
  const [name, noun] = [0, 2].map((start) => profileOf(contextOf(document), describer(document)(word(start)), 0))
  const nth = (index) => ({ ...noun, index, core: `n${index}`, stem: `n${index}` })
  const memory = new MentionMemory()
  memory.add({ profile: name })
  for (let index = 1; index <= 10_000; index++) memory.add({ profile: nth(index) })
  const offered = (profile) => memory.candidatesFor(profile).map((entry) => entry.profile.index)
  expect(offered(name)).toContain(0)
  expect(offered(nth(9000))).toContain(9000)
  expect(offered(nth(1))).not.toContain(1)
  expect(offered(name).length).toBeLessThan(100)
})

test('spans with one head pool their probability, and none cross', () => {
  const document = parse(segment('She saw the old mill by the river.'))
  const context = contextOf(document)
  const spans = spansOf(context, [0, document.words.length])
  const likely = {
    'the old mill': 0.2,
    'the old mill by the river': 0.22,
    'saw the old': 0.21,
    'the river': 0.9,
    She: 0.1,
  }
  const spanScores = spans.coordinated.flatMap((_, row) => {
    const probability = likely[textOf(document, { start: spans.places[3 * row], end: spans.places[3 * row + 1] + 1 })]
    return [probability ? Math.log(probability / (1 - probability)) : -20, 0, 0]
  })
  const encoding = { window: { start: 0 }, spanScores, headScores: document.words.flatMap(() => [1, 0, 0]) }
  const found = detectMentions(context, encoding, spans, 'gum')
  expect(found.map((span) => [textOf(document, span), span.probability])).toEqual([
    ['the old mill by the river', expect.closeTo(0.42)],
    ['the river', expect.closeTo(0.9)],
  ])
})

test('a corpus that marks one pronoun says nothing of the others', () => {
  const document = parse(segment('Anna met Clara. She thanked her aunt, and she left.'))
  const entities = [{ mentions: [word(0), word(10)] }, { mentions: [word(2)] }]
  const { phrases, corefer } = pronounAnnotation(document, entities, describer(document))
  const at = (start) => phrases.findIndex((phrase) => phrase.start === start)
  expect([0, 2, 4].map((start) => corefer(at(10), at(start)))).toEqual([true, false, undefined])
  expect(corefer(at(4), at(0))).toBeUndefined()
})

test('an example labels the spans and pairs of its key', () => {
  const document = parse(segment('Anna met Omar. She smiled.'))
  const keys = [{ coverage: 'gum', entities: [{ mentions: [word(0), word(4)] }, { mentions: [word(2)] }] }]
  const { tables } = plainExample({ document, keys }, { describer, vocabulary }).annotations[0]
  const values = (name) => [...tables[name].values]
  expect(values('span_labels').filter(Boolean)).toHaveLength(3)
  expect(values('antecedents')).toEqual([0, 1, 0])
  expect(values('pair_labels')).toEqual([0, 0, 1])
  expect(values('may_be_new')).toEqual([1, 1, 0])
})

test('swapping genders keeps possessives and objects apart, and renames consistently', () => {
  const document = parse(segment('Mary lost her keys, so Mr. Lee helped her. He likes Mary.'))
  const { words } = withGendersSwapped(document, describer, NAMES, () => 0)
  expect(words.map(({ form }) => form).join(' ')).toBe('Omar lost his keys , so Mrs. Lee helped him . She likes Omar .')
})

test('in a drill, every "he" and "she" is marked, and never as one person', () => {
  const random = seededRandom(1)
  for (let count = 0; count < 100; count++) {
    const { document, entities } = makeDrill('drill', NAMES, random)
    const forms = entities.map(({ mentions }) => mentions.map((mention) => textOf(document, mention).toLowerCase()))
    const found = findMentions(parse(document)).map((mention) => textOf(document, mention).toLowerCase())
    const gendered = (texts) => texts.filter((text) => /^s?he$/.test(text))
    expect(gendered(forms.flat()).sort()).toEqual(gendered(found).sort())
    for (const texts of forms) expect(new Set(gendered(texts)).size).toBeLessThan(2)
  }
})
