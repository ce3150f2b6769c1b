import { expect, test } from 'vitest'
import { spanOf } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { marked } from '../rewrite/testing/marked.ts'
import { segment } from '../text/segment.ts'
import { nameConfidences } from './name-confidence.ts'
import { aliasesOf, namingOf, wordingOf } from './names.ts'

const analysis = await loadAnalysis()

function read(source) {
  const { text, entities } = marked(source)
  const document = analysis.parse(segment(text))
  const describe = analysis.describer(document)
  return { document, mentions: entities[0].mentions.map((range) => describe(spanOf(document, range))) }
}

test.each([
  ['{a Curie} met us. {a Dr. Curie} spoke. {a Marie Curie} left.', 'Marie Curie'],
  ['{a The goalkeeper} dived. {a Ivo Marchetti} won.', 'Ivo Marchetti'],
  ['{a A dog} barked. {a The big animal} ran.', 'A dog'],
  ['{a Ada Lee} came. {a Lee} sat. {a John Paul Smith} rose. {a Lee} left.', 'Ada Lee'],
  ['{a The EU} met. {a The EU} voted. {a The European Union} won.', 'European Union'],
  ['We met {a Mrs. Abara of Leeds}, and {a she} waved.', 'Mrs. Abara'],
  ['We met {a the President of France}.', 'President of France'],
  ['We met {a Mrs Smith}. {a Mrs Smith} sang. {a Charles Smith} left.', 'Mrs Smith'],
  [`${'We met {a Sir Walter}. '.repeat(15)}We met {a William Walter Elliot}.`, 'Sir Walter'],
  [`We met {a Joshua Abraham Norton}. ${'We met {a Norton}. '.repeat(15)}`, 'Joshua Abraham Norton'],
  [
    `We met {a Sir Walter Elliot}. ${'We met {a Sir Walter}. '.repeat(15)}${'We met {a William Walter Elliot}. '.repeat(2)}`,
    'Sir Walter Elliot',
  ],
  ['We met {a Mr Croft}. We met {a Admiral Croft}. We met {a Admiral Croft}.', 'Admiral Croft'],
  ['We met {a Charles Musgrove, Esq. of Uppercross}.', 'Charles Musgrove'],
  ['We reach {a Bath on Wednesday}.', 'Bath'],
  ['{a New York Governor Ruth Calloway} spoke. {a She} left.', 'Ruth Calloway'],
  ['{a Secretary of State Ruth Calloway} spoke. {a She} left.', 'Ruth Calloway'],
  ['{a Time Lantern} said that {a it} had grown.', 'Time Lantern'],
  ['Ships cross the Weddell {a Sea}, and {a it} is cold.', 'Weddell Sea'],
  ['{a Holt AS} (the "Supplier") sells. {a The Supplier} ships. {a The Supplier} bills.', 'Holt AS'],
  ['We met {a the Senator}. {a Lee} waved.', 'Lee'],
  ['{a Mr} and Mrs Holt came. {a He} sat.', 'Mr Holt'],
  ['We met {a Dr.} and Mrs. John Reed.', 'Dr. John Reed'],
  ['We met {a Dr. and Mrs. John Reed}.', 'Dr. and Mrs. John Reed'],
  ['We met {a the Queen} and Mr Holt.', 'Queen'],
  ['{a The former} kept {a its} shine.', undefined],
  ['{a POIROT EXPLAINS}\n\nWe met {a Poirot}.', 'Poirot'],
  ["He was {a the National League's} (NL) best player.", 'National League'],
  ['We saw {a Apollo 11} land.', 'Apollo 11'],
  ["We saw {a Nadia's} hat.", 'Nadia'],
  ['We met {a Tom, Ann and Omar}.', 'Tom, Ann and Omar'],
  ['We met {a Edmund Carrow (b. 1702)[b]}.', 'Edmund Carrow'],
  ['We met {a a man named Mario}.', 'Mario'],
  ['We read {a the book that you lent us}.', 'the book'],
  ['We read {a a long report on the state of the roads in the north of the county}.', 'a long report on the state'],
  ['We read {a a paper for the Camp David briefing book}.', 'a paper'],
  ['We met {a the **old** porter}.', 'the old porter'],
  ['{a She} cycles, and {a she} runs.', undefined],
  ['{a It} is clear {a that prices will rise}.', undefined],
  ['They {a bought} a dairy. {a The purchase} was cheap.', 'The purchase'],
])('%s is called %s', (source, expected) => {
  const { document, mentions } = read(source)
  const naming = namingOf(document, mentions)
  expect(naming && wordingOf(document, naming.span)).toBe(expected)
})

