import { describe, expect, test } from 'vitest'
import { gapRowOf } from './gap.ts'
import { readDocuments, readGap, readGapAnswers, textOf } from './index.ts'
import { chains, fixture, readSample, warningsOf } from './testing/samples.ts'
import { lineOfWord } from './word-lines.ts'

const bracketed = ({ label, functions = [], children }) =>
  children.length === 0 ? label : `(${[label, ...functions].join('-')} ${children.map(bracketed).join(' ')})`
const forms = ({ words }) => words.map(({ form }) => form).join(' ')

describe('CoNLL-2012', () => {
  test.each([
    ['between documents', (text) => text.replace('#end document\n', '#end document\nnull\nmore\n'), 13],
    ['before the first', (text) => `null\n${text}`, 1],
  ])('passes over stray lines %s with one warning, as the official scorer does', (_, edit, line) => {
    const read = (options) => readDocuments(edit(fixture('ontonotes.conll')), { ...options, format: 'conll' })
    expect(read().map(chains)).toEqual(readSample('ontonotes.conll').map(chains))
    expect(warningsOf(read)).toMatchObject([{ code: 'outside-document', line }])
  })

  test("reads the shared task's parts, trees, speakers, names and escapes", () => {
    const [first, second] = readSample('ontonotes.conll')
    expect([first.document.id, second.document.id]).toEqual(['nw/made/00/made_0001', 'nw/made/00/made_0001_1'])
    expect(first.document).toMatchObject({ text: 'Mara Lind sold her boat .\nIt sank', genre: 'nw' })
    expect(chains(first)).toEqual([
      ['Mara Lind', 'her'],
      ['her boat', 'It'],
    ])
    expect(first.entities.map(({ type }) => type)).toEqual(['PERSON', undefined])
    expect(first.document.sentences.map(({ speaker }) => speaker)).toEqual(['Ida_Roy', undefined])
    expect(bracketed(first.document.sentences[0].tree)).toBe('(TOP (S (NP NNP NNP) (VP VBD (NP PRP$ NN)) .))')
    expect(first.document.sentences[1].tree).toMatchObject({ start: 6, end: 8 })
    expect(second.document.text).toBe('( #boat )')
    expect([lineOfWord(first.document, 6), lineOfWord(second.document, 1)]).toEqual([9, 15])
  })

  test("reads LitBank's empty cells", () => {
    expect(chains(readSample('litbank.conll')[0])).toEqual([
      ['Tom', 'his'],
      ['his aunt', 'She'],
    ])
  })

  test("reads GUM's types and identities, and words that are brackets", () => {
    const [gum] = readSample('gum.conll')
    expect(chains(gum)).toEqual([['Saint-Malo'], ['Saint-Malo harbour', 'it']])
    expect(gum.entities[0]).toMatchObject({ type: 'place', mentions: [{ fields: { identity: 'Saint-Malo' } }] })
  })

  test("names OntoGUM's documents after their file", () => {
    const twice = readSample('ontogum.conll', (text) => text + text)
    expect(twice.map(({ document }) => document.id)).toEqual(['ontogum', 'ontogum-2'])
    expect(chains(twice[0])).toEqual([
      ['Her', 'her'],
      ['Her dog', 'it'],
    ])
  })

  test('nests the mentions of one entity, lets others cross, and reads a cell from left to right', () => {
    const rows = ['a (1', '#b (1|(2', 'c 1)', 'd 1)|(1', 'e 2)1)', '(3) -']
    const [read] = readDocuments(`#begin document (x);\n${rows.join('\n')}\n#end document`)
    expect(chains(read)).toEqual([['a #b c d', '#b c', 'd e'], ['#b c d e']])
    expect(read.document.words).toHaveLength(6)
  })
})

