import { claimedPaths, startClaims } from '../node/claims.ts'
import { type Fault, faultOf, type Item, type Job, type ModelInUse, type Outcome, type Processor } from './job.ts'
import { localProcessor } from './processor.ts'

/** An error crosses to the parent as data, so that it keeps its code. */
export type Reply<T> = { readonly value: T; readonly read?: readonly string[] } | { readonly failure: Fault }

// A parent that was killed cannot end its workers.
process.on('disconnect', () => process.exit())

startClaims()

let processor: Processor | undefined

/** A pool serves one job, so the first to arrive stands for all. */
async function reply<T>(job: Job, work: (processor: Processor) => Promise<T>): Promise<Reply<T>> {
  processor ??= localProcessor(job)
  try {
    return { value: await work(processor) }
  } catch (error) {
    return { failure: faultOf(error) }
  }
}

export function processItems({ job, items }: { job: Job; items: readonly Item[] }): Promise<Reply<Outcome[]>> {
  // Asking for progress makes long work pause now and then, and so notice a parent that is gone.
  return reply(job, (own) => own.process(items, () => {}))
}

export async function describe({ job }: { job: Job }): Promise<Reply<ModelInUse>> {
  return { ...(await reply(job, (own) => own.describe())), read: claimedPaths() }
}
