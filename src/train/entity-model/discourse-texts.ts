import { BINDING_TEXTS } from './binding-texts.ts'
import { type Dice, nameOf } from './vocabulary.ts'

// Texts about relatives, speakers, layout and groups. `{a words}` is a mention of entity `a`, and `{g=ab words}` of a
// group that is made of `a` and `b`.

const kinOf = (dice: Dice): string => dice.from(dice.pick('sheKin', 'heKin'))

function possessions(dice: Dice): string[] {
  const first = dice.person()
  const second = dice.person(dice.chance(0.7) ? first.he : undefined)
  const [a, b] = [nameOf(dice, first), nameOf(dice, second)]
  const noun = dice.chance(0.7) ? kinOf(dice) : dice.from('belonging')
  const verb = (): string => dice.pick('talked about', 'went to see', 'was proud of', 'worried about', 'missed')
  const opening = `{a ${a}} ${verb()} {c {a ${first.his}} ${noun}}.`
  return dice.pick(
    [opening, `{b ${b}} ${verb()} {d {b ${second.his}} ${noun}}.`],
    [opening, `{b ${b}} ${verb()} {d {b ${second.his}} ${noun}}.`, `{a ${a}} ${verb()} {c {a ${first.his}} ${noun}}.`],
    [`we asked about {c {a ${a}'s} ${noun}}.`, `nobody had seen {d {b ${b}'s} ${noun}}.`],
    [opening, `${dice.from('time')} {a ${first.he}} ${verb()} {c {a ${first.his}} ${noun}} again.`],
  )
}

function otherRelatives(dice: Dice): string[] {
  const owner = dice.person()
  const list = dice.pick('sheKin', 'heKin') as 'sheKin'
  const [first, second] = [dice.from(list), dice.from(list)]
  return [
    `{a ${owner.given}} ${dice.pick('stayed with', 'wrote to', 'grew up with', 'works for')} {b {a ${owner.his}} ${first}}.`,
    `${dice.from('time')} {c {a ${owner.his}} ${second}} ${dice.from('personDid')}.`,
    ...(dice.chance() ? [`{b {a ${owner.his}} ${first}} ${dice.from('personDid')}.`] : []),
  ]
}

function animals(dice: Dice): string[] {
  const owner = dice.person()
  const [he, him, his] = dice.pick(['he', 'him', 'his'], ['she', 'her', 'her'])
  const name = dice.pick(owner.given, `the ${dice.from('job')}`, `our ${dice.from(`${owner.he}Kin`)}`)
  const opening = `{a ${name}} ${dice.pick('has', 'adopted', 'found', 'looks after')} {b a ${dice.from('animal')}}`
  const care = `{a ${owner.he}} ${dice.from('careFor')} {b ${him}}${dice.pick('', ' daily', ' at weekends')}.`
  if (he === owner.he) return dice.pick([`${opening}.`, care], [`${opening}, and ${care}`])
  return [
    `${opening}.`,
    dice.pick(care, `{b ${he}} sleeps in {b ${his}} basket.`, `{b ${he}} often bites {a ${owner.him}}.`),
  ]
}

function formerAndLatter(dice: Dice): string[] {
  const list = dice.pick('material', 'place', 'she', 'he') as 'place'
  const [a, b] = [`{a ${dice.from(list)}}`, `{b ${dice.from(list)}}`]
  const opening = dice.pick(
    `we compared ${a} and ${b}.`,
    `the choice was between ${a} and ${b}.`,
    `you can ask about ${a} or ${b}.`,
    `${a} ${dice.pick('resembles', 'outdid', 'replaced')} ${b}.`,
  )
  const [former, latter] = ['{a the former}', '{b the latter}']
  const either = dice.pick(former, latter)
  return [
    opening,
    dice.pick(
      `${either} is better known.`,
      `the critics prefer ${either}.`,
      `${former} is popular, but ${latter} is not.`,
    ),
  ]
}

function contrasts(dice: Dice): string[] {
  const noun = dice.from('thing')
  const [a, b] = dice.pick(
    ['the first', 'the second'],
    ['the old', 'the new'],
    ['the left', 'the right'],
    ['the upper', 'the lower'],
    ['the', 'another'],
    ['the', 'a different'],
  )
  const sentence = (entity: string, words?: string): string => `{${entity} ${words} ${noun}} ${dice.from('thingIs')}.`
  return [sentence('a', a), sentence('b', b), ...(a === 'the' ? [] : [sentence('a', a)])]
}

/** Two kinds of one thing, of which the second is then spoken of. */
function kinds(dice: Dice): string[] {
  const [list, noun] = dice.pick(
    ['termNoun', dice.from('termHead')] as const,
    ['material', dice.pick('price', 'export', 'industry', 'tax')] as const,
  )
  const [a, b] = [...'ab'].map((entity) => `{${entity} ${dice.from(list)} ${noun}}`)
  return dice.pick(
    [`we studied ${a} ${dice.from('time')}.`, `{a it} is hard to measure.`, `${b} is another matter.`],
    [`${a} matters most.`, `the report also covers ${b}.`, `it says little of ${a}.`],
    [`how is ${a} defined?`, `why does {a it} vary?`, `now explain ${b}.`],
  )
}

