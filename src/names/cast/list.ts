import { parseName } from '../../discourse/name.ts'
import type { EntityType, Gender } from '../../document/entity.ts'
import { ENTITY_LIST_VERSION, type EntityList, type ListedEntity } from '../../document/entity-list.ts'
import { NARRATOR } from '../../resolve/known-index.ts'
import { distinctWordings } from '../names.ts'
import type { Cast } from './cast.ts'
import { joinCharacters } from './join.ts'
import { relationTally } from './relations.ts'
import type { Part } from './rows.ts'
import { addTo, ranked, sumOf, verdictOf } from './tally.ts'

const MANY_DOCUMENTS = 4

const countOf = (parts: readonly Part[]): number => sumOf(parts, ({ character }) => character.mentions.length)

function entityOf(casts: readonly Cast[], parts: readonly Part[], freshId: () => string): ListedEntity {
  const [names, wordings, documents] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()]
  const [types, genders] = [new Map<EntityType, number>(), new Map<Gender, number>()]
  for (const { character } of parts) {
    const { length } = character.mentions
    addTo(names, character.name, length)
    addTo(documents, character.name)
    addTo(types, character.type, length)
    addTo(genders, character.gender, length)
    for (const { text, count } of character.wordings) addTo(wordings, text, count)
  }
  const known = parts.find(({ character }) => character.known)?.character.known
  const type = known?.type ?? verdictOf(types)
  if (type === 'person') genders.delete('neuter')
  const fullnessOf = (wording: string): number => {
    const { words, codes, legalForm } = parseName(wording, type === 'person')
    return words.length + codes.length + Number(legalForm !== '') / 2
  }
  // One document's "United Nations Special Session" does not rename what many call "United Nations". A person's full
  // name is often given only once.
  const usual = ranked(documents)[0]!
  const isStray = (wording: string): boolean =>
    type !== 'person' &&
    documents.get(usual)! >= MANY_DOCUMENTS &&
    documents.get(wording) === 1 &&
    !parseName(wording, false).legalForm &&
    wording.includes(usual)
  const name =
    known?.name ??
    ranked(names)
      .filter((wording) => !isStray(wording))
      .reduce((best, next) => (fullnessOf(next) > fullnessOf(best) ? next : best))
  const aliases = known?.aliases?.filter((alias) => alias !== NARRATOR) ?? []
  const mentions = parts
    .flatMap(({ document, character }) => character.mentions.map((mention) => [document, mention] as const))
    .sort(([one, a], [other, b]) => one - other || a.start - b.start || b.end - a.end)
  return {
    id: known?.id ?? freshId(),
    name,
    aliases: distinctWordings([...aliases, ...ranked(wordings)], name),
    type,
    gender: known?.gender ?? verdictOf(genders),
    count: mentions.length,
    quotations: sumOf(parts, ({ character }) => character.quotations),
    mentions: mentions.map(([document, mention]) => ({ document: casts[document]!.id, ...mention })),
  }
}

/** One list for all the documents, without the entities that have fewer than `minCount` mentions. */
export function entityListOf(casts: readonly Cast[], minCount: number): EntityList {
  const rows = joinCharacters(casts)
    .map((parts) => ({ parts, count: countOf(parts), first: parts[0]! }))
    .filter(({ count }) => count >= minCount)
    .sort((a, b) => b.count - a.count || a.first.document - b.first.document || a.first.position - b.first.position)
  const taken = new Set(casts.flatMap(({ characters }) => characters.flatMap(({ known }) => known?.id ?? [])))
  let next = 0
  function freshId(): string {
    while (taken.has(`e${next}`)) next++
    return `e${next++}`
  }
  const entities = rows.map(({ parts }) => entityOf(casts, parts, freshId))

  const ranks = casts.map(({ characters }) => new Array<number | undefined>(characters.length))
  rows.forEach(({ parts }, rank) => {
    // Everything happens at some time, so dates would only crowd the network.
    if (entities[rank]!.type !== 'time') for (const { document, position } of parts) ranks[document]![position] = rank
  })
  const tally = relationTally()
  casts.forEach(({ relations }, document) => {
    for (const relation of relations) {
      const [source, target] = [ranks[document]![relation.source], ranks[document]![relation.target]]
      if (source !== undefined && target !== undefined) tally.add({ ...relation, source, target })
    }
  })
  const { engine = 'none', model = 'none', offsets = 'utf16' } = casts[0]?.meta ?? {}
  const documents = casts.map(({ id, length }) => ({ id, length }))
  return {
    meta: { version: ENTITY_LIST_VERSION, engine, model, offsets, documents },
    entities,
    relations: tally
      .all()
      .sort((a, b) => a.source - b.source || a.target - b.target)
      .map((relation) => ({
        ...relation,
        source: entities[relation.source]!.id,
        target: entities[relation.target]!.id,
      })),
  }
}
