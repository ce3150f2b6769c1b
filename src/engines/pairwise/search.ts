import { NONE } from '../../document/document.ts'
import { everyEarlierMention, windowAndIndex } from '../../resolve/candidates.ts'
import type { Discourse } from '../../resolve/loop.ts'
import { aliasEntries, aliasQueries } from './alias.ts'
import type { DocumentFeatures } from './features/document.ts'

/** Ng and Cardie's (2002) training pairs and best-first search, or those of Soon, Ng and Lim (2001). */
export const VARIANTS = ['ng', 'soon'] as const
export type Variant = (typeof VARIANTS)[number]

/** A recency window plus an index of heads and names, or every earlier phrase as in the papers. */
export const CANDIDATE_POLICIES = ['window', 'all'] as const

export interface Search {
  readonly variant: Variant
  readonly candidates: (typeof CANDIDATE_POLICIES)[number]
}

const WINDOW = 40
const PER_KEY = 4

/**
 * Makes a function that lists an anaphor's candidates, nearest first; call it in reading order.
 * The lists do not depend on earlier links, so training sees exactly those that resolving will.
 */
export function candidatesIn(
  { markables, heuristics }: DocumentFeatures,
  search: Search,
): (anaphor: number) => readonly number[] {
  const unlinked: Discourse = { entityOf: Int32Array.from(markables.keys()), entities: [] }
  const keys = (aliasesOf: typeof aliasEntries) => (index: number) => [
    markables[index]!.headForm,
    ...aliasesOf(markables[index]!.aliasKeys),
  ]
  const policy =
    search.candidates === 'all'
      ? everyEarlierMention
      : windowAndIndex({
          window: () => WINDOW,
          keysOf: keys(aliasEntries),
          queriesOf: keys(aliasQueries),
          perKey: PER_KEY,
        })

  return (anaphor) => {
    let candidates = policy(anaphor, unlinked)
    const byRule = heuristics.ruleAntecedents[anaphor]!
    if (byRule !== NONE && !candidates.includes(byRule)) candidates = [...candidates, byRule].sort((a, b) => b - a)
    const { isEmbedded, projection } = markables[anaphor]!
    if (search.variant === 'ng' || !isEmbedded) return candidates
    return candidates.filter((candidate) => markables[candidate]!.projection !== projection)
  }
}

/**
 * The rank of the candidate to link to, or `NONE` if none exceeds the threshold. Ng and Cardie take the best, and the
 * nearest of equals; Soon takes the first that is good enough.
 */
export function chooseRank(
  variant: Variant,
  count: number,
  logOddsAt: (rank: number) => number,
  threshold: number,
): number {
  let chosen = NONE
  let best = threshold
  for (let rank = 0; rank < count; rank++) {
    const logOdds = logOddsAt(rank)
    if (logOdds <= best) continue
    if (variant === 'soon') return rank
    chosen = rank
    best = logOdds
  }
  return chosen
}
