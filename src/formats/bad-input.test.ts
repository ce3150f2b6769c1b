import { describe, expect, test } from 'vitest'
import { detectFormat, readDocuments } from './index.ts'
import { errorOf, fixture, partition, readSample, SAMPLES, warningsOf } from './testing/samples.ts'

describe.each(Object.entries(SAMPLES))('%s', (name, format) => {
  const essence = (documents) =>
    documents.map((read) => [read.document.id, read.document.words.map(({ form }) => form), partition(read)])

  test.each([
    ['nothing', (text) => text],
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['spaces for tabs', (text) => text.replaceAll('\t', '  ')],
    ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
    ['trailing tabs', (text) => text.replaceAll('\n', '\t\n')],
    ['trimmed lines', (text) => text.replace(/[ \t]+\n/g, '\n')],
    ['no last newline', (text) => text.trimEnd()],
    ['blank lines around it', (text) => `\n\n${text}\n\n`],
  ])('is detected and reads the same with %s', (_, edit) => {
    expect(detectFormat(edit(fixture(name)))).toBe(format)
    expect(essence(readSample(name, edit))).toEqual(essence(readSample(name)))
    expect(warningsOf((options) => readSample(name, edit, options))).toEqual([])
  })
})

test.each([
  ['ontonotes.conll', '    4)\n', '     -\n', 2, 'unbalanced-brackets', 'never closed'],
  ['ontonotes.conll', '    9)\n', '    8)\n', 6, 'unbalanced-brackets', 'Entity 9 has been open since line 5'],
  ['ontonotes.conll', '(V*)     -', '(V*)', 4, 'wrong-columns', 'has 12 columns, but the lines around it have 13'],
  ['ontonotes.conll', '(V*)     -', '(V*)     7', 4, 'wrong-columns', 'not coreference'],
  ['ontonotes.conll', '(VP*)))', '(VP*))', 10, 'bad-tree', '6th column'],
  ['litbank.conll', 'fed\t_\t_\t_', 'fed', 3, 'wrong-columns', '9 columns'],
  ['litbank.conll', '3\taunt', 'aunt', 5, 'wrong-columns', '12 columns'],
  ['gum.conll', 'opened\t_', 'opened', 4, 'wrong-columns', '2 columns'],
  ['corefud.conllu', 'Entity=e4)|', '', 25, 'unbalanced-brackets', 'never closed'],
  ['corefud.conllu', 'Entity=e4)', 'Entity=e4', 26, 'bad-entity', 'not a run of brackets'],
  ['corefud.conllu', 'e4-object-2', 'e4-object-3', 25, 'bad-entity', 'from 1 to 2'],
  ['corefud.conllu', /\[(.)\/2\]/g, '[$1/3]', 8, 'bad-entity', '2 of its 3 parts'],
  ['corefud.conllu', 'called\tcall\t', 'called\t', 10, 'wrong-columns', 'has 9'],
  ['corefud.conllu', 'VBD\t_\t0\troot', 'VBD\t_\troot\t0', 10, 'wrong-columns', 'HEAD'],
  ['corefud.conllu', 'VBD\t_\t0', 'VBD\t_\t2', 10, 'bad-tree', 'cycle'],
  ['corefud.conllu', 'DT\t_\t2', 'DT\t_\t9', 8, 'bad-tree', 'no word of this sentence'],
  ['corefud.conllu', /^3\tcalled.*\n/m, '', 10, 'bad-word-id', 'word 3 should come next'],
  ['e2e.jsonlines', '[6, 6]', '[6, 9]', 1, 'bad-offsets', 'with the end included'],
  ['e2e.jsonlines', '[["Rain", "fell", "."]]', '["Rain fell."]', 2, 'bad-record', '"sentences.0"'],
  ['e2e.jsonlines', '"PERSON"]]}', '"PERSON"]]', 1, 'bad-json', 'not valid JSON'],
  ['letter.ann', '\tHe\n', '\tShe\n', 3, 'bad-offsets', 'is "He"'],
  ['letter.ann', 'T4 T5', 'T4 T6', 7, 'unknown-entity', 'T6'],
  ['trees.mrg', '(. .) ))', '(. .) )', 1, 'unbalanced-brackets', 'lacks 1 closing bracket'],
  ['trees.mrg', '(. .) ))', '(. .) )))', 6, 'unbalanced-brackets', 'outside any tree'],
  ['muc.sgml', 'she</COREF>', 'she', 7, 'unbalanced-brackets', 'never closed'],
  ['muc.sgml', 'ID="5"', 'ID="4"', 9, 'bad-entity', 'used on line 7'],
  ['muc.sgml', 'ID="5"', 'ID="5', 9, 'bad-entity', 'malformed'],
  ['gap.tsv', '\t35\t', '\t34\t', 2, 'bad-offsets', 'Pronoun-offset'],
  ['gap.tsv', 'TRUE', 'yes', 2, 'bad-record', 'TRUE or FALSE'],
  ['gap.tsv', '\tBen\t16\t', '\t', 3, 'wrong-columns', '9 columns'],
  ['tne.jsonl', '"last_char": 6', '"last_char": 5', 1, 'bad-offsets', 'np0'],
  ['winobias.txt', '[the glazier]', '[the glazier', 2, 'unbalanced-brackets', 'no partner'],
  ['result-v1.json', '"codepoints"', '"utf16"', 1, 'bad-offsets', 'meta.offsets'],
  ['result-v1.json', '"version": 1', '"version": 2', 1, 'unsupported-version', 'Upgrade'],
  ['result-v1.json', '"engine": "fast",', '"engine": "fast"', 7, 'bad-json', 'not valid JSON'],
])('%s with %j changed to %j is refused at line %i', (name, from, to, line, code, cause) => {
  const error = errorOf(() => readSample(name, (text) => text.replace(from, to)))
  expect(error).toMatchObject({ code, file: name, line })
  expect(error.message).toContain(`${name}:${line}: `)
  expect(error.message).toContain(cause)
})

