import type { AnnotatedDocument, Entity } from '../../document/entity.ts'
import { projectEntities } from '../../score/project.ts'
import { withTrueHeads } from '../neural/dataset.ts'

export interface GroupCounts {
  readonly right: number
  readonly found: number
  readonly marked: number
}

/**
 * A group is right if its first mention is in one of the key's groups, and its members stand for exactly that group's.
 * Mentions are matched by head, and a member stands for the key's entity that has most of its mentions.
 */
export function countGroups(keys: readonly AnnotatedDocument[], responses: readonly AnnotatedDocument[]): GroupCounts {
  let [right, found, marked] = [0, 0, 0]
  keys.forEach((key, index) => {
    const places = new Map<string, Entity>()
    const all = withTrueHeads(key).flatMap((entity) => entity.mentions.map((mention) => ({ ...mention, entity })))
    // A coordination shares its head with its first conjunct, so the shorter mention comes last and keeps the head.
    for (const { start, end, head, entity } of all.sort((a, b) => b.end - b.start - (a.end - a.start)))
      places.set(`${start}-${end}`, entity).set(`${head}`, entity)
    const keyOf = ({ start, end, head }: Entity['mentions'][number]): Entity | undefined =>
      places.get(`${start}-${end}`) ?? places.get(`${head}`)
    const { entities } = projectEntities(responses[index]!, key.document)
    const standsFor = (id: string): string | undefined => {
      const ids = entities.find((entity) => entity.id === id)!.mentions.flatMap((mention) => keyOf(mention)?.id ?? [])
      const count = (own: string): number => ids.filter((other) => other === own).length
      return [...new Set(ids)].sort((a, b) => count(b) - count(a))[0]
    }
    const matched = new Set<Entity>()
    for (const { mentions, splitAntecedents } of entities) {
      if (!splitAntecedents) continue
      found++
      const own = keyOf(mentions[0]!)
      if (own?.splitAntecedents?.toSorted().join() === splitAntecedents.map(standsFor).sort().join()) matched.add(own)
    }
    right += matched.size
    marked += key.entities.filter(({ splitAntecedents }) => splitAntecedents).length
  })
  return { right, found, marked }
}
