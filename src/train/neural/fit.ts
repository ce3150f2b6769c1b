import type { Linkers, NeuralModel } from '../../engines/neural/model.ts'
import { scoreDocument } from '../../engines/neural/scoring.ts'
import { SCHEMES } from '../../resolve/engine.ts'
import { fitSmallWeights, type Score } from '../entity-model/fit.ts'
import type { Key } from '../entity-model/samples.ts'
import type { TrainingJob } from '../job.ts'
import { openLocally } from './local.ts'
import type { ParsedCorpus } from './preparation.ts'

export interface FittingData {
  /** Training documents that the network has not seen. */
  readonly setAside: readonly ParsedCorpus[]
  readonly dev: readonly ParsedCorpus[]
  /** Those that it has, which teach only groups. */
  readonly seen?: readonly ParsedCorpus[]
}

/** One for each annotation of a text. One that follows none of the schemes is read in the default. */
export function keysOf(corpora: readonly ParsedCorpus[], { defaultScheme }: Linkers): Key[] {
  return corpora.flatMap(({ sources }) =>
    sources.flatMap(({ document, keys }) =>
      keys.map(({ coverage, entities }): Key => {
        const scheme = SCHEMES.find((each) => each === coverage)
        return { document, entities, scheme: scheme ?? defaultScheme, coverage: scheme ? 'complete' : 'partial' }
      }),
    ),
  )
}

/** Fits all the small weights over the network as it will run. `around` may wrap the scoring, as a cache does. */
export async function fitLinkers(
  model: NeuralModel,
  { setAside, dev, seen = [] }: FittingData,
  job: Pick<TrainingJob, 'describer' | 'seed' | 'progress' | 'report'>,
  around = (score: Score): Score => score,
): Promise<Linkers> {
  const { defaultScheme } = model
  const network = await openLocally(model)
  const { schemes, scores } = await fitSmallWeights({
    score: around((document, scheme) => scoreDocument(network, job.describer, document, { scheme })),
    setAside: keysOf(setAside, model),
    seen: keysOf(seen, model),
    dev: keysOf(dev, model),
    base: model.schemes,
    defaultScheme,
    seed: job.seed,
    progress: job.progress,
  }).finally(network.release)
  for (const scheme of SCHEMES.filter((each) => scores[each] !== undefined)) {
    const conll = (100 * scores[scheme]!).toFixed(1)
    job.report(`${scheme} scheme: dev CoNLL F1 ${conll} at threshold ${schemes[scheme]!.threshold}`)
  }
  return { defaultScheme, schemes }
}
