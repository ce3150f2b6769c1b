import { contextOf } from '../../discourse/context.ts'
import { interpret } from '../../discourse/interpretation.ts'
import { mapInSteps, stage, supervise } from '../../document/steps.ts'
import type { LoadedModel } from '../../learn/model-file.ts'
import { findMentions } from '../../mentions/find.ts'
import { type Engine, type EngineContext, withKnown } from '../../resolve/engine.ts'
import { linkMentionsOf } from '../../resolve/entity-model.ts'
import { fastFromModel } from './model.ts'
import { profilesOf } from './profile.ts'
import { doubtfulAmong, isSurelyNew, scoreMentions } from './scoring.ts'
import { linkAsVersion1 } from './version-1.ts'

/** The ranker's part of the time. */
const RANKING_SHARE = 0.7

export const shippedModel = (): URL => new URL('../../../models/fast.model', import.meta.url)

export async function loadEngine(file: LoadedModel, { describer }: EngineContext): Promise<Engine> {
  const model = fastFromModel(file)
  const own = 'linking' in model ? model.linking.threshold : model.threshold
  return {
    name: 'fast',
    model: file.id,
    threshold: own,
    async resolve(document, request) {
      const describe = describer(document)
      const found = await supervise(
        mapInSteps(request.mentions ?? findMentions(document), describe),
        stage(request, 0, 0),
      )
      const { phrases, known } = withKnown(found, request.known, describe)
      const doubtful = doubtfulAmong(document, request.mentions ? [] : phrases)
      const { explain, threshold = own } = request
      const context = contextOf(document)
      if (!('linking' in model)) {
        const steps = linkAsVersion1(context, { phrases, known, doubtful }, { ...model, threshold }, explain)
        return supervise(steps, request)
      }
      const claims = profilesOf(context, phrases, interpret, known)
      const scoring = scoreMentions(context, claims, model, { known, doubtful })
      const scored = await supervise(scoring, stage(request, 0, RANKING_SHARE))
      const linking = linkMentionsOf(scored, { ...model.linking, threshold }, { explain, claims, isSurelyNew })
      return supervise(linking, stage(request, RANKING_SHARE, 1))
    },
    async dispose() {},
  }
}
