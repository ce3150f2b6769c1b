import type { DocumentContext } from '../../discourse/context.ts'
import { NONE, type ParsedDocument } from '../../document/document.ts'
import type { Steps } from '../../document/steps.ts'
import { isDoubtful } from '../../mentions/find.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { linkInSteps } from '../../resolve/loop.ts'
import type { ScoredMention, ScoredMentions } from '../../resolve/options.ts'
import type { Profile } from './profile.ts'
import { createRanker, OWN_THRESHOLD, type RankerWeights, type Ranking, scorerOf } from './ranker.ts'

/** A candidate with less than this share of the probability is not worth the entity model's time. */
const NEGLIGIBLE = { pronoun: 0.004, other: 0.01 }
/** The entity model hardly ever links a name or a description whose every score is below this. */
const HOPELESS = Math.log(0.05)
/** The `exactness` of a phrase that is a mention only if something refers to it. */
const DOUBTFUL = 0.2

export function doubtfulAmong(document: ParsedDocument, phrases: readonly Phrase[]): Set<number> {
  const doubtful = new Set<number>()
  for (let mention = 0; mention < phrases.length; mention++)
    if (isDoubtful(document, phrases[mention]!.head)) doubtful.add(mention)
  return doubtful
}

export const isSurelyNew = ({ phrase, scores }: ScoredMention): boolean =>
  phrase.kind !== 'pronoun' && scores.every((score) => score < HOPELESS)

export interface ScoringOptions {
  readonly known?: ArrayLike<number> | undefined
  readonly doubtful?: ReadonlySet<number> | undefined
}

/** Scores each mention's candidates. The ranker follows its own links meanwhile, as it did in training. */
export function* scoreMentions(
  context: DocumentContext,
  profiles: readonly Profile[],
  weights: RankerWeights,
  { known, doubtful }: ScoringOptions,
): Steps<ScoredMentions> {
  const ranker = createRanker(context, profiles, scorerOf(weights), { prunes: true })
  const mentions: ScoredMention[] = []
  yield* linkInSteps<Ranking>({
    mentionCount: profiles.length,
    candidates: ranker.candidates,
    scorer: ranker.scorer,
    threshold: OWN_THRESHOLD,
    known,
    onRead(mention, discourse, ranking) {
      ranker.record(mention, discourse)
      const candidates: number[] = []
      const scores: number[] = []
      const { phrase, isPronoun } = profiles[mention]!
      const least = isPronoun ? NEGLIGIBLE.pronoun : NEGLIGIBLE.other
      for (let option = 0; ranking && option < ranking.options.length; option++) {
        if (ranking.probabilities[option]! < least) continue
        candidates.push(ranking.options[option]!)
        scores.push(Math.log(ranking.probabilities[option]! / ranking.newProbability))
      }
      const exactness = doubtful?.has(mention) ? DOUBTFUL : 1
      mentions.push({ phrase, probability: 1, exactness, known: known?.[mention] ?? NONE, candidates, scores })
    },
  })
  return { context, mentions }
}
