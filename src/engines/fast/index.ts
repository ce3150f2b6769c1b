import { contextOf } from '../../discourse/context.ts'
import type { Decision } from '../../document/result.ts'
import { supervise } from '../../document/steps.ts'
import type { LoadedModel } from '../../learn/model-file.ts'
import { findMentions, isDoubtful } from '../../mentions/find.ts'
import { type Engine, type EngineContext, withKnown } from '../../resolve/engine.ts'
import { FAST_1 } from '../../resolve/version-1.ts'
import { linkWithModel } from './link.ts'
import { fastFromModel } from './model.ts'
import { profilesOf } from './profile.ts'
import type { Ranking } from './ranker.ts'

const RIVALS_SHOWN = 3

export const shippedModel = (): URL => new URL('../../../models/fast.model', import.meta.url)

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

export async function loadEngine(file: LoadedModel, { describer }: EngineContext): Promise<Engine> {
  const model = fastFromModel(file)
  return {
    name: 'fast',
    model: file.id,
    threshold: model.threshold,
    async resolve(document, request) {
      const describe = describer(document)
      const found = (request.mentions ?? findMentions(document)).map(describe)
      const { phrases, known } = withKnown(found, request.known, describe)
      const anaphoricity = new Float32Array(phrases.length)
      const decisions: Decision<number>[] | undefined = request.explain ? [] : undefined
      const threshold = request.threshold ?? model.threshold
      const context = contextOf(document)
      const steps = linkWithModel(
        context,
        profilesOf(context, phrases, FAST_1.interpret, known),
        { ...model, threshold },
        {
          known,
          onRanked(mention, ranking, linked) {
            anaphoricity[mention] = 1 - ranking.newProbability
            decisions?.push(decisionOf(mention, ranking, linked))
          },
        },
      )
      const linking = await supervise(steps, request)
      const doubtful = new Set(
        request.mentions ? [] : phrases.flatMap(({ head }, mention) => (isDoubtful(document, head) ? [mention] : [])),
      )
      return { phrases, linking, known, doubtful, anaphoricity, decisions }
    },
    async dispose() {},
  }
}
