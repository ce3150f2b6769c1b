import type { FeatureSetName } from '../../engines/pairwise/features/pair.ts'
import type { Coupling } from '../../engines/pairwise/model.ts'
import type { Variant } from '../../engines/pairwise/search.ts'
import { LEARNERS, type Learner } from '../../learn/row-classifier.ts'
import type { System } from '../../train/pairwise/system.ts'
import type { LearningSettings } from '../../train/pairwise/trainer.ts'

/** Corpora or paths, as `loadCorpus` takes them. */
export interface DataSetSpec {
  readonly name: string
  readonly train: readonly string[]
  readonly test: readonly string[]
}

/** They stand in for the three parts of ACE that Ng used. */
export const DATA_SETS: readonly DataSetSpec[] = [
  { name: 'gum-written', train: ['gum:train:written'], test: ['gum:dev:written', 'gum:test:written'] },
  { name: 'gum-spoken', train: ['gum:train:spoken'], test: ['gum:dev:spoken', 'gum:test:spoken'] },
  { name: 'litbank', train: ['litbank:train'], test: ['litbank:dev', 'litbank:test'] },
]
export const UNLABELLED = ['tne:train', 'ewt:train']

export interface GridSettings extends LearningSettings {
  readonly features: FeatureSetName
  readonly variant: Variant
  /** Whether a tuned system is trained again on all the training documents. Ng seems not to have. */
  readonly retrain: boolean
  /** Whether to add the systems whose anaphoricity features include definite probability. */
  readonly definiteness: boolean
  /** Of the randomisation test. */
  readonly trials: number
  /** With how many seeds, from `seed` up, the systems are run again to show their spread. */
  readonly seeds?: number | undefined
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

export interface SystemSpec {
  readonly family: Family
  readonly learner: System['learner']
  /** `null` for a baseline. */
  readonly anaphoricityLearner: Learner | null
  readonly definiteness: boolean
}

/** Systems that share classifiers. One worker runs them together, and an interrupted grid resumes between batches. */
export interface Batch {
  readonly name: string
  readonly specs: readonly SystemSpec[]
}

export function batchesOf({ definiteness }: Pick<GridSettings, 'definiteness'>): Batch[] {
  const batch = (
    families: readonly Family[],
    learners: readonly SystemSpec['learner'][],
    anaphoricityLearner: Learner | null,
    extended = false,
  ): Batch => ({
    name: [...families, ...learners, 'by', anaphoricityLearner ?? 'none', ...(extended ? ['definiteness'] : [])].join(
      '-',
    ),
    specs: families.flatMap((family) =>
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

/** A system's place in the order of Ng's table: digits, the most significant first. */
export function rankOf({ family, learner, anaphoricityLearner, definiteness }: SystemSpec): number {
  const place = Object.keys(FAMILIES).indexOf(family)
  const digits = [definiteness, learner === 'rules', place, learner === 'maxent', anaphoricityLearner === 'maxent']
  return Number(digits.map(Number).join(''))
}

/** One of the 2 baselines and 16 systems of the paper. */
export const isInPaper = ({ learner, definiteness }: SystemSpec): boolean => learner !== 'rules' && !definiteness

export const LEARNER_NAMES: Readonly<Record<SystemSpec['learner'], string>> = {
  ripper: 'RIPPER',
  maxent: 'ME',
  rules: 'Rules',
}
