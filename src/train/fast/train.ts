import { NONE } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import { runToEnd } from '../../document/steps.ts'
import { confidenceInputs, linkWithModel } from '../../engines/fast/link.ts'
import type { FastModel } from '../../engines/fast/model.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import { seededRandom, shuffled } from '../../learn/random.ts'
import { grid, tune } from '../../resolve/tuner.ts'
import { keyScorer } from '../../score/tuning.ts'
import type { Example } from './examples.ts'
import { Learner } from './learner.ts'

/** Takes the ranker's own probability for the confidence. */
const UNCALIBRATED: LinearModel = { bias: 0, weights: [1, 0, 0, 0, 0, 0] }
/** With fewer links in the dev set, a fitted calibration would be mostly noise. */
const FEWEST_LINKS = 100

export interface FastTraining {
  /** For each document, the ways in which it may be read; an epoch takes one of them. */
  readonly train: readonly (readonly Example[])[]
  readonly dev: readonly Example[]
  readonly epochs: number
  readonly seed: number
  readonly progress?: (stage: string, done: number) => void
}

function entitiesOf({ context, profiles }: Example, model: FastModel): Entity[] {
  const { entities } = runToEnd(linkWithModel(context, profiles, model))
  return entities.map((mentions, index) => ({
    id: `e${index}`,
    mentions: mentions.map((mention) => profiles[mention]!.phrase),
  }))
}

/** Fits the probability that a link's two ends are one entity in the key. */
function calibrate(dev: readonly Example[], model: FastModel): LinearModel {
  const links: { values: number[]; positive: boolean }[] = []
  for (const { context, profiles, labels } of dev) {
    const steps = linkWithModel(context, profiles, model, {
      onRanked(mention, ranking, linked) {
        const positive = labels[mention] !== NONE && labels[mention] === labels[ranking.antecedent]
        if (linked) links.push({ values: confidenceInputs(profiles[mention]!, ranking), positive })
      },
    })
    runToEnd(steps)
  }
  return links.length < FEWEST_LINKS ? UNCALIBRATED : trainLogistic(denseRows(links))
}

/** Learns the ranker on `train`, then sets its link-or-not decision and its confidences on `dev`. */
export function trainFast({ train, dev, epochs, seed, progress }: FastTraining): {
  model: FastModel
  devScore: number
} {
  const random = seededRandom(seed)
  const learner = new Learner()
  const averaged = Math.ceil(epochs / 2)
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffled(train, random).forEach((variants, index) => {
      progress?.('Training the ranker', (epoch + index / train.length) / epochs)
      learner.learn(variants[(epoch + variants[0]!.profiles.length) % variants.length]!)
    })
    if (epoch >= epochs - averaged) learner.snapshot()
  }

  const scorer = keyScorer(
    dev.map(({ key }) => key),
    { match: 'head', singletons: false },
  )
  const bestOf = (stage: string, settings: readonly FastModel[]): { setting: FastModel; score: number } =>
    tune({
      settings,
      documents: dev,
      resolverFor: (model) => (example) => entitiesOf(example, model),
      evaluate: (responses) => scorer.conll(responses),
      scoreOf: (conll) => conll,
      onTrial: ({ setting }) => progress?.(stage, settings.indexOf(setting) / settings.length),
    }).best
  const untuned: FastModel = {
    ...learner.quantised(averaged),
    threshold: 0.5,
    pronounBias: 0,
    calibration: UNCALIBRATED,
  }
  const thresholds = grid(0.15, 0.6, 0.05).reverse()
  const first = bestOf(
    'Tuning the threshold',
    thresholds.map((threshold) => ({ ...untuned, threshold })),
  )
  const second = bestOf(
    'Tuning for pronouns',
    [0, 0.5, -0.5, 1, -1].map((pronounBias) => ({ ...first.setting, pronounBias })),
  )
  return { model: { ...second.setting, calibration: calibrate(dev, second.setting) }, devScore: second.score }
}