function kindsOfThing(dice: Dice): string[] {
  const noun = dice.pick('pipe', 'tank', 'pump', 'meter', 'sample', 'supply', 'report', 'store', 'contract', 'bill')
  const [a, b] = [...'ab'].map((entity) => `{${entity} the ${dice.from('material')} ${noun}}`)
  const opening = dice.pick(`we checked ${a} ${dice.from('time')}.`, `${a} ${dice.from('thingIs')}.`)
  return [opening, `${b} ${dice.from('thingIs')}.`, ...(dice.chance() ? [`nobody asked about ${a}.`] : [])]
}

/** What entity `own` says to entity `other`. `noun` is something that each of them has one of. */
function utterance(dice: Dice, own: string, other: string, noun: string): string {
  return dice.pick(
    `{${own} I} ${dice.from('iDid')}.`,
    `{${own} I} ${dice.from('iDid')}.`,
    `can {${other} you} ${dice.from('youDo')}?`,
    `{${own} I} hope that {${other} you} will ${dice.from('youDo')}.`,
    `{${own.toUpperCase()} {${own} my} ${noun}} is in ${dice.from('place')}.`,
    `where is {${other.toUpperCase()} {${other} your} ${noun}}?`,
  )
}

/** Lines that begin with a speaker's label, an addressee's if there is one, and a tab. */
function turns(dice: Dice): string[] {
  const people = Array.from({ length: dice.pick(2, 2, 3) }, () => dice.person())
  const labels = people.map(({ given, full }) => dice.pick(given, full))
  const noun = dice.pick(kinOf(dice), dice.from('belonging'))
  const isAddressed = people.length > 2 || dice.chance(0.3)
  const [isNamed, count] = [dice.chance(), people.length]
  return Array.from({ length: dice.number(2, 5) }, (_, turn) => {
    const [own, other] = [turn % count, (turn + dice.number(1, count - 1)) % count]
    const [speaker, listener] = ['abc'[own]!, 'abc'[other]!]
    const opening = dice.pick(`this is {${speaker} ${labels[own]}}.`, `thanks, {${listener} ${people[other]!.given}}.`)
    const words = `${isNamed && turn < 2 ? `${opening} ` : ''}${utterance(dice, speaker, listener, noun)}`
    return `${labels[own]}${isAddressed ? `>${labels[other]}` : ''}\t${words}\n`
  })
}

/** Two people talk of a third, who is of the same gender as both. */
function gossip(dice: Dice): string[] {
  const one = dice.person()
  const { he, him } = one
  const [a, b, c] = [one, dice.person(he), dice.person(he)].map(
    (person, at) => `{${'abc'[at]} ${nameOf(dice, person)}}`,
  )
  const remark = (): string =>
    dice.pick(
      `{c ${he}} ${dice.from('personDid')}`,
      `They say {c ${he}} ${dice.from('personDid')}`,
      `Nobody ${dice.from('didTo')} {c ${him}}`,
    )
  return [
    `"${dice.pick(`Where is ${c}?`, `What became of ${c}?`, `Who ${dice.from('didTo')} ${c}?`)}" asked ${a}.\n\n`,
    dice.pick(
      `${b} ${dice.pick('frowned', 'looked up', 'shrugged')}. "${remark()}," {b ${he}} ${dice.from('said')}.\n\n`,
      `"${remark()}," ${dice.from('said')} ${b}. "${remark()}."\n\n`,
    ),
    dice.pick(`"${remark()}."`, `"${remark()}," ${a} ${dice.from('said')}.`),
  ]
}

function layout(dice: Dice): string[] {
  const kind = dice.pick('people', 'people', 'firms', 'things')
  const { he } = dice.person()
  const entries = [...'abc'].slice(0, dice.number(2, 3)).map((entity) => {
    const person = dice.person(dice.chance(0.8) ? he : undefined)
    const [name, pronoun, list] = (
      {
        people: [person.full, person.he, 'personDoes'],
        firms: [`${dice.brand()} ${dice.from('trade')}`, 'it', 'firmDid'],
        things: [`${dice.brand()} ${dice.from('thing')}`, 'it', 'thingIs'],
      } as const
    )[kind]
    const subject = `{${entity} ${pronoun[0]!.toUpperCase()}${pronoun.slice(1)}}`
    const text = Array.from({ length: dice.number(1, 2) }, () => `${subject} ${dice.from(list)}.`).join(' ')
    return { name: `{${entity} ${name}}`, text }
  })
  const marks = dice.pick('#', '##', '###')
  const sections = entries.map(({ name, text }) => `${marks} ${name}\n\n${text}\n\n`)
  const isWide = dice.chance()
  const rows = entries.map(({ name, text }) => `| ${name} |${isWide ? ` ${dice.from('place')} |` : ''} ${text} |\n`)
  const header = isWide ? '| Who | Where | Details |\n|---|---|---|\n' : '| Entry | Summary |\n|---|---|\n'
  const items = entries.map(({ name, text }) => `- ${name}. ${text}\n`)
  return dice.pick(sections, sections, [header, ...rows], [header, ...rows], items)
}

