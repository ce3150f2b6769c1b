import { NONE } from '../document/document.ts'
import type { Resolution } from './engine.ts'
import type { Link } from './loop.ts'

/** Puts a mention in another entity, which is given by its position before any move. One past them all is new. */
export interface Move {
  readonly mention: number
  readonly entity: number
  readonly confidence: number
  /** Its link holds if its antecedent moves with it. */
  readonly keepsLink?: boolean
}

/**
 * A resolution in which some mentions have changed entity. Each link still leads to an earlier mention of the same
 * entity, and entities are still in order of first mention.
 */
export function withMoves(resolution: Resolution, moves: readonly Move[]): Resolution {
  const { linking, support, groups, quotations, decisions } = resolution
  const moved = new Map(
    moves.filter((move) => linking.entityOf[move.mention] !== move.entity).map((move) => [move.mention, move]),
  )
  if (moved.size === 0) return resolution
  const positions = new Map<number, number>()
  const entities: number[][] = []
  const entityOf = linking.entityOf.map((own, mention) => {
    const entity = moved.get(mention)?.entity ?? own
    if (!positions.has(entity)) positions.set(entity, entities.push([]) - 1)
    return positions.get(entity)!
  })
  /** For each entity, its latest mention that has not been moved. */
  const anchors: number[] = []
  /** Each mention's old link, led past the mentions that have left. */
  const bridged: (Link | undefined)[] = []
  const links = linking.links.map((old, mention): Link | undefined => {
    const above = old && moved.has(old.antecedent) ? bridged[old.antecedent] : old
    bridged.push(above && { antecedent: above.antecedent, confidence: Math.min(above.confidence, old!.confidence) })
    const entity = entityOf[mention]!
    const [move, members] = [moved.get(mention), entities[entity]!]
    const [anchor, latest] = [anchors[entity], members.at(-1)]
    members.push(mention)
    if (!move) anchors[entity] = mention
    if (latest === undefined) return undefined
    if (move?.keepsLink && old && entityOf[old.antecedent] === entity) return old
    if (move) return { antecedent: anchor ?? latest, confidence: move.confidence }
    return (
      bridged[mention] ?? {
        antecedent: anchor ?? latest,
        confidence: moved.get(latest)?.confidence ?? old?.confidence ?? 1,
      }
    )
  })
  const placed = (entity: number): number => positions.get(entity) ?? NONE
  const isRelinked = (mention: number): boolean => links[mention]?.antecedent !== linking.links[mention]?.antecedent
  return {
    ...resolution,
    linking: { entities, entityOf, links },
    support: support?.map((pairs, mention) =>
      isRelinked(mention) ? undefined : pairs?.filter(({ antecedent }) => entityOf[antecedent] === entityOf[mention]),
    ),
    groups: groups
      ?.map((group) => ({ ...group, entity: placed(group.entity), members: group.members.map(placed) }))
      .filter(({ entity, members }) => ![entity, ...members].includes(NONE)),
    quotations: quotations?.map((each) => ({
      ...each,
      speaker: placed(each.speaker),
      addressee: placed(each.addressee),
    })),
    decisions: decisions?.map((decision) => {
      const { mention, rivals } = decision
      const [link, move] = [links[mention], moved.get(mention)]
      if (!isRelinked(mention)) return decision
      const score = move && Math.log(move.confidence / Math.max(1 - move.confidence, 1e-4))
      const own = link &&
        score !== undefined && {
          antecedent: link.antecedent,
          score,
          factors: [{ name: 'speaks or is spoken to', contribution: score }],
        }
      return { ...decision, antecedent: link?.antecedent ?? null, rivals: own ? [own, ...rivals] : rivals }
    }),
  }
}