test('a word that the engine takes for a substance names it, however it is tagged', () => {
  const { document, mentions } = read('How is {a antivenom} made?')
  expect(document.words[2].upos).toBe('ADJ')
  const nameAs = (type) => namingOf(document, [{ ...mentions[0], kind: 'nominal', type }])
  expect(wordingOf(document, nameAs('substance').span)).toBe('antivenom')
  expect(nameAs('abstract')).toBeUndefined()
})

test('the aliases are the names that the mentions spell, and those that the text states', () => {
  const { document, mentions } = read('{a The Harbour Trust} (HT) met. {a The charity} voted, and {a Harbour} won.')
  expect(aliasesOf(document, mentions)).toEqual(['Harbour Trust', 'HT', 'Harbour'])
})

/** With no model's weights, those of version 1 apply, and this is the threshold that was chosen for them. */
const SURE = 0.8

/** Links each mention to the one before it. */
function confidences(source, links, known?) {
  const { document, mentions } = read(source)
  const linking = {
    links: [undefined, ...links.map((confidence, antecedent) => ({ antecedent, confidence }))],
    entityOf: mentions.map(() => 0),
  }
  const members = mentions.map((_, index) => index)
  return nameConfidences(document, { phrases: mentions, linking, known }, members, namingOf(document, mentions).mention)
}

test('one weak link casts doubt on the name of every pronoun after it, until the name recurs', () => {
  const source = '{a Ada} ran. {a She} ate. {a She} slept. {a She} woke. {a Ada} rose. {a She} left.'
  const found = confidences(source, [0.97, 0.15, 0.99, 0.6, 0.97])
  expect([1, 2, 3, 5].map((index) => found[index].confidence >= SURE)).toEqual([true, false, false, true])
  expect(found.map(({ source }) => source)).toEqual([0, 0, 0, 0, 4, 4])
})

test('a pronoun takes a nearer wording only where the name is in doubt', () => {
  const source = '{a Coron} is far. {a The bay} is deep, and {a it} is warm.'
  expect([0.1, 0.95].map((link) => confidences(source, [link, 0.97])[2].source)).toEqual([1, 0])
})

test('a description right before a name is as sure as the name', () => {
  const [close, apart] = [
    '{a The poet} {a Ada King} sang. {a She} left.',
    '{a The poet} sang. {a Ada King} sat. {a She} left.',
  ]
  const found = [close, apart].map((source) => {
    const { document, mentions } = read(source)
    const links = [undefined, { antecedent: 0, confidence: 0.1 }, { antecedent: 0, confidence: 0.97 }]
    return nameConfidences(document, { phrases: mentions, linking: { links, entityOf: [0, 0, 0] } }, [0, 1, 2], 1)[2]
  })
  expect(found.map(({ source }) => source)).toEqual([1, 0])
  expect(found[0].confidence).toBeGreaterThan(SURE)
})

test('a name of the wrong number is less sure', () => {
  const [singular, plural] = ['The dog', 'The dogs'].map(
    (name) => confidences(`{a ${name}} ran. {a They} ate.`, [0.8])[1],
  )
  expect(singular.confidence).toBeLessThan(plural.confidence)
})

test("the caller's own mentions are certain", () => {
  expect(confidences('{a Ada} ran. {a She} ate.', [1], [0, 0])[1].confidence).toBe(1)
})
