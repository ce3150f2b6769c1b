import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { loadEngine, shippedModel } from '../../engines/bayes/index.ts'
import { bayesToModel } from '../../engines/bayes/model.ts'
import { DEFAULT_SETTINGS } from '../../engines/bayes/settings.ts'
import { annotatedOf, exampleOfPhrases, story } from '../../engines/bayes/testing/examples.ts'
import { decodeModel, encodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'
import { DEFAULT_WINDOW, trainBayes } from './train.ts'

const { parse, describer } = await loadAnalysis()
const engineOf = async (bytes) => loadEngine(await decodeModel(bytes), { describer })
const shipped = await engineOf(readFileSync(shippedModel()))
const design = { settings: DEFAULT_SETTINGS, window: DEFAULT_WINDOW }
const TEXT = 'Marie Curie opened a new validator. She liked the city. Later, Curie closed the validator.'

async function linked(text, request = {}, engine = shipped) {
  const document = parse(typeof text === 'string' ? segment(text) : text)
  const { phrases, linking } = await engine.resolve(document, request)
  const groups = linking.entities.filter(({ length }) => length > 1)
  return groups.map((members) => members.map((member) => textOf(document, phrases[member])))
}

test('links names and descriptions, and leaves out pronouns', async () => {
  expect(await linked(TEXT)).toEqual([
    ['Marie Curie', 'Curie'],
    ['a new validator', 'the validator'],
  ])
})

test('a threshold of 1 links nothing, and an empty text has nothing to link', async () => {
  expect(await linked(TEXT, { threshold: 1 })).toEqual([])
  expect(await linked('')).toEqual([])
})

test('a bad head gives way to the name', async () => {
  const text = 'American Express Co. sued Ford Motor Co. on Monday. American Express won.'
  expect(await linked(text)).toEqual([['American Express Co.', 'American Express']])
})

test('links only the mentions that it is given', async () => {
  const mentions = [
    [0, 2],
    [7, 8],
    [14, 15],
  ].map(([start, end]) => ({ start, end }))
  expect(await linked(TEXT, { mentions })).toEqual([['Marie Curie', 'Curie']])
})

test('known entities join what the model would not, and stay apart', async () => {
  const known = [
    [0, 2, 0],
    [7, 8, 0],
    [14, 15, 1],
  ].map(([start, end, entity]) => ({ start, end, entity }))
  expect(await linked(TEXT, { known })).toEqual([
    ['Marie Curie', 'She'],
    ['a new validator', 'the validator'],
  ])
})

test('explains every decision', async () => {
  const { decisions, phrases, linking } = await shipped.resolve(parse(segment(TEXT)), { explain: true })
  expect(decisions).toHaveLength(phrases.length)
  const { antecedent, rivals, anaphoricity } = decisions.at(-1)
  expect(antecedent).toBe(linking.links.at(-1).antecedent)
  expect(rivals[0].factors).toContainEqual(expect.objectContaining({ name: 'words', value: 'same head, no new words' }))
  expect(anaphoricity.factors.find(({ name }) => name === 'determiner').contribution).toBeGreaterThan(0)
})

test('stops when told to', async () => {
  await expect(linked(TEXT, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' })
})

test('a model that is trained, stored and loaded resolves trees; so does one of version 1', async () => {
  const model = trainBayes(
    Array.from({ length: 40 }, (_, number) => exampleOfPhrases(story(number))),
    design,
  )
  const fresh = await encodeModel(bayesToModel(model, { data: [], seed: 1, settings: {} }))
  for (const bytes of [fresh, readFileSync(new URL('../../engines/bayes/fixtures/version-1.model', import.meta.url))]) {
    expect(await linked(annotatedOf(story(99)).document, {}, await engineOf(bytes))).toEqual([
      ['a red dog99', 'the dog99'],
      ['a red cat99', 'the red cat99'],
    ])
  }
})

test('refuses to train on documents without links', () => {
  expect(() => trainBayes([exampleOfPhrases(['a dog', 'the dog'])], design)).toThrow(/no two noun phrases that corefer/)
})
