import { describe, expect, test } from 'vitest'
import { createResolver, entities } from '../../node/fast.ts'
import { marked, markedTurns } from '../../rewrite/testing/marked.ts'

const listOf = (sources, options?) =>
  entities(
    sources.map((source) => marked(source)),
    options,
  )
/** Each row as its name and the wordings of its mentions. */
const rowsOf = (list) =>
  list.entities.map(({ name, mentions }) => `${name}: ${mentions.map(({ text }) => text).join(', ')}`)

describe('in one document', () => {
  test.each([
    ['a family', '{b Tom Holt} left. {a Admiral Croft} came. {a The Holts} sang.', 'Admiral Croft', 'Holts'],
    [
      'a relative who is hardly mentioned',
      `{a Joan Hart} died, and {a he} mourned. ${'{a Captain Hart} said that {a he} was sad. '.repeat(8)}`,
      'Captain Hart',
      'Joan Hart',
    ],
    ['another person', 'We met {a Poirot}. We met {a Mr. Mace}. '.repeat(4), 'Poirot', 'Mr. Mace'],
    ['a street', `We met in {a Paris Street}. ${'They drove to {a Paris}. '.repeat(12)}`, 'Paris', 'Paris Street'],
  ])('a wrong link to %s renames nobody', async (_, source, ...names) => {
    expect((await listOf([source])).entities.map(({ name }) => name)).toEqual(expect.arrayContaining(names))
  })

  test.each([
    [
      'a name that the engine has split is one row',
      '{a Ann Lee} won. {a She} left. Rain fell. {b Ms Lee} slept. {b She} woke.',
      ['Ann Lee: Ann Lee, She, Ms Lee, She'],
    ],
    [
      'two whom the engine has merged are two, each with the pronouns that follow',
      '{a Ann Lee} won. {a She} left. {a Jane Lee} lost. {a She} wept.',
      ['Ann Lee: Ann Lee, She', 'Jane Lee: Jane Lee, She'],
    ],
    [
      'a shared surname goes where it is linked',
      '{a Tom Lee} met {b Sam Lee}. {a Lee} sang. {b Sam Lee} rose. {b Lee} bowed.',
      ['Sam Lee: Sam Lee, Sam Lee, Lee', 'Tom Lee: Tom Lee, Lee'],
    ],
    [
      'two who are named side by side stay apart',
      '{a Mary Holt} called on {b Mrs Holt}. Then {b Mrs Holt} fed {a Mary}.',
      ['Mary Holt: Mary Holt, Mary', 'Mrs Holt: Mrs Holt, Mrs Holt'],
    ],
    [
      'a namesake stays apart',
      '{a Sam Ortega} is 19. {b A different Sam Ortega} is 62. {b He} coaches.',
      ['Sam Ortega: A different Sam Ortega, He', 'Sam Ortega: Sam Ortega'],
    ],
    [
      'unlike names that are surely linked are one',
      '{a Samuel Clemens} wrote. {a Twain} sailed.',
      ['Samuel Clemens: Samuel Clemens, Twain'],
    ],
    [
      'a stated acronym needs no link',
      'The Harbour Water Authority (HWA) met. We wrote to HWA.',
      ['Harbour Water Authority: The Harbour Water Authority, HWA, HWA'],
    ],
    [
      'of the nameless only people are listed',
      '{a The cook} took {b a pan}. {a She} oiled {b it}, and {a she} heated {b it}.',
      ['The cook: The cook, She, she'],
    ],
  ])('%s', async (_, source, expected) => {
    expect(rowsOf(await listOf([source]))).toEqual(expected)
  })

  test("Project Gutenberg's header, credits and licence are left out", async () => {
    const body = 'Mara Voss sailed.'
    const text = `The Project Gutenberg eBook of Tides, by Ian Holt\n\n*** START OF THE PROJECT GUTENBERG EBOOK\nTIDES ***\n\nProduced by Jo Park\n\n${body}\n\n*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nWrite to Michael Hart.`
    const list = await entities(text.replaceAll('\n', '\r\n'))
    expect(rowsOf(list)).toEqual(['Mara Voss: Mara Voss'])
  })

  test('one who is always "Mrs Holt" is not the Holt to whom the engine has linked her', async () => {
    const list = await listOf([`{a Mary Holt} rose. {b Jane Holt} sat. ${'{a Mrs Holt} knitted. '.repeat(8)}`])
    expect(list.entities.map(({ name }) => name)).toEqual(['Mrs Holt', 'Mary Holt', 'Jane Holt'])
  })

  test('"the Admiral" is the one who is named most, not one who is named in passing', async () => {
    const list = await listOf([
      `{a Admiral Baldwin} left. ${'{b Admiral Croft} sat. We paid {a the Admiral}. '.repeat(8)}`,
    ])
    expect(list.entities[0]).toMatchObject({ name: 'Admiral Croft', aliases: ['Admiral'], count: 16 })
  })

  test('a long form goes to the known entity that its acronym names', async () => {
    const list = await listOf(['HWA met on Monday. Rain fell. We wrote to the Harbour Water Authority.'], {
      known: [{ name: 'HWA' }],
    })
    expect(rowsOf(list)).toEqual(['HWA: HWA, the Harbour Water Authority'])
  })

  test('a narrator who has no name is listed', async () => {
    expect((await listOf(['{a I} walked on. '.repeat(20)])).entities).toMatchObject([
      { name: 'the narrator', count: 20 },
    ])
  })

  test("a name that the user gave a result's entity is kept", async () => {
    const list = await entities(marked('{a Lizzy} ran. {a She} fell.', { a: { name: 'Elizabeth Bennet' } }))
    expect(list.entities).toMatchObject([{ name: 'Elizabeth Bennet', aliases: ['Lizzy'], count: 2 }])
  })

  test('quotations are counted for their speakers, and relate them to whom they address', async () => {
    const given = marked('{a Ann Lee} met {b Tom Holt}. "Come," {a she} said. "Now," {a she} said.')
    const quotations = [...given.text.matchAll(/"\w+,"/g)].map(({ index, 0: { length } }) => ({
      start: index,
      end: index + length,
      speaker: 'a',
      addressee: 'b',
      confidence: 1,
    }))
    const list = await entities({ ...given, quotations })
    expect(list.entities).toMatchObject([{ name: 'Ann Lee', quotations: 2 }, { quotations: 0 }])
    expect(list.relations).toEqual([{ source: 'e0', target: 'e1', together: 1, exchanges: 2 }])
  })

  test('speakers are rows, and those who answer each other are related', async () => {
    const list = await entities(
      markedTurns([
        ['Ann', '{a I} am late.'],
        ['Ben', '{b I} can wait.'],
        ['Ann', '{a I} know.'],
      ]),
    )
    expect(rowsOf(list)).toEqual(['Ann: I, I', 'Ben: I'])
    expect(list.relations).toMatchObject([{ source: 'e0', target: 'e1', exchanges: 2 }])
  })
})

