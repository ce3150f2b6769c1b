import { logit } from '../../learn/logistic.ts'
import { maxentScorer } from '../../learn/maxent.ts'
import { predictsPositive } from '../../learn/ripper/rules.ts'
import type { RowModel } from '../../learn/row-classifier.ts'
import type { AnaphoricityRows } from './features/document.ts'

/** An anaphoricity classifier and how its verdict is reached. */
export interface Judge {
  readonly model: RowModel
  /** Ng's t: maximum entropy calls a phrase new exactly when that has at least this probability. */
  readonly threshold: number
  /** Whether a phrase that repeats a string or is an alias is anaphoric whatever the classifier says. */
  readonly bypass: boolean
}

/** Makes a function that gives, for each markable, 1 if it is judged anaphoric. */
export function verdictsOf({ model, threshold, bypass }: Judge): (rows: AnaphoricityRows) => Uint8Array {
  let isAnaphoric: (codes: Uint8Array, offset: number) => boolean
  if (model.learner === 'ripper') {
    isAnaphoric = (codes, offset) => predictsPositive(model, codes, offset)
  } else {
    // In log-odds, so that no probability is rounded to 1 and at t = 1 every phrase passes.
    const least = -logit(threshold)
    const logOdds = maxentScorer(model)
    isAnaphoric = (codes, offset) => logOdds(codes, offset) > least
  }
  return ({ codes, width, repeats }) =>
    repeats.map((repeat, index) => Number((bypass && repeat === 1) || isAnaphoric(codes, index * width)))
}
