import { expect, test } from 'vitest'
import { TAGS } from '../discourse/speech.ts'
import { segment } from '../text/segment.ts'
import { narratorMoves } from './narrator.ts'

/** The entities that each "I" is moved to, when the engine has put it and every "Nina" into entity 0. */
function narratorsOf(narration) {
  const document = segment(`"Hello," I said. "Goodbye," I said. ${narration}`)
  const placesOf = (pattern) => document.words.flatMap(({ form }, at) => (pattern.test(form) ? [at] : []))
  const phrases = placesOf(/^(?:I|Nina)$/).map((head) => ({
    start: head,
    end: head + 1,
    head,
    sentence: 0,
    number: 'singular',
    ...(document.words[head].form === 'I' ? { kind: 'pronoun', person: 1 } : { kind: 'name', person: 3 }),
  }))
  const [tag] = TAGS
  const speeches = placesOf(/^(?:Hello|Goodbye)$/).map((at, mention) => ({
    start: at - 1,
    end: at + 3,
    paragraph: 0,
    cues: [[mention, tag]],
  }))
  const linking = { entities: [phrases.map((_, mention) => mention)], entityOf: phrases.map(() => 0) }
  return [...new Set(narratorMoves(document, { phrases, linking }, speeches).map(({ entity }) => entity))]
}

test('a narrator who gives their name keeps it', () => {
  expect(narratorsOf('I am Nina, and I left.')).toEqual([0])
})

test('somebody whom the narrator keeps naming is not the narrator', () => {
  expect(narratorsOf('I met Nina. I liked Nina. I wrote to Nina, and I left.')).toEqual([1])
})
