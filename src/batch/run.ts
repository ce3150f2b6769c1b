import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { STDIN } from '../node/files.ts'
import { otherHost } from '../node/host.ts'
import { BATCH_CHARACTERS, type Batch, batchesOf } from './batches.ts'
import type { TextStream } from './draft.ts'
import { inOrder } from './in-order.ts'
import { errorOf, type Fault, type Job, type ModelInUse, type Outcome, type Processor } from './job.ts'
import { type Journal, openJournal, planOf } from './journal.ts'
import { listInputs } from './listing.ts'
import { type Output, openOutput, stateFileOf, targetOf } from './output.ts'
import type { Views } from './writer.ts'

/** For a document that fails: tell of it and go on, write it as a result and go on, or end the run. */
export const ERROR_POLICIES = ['report', 'record', 'stop'] as const

export interface RunOptions {
  readonly from?: string | undefined
  readonly encoding?: string | undefined
  readonly firstLine?: number | undefined
  readonly out?: string | undefined
  readonly jobs?: number | undefined
  readonly onError?: (typeof ERROR_POLICIES)[number] | undefined
  readonly resume?: boolean | undefined
  readonly views: Views
  readonly stdout: TextStream
  readonly onWarning: WarningListener
  readonly onFault: (fault: Fault) => void
  /** Given this, the model is loaded before any input is read. */
  readonly onModel?: ((model: ModelInUse) => void) | undefined
  /** `done` runs from 0 to 1, and is absent if a pipe hides the total. */
  readonly onProgress?: ((documents: number, done: number | undefined) => void) | undefined
  /** Called once, if the work has taken some seconds. */
  readonly onSlow?: ((model: ModelInUse) => void) | undefined
  /** Called before anything is written. */
  readonly onOutput?: (() => void) | undefined
}

/** The counts include those of a run that was resumed. */
export interface Summary {
  readonly documents: number
  readonly failures: number
  readonly resumed: number
}

/** How many batches each job may be ahead of the output. The others go on past a long document, yet memory is bounded. */
const BATCHES_AHEAD = 64
/** However long documents are, each job may have this many waiting. */
const DOCUMENTS_AHEAD = 2
const SLOW_MS = 5000

function usableJobs({ jobs = 1, onWarning }: RunOptions): number {
  if (jobs === 1 || !otherHost()) return jobs
  onWarning({ code: 'one-job', message: `--jobs needs Node. Under ${otherHost()}, the work is done in one job.` })
  return 1
}

async function startProcessor(job: Job, jobs: number): Promise<Processor> {
  return jobs > 1
    ? (await import('./pool.ts')).pooledProcessor(job, jobs)
    : (await import('./processor.ts')).localProcessor(job)
}

async function* after(first: Batch | undefined, rest: AsyncGenerator<Batch, void>): AsyncGenerator<Batch, void> {
  if (first) yield first
  yield* rest
}

async function work(
  batches: AsyncGenerator<Batch, void>,
  processor: Processor,
  output: Output,
  journal: Journal | undefined,
  { jobs = 1, onError, onFault, onWarning, onProgress, onOutput }: RunOptions,
): Promise<Summary> {
  const resumed = journal?.earlier?.documents ?? 0
  let [documents, failures] = [resumed, journal?.earlier?.failures ?? 0]
  const process = async (batch: Batch): Promise<[Batch, Outcome[]]> => {
    const [from, to] = batch.extent ?? []
    const within = (done: number): void => onProgress?.(documents, to && from! + done * (to - from!))
    return [batch, await processor.process(batch.items, onProgress && within)]
  }
  const perJob = BATCHES_AHEAD * BATCH_CHARACTERS
  const window = {
    capacity: jobs > 1 ? jobs * perJob : 0,
    weightOf: ({ characters }: Batch) => Math.min(Math.max(characters, BATCH_CHARACTERS), perJob / DOCUMENTS_AHEAD),
  }
  for await (const [{ file, items, extent }, outcomes] of inOrder(batches, process, window)) {
    onOutput?.()
    await output.enter(file)
    await journal?.save(output)
    for (const [position, item] of items.entries()) {
      const outcome = outcomes[position]!
      const { fault } = outcome
      if (fault && onError === 'stop') {
        await output.flush()
        await journal?.save(output, true)
        throw errorOf(fault)
      }
      if (fault && onError !== 'record') onFault(fault)
      for (const warning of outcome.warnings ?? []) onWarning({ ...warning, file: item.file, line: item.line })
      output.add(item, fault && onError !== 'record' ? undefined : outcome)
      journal?.count(item, fault !== undefined)
      documents++
      if (fault) failures++
    }
    await output.flush()
    await journal?.save(output)
    onProgress?.(documents, extent?.[1])
  }
  onOutput?.()
  await output.finish()
  return { documents, failures, resumed }
}

/** Does a job on files, folders or standard input, and writes the results in the order of the input. */
export async function runJob(job: Job, paths: readonly string[], options: RunOptions): Promise<Summary> {
  const { from, encoding, firstLine, onError = 'report', onModel, onSlow, onWarning } = options
  const jobs = usableJobs(options)
  const { to, textField } = job
  const target = targetOf(options.out, to)
  const out = 'path' in target ? target.path : undefined
  const stateFile = stateFileOf(target, to)
  if (options.resume && !stateFile) {
    const message = '--resume needs --out with a folder, or with a file of json, jsonl, csv or text.'
    throw new AnaphoraError('bad-option', message)
  }
  if (onError === 'record' && to !== 'json' && to !== 'jsonl')
    throw new AnaphoraError('bad-option', `${to} has no place for a failure. Use --to jsonl with --on-error record.`)
  const files = await listInputs(paths, { from, out })
  const processor = await startProcessor(job, jobs)
  const batches = batchesOf(files, { from, encoding, firstLine, textField, onWarning })
  let journal: Journal | undefined
  let output: Output | undefined
  const slow = onSlow && setTimeout(() => processor.describe().then(onSlow, () => {}), SLOW_MS)
  try {
    // Loading first finds an output that would replace the model, before anything is written.
    const model = out !== undefined || onModel ? await processor.describe() : undefined
    if (model) onModel?.(model)
    if (stateFile)
      journal = await openJournal(stateFile, out!, planOf(job, model!, { from, encoding, firstLine, onError }), options)
    const rest = await journal?.skip(batches)
    output = await openOutput(target, files, { ...options, to }, journal?.earlier)
    await journal?.save(output, true)
    const summary = await work(after(rest, batches), processor, output, journal, { ...options, jobs })
    await journal?.remove()
    return summary
  } catch (error) {
    const keep = journal?.hasProgress() ?? false
    await output?.abandon(keep).catch(() => {})
    if (output && !keep) await journal?.remove()
    throw error
  } finally {
    clearTimeout(slow)
    // An open pipe would keep the process alive after a failure.
    if (paths.includes(STDIN)) process.stdin.destroy()
    await processor.close()
  }
}
