import { existsSync } from 'node:fs'
import * as v from 'valibot'
import { AnaphoraError } from '../../document/error.ts'
import type { StoredUses } from '../../engines/pairwise/model.ts'
import { readText, writeWhole } from '../../node/files.ts'
import type { Run } from './batch.ts'
import type { DataSetSize } from './result.ts'
import type { SeedRun } from './seeds.ts'

const STATE_KIND = 'anaphora experiment ng'
const STATE_VERSION = 1

export interface DataSetState {
  readonly size: DataSetSize
  /** The finished batches, by name. */
  readonly batches: Record<string, readonly Run[]>
  /** The finished runs of `--seeds`, by seed. */
  seeds?: Record<number, readonly SeedRun[]>
}

/** The work that an interrupted grid has finished. */
export interface GridState {
  /** A hash of the settings, documents and models that the work depends on. */
  readonly fingerprint: string
  uses?: StoredUses | undefined
  /** By position among the run's data sets. */
  readonly dataSets: Record<number, DataSetState>
}

const Header = v.object({ kind: v.literal(STATE_KIND), version: v.number() })
const Body = v.object({
  fingerprint: v.string(),
  dataSets: v.record(
    v.string(),
    v.object({ size: v.object({}), batches: v.record(v.string(), v.array(v.object({}))) }),
  ),
})

/** Opens the saved state, or begins one. A file that holds anything else is refused, and so never overwritten. */
export async function openState(file: string, fingerprint: string): Promise<GridState> {
  if (!existsSync(file)) return { fingerprint, dataSets: {} }
  const refuse = (cause: string): AnaphoraError =>
    new AnaphoraError('unusable-state', `${cause} Delete it, or name another file with --state.`, { file })
  const saved = v.safeParse(v.pipe(v.string(), v.parseJson()), await readText(file)).output
  if (v.is(Header, saved) && saved.version > STATE_VERSION) {
    throw refuse(`the saved run has version ${saved.version}, and this release reads up to ${STATE_VERSION}.`)
  }
  if (!v.is(Header, saved) || !v.is(Body, saved)) throw refuse('this is not a saved run of "experiment ng".')
  if (saved.fingerprint !== fingerprint) throw refuse('the run saved here had other settings, documents or models.')
  return saved as unknown as GridState
}

/** Makes a function that saves the state as it then stands. Saves take turns, so a later one is never overtaken. */
export function stateSaver(file: string, state: GridState): () => Promise<void> {
  let latest = Promise.resolve()
  return () => {
    latest = latest.then(() => writeWhole(file, JSON.stringify({ kind: STATE_KIND, version: STATE_VERSION, ...state })))
    return latest
  }
}