function groups(dice: Dice): string[] {
  const [first, second] = [dice.person(), dice.person()]
  const [a, b] = [first, second].map(
    (person, at) => `{${'ab'[at]} ${dice.chance(0.8) ? nameOf(dice, person) : `the ${dice.from('job')}`}}`,
  )
  const where = dice.pick('', ` in ${dice.from('place')}`, ` ${dice.from('time')}`, ` near the ${dice.from('thing')}`)
  const group = (words: string): string => `{g=ab ${dice.pick('they', 'they', 'they', 'both', 'the two', words)}}`
  const [met, together] = [`${a} ${dice.from('didTo')} ${b}${where}.`, dice.from('didTogether')]
  const plural = dice.pick('the neighbours', 'some tourists', 'the children', 'three officials')
  return dice.pick(
    [met, `${group('the pair')} ${together}.`],
    [met, `${dice.from('time')} ${group('the couple')} ${together}.`],
    [
      `${a} ${dice.pick('travelled', 'worked', 'spoke', 'danced')} with ${b}${where}, and ${group('they')} ${together}.`,
    ],
    [`${a} ${dice.from('personDid')}.`, `${b} ${dice.from('personDid')}.`, `${group('they')} ${together}.`],
    [`{a I} ${dice.from('didTo')} ${b}${where}.`, `{g=ab we} ${together}.`],
    [
      `{a ${dice.brand()}} ${dice.pick('merged with', 'sued', 'signed a deal with')} {b ${dice.brand()}}${where}.`,
      `{g=ab ${dice.pick('both companies', 'the two firms', 'they', 'both')}} ${dice.from('firmDid')}.`,
    ],
    [
      `${a} ${dice.from('didTo')} {c ${plural}}${where}.`,
      `{c they} were ${dice.pick('noisy', 'lost', 'from abroad')}.`,
    ],
    [met, `{c ${plural}} ${together}.`],
  )
}

/** Pronouns that can mean only one thing. */
function plainPronouns(dice: Dice): string[] {
  const person = dice.person()
  const [name, firm] = [nameOf(dice, person), dice.pick(dice.brand(), `${dice.brand()} ${dice.from('trade')}`)]
  const verb = dice.pick('says', 'denies that', 'admits', 'fears', 'reported that', 'hopes')
  const [thing, place] = [dice.from('thing'), dice.from('place')]
  return dice.pick(
    [`{a ${firm}} ${verb} {a its} ${thing} ${dice.from('thingIs')}.`],
    [`{a ${firm}} ${dice.from('firmDid')} ${dice.from('time')}.`, `{a it} also ${dice.from('firmDid')}.`],
    [
      `{a ${name}} lives in ${place}.`,
      `{a ${person.he}} ${dice.from('personDoes')}, and {a ${person.his}} ${thing} ${dice.from('thingIs')}.`,
    ],
    [
      `{a ${name}} has {b a ${thing}} from ${place}.`,
      `{b it} ${dice.from('thingIs')}, so {a ${person.he}} ${dice.from('personDid')}.`,
    ],
    [
      `{a ${name}} ${dice.from('personDid')}.`,
      `the council ${dice.from('didTo')} {a ${person.him}} ${dice.from('time')}.`,
    ],
  )
}

/** A pronoun goes to a person, and not to what that person is said to be. */
function roles(dice: Dice): string[] {
  const person = dice.person()
  const [name, job] = [dice.pick(person.surname, nameOf(dice, person)), dice.from('job')]
  const role = dice.pick(
    `was elected ${dice.pick('mayor', 'treasurer', 'president', 'secretary')}`,
    `rose to ${dice.pick('chief', 'head', 'deputy')} ${job}`,
    `was unhappy as a ${dice.pick(job, 'student', 'teenager', 'soldier')}`,
    `went to ${dice.from('place')} as a ${job}`,
  )
  return [`{a ${name}} ${role}.`, `${dice.from('time')} {a ${person.he}} ${dice.from('personDid')}.`]
}

function coordinations(dice: Dice): string[] {
  const pairs = [...'ab'].map((entity, at) => {
    const [first, second] = [0, 1].map((part) => `{${'cdef'[2 * at + part]} ${dice.person().given}}`)
    return `{${entity} ${first} and ${second}}`
  })
  const later = (): string => `${dice.pick(...pairs)} ${dice.from('didTogether')}.`
  return [`${pairs[0]} ${dice.from('didTo')} ${pairs[1]}.`, later(), later()]
}

export const DISCOURSE_TEXTS = [
  roles,
  coordinations,
  plainPronouns,
  possessions,
  possessions,
  otherRelatives,
  animals,
  formerAndLatter,
  contrasts,
  kinds,
  kindsOfThing,
  ...BINDING_TEXTS,
  turns,
  turns,
  gossip,
  layout,
  layout,
  groups,
  groups,
  groups,
]
