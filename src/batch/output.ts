import { createWriteStream, realpathSync, type Stats, statSync } from 'node:fs'
import { extname, join, resolve } from 'node:path'
import { AnaphoraError } from '../document/error.ts'
import { claim } from '../node/claims.ts'
import { STDIN } from '../node/files.ts'
import {
  type Destination,
  type DraftMark,
  openDraft,
  openLateDraft,
  streamDestination,
  type TextStream,
} from './draft.ts'
import type { Item, Outcome, OutputFormat } from './job.ts'
import type { InputFile } from './listing.ts'
import {
  gatheringWriter,
  isStreamed,
  type Tally,
  unlessLoss,
  type Writer,
  type WriterOptions,
  writerTo,
} from './writer.ts'

/** What `--out` names. A folder gets a file for each input file. */
export type Target =
  { readonly kind: 'stdout' } | { readonly kind: 'file' | 'folder' | 'device' | 'brat'; readonly path: string }

/** The point from which another run could go on. */
export interface Mark extends Pick<Tally, 'written'> {
  readonly draft?: DraftMark | undefined
}

export interface Output {
  /** Announces the file that the next items come from. */
  enter(file: InputFile): Promise<void>
  add(item: Item, outcome: Outcome | undefined): void
  flush(): Promise<void>
  /** Puts the output so far on disk. Absent if no run could go on from here. */
  mark(): Promise<Mark | undefined>
  finish(): Promise<void>
  abandon(keep: boolean): Promise<void>
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

export function isFolderPath(out: string): boolean {
  return /[\\/]$/.test(out) || statOf(out)?.isDirectory() === true
}

export function targetOf(out: string | undefined, to: OutputFormat): Target {
  if (out === undefined || out === STDIN || out === '/dev/stdout') {
    if (to !== 'brat') return { kind: 'stdout' }
    throw new AnaphoraError('bad-option', 'brat has two files for each document. Give a folder with --out.')
  }
  if (to === 'brat') return { kind: 'brat', path: out }
  if (isFolderPath(out)) return { kind: 'folder', path: out }
  const existing = statOf(out)
  if (existing && !existing.isFile()) return { kind: 'device', path: out }
  // Renaming a draft over a symbolic link would replace the link and not its file.
  return { kind: 'file', path: existing && realpathSync(out) !== resolve(out) ? realpathSync(out) : out }
}

/** Where the state of a run is kept, if it is one that can be resumed. */
export function stateFileOf(target: Target, to: OutputFormat): string | undefined {
  if (target.kind === 'folder') return join(target.path, '.anaphora.resume')
  return target.kind === 'file' && isStreamed(to) ? `${target.path}.resume` : undefined
}

function singleOutput(writer: Writer, destination?: Destination): Output {
  return {
    enter: async () => {},
    add: writer.add,
    flush: writer.flush,
    async mark() {
      const tally = writer.tally()
      await writer.flush()
      return tally && { written: tally.written, draft: await destination?.secure?.() }
    },
    finish: async () => ((await writer.end()) ? destination?.commit() : destination?.abandon(false)),
    abandon: async (keep) => destination?.abandon(keep),
  }
}

/** Each input's path in the folder: its own name with the format's extension, which text that is edited in place keeps. */
function pathsIn(folder: string, files: readonly InputFile[], to: string): Map<InputFile, string> {
  const taken = new Set<string>()
  const pathOf = ({ path, name: given }: InputFile): string => {
    const name = path === STDIN ? 'text' : given.replace(/\.gz$/i, '')
    const own = extname(name)
    const plain = /^\.(?:pdf|docx|epub)$/i.test(own) ? '.md' : '.txt'
    const extension =
      to !== 'text' ? `.${to}` : /^\.(?:md|markdown|mdx|text|x?html?|eml|vtt|srt|[ct]sv|tab)$/i.test(own) ? own : plain
    let chosen = name.slice(0, name.length - own.length) + extension
    for (let copy = 1; taken.has(chosen.toLowerCase()); copy++)
      chosen = `${name}${copy > 1 ? `-${copy}` : ''}${extension}`
    taken.add(chosen.toLowerCase())
    claim('output', join(folder, chosen))
    return join(folder, chosen)
  }
  return new Map(files.map((file) => [file, pathOf(file)]))
}

function folderOutput(folder: string, files: readonly InputFile[], options: WriterOptions): Output {
  const paths = pathsIn(folder, files, options.to)
  let current: { readonly file: InputFile; output?: Output } | undefined
  let waiting: [Item, Outcome | undefined][] = []
  async function finish(): Promise<void> {
    await current?.output?.finish()
    current = undefined
  }
  return {
    async enter(file) {
      if (current?.file === file) return
      await finish()
      current = { file }
    },
    add: (item, outcome) => waiting.push([item, outcome]),
    async flush() {
      if (!current || waiting.length === 0) return
      if (!current.output) {
        // With a fixed tag, the next run writes over the draft that a kill leaves.
        const draft = await openDraft(paths.get(current.file)!, { tag: '0' })
        current.output = singleOutput(writerTo(draft, options), draft)
      }
      for (const [item, outcome] of waiting) current.output.add(item, outcome)
      waiting = []
      await current.output.flush()
    },
    mark: async () => (current?.output || waiting.length > 0 ? undefined : { written: 0 }),
    finish,
    abandon: async () => current?.output?.abandon(false),
  }
}

async function destinationOf(
  target: Target,
  to: OutputFormat,
  stdout: TextStream,
  earlier?: DraftMark,
): Promise<Destination> {
  if (target.kind === 'stdout') return streamDestination(stdout, 'standard output')
  const { kind, path } = target
  if (kind === 'file') return isStreamed(to) ? openDraft(path, { earlier }) : openLateDraft(path)
  // The write that fails reports the error.
  const device = createWriteStream(path).on('error', () => {})
  return streamDestination(device, path)
}

export async function openOutput(
  target: Target,
  files: readonly InputFile[],
  options: WriterOptions & { readonly stdout: TextStream },
  earlier?: Mark & Tally,
): Promise<Output> {
  if (target.kind === 'folder') return folderOutput(target.path, files, options)
  if (target.kind === 'brat') {
    const { writeCorpus } = await import('../corpora/files.ts')
    const onWarning = unlessLoss(options.onWarning)
    return singleOutput(gatheringWriter((all) => writeCorpus(all, 'brat', target.path, { onWarning })))
  }
  const destination = await destinationOf(target, options.to, options.stdout, earlier?.draft)
  return singleOutput(writerTo(destination, options, earlier), destination)
}
