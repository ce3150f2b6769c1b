import type { Document } from '../document/document.ts'
import type { Entity } from '../document/entity.ts'
import type { WritableFormat } from './format.ts'
import type { Writable } from './original.ts'
import { standardType } from './result-write.ts'

type Target = Exclude<WritableFormat, 'jsonl'>
/** Something that a document may have, the formats that can hold it, and how to see that it is there. */
type Feature<T> = readonly [name: string, heldBy: readonly Target[], isIn: (subject: T, target: Target) => unknown]

/** Formats that give words, where the others give only a text. */
const TOKENIZED: readonly (string | undefined)[] = ['conll', 'conllu', 'jsonlines', 'ptb']
const JSONLINES_KEYS = /^(?:doc_key|sentences|speakers|clusters|predicted_clusters|subtoken_map|sentence_map)$/

function hasOwnSpacing({ words, text }: Document): boolean {
  return words.some(({ start }, position) => position > 0 && text.slice(words[position - 1]!.end, start).length !== 1)
}

function rawOf({ source }: Document, format: string): string | undefined {
  return source?.format === format ? source.details?.raw : undefined
}

function hasOtherKeys(document: Document): boolean {
  const record = JSON.parse(rawOf(document, 'jsonlines') ?? '{}') as Record<string, unknown>
  const isKeyAndResponse = record.predicted_clusters && (record.clusters as unknown[] | undefined)?.length
  return Boolean(isKeyAndResponse) || Object.keys(record).some((key) => !JSONLINES_KEYS.test(key))
}

const DOCUMENT_FEATURES: readonly Feature<Document>[] = [
  ['the text', ['conll', 'conllu', 'jsonlines', 'brat', 'json'], ({ text }) => text],
  [
    'word and sentence boundaries',
    ['conll', 'conllu', 'jsonlines'],
    ({ source }) => TOKENIZED.includes(source?.format),
  ],
  ['the spacing between words', ['conllu', 'brat', 'json'], hasOwnSpacing],
  ['paragraphs', ['conllu', 'brat', 'json'], ({ sentences }) => sentences.at(-1)?.paragraph],
  ['speakers', ['conll', 'conllu', 'jsonlines', 'json', 'csv'], ({ sentences }) => sentences.some((s) => s.speaker)],
  ['lemmas', ['conll', 'conllu'], ({ words }) => words.some(({ lemma }) => lemma)],
  ['Penn tags', ['conll', 'conllu'], ({ words }) => words.some(({ xpos }) => xpos)],
  ['universal tags', ['conllu'], ({ words }) => words.some(({ upos }) => upos)],
  ['dependency trees', ['conllu'], ({ words }) => words.some(({ head }) => head !== undefined)],
  ['phrase-structure trees', ['conll'], ({ sentences }) => sentences.some(({ tree }) => tree)],
  ['named entities', ['conll'], ({ words }) => words.some(({ columns }) => columns?.ner)],
  ['semantic roles', [], (document) => /\s\(V\*/.test(rawOf(document, 'conll') ?? '')],
  ['multiword tokens', ['conllu'], ({ multiwordTokens }) => multiwordTokens?.length],
  ['empty nodes', ['conllu'], ({ emptyNodes }) => emptyNodes?.length],
  ['comments, FEATS, DEPS and MISC', ['conllu'], ({ source }) => source?.format === 'conllu'],
  ["the jsonlines records' other keys", [], hasOtherKeys],
  [
    "brat's other relations, events and notes",
    [],
    (d) => /^[EN#]|^R\d+\s+(?!Coref|Bridge|Split)/m.test(rawOf(d, 'brat') ?? ''),
  ],
  ['names, kinds and confidences', ['json', 'csv'], ({ source }) => source?.format === 'json'],
]

const ENTITY_FEATURES: readonly Feature<Entity>[] = [
  [
    'entity types',
    ['conllu', 'brat'],
    ({ type }, target) => type && !((target === 'json' || target === 'csv') && standardType(type) !== 'unknown'),
  ],
  ['heads of mentions', ['conllu', 'json', 'csv'], ({ mentions }) => mentions.some(({ head }) => head !== undefined)],
  ["mentions' other fields", ['conllu', 'brat'], ({ mentions }) => mentions.some(({ fields }) => fields)],
  ['split antecedents', ['conllu', 'brat', 'json'], ({ splitAntecedents }) => splitAntecedents?.length],
  ['bridging', ['conllu', 'brat'], ({ bridges }) => bridges?.length],
]

/** What the documents have, apart from their mentions, for which a format has no place. */
export function lostAnnotation(documents: readonly Writable[], format: WritableFormat): string[] {
  const target = format === 'jsonl' ? 'json' : format
  const lost = <T>(features: readonly Feature<T>[], subjects: readonly T[]): string[] =>
    features
      .filter(([, heldBy, isIn]) => !heldBy.includes(target) && subjects.some((subject) => isIn(subject, target)))
      .map(([name]) => name)
  const changed = documents.filter(({ original }) => !original?.isUnchanged)
  // New coreference goes into the original, around which all else stays; but brat's whole file is annotation.
  const remade = changed.filter(({ original }) => !original || target === 'brat').map(({ document }) => document)
  const entities = changed.flatMap((annotated) => annotated.entities)
  return [...lost(DOCUMENT_FEATURES, remade), ...lost(ENTITY_FEATURES, entities)]
}
