import type { Linkers, NeuralModel } from '../../engines/neural/model.ts'
import { scoreDocument } from '../../engines/neural/scoring.ts'
import { SCHEMES } from '../../resolve/engine.ts'
import type { TrainingJob } from '../job.ts'
import { calibrate, type Sample } from './calibration.ts'
import { openLocally } from './local.ts'
import type { ParsedCorpus } from './preparation.ts'

export interface FittingData {
  /** Training documents that the network has not seen. */
  readonly setAside: readonly ParsedCorpus[]
  readonly dev: readonly ParsedCorpus[]
}

/** Fits the small weights of each scheme that has dev documents, over the network as it will run. */
export async function fitLinkers(model: NeuralModel, { dev }: FittingData, job: TrainingJob): Promise<Linkers> {
  const network = await openLocally(model)
  const schemes = { ...model.schemes }
  for (const scheme of SCHEMES.filter((each) => schemes[each])) {
    const keys = dev.flatMap(({ sources }) =>
      sources.flatMap(({ document, keys }) =>
        keys.filter(({ coverage }) => coverage === scheme).map(({ entities }) => ({ document, entities })),
      ),
    )
    if (keys.length === 0) continue
    const samples: Sample[] = []
    for (const key of keys) {
      job.progress(`Tuning the ${scheme} scheme`, samples.length / keys.length)
      samples.push({ key, reading: await scoreDocument(network, job.describer, key.document, { scheme }) })
    }
    const { settings, conll } = calibrate(samples, scheme, schemes[scheme]!)
    schemes[scheme] = settings
    job.report(`${scheme} scheme: dev CoNLL F1 ${(100 * conll).toFixed(1)} at threshold ${settings.threshold}`)
  }
  await network.release()
  return { defaultScheme: model.defaultScheme, schemes }
}
