import {
  type BayesSettings,
  CHOICES,
  type Feature,
  HALLS_BAD_HEADS,
  PLAIN_READING,
} from '../../engines/bayes/settings.ts'

/** A model by name, as what it changes in the full one. */
export type Variant = readonly [name: string, change: Partial<BayesSettings>]

export const FEATURE_NAMES: Readonly<Record<Feature, string>> = {
  head: 'Head, for anaphoricity',
  determiner: 'Determiner, for anaphoricity',
  'head-match': 'Head match',
  'open-class': 'Open-class match',
  'determiner-pair': 'Determiner pair',
  'class-size': 'Class size',
  distance: 'Distance',
  preposition: 'Preposition',
  'same-words': 'Same words',
}

export const TABLE_9: readonly Variant[] = [
  ['Open-class match', { features: ['open-class'] }],
  ['Open-class and head match', { features: ['open-class', 'head-match'] }],
  ['Full model', {}],
]

/** The models that are set against the full one, by the question that they answer. */
export function variantsOf(full: BayesSettings) {
  const adding = (feature: Feature) => ({ features: [...new Set([...full.features, feature])] })
  const removing = (feature: Feature) => ({ features: full.features.filter((other) => other !== feature) })
  const flag = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
  const otherChoices = Object.entries(CHOICES).flatMap(([name, values]) =>
    values
      .filter((value) => name !== 'distanceGiven' && value !== full[name as keyof typeof CHOICES])
      .map((value): Variant => [`${flag(name)} ${value}`, { [name]: value }]),
  )
  const hasBadHeads = full.badHeads.length > 0
  return {
    choices: [
      ...otherChoices,
      [`--bad-heads ${hasBadHeads ? 'none' : 'hall'}`, { badHeads: hasBadHeads ? [] : HALLS_BAD_HEADS }],
      ['--plain', PLAIN_READING],
    ],
    distance: CHOICES.distanceGiven.map(
      (distanceGiven): Variant => [
        distanceGiven === 'nothing' ? 'With distance' : `With distance, given ${distanceGiven.replace('-', ' ')}`,
        { ...adding('distance'), distanceGiven },
      ],
    ),
    alone: adding('distance').features.map((feature): Variant => [FEATURE_NAMES[feature], { features: [feature] }]),
    without: full.features.map((feature): Variant => [FEATURE_NAMES[feature], removing(feature)]),
    cues: [
      ['With the preposition cue', adding('preposition')],
      ['With same words', adding('same-words')],
    ],
  } satisfies Record<string, readonly Variant[]>
}

export type Question = keyof ReturnType<typeof variantsOf>
