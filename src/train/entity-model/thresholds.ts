import { NONE } from '../../document/document.ts'
import type { Entity } from '../../document/entity.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import type { Resolution, Scheme } from '../../resolve/engine.ts'
import type { LinkSettings } from '../../resolve/entity-model.ts'
import type { Settings } from '../../score/settings.ts'
import { keyScorer } from '../../score/tuning.ts'
import { link, type Sample } from './samples.ts'

/** With fewer links than this, a fit would be noise. */
const FEWEST_LINKS = 200
const THRESHOLDS = [0.25, 0.3, 0.35, 0.4]
/** Over the root of the number of mentions, the least gain in CoNLL F1 that is not mere noise: 0.2 points at 10,000. */
const NOISE = 0.2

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

/** Makes a function that gives the CoNLL F1 of some settings. The samples are of one scheme. */
export function conllScorer(samples: readonly Sample[]): (settings: LinkSettings) => number {
  const scoring = SCORING[samples[0]!.key.scheme]
  const scorer = keyScorer(
    samples.map(({ key }) => key),
    scoring,
  )
  return (settings) =>
    scorer.conll(samples.map((sample) => entitiesIn(link(sample, { ...settings, groups: undefined }), scoring)))
}

/** Tunes the link-or-not decision for the final score, as Ng (2004) does. The samples are of one scheme. */
export function tuneThresholds(samples: readonly Sample[], settings: LinkSettings): LinkSettings {
  const conllOf = conllScorer(samples)
  const leastGain = NOISE / Math.sqrt(samples.reduce((sum, { mentions }) => sum + mentions.length, 1))
  let best = { settings, conll: conllOf(settings) }
  const improve = (changes: readonly Partial<LinkSettings>[]): void => {
    const rivals = changes.map((change) => ({ ...best.settings, ...change }))
    const scores = rivals.map(conllOf)
    const conll = Math.max(...scores)
    if (conll > best.conll + leastGain) best = { settings: rivals[scores.indexOf(conll)]!, conll }
  }
  improve(THRESHOLDS.filter((threshold) => threshold !== settings.threshold).map((threshold) => ({ threshold })))
  if (SCORING[samples[0]!.key.scheme].singletons) improve([0.35, 0.55].map((certainty) => ({ certainty })))
  return best.settings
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
