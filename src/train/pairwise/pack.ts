import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { runToEnd } from '../../document/steps.ts'
import { type AnaphoricityRows, extractFeatures, type Lexicons } from '../../engines/pairwise/features/document.ts'
import { FEATURE_SETS, pairEncoder } from '../../engines/pairwise/features/pair.ts'
import { extractMarkables, type Markable } from '../../engines/pairwise/markable.ts'
import type { PairSettings } from '../../engines/pairwise/model.ts'
import { candidatesIn, type Variant } from '../../engines/pairwise/search.ts'
import { RowTable } from '../../learn/instances.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { type NumberedMentions, numberMentions } from '../../score/tuning.ts'

/** Pairs grouped by anaphor, nearest first: those of anaphor j run from `offsets[j]` up to `offsets[j + 1]`. */
export interface Pairs {
  readonly offsets: Int32Array
  readonly antecedents: Int32Array
  /** For each pair, the number of its row of features among the corpus's `patterns`. */
  readonly patterns: Int32Array
}

/** A document reduced to numbers, so that any number of classifiers can be trained and tried on it. */
export interface PackedDocument {
  readonly rows: AnaphoricityRows
  /** For each markable, 1 if the key has it in a chain and not first. */
  readonly anaphoric: Uint8Array
  /** The last pair of each anaphor is the positive one. */
  readonly trainingPairs: Pairs
  /** Empty for a document that is only trained on. */
  readonly candidatePairs: Pairs
  readonly ruleAntecedents: Int32Array
  readonly alignment: NumberedMentions
}

/** Global optimisation trains on `fit` and tunes on `heldOut`; everything else trains on both. */
export const PARTS = ['fit', 'heldOut', 'test'] as const
export type Parts<T> = Readonly<Record<(typeof PARTS)[number], readonly T[]>>

export interface PackedCorpus extends Parts<PackedDocument> {
  readonly settings: PairSettings
  /** The distinct rows of pair features, one after another. */
  readonly patterns: Uint8Array
}

export interface PackTools extends Lexicons {
  readonly describer: Describer
  readonly onProgress?: ((done: number) => void) | undefined
}

/** Holds out every third document, so that a corpus in order of genre gives each part its share of each. */
export function splitTraining<T>(documents: readonly T[]): { fit: T[]; heldOut: T[] } {
  const isHeldOut = (position: number): boolean => position % 3 === 1
  return {
    fit: documents.filter((_, position) => !isHeldOut(position)),
    heldOut: documents.filter((_, position) => isHeldOut(position)),
  }
}

function pairsOf(
  anaphors: readonly Markable[],
  partnersOf: (anaphor: Markable) => readonly Markable[],
  patternOf: (i: Markable, j: Markable) => number,
): Pairs {
  const offsets = [0]
  const antecedents: number[] = []
  const patterns: number[] = []
  for (const anaphor of anaphors) {
    for (const partner of partnersOf(anaphor)) {
      antecedents.push(partner.index)
      patterns.push(patternOf(partner, anaphor))
    }
    offsets.push(patterns.length)
  }
  return {
    offsets: new Int32Array(offsets),
    antecedents: new Int32Array(antecedents),
    patterns: new Int32Array(patterns),
  }
}

/** Extracts the markables, matches them to the key's mentions by head, and computes every feature once. */
export function packCorpus(
  parts: Parts<AnnotatedDocument<ParsedDocument>>,
  settings: PairSettings,
  tools: PackTools,
): PackedCorpus {
  const encode = pairEncoder(settings.features)
  const table = new RowTable(FEATURE_SETS[settings.features].length)
  const row = new Uint8Array(table.width)
  const documentCount = PARTS.reduce((count, part) => count + parts[part].length, 0)
  let packed = 0

  const pack = (key: AnnotatedDocument<ParsedDocument>, part: keyof typeof parts): PackedDocument => {
    tools.onProgress?.(packed++ / documentCount)
    const phrases = extractMarkables(key.document).map(tools.describer(key.document))
    const features = runToEnd(extractFeatures(key.document, phrases, tools))
    const { markables, heuristics, rows } = features
    const alignment = numberMentions(key, phrases, 'head')
    const firstOfChain = new Map(alignment.key.flatMap((chain) => chain.map((number) => [number, chain[0]!])))
    const chains = alignment.numbers.map((number) => firstOfChain.get(number) ?? number)
    const anaphoric = Uint8Array.from(chains, (first, index) => Number(first !== alignment.numbers[index]))

    const patternOf = (i: Markable, j: Markable): number => {
      encode(i, j, heuristics, row)
      return table.add(row)
    }
    const onePass = (): ((anaphor: Markable) => Markable[]) => {
      const candidatesOf = candidatesIn(features, settings)
      return ({ index }) => candidatesOf(index).map((candidate) => markables[candidate]!)
    }
    const trainingCandidatesOf = onePass()
    const partnersOf = (j: Markable): Markable[] => {
      if (!anaphoric[j.index]) return []
      const corefers = (i: Markable): boolean => chains[i.index] === chains[j.index]
      const partners = trainingPartners(settings.variant, j, trainingCandidatesOf(j), corefers)
      return partners ? [...partners.negatives, partners.positive] : []
    }
    return {
      rows,
      anaphoric,
      trainingPairs: pairsOf(part === 'test' ? [] : markables, partnersOf, patternOf),
      candidatePairs: pairsOf(part === 'fit' ? [] : markables, onePass(), patternOf),
      ruleAntecedents: heuristics.ruleAntecedents,
      alignment,
    }
  }

  const packPart = (part: keyof typeof parts): PackedDocument[] => parts[part].map((key) => pack(key, part))
  return {
    settings,
    fit: packPart('fit'),
    heldOut: packPart('heldOut'),
    test: packPart('test'),
    patterns: table.codes(),
  }
}

/** An anaphor's partner in its one positive pair, and those in its negative pairs: the other chains' phrases between. */
export function trainingPartners(
  variant: Variant,
  anaphor: Markable,
  candidates: readonly Markable[],
  corefers: (candidate: Markable) => boolean,
): { positive: Markable; negatives: Markable[] } | undefined {
  const wantsFullPhrase = variant === 'ng' && !anaphor.isPronoun
  const antecedents = candidates.filter(corefers)
  const positive = (wantsFullPhrase ? antecedents.find(({ isPronoun }) => !isPronoun) : undefined) ?? antecedents[0]
  if (!positive) return undefined
  return { positive, negatives: candidates.filter((other) => other.index > positive.index && !corefers(other)) }
}
