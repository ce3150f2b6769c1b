import { describe, expect, test } from 'vitest'
import { documentFromTokens } from '../document/from-tokens.ts'
import { createResolver } from '../node/fast.ts'
import { annotate, documentOf } from './corenlp-annotate.ts'
import { corefsOf } from './corenlp-json.ts'
import { coreNlpSettingsOf, parseProperties } from './corenlp-properties.ts'

describe('properties', () => {
  test.each([
    '{"annotators":"pos,coref","ssplit.eolonly":true}',
    "{'annotators': 'pos,coref', 'ssplit.eolonly': True}",
    "{'annotators': ['pos', 'coref'], 'ssplit.eolonly': 'true', 'x': \"it's, {odd}\",}",
    '{ annotators: "pos, coref", ssplit.eolonly: true }',
    encodeURIComponent('{"annotators":"pos,coref","ssplit.eolonly":"true"}'),
  ])('are read from %s', (properties) => {
    expect(coreNlpSettingsOf({ properties }, undefined)).toMatchObject({ corefs: true, sentenceEnds: 'lines' })
  })

  test('may be absent, called props, or other query parameters', () => {
    expect(coreNlpSettingsOf({}, undefined)).toMatchObject({ corefs: true, singletons: false, timeoutMs: undefined })
    const query = { props: '{"annotators":"tokenize"}', timeout: '500', 'coref.removeSingletonClusters': 'false' }
    expect(coreNlpSettingsOf(query, undefined)).toMatchObject({ corefs: false, singletons: true, timeoutMs: 500 })
  })

  test('may be the None of a Python client', () => {
    expect(coreNlpSettingsOf({ properties: 'None' }, undefined)).toEqual(coreNlpSettingsOf({}, undefined))
  })

  test.each(['coref', '{"annotators"}', '{"a":"b" "c":"d"}', '{"a":"b"'])('are refused as %s', (properties) => {
    expect(() => parseProperties(properties)).toThrow(expect.objectContaining({ code: 'bad-option' }))
  })

  test.each([
    [{ outputFormat: 'serialized' }, /protobuf.*output_format='json'/],
    [{ inputFormat: 'serialized' }, /does not read protobuf/],
    [{ outputFormat: 'xml' }, /not "xml"/],
    [{ pipelineLanguage: 'zh' }, /only English/],
    [{ annotators: 'coref,sentiment' }, /no annotator "sentiment"/],
  ])('cannot ask for %j', (properties, message) => {
    expect(() => coreNlpSettingsOf({ properties: JSON.stringify(properties) }, undefined)).toThrow(message)
  })
})

test.each([
  [false, 'punctuation', ["Ann did n't go .", 'She stayed at home .']],
  [false, 'punctuation-and-lines', ["Ann did n't go .", 'She stayed', 'at home .']],
  [false, 'lines', ["Ann did n't go . She stayed", 'at home .']],
  [false, 'none', ["Ann did n't go . She stayed at home ."]],
  [true, 'punctuation', ["Ann didn't go .", 'She stayed at home.']],
  [true, 'lines', ["Ann didn't go . She stayed", 'at home.']],
])('given tokens: %s, sentence ends: %s', (pretokenized, sentenceEnds, expected) => {
  const split = (text) => {
    const { words, sentences } = documentOf(text, { pretokenized, sentenceEnds }, () => true)
    return sentences.map(({ start, end }) => Array.from(words.slice(start, end), ({ form }) => form).join(' '))
  }
  expect(split("Ann didn't go . She stayed\r\nat home.")).toEqual(expected)
  expect(split(' \n')).toEqual([])
})

