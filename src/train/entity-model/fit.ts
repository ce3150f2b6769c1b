import { loadCorpus } from '../../corpora/load.ts'
import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { runToEnd } from '../../document/steps.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { modelFor } from '../../names/name-confidence.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import type { LinkSettings } from '../../resolve/entity-model.ts'
import { DECISIVE } from '../../resolve/evidence/index.ts'
import type { ScoredMentions } from '../../resolve/options.ts'
import { withQuotations } from '../../resolve/quotations.ts'
import { generateTexts } from './generated.ts'
import { asAnnotated, fitGroupWeights, type Partitioned } from './group-weights.ts'
import { fitNameWeights } from './name-weights.ts'
import { isChat, isNew, type Key, link, type Sample, sampleOf } from './samples.ts'
import { conllScorer, fitCalibration, tuneThresholds } from './thresholds.ts'
import { fitWeights, type Schemes } from './weights.ts'

/** How far one scheme's confidences may stray from those of all. */
const SCHEME_VARIANCE = 0.02
const GROUP_THRESHOLD = 0.6

/** Where fitting starts without a fitted model: the engine's own scores, and what grammar says of the plainest facts. */
export const UNFITTED: LinkSettings = {
  version: 2,
  weights: {
    link: -0.6,
    'pair scores': 0.55,
    'doubtful mention': 0.4,
    'doubtful antecedent': 0.4,
    'other gender': -2,
    'other pronouns': -0.5,
    'other number': -2.5,
    'other person': -1,
    'they for one person': -1.5,
    contrast: -3,
    'same verb': -2,
    'own subject': 2,
    'own possessor': -2.5,
    'its counterpart': -2,
    'is what it possesses': -2.5,
    'personal name: same': 1,
    'other personal names': -1,
    'other names': -0.3,
    'quoted speaker': 1,
    'speaker of the quotation': 1,
    'own listener': -2,
    'same speaker': 1,
    'other speaker': -2,
    listener: 0.5,
    // Each of these about cancels the engine's score.
    ...Object.fromEntries([...DECISIVE.values()].map(({ sign, despite }) => [despite, 2 * sign])),
  },
  threshold: 0.3,
  certainty: 0.45,
}

/** An engine's pair scores. */
export type Score = (document: ParsedDocument, scheme: Scheme) => Promise<ScoredMentions> | ScoredMentions

export interface Fitting {
  readonly score: Score
  /** Training documents that the engine has not learnt from, and those that it has, which teach only groups. */
  readonly setAside: readonly Key[]
  readonly seen: readonly Key[]
  readonly dev: readonly Key[]
  /** The schemes to fit, each with the weights to stay near where the documents are few. */
  readonly base: Schemes
  readonly defaultScheme: Scheme
  readonly seed: number
  readonly progress?: ((stage: string, done: number) => void) | undefined
}

export interface Fitted {
  readonly schemes: Schemes
  /** The CoNLL F1 of each scheme that has dev documents. */
  readonly scores: Readonly<Partial<Record<Scheme, number>>>
}

const hasGroups = ({ entities }: Key): boolean => entities.some(({ splitAntecedents }) => splitAntecedents)

async function fitGroups(train: readonly Sample[], seen: readonly Key[], schemes: Schemes, base?: LinkSettings) {
  // Where a corpus marks no group, its silence says nothing.
  const marking = new Set(
    [...seen, ...train.map(({ key }) => key)].filter(hasGroups).map(({ scheme, coverage }) => scheme + coverage),
  )
  const teaches = ({ scheme, coverage }: Key): boolean => marking.has(scheme + coverage)
  const { describer } = await loadAnalysis()
  const documents: Partitioned[] = [
    ...seen.filter(teaches).map((key) => asAnnotated(key, describer)),
    ...train
      .filter(({ key }) => teaches(key))
      .map((sample) => ({ ...sample, entityOf: link(sample, schemes[sample.key.scheme]!).linking.entityOf })),
  ]
  return { threshold: GROUP_THRESHOLD, weights: fitGroupWeights(documents, base?.groups?.weights ?? {}) }
}

