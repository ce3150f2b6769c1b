import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { claim } from './claims.ts'
import { decodeText } from './encoding.ts'

/** The path that stands for standard input. */
export const STDIN = '-'

/** A line or a whole file is held as one string, and V8 allows about twice this. */
export const MAX_BYTES = 2 ** 28

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'part of the path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder, but a file is needed.',
  EACCES: 'permission is denied.',
  ENOSPC: 'the disk is full.',
}

/** How a path appears in messages. */
export function nameOf(path: string): string {
  return path === STDIN ? 'standard input' : path
}

/** Turns an error of the operating system into one that names the file and the cause. */
export function fileError(action: 'read' | 'write', path: string, cause: unknown): AnaphoraError {
  if (cause instanceof AnaphoraError) return cause
  const systemCode = (cause as NodeJS.ErrnoException).code ?? ''
  const code = action === 'write' ? 'unwritable-file' : systemCode === 'ENOENT' ? 'missing-file' : 'unreadable-file'
  const reason = REASONS[systemCode] ?? messageOf(cause)
  return new AnaphoraError(code, `cannot ${action}: ${reason}`, { file: nameOf(path), cause })
}

export const claimInput = (path: string): void => claim('input', path === STDIN ? 0 : path)

export async function readBytes(location: string | URL): Promise<Uint8Array> {
  const path = location instanceof URL ? fileURLToPath(location) : location
  claimInput(path)
  try {
    return await (path === STDIN ? buffer(process.stdin) : readFile(path))
  } catch (cause) {
    throw fileError('read', path, cause)
  }
}

async function unpacked(bytes: Uint8Array, file: string): Promise<Uint8Array> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES })
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      throw new AnaphoraError('too-long', `this unpacks to more than ${MAX_BYTES / 2 ** 20} MB. Split it.`, { file })
    const message = `the gzip data is damaged (${messageOf(cause)}). Copy the file again.`
    throw new AnaphoraError('undecodable-file', message, { file, cause })
  }
}

/** Reads a file, gzipped or not, in any encoding that `decodeText` knows. */
export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path)
  return decodeText(bytes[0] === 0x1f && bytes[1] === 0x8b ? await unpacked(bytes, nameOf(path)) : bytes, nameOf(path))
}

/** The files that the paths name, with folders opened to any depth in name order. Hidden files in them are left out. */
export async function listFiles(paths: readonly string[]): Promise<string[]> {
  const files: string[] = []
  const visit = async (path: string): Promise<void> => {
    try {
      if (path === STDIN || !(await stat(path)).isDirectory()) files.push(path)
      else for (const name of (await readdir(path)).sort()) if (!name.startsWith('.')) await visit(join(path, name))
    } catch (cause) {
      throw fileError('read', path, cause)
    }
  }
  for (const path of paths) await visit(path)
  return files
}

/** Writes beside the target and then renames, so that the target is never half-written. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.partial`
  try {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    const existing = await stat(path).catch(() => undefined)
    if (existing && !existing.isFile()) return await writeFile(path, content)
    await mkdir(dirname(path), { recursive: true })
    await writeFile(draft, content, { mode: existing?.mode })
    await rename(draft, path)
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined)
    throw fileError('write', path, cause)
  }
}

/** Fails now if `writeWhole` would fail later, so that long work is not lost to a mistyped path. */
export async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined)
  if (existing?.isDirectory()) throw fileError('write', path, { code: 'EISDIR' })
  if (existing && !existing.isFile()) return
  const probe = `${path}.${process.pid}.partial`
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(probe, '')
    await rm(probe)
  } catch (cause) {
    throw fileError('write', path, cause)
  }
}
