import type { Resolution } from '../resolve/engine.ts'

/**
 * For each of a group's mentions, the probability that it stands for the members: that of the decision, unless a link
 * on the way back to the group's first mention is weaker.
 */
export function groupConfidences({ linking }: Resolution, mentions: readonly number[], confidence: number): number[] {
  const found = new Map<number, number>()
  for (const mention of mentions) {
    const link = linking.links[mention]
    const before = link && found.get(link.antecedent)
    found.set(mention, before === undefined ? confidence : Math.min(before, link!.confidence))
  }
  return [...found.values()]
}
