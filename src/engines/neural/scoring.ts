import { contextOf, type DocumentContext } from '../../discourse/context.ts'
import { compareSpans, NONE, type ParsedDocument, type Span } from '../../document/document.ts'
import { ENTITY_TYPES } from '../../document/entity.ts'
import { extended } from '../../document/extended.ts'
import { pause } from '../../document/steps.ts'
import { type Describer, type Phrase, retyped } from '../../mentions/phrase.ts'
import { type EngineRequest, type Scheme, withKnown } from '../../resolve/engine.ts'
import type { ScoredMention, ScoredMentions } from '../../resolve/options.ts'
import { detectMentions } from './detection.ts'
import { IdList } from './feature-set.ts'
import { MentionMemory } from './memory.ts'
import type { Network, WindowEncoding } from './network.ts'
import { pushPairFeatures } from './pair-features.ts'
import { splitIntoPieces } from './pieces.ts'
import { type Profile, profileOf, pushMentionFeatures } from './profile.ts'
import { type SpanCandidates, spansOf } from './spans.ts'
import { windowsOf } from './windows.ts'
import { wordFeatures } from './word-features.ts'

/** How many of a mention's candidates are kept for linking, the likeliest first. */
const KEPT_CANDIDATES = 16

export interface ScoringRequest extends EngineRequest {
  readonly scheme: Scheme
  /** Sees each window's candidate spans with their scores: [spans, schemes]. */
  readonly onSpans?: (spans: SpanCandidates, scores: Float32Array) => void
}

type Found = Omit<ScoredMention, 'candidates' | 'scores'>

interface Remembered {
  readonly profile: Profile
  vector?: Float32Array
}

/** Hands out items in reading order, each time those that begin before a given word. */
function dealer<T extends Span>(items: readonly T[], wordCount: number): (end: number) => T[] {
  const sorted = items.toSorted(compareSpans)
  let next = 0
  return (end) => {
    const first = next
    while (next < sorted.length && (sorted[next]!.start < end || end === wordCount)) next++
    return sorted.slice(first, next)
  }
}

/** A mention with the likeliest of its candidates. */
function withCandidates(
  found: Found,
  phrase: Phrase,
  all: readonly Remembered[],
  allScores: Float32Array,
): ScoredMention {
  const least = allScores.length > KEPT_CANDIDATES ? allScores.toSorted().at(-KEPT_CANDIDATES)! : -Infinity
  const candidates: number[] = []
  const scores: number[] = []
  for (let rank = 0; rank < all.length; rank++) {
    if (!(allScores[rank]! >= least)) continue
    candidates.push(all[rank]!.profile.index)
    scores.push(allScores[rank]!)
  }
  return { phrase, probability: found.probability, exactness: found.exactness, known: found.known, candidates, scores }
}

/** A type that the caller or a pronoun has settled stands; otherwise the network's is better than the describer's. */
function typed({ phrase, known }: Found, typeScores: Float32Array): Phrase {
  if (known !== NONE && phrase.type !== 'unknown') return phrase
  if (phrase.kind === 'pronoun' && phrase.type === 'person') return phrase
  const type = ENTITY_TYPES[typeScores.indexOf(Math.max(...typeScores))]!
  if (type === phrase.type) return phrase
  if (phrase.kind === 'pronoun') return retyped(phrase, type, phrase.gender)
  const isAnimate = type === 'person' || type === 'animal'
  const gender = isAnimate && phrase.gender !== 'neuter' ? phrase.gender : isAnimate ? 'unknown' : 'neuter'
  return retyped(phrase, type, gender)
}

function withCase(phrase: Phrase, { words }: ParsedDocument, { window, possessiveScores }: WindowEncoding): Phrase {
  const score = possessiveScores?.[phrase.head - window.start]
  return score !== undefined && /^her$/i.test(words[phrase.head]!.form)
    ? extended(phrase, { possessive: score > 0 })
    : phrase
}

