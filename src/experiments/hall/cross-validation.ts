import type { Evidence } from '../../engines/bayes/evidence.ts'
import type { Link, Scorer } from '../../resolve/loop.ts'
import type { Trial } from '../../resolve/tuner.ts'
import { type Figures, pool } from '../../score/counts.ts'
import { overlapOf } from '../../score/overlap.ts'
import { randomizationTest } from '../../score/significance.ts'
import { type Tally, tally } from '../../score/tally.ts'
import { solve, tuneThreshold } from '../../train/bayes/example.ts'
import { deviationOf, meanOf } from '../figures.ts'
import { type Accuracy, accuracyOf, countVerdicts, tuneForAccuracy, verdictOf } from './accuracy.ts'
import type { Fold, Sample } from './corpus.ts'

/** `trainedOn` is given for a training document: for each of its phrases, whether it refers back. */
type ScorerMaker = (evidence: Evidence, trainedOn?: readonly boolean[]) => Scorer

export interface System {
  train(fold: Fold): ScorerMaker
  /** In order of preference. */
  readonly thresholds: readonly number[]
  readonly tunedFor: 'vilain' | 'accuracy'
}

export interface Trained {
  readonly scorerFor: ScorerMaker
  readonly threshold: number
  /** Empty if there was only one threshold. */
  readonly trials: readonly Trial<number, number>[]
}

const METRIC_NAMES = ['muc', 'bcub', 'bcubPlain', 'predications', 'predicationsPlain'] as const
type MetricName = (typeof METRIC_NAMES)[number]

/** How one held-out document went. */
export interface Outcome {
  readonly fold: number
  readonly sample: Sample
  readonly tally: Tally<MetricName>
  /** The links that were made with the key's history. */
  readonly links: readonly (Link | undefined)[]
}

export interface Run {
  /** One for each fold. */
  readonly models: readonly Trained[]
  readonly outcomes: readonly Outcome[]
}

function trainOn(fold: Fold, { train, thresholds, tunedFor }: System): Trained {
  const scorerFor = train(fold)
  if (thresholds.length === 1) return { scorerFor, threshold: thresholds[0]!, trials: [] }
  const exercises = fold.tuning.map((example) => ({ example, scorer: scorerFor(example.evidence, example.anaphoric) }))
  const { best, trials } = (tunedFor === 'vilain' ? tuneThreshold : tuneForAccuracy)(exercises, thresholds)
  return { scorerFor, threshold: best.setting, trials }
}

export function testOn(folds: readonly Fold[], modelFor: (fold: number, sample: Sample) => Trained): Outcome[] {
  return folds.flatMap(({ test }, fold) =>
    test.map((sample) => {
      const { scorerFor, threshold } = modelFor(fold, sample)
      const exercise = { example: sample, scorer: scorerFor(sample.evidence) }
      const overlap = overlapOf(sample.classes, solve(exercise, threshold).entities)
      const { links } = solve(exercise, threshold, sample.classOf)
      return { fold, sample, tally: tally(overlap, METRIC_NAMES), links }
    }),
  )
}

export function crossValidate(folds: readonly Fold[], system: System): Run {
  const models = folds.map((fold) => trainOn(fold, system))
  return { models, outcomes: testOn(folds, (fold) => models[fold]!) }
}

function byFold(outcomes: readonly Outcome[]): Outcome[][] {
  const folds: Outcome[][] = []
  for (const outcome of outcomes) {
    folds[outcome.fold] ??= []
    folds[outcome.fold]!.push(outcome)
  }
  return folds
}

function pooledFigures(outcomes: readonly Outcome[], metric: MetricName): Figures {
  return pool(outcomes.map((outcome) => outcome.tally[metric]))
}

/** Counts are pooled within a fold, and the folds' figures are averaged, as Hall does. */
export function meanFigures(outcomes: readonly Outcome[], metric: MetricName = 'muc'): Figures {
  const folds = byFold(outcomes).map((fold) => pooledFigures(fold, metric))
  const mean = (figure: keyof Figures): number => meanOf(folds, (fold) => fold[figure])
  return { recall: mean('recall'), precision: mean('precision'), f1: mean('f1') }
}

export function verdictsIn(outcomes: readonly Outcome[]) {
  return countVerdicts(
    outcomes.flatMap(({ sample, links }) => links.map((link, phrase) => verdictOf(sample, phrase, link))),
  )
}

/** Fractions of 1, as means over the folds. */
export interface Scores extends Readonly<Record<Exclude<MetricName, 'muc'>, Figures>> {
  readonly vilain: Figures & {
    readonly geometricMean: number
    readonly f1ByFold: readonly number[]
    /** The sample standard deviation of `f1ByFold`. */
    readonly deviation: number
    /** F from the counts of all documents together. */
    readonly pooledF1: number
  }
  readonly accuracy: Accuracy
  readonly thresholdByFold: readonly number[]
}

export function scoresOf({ models, outcomes }: Run): Scores {
  const folds = byFold(outcomes)
  const vilain = meanFigures(outcomes)
  const vilainByFold = folds.map((fold) => pooledFigures(fold, 'muc'))
  const accuracies = folds.map((fold) => accuracyOf(verdictsIn(fold)))
  const accuracy = (figure: keyof Accuracy): number => meanOf(accuracies, (fold) => fold[figure])
  return {
    vilain: {
      ...vilain,
      geometricMean: meanOf(vilainByFold, ({ precision, recall }) => Math.sqrt(precision * recall)),
      f1ByFold: vilainByFold.map(({ f1 }) => f1),
      deviation: deviationOf(vilainByFold.map(({ f1 }) => f1)),
      pooledF1: pooledFigures(outcomes, 'muc').f1,
    },
    bcub: meanFigures(outcomes, 'bcub'),
    bcubPlain: meanFigures(outcomes, 'bcubPlain'),
    predications: meanFigures(outcomes, 'predications'),
    predicationsPlain: meanFigures(outcomes, 'predicationsPlain'),
    accuracy: { all: accuracy('all'), anaphoric: accuracy('anaphoric'), new: accuracy('new') },
    thresholdByFold: models.map(({ threshold }) => threshold),
  }
}

const RANDOMIZATION_TRIALS = 999

/** The chance of so large a difference in mean Vilain F if two systems were interchangeable. */
export function significanceOf(first: Run, second: Run, seed: number): number {
  return randomizationTest(first.outcomes, second.outcomes, meanFigures, { trials: RANDOMIZATION_TRIALS, seed }).f1
}
