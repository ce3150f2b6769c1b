import { type Dice, nameOf } from './vocabulary.ts'

// Texts in which the grammar of a clause says whom a pronoun can mean.

/** A name that shows no gender is as good a subject as any for the pronoun that it governs. */
function localSubjects(dice: Dice): string[] {
  const [first, name] = [dice.person(), dice.pick(dice.from('either'), dice.surname())]
  const opening = `{a ${nameOf(dice, first)}} ${dice.from('personDid')}.`
  return dice.pick(
    [
      opening,
      `{b ${name}} ${dice.pick('says', 'admits that', 'knew', 'explained that')} {b ${first.he}} ${dice.from('personDid')}.`,
    ],
    [
      opening,
      `{b ${name}} ${dice.pick('forgot', 'cleaned', 'changed', 'went back to')} {b ${first.his}} ${dice.from('belonging')}.`,
    ],
  )
}

function binding(dice: Dice): string[] {
  const first = dice.person()
  const second = dice.person(first.he)
  const [a, b, verb] = [
    `{a ${first.given}}`,
    `{b ${second.given}}`,
    dice.pick('blamed', 'praised', 'introduced', 'hurt'),
  ]
  return dice.pick(
    [`${a} ${dice.from('didTo')} ${b} and ${verb} {b ${first.him}}.`],
    [`${a} ${dice.from('didTo')} ${b} and ${verb} {a ${first.him}self}.`],
    [`${a} ${dice.from('personDid')}.`, `${b} ${verb} {a ${first.him}}.`],
    [`${a} ${dice.from('personDid')}.`, `${b} ${dice.from('didTo')} {a ${first.him}} in ${dice.from('place')}.`],
    [`${a} told ${b} to ${dice.pick('defend', 'describe', 'teach')} {b ${first.him}self}.`],
  )
}

/** What somebody is said to be belongs to somebody else. */
function posts(dice: Dice): string[] {
  const first = dice.person()
  const [a, b] = [`{a ${nameOf(dice, first)}}`, `{b ${nameOf(dice, dice.person(first.he))}}`]
  const post = `{a ${first.his}} ${dice.pick(dice.from('job'), 'assistant', 'successor', 'partner', 'neighbour', 'rival')}`
  const verb = dice.pick('is', 'was', 'became', 'worked as', 'served as', 'had been', 'remained')
  const opening = dice.pick(`${a} ${dice.from('didTo')} ${b}.`, `${a} ${dice.from('personDid')}.`)
  return [opening, `${b} ${verb} ${post}${dice.pick('', ` in ${dice.from('place')}`, ' for years')}.`]
}

/** A pronoun is not the one whom it is joined to, compared with or acted on by. */
function counterparts(dice: Dice): string[] {
  const first = dice.person()
  const [a, b] = [`{a ${nameOf(dice, first)}}`, `{b ${nameOf(dice, dice.person(first.he))}}`]
  const relation = dice.pick(
    'was older than',
    'is proud of',
    'was cross with',
    'was followed by',
    'relied on',
    'is like',
  )
  return [
    dice.pick(`${a} ${dice.from('didTo')} ${b}.`, `${a} ${dice.from('personDid')}.`),
    dice.chance(0.8) ? `${b} ${relation} {a ${first.him}}.` : `${b} and {a ${first.he}} ${dice.from('didTogether')}.`,
  ]
}

/** An object is not its own verb's subject, even where the text offers nobody else. */
function unnamedObjects(dice: Dice): string[] {
  const person = dice.person()
  const [subject, object] = dice.pick(
    [nameOf(dice, person), person.him],
    [nameOf(dice, person), person.him],
    [`the ${dice.from('job')}s`, 'them'],
    [dice.brand(), 'it'],
  )
  return [`{a ${subject}} ${dice.from('didTo')} {b ${object}}${dice.pick('', ` in ${dice.from('place')}`)}.`]
}

export const BINDING_TEXTS = [localSubjects, binding, posts, posts, counterparts, counterparts, unnamedObjects]