test.each([
  ['gum.conll', '# end document', '', 1, 'cut-short'],
  ['gum.conll', 'opened', '', 4, 'empty-word'],
  ['corefud.conllu', /# global.*\n/, '', 7, 'missing-header'],
  ['corefud.conllu', 'e2<e3', 'e9<e3', 31, 'unknown-entity'],
  ['muc.sgml', 'REF="2"', 'REF="9"', 7, 'unknown-entity'],
  ['muc.sgml', />It</, '> <', 14, 'empty-mention'],
])('%s with %j changed to %j gets a warning at line %i', (name, from, to, line, code) => {
  const warnings = warningsOf((options) => readSample(name, (text) => text.replace(from, to), options))
  expect(warnings).toMatchObject([{ code, file: name, line }])
})

describe('what is no corpus', () => {
  test.each([
    ['Mara lost her keys.', 'text'],
    ['(A (very) short note) follows.', 'text'],
    ['(I (we) think) so.', 'text'],
    ['T1 phone 0 5 of them were sold.\nThe rest were not.', 'text'],
    ['T20 cricket 2010 2011 was a good season.', 'text'],
    ['1 In the beginning [he] made it.\n2 And then it rained.', 'text'],
    ['1 a B C d _ 3 e f g and so on', 'text'],
    ['MUC writes <COREF ID="1">this</COREF> around a mention.', 'text'],
    ['<p>Mara lost her keys.</p>', 'text'],
    ['[1] A footnote.', 'text'],
    ['{"a": 1} is JSON, and she likes it.', 'text'],
    ['{"text": "hi"} is what she sent.', 'text'],
    ['# Begin document review\n\nRead it (twice)', 'markdown'],
    ['# begin document review\n\nRead it (twice)', 'markdown'],
    ['# newdoc\n\nThis command makes a **new** document.', 'markdown'],
    ['{"id": 1, "text": "Mara left."}\n{"id": 2, "text": "Rain."}', 'jsonl'],
    ['{"id": 1, "text": "Mara left.", "meta": {}, "entities": ["Mara"]}', 'jsonl'],
    ['{"id": 1, "sentences": [["Mara", "left"]]}', 'jsonl'],
  ])('%j is %s', (text, format) => {
    expect(detectFormat(text)).toBe(format)
    expect(errorOf(() => readDocuments(text)).code).toBe('unknown-format')
  })

  test('the name decides where the content does not', () => {
    expect(detectFormat('Mara left.', 'notes.md')).toBe('markdown')
    expect(detectFormat(fixture('gum.conllu'), 'wrong.conll')).toBe('conllu')
    expect(errorOf(() => readDocuments('1\tMara\n', { file: 'a.conllu' })).code).toBe('wrong-columns')
  })

  test('an unknown format is refused with the list of formats', () => {
    expect(errorOf(() => readDocuments('', { format: 'xml' }))).toMatchObject({ code: 'bad-option' })
  })
})
