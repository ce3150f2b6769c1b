import { expect, test } from 'vitest'
import { NONE, spanOf, textOf } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import { parseName } from './name.ts'
import { aliasFinder, statedAliases } from './name-aliases.ts'
import { nameOf } from './name-mention.ts'
import { agrees, compareNames, nameKeysOf } from './name-relation.ts'
import { kinOf } from './name-titles.ts'

const { parse, describer } = await loadAnalysis()

/** The document, and the mentions that braces mark in it. */
function read(source) {
  const document = parse(segment(source.replace(/[{}]/g, '')))
  const mentions = [...source.matchAll(/\{(.*?)\}/g)].map(({ index, 1: text }, nth) =>
    describer(document)(spanOf(document, { start: index - 2 * nth, end: index - 2 * nth + text.length })),
  )
  return { document, mentions }
}

test.each([
  [
    'Ohio Governor Dr. Ada M. van der Berg, Jr.',
    {
      office: 'governor',
      title: 'dr',
      given: ['ada', 'm'],
      particles: ['van', 'der'],
      surname: 'berg',
      suffix: 'jr',
      dropped: 2,
    },
  ],
  ['Mrs. Núñez', { title: 'mrs', gender: 'feminine', given: [], surname: 'nunez' }],
  ['Sir Walter', { given: ['walter'], surname: '' }],
  ['Capt. J.R. Holt', { rank: 'captain', given: ['j', 'r'], surname: 'holt' }],
  ['Martin Luther King Jr.', { title: '', given: ['martin', 'luther'], surname: 'king' }],
  ['Earl Warren', { title: '', given: ['earl'] }],
  ['Queen Elizabeth II', { title: 'queen', given: ['elizabeth'], codes: ['2'] }],
  ['Holt & Sons Co., Ltd.', { isPersonal: false, words: ['holt', 'sons'], legalForm: 'ltd' }],
])('takes %s apart', (wording, parts) => {
  expect(parseName(wording, true)).toMatchObject(parts)
})

test('knows a relative by any spelling', () => {
  expect(['Mum', 'step-mother', 'governor'].map((word) => kinOf(word)?.word)).toEqual(['mother', 'mother', undefined])
})

test.each([
  ['Senator Ann Lee', 'ANN LEE', true, 'same'],
  ['Peter K. Lund', 'Peter Lund', true, 'variant'],
  ['P. Lund', 'Dr. Peter Lund', true, 'variant'],
  ['Peter K. Lund', 'Peter J. Lund', true, 'other given name'],
  ['Mr. Lund', 'Peter Lund', true, 'surname'],
  ['Peter', 'Peter Lund', true, 'given name'],
  ['Bill', 'William Lund', true, 'nickname'],
  ['Peggy Lund', 'Margaret Lund', true, 'nickname'],
  ['Ann Lund', 'Peter Lund', true, 'other given name'],
  ['Ann Lund', 'Ann Berg', true, 'other surname'],
  ['Mrs Lund', 'Miss Lund', true, 'other title'],
  ['Mrs Lund', 'Mr. Peter Lund', true, 'other title'],
  ['Colonel Lund', 'Mr Lund', true, 'rank and title'],
  ['Al Lund Jr.', 'Al Lund Sr.', true, 'other suffix'],
  ['Henry V', 'Henry VIII', true, 'other number'],
  ['Ann', 'Bo', true, 'unrelated'],
  ['the Department of Justice', 'DOJ', false, 'acronym'],
  ['U.N.', 'United Nations', false, 'acronym'],
  ['Holt Corp.', 'Holt Corporation', false, 'same'],
  ['Holt', 'Holt Turbine Inc.', false, 'short form'],
  ['the United States', 'the United States Congress', false, 'part'],
  ['Paris', 'the Paris Summit', false, 'part'],
  ['Holt GmbH', 'Holt Ltd', false, 'other legal form'],
  ['Holt', 'Holt Asia', false, 'branch'],
  ['Orbo Z5', 'Orbo Z7', false, 'other number'],
  ['AB120', 'AB125', false, 'other number'],
  ['Z5', 'Orbo Z5', false, 'short form'],
  ['World War 2', 'World War II', false, 'same'],
  ['Plan A', 'Plan B', false, 'other number'],
  ['Cold War', 'Boer War', false, 'overlap'],
])('%s and %s', (a, b, isPersonal, relation) => {
  const [first, second] = [a, b].map((wording) => parseName(wording, isPersonal))
  expect([compareNames(first, second), compareNames(second, first)]).toEqual([relation, relation])
  if (agrees(relation)) expect(nameKeysOf(first).filter((key) => nameKeysOf(second).includes(key))).not.toEqual([])
})

