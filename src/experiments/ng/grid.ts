import { createHash } from 'node:crypto'
import { syntaxModelUrl, typesModelUrl } from '../../api/analysis.ts'
import { loadCorpus } from '../../corpora/load.ts'
import type { Document } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { AnaphoraError, type WarningListener } from '../../document/error.ts'
import { PAIRWISE_VERSION, restoreUses } from '../../engines/pairwise/model.ts'
import { readBytes } from '../../node/files.ts'
import { startWorkers, type Workers, workerBeside } from '../../node/workers.ts'
import { parseHeldOut } from '../../train/jackknife.ts'
import { frequentUses, loadUnlabelled, storeUses } from '../../train/pairwise/definite-uses.ts'
import { type PackedCorpus, splitTraining } from '../../train/pairwise/pack.ts'
import { checkTrainable } from '../../train/pairwise/train.ts'
import { type Batch, batchesOf, type DataSetSpec, type GridSettings } from './plan.ts'
import { GRID_VERSION, type GridResult, sizeOf, summarise } from './result.ts'
import { spreadOf } from './seeds.ts'
import { type GridState, openState, stateSaver } from './state.ts'
import type * as tasks from './worker.ts'

export interface GridJob {
  readonly dataSets: readonly DataSetSpec[]
  /** The text from which definite probability is counted. */
  readonly unlabelled: readonly string[]
  /** At most this many documents of each data set's training part, of its test part, and of the unlabelled text. */
  readonly limit?: number | undefined
  readonly settings: GridSettings
  readonly jobs: number
  readonly stateFile: string
  readonly progress: (stage: string, done: number) => void
  readonly onResume?: ((finished: number, batches: number) => void) | undefined
  readonly onWarning?: WarningListener | undefined
}

type DataSet = Readonly<Record<'train' | 'test', AnnotatedDocument[]>> & { readonly name: string }

/** Documents from all through the list, so that a small run still has every genre. */
function sample<T>(documents: readonly T[], limit = Number.POSITIVE_INFINITY): T[] {
  const count = Math.min(limit, documents.length)
  return Array.from({ length: count }, (_, position) => documents[Math.floor((position * documents.length) / count)]!)
}

async function loadDataSet({ name, train, test }: DataSetSpec, { limit, onWarning }: GridJob): Promise<DataSet> {
  const load = async (specs: readonly string[]): Promise<AnnotatedDocument[]> => {
    const documents = (await Promise.all(specs.map((spec) => loadCorpus(spec, { onWarning })))).flat()
    if (documents.some(({ entities }) => entities.some(({ mentions }) => mentions.length > 1)))
      return sample(documents, limit)
    throw new AnaphoraError(
      'no-training-data',
      `There is no coreference in ${specs.join(', ')}. Give annotated documents.`,
    )
  }
  return { name, train: await load(train), test: await load(test) }
}

async function fingerprintOf(
  dataSets: readonly DataSet[],
  unlabelled: readonly Document[],
  job: GridJob,
): Promise<string> {
  const { trials, seeds, ...affectingRuns } = job.settings
  const hash = createHash('sha256').update(JSON.stringify([PAIRWISE_VERSION, affectingRuns]))
  for (const model of [syntaxModelUrl(), typesModelUrl()]) hash.update(await readBytes(model))
  for (const part of dataSets.flatMap(({ train, test }) => [train, test])) {
    hash.update(JSON.stringify(part.map(({ document, entities }) => [document.id, document.text, entities])))
  }
  for (const { text } of unlabelled) hash.update(text)
  return hash.digest('hex')
}

const UNLABELLED_PER_TASK = 200

const seedsOf = ({ seed, seeds = 0 }: GridSettings): number[] => Array.from({ length: seeds }, (_, more) => seed + more)

