import { readFile } from 'node:fs/promises'
import { describe, expect, test } from 'vitest'
import { decodeModel, encodeModel } from '../../learn/model-file.ts'
import { countUses, frequentUses, noUses } from '../../train/pairwise/definite-uses.ts'
import { outcomeOf } from '../../train/pairwise/outcome.ts'
import { packCorpus } from '../../train/pairwise/pack.ts'
import { rulesText, trainPairwise } from '../../train/pairwise/train.ts'
import { loadEngine } from './index.ts'
import { extractMarkables } from './markable.ts'
import { PAIRWISE_VERSION } from './model.ts'
import { describer, parsedDocument, subject, wordnet } from './testing/sentences.ts'
import { stories } from './testing/stories.ts'

const documents = { train: stories(24), dev: stories(8, 2) }
const DEFAULTS = {
  ...{ learner: 'maxent', features: 'selected', variant: 'ng', candidates: 'window', variance: 1, seed: 1 },
  ...{ coupling: 'constraint', anaphoricityLearner: 'maxent', parameter: 0.7, objective: 'muc' },
}
const context = { describer, read: readFile, platform: 'node' }

async function trained(settings = {}, uses = undefined) {
  const training = trainPairwise(documents, { ...DEFAULTS, ...settings }, { describer, wordnet, uses })
  const file = { kind: 'pairwise', version: PAIRWISE_VERSION, provenance: {}, parameters: training.model, arrays: {} }
  return { ...training, engine: await loadEngine(await decodeModel(await encodeModel(file)), context) }
}

const story = (...phrases) => parsedDocument(phrases.map(subject))
const SHORT = story('Mary', 'ideas', 'John', 'she', 'he', 'ideas')
const chainsOf = ({ linking }) => linking.entities.filter(({ length }) => length > 1)

function usesInStories() {
  const counts = noUses()
  for (const { document } of stories(5, 3))
    countUses(counts, document, extractMarkables(document).map(describer(document)))
  return frequentUses([counts])
}

test.each([
  [{}],
  [{ learner: 'ripper', coupling: 'none', features: 'all53' }],
  [{ coupling: 'feature', anaphoricityLearner: 'ripper', parameter: 'tuned' }],
  [{ variant: 'soon', features: 'soon12', candidates: 'all', parameter: 0.3, bypass: true }],
  [{ parameter: 'tuned', objective: 'conll', retrain: true }, usesInStories()],
])('a saved model resolves as it did in training: %j', async (settings, uses = undefined) => {
  const { engine, model, dev } = await trained(settings, uses)
  const { test: keys } = packCorpus({ fit: [], heldOut: [], test: documents.dev }, model, { describer, wordnet })
  const resolutions = await Promise.all(documents.dev.map(({ document }) => engine.resolve(document, {})))
  expect(
    outcomeOf(
      'conll',
      keys,
      resolutions.map(({ linking }) => linking),
    ),
  ).toEqual(dev.conll)
  expect(dev.muc.f1).toBeGreaterThan(0.5)
})

describe('the engine', async () => {
  const { engine } = await trained()

  test('links pronouns, and leaves a repeated generic alone', async () => {
    expect(chainsOf(await engine.resolve(SHORT, {}))).toEqual([
      [0, 3],
      [2, 4],
    ])
  })

  test('gives every phrase an anaphoricity, even with no filter', async () => {
    const { anaphoricity } = await (await trained({ coupling: 'none' })).engine.resolve(SHORT, {})
    expect(Array.from(anaphoricity, (probability) => probability > 0.5)).toEqual([
      false,
      false,
      false,
      true,
      true,
      false,
    ])
  })

  test('links nothing at threshold 1, and more at 0', async () => {
    const linksAt = async (threshold) =>
      (await engine.resolve(story('IBM', 'she'), { threshold })).linking.links.filter(Boolean)
    expect([(await linksAt(0)).length, (await linksAt(undefined)).length]).toEqual([1, 0])
    expect(chainsOf(await engine.resolve(SHORT, { threshold: 1 }))).toEqual([])
  })

  test('links only the mentions that it is given, in reading order', async () => {
    const resolution = await engine.resolve(SHORT, {
      mentions: [
        { start: 9, end: 10 },
        { start: 0, end: 1 },
      ],
    })
    expect([resolution.phrases.map(({ start }) => start), chainsOf(resolution)]).toEqual([[0, 9], [[0, 1]]])
  })

  test('keeps known entities together and apart', async () => {
    const known = [0, 1, 0].map((entity, sentence) => ({ start: 3 * sentence, end: 3 * sentence + 1, entity }))
    expect(chainsOf(await engine.resolve(story('John', 'John', 'IBM'), { known }))).toEqual([[0, 2]])
  })

  test('links a name across thousands of phrases, with progress, and can be stopped', async () => {
    const long = story('IBM', ...Array(6000).fill('he'), 'IBM')
    const progress = []
    const { linking } = await engine.resolve(long, { onProgress: (done) => progress.push(done) })
    expect(linking.links.at(-1).antecedent).toBe(0)
    expect(progress).toEqual(progress.toSorted((a, b) => a - b))
    const controller = new AbortController()
    const stopped = engine.resolve(long, { signal: controller.signal })
    controller.abort()
    await expect(stopped).rejects.toMatchObject({ name: 'AbortError' })
  })

  test('copes with an empty document', async () => {
    expect((await engine.resolve(story(), { explain: true })).decisions).toEqual([])
  })

  test('explains by the heaviest features, and scores no rival for a phrase that the filter stops', async () => {
    const { decisions } = await engine.resolve(SHORT, { explain: true })
    expect(decisions[3]).toMatchObject({ antecedent: 0, rivals: [{ antecedent: 0 }, {}, {}] })
    expect(decisions[3].anaphoricity.factors).toContainEqual(expect.objectContaining({ name: 'PRONOUN', value: 'Y' }))
    expect(decisions[5]).toMatchObject({ antecedent: null, rivals: [] })
  })
})

test('a stored model of version 1 opens, resolves, and explains by the rules that it prints', async () => {
  const model = await decodeModel(await readFile(new URL('fixtures/ripper-v1.model', import.meta.url)))
  const resolution = await (await loadEngine(model, context)).resolve(SHORT, { explain: true })
  expect(chainsOf(resolution)).toEqual([
    [0, 3],
    [2, 4],
  ])
  const [{ name, value }] = resolution.decisions[3].rivals[0].factors
  expect(rulesText(model.parameters)).toContain(`${name.replace('rule ', '')}. ${value} => coreferent`)
  await expect(loadEngine({ ...model, version: 99 }, context)).rejects.toMatchObject({ code: 'unsupported-model' })
})

test('training refuses documents with no coreference, and too few to tune on', () => {
  const attempt = (train, parameter) => () =>
    trainPairwise({ train, dev: [] }, { ...DEFAULTS, parameter }, { describer, wordnet })
  expect(attempt([{ document: SHORT, entities: [] }], 0.5)).toThrow(/no two noun phrases that corefer/)
  expect(attempt(stories(1), 'tuned')).toThrow(/every third/)
})
