import { randomBytes } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { mkdir, open, rename, rm, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { fileError } from '../node/files.ts'

/** Which draft, and how much of it is safely on disk. */
export interface DraftMark {
  readonly tag: string
  readonly bytes: number
}

/** Where output goes. */
export interface Destination {
  write(text: string): Promise<void>
  /** Puts what was written on disk, if it can be found there again. */
  secure?(): Promise<DraftMark>
  commit(): Promise<void>
  /** Stops without output. With `keep`, the draft stays for a later run. */
  abandon(keep: boolean): Promise<void>
}

export const draftPath = (path: string, tag: string): string => `${path}.${tag}.partial`

const zippedPath = (path: string, tag: string): string => draftPath(path, `${tag}.gz`)

export async function removeDraft(path: string, tag: string): Promise<void> {
  for (const draft of [draftPath(path, tag), zippedPath(path, tag)]) await rm(draft, { force: true })
}

/**
 * A file that is written under another name, and takes its own only when it is whole; gzipped if that ends in `.gz`.
 * By default each run gives the draft a new tag, so of two runs with the same output neither can finish the other's.
 */
export async function openDraft(
  path: string,
  {
    earlier,
    tag = randomBytes(4).toString('hex'),
  }: { readonly earlier?: DraftMark | undefined; readonly tag?: string },
): Promise<Destination> {
  const draft = draftPath(path, tag)
  const guarded = <T>(work: () => Promise<T>): Promise<T> =>
    work().catch((cause: unknown) => {
      throw fileError('write', path, cause)
    })
  let bytes = earlier?.bytes ?? 0
  const mode = (await stat(path).catch(() => undefined))?.mode
  const handle = await guarded(async () => {
    await mkdir(dirname(path), { recursive: true })
    if (earlier) {
      await rename(draftPath(path, earlier.tag), draft)
      await removeDraft(path, earlier.tag)
    }
    const opened = await open(draft, earlier ? 'r+' : 'w', mode)
    await opened.truncate(bytes)
    return opened
  })
  return {
    write: (text) =>
      guarded(async () => {
        const buffer = Buffer.from(text)
        for (let done = 0; done < buffer.length; )
          done += (await handle.write(buffer, done, buffer.length - done, bytes + done)).bytesWritten
        bytes += buffer.length
      }),
    secure: () => guarded(() => handle.datasync().then(() => ({ tag, bytes }))),
    commit: () =>
      guarded(async () => {
        await handle.datasync()
        await handle.close()
        if (!/\.gz$/i.test(path)) return rename(draft, path)
        const zipped = zippedPath(path, tag)
        await pipeline(createReadStream(draft), createGzip(), createWriteStream(zipped, { mode }))
        await rename(zipped, path)
        await rm(draft)
      }),
    async abandon(keep) {
      await handle.close()
      await (keep ? rm(zippedPath(path, tag), { force: true }) : removeDraft(path, tag))
    },
  }
}

/** For output that comes all at the end. The path is tried at once, but a kill before then leaves no draft behind. */
export async function openLateDraft(path: string): Promise<Destination> {
  await (await openDraft(path, {})).abandon(false)
  let draft: Destination | undefined
  return {
    async write(text) {
      draft ??= await openDraft(path, {})
      await draft.write(text)
    },
    commit: async () => draft?.commit(),
    abandon: async () => draft?.abandon(false),
  }
}

export interface TextStream {
  write(text: string, done: (error?: Error | null) => void): unknown
}

/** Standard output, a device or a pipe. Each write is waited for, so that a slow reader slows the work. */
export function streamDestination(stream: TextStream, path: string): Destination {
  return {
    write: (text) =>
      new Promise((resolve, reject) => {
        stream.write(text, (cause) => (cause ? reject(fileError('write', path, cause)) : resolve()))
      }),
    commit: async () => {},
    abandon: async () => {},
  }
}
