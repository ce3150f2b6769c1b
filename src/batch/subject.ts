import { type CheckedInput, checkInput } from '../api/input.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { Result } from '../document/result.ts'
import { fallbackId } from '../formats/format.ts'
import { errorOf, type Item, isCorpusOutput, type Job } from './job.ts'
import { type InputRecord, idOf, inputOf, isObject, isStoredResult } from './records.ts'

/** A document in the form that the library takes: one of `input`, `key` and `stored`. */
export interface Subject {
  readonly input?: CheckedInput
  readonly key?: AnnotatedDocument
  /** A result of `resolve`, yet to be checked. */
  readonly stored?: object
  /** The fields of its record that do not pass through. */
  readonly used?: readonly string[]
}

const RESULT_FIELDS = ['text', 'meta', 'entities', 'turns', 'decisions']

/** The input that a stored result was made from. */
function inputOfResult({ text, meta, turns }: Partial<Result> & { text: string }): object {
  const { fromCaller } = offsetConverter(text, meta?.offsets ?? 'utf16')
  const spoken = Array.isArray(turns)
    ? turns.map((turn) => {
        const { start, end } = fromCaller({ ...turn })
        return { speaker: turn?.speaker, text: text.slice(start, end) }
      })
    : undefined
  return { format: meta?.format ?? (meta?.model ? 'text' : undefined), text, turns: spoken }
}

async function subjectOfRecord(
  record: InputRecord,
  id: string,
  { command, textField, known, use }: Job,
): Promise<Subject> {
  const checked = (given: object): CheckedInput => {
    const input = checkInput({ ...given, id })
    return known ? checkInput({ ...input, known: [...known, ...(input.known ?? [])] }) : input
  }
  if ((textField ?? 'text') !== 'text' || !isStoredResult(record)) {
    const { input, used } = inputOf(record, textField)
    return { input: checked(input), used }
  }
  const { meta } = record.fields
  // A `meta` that is the user's own passes through.
  const isOurs = isObject(meta) && ('version' in meta || 'offsets' in meta)
  const used = RESULT_FIELDS.filter((name) => name !== 'meta' || isOurs)
  const stored = { ...record.fields, id, meta: isOurs ? meta : undefined }
  if (use === 'mentions') {
    const { readResults } = await import('../formats/result-read.ts')
    return { key: readResults(JSON.stringify(stored), {})[0]!, used }
  }
  if (command !== 'resolve' && use === undefined) return { stored, used }
  return {
    input: checked({ ...inputOfResult(stored as unknown as Result), known: record.fields.known ?? undefined }),
    used,
  }
}

async function anySubjectOf(item: Item, record: InputRecord | undefined, job: Job): Promise<Subject> {
  if (item.kind === 'fault') throw errorOf(item.fault)
  if (item.kind === 'corpus') return { key: item.key }
  if (item.kind === 'record') return subjectOfRecord(record!, idOf(record!) ?? item.id, job)
  // Corpus formats name documents as corpora do, without folder or extension.
  const id = isCorpusOutput(job.to) && item.id === item.file ? fallbackId(item) : item.id
  return { input: { id, text: item.text, format: item.format, known: job.known } }
}

export async function subjectOf(item: Item, record: InputRecord | undefined, job: Job): Promise<Subject> {
  const subject = await anySubjectOf(item, record, job)
  if (!subject.input || (job.use !== 'syntax' && job.use !== 'mentions')) return subject
  throw new AnaphoraError(
    'bad-input',
    `this document has no ${job.use} to use. Give a corpus file, or leave out --use.`,
  )
}
