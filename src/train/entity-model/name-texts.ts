import type { Dice } from './vocabulary.ts'

// Texts about names. Each function gives sentences in which `{a words}` is a mention of entity `a`.

/** Sentences about some entities: first one for each, then a few more, under any of their later wordings. */
function story(dice: Dice, list: Parameters<Dice['from']>[0], ...entities: readonly (readonly string[])[]): string[] {
  const sentence = (entity: number, wording: string): string => {
    const time = list !== 'thingIs' && dice.chance(0.3) ? ` ${dice.from('time')}` : ''
    return `{${'abc'[entity]} ${wording}} ${dice.from(list)}${time}.`
  }
  const later = Array.from({ length: dice.number(1, 3) }, () => {
    const entity = dice.number(0, entities.length - 1)
    const wordings = entities[entity]!
    return sentence(entity, dice.pick(...wordings.slice(Number(wordings.length > 1))))
  })
  return [...entities.map((wordings, entity) => sentence(entity, wordings[0]!)), ...later]
}

function numbered(dice: Dice): string[] {
  const [noun, brand, letter] = [dice.from('numbered'), dice.brand(), dice.pick(...'BCGKMRTZ')]
  const capital = noun[0]!.toUpperCase() + noun.slice(1)
  const wording = dice.pick<(number: number) => string>(
    (number) => `${noun} ${number}`,
    (number) => `${capital} ${number}`,
    (number) => `${capital} ${2 + (number % 2)}.${number}`,
    (number) => `${capital} ${7100 + number}`,
    (number) => `the ${brand} ${letter}${number}0`,
    (number) => `${brand} ${number}`,
    (number) => `${letter}${brand[0]}${500 + number}`,
  )
  const first = dice.number(1, 30)
  const names = [first, first + dice.number(1, 4), first + 7].slice(0, dice.number(2, 3)).map(wording)
  if (dice.chance(0.3)) {
    const [frame, other] = [`there is a problem ${dice.pick('in', 'with', 'on')}`, dice.from('thing')]
    return [`${frame} {a ${names[0]}}.`, `a new ${other} is planned for {b ${names[1]}}.`, `we fixed {a ${names[0]}}.`]
  }
  return story(dice, 'thingIs', ...names.map((name) => [name]))
}

function subsidiaries(dice: Dice): string[] {
  const [brand, trade] = [dice.brand(), dice.from('trade')]
  const full = `${brand} ${trade} ${dice.from('legalForm')}`
  const pair = dice.pick(
    [[brand], [`${brand} ${dice.from('region')}`]],
    [[brand], [`${brand} ${dice.from('region')}`]],
    [[`${brand} ${dice.from('region')}`], [`${brand} ${dice.from('region')}`]],
    [[`${brand} GmbH`], [`${brand} ${dice.pick('Inc.', 'Ltd', 'LLC')}`]],
    [[`${brand} ${trade}`], [`${brand} ${dice.from('trade')}`]],
    [[`${brand} ${trade}`], [`${dice.brand()} ${trade}`]],
    [[full, brand, `${brand} ${trade}`], [dice.brand()]],
    [[full, brand], [`${dice.brand()} ${dice.from('trade')}`]],
  )
  return story(dice, 'firmDid', ...pair)
}

/** Names that share their last word. */
function lookalikes(dice: Dice): string[] {
  const head = dice.pick('War', 'Treaty', 'Festival', 'Act', 'Museum', 'Bridge', 'Prize', 'Line', 'Hotel')
  const list = dice.pick('quality', 'place', 'field') as 'place'
  const names = [0, 1].map(() => `the ${dice.from(list)} ${head}`)
  const frames = ['we read about', 'little is known of', 'a film was made about', 'nobody remembers']
  return [0, 1, dice.number(0, 1)].map((at) => `${dice.pick(...frames)} {${'ab'[at]} ${names[at]}}.`)
}

