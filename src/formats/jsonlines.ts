import * as v from 'valibot'
import { compareSpans, type Document, type Span } from '../document/document.ts'
import type { AnnotatedDocument, Entity } from '../document/entity.ts'
import { anchor } from './anchoring.ts'
import { caution, fallbackId, fault, genreOfId, type Origin } from './format.ts'
import { checked, type JsonRecord, jsonRecords, rangeOfMember } from './json-records.ts'
import { characterLayout, RECORD, type Row, tokenLayout } from './jsonlines-layouts.ts'
import { typedByNames } from './named-spans.ts'

export interface JsonlinesOptions extends Origin {
  /** For jsonlines that has both: a `key` is read from `clusters` and a `response` from `predicted_clusters`. */
  readonly role?: 'key' | 'response' | undefined
}

function clustersOf(row: Row, line: number, options: JsonlinesOptions): NonNullable<Row['clusters']> {
  const { predicted_clusters: predicted } = row
  const clusters = row.clusters?.length ? row.clusters : row.mention_clusters
  if (!predicted || !clusters?.length) return predicted ?? clusters ?? []
  if (options.role === undefined) {
    const message = 'this file has both "clusters" and "predicted_clusters"; the predicted ones are read.'
    caution(options, line, 'two-annotations', message)
  }
  return options.role === 'key' ? clusters : predicted
}

function documentOf(record: JsonRecord, fallback: string, options: JsonlinesOptions): AnnotatedDocument {
  const { line, raw } = record
  const row = checked(RECORD, record, 'jsonlines', options)
  const id = String(row.doc_key ?? row.id ?? fallback)
  const layout = tokenLayout(row, id, line, options)
  const source = {
    format: 'jsonlines',
    dialect: layout?.dialect ?? 'fastcoref',
    file: options.file,
    line,
    details: { raw },
  }
  const entitiesBy = (
    place: (mention: number[]) => Span | undefined,
    ruleFor: (mention: number[]) => string,
  ): { id: string; mentions: Span[] }[] =>
    clustersOf(row, line, options)
      .map((cluster) => cluster.filter((mention) => mention !== null))
      .filter((cluster) => cluster.length > 0)
      .map((cluster, position) => {
        const mentions = cluster.map((mention) => {
          const found = place(mention)
          if (found) return found
          throw fault(
            options,
            line,
            'bad-offsets',
            `the mention [${mention.slice(0, 6).join(', ')}] ${ruleFor(mention)}`,
          )
        })
        return { id: String(position), mentions: mentions.sort(compareSpans) }
      })
  if (layout) {
    const names = row.ner.flatMap(([first, last, label]) => {
      const span = layout.spanOf([first, last])
      return span ? [{ ...span, label }] : []
    })
    const entities = typedByNames(entitiesBy(layout.spanOf, layout.ruleFor), names)
    return { document: { ...layout.document, ...genreOfId(id), source }, entities }
  }
  const { text } = row
  if (typeof text !== 'string') {
    const message = `this is not a jsonlines record: it has no "sentences", "tokens" or "text". Correct it, or name the file's format.`
    throw fault(options, line, 'bad-record', message)
  }
  const rule = 'is no range of "text". Count characters from 0, with the end left out.'
  return anchor(
    { id, text, source },
    entitiesBy(characterLayout(text).rangeOf, () => rule),
    options,
  )
}

/** Reads the jsonlines of e2e-coref (Lee et al., 2017), its variant in word pieces, PreCo's and fastcoref's. */
export function readJsonlines(text: string, options: JsonlinesOptions): AnnotatedDocument[] {
  const seen = new Set<string>()
  const onWarning: Origin['onWarning'] = (warning) => {
    if (!seen.has(warning.code)) options.onWarning?.(warning)
    seen.add(warning.code)
  }
  return Array.from(jsonRecords(text, options), (record, position) =>
    documentOf(record, fallbackId(options, position), { ...options, onWarning }),
  )
}

/** A record with new coreference, which goes in `predicted_clusters` and leaves `clusters` as the key. */
export function withPredictions(raw: string, document: Document, entities: readonly Entity[]): string {
  const layout = tokenLayout(v.parse(RECORD, JSON.parse(raw)), document.id, 1, {})
  const mentionOf = layout?.mentionOf ?? characterLayout(document.text).mentionOf.bind(undefined, document)
  const value = JSON.stringify(entities.map(({ mentions }) => mentions.map((mention) => mentionOf(mention))))
  const existing = rangeOfMember(raw, 'predicted_clusters')
  if (existing) return raw.slice(0, existing.start) + value + raw.slice(existing.end)
  return `${raw.slice(0, -1)}, "predicted_clusters": ${value}}`
}

export function jsonlinesRecord({ id, words, sentences, source }: Document, entities: readonly Entity[]): string {
  return JSON.stringify({
    doc_key: source?.format === 'conll' && source.details?.part === '0' ? `${id}_0` : id,
    sentences: sentences.map(({ start, end }) => words.slice(start, end).map(({ form }) => form)),
    speakers: sentences.map(({ start, end, speaker = '-' }) => words.slice(start, end).map(() => speaker)),
    clusters: entities.map(({ mentions }) => mentions.map(({ start, end }) => [start, end - 1])),
  })
}