describe('across documents', () => {
  const namesOf = async (sources) => (await listOf(sources)).entities.map(({ name, count }) => `${name} ${count}`)

  test.each([
    [['We met Peter K. Lind.', 'We paid Peter Lind.', 'We saw Dr. Lind.'], ['Peter K. Lind 3']],
    [['We met Robert Kessler.', 'We paid Bob Kessler.'], ['Robert Kessler 2']],
    [['We sued Brightwater Freight Corp.', 'We paid Brightwater Freight.'], ['Brightwater Freight Corp. 2']],
    [
      ['We met Ann Lee.', 'We met Tom Lee.', 'We met Dr. Lee.'],
      ['Ann Lee 1', 'Tom Lee 1', 'Dr. Lee 1'],
    ],
    [
      ['We met Mr. Lee.', 'We met Mrs. Lee.'],
      ['Mr. Lee 1', 'Mrs. Lee 1'],
    ],
    [
      ['We sold the Kelvor X200.', 'We sold the Kelvor X300.'],
      ['Kelvor X200 1', 'Kelvor X300 1'],
    ],
    [
      ['We flew to Boston.', 'We sued Boston University.'],
      ['Boston 1', 'Boston University 1'],
    ],
    [
      ['Norvik AS (the "Supplier") signs.', 'Holt GmbH (the "Supplier") signs.'],
      ['Norvik AS 2', 'Holt GmbH 2'],
    ],
  ])('%j', async (sources, expected) => {
    expect(await namesOf(sources)).toEqual(expected)
  })

  test('far apart, a surname joins a full name only on the same subject', async () => {
    const filler = Array.from({ length: 12 }, (_, at) => `It rained for ${at} hours.`)
    const first = 'Ann Quill breeds orchids in a greenhouse.'
    expect(await namesOf([first, ...filler, 'Dr. Quill sold the orchids and the greenhouse.'])).toEqual(['Ann Quill 2'])
    expect(await namesOf([first, ...filler, 'Dr. Quill set the bone.'])).toEqual(['Ann Quill 1', 'Dr. Quill 1'])
  })

  test.each([
    [
      ['{a Robert Kennedy} spoke. {a Robert} left.', 'We met Bob Dylan.'],
      ['Robert Kennedy 2', 'Bob Dylan 1'],
    ],
    [
      ['{a Charles V} ruled. {a Charles} died.', 'We met Chuck Schumer.'],
      ['Charles V 2', 'Chuck Schumer 1'],
    ],
    [
      ['We met Oscar Wilde.', 'We met King Oscar II.'],
      ['Oscar Wilde 1', 'King Oscar II 1'],
    ],
    [
      ['{a Ann Holt} spoke. {a The Prime Minister} left.', '{a Tom Reed} spoke. {a The Prime Minister} left.'],
      ['Ann Holt 2', 'Tom Reed 2'],
    ],
    [
      ['We met Ann Lee.', 'We met Tom Lee.', 'We met Mr Lee.'],
      ['Tom Lee 2', 'Ann Lee 1'],
    ],
    [
      ['We met Sam Lee.', ...Array(6).fill('We met Tom Lee.'), 'We met Mr Lee.'],
      ['Tom Lee 6', 'Sam Lee 1', 'Mr Lee 1'],
    ],
  ])('a first name, a title or an office does not join two people: %j', async (sources, expected) => {
    expect(await namesOf(sources)).toEqual(expected)
  })

  test('neighbours that are plainly about other things do not share a surname', async () => {
    const [farm, sea] = [
      'barn plough goat wheat meadow orchard tractor harvest fence cattle hay stable pasture barley shepherd lamb hedge gate soil seed crop dairy hen pig ditch cart field mill oat turnip straw',
      'ship anchor sail harbour wave mast tide reef whale compass deck storm cargo island sailor rope hull voyage lighthouse current bay port net fish shore cabin flag gull buoy oar dock',
    ].map((nouns) =>
      nouns
        .split(' ')
        .map((noun) => `We saw the ${noun}.`)
        .join(' '),
    )
    const after = (text) => namesOf([`We met Ann Quill. ${farm}`, `We met Dr. Quill. ${text}`])
    expect(await after(farm)).toEqual(['Ann Quill 2'])
    expect(await after(sea)).toEqual(['Ann Quill 1', 'Dr. Quill 1'])
  })

  test('a chapter without the full name may have both of its short ones', async () => {
    const opening = `We met {a Frederick Holt}. ${'We met {a Frederick}. '.repeat(8)}`
    expect(await namesOf([opening, 'We met Captain Holt. Rain fell. We met Frederick.'])).toEqual(['Frederick Holt 11'])
  })

  test('one document does not rename a body that many name', async () => {
    const sources = ['{a The United Nations Special Session} met. {a The United Nations} voted.']
    const list = await listOf([...sources, ...Array(4).fill('We joined the United Nations.')])
    expect(list.entities[0].name).toBe('United Nations')
  })

  test('a full name is found among many that share its words', async () => {
    const surnames = Array.from({ length: 40 }, (_, at) => `Hol${'bcdfg'[at % 5]}${'aeiouylr'[at % 8]}n`)
    const sources = surnames.map((surname) => `We met Robert ${surname}.`)
    const list = await listOf([...sources, ...sources.map((source) => source.replace('Robert', 'Robert J.'))])
    expect(list.entities.map(({ count }) => count)).toEqual(surnames.map(() => 2))
  })

  test('documents come from any iterable, and need ids of their own', async () => {
    async function* texts() {
      yield '🎉 Mara Voss won.'
      yield { id: 'b', text: 'We met Ms Voss in Oslo.' }
    }
    const list = await entities(texts(), { offsets: 'codepoints', minCount: 2 })
    expect(list.entities).toMatchObject([
      {
        name: 'Mara Voss',
        aliases: ['Ms Voss'],
        gender: 'feminine',
        mentions: [
          { document: '1', end: 11 },
          { document: 'b', start: 7 },
        ],
      },
    ])
    await expect(
      entities([
        { id: 'a', text: 'Hi.' },
        { id: 'a', text: 'Ho.' },
      ]),
    ).rejects.toThrow(/Two documents have the id "a"/)
    await expect(entities('Hi.', { minCount: 0 })).rejects.toThrow(/options.minCount/)
  })
})

