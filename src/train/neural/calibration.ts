import { NONE } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { runToEnd } from '../../document/steps.ts'
import { type LinkSettings, linkMentionsOf } from '../../engines/neural/linking.ts'
import type { ScoredDocument } from '../../engines/neural/scoring.ts'
import { logit } from '../../learn/logistic.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import { entitiesOf } from '../../names/entities.ts'
import type { Scheme } from '../../resolve/engine.ts'
import { grid, tune } from '../../resolve/tuner.ts'
import { NEURAL_1 } from '../../resolve/version-1.ts'
import type { Settings } from '../../score/settings.ts'
import { keyScorer } from '../../score/tuning.ts'

/** With fewer dev links than this, a fit would be noise. */
const FEWEST_LINKS = 200
/** These move the threshold for one kind of mention. They change only for a gain in CoNLL F1 that is not mere noise. */
const TUNED_EVIDENCE = ['description', 'name']
const LEAST_GAIN = 0.002

/** Each scheme is tuned for the score by which its corpus is usually judged. */
export const SCORING: Readonly<Record<Scheme, Settings>> = {
  gum: { match: 'head', singletons: false },
  ontonotes: { match: 'exact', singletons: false },
  litbank: { match: 'exact', singletons: true },
}

export const UNTUNED: LinkSettings = {
  weights: NEURAL_1.weights,
  threshold: 0.35,
  certainty: 0.45,
}

/** What the network made of a dev document, and the key over the same words. */
export interface Sample {
  readonly reading: ScoredDocument
  readonly key: AnnotatedDocument
}

/** For each of the network's mentions, the key's entity that has a mention with its bounds, or else with its head. */
function keyEntities({ reading, key }: Sample): number[] {
  const byPlace = new Map<string, number>()
  key.entities.forEach(({ mentions }, entity) => {
    for (const { start, end, head } of mentions) byPlace.set(`${start}-${end}`, entity).set(`${head}`, entity)
  })
  return reading.mentions.map(
    ({ phrase }) => byPlace.get(`${phrase.start}-${phrase.end}`) ?? byPlace.get(`${phrase.head}`) ?? NONE,
  )
}

function fitCalibration(samples: readonly Sample[], settings: LinkSettings): LinearModel | undefined {
  const examples: { values: readonly number[]; positive: boolean }[] = []
  for (const sample of samples) {
    const entityOf = keyEntities(sample)
    const onChoice = (mention: number, antecedent: number, values: readonly number[]): void => {
      const positive = entityOf[mention] !== NONE && entityOf[mention] === entityOf[antecedent]
      if (values[0]! > logit(settings.threshold / 2)) examples.push({ values, positive })
    }
    runToEnd(linkMentionsOf(sample.reading, settings, { onChoice }))
  }
  return examples.length < FEWEST_LINKS ? settings.calibration : trainLogistic(denseRows(examples))
}

/** Tunes the link-or-not decision for the final score, as Ng (2004) does, and then makes confidences probabilities. */
export function calibrate(samples: readonly Sample[], scheme: Scheme, settings: LinkSettings) {
  const keys = samples.map(({ key }) => key)
  const scorer = keyScorer(keys, SCORING[scheme])
  const bestOf = (choices: readonly LinkSettings[]) =>
    tune({
      settings: choices,
      documents: samples,
      resolverFor:
        (choice) =>
        ({ reading }) =>
          entitiesOf(reading.context.document, runToEnd(linkMentionsOf(reading, choice)), SCORING[scheme]),
      evaluate: (responses) => scorer.conll(responses),
      scoreOf: (conll) => conll,
    }).best
  let best = bestOf([settings, ...grid(0.25, 0.45, 0.05).map((threshold) => ({ ...settings, threshold }))])
  const improve = (changes: readonly Partial<LinkSettings>[]): void => {
    const rival = bestOf(changes.map((change) => ({ ...best.setting, ...change })))
    if (rival.score > best.score + LEAST_GAIN) best = rival
  }
  for (const name of TUNED_EVIDENCE) {
    const { weights } = best.setting
    improve([-1, -0.5, 0.5].map((step) => ({ weights: { ...weights, [name]: weights[name]! + step } })))
  }
  if (SCORING[scheme].singletons) improve([0.25, 0.35, 0.55].map((certainty) => ({ certainty })))
  return { settings: { ...best.setting, calibration: fitCalibration(samples, best.setting) }, conll: best.score }
}
