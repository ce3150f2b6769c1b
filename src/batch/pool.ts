import { availableParallelism } from 'node:os'
import { Tinypool } from 'tinypool'
import { AnaphoraError } from '../document/error.ts'
import { claim } from '../node/claims.ts'
import { errorOf, type Item, type Job, type ModelInUse, type Outcome, type Processor } from './job.ts'
import { faultLine, type InputRecord, parseRecord } from './records.ts'
import type { Reply } from './worker.ts'

const DIED =
  'the worker died twice on this document, probably for want of memory. Split the document, or use fewer --jobs.'

function recordOf(item: Item): InputRecord | undefined {
  try {
    return item.kind === 'record' ? parseRecord(item.raw) : undefined
  } catch {
    return undefined
  }
}

/**
 * Works in `jobs` child processes, which share out the cores. They are not threads, because ending a thread while it
 * runs the native ONNX Runtime aborts the whole process. A worker that dies is replaced, and its items are tried again.
 */
export function pooledProcessor(given: Job, jobs: number): Processor {
  const threads = given.options.threads ?? Math.max(1, Math.floor(availableParallelism() / jobs))
  const job = { ...given, options: { ...given.options, threads } }
  const extension = import.meta.url.slice(import.meta.url.lastIndexOf('.'))
  const pool = new Tinypool({
    filename: new URL(`./worker${extension}`, import.meta.url).href,
    name: 'processItems',
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: jobs,
    maxThreads: jobs,
  })
  const cannotStart = new AnaphoraError('worker-failed', 'The worker processes cannot start. Try --jobs 1.')
  let isClosed = false
  let closing: Promise<void> | undefined
  const close = (): Promise<void> => {
    isClosed = true
    closing ??= pool.destroy()
    return closing
  }
  // The pool does not replace a worker that dies while starting, and its queue would then wait for ever.
  const closeIfEmpty = (): void => {
    if (pool.threads.length === 0) void close()
  }
  pool.on('error', closeIfEmpty)

  /** Gives `undefined` if the worker died. */
  async function call<T>(name: string, items?: readonly Item[]): Promise<T | undefined> {
    const reply: Reply<T> | undefined = isClosed
      ? undefined
      : await pool.run({ job, items }, { name }).catch(closeIfEmpty)
    if (isClosed) throw cannotStart
    if (reply && 'failure' in reply) throw errorOf(reply.failure)
    for (const path of reply?.read ?? []) claim('input', path)
    return reply?.value
  }

  async function retry(item: Item): Promise<Outcome> {
    const outcomes = await call<Outcome[]>('processItems', [item])
    const fault = { code: 'worker-died', message: DIED, file: item.file, line: item.line }
    return outcomes?.[0] ?? { json: faultLine(item.id, fault, recordOf(item)), fault }
  }

  return {
    process: async (items) => (await call<Outcome[]>('processItems', items)) ?? Promise.all(items.map(retry)),
    async describe() {
      const model = (await call<ModelInUse>('describe')) ?? (await call<ModelInUse>('describe'))
      if (!model) throw cannotStart
      return model
    },
    close,
  }
}
