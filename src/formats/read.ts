import type { AnnotatedDocument } from '../document/entity.ts'
import { oneOf } from '../document/error.ts'
import { type BratOptions, readBrat } from './brat-read.ts'
import { readConll } from './conll-read.ts'
import { readConllu } from './conllu-read.ts'
import { detectCorpusFormat } from './detect.ts'
import { fault, isPlainFormat, READABLE_FORMATS, type ReadableFormat } from './format.ts'
import { readGapDocuments } from './gap.ts'
import { type JsonlinesOptions, readJsonlines } from './jsonlines.ts'
import { readMuc } from './muc.ts'
import { readPtb } from './ptb.ts'
import { readResults } from './result-read.ts'
import { readTne } from './tne.ts'
import { readWinoBias } from './winobias.ts'

export interface ReadOptions extends BratOptions, JsonlinesOptions {
  /** One of `READABLE_FORMATS`. Detected if not given. */
  readonly format?: string | undefined
}

const READERS: Readonly<Record<ReadableFormat, (text: string, options: ReadOptions) => AnnotatedDocument[]>> = {
  conll: readConll,
  conllu: readConllu,
  jsonlines: readJsonlines,
  brat: readBrat,
  json: readResults,
  ptb: readPtb,
  muc: readMuc,
  gap: readGapDocuments,
  tne: readTne,
  winobias: readWinoBias,
}

/** The format that a name stands for. Results one a line are read like any other results. */
export function readableFormat(name: string): ReadableFormat {
  return oneOf('format', name === 'e2e' ? 'jsonlines' : name === 'jsonl' ? 'json' : name, READABLE_FORMATS)
}

/**
 * Reads the documents of a corpus file. `file` is for messages, and names documents that have no name of their own.
 * @example readDocuments(text, { file: 'dev.conllu' })[0].entities
 */
export function readDocuments(text: string, options: ReadOptions = {}): AnnotatedDocument[] {
  const { file, format = options.text === undefined ? undefined : 'brat' } = options
  const named = format === undefined ? undefined : readableFormat(format)
  if (text.trim() === '' && named !== 'brat') return []
  const found = named ?? detectCorpusFormat(text, file)
  if (isPlainFormat(found)) {
    const what = found === 'jsonl' ? 'JSON records without coreference' : 'plain text'
    const message = `this looks like ${what}, not a corpus file. If it is one, name its format: ${READABLE_FORMATS.join(', ')}.`
    throw fault(options, undefined, 'unknown-format', message)
  }
  return READERS[found](text, options)
}