/** Each scheme has few pronouns of its own, so its confidences start from those that fit all schemes together. */
export function withNameWeights(samples: readonly Sample[], schemes: Schemes, base?: LinkSettings): Schemes {
  const outcomes = samples
    .filter(({ key }) => key.coverage === 'complete' || (isChat(key) && key.coverage === 'generated'))
    .map((sample) => {
      const { key } = sample
      const teaches = (mention: Phrase): boolean =>
        !isChat(key) || (isNew(key, mention.sentence) && modelFor(key.document, mention) === 'followUp')
      return { key, teaches, resolution: runToEnd(withQuotations(key.document, link(sample, schemes[key.scheme]!))) }
    })
  const pooled = fitNameWeights(outcomes, base?.nameWeights)
  return Object.fromEntries(
    Object.entries(schemes).map(([scheme, settings]) => {
      const own = outcomes.filter(({ key }) => key.scheme === scheme)
      return [scheme, { ...settings, nameWeights: fitNameWeights(own, pooled, SCHEME_VARIANCE) }]
    }),
  )
}

/** `fitSmallWeights` for documents that have been scored already. */
export async function fitToSamples(
  samples: readonly Sample[],
  dev: readonly Sample[],
  { seen, base, defaultScheme }: Pick<Fitting, 'seen' | 'base' | 'defaultScheme'>,
): Promise<Fitted> {
  const learnt = SCHEMES.filter((scheme) => base[scheme])
  const prior = Object.fromEntries(learnt.map((scheme) => [scheme, base[scheme]!.version ? base[scheme] : UNFITTED]))
  const all = [...samples, ...dev]
  // The written passages teach only groups. A network may have learnt from them, and their links turn on meaning alone.
  const weighed = fitWeights(
    all.filter(({ key }) => key.document.genre !== 'passage'),
    prior,
  )
  const groups = await fitGroups(all, seen, weighed, base[defaultScheme])
  const schemes: Partial<Record<Scheme, LinkSettings>> = {}
  const scores: Partial<Record<Scheme, number>> = {}
  for (const scheme of learnt) {
    const own = all.filter(({ key }) => key.scheme === scheme && key.coverage === 'complete')
    const settings = own.length > 0 ? tuneThresholds(own, weighed[scheme]!) : weighed[scheme]!
    schemes[scheme] = { ...settings, groups, calibration: fitCalibration(own, settings) }
    const ownDev = own.filter((sample) => dev.includes(sample))
    if (ownDev.length > 0) scores[scheme] = conllScorer(ownDev)(settings)
  }
  return { schemes: withNameWeights(all, schemes, base[defaultScheme]), scores }
}

/** Texts that were made up in a scheme's manner, as keys. */
export async function generatedKeys(texts: readonly AnnotatedDocument[], scheme: Scheme): Promise<Key[]> {
  const { parse } = await loadAnalysis()
  return texts.map(({ document, entities }) => ({ document: parse(document), entities, scheme, coverage: 'generated' }))
}

async function madeUpTexts(seed: number): Promise<AnnotatedDocument[]> {
  const written = await Promise.all(['anaphora-chats:dev', 'anaphora-passages:train'].map((name) => loadCorpus(name)))
  return [...generateTexts(seed), ...written.flat()]
}

/**
 * Fits all the small weights over an engine's pair scores: the entity model, the groups, the thresholds, and the
 * confidences of links and names. They learn from `dev` too, so its scores are a little too good. The same input gives
 * the same weights.
 */
export async function fitSmallWeights(fitting: Fitting): Promise<Fitted> {
  const { score, base, defaultScheme, seed, progress } = fitting
  // Only a fit from nothing takes these. They follow GUM's scheme, and would undo a fine-tuning to another.
  const texts = base[defaultScheme] === UNFITTED ? await madeUpTexts(seed) : []
  const generated = await generatedKeys(texts, defaultScheme)
  async function read(stage: string, keys: readonly Key[]): Promise<Sample[]> {
    const samples: Sample[] = []
    for (const key of keys.filter(({ scheme }) => base[scheme])) {
      progress?.(stage, samples.length / keys.length)
      samples.push(sampleOf(key, await score(key.document, key.scheme)))
    }
    return samples
  }
  const train = [
    ...(await read('Reading the documents set aside', fitting.setAside)),
    ...(await read('Reading generated texts', generated)),
  ]
  const dev = await read('Reading the dev documents', fitting.dev)
  progress?.('Fitting the entity model', 0)
  return fitToSamples(train, dev, fitting)
}
