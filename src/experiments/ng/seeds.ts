import { seededRandom, shuffled } from '../../learn/random.ts'
import type { Table } from '../../report/page.ts'
import { outcomeOf } from '../../train/pairwise/outcome.ts'
import { type PackedCorpus, splitTraining } from '../../train/pairwise/pack.ts'
import { systemTrainer } from '../../train/pairwise/trainer.ts'
import { deviationOf, meanOf, percent, signed } from '../figures.ts'
import { trainSystem } from './batch.ts'
import { batchesOf, type GridSettings, LEARNER_NAMES, rankOf, type SystemSpec } from './plan.ts'
import { baselineOf, type Spread } from './result.ts'

/** A system's MUC F on the test documents, with one seed. */
export interface SeedRun extends SystemSpec {
  readonly f1: number
}

/** Those that Ng's conclusions compare. */
export const REPEATED: readonly SystemSpec[] = batchesOf({ definiteness: false })
  .flatMap(({ specs }) => specs)
  .sort((a, b) => rankOf(a) - rankOf(b))

/**
 * Runs the systems again. Maximum entropy draws no random numbers, so the seed decides which third of the documents is
 * tuned on, besides RIPPER's splits. Any may be, so `packed` has them all as `heldOut`.
 */
export function runSeed(packed: PackedCorpus, settings: GridSettings, specs = REPEATED): SeedRun[] {
  const { heldOut, test } = packed
  const trainer = systemTrainer(
    { ...packed, ...splitTraining(shuffled(heldOut, seededRandom(settings.seed))) },
    settings,
  )
  return specs.map((spec) => {
    const { trained } = trainSystem(trainer, spec, settings)
    return { ...spec, f1: outcomeOf('muc', test, test.map(trained.resolve)).f1 }
  })
}

/** `seeds` has the runs of each seed, all in one order. */
export function spreadOf(seeds: readonly (readonly SeedRun[])[]): Spread[] {
  return seeds[0]!.map((spec, place) => ({
    ...spec,
    f1: seeds.map((runs) => runs[place]!.f1),
    gains: seeds.map((runs) => runs[place]!.f1 - baselineOf(runs, spec).f1),
  }))
}

export function spreadTable(name: string, spread: readonly Spread[]): Table {
  const row = ({ family, learner, anaphoricityLearner, f1, gains }: Spread): string[] => {
    const change = [
      signed(meanOf(gains, Number)),
      percent(deviationOf(gains)),
      ...[Math.min(...gains), Math.max(...gains)].map(signed),
    ]
    const names = [family, LEARNER_NAMES[learner], anaphoricityLearner ? LEARNER_NAMES[anaphoricityLearner] : '']
    return [
      ...names,
      percent(meanOf(f1, Number)),
      percent(deviationOf(f1)),
      ...change.map((cell) => (anaphoricityLearner ? cell : '')),
    ]
  }
  return {
    caption: `${name}: F over ${spread[0]!.f1.length} seeds, and its change from the baseline`,
    header: ['System', 'L', 'Anaphoricity', 'Mean F', 'SD', 'Mean change', 'SD', 'Least', 'Most'],
    rows: spread.map(row),
    textColumns: 3,
  }
}
