import type { Input } from '../api/input.ts'
import type { StoredResult } from '../api/stored-result.ts'
import { AnaphoraError } from '../document/error.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { Result } from '../document/result.ts'
import { fallbackId } from '../formats/format.ts'
import { errorOf, type Item, isCorpusOutput, type Job } from './job.ts'
import { type InputRecord, idOf, inputOf, isObject, looksLikeResult } from './records.ts'

/** An item as the library takes it, which checks it. `used` are the fields of its record that do not pass through. */
export type ItemInput = { readonly used?: readonly string[] } & (
  | { readonly input: Input; readonly stored?: undefined }
  | { readonly stored: StoredResult; readonly input?: undefined }
)

const RESULT_FIELDS = ['text', 'meta', 'entities', 'quotations', 'turns', 'decisions']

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

/** Refuses to ignore `--use` for a document that has no annotation. */
function plain(input: object, { use }: Job): Input {
  if (use !== 'syntax' && use !== 'mentions') return input as Input
  throw new AnaphoraError('bad-input', `this document has no ${use} to use. Give a corpus file, or leave out --use.`)
}

async function inputOfRecord(record: InputRecord, id: string, job: Job): Promise<ItemInput> {
  const { command, textField, use } = job
  if ((textField ?? 'text') !== 'text' || !looksLikeResult(record)) {
    const { input, used } = inputOf(record, textField)
    return { input: plain({ ...input, id }, job), used }
  }
  const { meta } = record.fields
  // A `meta` that is the user's own passes through.
  const isOurs = isObject(meta) && ('version' in meta || 'offsets' in meta)
  const used = RESULT_FIELDS.filter((name) => name !== 'meta' || isOurs)
  const stored = { ...record.fields, id, meta: isOurs ? meta : undefined } as unknown as Result
  if (use === 'mentions') {
    const { readResult } = await import('../formats/result-read.ts')
    return { input: { annotated: readResult({ value: stored, line: 1, raw: '' }, id, {}), use }, used }
  }
  if (command !== 'resolve' && use === undefined) return { stored, used }
  return { input: plain({ ...inputOfResult(stored), id, known: record.fields.known ?? undefined }, job), used }
}

export async function inputOfItem(item: Item, record: InputRecord | undefined, job: Job): Promise<ItemInput> {
  if (item.kind === 'fault') throw errorOf(item.fault)
  if (item.kind === 'corpus') return { input: { annotated: item.key, use: job.use } }
  if (item.kind === 'record' && item.row) {
    const { column, frame, fault } = item.row
    if (fault) throw new AnaphoraError('bad-table', fault)
    return { input: plain({ id: idOf(record!) ?? item.id, text: frame.value }, job), used: [column] }
  }
  if (item.kind === 'record') return inputOfRecord(record!, idOf(record!) ?? item.id, job)
  // Corpus formats name documents as corpora do, without folder or extension.
  const id = isCorpusOutput(job.to) && item.id === item.file ? fallbackId(item) : item.id
  return { input: plain({ id, text: item.text, format: item.format }, job) }
}
