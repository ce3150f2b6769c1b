import { claimedPaths, startClaims } from '../node/claims.ts'
import { type Fault, faultOf, type Item, type Job, type ModelInUse, type Outcome, type Processor } from './job.ts'
import { localProcessor } from './processor.ts'

/** Without items, it asks which model is in use. The job can be large, so it comes only when the worker lacks it. */
export interface Task {
  readonly items: readonly Item[] | undefined
  readonly job?: Job
}

/** An error crosses to the parent as data, so that it keeps its code. `read` lists the files that the worker has read. */
export type Reply =
  | { readonly value: Outcome[] | ModelInUse; readonly read?: readonly string[] }
  | { readonly failure: Fault }
  | 'needs-job'

// A parent that was killed cannot end its workers.
process.on('disconnect', () => process.exit())
startClaims()

let processor: Processor | undefined

export async function perform({ items, job }: Task): Promise<Reply> {
  processor ??= job && localProcessor(job)
  if (!processor) return 'needs-job'
  try {
    if (items) return { value: await processor.process(items) }
    return { value: await processor.describe(), read: claimedPaths() }
  } catch (error) {
    return { failure: faultOf(error) }
  }
}