async function finishGrid(
  dataSets: readonly DataSet[],
  unlabelled: readonly Document[],
  state: GridState,
  workers: Workers<typeof tasks>,
  job: GridJob,
): Promise<void> {
  const { settings, progress, onWarning } = job
  const save = stateSaver(job.stateFile, state)
  const batches = batchesOf(settings)
  const unfinished = (position: number): Batch[] =>
    batches.filter(({ name }) => !state.dataSets[position]?.batches[name])
  const pending = [...dataSets.keys()].filter((position) => unfinished(position).length > 0)
  const total = batches.length * dataSets.length
  const finished = total - pending.flatMap(unfinished).length
  if (finished > 0 || state.uses) job.onResume?.(finished, total)
  // A file that cannot be written is found now, and not after minutes of work.
  await save()

  /** Runs tasks side by side, moving the bar as each ends. */
  const stage = <T>(name: string, running: readonly Promise<T>[]): Promise<T[]> => {
    let ended = 0
    if (running.length > 0) progress(name, 0)
    return Promise.all(
      running.map(async (task) => {
        const result = await task
        progress(name, ++ended / running.length)
        return result
      }),
    )
  }

  if (settings.definiteness && !state.uses) {
    const shares = Array.from({ length: Math.ceil(unlabelled.length / UNLABELLED_PER_TASK) }, (_, share) =>
      workers.call('count', unlabelled.slice(share * UNLABELLED_PER_TASK, (share + 1) * UNLABELLED_PER_TASK)),
    )
    state.uses = storeUses(frequentUses(await stage('Counting definite uses', shares)))
    await save()
  }

  const packSettings = { features: settings.features, variant: settings.variant, candidates: 'all' } as const
  const packing: Promise<PackedCorpus>[] = []
  for (const position of pending) {
    const { train, test } = dataSets[position]!
    const parsed = await parseHeldOut([...train, ...test], { progress, onWarning })
    const parts = { ...splitTraining(parsed.slice(0, train.length)), test: parsed.slice(train.length) }
    const task = workers.call('pack', { parts, settings: packSettings, uses: state.uses && restoreUses(state.uses) })
    // A failure is met below, once all are parsed.
    task.catch(() => undefined)
    packing.push(task)
  }
  const corpora = await stage('Computing features', packing)
  for (const corpus of corpora) checkTrainable(corpus, true)

  const running = pending.flatMap((position, index) => {
    const corpus = corpora[index]!
    state.dataSets[position] ??= { size: sizeOf(corpus), batches: {} }
    return unfinished(position).map(async (batch) => {
      state.dataSets[position]!.batches[batch.name] = await workers.call('run', { corpus, batch, settings })
      await save()
    })
  })
  await stage('Training and tuning', running)

  for (const [position, { name, train, test }] of dataSets.entries()) {
    const saved = state.dataSets[position]!
    const seeds = seedsOf(settings).filter((seed) => !saved.seeds?.[seed])
    if (seeds.length === 0) continue
    const parsed = await parseHeldOut([...train, ...test], { progress })
    const parts = { fit: [], heldOut: parsed.slice(0, train.length), test: parsed.slice(train.length) }
    const corpus = await workers.call('pack', { parts, settings: packSettings, uses: undefined })
    const repeats = seeds.map(async (seed) => {
      const runs = await workers.call('repeat', { corpus, settings: { ...settings, seed } })
      saved.seeds = { ...saved.seeds, [seed]: runs }
      await save()
    })
    await stage(`Running ${name} with each seed`, repeats)
  }
}

/** Runs whatever part of Ng's grid the state file does not already hold. The result does not depend on `jobs`. */
export async function runGrid(job: GridJob): Promise<GridResult> {
  const { settings, progress } = job
  progress('Reading', 0)
  const dataSets: DataSet[] = []
  for (const spec of job.dataSets) dataSets.push(await loadDataSet(spec, job))
  const scored = dataSets.flatMap(({ test }) => test.map(({ document }) => document))
  const specs = settings.definiteness ? job.unlabelled : []
  const unlabelled = specs.length > 0 ? sample(await loadUnlabelled(specs, scored, job.onWarning), job.limit) : []
  const state = await openState(job.stateFile, await fingerprintOf(dataSets, unlabelled, job))
  const workers = startWorkers<typeof tasks>(workerBeside(import.meta.url), job.jobs)
  try {
    await finishGrid(dataSets, unlabelled, state, workers, job)
  } finally {
    await workers.close()
  }
  return {
    version: GRID_VERSION,
    settings: { ...settings, unlabelled: specs },
    dataSets: dataSets.map(({ name }, position) => {
      progress('Testing significance', position / dataSets.length)
      const { size, batches, seeds } = state.dataSets[position]!
      const spread = settings.seeds ? { spread: spreadOf(seedsOf(settings).map((seed) => seeds![seed]!)) } : {}
      return { ...summarise(name, size, Object.values(batches).flat(), settings), ...spread }
    }),
  }
}
