import type { FeatureSetName } from '../../engines/pairwise/features/pair.ts'
import type { Variant } from '../../engines/pairwise/search.ts'
import type { Coupling, System } from '../../engines/pairwise/system.ts'
import { LEARNERS, type Learner } from '../../learn/row-classifier.ts'
import type { LearningSettings } from '../../train/pairwise/workshop.ts'

export interface GridSettings extends LearningSettings {
  readonly features: FeatureSetName
  readonly variant: Variant
  /** Whether a tuned system is trained again on all the training documents. Ng seems not to have. */
  readonly retrain: boolean
  /** Whether to add the systems whose anaphoricity features include definite probability. */
  readonly definiteness: boolean
  /** Of the randomisation test. */
  readonly trials: number
}

/** Constraint-based or feature-based, locally or globally optimised. */
export const FAMILIES = {
  Baseline: { coupling: 'none', isTuned: false },
  CBLO: { coupling: 'constraint', isTuned: false },
  FBLO: { coupling: 'feature', isTuned: false },
  CBGO: { coupling: 'constraint', isTuned: true },
  FBGO: { coupling: 'feature', isTuned: true },
} as const satisfies Record<string, { coupling: Coupling; isTuned: boolean }>
export type Family = keyof typeof FAMILIES

export interface Entrant {
  readonly family: Family
  readonly learner: System['learner']
  /** `null` for a baseline. */
  readonly anaphoricityLearner: Learner | null
  readonly definiteness: boolean
}

/** Systems that share classifiers. One worker runs them together, and an interrupted grid resumes between batches. */
export interface Batch {
  readonly name: string
  readonly entrants: readonly Entrant[]
}

export function batchesOf({ definiteness }: Pick<GridSettings, 'definiteness'>): Batch[] {
  const batch = (
    families: readonly Family[],
    learners: readonly Entrant['learner'][],
    anaphoricityLearner: Learner | null,
    extended = false,
  ): Batch => ({
    name: [...families, ...learners, 'by', anaphoricityLearner ?? 'none', ...(extended ? ['definiteness'] : [])].join(
      '-',
    ),
    entrants: families.flatMap((family) =>
      learners.map((learner) => ({ family, learner, anaphoricityLearner, definiteness: extended })),
    ),
  })
  // The longest come first, so that the workers finish together.
  return [
    ...LEARNERS.flatMap((judge) => LEARNERS.map((learner) => batch(['FBLO', 'FBGO'], [learner], judge))),
    ...(definiteness ? LEARNERS.map((judge) => batch(['CBLO', 'CBGO'], LEARNERS, judge, true)) : []),
    ...LEARNERS.map((judge) => batch(['CBLO', 'CBGO'], [...LEARNERS, 'rules'], judge)),
    batch(['Baseline'], [...LEARNERS, 'rules'], null),
  ]
}

/** The order of Ng's table. */
export function compareEntrants(a: Entrant, b: Entrant): number {
  const rankOf = ({ family, learner, anaphoricityLearner, definiteness }: Entrant): number[] => [
    Number(definiteness),
    Number(learner === 'rules'),
    Object.keys(FAMILIES).indexOf(family),
    Number(learner === 'maxent'),
    Number(anaphoricityLearner === 'maxent'),
  ]
  const other = rankOf(b)
  return (
    rankOf(a)
      .map((rank, level) => rank - other[level]!)
      .find((order) => order !== 0) ?? 0
  )
}

/** One of the 2 baselines and 16 systems of the paper. */
export const isInPaper = ({ learner, definiteness }: Entrant): boolean => learner !== 'rules' && !definiteness
