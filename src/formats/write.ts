import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, oneOf, type WarningListener } from '../document/error.ts'
import type { Result } from '../document/result.ts'
import { bratAnnotations } from './brat-write.ts'
import { writeConll } from './conll-write.ts'
import { writeConllu } from './conllu-write.ts'
import { CSV_HEADER, csvRows } from './csv.ts'
import { type NoteLoss, withoutGaps } from './fitting.ts'
import { quoted, WRITABLE_FORMATS, type WritableFormat } from './format.ts'
import { jsonlinesRecord, withPredictions } from './jsonlines.ts'
import { lostAnnotation } from './losses.ts'
import { originalOf, type Writable } from './original.ts'
import { resultOf } from './result-write.ts'

export interface WriteOptions {
  /** Hears once of each kind of thing that the format cannot hold. */
  readonly onWarning?: WarningListener | undefined
  /** Write the format's standard form even for a document that was read from it, and not that file's own dialect. */
  readonly standard?: boolean | undefined
}

/** The two files that brat has for a document. */
export interface BratFiles {
  readonly id: string
  readonly text: string
  readonly annotations: string
}

const RESULT_FORMATS = ['json', 'jsonl', 'csv'] as const

export function writableFormat(name: string): WritableFormat {
  return oneOf('output format', name === 'e2e' ? 'jsonlines' : name, WRITABLE_FORMATS)
}

/** Writes results of `resolve`. As `json`, one result is an object and any other number an array. */
export function writeResults(results: readonly Result[], format: (typeof RESULT_FORMATS)[number]): string {
  if (oneOf('output format', format, RESULT_FORMATS) === 'csv') return CSV_HEADER + results.map(csvRows).join('')
  if (format === 'jsonl') return results.map((result) => `${JSON.stringify(result)}\n`).join('')
  return `${JSON.stringify(results.length === 1 ? results[0] : results, null, 2)}\n`
}

function writeJsonlines(documents: readonly Writable[], noteLoss: NoteLoss): string {
  const records = documents.map(({ document, entities, original }) => {
    if (!original) return jsonlinesRecord(document, withoutGaps(entities, noteLoss))
    const record = original.isUnchanged
      ? original.raw
      : withPredictions(original.raw, document, withoutGaps(entities, noteLoss))
    return record.includes('\n') ? JSON.stringify(JSON.parse(record)) : record
  })
  return records.map((record) => `${record}\n`).join('')
}

/** A mention outside its document would be dropped silently, or make a file that nothing can read. */
function checkEntities({ document: { id, words, emptyNodes = [] }, entities }: AnnotatedDocument): void {
  const ids = new Set<string>()
  for (const entity of entities) {
    if (ids.has(entity.id)) {
      throw new AnaphoraError('bad-entity', `Two entities of ${id} have the id ${quoted(entity.id)}. Rename one.`)
    }
    ids.add(entity.id)
    for (const { start, end, emptyNodes: own = [] } of entity.mentions) {
      const isInside = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && end <= words.length
      if (isInside && end - start >= (own.length > 0 ? 0 : 1) && own.every((empty) => emptyNodes[empty])) continue
      const message = `Entity ${entity.id} of ${id} has a mention from ${start} to ${end}, but the document has ${words.length} words. Count words from 0, with the end left out.`
      throw new AnaphoraError('bad-entity', message)
    }
  }
}

/** Runs a writer, and then reports what the format could not hold. */
function writing<T>(
  documents: readonly AnnotatedDocument[],
  format: WritableFormat,
  { onWarning, standard }: WriteOptions,
  write: (documents: readonly Writable[], noteLoss: NoteLoss) => T,
): T {
  documents.forEach(checkEntities)
  const sourceFormat = RESULT_FORMATS.some((name) => name === format) ? 'json' : format
  const writables = documents.map((each) => ({
    ...each,
    original: standard ? undefined : originalOf(each, sourceFormat),
  }))
  const counts = new Map<string, number>()
  const written = write(writables, (what) => counts.set(what, (counts.get(what) ?? 0) + 1))
  if (!onWarning) return written
  const lost = lostAnnotation(writables, format)
  if (lost.length > 0)
    onWarning({ code: 'lost-annotation', message: `${format} has no place for: ${lost.join('; ')}.` })
  for (const [what, count] of counts) {
    onWarning({ code: 'changed-mentions', message: `${format} cannot hold ${what} (${count} in all).` })
  }
  const seen = new Set<string>()
  const repeated = documents.find(({ document: { id } }) => seen.size === seen.add(id).size)?.document.id
  if (repeated !== undefined) {
    const message = `more than one document is named ${quoted(repeated)}, so a scorer cannot tell them apart.`
    onWarning({ code: 'repeated-document', message })
  }
  return written
}

export function writeBrat(documents: readonly AnnotatedDocument[], options: WriteOptions = {}): BratFiles[] {
  return writing(documents, 'brat', options, (writables, noteLoss) =>
    writables.map((each) => ({
      id: each.document.id,
      text: each.document.text,
      annotations: bratAnnotations(each, noteLoss),
    })),
  )
}

/**
 * Writes documents as one file. A document that was read from the same format is written back as it was, with only
 * its coreference changed. For `brat` this is the `.ann` file of one document; `writeBrat` takes any number.
 * @example writeDocuments([{ document, entities: predicted }], 'conllu')
 */
export function writeDocuments(
  documents: readonly AnnotatedDocument[],
  format: string,
  options: WriteOptions = {},
): string {
  const target = writableFormat(format)
  if (target === 'brat' && documents.length > 1) {
    const message = `brat has two files for each document, and there are ${documents.length} documents. Write them to a folder.`
    throw new AnaphoraError('bad-option', message)
  }
  return writing(documents, target, options, (writables, noteLoss) => {
    if (target === 'conll') return writeConll(writables, noteLoss)
    if (target === 'conllu') return writeConllu(writables, noteLoss)
    if (target === 'jsonlines') return writeJsonlines(writables, noteLoss)
    if (target === 'brat') return writables.map((each) => bratAnnotations(each, noteLoss)).join('')
    const fitted = writables.map((each) =>
      target === 'csv' ? { ...each, entities: withoutGaps(each.entities, noteLoss) } : each,
    )
    return writeResults(
      fitted.map((each) => resultOf(each, noteLoss)),
      target,
    )
  })
}