test.each([
  ['{New York Governor Ruth Calloway} spoke.', 'Ruth Calloway'],
  ['{Secretary of State Ruth Calloway} spoke.', 'Ruth Calloway'],
  ['{Federal Reserve Chair Ruth Calloway} spoke.', 'Ruth Calloway'],
  ['We met {Chief Medical Officer Dr. Ann de la Cruz}.', 'Dr. Ann de la Cruz'],
  ['We met {Prime Minister Tveit}.', 'Prime Minister Tveit'],
  ['We met {the President of the United States}.', 'President of the United States'],
  ['We met {the poet Jean-Paul Roux of Lyon}.', 'Jean-Paul Roux'],
  ['We met {Robert "Bob" Kessler}.', 'Robert "Bob" Kessler'],
  ['{The Becker–Holt Engine Company} grew.', 'Becker–Holt Engine Company'],
  ['We sued {Holt, Inc.} in May.', 'Holt, Inc.'],
  ['We sued {General Motors}.', 'General Motors'],
  ['It lies on {chromosome 11}.', 'chromosome 11'],
  ['{Version 2.1} added search.', 'Version 2.1'],
  ['We saw {two dogs}.', undefined],
])('the name in %s is %s', (source, expected) => {
  const { document, mentions } = read(source)
  const name = nameOf(document, mentions[0])
  expect(name && textOf(document, name)).toBe(expected)
})

test("an adjective with a name's tag stays in the name, even if the mention is taken for a person's", () => {
  const { document, mentions } = read('{The "United States"} is not holding any detainees.')
  expect(textOf(document, nameOf(document, mentions[0], true))).toBe('United States')
})

test.each([
  ['It is caused by a lack of lactate oxidase (LOX).', [['lactate oxidase', 'LOX']]],
  ['We asked the WHO (World Health Organization) twice.', [['World Health Organization', 'WHO']]],
  ['She flew to Paris (UK) and back (twice).', []],
  [
    'Holt AS, hereinafter called the Seller, and Berg Foods, hereinafter "Buyer", agree.',
    [
      ['Holt AS', 'Seller'],
      ['Berg Foods', 'Buyer'],
    ],
  ],
  [
    'It binds Holt, Inc., a Delaware corporation with offices in Dover (the "Company"), and Ann Lee ("Employee").',
    [
      ['Holt, Inc.', 'Company'],
      ['Ann Lee', 'Employee'],
    ],
  ],
  ['"Landlord" means Berg Estates Ltd.', [['Berg Estates Ltd.', 'Landlord']]],
  ['We met Ann Lee, also known as Red Annie, at noon.', [['Ann Lee', 'Red Annie']]],
  ['We met a cook known in the town as “Salty.”', [['a cook', 'Salty']]],
  ['Ann Lee is known as a fine cook.', []],
])('the aliases stated in: %s', (text, expected) => {
  const { document } = read(text)
  const found = statedAliases(document).map(({ full, alias }) => [textOf(document, full), textOf(document, alias)])
  expect(found).toEqual(expected)
})

test('mentions that spell the sides of one statement share a number', () => {
  const { document, mentions } = read(
    '{Holt AS} (the "Supplier") sells {heat pumps} (HPs). {The Supplier} tests {the HP}, as {a supplier} must.',
  )
  expect(mentions.map(aliasFinder(document))).toEqual([0, 1, 0, 1, NONE])
})
