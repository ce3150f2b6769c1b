import type { Option } from '../options.ts'
import type { Evidence } from './note.ts'

/** Beyond this, one of the engine's log-odds says no more than that a link is unlikely. */
export const LOWEST_SCORE = -8

export const pooledOf = ({ odds }: Option): number => Math.max(Math.log(odds), LOWEST_SCORE)

export const scoreEvidence: Evidence = ({ mentions, claims, totalOdds, bestOdds, later }, option, note) => {
  const { entity, antecedent, odds, scores } = option
  const [own, other] = [mentions[claims.index]!, mentions[antecedent.index]!]
  const pooled = pooledOf(option)
  note('link', 1)
  note('pair scores', pooled)
  note('low pair scores', Math.min(pooled + 2, 0))
  note('high pair scores', Math.max(pooled - 2, 0))
  note('share of the odds', odds / totalOdds)
  note('behind the best', odds > 0 && Math.min(Math.log(bestOdds) - pooled, 3))
  note('scored mentions', Math.log1p(scores.length))
  let inFavour = 0
  let latest: number | undefined
  for (const { antecedent, score } of scores) {
    if (score > 0) inFavour++
    if (antecedent === entity.latest.index) latest ??= score
  }
  note('mentions in favour', Math.log1p(inFavour))
  if (scores.length > 0) {
    note('worst pair score', Math.max(scores.at(-1)!.score, LOWEST_SCORE, scores[0]!.score - 8) - scores[0]!.score)
    note('latest mention scores less', latest === undefined ? 1 : Math.min(scores[0]!.score - latest, 6) / 6)
  } else note('not scored', 1)
  note('doubtful mention', Math.log(own.probability))
  note('doubtful antecedent', entity.size === 1 && Math.log(other.probability))
  note('doubtful bounds', Math.log(own.exactness / own.probability))
  note('referred to later', later.referred)
  const fit = later.fit.get(entity) ?? 0
  note('later mention fits both', fit)
  note('later mention fits only one', later.referred - fit)
  note('later mention fits another', later.bestFit - fit)
}
