/** Those of Hall's (2001) Table 3. */
export const HALLS_BAD_HEADS: readonly string[] = 'ltd spokesman co officials executives inc corp unit stock'.split(' ')

/** The evidence that the model can use. The first two bear on whether a phrase refers back, and the rest on what to. */
export const FEATURES = [
  'head',
  'determiner',
  'head-match',
  'open-class',
  'determiner-pair',
  'class-size',
  'distance',
  'preposition',
  'same-words',
] as const
export type Feature = (typeof FEATURES)[number]

/** The readings of what Hall (2001) leaves open. The first of each is the default. */
export const CHOICES = {
  /** Related phrases share their head or an open-class word. */
  candidates: ['related', 'all'],
  /** Whether a phrase that contains another is among its candidates. */
  enclosing: ['excluded', 'included'],
  /** Whether "cats and dogs" has a head of its own, or the same head as "cats". */
  coordination: ['apart', 'merged'],
  /** Whose candidates are counted in training. Phrases that open a class give only negative events. */
  countedPhrases: ['all', 'anaphoric'],
  /** The chance of a class before any evidence: the rate seen in training, or one over the number of rivals. */
  prior: ['constant', 'uniform'],
  /** Whether being a first mention only conditions the determiner pair, or is evidence too, as class size is. */
  firstMention: ['condition', 'evidence'],
  /** Whether a document's own heads are left out of the head estimates while the threshold is tuned on it. */
  ownHeads: ['held-out', 'kept'],
  score: ['normalised', 'literal'],
  /** Whose negative evidence stands for a class: that of its best member, the largest of any, or nobody's. */
  negativeEvidence: ['best-member', 'largest', 'none'],
  /** What the distance estimate is conditioned on. */
  distanceGiven: ['nothing', 'topicality', 'embedding', 'length', 'head-match'],
} as const
export type Choices = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] }

export interface BayesSettings extends Choices {
  readonly features: readonly Feature[]
  /** Heads that give way to the noun on their left. */
  readonly badHeads: readonly string[]
  /** The count that Laplace smoothing adds to each outcome. */
  readonly laplace: number
  /** The number of events at which a context and the one that it backs off to weigh the same. */
  readonly backOff: number
  /** Determiners seen fewer times than this share one estimate. */
  readonly rareDeterminer: number
  /** Larger classes count as this size. */
  readonly maxClassSize: number
  /** The spacing of the thresholds that are tried. */
  readonly thresholdStep: number
}

/** Hall's full model, which leaves out distance. */
export const DEFAULT_SETTINGS: BayesSettings = {
  features: ['head', 'determiner', 'head-match', 'open-class', 'determiner-pair', 'class-size'],
  candidates: 'related',
  enclosing: 'excluded',
  coordination: 'apart',
  countedPhrases: 'all',
  prior: 'constant',
  firstMention: 'condition',
  ownHeads: 'held-out',
  score: 'normalised',
  negativeEvidence: 'best-member',
  distanceGiven: 'nothing',
  badHeads: HALLS_BAD_HEADS,
  laplace: 1,
  backOff: 20,
  rareDeterminer: 5,
  maxClassSize: 20,
  thresholdStep: 0.05,
}

/** Where the plainest reading of the paper differs from the defaults. */
export const PLAIN_READING = {
  candidates: 'all',
  enclosing: 'included',
  coordination: 'merged',
  countedPhrases: 'anaphoric',
  prior: 'uniform',
  firstMention: 'evidence',
  ownHeads: 'kept',
  backOff: 5,
} as const satisfies Partial<BayesSettings>