/** Scores mentions against earlier ones, window after window. */
function antecedentScorer(network: Network, context: DocumentContext, scheme: Scheme) {
  const memory = new MentionMemory<Remembered>()
  let overlapping: Remembered[] = []
  let count = 0
  return async (encoding: WindowEncoding, found: readonly Found[]): Promise<ScoredMention[]> => {
    // Mentions in the overlap are encoded again, so that they are compared within one window as in training.
    const carried = overlapping.filter(({ profile }) => profile.phrase.start >= encoding.window.start)
    const fresh = found.map(({ phrase }): Remembered => ({ profile: profileOf(context, phrase, count++) }))
    overlapping = [...carried, ...fresh]
    if (fresh.length === 0) return []
    const rows = new Map(overlapping.map((entry, row) => [entry, row]))
    const mentionFeatures = new IdList()
    for (const { profile } of overlapping) pushMentionFeatures(mentionFeatures, context, profile, scheme)
    const pairs: number[] = []
    const pairFeatures = new IdList()
    const candidateLists = fresh.map((entry, index) => {
      const all = memory.candidatesFor(entry.profile)
      const profiles = all.map(({ profile }) => profile)
      const candidates = pushPairFeatures(pairFeatures, context, entry.profile, profiles, network.prunes).map(
        (at) => all[at]!,
      )
      for (const candidate of candidates)
        pairs.push(carried.length + index, rows.get(candidate) ?? rows.set(candidate, rows.size).size - 1)
      memory.add(entry)
      return candidates
    })
    const { vectors, typeScores, pairScores } = await network.link(encoding, {
      mentions: overlapping.flatMap(({ profile: { phrase } }) => [phrase.start, phrase.end - 1, phrase.head]),
      mentionFeatures: mentionFeatures.ids,
      memory: [...rows.keys()].slice(overlapping.length).map(({ vector }) => vector!),
      pairs,
      pairFeatures: pairFeatures.ids,
    })
    const hidden = vectors.length / overlapping.length
    let pair = 0
    return candidateLists.map((candidates, index) => {
      const row = carried.length + index
      fresh[index]!.vector = vectors.slice(row * hidden, (row + 1) * hidden)
      const types = typeScores.subarray(row * ENTITY_TYPES.length, (row + 1) * ENTITY_TYPES.length)
      const scores = pairScores.subarray(pair, pair + candidates.length)
      pair += candidates.length
      return withCandidates(found[index]!, typed(found[index]!, types), candidates, scores)
    })
  }
}

/** Runs the network over a document, one window at a time. */
export async function scoreDocument(
  network: Network,
  describer: Describer,
  document: ParsedDocument,
  request: ScoringRequest,
): Promise<ScoredMentions> {
  const { scheme } = request
  const { length } = document.words
  const context = contextOf(document)
  const describe = describer(document)
  const pieces = splitIntoPieces(document, network.vocabulary)
  const given = request.mentions && dealer(request.mentions, length)
  const knownBefore = dealer(request.known ?? [], length)
  const scoreAntecedents = antecedentScorer(network, context, scheme)
  const mentions: ScoredMention[] = []
  for (const window of windowsOf(pieces, network.vocabulary)) {
    await pause(request, window.fresh[0]! / length)
    const spans = spansOf(context, given ? [] : window.fresh)
    const encoding = await network.encode(pieces, window, wordFeatures(context, window), spans)
    request.onSpans?.(spans, encoding.spanScores)
    const detected = given ? undefined : detectMentions(context, encoding, spans, scheme)
    const own = (detected?.map(({ start, end, head }) => ({ start, end, head })) ?? given!(window.end)).map(describe)
    const detectionOf = new Map(own.map((phrase, index) => [phrase, detected?.[index]]))
    const { phrases, known } = withKnown(own, knownBefore(window.end), describe)
    const found = phrases.map((phrase, index): Found => {
      const { probability = 1, exactness = 1 } = detectionOf.get(phrase) ?? {}
      return { phrase: withCase(phrase, document, encoding), probability, exactness, known: known?.[index] ?? NONE }
    })
    for (const mention of await scoreAntecedents(encoding, found)) mentions.push(mention)
  }
  return { context, mentions }
}
