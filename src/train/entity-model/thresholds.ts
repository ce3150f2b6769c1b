import { NONE } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import type { Resolution, Scheme } from '../../resolve/engine.ts'
import type { LinkSettings } from '../../resolve/entity-model.ts'
import { grid, tune } from '../../resolve/tuner.ts'
import { classKey } from '../../resolve/weights.ts'
import type { Settings } from '../../score/settings.ts'
import { keyScorer } from '../../score/tuning.ts'
import { link, type Sample } from './samples.ts'
import { summed } from './softmax.ts'

/** With fewer links than this, a fit would be noise. */
const FEWEST_LINKS = 200
/** These move the threshold for one kind of link. */
const OFFSETS = [
  'mentioned once',
  ...['name', 'definite', 'indefinite', 'other pronoun'].map((name) => classKey('link', name)),
]
/** Over the root of the number of mentions, the least gain in CoNLL F1 that is not mere noise: 0.1 points at 10,000. */
const NOISE = 0.1

/** Each scheme is tuned for the score by which its corpus is usually judged. */
export const SCORING: Readonly<Record<Scheme, Settings>> = {
  gum: { match: 'head', singletons: false },
  ontonotes: { match: 'exact', singletons: false },
  litbank: { match: 'exact', singletons: true },
}

function entitiesIn({ linking, phrases, doubtful }: Resolution, { singletons }: Settings): Entity[] {
  return linking.entities
    .filter((members) => members.length > 1 || (singletons && !doubtful?.has(members[0]!)))
    .map((members, index) => ({ id: `e${index}`, mentions: members.map((member) => phrases[member]!) }))
}

/** Tunes the link-or-not decision for the final score, as Ng (2004) does. The samples are of one scheme. */
export function tuneThresholds(samples: readonly Sample[], settings: LinkSettings) {
  const scoring = SCORING[samples[0]!.key.scheme]
  const scorer = keyScorer(
    samples.map(({ key }) => key),
    scoring,
  )
  const bestOf = (choices: readonly LinkSettings[]) =>
    tune({
      settings: choices,
      documents: samples,
      resolverFor: (choice) => (sample) => entitiesIn(link(sample, { ...choice, groups: undefined }), scoring),
      evaluate: (responses) => scorer.conll(responses),
      scoreOf: (conll) => conll,
    }).best
  const leastGain = NOISE / Math.sqrt(samples.reduce((sum, { mentions }) => sum + mentions.length, 1))
  let best = bestOf([settings])
  const improve = (changes: readonly Partial<LinkSettings>[]): void => {
    const rival = bestOf(changes.map((change) => ({ ...best.setting, ...change })))
    if (rival.score > best.score + leastGain) best = rival
  }
  improve(grid(0.2, 0.45, 0.05).map((threshold) => ({ threshold })))
  for (const key of settings.version ? OFFSETS : ['description', 'name'])
    improve([-0.5, 0.5].map((step) => ({ weights: summed(best.setting.weights, { [key]: step }) })))
  if (scoring.singletons) improve([0.25, 0.35, 0.55].map((certainty) => ({ certainty })))
  return { settings: best.setting, conll: best.score }
}

/** Fits the probability that a link's two ends are one entity in the key. */
export function fitCalibration(samples: readonly Sample[], settings: LinkSettings): LinearModel | undefined {
  const examples: { values: readonly number[]; positive: boolean }[] = []
  for (const sample of samples) {
    const { labels } = sample
    link(sample, settings, ({ anaphor, antecedent, score, signs }) => {
      const label = labels[anaphor.claims.index]
      if (score > settings.threshold / 2)
        examples.push({ values: signs, positive: label !== NONE && label === labels[antecedent] })
    })
  }
  return examples.length < FEWEST_LINKS ? settings.calibration : trainLogistic(denseRows(examples))
}
