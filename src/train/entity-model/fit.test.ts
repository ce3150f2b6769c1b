import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { annotated } from '../../corpora/marked.ts'
import { contextOf } from '../../discourse/context.ts'
import { NONE, textOf } from '../../document/document.ts'
import { findMentions } from '../../mentions/find.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { cachedIn } from '../neural/score-cache.ts'
import { UNFITTED } from './fit.ts'
import { generateTexts } from './generated.ts'
import { countGroups } from './group-counts.ts'
import { link, sampleOf } from './samples.ts'
import { noteAll, SoftmaxLearner } from './softmax.ts'
import { fitFacts, fitWeights } from './weights.ts'

const { parse, describer } = await loadAnalysis()

/** An engine that links any two mentions that share a word. */
function score(document) {
  const phrases = findMentions(document).map(describer(document))
  const wordsOf = ({ start, end }) => document.words.slice(start, end).map(({ form }) => form)
  const mentions = phrases.map((phrase, index) => {
    const candidates = [...Array(index).keys()].reverse()
    const scores = candidates.map((at) =>
      wordsOf(phrases[at]).some((word) => wordsOf(phrase).includes(word)) ? 3 : -4,
    )
    return { phrase, probability: 1, exactness: 1, known: NONE, candidates, scores }
  })
  return { context: contextOf(document), mentions }
}

function sample({ document, entities }) {
  const key = { document: parse(document), entities, scheme: 'gum', coverage: 'generated' }
  return sampleOf(key, score(key.document))
}

test('the learner finds the log-odds of a choice', () => {
  const learner = new SoftmaxLearner()
  for (const right of [0, 0, 0, 0, 1, 1, NONE])
    learner.add(
      '',
      1,
      [0, 1],
      (option, note) => noteAll({ [option]: 1 }, note),
      (option) => option === right,
    )
  expect(learner.fitFrom({}, 1e6)).toEqual({ 0: 1.39, 1: 0.69 })
})

test('generated texts teach what an engine gets wrong', () => {
  const samples = generateTexts(1, 6)
    .filter(({ document }) => /^(?:numbered|variants)/.test(document.id))
    .map(sample)
  const unseen = sample(annotated('', 'Voucher 81 expired. Voucher 82 is valid. Voucher 81 was renewed.'))
  const chainsWith = (settings) => {
    const { linking, phrases } = link(unseen, settings)
    const chains = linking.entities.map((members) => members.map((at) => textOf(unseen.key.document, phrases[at])))
    return chains.filter(({ length }) => length > 1)
  }
  expect(chainsWith(UNFITTED)).toEqual([['Voucher 81', 'Voucher 82', 'Voucher 81']])
  expect(chainsWith(fitWeights(samples, { gum: UNFITTED }).gum)).toEqual([['Voucher 81', 'Voucher 81']])
})

test('fitting one fact leaves the other weights alone, and gives the same result again', () => {
  const samples = generateTexts(1, 6)
    .filter(({ document }) => /^numbered/.test(document.id))
    .map(sample)
  const fact = 'name: other number'
  const fitted = fitFacts(samples, { gum: UNFITTED }, [fact], UNFITTED.weights)
  const others = ({ weights }) =>
    Object.entries(weights)
      .filter(([key]) => !key.startsWith(fact))
      .sort()
  expect(fitted.gum.weights[fact]).toBeLessThan(-0.1)
  expect(others(fitted.gum)).toEqual(others(UNFITTED))
  expect(fitFacts(samples, fitted, [fact], UNFITTED.weights)).toEqual(fitted)
})

test('a group counts as right only with exactly its members', () => {
  const withMembers = (members) => annotated('', `{a Ann} met {b Bo} and {c Cy}. {g=${members} They} talked.`)
  const counts = countGroups(['ab', 'ab', 'ab'].map(withMembers), ['ba', 'ac', 'abc'].map(withMembers))
  expect(counts).toEqual({ right: 1, found: 3, marked: 3 })
})

test('cached scores are worked out once for each text and scheme', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'anaphora-scores-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const asked = []
  const cached = cachedIn(folder, (document, scheme) => asked.push(`${scheme}: ${document.text}`) && score(document))
  const [ann, bo] = ['Ann saw Ann.', 'Bo saw Ann.'].map((text) => parse(annotated('', text).document))
  const first = await cached(ann, 'gum')
  expect((await cached(ann, 'gum')).mentions).toEqual(first.mentions)
  await cached(ann, 'litbank')
  await cached(bo, 'gum')
  expect(asked).toEqual(['gum: Ann saw Ann.', 'litbank: Ann saw Ann.', 'gum: Bo saw Ann.'])
})
