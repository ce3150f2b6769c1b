import { ANAPHORICITY_FEATURES } from '../../engines/pairwise/features/anaphoricity.ts'
import type { Counts, Figures } from '../../score/counts.ts'
import { CONLL_METRICS, poolConll } from '../../score/tally.ts'
import { outcomeOf, talliesOf } from '../../train/pairwise/outcome.ts'
import type { PackedCorpus, PackedDocument } from '../../train/pairwise/pack.ts'
import { DEFAULT_PARAMETER, type System } from '../../train/pairwise/system.ts'
import { type SystemTrainer, systemTrainer, type TrainedSystem } from '../../train/pairwise/trainer.ts'
import { type Batch, FAMILIES, type GridSettings, type SystemSpec } from './plan.ts'

/** MUC scores at one cost ratio or threshold, with classifiers trained on two thirds of the training documents. */
export interface CurvePoint {
  readonly parameter: number
  readonly heldOut: Figures
  readonly test: Figures
}

/** Of one document's noun phrases, how many the anaphoricity classifier judged, and how many rightly. */
export interface Verdicts {
  readonly judged: number
  readonly right: number
  /** The same, among those that open with "the". */
  readonly definites: number
  readonly definitesRight: number
}

/** One system's results, document by document. Plain JSON. */
export interface Run extends SystemSpec {
  readonly parameter: number | null
  readonly muc: readonly Counts[]
  readonly conll: number
  readonly verdicts: readonly Verdicts[]
  /** For a tuned system, in ascending order. */
  readonly curve: readonly CurvePoint[]
}

const DEFINITE_COLUMN = ANAPHORICITY_FEATURES.findIndex(({ name }) => name === 'DEFINITE')

function checkVerdicts(trained: TrainedSystem, document: PackedDocument): Verdicts {
  const { rows, anaphoric } = document
  const right = trained.verdicts(document).map((verdict, index) => Number(verdict === anaphoric[index]))
  const definites = right.filter((_, index) => rows.codes[index * rows.width + DEFINITE_COLUMN] === 1)
  const sum = (flags: Uint8Array): number => flags.reduce((count, flag) => count + flag, 0)
  return { judged: right.length, right: sum(right), definites: definites.length, definitesRight: sum(definites) }
}

export function trainSystem(trainer: SystemTrainer, spec: SystemSpec, { retrain }: GridSettings) {
  const { coupling, isTuned } = FAMILIES[spec.family]
  const system: System = { ...spec, coupling, anaphoricityLearner: spec.anaphoricityLearner ?? 'maxent' }
  const tuning = isTuned ? trainer.tune(system, 'muc') : undefined
  const parameter = tuning?.best.setting ?? DEFAULT_PARAMETER[system.anaphoricityLearner]
  return { system, tuning, parameter, trained: trainer.train(system, isTuned && !retrain ? 'fit' : 'all', parameter) }
}

function runSystem(trainer: SystemTrainer, { test }: PackedCorpus, spec: SystemSpec, settings: GridSettings): Run {
  const { system, tuning, parameter, trained } = trainSystem(trainer, spec, settings)
  const { coupling } = system
  const tallies = talliesOf(test, test.map(trained.resolve), CONLL_METRICS)
  const curve = (tuning?.trials ?? []).map(({ setting, outcome }) => ({
    parameter: setting,
    heldOut: outcome,
    test: outcomeOf('muc', test, test.map(trainer.train(system, 'fit', setting).resolve)),
  }))
  return {
    ...spec,
    parameter: coupling === 'none' ? null : parameter,
    muc: tallies.map(({ muc }) => muc),
    conll: poolConll(tallies).f1,
    verdicts: coupling === 'none' ? [] : test.map((document) => checkVerdicts(trained, document)),
    curve: curve.sort((a, b) => a.parameter - b.parameter),
  }
}

export function runBatch(corpus: PackedCorpus, { specs }: Batch, settings: GridSettings): Run[] {
  const trainer = systemTrainer(corpus, settings)
  return specs.map((spec) => runSystem(trainer, corpus, spec, settings))
}
