import { createHash } from 'node:crypto'
import { rm } from 'node:fs/promises'
import type { WarningListener } from '../document/error.ts'
import type { Batch } from './batches.ts'
import { draftPath, removeDraft } from './draft.ts'
import { contentOf, type Item, type Job, type ModelInUse } from './job.ts'
import { type Output, statOf } from './output.ts'
import {
  cannotResume,
  checkPlan,
  type Plan,
  type ResumeState,
  readState,
  STATE_VERSION,
  writeState,
} from './resume-state.ts'

/** Keeps the state of a run on disk, so that another can go on from it. */
export interface Journal {
  /** The run that this one continues. */
  readonly earlier: ResumeState | undefined
  /** Reads past what the earlier run did, and returns the rest of the batch in which that ends. */
  skip(batches: AsyncIterator<Batch>): Promise<Batch | undefined>
  /** Notes an item whose outcome has gone to the output. */
  count(item: Item, hasFailed: boolean): void
  /** Saves the state, at most once a second unless it is `now`. */
  save(output: Output, now?: boolean): Promise<void>
  /** Whether the saved state holds any work. */
  hasProgress(): boolean
  remove(): Promise<void>
}

const SAVE_EVERY_MS = 1000

const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')

/** All that shapes the output. The model stands for the options that chose it, and the number of threads changes nothing. */
export function planOf(job: Job, model: ModelInUse, more: object): Plan {
  const { options, known, ...rest } = job
  const { threads: _threads, ...own } = options
  return {
    settings: { ...rest, ...own, ...model, ...more, known: known && digestOf(known) },
    shipped: options.model === undefined ? 'default' : options.model === 'large' ? 'large' : null,
    hasOwnThreshold: options.threshold !== undefined,
  }
}

export async function openJournal(
  file: string,
  out: string,
  plan: Plan,
  { resume, onWarning }: { readonly resume?: boolean | undefined; readonly onWarning: WarningListener },
): Promise<Journal> {
  const found = await (resume ? readState(file) : readState(file).catch(() => undefined))
  const draft = found?.draft && draftPath(out, found.draft.tag)
  const isIntact = !draft || (statOf(draft)?.size ?? -1) >= found!.draft!.bytes
  const earlier = resume && isIntact && found?.documents ? found : undefined
  if (earlier) checkPlan(file, earlier, plan, onWarning)
  else if (found?.documents) {
    const reason = resume ? 'its draft is gone or cut short' : '--resume was not given'
    onWarning({ code: 'started-again', message: `an earlier run is unfinished, but ${reason}. Starting again.`, file })
  }
  if (draft && !earlier) await removeDraft(out, found!.draft!.tag)

  const hash = createHash('sha256')
  const note = (item: Item): void => void hash.update(JSON.stringify([item.id, contentOf(item)]))
  let { documents, failures } = earlier ?? { documents: 0, failures: 0 }
  let saved = documents
  let savedAt = Number.NEGATIVE_INFINITY
  return {
    earlier,
    async skip(batches) {
      if (!earlier) return undefined
      let left = earlier.documents
      let rest: Batch | undefined
      while (left > 0) {
        const next = await batches.next()
        if (next.done) break
        const { items } = next.value
        items.slice(0, left).forEach(note)
        if (items.length > left) rest = { ...next.value, items: items.slice(left) }
        left -= items.length
      }
      if (hash.copy().digest('hex') === earlier.digest) return rest
      throw cannotResume(
        file,
        `the first ${earlier.documents} documents, or their paths, are not those of the earlier run.`,
      )
    },
    count(item, hasFailed) {
      note(item)
      documents++
      if (hasFailed) failures++
    },
    async save(output, now) {
      if (!now && performance.now() - savedAt < SAVE_EVERY_MS) return
      // The output is on disk before the state that speaks of it.
      const mark = await output.mark()
      if (!mark) return
      const digest = hash.copy().digest('hex')
      const { settings, shipped } = plan
      await writeState(file, { version: STATE_VERSION, settings, shipped, documents, failures, digest, ...mark })
      saved = documents
      savedAt = performance.now()
    },
    hasProgress: () => saved > 0,
    remove: () => rm(file, { force: true }),
  }
}
