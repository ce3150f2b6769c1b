import type { Learner } from '../../learn/row-classifier.ts'
import { type Figures, fractionOf, type Metric, pool } from '../../score/counts.ts'
import { type ByFigure, randomizationTest } from '../../score/significance.ts'
import { PARTS, type PackedCorpus } from '../../train/pairwise/pack.ts'
import { sumOf } from '../figures.ts'
import type { CurvePoint, Run, Verdicts } from './batch.ts'
import { type GridSettings, rankOf, type SystemSpec } from './plan.ts'

/** A system's MUC F with each seed, and that less its baseline's with the same seed. */
export interface Spread extends SystemSpec {
  readonly f1: readonly number[]
  readonly gains: readonly number[]
}

/** Version of the JSON that `experiment ng` prints. */
export const GRID_VERSION = 1

export interface DataSetSize {
  readonly documents: Readonly<Record<(typeof PARTS)[number], number>>
  readonly trainingPairs: number
  readonly positivePairs: number
  /** The noun phrases extracted from the test documents, and how many of them are anaphoric. */
  readonly markables: number
  readonly anaphoric: number
}

export interface SystemResult extends SystemSpec {
  /** The cost ratio or threshold; `null` for a baseline. */
  readonly parameter: number | null
  readonly muc: Metric
  readonly conll: number
  /** Against the baseline with the same coreference learner; `null` for a baseline. */
  readonly p: ByFigure<number> | null
  /** With definite probability: against the same system without it. */
  readonly pWithout: ByFigure<number> | null
  readonly curve: readonly CurvePoint[]
}

/** The accuracy of the default anaphoricity classifier, over all noun phrases and over those that open with "the". */
export interface AccuracyResult {
  readonly learner: Learner
  readonly phrases: 'all' | 'definite'
  readonly accuracy: number
  readonly withDefiniteness: { readonly accuracy: number; readonly p: number } | null
}

export interface DataSetResult extends DataSetSize {
  readonly name: string
  readonly systems: readonly SystemResult[]
  readonly anaphoricity: readonly AccuracyResult[]
  /** Present with `seeds`. */
  readonly spread?: readonly Spread[]
}

export interface GridResult {
  readonly version: number
  readonly settings: GridSettings & { readonly unlabelled: readonly string[] }
  readonly dataSets: readonly DataSetResult[]
}

export function sizeOf(corpus: PackedCorpus): DataSetSize {
  const { fit, heldOut, test } = corpus
  const pairs = [...fit, ...heldOut].map(({ trainingPairs }) => trainingPairs)
  return {
    documents: Object.fromEntries(PARTS.map((part) => [part, corpus[part].length])) as DataSetSize['documents'],
    trainingPairs: sumOf(pairs, ({ patterns }) => patterns.length),
    positivePairs: sumOf(pairs, ({ offsets }) => new Set(offsets).size - 1),
    markables: sumOf(test, ({ rows }) => rows.size),
    anaphoric: sumOf(test, ({ anaphoric }) => anaphoric.filter(Boolean).length),
  }
}

export function findSystem<E extends SystemSpec>(systems: readonly E[], wanted: SystemSpec): E | undefined {
  return systems.find((system) => rankOf(system) === rankOf(wanted))
}

export function baselineOf<E extends SystemSpec>(systems: readonly E[], { learner }: SystemSpec): E {
  return findSystem(systems, { family: 'Baseline', learner, anaphoricityLearner: null, definiteness: false })!
}

function accuracyOn(phrases: AccuracyResult['phrases']): (documents: readonly Verdicts[]) => Figures {
  const [earned, possible] =
    phrases === 'all' ? (['right', 'judged'] as const) : (['definitesRight', 'definites'] as const)
  return (documents) => {
    const accuracy = fractionOf({
      earned: sumOf(documents, (counts) => counts[earned]),
      possible: sumOf(documents, (counts) => counts[possible]),
    })
    return { recall: accuracy, precision: accuracy, f1: accuracy }
  }
}

function accuracies(runs: readonly Run[], settings: GridSettings): AccuracyResult[] {
  const defaults = runs.filter(
    ({ family, learner, definiteness }) => family === 'CBLO' && learner === 'ripper' && !definiteness,
  )
  return defaults.flatMap((plain) =>
    (['all', 'definite'] as const).map((phrases) => {
      const statistic = accuracyOn(phrases)
      const extended = findSystem(runs, { ...plain, definiteness: true })
      return {
        learner: plain.anaphoricityLearner!,
        phrases,
        accuracy: statistic(plain.verdicts).f1,
        withDefiniteness: extended
          ? {
              accuracy: statistic(extended.verdicts).f1,
              p: randomizationTest(plain.verdicts, extended.verdicts, statistic, settings).f1,
            }
          : null,
      }
    }),
  )
}

/** Pools each system's documents, and tests it against its baseline. */
export function summarise(
  name: string,
  size: DataSetSize,
  unordered: readonly Run[],
  settings: GridSettings,
): DataSetResult {
  const runs = unordered.toSorted((a, b) => rankOf(a) - rankOf(b))
  const systems = runs.map((run): SystemResult => {
    const { verdicts, muc, ...kept } = run
    const against = (other: Run): ByFigure<number> => randomizationTest(other.muc, muc, pool, settings)
    return {
      ...kept,
      muc: pool(muc),
      p: run.family === 'Baseline' ? null : against(baselineOf(runs, run)),
      pWithout: run.definiteness ? against(findSystem(runs, { ...run, definiteness: false })!) : null,
    }
  })
  return { name, ...size, systems, anaphoricity: accuracies(runs, settings) }
}
