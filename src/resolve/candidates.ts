import type { CandidatePolicy } from './loop.ts'

/** Every earlier mention, as in the papers' experiments. The cost is quadratic. */
export const everyEarlierMention: CandidatePolicy = (anaphor) =>
  Array.from({ length: anaphor }, (_, rank) => anaphor - 1 - rank)

export interface WindowOptions<Key> {
  /** How many of the latest mentions an anaphor sees. */
  readonly window: (anaphor: number) => number
  /** The keys, such as heads and names, that a mention is filed under. */
  readonly keysOf: (mention: number) => readonly Key[]
  /** The keys that an anaphor looks up, if not its own. */
  readonly queriesOf?: (anaphor: number) => readonly Key[]
  /** How many entities one key gives, the most recent first. */
  readonly perKey: number
}

/** Puts a mention first among those of a key, in place of its entity's last one or else of the oldest. */
function file(mentions: number[], mention: number, entityOf: Int32Array, most: number): void {
  let at = 0
  while (at < mentions.length && at < most - 1 && entityOf[mentions[at]!] !== entityOf[mention]) at++
  for (; at > 0; at--) mentions[at] = mentions[at - 1]!
  mentions[0] = mention
}

/** Keeps the mentions in descending order, each once. */
function insert(mentions: number[], mention: number): void {
  if (mentions.includes(mention)) return
  let at = mentions.length
  for (; at > 0 && mentions[at - 1]! < mention; at--) mentions[at] = mentions[at - 1]!
  mentions[at] = mention
}

/**
 * A recency window plus an index, so that work per mention is bounded yet a name links back over any distance.
 * The policy keeps state: make one for each pass over a document.
 */
export function windowAndIndex<Key>({
  window,
  keysOf,
  queriesOf = keysOf,
  perKey,
}: WindowOptions<Key>): CandidatePolicy {
  // Only an entity's latest mention is kept under a key, so a frequent entity cannot crowd out a rare namesake.
  const index = new Map<Key, number[]>()
  let filed = 0
  return (anaphor, { entityOf }) => {
    const windowStart = Math.max(0, anaphor - window(anaphor))
    for (; filed < anaphor; filed++) {
      for (const key of keysOf(filed)) {
        const mentions = index.get(key)
        if (mentions) file(mentions, filed, entityOf, perKey)
        else index.set(key, [filed])
      }
    }
    const candidates: number[] = []
    for (let mention = anaphor - 1; mention >= windowStart; mention--) candidates.push(mention)
    for (const key of queriesOf(anaphor)) {
      const mentions = index.get(key)
      if (mentions) for (const mention of mentions) if (mention < windowStart) insert(candidates, mention)
    }
    return candidates
  }
}
