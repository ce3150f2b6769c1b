import { NONE, type ParsedDocument } from '../../../document/document.ts'
import type { Steps } from '../../../document/steps.ts'
import type { Attribute } from '../../../learn/instances.ts'
import type { Phrase } from '../../../mentions/phrase.ts'
import type { WordNet } from '../../../mentions/wordnet.ts'
import { type Markable, markablesIn } from '../markable.ts'
import { ruleResolver } from '../rules.ts'
import type { SemanticClass } from '../semantics.ts'
import { ANAPHORICITY_FEATURES, aliasMatch, Earlier, strMatch } from './anaphoricity.ts'
import { DEFINITENESS_FEATURES, type UseCounts } from './definiteness.ts'
import type { Heuristics } from './discourse.ts'

export interface Lexicons {
  readonly wordnet: WordNet
  /** With these, the anaphoricity features include definite probability. */
  readonly uses?: UseCounts | undefined
}

/** What the anaphoricity classifier sees of a document. */
export interface AnaphoricityRows {
  readonly size: number
  readonly width: number
  /** A row for each markable. A classifier over only the 37 features reads the start of each. */
  readonly codes: Uint8Array
  /** For each markable, 1 if it repeats an earlier string or is an alias of an earlier name. */
  readonly repeats: Uint8Array
}

/** All that can be known of a document before any link is made. */
export interface DocumentFeatures {
  readonly markables: readonly Markable[]
  readonly heuristics: Heuristics
  readonly rows: AnaphoricityRows
}

const MARKABLES_PER_STEP = 128

export function anaphoricityAttributes(withDefiniteness: boolean): Attribute[] {
  const features = [...ANAPHORICITY_FEATURES, ...(withDefiniteness ? DEFINITENESS_FEATURES : [])]
  return features.map(({ of, ...attribute }) => attribute)
}

/** One pass over the phrases, in time and memory proportional to their number. */
export function* extractFeatures(
  document: ParsedDocument,
  phrases: readonly Phrase[],
  { wordnet, uses }: Lexicons,
): Steps<DocumentFeatures> {
  const size = phrases.length
  const width = anaphoricityAttributes(uses !== undefined).length
  const rows = { size, width, codes: new Uint8Array(size * width), repeats: new Uint8Array(size) }
  const heuristics = {
    closestOfClass: new Int32Array(size),
    ruleAntecedents: new Int32Array(size),
    ruleEntityOf: new Int32Array(size),
  }
  const markables: Markable[] = []
  const markableAt = markablesIn(document, phrases, wordnet)
  const resolveByRule = ruleResolver(markables)
  const earlier = new Earlier()
  const latestOfClass = new Map<SemanticClass, number>()

  for (let index = 0, cell = 0; index < size; index++) {
    const markable = markableAt(index)
    markables.push(markable)

    for (const { of } of ANAPHORICITY_FEATURES) rows.codes[cell++] = Number(of(markable, earlier))
    if (uses) for (const { of } of DEFINITENESS_FEATURES) rows.codes[cell++] = of(markable, uses)
    rows.repeats[index] = Number(strMatch(markable, earlier) || aliasMatch(markable, earlier))
    earlier.add(markable)

    heuristics.closestOfClass[index] = latestOfClass.get(markable.semanticClass) ?? NONE
    if (markable.semanticClass !== 'unknown') latestOfClass.set(markable.semanticClass, index)
    const antecedent = resolveByRule(markable)
    heuristics.ruleAntecedents[index] = antecedent
    heuristics.ruleEntityOf[index] = antecedent === NONE ? index : heuristics.ruleEntityOf[antecedent]!
    if (index % MARKABLES_PER_STEP === 0) yield index / size
  }
  return { markables, heuristics, rows }
}
