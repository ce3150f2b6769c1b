import { existsSync } from 'node:fs'
import * as v from 'valibot'
import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { readText, writeWhole } from '../node/files.ts'

export const STATE_VERSION = 1

const count = v.pipe(v.number(), v.integer(), v.minValue(0))
const STATE = v.object({
  version: v.literal(STATE_VERSION),
  /** Everything that the output depends on, besides the input. */
  settings: v.record(v.string(), v.unknown()),
  /** Which shipped model was asked for, or `null` for the user's own. The first release did not note it. */
  shipped: v.optional(v.nullable(v.string())),
  /** How many documents are done, how many of those failed, and how many gave output. */
  documents: count,
  failures: count,
  written: count,
  /** SHA-256 of the documents that are done, as they were read. */
  digest: v.string(),
  /** Which draft holds their output, and how much of it is certain. Absent where the output is a folder. */
  draft: v.optional(v.object({ tag: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/)), bytes: count })),
})

/** How far a run had come. It is stored beside the output until that is whole. */
export type ResumeState = v.InferOutput<typeof STATE>

const START_AGAIN = 'Leave out --resume to start again.'

export function cannotResume(file: string, reason: string): AnaphoraError {
  return new AnaphoraError('cannot-resume', `cannot resume: ${reason} ${START_AGAIN}`, { file })
}

export async function readState(file: string): Promise<ResumeState | undefined> {
  if (!existsSync(file)) return undefined
  const stored: unknown = await readText(file)
    .then(JSON.parse)
    .catch(() => undefined)
  if (v.is(STATE, stored)) return stored
  const isNewer = v.is(v.object({ version: v.pipe(v.number(), v.minValue(STATE_VERSION + 1)) }), stored)
  throw cannotResume(file, isNewer ? 'a later release wrote this file; upgrade anaphora.' : 'this file is damaged.')
}

export function writeState(file: string, state: ResumeState): Promise<void> {
  return writeWhole(file, `${JSON.stringify(state, null, 2)}\n`)
}

/** What a run is asked to do. */
export interface Plan extends Pick<ResumeState, 'settings' | 'shipped'> {
  readonly hasOwnThreshold: boolean
}

const FIRST_RELEASE_MODELS: readonly unknown[] = [
  'neural-c66ff87e',
  'fast-7ce7c455',
  'pairwise-292dd2a4',
  'bayes-d3955557',
]

/** Refuses to join the output of two different runs. That an upgrade has replaced the model gives only a warning. */
export function checkPlan(file: string, earlier: ResumeState, plan: Plan, onWarning: WarningListener): void {
  const [then, now] = [earlier.settings, plan.settings]
  const shipped = earlier.shipped ?? (FIRST_RELEASE_MODELS.includes(then.model) ? 'default' : undefined)
  const isUpgrade = shipped === plan.shipped && then.model !== now.model
  const excused = isUpgrade ? ['model', !plan.hasOwnThreshold && 'threshold'] : []
  const shown = (value: unknown): string => JSON.stringify(value) ?? 'not given'
  const name = Object.keys({ ...then, ...now }).find(
    (key) => !excused.includes(key) && shown(then[key]) !== shown(now[key]),
  )
  if (name !== undefined)
    throw cannotResume(file, `${name} was ${shown(then[name])} in the earlier run, and is now ${shown(now[name])}.`)
  if (!isUpgrade) return
  const message = `the run began with the model ${then.model}, which an upgrade has replaced. It goes on with ${now.model}.`
  onWarning({ code: 'model-changed', message, file })
}
