import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readPassages } from '../../corpora/marked.ts'
import { networkFromModel } from '../../engines/neural/model.ts'
import { loadVocabulary } from '../../engines/neural/pieces.ts'
import { decodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'
import { markedAnnotation, pronounAnnotation } from './annotations.ts'
import { plainExample, predictedExample, swappedLesson } from './dataset.ts'
import { labelDocument, labelledExample } from './labels.ts'
import { openLocally } from './local.ts'
import { swappedPossessives, withGendersSwapped } from './variation.ts'

const { parse, describer } = await loadAnalysis()
const bytes = readFileSync(new URL('../../engines/neural/fixtures/tiny-v1.model', import.meta.url))
const tiny = networkFromModel(await decodeModel(bytes))
const vocabulary = loadVocabulary(tiny.tokenizer, tiny.input)
const NAMES = { feminine: ['Zoe', 'Maria', 'Ann'], masculine: ['Omar', 'Peter', 'Tom'] }
const word = (start) => ({ start, end: start + 1 })

test('a corpus that marks one pronoun says nothing of the others', () => {
  const document = parse(segment('Anna met Clara. She thanked her aunt, and she left.'))
  const entities = [{ mentions: [word(0), word(10)] }, { mentions: [word(2)] }]
  const { phrases, corefer } = pronounAnnotation(document, entities, describer(document))
  const at = (start) => phrases.findIndex((phrase) => phrase.start === start)
  expect([0, 2, 4].map((start) => corefer(at(10), at(start)))).toEqual([true, false, undefined])
  expect(corefer(at(4), at(0))).toBeUndefined()
})

test('a marked pronoun refers to its marks, perhaps to their predicates, and to nothing else', () => {
  const [key] = readPassages('{a Miso} is a paste from Japan. It seems that {a it} keeps for years.', 'test.txt')
  const document = parse(key.document)
  const { phrases, corefer } = markedAnnotation(document, key.entities, describer(document))
  const at = (form) => phrases.findIndex(({ head }) => document.words[head].form === form)
  expect(['Miso', 'paste', 'Japan'].map((form) => corefer(at('it'), at(form)))).toEqual([true, undefined, false])
  expect(corefer(at('years'), at('Japan'))).toBeUndefined()
})

test("a network's mentions gain the marked ones that it missed, but no pronoun that stands for nothing", () => {
  const [key] = readPassages('It is true that {a miso} keeps, since {a it} is salty.', 'test.txt')
  const document = parse(key.document)
  const { spans } = markedAnnotation(document, key.entities, describer(document), [word(8)])
  expect(spans.map(({ start }) => document.words[start].form)).toEqual(['miso', 'it'])
})

test('an example labels the spans and pairs of its key', () => {
  const document = parse(segment('Anna met Omar. She smiled.'))
  const keys = [{ coverage: 'gum', entities: [{ mentions: [word(0), word(4)] }, { mentions: [word(2)] }] }]
  const { tables } = plainExample({ document, keys, possessives: new Map() }, { describer, vocabulary }).annotations[0]
  const values = (name) => [...tables[name].values]
  expect(values('span_labels').filter(Boolean)).toHaveLength(3)
  expect(values('antecedents')).toEqual([0, 1, 0])
  expect(values('pair_labels')).toEqual([0, 0, 1])
  expect(values('may_be_new')).toEqual([1, 1, 0])
})

test('swapping genders keeps possessives and objects apart, and renames consistently', () => {
  const document = parse(segment('Mary lost her keys, so Mr. Lee helped her. He likes Mary.'))
  const { words } = withGendersSwapped(document, describer, NAMES, () => 0)
  expect(words.map(({ form }) => form).join(' ')).toBe('Omar lost his keys , so Mrs. Lee helped him . She likes Omar .')
})

test('a "her" that was "his" is a possessive, and one that was "him" is not', () => {
  const document = parse(segment('They checked his claims, and taught him French.'))
  expect([...swappedPossessives(document)]).toEqual([
    [2, true],
    [7, false],
  ])
})

test("found mentions take the key's links by their heads, and a spurious one has none", () => {
  const document = parse(segment('The old man said it rained. He left.'))
  const keys = [{ coverage: 'gum', entities: [{ mentions: [{ start: 0, end: 3 }, word(7)] }, { mentions: [word(5)] }] }]
  const found = [{ start: 1, end: 3 }, word(4), word(7)].map(describer(document))
  const source = { document, keys, possessives: new Map() }
  const { tables } = predictedExample(source, found, { describer, vocabulary }).annotations[0]
  expect([...tables.antecedents.values]).toEqual([0, 1, 0])
  expect([...tables.pair_labels.values]).toEqual([0, 0, 1])
})

test("a student's example holds its teacher's probabilities", async () => {
  const document = parse(segment('Mary thanked John because he had helped her.'))
  const network = await openLocally(tiny, 1)
  const labels = await labelDocument(network, describer, document, 'gum')
  await network.release()
  const { tables } = labelledExample(document, labels, ['gum'], { describer, vocabulary }).annotations[0]
  const sorted = (values) => Array.from(values, Math.fround).filter(Boolean).sort()
  const links = labels.mentions.flatMap(({ antecedents }) => antecedents.map(([, probability]) => probability))
  expect(links.length).toBeGreaterThan(1)
  expect(sorted(tables.pair_labels.values)).toEqual(sorted(links))
  expect(sorted(tables.span_labels.values)).toEqual(sorted(labels.spans.map((row) => row[2])))
})

test('a teacher\'s links hold when men and women change places, and its "her" follows the new words', () => {
  const document = parse(segment('Mary thanked John because she liked his song.'))
  const mention = (start, antecedents, possessive) => ({
    ...word(start),
    head: start,
    type: 'person',
    antecedents,
    possessive,
  })
  const mentions = [mention(0, []), mention(2, []), mention(4, [[0, 0.75]]), mention(6, [[1, 0.5]])]
  const labels = { scheme: 'gum', spans: [], mentions }
  const tools = { describer, vocabulary, parse, names: NAMES, random: () => 0.9 }
  const [plain, swapped] = [labelledExample, swappedLesson].map((make) => make(document, labels, ['gum'], tools))
  expect(swapped.tables.pieces.values).not.toEqual(plain.tables.pieces.values)
  expect([...swapped.annotations[0].tables.pair_labels.values].filter(Boolean)).toEqual([0.75, 0.5])
  expect([[...plain.tables.possessives.values], [...swapped.tables.possessives.values]]).toEqual([[], [6, 1]])
})
