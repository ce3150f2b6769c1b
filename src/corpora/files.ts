import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { detectCorpusFormat, detectFormat } from '../formats/detect.ts'
import { isPlainFormat, type PlainFormat, type ReadableFormat } from '../formats/format.ts'
import { type ReadOptions, readableFormat, readDocuments } from '../formats/read.ts'
import { type WriteOptions, writableFormat, writeBrat, writeDocuments } from '../formats/write.ts'
import { claim } from '../node/claims.ts'
import { listFiles, nameOf, readText, STDIN, writeWhole } from '../node/files.ts'

export type InputOptions = Omit<ReadOptions, 'file' | 'text'>

export interface PlainInput {
  readonly file: string
  readonly format: PlainFormat
  readonly text: string
}

export interface CorpusInput {
  readonly file: string
  readonly format: ReadableFormat
  readonly documents: AnnotatedDocument[]
}

function isA(extension: 'txt' | 'ann', path: string): boolean {
  return path.toLowerCase().endsWith(`.${extension}`)
}

/** The other file of a brat pair. */
function sibling(path: string, extension: 'txt' | 'ann'): string {
  const [given = ''] = /\.[^./\\]*$/.exec(path) ?? []
  return `${path.slice(0, path.length - given.length)}.${/[A-Z]/.test(given) ? extension.toUpperCase() : extension}`
}

async function readBratPair(path: string, annotations: string, options: InputOptions): Promise<AnnotatedDocument[]> {
  const textPath = sibling(path, 'txt')
  const text = path !== STDIN && textPath !== path && existsSync(textPath) ? await readText(textPath) : undefined
  return readDocuments(annotations, { ...options, format: 'brat', file: nameOf(path), text })
}

async function readInput(given: string, options: InputOptions): Promise<PlainInput | CorpusInput> {
  const path = options.format === 'brat' && isA('txt', given) ? sibling(given, 'ann') : given
  const file = nameOf(path)
  const text = await readText(path)
  // Results and plain records are both JSON Lines, so the content decides.
  const isResults = options.format === 'jsonl' && detectFormat(text) === 'json'
  const named = isResults ? 'json' : (options.format ?? detectCorpusFormat(text, file))
  if (isPlainFormat(named)) return { file, format: named, text }
  const format = readableFormat(named)
  const documents =
    format === 'brat' ? await readBratPair(path, text, options) : readDocuments(text, { ...options, format, file })
  return { file, format, documents }
}

/**
 * Reads files, folders and standard input (`-`) one file at a time: corpus files as documents, and others as text.
 * A brat pair is read once. Binary files within a folder are passed over with a warning.
 */
export async function* readInputs(
  paths: readonly string[],
  options: InputOptions = {},
): AsyncGenerator<PlainInput | CorpusInput> {
  const files = await listFiles(paths)
  const [named, listed] = [new Set(paths), new Set(files)]
  const wantsText = options.format !== undefined && isPlainFormat(options.format)
  for (const file of files) {
    const partner = wantsText ? isA('ann', file) && 'txt' : isA('txt', file) && 'ann'
    if (partner && listed.has(sibling(file, partner))) continue
    const isNamed = named.has(file)
    if (options.format === 'brat' && !isNamed && !isA('ann', file)) continue
    const input = await readInput(file, options).catch((error: unknown) => {
      if (isNamed || !(error instanceof AnaphoraError) || error.code !== 'binary-file') throw error
      options.onWarning?.({ code: 'skipped-file', message: 'this is a binary file, so it is passed over.', file })
    })
    if (input) yield input
  }
}

/** Reads the corpus files among the paths. A file that is none is an error if it was named, and in a folder a warning. */
export async function readCorpus(paths: readonly string[], options: InputOptions = {}): Promise<AnnotatedDocument[]> {
  const format = options.format === undefined ? undefined : readableFormat(options.format)
  const found: AnnotatedDocument[][] = []
  const skipped: string[] = []
  const named = new Set(paths.map(nameOf))
  for await (const input of readInputs(paths, { ...options, format })) {
    const { file } = input
    if ('documents' in input) found.push(input.documents)
    else if (!named.has(file)) skipped.push(file)
    else if (isA('txt', file) && existsSync(sibling(file, 'ann'))) {
      found.push(await readCorpus([sibling(file, 'ann')], options))
    } else found.push(readDocuments(input.text, { file }))
  }
  if (found.length === 0) {
    const message = 'there is no corpus file here. Check the path, or name the format of its files.'
    throw new AnaphoraError('unknown-format', message, { file: paths.join(', ') })
  }
  if (skipped.length > 0) {
    const others = skipped.length > 1 ? `, and neither are ${skipped.length - 1} more. They are` : ', so it is'
    options.onWarning?.({
      code: 'skipped-file',
      message: `this is not a corpus file${others} passed over.`,
      file: skipped[0],
    })
  }
  return found.flat()
}

/** Names for the documents' files that stay inside their folder, and differ even where case does not count. */
export function fileNamesOf(ids: readonly string[]): string[] {
  const taken = new Set<string>()
  return ids.map((id) => {
    const safe = [...id.replace(/[^\p{L}\p{N}._-]+/gu, '_').replace(/^[.-]+/, '_')].slice(0, 60).join('') || '_'
    let name = safe
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${safe}-${copy}`
    taken.add(name.toLowerCase())
    return name
  })
}

/** Writes documents to a file. For brat, `out` is a folder, or for one document the `.ann` file beside which its text goes. */
export async function writeCorpus(
  documents: readonly AnnotatedDocument[],
  format: string,
  out: string,
  options: WriteOptions = {},
): Promise<void> {
  if (writableFormat(format) !== 'brat') return writeWhole(out, writeDocuments(documents, format, options))
  const isFile = isA('ann', out)
  if (isFile && documents.length !== 1) {
    const message = `brat has two files for each document, and there are ${documents.length} documents. Give a folder.`
    throw new AnaphoraError('bad-option', message, { file: out })
  }
  const pairs = writeBrat(documents, options)
  const names = fileNamesOf(pairs.map(({ id }) => id))
  const paths = names.map((name) => (isFile ? out : join(out, `${name}.ann`)))
  for (const path of paths) for (const file of [path, sibling(path, 'txt')]) claim('output', file)
  for (const [position, { text, annotations }] of pairs.entries()) {
    await writeWhole(sibling(paths[position]!, 'txt'), text)
    await writeWhole(paths[position]!, annotations)
  }
}
