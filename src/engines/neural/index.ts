import { AnaphoraError, messageOf, oneOf } from '../../document/error.ts'
import { stage, supervise } from '../../document/steps.ts'
import type { LoadedModel } from '../../learn/model-file.ts'
import { type Engine, type EngineContext, SCHEMES } from '../../resolve/engine.ts'
import { linkMentionsOf } from '../../resolve/entity-model.ts'
import { linkersOf, networkFromModel } from './model.ts'
import { openNetwork } from './network.ts'
import { loadRuntime } from './runtime.ts'
import { scoreDocument } from './scoring.ts'

/** The network's part of the time. */
const SCORING_SHARE = 0.98

export const shippedModel = (): URL => new URL('../../../models/neural.model', import.meta.url)

export async function loadEngine(loaded: LoadedModel, context: EngineContext): Promise<Engine> {
  const model = networkFromModel(loaded)
  // No function below may refer to `loaded` or `model`, or it would keep the file's bytes beside the runtime's copy.
  const { file } = loaded
  const [{ schemes, defaultScheme, id }, runtime] = await Promise.all([
    linkersOf(loaded, context),
    loadRuntime(context),
  ])
  const network = await openNetwork(model, runtime, context.threads).catch((cause) => {
    if (cause instanceof AnaphoraError) throw cause
    const message = `the ${runtime.name} build of ONNX Runtime cannot open this model: ${messageOf(cause)}`
    throw new AnaphoraError('runtime-failure', message, { file, cause })
  })
  const learnt = SCHEMES.filter((scheme) => schemes[scheme])
  return {
    name: 'neural',
    model: id,
    threshold: schemes[defaultScheme]!.threshold,
    schemes: learnt,
    runtime: runtime.name,
    async resolve(document, request) {
      const scheme = oneOf('scheme', request.scheme ?? defaultScheme, learnt)
      const settings = { ...schemes[scheme]!, threshold: request.threshold ?? schemes[scheme]!.threshold }
      const scoringRequest = { ...request, ...stage(request, 0, SCORING_SHARE), scheme }
      const scored = await scoreDocument(network, context.describer, document, scoringRequest)
      return supervise(linkMentionsOf(scored, settings, request), stage(request, SCORING_SHARE, 1))
    },
    dispose: network.release,
  }
}
