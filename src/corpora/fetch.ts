import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { dirname, join, posix, resolve } from 'node:path'
import { AnaphoraError } from '../document/error.ts'
import { fileError, listFiles } from '../node/files.ts'
import { filesOfSplit } from './load.ts'
import type { CorpusName, CorpusSource, Snapshot } from './sources.ts'

export const GITHUB = 'https://github.com'

export interface FetchOptions {
  /** The folder that holds all the corpora. */
  readonly folder: string
  /** An address or a folder under which each repository is found as `owner/name`. */
  readonly mirror: string
  readonly signal?: AbortSignal | undefined
}

/** Files arrive byte for byte and as plain files, nothing is run, and a stalled download ends. */
const GIT_SETTINGS = [
  'core.sparseCheckout=true',
  'core.sparseCheckoutCone=false',
  'core.autocrlf=false',
  'core.eol=lf',
  'core.symlinks=false',
  'core.hooksPath=.git/no-hooks',
  'gc.auto=0',
  'maintenance.auto=false',
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=60',
].flatMap((setting) => ['-c', setting])
/** Within a git hook these name the user's own repository. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)$/

function git(cwd: string, args: readonly string[], signal: AbortSignal | undefined): Promise<void> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name))
  const env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: '0' }
  return new Promise((done, fail) => {
    const child = spawn('git', [...GIT_SETTINGS, ...args], { cwd, env, signal, stdio: ['ignore', 'ignore', 'pipe'] })
    let output = ''
    child.stderr.on('data', (data) => {
      output += data
    })
    child.on('error', (cause: NodeJS.ErrnoException) => {
      if (cause.name === 'AbortError') return
      const message = 'Fetching a corpus needs git, which could not be started. Install it, and put it on the PATH.'
      fail(new AnaphoraError('missing-git', message, { cause }))
    })
    // Once stopped, git's helpers may hold the pipe open for long after git itself has gone.
    child.on('exit', () => {
      if (!signal?.aborted) return
      child.stderr.destroy()
      fail(signal.reason)
    })
    child.on('close', (status) => {
      if (status === 0) done()
      else fail(new Error(/^(?:fatal|error): (.*)/m.exec(output)?.[1] ?? output.trim()))
    })
  })
}

/** Downloads only the wanted files. git checks each against the commit's hash. */
async function checkOut(snapshot: Snapshot, into: string, { mirror, signal }: FetchOptions): Promise<void> {
  const { repository, commit, files } = snapshot
  const address = `${(existsSync(mirror) ? resolve(mirror) : mirror).replace(/\/+$/, '')}/${repository}`
  try {
    await git(into, ['init', '--quiet', '--template='], signal)
    await mkdir(join(into, '.git', 'info'), { recursive: true })
    await writeFile(join(into, '.git', 'info', 'sparse-checkout'), `${files.join('\n')}\n`)
    await git(into, ['remote', 'add', '--', 'origin', address], signal)
    await git(into, ['fetch', '--quiet', '--no-tags', '--depth=1', '--filter=blob:none', 'origin', commit], signal)
    await git(into, ['checkout', '--quiet', '--detach', commit], signal)
  } catch (cause) {
    if (signal?.aborted || cause instanceof AnaphoraError) throw cause
    const place = address.replace(/\/\/[^/]*@/, '//')
    const message = `Could not fetch commit ${commit.slice(0, 7)} of ${place}: ${(cause as Error).message.replace(/\.$/, '')}. Nothing of it was kept. Check the connection, or give --mirror.`
    throw new AnaphoraError('fetch-failed', message, { cause })
  }
}

async function moveFiles({ moves = [] }: Snapshot, from: string, to: string): Promise<void> {
  for (const file of await listFiles([from])) {
    const path = file.slice(from.length + 1).replaceAll('\\', '/')
    const move = moves.find(([folder]) => posix.dirname(path) === folder)
    const target = move ? join(to, move[1], posix.basename(path)) : join(to, path)
    await mkdir(dirname(target), { recursive: true })
    await rename(file, target)
  }
}

export async function isFetched({ folder }: CorpusSource, corpora: string): Promise<boolean> {
  return (await readdir(resolve(corpora, folder)).catch(() => [])).length > 0
}

/** Builds the corpus in a hidden folder and renames that, so that the corpus is either whole or absent. */
export async function fetchCorpus(name: CorpusName, source: CorpusSource, options: FetchOptions): Promise<void> {
  const target = join(options.folder, source.folder)
  let work: string | undefined
  try {
    await mkdir(options.folder, { recursive: true })
    work = resolve(await mkdtemp(join(options.folder, `.${source.folder}-`)))
    const draft = join(work, 'corpus')
    for (const snapshot of source.snapshots) {
      const clone = await mkdtemp(join(work, 'clone-'))
      await checkOut(snapshot, clone, options)
      await moveFiles(snapshot, clone, draft)
    }
    const files = await filesOfSplit(name, draft, 'all').catch(() => [])
    if (files.length === 0 || !files.every((file) => existsSync(file))) {
      const message = `The download lacks some of the files of ${name}, so nothing of it was kept. Try again, or give another --mirror.`
      throw new AnaphoraError('fetch-failed', message)
    }
    await rmdir(target).catch(() => undefined)
    await rename(draft, target)
  } catch (cause) {
    if (options.signal?.aborted) throw options.signal.reason
    // Another run may have finished the same corpus meanwhile.
    if (!(await isFetched(source, options.folder))) throw fileError('write', target, cause)
  } finally {
    if (work) await rm(work, { recursive: true, force: true, maxRetries: 5 })
  }
}
