// A model of version 1 has no entity model: the ranker's own choice is the link, under the constraints of `FAST_1`.
import { Form } from '../../discourse/claims.ts'
import type { DocumentContext } from '../../discourse/context.ts'
import type { Decision } from '../../document/result.ts'
import type { Steps } from '../../document/steps.ts'
import { logit, sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds } from '../../learn/logistic-regression.ts'
import type { Resolution } from '../../resolve/engine.ts'
import { linkInSteps } from '../../resolve/loop.ts'
import { FAST_1 } from '../../resolve/version-1.ts'
import type { FastModel1 } from './model.ts'
import { profilesOf } from './profile.ts'
import { createRanker, type Ranking, scorerOf } from './ranker.ts'

const RIVALS_SHOWN = 3
const SLIVER = 1e-6
const boundedLogit = (probability: number): number => logit(Math.min(Math.max(probability, SLIVER), 1 - SLIVER))

/** What a link's confidence was fitted on: its odds, with a slope and an offset for names and for pronouns. */
function confidenceInputs(form: number, { entityProbability, newProbability }: Ranking): number[] {
  const odds = boundedLogit(entityProbability)
  const isName = Number(form === Form.name)
  const isPronoun = Number(form < Form.name)
  return [odds, boundedLogit(newProbability), isName, isName * odds, isPronoun, isPronoun * odds]
}

/** Hashed features have no names, so a decision shows only how the probability was shared out. */
function decisionOf(mention: number, ranking: Ranking, linked: boolean): Decision<number> {
  const rivals = ranking.options.map((antecedent, option) => ({
    antecedent,
    score: ranking.probabilities[option]!,
    factors: [],
  }))
  return {
    mention,
    antecedent: linked ? ranking.antecedent : null,
    anaphoricity: { probability: 1 - ranking.newProbability, factors: [] },
    rivals: rivals.sort((a, b) => b.score - a.score).slice(0, RIVALS_SHOWN),
  }
}

export function* linkAsVersion1(
  context: DocumentContext,
  found: Pick<Resolution, 'phrases' | 'known' | 'doubtful'>,
  model: FastModel1,
  explain = false,
): Steps<Resolution> {
  const { threshold, pronounBias, calibration } = model
  const profiles = profilesOf(context, found.phrases, FAST_1.interpret, found.known)
  const ranker = createRanker(context, profiles, scorerOf(model), { constraints: FAST_1 })
  const anaphoricity = new Float32Array(profiles.length)
  const decisions: Decision<number>[] | undefined = explain ? [] : undefined
  const linking = yield* linkInSteps<Ranking>({
    mentionCount: profiles.length,
    candidates: ranker.candidates,
    threshold,
    known: found.known,
    scorer(anaphor, candidates, discourse) {
      const ranking = ranker.scorer(anaphor, candidates, discourse)
      if (!ranking) return undefined
      const { form } = profiles[anaphor]!
      const score = sigmoid(boundedLogit(ranking.score) + (form <= Form.they ? pronounBias : 0))
      return { ...ranking, score, confidence: sigmoid(denseLogOdds(calibration, confidenceInputs(form, ranking))) }
    },
    onRead(mention, discourse, ranking, linked) {
      ranker.record(mention, discourse)
      if (!ranking) return
      anaphoricity[mention] = 1 - ranking.newProbability
      decisions?.push(decisionOf(mention, ranking, linked))
    },
  })
  return { ...found, linking, anaphoricity, decisions }
}
