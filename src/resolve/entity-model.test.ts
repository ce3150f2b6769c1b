import { expect, test } from 'vitest'
import { contextOf } from '../discourse/context.ts'
import { NONE, textOf } from '../document/document.ts'
import { runToEnd } from '../document/steps.ts'
import { findMentions } from '../mentions/find.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import { linkMentionsOf } from './entity-model.ts'

const { parse, describer } = await loadAnalysis()

/** Links a text with an engine that gives every pair the score that `scoreOf` gives their words. */
function link(text, scoreOf, weights, settings = {}) {
  const document = parse(segment(text))
  const phrases = findMentions(document).map(describer(document))
  const wordsOf = (mention) => textOf(document, phrases[mention])
  const mentions = phrases.map((phrase, index) => {
    const candidates = [...Array(index).keys()].reverse()
    const scores = candidates.map((candidate) => scoreOf(wordsOf(index), wordsOf(candidate)))
    return { phrase, probability: 1, exactness: 1, known: NONE, candidates, scores }
  })
  const all = { version: 2, weights: { 'pair scores': 1, ...weights }, threshold: 0.5, certainty: 0, ...settings }
  const resolution = runToEnd(linkMentionsOf({ context: contextOf(document), mentions }, all, { explain: true }))
  const chainOf = (entity) => resolution.linking.entities[entity].map(wordsOf).join(' = ')
  const chains = resolution.linking.entities.flatMap(({ length }, entity) => (length > 1 ? chainOf(entity) : []))
  return { ...resolution, chains, chainOf }
}

const byFirstWord = (a, b) => (a.split(' ')[0] === b.split(' ')[0] ? 3 : -9)

test('a weighted fact outweighs the engine, and the explanation adds up', () => {
  const text = 'Flight 12 was late. Flight 13 was early. Flight 12 landed.'
  const ofFlights = ({ chains }) => chains.filter((chain) => chain.includes('Flight'))
  expect(ofFlights(link(text, byFirstWord, {}))).toEqual(['Flight 12 = Flight 13 = Flight 12'])
  const weighed = link(text, byFirstWord, { 'name: other number': -5 })
  expect(ofFlights(weighed)).toEqual(['Flight 12 = Flight 12'])
  const rivals = weighed.decisions.flatMap(({ rivals }) => rivals)
  expect(rivals.flatMap(({ factors }) => factors)).toContainEqual({ name: 'name: other number', contribution: -5 })
  for (const { score, factors } of rivals)
    expect(factors.reduce((sum, { contribution }) => sum + contribution, 0)).toBeCloseTo(score)
})

test('a weight for one class of mention leaves the others alone', () => {
  const scoreOf = (a, b) => (/^(?:She|Ann)$/.test(a) && b === 'Ann' ? 1 : -9)
  expect(link('Ann left. She came back. Ann sat.', scoreOf, { 'link / name': -4 }).chains).toEqual(['Ann = She'])
})

test('an animal is helped to a "she" only where no person will do', () => {
  const scoreOf = (a, b) => (a !== 'She' ? -9 : b === 'Alice' ? 1 : b === 'a cat' ? -1 : -9)
  const chainsIn = (text) => link(text, scoreOf, { 'he or she for an animal': 4 }).chains
  expect(chainsIn('Tom found a cat. She was wet.')).toEqual(['a cat = She'])
  expect(chainsIn('Alice found a cat. She was wet.')).toEqual(['Alice = She'])
})

test('a name is offered an entity that the engine passed over', () => {
  const text = 'Robert Hale left. Bob came back.'
  expect(link(text, () => -20, { 'personal name: nickname': 10 }).chains).toEqual(['Robert Hale = Bob'])
})

test('no score joins a Mr. and a Mrs.', () => {
  const scoreOf = (a, b) => (a.includes('Lee') && b.includes('Lee') ? 20 : -9)
  const { chains } = link('Mr. Lee left. Mrs. Lee stayed. Mr. Lee came back. Mrs. Lee smiled.', scoreOf, {})
  expect(chains).toEqual(['Mr. Lee = Mr. Lee', 'Mrs. Lee = Mrs. Lee'])
})

test('a plural that refers to nothing gets members, if they are likely enough', () => {
  const groupsAt = (threshold) => {
    const groups = { weights: { they: -3, 'subject and object': 5 }, threshold }
    const found = link('Cy slept. Ann met Bo. They talked.', () => -9, {}, { groups })
    return found.groups.map(({ entity, members }) => [entity, ...members].map(found.chainOf))
  }
  expect(groupsAt(0.5)).toEqual([['They', 'Ann', 'Bo']])
  expect(groupsAt(0.95)).toEqual([])
})
