import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { contextOf } from '../../discourse/context.ts'
import { textOf } from '../../document/document.ts'
import { decodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'
import { networkSizes } from '../../train/neural/examples.ts'
import { detectMentions } from './detection.ts'
import { MentionMemory } from './memory.ts'
import { networkFromModel } from './model.ts'
import { loadVocabulary, SEGMENT_PIECES, splitIntoPieces } from './pieces.ts'
import { profileOf } from './profile.ts'
import { spansOf } from './spans.ts'
import { windowsOf } from './windows.ts'

const { parse, describer } = await loadAnalysis()
const tiny = networkFromModel(await decodeModel(readFileSync(new URL('fixtures/tiny-v1.model', import.meta.url))))
const vocabulary = loadVocabulary(tiny.tokenizer, tiny.input)
const _NAMES = { feminine: ['Zoe', 'Maria', 'Ann'], masculine: ['Omar', 'Peter', 'Tom'] }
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
  const document = parse(segment(`${'Ann saw the dog. '.repeat(200)} And ${'on and '.repeat(600)}on.`))
  const pieces = splitIntoPieces(document, vocabulary)
  const windows = windowsOf(pieces, vocabulary)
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

test('a vocabulary that lacks a special piece is refused', () => {
  const input = { ...tiny.input, special: { ...tiny.input.special, open: '<s>' } }
  expect(() => loadVocabulary(tiny.tokenizer, input)).toThrow(/no piece "<s>"/)
})

test('byte pairs take a space before a word, but not before punctuation or a clitic, and "<s>" is only text', () => {
  const pieces = ['<s>', '</s>', '<mask>', '<unk>', 'Ġ', ..."abs<>.'"]
  const model = { type: 'BPE', vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])), merges: [] }
  const parts = { normalizer: null, post_processor: null, decoder: null }
  const definition = { ...parts, model, pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false } }
  const special = { open: '<s>', close: '</s>', mask: '<mask>', unknown: '<unk>' }
  const pairs = loadVocabulary(JSON.stringify(definition), { ...tiny.input, special })
  const words = ['ab', '’s', '<s>', '.'].map((form) => ({ form }))
  const { ids } = splitIntoPieces({ words, sentences: [] }, pairs)
  expect(Array.from(ids, (id) => pieces[id]).join(' ')).toBe("Ġ a b ' s Ġ < s > .")
})
