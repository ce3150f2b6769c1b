import { createReadStream } from 'node:fs'
import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { utf16Of } from '../node/encoding.ts'
import { fileError, nameOf, STDIN } from '../node/files.ts'
import { isContainer } from '../readers/file-kind.ts'

export type Chunks = AsyncGenerator<Buffer, void>

/** A file or standard input as it arrives: unzipped, and turned from UTF-16 into UTF-8. */
export interface ByteSource {
  readonly chunks: Chunks
  /** The named encoding, if the chunks are still in it. */
  readonly encoding: string | undefined
  /** Whether it is a PDF or the like, and no text. */
  readonly isContainer: boolean
  /** How much of the file itself has been read. */
  bytesRead(): number
}

/** Reads until `isEnough` is content or the chunks end. Returns that much, and the chunks from their start again. */
export async function peek(
  chunks: Chunks,
  isEnough: (latest: Buffer, length: number) => boolean,
): Promise<[head: Buffer, all: Chunks]> {
  const seen: Buffer[] = []
  let length = 0
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    seen.push(next.value)
    length += next.value.length
    if (isEnough(next.value, length)) break
  }
  async function* all(): Chunks {
    try {
      while (seen.length > 0) yield seen.shift()!
      yield* chunks
    } finally {
      await chunks.return()
    }
  }
  return [Buffer.concat(seen), all()]
}

async function* gunzipped(chunks: Chunks, file: string): Chunks {
  try {
    // The callback has nothing to do, since a failure also ends the iteration.
    yield* pipeline(Readable.from(chunks, { objectMode: false }), createGunzip(), () => {})
  } catch (cause) {
    if (cause instanceof AnaphoraError) throw cause
    const message = `the gzip data is damaged (${messageOf(cause)}). Copy the file again.`
    throw new AnaphoraError('undecodable-file', message, { file, cause })
  }
}

async function* fromUtf16(chunks: Chunks, encoding: string, file: string): Chunks {
  const decoder = new TextDecoder(encoding, { fatal: true })
  const decode = (chunk?: Buffer): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }))
    } catch (cause) {
      const message = 'the file begins as UTF-16 but is cut short or damaged. Save it again as UTF-8.'
      throw new AnaphoraError('undecodable-file', message, { file, cause })
    }
  }
  for await (const chunk of chunks) yield decode(chunk)
  yield decode()
}

export async function openBytes(path: string, encoding?: string): Promise<ByteSource> {
  const file = nameOf(path)
  let bytesRead = 0
  async function* stored(): Chunks {
    try {
      for await (const chunk of path === STDIN ? process.stdin : createReadStream(path)) {
        bytesRead += chunk.length
        yield chunk
      }
    } catch (cause) {
      throw fileError('read', path, cause)
    }
  }
  const isTelling = (_: Buffer, length: number): boolean => length >= 8
  const [magic, zipped] = await peek(stored(), isTelling)
  const [head, plain] = await peek(magic[0] === 0x1f && magic[1] === 0x8b ? gunzipped(zipped, file) : zipped, isTelling)
  const source = { chunks: plain, encoding, isContainer: isContainer(head), bytesRead: () => bytesRead }
  const utf16 = source.isContainer ? undefined : utf16Of(head, encoding)
  return utf16 ? { ...source, chunks: fromUtf16(plain, utf16, file), encoding: undefined } : source
}

export interface ByteLine {
  readonly number: number
  /** Absent if the line is over the limit. */
  readonly bytes: Buffer | undefined
}

const [LF, CR] = [0x0a, 0x0d]

/** The lines that each chunk completes, split at LF, CRLF or CR. No more than `limit` bytes of a line are held. */
export async function* linesIn(chunks: AsyncIterable<Buffer>, limit: number, first = 1): AsyncGenerator<ByteLine[]> {
  let pieces: Buffer[] = []
  let length = 0
  let number = first
  let isAfterCr = false
  const add = (piece: Buffer): void => {
    length += piece.length
    if (length > limit) pieces = []
    else pieces.push(piece)
  }
  const finish = (): ByteLine => {
    const line = { number: number++, bytes: length > limit ? undefined : Buffer.concat(pieces) }
    pieces = []
    length = 0
    return line
  }
  for await (const chunk of chunks) {
    const lines: ByteLine[] = []
    let start = 0
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at]
      if (byte !== LF && byte !== CR) continue
      add(chunk.subarray(start, at))
      if (!(isAfterCr && length === 0 && byte === LF)) lines.push(finish())
      isAfterCr = byte === CR
      start = at + 1
    }
    add(chunk.subarray(start))
    yield lines
  }
  if (length > 0) yield [finish()]
}
