import { expect, test } from 'vitest'
import { annotated } from '../corpora/marked.ts'
import { compareSpans, textOf } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import { claimsOf } from './claims.ts'
import { contextOf } from './context.ts'
import { DiscourseModel } from './discourse-model.ts'
import { isFollowUp, topicFacts } from './follow-ups.ts'
import { interpret } from './interpretation.ts'

const { parse, describer } = await loadAnalysis()

/** The facts that the last marked mention has of each entity, by its first words. */
function factsOfLast(marked) {
  const key = annotated('chat', marked)
  const document = parse(key.document)
  const mentions = key.entities
    .flatMap(({ mentions }, entity) => mentions.map((span) => ({ ...span, entity })))
    .sort(compareSpans)
  const phrases = mentions.map(({ start, end }) => describer(document)({ start, end }))
  const context = contextOf(document)
  const model = new DiscourseModel(context, claimsOf(context, phrases, interpret))
  for (const [mention, { entity }] of mentions.slice(0, -1).entries()) model.add(mention, entity)
  const facts = [...topicFacts(model, model.claims.at(-1))]
  return Object.fromEntries(facts.map(([entity, own]) => [textOf(document, entity.first.phrase), Object.keys(own)]))
}

test('the topic is what was last put forward, and not a side of it or what an answer mentions', () => {
  const facts = factsOfLast(`user\tWhat is {a asthma}?
user\tTell me about {b hay fever}.
user\tWhat is {c the usual treatment}?
assistant\t{d A nasal spray} helps.
user\tIs {b it} dangerous?`)
  expect(facts['hay fever']).toEqual(expect.arrayContaining(['current topic', 'latest thing asked about']))
  expect(facts.asthma).toEqual(expect.arrayContaining(['former topic', 'opening topic']))
  expect(facts['the usual treatment']).toContain('asked about as a definite noun')
  expect(facts['A nasal spray']).not.toContain('asked about')
})

test.each([
  ['What is asthma?\nIs it curable?', true],
  ['The door opened. Nobody was there. Was it the wind?', false],
  ['"Who is there?"\n\n"Is it the wind?"', false],
])('%j ends in a follow-up: %s', (text, expected) => {
  const document = parse(segment(text))
  expect(isFollowUp(document, document.sentences.length - 1)).toBe(expected)
})
