// A stored model is only right with the features that it was trained on. If one of these tests fails, a feature or a
// fact has changed: give the model a new version, and keep the old behaviour for the old one.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textOf } from '../document/document.ts'
import { hashString, mix } from '../learn/hash.ts'
import { decodeModel } from '../learn/model-file.ts'
import { findMentions } from '../mentions/find.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { readBytes } from '../node/files.ts'
import { segment, segmentTurns } from '../text/segment.ts'

const { parse, describer } = await loadAnalysis()

const DOCUMENTS = [
  segment(`Mrs. Ada King runs the Harbour Trust. She asked Captain Walter King to help her, and he hurt himself.

"I have sold my boat to you," said Miss King. "You and I will miss it."

"I know," Mr. King replied. The HT bought a second boat, but its crew kept the first boat. Another boat sank. Ada and Walter said that they were sorry, and Anne King thanked them.`),
  segmentTurns([
    { speaker: 'Ann Lee', text: 'I lost my keys. Have you seen them, Bo?' },
    { speaker: 'Bo', text: 'I think you left them with my sister. We can call her.' },
    { speaker: 'Cy', text: 'She is out, Ann. I saw her car, and it was leaving.' },
  ]),
].map(parse)

async function resolveAll(name, model) {
  const { loadEngine } = await import(`./${name}/index.ts`)
  const engine = await loadEngine(model, { describer, read: readBytes, platform: 'node', threads: 1 })
  const [chains, decisions] = [[], []]
  for (const document of DOCUMENTS) {
    const mentions = name === 'neural' ? findMentions(document) : undefined
    const { phrases, linking, ...resolution } = await engine.resolve(document, { mentions, explain: true })
    const linked = linking.entities.filter((members) => members.length > 1)
    chains.push(...linked.map((members) => members.map((member) => textOf(document, phrases[member])).join(' = ')))
    decisions.push(...resolution.decisions)
  }
  await engine.dispose()
  return { chains, rivals: decisions.flatMap(({ rivals }) => rivals), decisions }
}

const open = (path) => decodeModel(readFileSync(new URL(path, import.meta.url)))
const digest = (value) => hashString(JSON.stringify(value, (_, each) => each?.toFixed?.(4) ?? each))

test("the shipped pairwise model is Ng's constraint-based, globally optimised system", async () => {
  const { settings } = (await open('../../models/pairwise.model')).provenance
  expect(settings).toMatchObject({ coupling: 'constraint', tuned: true })
})

test('fast, version 1', async () => {
  const model = await open('fast/fixtures/version-1.model')
  expect((await resolveAll('fast', model)).chains).toMatchSnapshot()
  // With a weight in every slot, no feature can change unnoticed.
  const weights = model.arrays.weights.map((_, slot) => mix(slot, 1) >> 24)
  const noisy = { ...model, parameters: { ...model.parameters, scale: 0.002 }, arrays: { weights } }
  expect(digest((await resolveAll('fast', noisy)).decisions)).toMatchSnapshot()
})

test('neural, version 1', async () => {
  const { chains, rivals } = await resolveAll('neural', await open('neural/fixtures/tiny-v1.model'))
  const totals = {}
  for (const { name, contribution } of rivals.flatMap(({ factors }) => factors))
    totals[name] = (totals[name] ?? 0) + contribution
  // The network's scores stand for its features. Processors round them differently.
  const { network, ...facts } = totals
  expect(network).toBeCloseTo(0.74, 1)
  expect({ chains, facts: Object.entries(facts).map(([name, sum]) => `${name} ${sum.toFixed(1)}`) }).toMatchSnapshot()
})

test.each([
  ['pairwise', 'pairwise/fixtures/feature-v1.model'],
  ['bayes', '../../models/bayes.model'],
])('%s, version 1', async (name, path) => {
  const { chains, rivals } = await resolveAll(name, await open(path))
  expect({ chains, factors: digest(rivals.map(({ factors }) => factors)) }).toMatchSnapshot()
})

// This also pins the facts of the entity model, which the networks' small weights share: fit all of them again.
test('fast, version 2', async () => {
  const { chains, rivals } = await resolveAll('fast', await open('../../models/fast.model'))
  expect({ chains, factors: digest(rivals.map(({ factors }) => factors)) }).toMatchSnapshot()
})

test('neural, version 2', async () => {
  const { chains, rivals } = await resolveAll('neural', await open('neural/fixtures/tiny-v2.model'))
  const scores = rivals.flatMap(({ factors }) => factors).filter(({ name }) => name === 'pair scores')
  const total = scores.reduce((sum, { contribution }) => sum + contribution, 0)
  expect(chains).toEqual(['my keys = them = them'])
  expect(total / scores.length).toBeCloseTo(-3.65, 1)
})
