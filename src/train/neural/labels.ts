import { NONE, type ParsedDocument } from '../../document/document.ts'
import { ENTITY_TYPES, type EntityType } from '../../document/entity.ts'
import type { Network } from '../../engines/neural/network.ts'
import type { Vocabulary } from '../../engines/neural/pieces.ts'
import { type ScoringRequest, scoreDocument } from '../../engines/neural/scoring.ts'
import { sigmoid } from '../../learn/logistic.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import type { Annotation } from './annotations.ts'
import { type Example, makeExample } from './examples.ts'

/** Smaller probabilities are stored as none. */
const NEGLIGIBLE = 0.003

interface LabelledMention {
  readonly start: number
  readonly end: number
  readonly head: number
  readonly type: EntityType
  readonly possessive?: boolean | undefined
  /** Earlier mentions, each with the probability that it is the antecedent. */
  readonly antecedents: readonly (readonly [mention: number, probability: number])[]
}

/** What a teacher makes of a document, in word positions. It does not depend on the student's vocabulary. */
export interface Labels {
  /** The scheme of `mentions`. */
  readonly scheme: Scheme
  /** First word, last word, and for each of `SCHEMES` the probability that this is a mention. */
  readonly spans: readonly (readonly number[])[]
  readonly mentions: readonly LabelledMention[]
}

const rounded = (probability: number): number => Number(probability.toFixed(3))

export async function labelDocument(
  teacher: Network,
  describer: Describer,
  document: ParsedDocument,
  scheme: Scheme,
): Promise<Labels> {
  const spans: number[][] = []
  const onSpans: ScoringRequest['onSpans'] = ({ places }, scores) => {
    for (let span = 0; span < places.length / 3; span++) {
      const own = Array.from(scores.subarray(span * SCHEMES.length, (span + 1) * SCHEMES.length), sigmoid)
      if (Math.max(...own) >= NEGLIGIBLE) spans.push([places[3 * span]!, places[3 * span + 1]!, ...own.map(rounded)])
    }
  }
  const scored = await scoreDocument(teacher, describer, document, { scheme, onSpans })
  const mentions = scored.mentions.map(({ phrase: { start, end, head, type, possessive }, candidates, scores }) => {
    const best = Math.max(0, ...scores)
    const total = scores.reduce((sum, score) => sum + Math.exp(score - best), Math.exp(-best))
    const antecedents = candidates
      .map((candidate, rank) => [candidate, rounded(Math.exp(scores[rank]! - best) / total)] as const)
      .filter(([, probability]) => probability >= NEGLIGIBLE)
    return { start, end, head, type, possessive, antecedents }
  })
  return { scheme, spans, mentions }
}

/** A student's example: the teacher's mentions and links in one scheme, and its spans in each of `schemes`. */
export function labelledExample(
  document: ParsedDocument,
  { scheme, spans, mentions }: Labels,
  schemes: readonly Scheme[],
  { describer, vocabulary }: { readonly describer: Describer; readonly vocabulary: Vocabulary },
): Example {
  const describe = describer(document)
  const rows = new Map(spans.map((row) => [`${row[0]}-${row[1]}`, row]))
  const types: readonly EntityType[] = ENTITY_TYPES
  const annotationIn = (convention: Scheme): Annotation => {
    const own = convention === scheme ? mentions : []
    const column = 2 + SCHEMES.indexOf(convention)
    return {
      convention,
      phrases: own.map(({ start, end, head }) => describe({ start, end, head })),
      types: own.map(({ type }) => (convention === 'gum' ? types.indexOf(type) : NONE)),
      corefer: () => false,
      teacher: {
        span: (first, last) => rows.get(`${first}-${last}`)?.[column] ?? 0,
        antecedent: (anaphor, antecedent) => own[anaphor]!.antecedents.find(([each]) => each === antecedent)?.[1] ?? 0,
      },
    }
  }
  const possessives = new Map(
    mentions.flatMap(({ head, possessive }) => (possessive === undefined ? [] : [[head, possessive] as const])),
  )
  const annotations = [scheme, ...schemes.filter((other) => other !== scheme)].map(annotationIn)
  return makeExample(document, annotations, vocabulary, scheme === 'gum', possessives)
}