function relatives(dice: Dice): string[] {
  const [man, woman, other] = [dice.person('he'), dice.person('she'), dice.person()]
  const { surname } = man
  const [mr, mrs] = [`${man.title} ${surname}`, `${dice.pick('Mrs', 'Mrs.')} ${surname}`]
  const rank = dice.pick('Captain', 'Colonel', 'Major', 'Admiral')
  const family = dice.pick(
    [
      [man.full, man.given, mr],
      [`${woman.given} ${surname}`, woman.given, mrs],
    ],
    [
      [man.full, man.given],
      [`${other.given} ${surname}`, other.given],
    ],
    [[man.full, man.full], [`${other.given} ${surname}`]],
    [
      [man.full, mr, surname],
      [`${man.given} ${other.surname}`, other.surname],
    ],
    [[mrs], [`Miss ${surname}`], [mr]],
    [[`Lady ${surname}`], [`Miss ${surname}`]],
    [[`${rank} ${surname}`], [mrs]],
    [[`${rank} ${surname}`], [mr]],
    [[man.full, man.given], [`Mrs ${man.full}`]],
    [[`${man.full} Sr.`], [`${man.full} Jr.`]],
    [
      [man.full, surname, mr],
      [other.full, other.surname, other.given],
    ],
    [[man.given], [other.given], [woman.given]],
  )
  return story(dice, 'personDid', ...(dice.chance() ? family : family.toReversed()))
}

function variants(dice: Dice): string[] {
  const [pronoun, formal, short] = dice.from('nickname').split(' ') as ['he' | 'she', string, string]
  const [{ given, surname, full, title }, other] = [dice.person(pronoun), dice.person()]
  const office = dice.pick('Senator', 'Judge', 'Professor', 'Dr.', 'Governor', 'Inspector')
  const wordings = dice.pick(
    [`${formal} ${surname}`, short, `${short} ${surname}`],
    [`${formal} ${surname}`, short],
    [`${given} ${dice.pick(...'ABDHJLMT')}. ${surname}`, full, surname],
    [full, `${given[0]}. ${surname}`, `${title} ${surname}`],
    [`${office} ${full}`, surname, `${office} ${surname}`],
    [full, given, surname],
  )
  return dice.chance() ? story(dice, 'personDid', wordings) : story(dice, 'personDid', wordings, [other.full])
}

function acronyms(dice: Dice): string[] {
  const isBody = dice.chance()
  const lists = isBody ? (['quality', 'field', 'body'] as const) : (['term', 'termNoun', 'termHead'] as const)
  const [first, second] = [0, 1].map(() => {
    const words = lists.map((list) => dice.from(list))
    const short = words.map((word) => word[0]!.toUpperCase()).join('')
    return { long: (isBody ? 'the ' : '') + words.join(' '), short }
  }) as [{ long: string; short: string }, { long: string; short: string }]
  if (first.short === second.short) return acronyms(dice)
  const stated = (entity: string, { long, short }: typeof first): string =>
    isBody && dice.chance(0.2) ? `{${entity} ${long}}` : `{${entity} ${long}} ({${entity} ${short}})`
  const verb = isBody ? dice.pick('works with', 'sued', 'funds') : dice.pick('depends on', 'predicts', 'may follow')
  const frame = (): string => dice.pick('we studied', 'the report describes', 'little is known about', 'see also')
  return [
    `${stated('a', first)} ${verb} ${stated('b', second)}.`,
    `${frame()} {b ${second.short}}.`,
    `{a ${dice.pick(first.short, first.short, first.long)}} ${dice.pick('matters more', 'is older', 'was reviewed')}.`,
  ]
}

function definedTerms(dice: Dice): string[] {
  const terms = [dice.from('party'), dice.from('party')]
  const style = dice.pick<(name: string, entity: string, term: string) => string>(
    (name, entity, term) => `${name} ({${entity} the "${term}"})`,
    (name, entity, term) => `${name} ("{${entity} ${term}}")`,
    (name, entity, term) => `${name}, hereinafter {${entity} the ${term}},`,
    (name, entity, term) => `${name} (hereinafter referred to as {${entity} the ${term}})`,
  )
  const [first, second] = [...'ab'].map((entity, at) => {
    const name = dice.chance(0.7) ? `${dice.brand()} ${dice.from('legalForm')}` : dice.person().full
    return style(`{${entity} ${name}}`, entity, terms[at]!)
  })
  const opening = dice.pick(`this contract binds ${first} and ${second}.`, `${first} has engaged ${second}.`)
  const duties = dice
    .pick([0, 1], [1, 0], [1, 0, 1])
    .map((at) => `{${'ab'[at]} the ${terms[at]}} ${dice.from('duty')}.`)
  return [opening.replace(',.', '.'), ...duties]
}

