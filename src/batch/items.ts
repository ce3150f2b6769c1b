import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { isTextFormat } from '../document/structure.ts'
import { detectFormat } from '../formats/detect.ts'
import { jsonRecords } from '../formats/json-records.ts'
import { linesOf } from '../formats/lines.ts'
import { decodeText } from '../node/encoding.ts'
import { MAX_BYTES, nameOf, STDIN } from '../node/files.ts'
import { declaredEncoding } from '../readers/decode.ts'
import { formatOfContent, formatOfName, tableFormatOf } from '../readers/detect.ts'
import { isContainer } from '../readers/file-kind.ts'
import { extractText } from '../readers/read-file.ts'
import type { TableOptions } from '../readers/table.ts'
import type { Vocabulary } from '../text/typography.ts'
import { type ByteLine, type Chunks, linesIn, openBytes, peek } from './byte-source.ts'
import { faultOf, type Item } from './job.ts'
import type { InputFile } from './listing.ts'
import { isStrayJson } from './stray-json.ts'

export interface ReadingOptions {
  readonly from?: string | undefined
  readonly encoding?: string | undefined
  readonly textField?: string | undefined
  /** The number of the first line of JSON Lines that are a piece of a larger file. */
  readonly firstLine?: number | undefined
  readonly onWarning: WarningListener
}

/** Items that arrived together. `done` is the share of the file that lies before their end. */
export interface Arrival {
  readonly items: readonly Item[]
  readonly done: number
}

const TOO_LONG = `this is more than ${MAX_BYTES / 2 ** 20} MB in one piece. Split it, or give one document a line as JSON Lines.`
const JSONL_NAME = /\.(?:jsonl|ndjson)(?:\.gz)?$/i

/** For these faults a file that merely lies in a folder is passed over. */
const UNREADABLE = new Set(
  'binary-file unsupported-file encrypted-file damaged-file scanned-pdf too-large too-deep'.split(' '),
)

const vocabulary = async (): Promise<Vocabulary> =>
  (await (await import('../node/analysis.ts')).loadAnalysis()).syntax.isWord

function recordItem(path: string, line: number, raw: string): Item & { kind: 'record' } {
  return { kind: 'record', id: `${path === STDIN ? 'line' : path}:${line}`, file: nameOf(path), line, raw }
}

function faultItem(path: string, error: unknown, line?: number): Item {
  const place = { file: nameOf(path), line }
  const id = line === undefined ? nameOf(path) : recordItem(path, line, '').id
  return { kind: 'fault', id, ...place, fault: faultOf(error, place) }
}

function corpusItems(keys: readonly AnnotatedDocument[], name: string): Item[] {
  return keys.map((key) => {
    const { id, source } = key.document
    return { kind: 'corpus', id, file: source?.file ?? name, line: source?.line, key }
  })
}

/** Each line is decoded by itself, so that a damaged one costs no other. */
function itemsOfLine(path: string, { number, bytes }: ByteLine, encoding: string | undefined): Item[] {
  try {
    if (!bytes) throw new AnaphoraError('too-long', TOO_LONG)
    const raw = decodeText(bytes, undefined, encoding)
    return raw.trim() === '' ? [] : [recordItem(path, number, raw)]
  } catch (error) {
    const isBinary = error instanceof AnaphoraError && error.code === 'binary-file'
    const binary = new AnaphoraError('bad-json', 'this line holds binary data, not JSON. Remove it.')
    return [faultItem(path, isBinary ? binary : error, number)]
  }
}

function isJsonObject(line: string): boolean {
  try {
    return line.trimStart().startsWith('{') && Boolean(JSON.parse(line))
  } catch {
    return false
  }
}

