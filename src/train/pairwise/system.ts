import type { Coupling } from '../../engines/pairwise/model.ts'
import type { Learner } from '../../learn/row-classifier.ts'
import { grid } from '../../resolve/tuner.ts'

/** One of the systems of Ng (2004), less its cost ratio or threshold. */
export interface System {
  /** `rules` is the resolver behind RULE_RESOLVE, which learns nothing and so takes no feature. */
  readonly learner: Learner | 'rules'
  readonly coupling: Coupling
  readonly anaphoricityLearner: Learner
  /** Whether the anaphoricity features include definite probability. */
  readonly definiteness: boolean
}

/** The parameter is RIPPER's cost ratio, or maximum entropy's threshold. A higher one calls more phrases anaphoric. */
export const DEFAULT_PARAMETER: Readonly<Record<Learner, number>> = { ripper: 1, maxent: 0.5 }

const GRIDS: Readonly<Record<Learner, readonly number[]>> = {
  ripper: [...grid(10, 2, -1).map((inverse) => 1 / inverse), ...grid(1, 10, 1)],
  maxent: grid(0.05, 1, 0.05),
}

/** Ng's 19 cost ratios or 20 thresholds. Those nearer the default come first, and so win ties. */
export function parameterGrid(learner: Learner): number[] {
  const values = GRIDS[learner]
  const stepsAway = (value: number): number =>
    Math.abs(values.indexOf(value) - values.indexOf(DEFAULT_PARAMETER[learner]))
  return values.toSorted((a, b) => stepsAway(a) - stepsAway(b))
}

/** `cr=1/3`, `cr=4` or `t=0.65`. */
export function parameterText(learner: Learner, value: number): string {
  if (learner === 'maxent') return `t=${value}`
  return value < 1 ? `cr=1/${Number((1 / value).toFixed(2))}` : `cr=${value}`
}
