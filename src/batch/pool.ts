import { availableParallelism } from 'node:os'
import { AnaphoraError } from '../document/error.ts'
import { claim } from '../node/claims.ts'
import { startWorkers, workerBeside } from '../node/workers.ts'
import { errorOf, type Item, type Job, type ModelInUse, type Outcome, type Processor } from './job.ts'
import { faultOutcome } from './records.ts'
import type * as tasks from './worker.ts'

const DIED =
  'the worker died twice on this document, probably for want of memory. Split the document, or use fewer --jobs.'

/** Works in `jobs` child processes, which share out the cores. The items of a worker that dies are tried again. */
export function pooledProcessor(given: Job, jobs: number): Processor {
  const threads = given.options.threads ?? Math.max(1, Math.floor(availableParallelism() / jobs))
  const job = { ...given, options: { ...given.options, threads } }
  const workers = startWorkers<typeof tasks>(workerBeside(import.meta.url), jobs)
  let calls = 0

  /** Gives `undefined` if the worker died. */
  async function call<T>(items?: readonly Item[], withJob = calls++ < 2 * jobs): Promise<T | undefined> {
    const reply = await workers.call('perform', { items, ...(withJob && { job }) }).catch((error: unknown) => {
      if (error instanceof AnaphoraError) throw error
    })
    if (!reply) return undefined
    if (reply === 'needs-job') return call(items, true)
    if ('failure' in reply) throw errorOf(reply.failure)
    for (const path of reply.read ?? []) claim('input', path)
    return reply.value as T
  }

  async function retry(item: Item): Promise<Outcome> {
    const fault = { code: 'worker-died', message: DIED, file: item.file, line: item.line }
    return (await call<Outcome[]>([item], true))?.[0] ?? faultOutcome(item, fault, job.to)
  }

  return {
    process: async (items) => (await call<Outcome[]>(items)) ?? Promise.all(items.map(retry)),
    async describe() {
      // Every worker is asked, so that all load the model at the same time.
      const answers = await Promise.all(Array.from({ length: jobs }, () => call<ModelInUse>()))
      const model = answers.find(Boolean) ?? (await call<ModelInUse>())
      if (model) return model
      throw new AnaphoraError('worker-failed', 'The worker processes die while they load the model. Try --jobs 1.')
    },
    close: workers.close,
  }
}
