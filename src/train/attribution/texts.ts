// Model-written patterns for what LitBank lacks: news, bare dialogues, titles and scare quotes. `<a>` stands before speech by `a`, and
// `<->` before a quotation that is no speech.

import { annotated } from '../../corpora/marked.ts'
import type { Document, ParsedDocument } from '../../document/document.ts'
import { seededRandom } from '../../learn/random.ts'
import { findQuotations } from '../../text/quotations.ts'
import { Dice } from '../entity-model/vocabulary.ts'
import type { Spoken } from './examples.ts'

const BREAK = '\n\n'
const TITLES =
  'Blue Harbour|The Long Winter|A House by the Sea|Jaws|Love Me Again|Where the Rivers Meet|I Want You|Home|Notes on the State of Trade|What Is Life?'
const TERMS =
  'smart|modest|reforms|natural|green|free trade|zero tolerance|the new normal|experts|cloud|safe|soft power|best practice'
const FRAGMENTS =
  'a complete disaster for the town|far too little and far too late|the best that we could hope for|not good enough for our members'

const capital = (text: string): string => text.replace(/\p{L}/u, (letter) => letter.toUpperCase())

function statement(dice: Dice): string {
  const thing = `The ${dice.from('thing')} ${dice.from('thingIs')}`
  return dice.pick(
    thing,
    `We ${dice.from('firmDid')}`,
    `I ${dice.from('iDid')}`,
    `${thing}, and we ${dice.from('didTogether')}`,
    dice.chance(0.2) ? 'You cannot plan for this' : 'This is a good day for everyone',
  )
}

function notSpeech(dice: Dice): string {
  const [title, term] = [TITLES, TERMS].map((list) => dice.pick(...list.split('|'))) as [string, string]
  const stop = (mark: string): string => (dice.chance() && !title.endsWith('?') ? `${mark}"` : `"${mark}`)
  const [given, time] = [dice.from('she'), dice.from('time')]
  return dice.pick(
    `${given} ${dice.pick('wrote', 'recorded', 'read', 'starred in', 'directed', 'is best known for')} <->"${title}${dice.pick(stop('.'), `" ${time}.`, `${stop(',')} which ${dice.from('thingIs')}.`)}`,
    `The ${dice.pick('song', 'novel', 'film', 'report', 'first album')}${dice.pick('', ',', ' called', ', titled')} <->"${title}" came out ${time}.`,
    `<->"${dice.pick(title, capital(term))}" ${dice.pick('is a common name', 'sold well', 'means little', 'was a success')}.`,
    `The ${dice.pick('', 'so-called ', 'word ', 'term ')}<->"${term}" ${dice.from('thingIs')}.`,
    `Critics ${dice.pick('call it', 'doubt the', 'speak of', 'know it as', 'said that it was hardly', 'described it as')} <->"${term}${stop('.')}`,
    `${dice.pick('Click', 'Select', 'Type', 'Set it to', 'See')} <->"${dice.pick('Save', 'Open File', 'yes', 'Advanced Settings', 'auto')}" and wait.`,
  )
}

/** One source's part of a news story. */
function source(dice: Dice, id: string, other: string): string {
  const { full, surname, title, he } = dice.person()
  const says = (): string => dice.pick('said', 'said', 'said', 'added', 'says', 'explained', 'warned', 'told reporters')
  const quote = (end: string): string =>
    `<${id}>"${statement(dice)}${dice.chance(0.4) ? `. ${statement(dice)}` : ''}${end}`
  const named = dice.pick(
    `{${id} ${full}}`,
    `{${id} ${full}}, {${id} a ${dice.from('job')}},`,
    `{${id} Analyst ${full}}`,
  )
  const again = (): string => `{${id} ${dice.pick(he, he, surname, `${title} ${surname}`)}}`
  const claim = `the ${dice.from('thing')} ${dice.from('thingIs')}`
  const aside = dice.chance(0.4) ? ` and that {${other} ${dice.person().full}} ${dice.from('personDid')}` : ''
  const opening = dice.pick(
    `${quote(',"')} said ${named.replace(/,$/, '')}.`,
    `${quote(',"')} ${named} ${says()}.`,
    `${quote(',"')} according to {${id} ${full}}.`,
    `${named} ${says()}${dice.pick(':', ',', ' in a statement:')} ${quote('."')}`,
    `${named} said that ${claim}${aside}.${dice.pick(' ', BREAK)}${quote('."')}`,
    `${named} said that ${claim}${aside}.${dice.pick(' ', BREAK)}${quote(',"')} ${again()} ${says()}.`,
    `${named} said that the plan was <${id}>"${dice.pick(...FRAGMENTS.split('|'))}${dice.pick('."', '".')}`,
    `{${other} ${dice.brand()}} said in a statement: <${other}>"${statement(dice)}."${BREAK}${named} agreed. ${quote('."')}`,
  )
  const sequel = dice.pick(
    '',
    '',
    ` ${quote('."')}`,
    `${BREAK}${quote('."')}`,
    `${BREAK}${quote('.')}${BREAK}${quote('."')}`,
    `${BREAK}${quote(',"')} ${again()} added.`,
  )
  return opening + sequel
}

