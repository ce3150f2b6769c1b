import type { LinearModel } from '../../learn/logistic-regression.ts'
import type { RowModel } from '../../learn/row-classifier.ts'
import type { NameWeights } from '../../resolve/engine.ts'
import type { UseCounts, Uses } from './features/definiteness.ts'
import type { FeatureSetName } from './features/pair.ts'
import type { Judge } from './judge.ts'
import type { Search } from './search.ts'

export const PAIRWISE_VERSION = 1

/** How the anaphoricity verdict reaches the resolver: not at all, as a filter, or as one more pair feature. */
export const COUPLINGS = ['none', 'constraint', 'feature'] as const
export type Coupling = (typeof COUPLINGS)[number]

export interface PairSettings extends Search {
  readonly features: FeatureSetName
}

export type StoredUses = Readonly<Record<keyof UseCounts, readonly (readonly [item: string, uses: Uses])[]>>

/** The `parameters` of a pairwise model file. */
export interface PairwiseModel extends PairSettings {
  readonly pairModel: RowModel
  readonly coupling: Coupling
  /** Present even where it takes no part in linking, so that every model can say how likely a phrase is to be new. */
  readonly judge: Judge
  /** Present if the judge's features include definite probability. */
  readonly uses?: StoredUses | undefined
  /** Turns `confidenceInputs` into the log-odds that a link is right. */
  readonly confidence: LinearModel
  /** Absent from the first release's models, which take the weights of version 1. */
  readonly nameWeights?: NameWeights | undefined
}

/**
 * The pair classifier learns only from phrases that have an antecedent, so its own probability is too high for others.
 * What anaphoricity says of the phrase makes up for that.
 */
export function confidenceInputs(pairLogOdds: number, anaphoricityLogOdds: number): number[] {
  return [pairLogOdds, anaphoricityLogOdds]
}

export const restoreUses = ({ phrases, heads }: StoredUses): UseCounts => ({
  phrases: new Map(phrases),
  heads: new Map(heads),
})