describe('CoNLL-U', () => {
  const [visit, storm] = readSample('corefud.conllu')

  test('rebuilds the surface text, with each word of a multiword token in its place', () => {
    const { document } = visit
    expect(document.text).toBe("A woman called who can't swim.\n\nMet Ben at the door. They left.")
    expect(document.words.map(({ start, end }) => document.text.slice(start, end)).join(' ')).toBe(forms(document))
    expect(document.sentences[0]).toMatchObject({ speaker: 'Ida Roy', addressee: 'Ben' })
    expect(document.sentences.map(({ paragraph }) => paragraph)).toEqual([0, 1, 1])
    expect(document.words[9]).toMatchObject({ form: 'Ben', upos: 'PROPN', head: 8, deprel: 'obj' })
    expect(lineOfWord(document, 8)).toBe(22)
  })

  test('reads discontinuous mentions, zeros, bridges and split antecedents', () => {
    expect(visit.entities).toEqual([
      {
        id: 'e1',
        type: 'person',
        mentions: [
          {
            start: 0,
            end: 7,
            head: 1,
            parts: [
              { start: 0, end: 2 },
              { start: 3, end: 7 },
            ],
          },
          { start: 8, end: 8, emptyNodes: [0], emptyHead: 0 },
        ],
      },
      { id: 'e2', type: 'person', mentions: [{ start: 9, end: 10, head: 9, fields: { other: 'infstat:new' } }] },
      {
        id: 'e4',
        type: 'object',
        mentions: [{ start: 11, end: 13, head: 12 }],
        bridges: [{ antecedent: 'e2', type: 'owner' }],
      },
      { id: 'e3', type: 'person', mentions: [{ start: 14, end: 15, head: 14 }], splitAntecedents: ['e1', 'e2'] },
    ])
    expect(chains(storm)).toEqual([['Storms', 'themselves']])
  })

  test("reads GUM's fields by name, in any order, and invents no head", () => {
    const [gum] = readSample('gum.conllu')
    expect(gum.entities[0].mentions[0]).toEqual({
      start: 0,
      end: 2,
      fields: {
        infstat: 'new',
        salience: 'sssss',
        centering: 'cf1',
        minspan: '2',
        link: 'coref',
        identity: 'Saint-Malo',
      },
    })
    expect(gum.document.genre).toBe('voyage')
    expect(gum.document.sentences.map(({ heading }) => heading)).toEqual([true, undefined])
    const swapped = (text) => text.replace('GRP-etype', 'entity-GRP').replace(/\((\d)-([a-z]+)/g, '($2-$1')
    expect(readSample('gum.conllu', swapped)[0].entities).toEqual(gum.entities)
  })
})

describe('jsonlines', () => {
  test('counts through the document with the end included', () => {
    const [first, second] = readSample('e2e.jsonlines')
    expect(chains(first)).toEqual([
      ['Mara Lind', 'her'],
      ['her boat', 'It'],
    ])
    expect(first.entities[0].type).toBe('PERSON')
    expect(first.document.sentences.map(({ speaker }) => speaker)).toEqual(['Ida', undefined])
    expect(second.entities).toEqual([])
  })

  test('joins word pieces', () => {
    const [read] = readSample('pieces.jsonlines')
    expect(read.document.text).toBe('Mara left .\nShe sang .')
    expect(chains(read)).toEqual([['Mara', 'She']])
  })

  test('takes the predictions unless it is read as a key', () => {
    const both = (text) => text.replace('"ner"', '"predicted_clusters": [[[0, 0], [6, 6]]], "ner"')
    expect(chains(readSample('e2e.jsonlines', both)[0])).toEqual([['Mara', 'It']])
    expect(readSample('e2e.jsonlines', both, { role: 'key' })[0].entities).toHaveLength(2)
    expect(warningsOf((options) => readSample('e2e.jsonlines', both, options))).toMatchObject([
      { code: 'two-annotations' },
    ])
  })
})

describe('brat', () => {
  const expected = [['A man … who was wet', 'He'], ['the anti-Lind\ncamp'], ['Lind', 'Lind']]

  test('counts code points, joins fragments across a line break and splits a word at a mention', () => {
    const [read] = readSample('letter.ann')
    expect(chains(read)).toEqual(expected)
    expect(read.entities[0]).toMatchObject({ type: 'Person', mentions: [{}, { fields: { Gender: 'male' } }] })
  })

  test('still fits a text whose line breaks were changed, and offsets in UTF-16', () => {
    const text = fixture('letter.txt').replaceAll('\n', '\r\n')
    expect(chains(readSample('letter.ann', undefined, { text })[0])).toEqual(expected)
    const shifted = (file) => file.replace(/(?<=[ ;])\d+(?=[ ;\t])/g, (offset) => String(Number(offset) + 1))
    expect(chains(readSample('letter.ann', shifted)[0])).toEqual(expected)
  })

  test('warns of a relation that it does not know, and can be told of it', () => {
    const renamed = (text) => text.replace('Coreference', 'Link')
    const [warning] = warningsOf((options) => readSample('letter.ann', renamed, options))
    expect(warning).toMatchObject({ code: 'ignored-relation', line: 1 })
    expect(readSample('letter.ann', renamed)[0].entities).toHaveLength(4)
    expect(chains(readSample('letter.ann', renamed, { relations: ['Link', 'Equiv'] })[0])).toEqual(expected)
  })

  test.each([
    [
      'brat',
      'T1\tPROP_PER 0 3\tTom\nT2\tPRON_PER 11 13\the\nT3\tNOM_PER 18 24\ta cook\nT4\tTom-0 0 3\tTom\nT5\tTom-0 11 13\the\nR1\tcop Arg1:T3 Arg2:T2',
    ],
    [
      'tsv',
      'MENTION\tT1\t0\t0\t0\t0\tTom\tPER\tPROP\nMENTION\tT2\t1\t0\t1\t0\the\tPER\tPRON\nCOREF\tT1\tTom-0\nCOREF\tT2\tTom-0\nMENTION\tT3\t1\t2\t1\t3\ta cook\tPER\tNOM\nCOREF\tT3\ta_cook-100000',
    ],
  ])("reads LitBank's %s files", (_, annotations) => {
    const [read] = readDocuments(annotations, { text: 'Tom left .\nhe was a cook .\n' })
    expect(chains(read)).toEqual([['Tom', 'he'], ['a cook']])
    expect(read.entities[0].type).toBe('PER')
  })
})

test('Penn trees lose their traces and escapes, and keep their function tags', () => {
  const [{ document }] = readSample('trees.mrg')
  expect(document.text).toBe('Mara tried to call friend(s) .\n( 1/2 )')
  expect(bracketed(document.sentences[0].tree)).toBe('(ROOT (S (NP-SBJ NNP) (VP VBD (S (VP TO (VP VB (NP NN))))) .))')
  expect(document.sentences[1].tree).toMatchObject({ start: 6, end: 9 })
})

describe('MUC', () => {
  test('follows links either way, and takes heads from MIN', () => {
    const [first, second] = readSample('muc.sgml')
    const { document, entities } = first
    expect(chains(first)).toEqual([
      ['Pike & Sons', 'the firm', 'Pike'],
      ['The new chief of the firm', 'she'],
    ])
    expect(document.words[entities[1].mentions[0].head].form).toBe('chief')
    expect(entities[1].mentions[1].fields).toEqual({ status: 'OPT' })
    expect(document.sentences.map((sentence) => textOf(document, sentence))).toEqual([
      '950101-0001.',
      'Pike & Sons Grows',
      'The new chief of the firm said she likes R&D.',
      'Pikeowned mills rose < 2%.',
    ])
    expect([second.document.id, chains(second)]).toEqual(['950101-0002.', [['Rain', 'It']]])
  })

  test('drops the tags of a word/POS copy', () => {
    const [read] = readDocuments(
      '<s> <COREF ID="1">Mara/NNP</COREF> hid/VBD <COREF ID="2" REF="1">herself/PRP</COREF> ./. </s>',
    )
    expect(forms(read.document)).toBe('Mara hid herself .')
  })
})

describe('GAP', () => {
  test('goes by the offsets, and links the pronoun to its true name only', () => {
    const [first, second] = readSample('gap.tsv')
    expect(chains(first)).toEqual([['Mara Lind', 'her'], ['Ida']])
    expect(chains(second)).toEqual([['his'], ['Tom'], ['Ben']])
    expect(gapRowOf(first.document).b).toEqual({ text: 'Ida', start: 23, end: 26, coref: false })
    expect(readGap(fixture('gap.tsv'))).toHaveLength(2)
  })

  test('finds its columns by name, and reads what a spreadsheet saves', () => {
    const edit = (change) => (text) => text.replace(/.+/g, (line) => change(line.split('\t')).join('\t'))
    const saved = (cell) => (/^\d+$/.test(cell) ? `${cell}.0` : cell.includes(',') ? `"${cell}"` : ` ${cell} `)
    for (const change of [(cells) => cells.toReversed(), (cells) => cells.map(saved), (cells) => ['', ...cells]]) {
      expect(readSample('gap.tsv', edit(change)).map(chains)).toEqual(readSample('gap.tsv').map(chains))
    }
  })

  test("reads a system's answers as the official scorer does", () => {
    const answers = 'a\ttrue\tFALSE\nb\tmaybe\tTrue\na\tFALSE\tTRUE\n'
    expect(Object.fromEntries(readGapAnswers(answers))).toEqual({ a: { a: true, b: false }, b: { b: true } })
    expect(warningsOf((options) => readGapAnswers(answers, options)).map(({ line }) => line)).toEqual([2, 3])
  })

  test('passes over further columns of an answer, as the official scorer does', () => {
    const answers = readGapAnswers('a\tTRUE\tFALSE\t0.93\nb\tFALSE\tTRUE\tby the second name\n')
    expect(Object.fromEntries(answers)).toEqual({ a: { a: true, b: false }, b: { a: false, b: true } })
    expect(() => readGapAnswers('a\tTRUE\n')).toThrow('has 2')
  })
})

test('TNE and the plain form of WinoBias get words', () => {
  expect(chains(readSample('tne.jsonl')[0])).toEqual([['A mill', 'The mill'], ['May 2, 2005']])
  expect(readSample('winobias.txt').map(chains)).toEqual([[['The potter', 'she']], [['the glazier', 'his']]])
})

describe('our JSON', () => {
  test('version 1 opens, with its code points, heads and turns', () => {
    const [read] = readSample('result-v1.json')
    expect(chains(read)).toEqual([
      ['Mara', 'her'],
      ['her keys', 'them'],
    ])
    expect(read.document.words[read.entities[1].mentions[0].head].form).toBe('keys')
    expect(read.document.sentences.map(({ speaker }) => speaker)).toEqual(['Ida', 'Ben'])
  })

  test('reads as an array, one a line, or one after another', () => {
    const pretty = fixture('result-v1.json')
    const line = JSON.stringify(JSON.parse(pretty))
    for (const text of [`[${pretty},${pretty}]`, `${line}\n${line}`, pretty + pretty]) {
      expect(readDocuments(text).map(({ entities }) => entities.length)).toEqual([2, 2])
    }
  })
})