/** Whether a file that starts with this line has a record on each, and so can be read as it comes. */
function isLineByLine(first: string, path: string, { from, textField }: ReadingOptions): boolean {
  if (from !== undefined && from !== 'json') return from === 'jsonl'
  if (!isJsonObject(first)) return JSONL_NAME.test(path) && !/^(?:\[|\{$)/.test(first)
  if (from !== undefined || textField !== undefined) return true
  const format = detectFormat(first, path)
  return format === 'json' || format === 'jsonl' || (format === 'text' && !/\.txt$/i.test(path))
}

/** The first line that is not blank, if it could be JSON, and otherwise its start. */
async function opening(chunks: Chunks, file: string): Promise<[string, Chunks]> {
  let initial: string | undefined
  const [head, all] = await peek(chunks, (latest, length) => {
    const text = initial ? latest.toString('latin1') : latest.toString().trimStart()
    initial ||= text[0]
    return (initial !== undefined && (initial !== '{' || /[\r\n]/.test(text))) || length > MAX_BYTES
  })
  const start = head.toString().trimStart()
  // A large binary file is refused before it is read. The damage of a single line is left to that line.
  if (initial !== '{' && !/[\r\n]\{"/.test(start)) {
    try {
      decodeText(Buffer.from(start.slice(0, 4096)), file)
    } catch (error) {
      await chunks.return()
      throw error
    }
  }
  return [/^[^\r\n]*/.exec(start)![0].trimEnd(), all]
}

async function whole(chunks: Chunks): Promise<Buffer> {
  const [bytes] = await peek(chunks, (_, length) => length > MAX_BYTES)
  await chunks.return()
  if (bytes.length > MAX_BYTES) throw new AnaphoraError('too-long', TOO_LONG)
  return bytes
}

/** An object, an array of them, or JSON Lines whose first line is broken. */
function recordsIn(text: string, path: string): Item[] {
  try {
    return Array.from(jsonRecords(text, { file: nameOf(path) }), ({ raw, line }) => recordItem(path, line, raw))
  } catch (error) {
    const lines = [...linesOf(text)].filter((line) => line.text.trim() !== '')
    const records = lines.filter((line) => line.text.startsWith('{') && isJsonObject(line.text))
    if (records.length * 2 < lines.length || lines[0]!.text.trim() === '[') throw error
    return lines.map((line) => recordItem(path, line.number, line.text))
  }
}

async function rowsIn(text: string, path: string, options: TableOptions, hasBom: boolean): Promise<Item[]> {
  const { tableRows } = await import('../readers/table.ts')
  return tableRows(text, options).map(({ line, fields, frame, ...row }, position) => {
    const before = (position === 0 && hasBom ? '\uFEFF' : '') + frame.before
    return { ...recordItem(path, line, JSON.stringify(fields)), row: { ...row, frame: { ...frame, before } } }
  })
}

function formatOf(text: string, file: string, textField: string | undefined): string {
  if (textField !== undefined && /^\s*(?:\[\s*)?\{/.test(text)) return 'json'
  const format = detectFormat(text, file)
  if ((format !== 'text' && format !== 'markdown') || formatOfName(file) === 'markdown') return format
  return formatOfName(file) ?? tableFormatOf(text, file, textField) ?? formatOfContent(text) ?? format
}

async function itemsOfFile(bytes: Buffer, path: string, options: ReadingOptions): Promise<Item[]> {
  const { from, encoding, textField, onWarning } = options
  const file = nameOf(path)
  const isRaw = from !== undefined && from !== 'email' && !isContainer(bytes)
  const extracted = isRaw ? undefined : await extractText(bytes, { file, onWarning, vocabulary })
  const text = extracted?.text ?? decodeText(bytes, file, encoding)
  // Output is UTF-8, and only a byte-order mark overrides what a page says of its encoding.
  const isMislabelled = declaredEncoding(bytes) !== undefined && /\P{ASCII}/u.test(text)
  const hasBom = !extracted && (bytes.toString('utf8', 0, 3) === '\uFEFF' || isMislabelled)
  const format = extracted?.format ?? from ?? formatOf(text, file, textField)
  if (format === 'json' || format === 'jsonl') return recordsIn(text, path)
  if (format === 'csv' || format === 'tsv') return rowsIn(text, path, { file, format, textField, onWarning }, hasBom)
  if (isTextFormat(format)) {
    if (textField !== undefined && text.trim() !== '')
      throw new AnaphoraError(
        'bad-record',
        'this is not JSON, so it has no fields. Give --from csv if it is a table, or leave out --text-field.',
      )
    if (textField !== undefined) return []
    return [{ kind: 'text', id: path === STDIN ? 'text' : path, file, text, format, hasBom }]
  }
  // The readers are loaded only for a corpus file, which keeps the first result of any other early.
  const { readDocuments } = await import('../formats/read.ts')
  if (format !== 'brat') return corpusItems(readDocuments(text, { format, file, onWarning }), file)
  const { readCorpus } = await import('../corpora/files.ts')
  return corpusItems(await readCorpus([path], { format, onWarning }), file)
}

/** The documents of a file. Whatever cannot be read becomes an item too, so that it is reported in its turn. */
export async function* readItems(input: InputFile, options: ReadingOptions): AsyncGenerator<Arrival> {
  const { path, size, isNamed, isCorpusName } = input
  if (isCorpusName) {
    const { loadCorpus } = await import('../corpora/load.ts')
    yield { items: corpusItems(await loadCorpus(path, { onWarning: options.onWarning }), path), done: 1 }
    return
  }
  try {
    if (!isNamed && (await isStrayJson(input, options.textField)))
      throw new AnaphoraError('unsupported-file', 'this JSON has no record with text.')
    const source = await openBytes(path, options.encoding)
    const { encoding } = source
    // Declared lines on standard input may be any piece of a file, so their first tells nothing about the rest.
    const isPiece = path === STDIN && options.from === 'jsonl'
    const [first, chunks] =
      isPiece || source.isContainer ? ['', source.chunks] : await opening(source.chunks, nameOf(path))
    if (source.isContainer || !isLineByLine(first, path, options)) {
      yield { items: await itemsOfFile(await whole(chunks), path, { ...options, encoding }), done: 1 }
      return
    }
    for await (const lines of linesIn(chunks, MAX_BYTES, options.firstLine)) {
      yield {
        items: lines.flatMap((line) => itemsOfLine(path, line, encoding)),
        done: size ? source.bytesRead() / size : 0,
      }
    }
  } catch (error) {
    const { code, message } = faultOf(error)
    const reason = code === 'binary-file' ? 'this is a binary file, so it is' : `${message} It is`
    if (isNamed || !UNREADABLE.has(code)) yield { items: [faultItem(path, error)], done: 1 }
    else options.onWarning({ code: 'skipped-file', message: `${reason} passed over.`, file: path })
  }
}
