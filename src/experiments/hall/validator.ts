import { estimate } from '../../engines/bayes/estimates.ts'
import type { EvidenceSettings } from '../../engines/bayes/evidence.ts'
import type { BayesSettings } from '../../engines/bayes/settings.ts'
import { Weigher } from '../../engines/bayes/weigher.ts'
import { countEvents } from '../../train/bayes/count.ts'
import { thresholdsBy } from '../../train/bayes/example.ts'
import { memoised } from '../../train/memoised.ts'
import { type Corpus, type Fold, foldsOf, type Protocol } from './corpus.ts'
import { crossValidate, type Run, type Scores, type System, scoresOf, significanceOf } from './cross-validation.ts'

export interface Row {
  readonly name: string
  readonly scores: Scores
  /** Against the full model's Vilain F, by approximate randomisation over documents; `null` for that model itself. */
  readonly p: number | null
}

/** Links each phrase to the nearest earlier one whose match it accepts. */
export function ruleSystem(accepts: (match: number) => boolean): System {
  return {
    tunedFor: 'vilain',
    thresholds: [0],
    train: () => (evidence) => (anaphor, candidates) => {
      const antecedent = candidates[evidence.matches(anaphor, candidates).findIndex(accepts)]
      return antecedent === undefined ? undefined : { antecedent, score: 1 }
    },
  }
}

export type CrossValidator = ReturnType<typeof crossValidator>

/** Runs the `full` model and changes to it on one corpus, all on the same folds. Nothing is counted or run twice. */
export function crossValidator(corpus: Corpus, full: BayesSettings, protocol: Protocol) {
  const foldsWith = memoised(
    (settings: EvidenceSettings) => foldsOf(corpus, settings, protocol),
    ({ badHeads, candidates, enclosing, coordination }) =>
      JSON.stringify([badHeads, candidates, enclosing, coordination]),
  )
  const countsIn = memoised(({ training }: Fold) => countEvents(training))
  const run = memoised(
    (settings: BayesSettings, tunedFor: System['tunedFor']): Run => {
      const train: System['train'] = (fold) => {
        const estimates = estimate(countsIn(fold), settings)
        return (evidence, trainedOn) => new Weigher(estimates, evidence, trainedOn).scorer
      }
      return crossValidate(foldsWith(settings), { train, tunedFor, thresholds: thresholdsBy(settings.thresholdStep) })
    },
    (...args) => JSON.stringify(args),
  )
  const folds = (change: Partial<EvidenceSettings> = {}): readonly Fold[] => foldsWith({ ...full, ...change })
  const bayes = (change: Partial<BayesSettings> = {}, tunedFor: System['tunedFor'] = 'vilain'): Run =>
    run({ ...full, ...change }, tunedFor)
  const row = (name: string, other: Run): Row => {
    return {
      name,
      scores: scoresOf(other),
      p: other === bayes() ? null : significanceOf(bayes(), other, protocol.seed),
    }
  }
  return { corpus, folds, bayes, row }
}
