import { expect, test } from 'vitest'
import { NONE } from '../document/document.ts'
import { everyEarlierMention, windowAndIndex } from './candidates.ts'
import { Loop, linkMentions } from './loop.ts'
import { grid, tune } from './tuner.ts'

/** Equal letters score 0.9; anything else takes the nearest candidate at 0.3. */
function settingsFor(letters, settings = {}) {
  const scorer = (anaphor, candidates) => {
    const same = candidates.find((other) => letters[other] === letters[anaphor])
    return same === undefined ? { antecedent: candidates[0], score: 0.3 } : { antecedent: same, score: 0.9 }
  }
  return { mentionCount: letters.length, candidates: everyEarlierMention, scorer, threshold: 0.5, ...settings }
}

const link = (letters, settings) => linkMentions(settingsFor(letters, settings))

test('a saved loop goes on over a longer text as the original would', () => {
  const known = [0, NONE, NONE, 1, 0]
  const first = new Loop(settingsFor('aba', { known }))
  expect([first.read(), first.read(), first.read()]).toEqual([undefined, undefined, { antecedent: 0, confidence: 0.9 }])
  const seen = []
  const settings = settingsFor('abaac', { known, onRead: (mention) => seen.push(mention) })
  const restored = new Loop(settings, JSON.parse(JSON.stringify(first.save())))
  restored.read()
  restored.read()
  expect(seen).toEqual([0, 1, 2, 3, 4])
  expect(restored.entities).toEqual([[0, 2, 4], [1], [3]])
  expect(restored.links).toEqual(link('abaac', { known }).links)
})

test('a link is made only above the threshold', () => {
  expect(link('abab').entities).toEqual([
    [0, 2],
    [1, 3],
  ])
  expect(link('abab', { threshold: 0.9 }).entities).toHaveLength(4)
  expect(link('abab', { threshold: 0.2 }).entities).toHaveLength(1)
})

test('a mention that fails the filter can still be an antecedent', () => {
  expect(link('aaa', { isAnaphoric: (mention) => mention !== 1 }).entities).toEqual([[0], [1, 2]])
})

test('known entities join their own mentions and never each other', () => {
  expect(link('aaba', { known: [0, 1, 0, NONE] }).entities).toEqual([
    [0, 2],
    [1, 3],
  ])
})

test("with the key's history, decisions are recorded but do not carry forward", () => {
  const { entities, links } = link('aab', { history: [0, 1, 1] })
  expect(entities).toEqual([[0], [1, 2]])
  expect(links).toEqual([undefined, { antecedent: 0, confidence: 0.9 }, undefined])
})

test('the index reaches past the window, and a frequent entity takes one place in it', () => {
  const letters = `a${'b'.repeat(500)}a`
  const policy = windowAndIndex({ window: () => 2, keysOf: () => ['shared'], perKey: 2 })
  let most = 0
  const candidates = (anaphor, discourse) => {
    const found = policy(anaphor, discourse)
    most = Math.max(most, found.length)
    return found
  }
  expect(link(letters, { candidates }).entities[0]).toEqual([0, 501])
  expect(most).toBe(3)
})

test('the tuner keeps the first of the best settings', () => {
  const { best, trials } = tune({
    settings: grid(0.1, 1, 0.3),
    documents: ['abab'],
    resolverFor: (threshold) => (letters) => link(letters, { threshold }).entities.length,
    evaluate: ([count]) => count,
    scoreOf: (count) => -Math.abs(count - 2),
  })
  expect(trials.map(({ setting, outcome }) => [setting, outcome])).toEqual([
    [0.1, 1],
    [0.4, 2],
    [0.7, 2],
    [1, 4],
  ])
  expect(best.setting).toBe(0.4)
})