function news(dice: Dice): string[] {
  const lead = `{z ${dice.brand()}} ${dice.from('firmDid')} ${dice.from('time')}.`
  const between = dice.chance() ? [notSpeech(dice)] : []
  return [lead, notSpeech(dice), source(dice, 'a', 'x'), ...between, source(dice, 'b', 'y'), notSpeech(dice)]
}

/** Two people take turns, with little narration. In a novel's opening both have long been introduced. */
function dialogue(dice: Dice): string[] {
  const people = ['a', 'b'].map((id) => ({ id, ...dice.person() }))
  const [one, other] = people.map(({ id, given }) => `{${id} ${given}}`)
  const scene = dice.pick('', '', `${one} ${dice.from('didTo')} ${other}.`, `${other} ${dice.from('personDid')}.`)
  const turns = Array.from({ length: dice.number(2, 7) }, (_, turn) => {
    const [{ id, given }, hearer] = [people[turn % 2]!, people[(turn + 1) % 2]!]
    const call = dice.chance(0.15) ? `, {${hearer.id} ${hearer.given}}` : ''
    const words = dice.pick(
      `${dice.pick('Can', 'Will', 'Did')} {${hearer.id} you} ${dice.from('youDo')}${call}?`,
      `{${id} I} ${dice.from('iDid')}${call}.`,
      `{${hearer.id} You} should ${dice.from('youDo')}${call}.`,
      `No, {${turn} ${dice.person().given}} ${dice.from('personDid')}.`,
    )
    const [name, said] = [`{${id} ${given}}`, words.endsWith('?') ? 'asked' : dice.from('said')]
    if (turn >= 2 && dice.chance(0.75)) return `<${id}>"${words}"`
    const open = `<${id}>"${words.replace(/\.$/, ',')}"`
    const beat = `${name} ${dice.pick('smiled', 'frowned', 'looked up', 'sat down')}.`
    return dice.pick(
      `${open} ${said} ${name}.`,
      `${open} ${name} ${said}.`,
      `${name} ${said}, <${id}>"${words}"`,
      dice.pick(`${beat} <${id}>"${words}"`, `<${id}>"${words}" ${beat}`),
    )
  })
  return [scene, ...turns].filter(Boolean)
}

/** Short made-up news stories and dialogues, in double or single marks, straight or curly. */
export function generateStories(count: number, parse: (document: Document) => ParsedDocument): Spoken[] {
  const random = seededRandom(1)
  return Array.from({ length: count }, (_, index) => {
    const dice = new Dice(random)
    const marked = (index % 2 === 0 ? news : dialogue)(dice).join(BREAK)
    const voices = Array.from(marked.matchAll(/<(.)>/g), ([, id]) => id)
    const [open, close] = dice.pick('""', '""', '“”', '‘’')
    const text = marked.replace(/(<.>)?"/g, (_, opens) => (opens ? open! : close!))
    const { document, entities } = annotated(`story-${index}`, text)
    const quotations = findQuotations(document, true)
      .map((span, at) => ({ ...span, speaker: entities.findIndex(({ id }) => id === voices[at]) }))
      .filter((_, at) => voices[at] !== '-')
    return { document: parse(document), entities, quotations }
  })
}
