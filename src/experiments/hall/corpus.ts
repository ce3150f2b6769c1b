import { loadCorpus } from '../../corpora/load.ts'
import type { Document } from '../../document/document.ts'
import { AnaphoraError } from '../../document/error.ts'
import { nounPhrasesOfDependencies } from '../../engines/bayes/dependency-phrases.ts'
import { type Evidence, type EvidenceSettings, evidenceOf } from '../../engines/bayes/evidence.ts'
import type { NounPhrase } from '../../engines/bayes/noun-phrase.ts'
import { hasTrees, nounPhrasesOfTrees } from '../../engines/bayes/tree-phrases.ts'
import { seededRandom, shuffled } from '../../learn/random.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { type Example, type Key, keyOf } from '../../train/bayes/example.ts'
import { type JackknifeOptions, parseHeldOut } from '../../train/jackknife.ts'

export interface KeyedDocument extends Key {
  readonly document: Document
  readonly phrases: readonly NounPhrase[]
}

export interface Corpus {
  readonly name: string
  /** Where its noun phrases come from. */
  readonly syntax: 'trees' | 'parser'
  /** How they are aligned with the key's mentions. */
  readonly match: 'exact' | 'head'
  readonly documents: readonly KeyedDocument[]
}

export const STUDIED = ['gum:all:news', 'gum:all']
export const OTHERS = ['ontogum:all', 'litbank:all', 'tne:dev']

export interface CorpusOptions extends JackknifeOptions {
  /** Corpora for Table 9 only. */
  readonly others?: readonly string[]
  /** Whether noun phrases come from the dependency parser even where there are trees. */
  readonly parser?: boolean
  readonly match?: Corpus['match']
}

async function loadKeyed(name: string, options: CorpusOptions): Promise<Corpus> {
  options.progress?.(`Reading ${name}`, 0)
  const given = await loadCorpus(name, { trees: !options.parser, onWarning: options.onWarning })
  const syntax = !options.parser && given.every(({ document }) => hasTrees(document)) ? 'trees' : 'parser'
  const match = options.match ?? (syntax === 'trees' ? 'exact' : 'head')
  const parsed = syntax === 'parser' && (await parseHeldOut(given, options))
  const { describer } = await loadAnalysis()
  const documents = (parsed || given).map((annotated, place) => {
    const { document } = annotated
    const phrases = parsed
      ? nounPhrasesOfDependencies(parsed[place]!.document, describer)
      : nounPhrasesOfTrees(document)
    return { document, phrases, ...keyOf(annotated, phrases, match) }
  })
  return { name, syntax, match, documents }
}

/** The named corpora, or else those of the published experiment. */
export async function loadCorpora(named: readonly string[], options: CorpusOptions) {
  const [studied, others] = named.length > 0 ? [named, options.others ?? []] : [STUDIED, options.others ?? OTHERS]
  const corpora: Corpus[] = []
  for (const name of [...studied, ...others]) corpora.push(await loadKeyed(name, options))
  return { studied: corpora.slice(0, studied.length), others: corpora.slice(studied.length) }
}

export interface Sample extends Example, KeyedDocument {}

export interface Fold {
  readonly training: readonly Sample[]
  /** The training documents on which the threshold is tuned. */
  readonly tuning: readonly Sample[]
  readonly test: readonly Sample[]
}

export interface Protocol {
  readonly folds: number
  readonly seed: number
  /** Thresholds are tuned on as many training documents as it takes to reach this many noun phrases. */
  readonly tuningPhrases: number
}

/** Compares every pair once, for all the folds, thresholds and models to share. */
function memorised(evidence: Evidence): Evidence {
  // Without a window, candidates do not depend on the links made so far.
  const policy = evidence.candidates()
  const unlinked = { entities: [], entityOf: new Int32Array() }
  const candidates = evidence.phrases.map((_, anaphor) => policy(anaphor, unlinked))
  const matches = candidates.map((members, anaphor) => evidence.matches(anaphor, members))
  return { ...evidence, candidates: () => (anaphor) => candidates[anaphor]!, matches: (anaphor) => matches[anaphor]! }
}

/** Deals whole documents into folds. The same seed deals them the same way, whatever the settings. */
export function foldsOf({ name, documents }: Corpus, settings: EvidenceSettings, protocol: Protocol): Fold[] {
  if (documents.length < protocol.folds) {
    const message = `${name} has too few documents (${documents.length}) for ${protocol.folds} folds. Give more documents, or fewer --folds.`
    throw new AnaphoraError('too-few-documents', message)
  }
  if (!documents.some(({ anaphoric }) => anaphoric.includes(true))) {
    const message = `${name} has no two noun phrases that corefer. Give a corpus with coreference annotation.`
    throw new AnaphoraError('no-coreference', message)
  }
  const samples = shuffled(documents, seededRandom(protocol.seed)).map((keyed): Sample => {
    const evidence = evidenceOf(keyed.phrases, { ...settings, wordCount: keyed.document.words.length })
    return { ...keyed, evidence: memorised(evidence) }
  })
  return Array.from({ length: protocol.folds }, (_, fold) => {
    const test = samples.filter((_, place) => place % protocol.folds === fold)
    const training = samples.filter((_, place) => place % protocol.folds !== fold)
    const tuning: Sample[] = []
    let phrases = 0
    for (const sample of shuffled(training, seededRandom(protocol.seed + fold))) {
      if (phrases >= protocol.tuningPhrases) break
      tuning.push(sample)
      phrases += sample.phrases.length
    }
    return { training, tuning, test }
  })
}
