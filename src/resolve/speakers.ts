import { speakerMentions } from '../discourse/structure-speakers.ts'
import type { ParsedDocument } from '../document/document.ts'
import type { KnownMention } from './engine.ts'

/**
 * Adds the labelled speakers to the caller's entities, of which there are `count`, so that each is one entity and no
 * two merge. A speaker whom the caller's mentions already name is that entity.
 */
export function withSpeakers(
  document: ParsedDocument,
  given: readonly KnownMention[] | undefined,
  count: number,
): readonly KnownMention[] | undefined {
  const mentions = speakerMentions(document)
  if (mentions.length === 0) return given
  const byEnd = new Map(given?.map((mention) => [mention.end, mention]))
  const entities = new Map<string, Omit<KnownMention, 'start' | 'end'>>()
  for (const { end, speaker } of mentions) {
    const known = byEnd.get(end)
    if (known && !entities.has(speaker))
      entities.set(speaker, { entity: known.entity, gender: known.gender, type: known.type })
  }
  const added = mentions
    .filter(({ end }) => !byEnd.has(end))
    .map(({ start, end, speaker }) => {
      if (!entities.has(speaker)) entities.set(speaker, { entity: count + entities.size, type: 'person' })
      return { ...entities.get(speaker)!, start, end }
    })
  return [...(given ?? []), ...added]
}