function otherNames(dice: Dice): string[] {
  const alias = dice.pick(dice.brand(), dice.person().given, dice.pick('Lefty', 'Doc', 'Sparrow', 'Rusty', 'Duchess'))
  const first = dice.pick(dice.person().full, `a local ${dice.from('job')}`)
  const cue = dice.pick('also known as', 'better known as', 'nicknamed', 'known to friends as', 'alias')
  const did = (): string => dice.from('personDid')
  return [
    `{a ${first}}, ${cue} {a ${alias}}, ${did()}.`,
    `{b ${dice.person().full}} ${did()}.`,
    `{a ${alias}} ${did()}.`,
  ]
}

/** One name for two people, who are told apart. */
function homonyms(dice: Dice): string[] {
  const { full } = dice.person()
  const other = dice.pick('another', 'a different', 'a second')
  return [
    `{a ${full}} ${dice.from('personDid')}.`,
    `{b ${other} ${full}} ${dice.from('personDid')} in ${dice.from('place')}.`,
  ]
}

/** Someone is called by a surname alone, and then a relative by a full name. */
function spouses(dice: Dice): string[] {
  const own = dice.person()
  const other = dice.person(own.he === 'he' ? 'she' : 'he')
  const relative = `{b ${other.given} ${own.surname}}`
  const [opening, later] = [`{a ${own.surname}}`, `{a ${own.he}}`].map((who) => `${who} ${dice.from('personDid')}.`)
  return dice.pick(
    [opening!, later!, `${relative} ${dice.from('personDid')}.`],
    [
      opening!,
      `{a ${own.he}} ${dice.pick('married', 'divorced', 'lived with')} ${relative} ${dice.from('time')}.`,
      later!,
    ],
    [opening!, `${relative} ${dice.from('personDid')}.`, `${dice.from('time')} ${later}`],
  )
}

function shortNames(dice: Dice): string[] {
  const short = dice.pick(
    dice.brand(),
    dice.surname(),
    dice.from('opening') + dice.pick('stone', 'field', 'bridge', 'gate'),
  )
  const full = `{a ${short} ${dice.from('trade')} ${dice.from('legalForm')}}`
  const who = dice.person().full
  return [
    dice.pick(
      `${who} ${dice.pick('founded', 'left', 'sued', 'chairs')} ${full} in 2011.`,
      `${full} ${dice.from('firmDid')}.`,
    ),
    dice.pick(
      `the ${dice.pick('debts', 'staff', 'owners', 'accounts')} of {a ${short}} were examined.`,
      `nobody at {a ${short}} would comment.`,
      `{a ${short}} ${dice.from('firmDid')}.`,
    ),
  ]
}

function families(dice: Dice): string[] {
  const { full, surname, he } = dice.person()
  const family = `{b the ${surname}s} ${dice.from('didTogether')}.`
  return [
    `{a ${full}} ${dice.from('personDid')}.`,
    ...(dice.chance() ? [`{a ${he}} ${dice.from('personDoes')}.`] : []),
    family,
  ]
}

/** A name that comes with no introduction, where the last person would suit the sentence. */
function strangers(dice: Dice): string[] {
  const known = dice.person()
  const stranger = dice.pick(dice.surname(), dice.surname(), dice.person(known.he).given)
  return [
    `{a ${known.full}} ${dice.from('personDid')}.`,
    `{a ${dice.pick(known.he, known.surname)}} ${dice.from('personDoes')}.`,
    `${dice.pick('', `${dice.from('time')} `, 'however, ')}{b ${stranger}} ${dice.from('personDid')}.`,
  ]
}

export const NAME_TEXTS = [
  families,
  strangers,
  shortNames,
  spouses,
  numbered,
  numbered,
  subsidiaries,
  subsidiaries,
  lookalikes,
  relatives,
  relatives,
  relatives,
  variants,
  variants,
  acronyms,
  definedTerms,
  otherNames,
  homonyms,
]
