import { AnaphoraError } from '../../document/error.ts'
import type { LinearModel } from '../../learn/logistic-regression.ts'
import { arrayOf, expectModel, type LoadedModel, type ModelFile, type Provenance } from '../../learn/model-file.ts'
import type { LinkSettings } from '../../resolve/entity-model.ts'
import { type RankerWeights, WEIGHT_BITS } from './ranker.ts'

const KIND = 'fast'
/** Weights mean nothing without the features that made them: any change to those needs a new version. */
const VERSION = 2

export interface FastModel extends RankerWeights {
  readonly linking: LinkSettings
}

export interface FastModel1 extends RankerWeights {
  readonly threshold: number
  /** Added to the log-odds of a personal pronoun's link before the threshold applies. */
  readonly pronounBias: number
  /** From `confidenceInputs` to the log-odds that a link is right. */
  readonly calibration: LinearModel
}

export function fastToModel({ weights, ...parameters }: FastModel, provenance: Provenance): ModelFile {
  return { kind: KIND, version: VERSION, provenance, parameters, arrays: { weights } }
}

export function fastFromModel(loaded: LoadedModel): FastModel | FastModel1 {
  const model = expectModel<Omit<FastModel, 'weights'> | Omit<FastModel1, 'weights'>>(loaded, KIND, VERSION)
  const weights = arrayOf(model, 'weights', Int8Array)
  if (weights.length !== 2 ** WEIGHT_BITS) {
    throw new AnaphoraError('damaged-model', 'the model has the wrong number of weights. Train it anew.', {
      file: model.file,
    })
  }
  return { ...model.parameters, weights }
}
