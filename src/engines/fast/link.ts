import { Form } from '../../discourse/claims.ts'
import type { DocumentContext } from '../../discourse/context.ts'
import type { Steps } from '../../document/steps.ts'
import { logit, sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds } from '../../learn/logistic-regression.ts'
import { type Linking, linkInSteps } from '../../resolve/loop.ts'
import type { FastModel } from './model.ts'
import type { Profile } from './profile.ts'
import { createRanker, type Ranking, slotOf } from './ranker.ts'

const SLIVER = 1e-6
const boundedLogit = (probability: number): number => logit(Math.min(Math.max(probability, SLIVER), 1 - SLIVER))

/** What a link's confidence is fitted on: its odds, with a slope and an offset for names and for pronouns. */
export function confidenceInputs({ form }: Profile, { entityProbability, newProbability }: Ranking): number[] {
  const odds = boundedLogit(entityProbability)
  const isName = Number(form === Form.name)
  const isPronoun = Number(form < Form.name)
  return [odds, boundedLogit(newProbability), isName, isName * odds, isPronoun, isPronoun * odds]
}

export interface LinkOptions {
  readonly known?: ArrayLike<number> | undefined
  readonly onRanked?: ((mention: number, ranking: Ranking, linked: boolean) => void) | undefined
}

/** Runs the shared loop over one document's mentions with a trained model. */
export function linkWithModel(
  context: DocumentContext,
  profiles: readonly Profile[],
  model: FastModel,
  { known, onRanked }: LinkOptions = {},
): Steps<Linking> {
  const { weights, scale, threshold, pronounBias, calibration } = model
  const ranker = createRanker(context, profiles, ({ keys, length }) => {
    let sum = 0
    for (let feature = 0; feature < length; feature++) sum += weights[slotOf(keys[feature]!)]!
    return sum * scale
  })
  return linkInSteps<Ranking>({
    mentionCount: profiles.length,
    candidates: ranker.candidates,
    threshold,
    known,
    scorer(anaphor, candidates, discourse) {
      const ranking = ranker.scorer(anaphor, candidates, discourse)
      if (!ranking) return undefined
      const profile = profiles[anaphor]!
      const score = sigmoid(boundedLogit(ranking.score) + (profile.form <= Form.they ? pronounBias : 0))
      return { ...ranking, score, confidence: sigmoid(denseLogOdds(calibration, confidenceInputs(profile, ranking))) }
    },
    onRead(mention, discourse, ranking, linked) {
      ranker.record(mention, discourse)
      if (ranking) onRanked?.(mention, ranking, linked)
    },
  })
}
