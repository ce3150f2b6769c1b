import { Option } from 'commander'
import { oneOf } from '../document/error.ts'
import {
  type BayesSettings,
  CHOICES,
  DEFAULT_SETTINGS,
  FEATURES,
  HALLS_BAD_HEADS,
  PLAIN_READING,
} from '../engines/bayes/settings.ts'
import { readBadHeads } from '../experiments/hall/bad-heads.ts'
import { readText } from '../node/files.ts'
import { numberBetween, wholeNumber } from './terminal.ts'

const CHOICE_HELP: Readonly<Record<keyof typeof CHOICES, readonly [flag: string, help: string]>> = {
  candidates: ['--candidates <which>', 'earlier phrases that share a head or an open-class word, or all of them'],
  enclosing: ['--enclosing <whether>', 'whether a phrase that contains another is among its candidates'],
  coordination: ['--coordination <how>', 'whether "A and B" is told apart from "A" by its head'],
  countedPhrases: ['--counted-phrases <which>', 'whose candidates are counted in training'],
  prior: ['--prior <kind>', 'the prior of a class: the rate in training, or one over the number of rivals'],
  firstMention: ['--first-mention <role>', 'what being a first mention is to the determiner pair'],
  ownHeads: ['--own-heads <how>', "a document's own head counts while the threshold is tuned on it"],
  score: ['--score <form>', "whether Hall's equation 5 is normalised"],
  negativeEvidence: ['--negative-evidence <whose>', 'whose negative evidence stands for a class'],
  distanceGiven: ['--distance-given <condition>', 'what the distance feature is conditioned on'],
}

const NUMBERS = {
  laplace: ['--laplace <count>', 'what Laplace smoothing adds to each outcome', numberBetween(0.001, 1000)],
  backOff: ['--back-off <events>', 'the weight of a coarser context in back-off', numberBetween(0.001, 100_000)],
  rareDeterminer: ['--rare-determiner <count>', 'determiners seen fewer times share one estimate', wholeNumber(0)],
  maxClassSize: ['--max-class-size <size>', 'larger classes count as this size', wholeNumber(1)],
  thresholdStep: ['--threshold-step <step>', 'the spacing of the thresholds tried', numberBetween(0.001, 0.5)],
} as const

/** The model's options, for `train` and `experiment hall`. They have no defaults, so that `--plain` can yield to them. */
export function bayesOptions(): Option[] {
  const { features } = DEFAULT_SETTINGS
  const extras = FEATURES.filter((feature) => !features.includes(feature)).join(', ')
  return [
    new Option('--features <list>', `the evidence to use (default: ${features.join(',')}; also: ${extras})`),
    new Option('--bad-heads <source>', 'hall, none, or a file from "experiment bad-heads --json" (default: hall)'),
    new Option('--plain', 'take the plainest reading of the paper wherever no other option is given'),
    ...Object.entries(CHOICE_HELP).map(([name, [flag, help]]) =>
      new Option(flag, `${help}; the first choice is the default`).choices(CHOICES[name as keyof typeof CHOICES]),
    ),
    ...Object.entries(NUMBERS).map(([name, [flag, help, parse]]) =>
      new Option(flag, `${help} (default: ${DEFAULT_SETTINGS[name as keyof typeof NUMBERS]})`).argParser(parse),
    ),
  ]
}

async function badHeadsFrom(source: string): Promise<readonly string[]> {
  if (source === 'hall') return HALLS_BAD_HEADS
  return source === 'none' ? [] : readBadHeads(await readText(source), source)
}

export async function bayesSettingsOf(flags: Readonly<Record<string, unknown>>): Promise<BayesSettings> {
  const given = Object.keys({ ...CHOICES, ...NUMBERS }).filter((name) => flags[name] !== undefined)
  const named = (flags.features as string | undefined)
    ?.split(',')
    .map((name) => oneOf('feature', name.trim(), FEATURES))
  return {
    ...DEFAULT_SETTINGS,
    ...(flags.plain ? PLAIN_READING : {}),
    ...Object.fromEntries(given.map((name) => [name, flags[name]])),
    features: FEATURES.filter((feature) => (named ?? DEFAULT_SETTINGS.features).includes(feature)),
    badHeads: await badHeadsFrom((flags.badHeads as string | undefined) ?? 'hall'),
  }
}