describe('a list that is given back', () => {
  const sources = [
    '{a Ann Lee} met {b Tom Holt}. {a She} thanked {b him}.',
    '{a Nan Smith} rang. {a She} sang. We paid Mr Holt.',
  ]
  const edited = async (edit) => {
    const known = structuredClone((await listOf(sources)).entities)
    return rowsOf(await listOf(sources, { known: edit(known) ?? known }))
  }

  test('unedited, gives itself, also from raw text and after other known entities', async () => {
    const texts = sources.map((source) => marked(source).text)
    const resolver = await createResolver()
    const list = await resolver.entities(texts, {
      known: [{ id: 'Q1', name: 'Ann Smith', aliases: ['Ann Lee', 'Nan Smith'] }],
    })
    expect(list.entities[0]).toMatchObject({ id: 'Q1', name: 'Ann Smith', aliases: ['Ann Lee', 'Nan Smith'] })
    expect(await resolver.entities(texts, { known: list.entities })).toEqual(list)
  })

  test('merges a deleted row into the one that has its name as an alias', async () => {
    const rows = await edited(([tom, ann]) => [tom, { ...ann, name: 'Ann Smith', aliases: ['Nan Smith'] }])
    expect(rows).toEqual(['Ann Smith: Ann Lee, She, Nan Smith, She', 'Tom Holt: Tom Holt, him, Mr Holt'])
  })

  test('keeps a moved mention where it was put, and a deleted one out', async () => {
    const rows = await edited((known) => {
      known[0].aliases = []
      known.push({ name: 'Old Holt', mentions: [known[0].mentions.pop()] })
      known[1].mentions.pop()
    })
    expect(rows).toEqual([
      'Tom Holt: Tom Holt, him',
      'Nan Smith: Nan Smith, She',
      'Ann Lee: Ann Lee',
      'Old Holt: Mr Holt',
    ])
  })

  test('a place written by hand takes its chain along, in its document only', async () => {
    const known = [{ id: 'Q1', name: 'Ada', mentions: [{ document: '2', start: 16, end: 19 }] }]
    expect(rowsOf(await listOf(sources, { known }))).toContain('Ada: Nan Smith, She')
  })
})