test('a chain counts from 1 within sentences, and prefers a name as its representative', () => {
  const sentences = ['The chemist left', 'In Paris , Marie Curie sat'].map((text) => ({ tokens: text.split(' ') }))
  const entity = (...mentions) => ({ type: 'person', gender: 'feminine', number: 'singular', mentions })
  const entities = [
    entity(
      { start: 0, end: 2, head: 1, sentence: 0, kind: 'nominal' },
      { start: 6, end: 8, head: 6, sentence: 1, kind: 'name' },
    ),
    entity({ start: 4, end: 5, head: 4, sentence: 1, kind: 'name' }),
  ]
  const document = documentFromTokens('d', sentences)
  const common = { number: 'SINGULAR', gender: 'FEMALE', animacy: 'ANIMATE' }
  expect(corefsOf(document, entities, false)).toEqual({
    0: [
      {
        ...common,
        id: 0,
        text: 'The chemist',
        type: 'NOMINAL',
        startIndex: 1,
        endIndex: 3,
        headIndex: 2,
        sentNum: 1,
        position: [1, 1],
        isRepresentativeMention: false,
      },
      {
        ...common,
        id: 2,
        text: 'Marie Curie',
        type: 'PROPER',
        startIndex: 4,
        endIndex: 6,
        headIndex: 4,
        sentNum: 2,
        position: [2, 2],
        isRepresentativeMention: true,
      },
    ],
  })
  expect(Object.keys(corefsOf(document, entities, true))).toEqual(['0', '1'])
})

test.each([
  ['New\u00A0York\u001Cis\u0085big', {}, ['New\u00A0York|is|big']],
  ['" Go . " He went ！ Then', {}, ['"|Go|.|"', 'He|went|！', 'Then']],
  ['Go .\n" Why ? "', { 'ssplit.newlineIsSentenceBreak': 'always' }, ['Go|.', '"|Why|?|"']],
  ['a\r\nb\r\n\r\nc', { 'ssplit.newlineIsSentenceBreak': 'two' }, ['a|b', 'c']],
  ['a\n\nb', {}, ['a|b']],
  ['a . b\u2028c', { preTokenized: 'true' }, ['a|.|b', 'c']],
])('tokenize.whitespace splits %j with %j as CoreNLP does', (text, properties, expected) => {
  const settings = coreNlpSettingsOf({ 'tokenize.whitespace': 'true', ...properties }, undefined)
  const { words, sentences } = documentOf(text, settings, () => true)
  const split = sentences.map(({ start, end }) => Array.from(words.slice(start, end), ({ form }) => form).join('|'))
  expect(split).toEqual(expected)
})

test('the representative is chosen by the heads and types that the answer shows', () => {
  const tokens = 'Mr. Lee is Jon Kim Lee ; Ann and Bo are the pair'.split(' ')
  const heads = { 4: 3, 5: 3 }
  const plain = documentFromTokens('d', [{ tokens }])
  const document = { ...plain, words: plain.words.map((word, at) => ({ ...word, head: heads[at], deprel: 'flat' })) }
  const mention = (start, end, head, kind, coordinated?) => ({ start, end, head, kind, coordinated, sentence: 0 })
  const entities = [
    [mention(0, 2, 1, 'name'), mention(3, 6, 3, 'name')],
    [mention(7, 10, 7, 'nominal', true), mention(11, 13, 12, 'nominal')],
  ].map((mentions) => ({ type: 'person', gender: 'unknown', number: 'unknown', mentions }))
  const chosen = Object.values(corefsOf(document, entities, false))
    .flat()
    .filter((each) => each.isRepresentativeMention)
  expect(chosen.map(({ text }) => text)).toEqual(['Jon Kim Lee', 'Ann and Bo'])
})

test('names are whole, and without titles', async () => {
  const bytes = Buffer.from('Dr. Ann Lee left the Bank of England. She now lives in New York City.')
  const settings = coreNlpSettingsOf({}, undefined)
  const { sentences } = await annotate(
    await createResolver(),
    { bytes, contentType: 'text/plain' },
    settings,
    undefined,
  )
  const names = sentences.flatMap(({ entitymentions }) => entitymentions.map(({ text }) => text))
  expect(names).toEqual(['Ann Lee', 'Bank of England', 'New York City'])
  const [bank, ...rest] = sentences[0].tokens.slice(5, 8).map(({ ner }) => ner)
  expect([bank === 'O', rest]).toEqual([false, [bank, bank]])
})
