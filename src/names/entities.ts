import { firstEndingAfter, indexAt, NONE, type ParsedDocument, type Span } from '../document/document.ts'
import type { Entity, EntityType, Gender, GrammaticalNumber } from '../document/entity.ts'
import { extended } from '../document/extended.ts'
import type { ResultQuotation } from '../document/result.ts'
import { mapInSteps, type Steps } from '../document/steps.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { Resolution } from '../resolve/engine.ts'
import { indexOfKnown, type KnownEntity, NARRATOR } from '../resolve/known-index.ts'
import { groupConfidences } from './groups.ts'
import { nameConfidences } from './name-confidence.ts'
import { aliasesOf, distinctWordings, listOf, namingOf, wordingOf } from './names.ts'

export interface ResolvedMention extends Phrase {
  readonly confidence: number
  readonly nameConfidence: number | undefined
  /** The mention to name it after, which `nameConfidence` is about. */
  readonly nameSource?: Phrase | undefined
}

export interface ResolvedEntity extends Entity {
  readonly name: string | null
  readonly aliases?: readonly string[]
  readonly type: EntityType
  readonly gender: Gender
  readonly number: GrammaticalNumber
  readonly mentions: readonly ResolvedMention[]
}

/** As in a result, but in word positions. */
export interface ResolvedQuotation extends Span, ResultQuotation {}

export interface EntityOptions {
  readonly singletons?: boolean | undefined
  readonly known?: readonly KnownEntity[] | undefined
}

/** The value that most mentions show. A pronoun counts double, since its attributes are read and not guessed. */
function vote<T extends string>(mentions: readonly Phrase[], attribute: (mention: Phrase) => T): T | 'unknown' {
  const votes = new Map<T, number>()
  for (const mention of mentions) {
    const value = attribute(mention)
    if (value !== 'unknown') votes.set(value, (votes.get(value) ?? 0) + (mention.kind === 'pronoun' ? 2 : 1))
  }
  let best: T | undefined
  for (const value of votes.keys()) if (!best || votes.get(value)! > votes.get(best)!) best = value
  return best ?? 'unknown'
}

/** The speaker who calls the entity "I", outside any quotation. */
function speakerOf({ sentences, quotations }: ParsedDocument, mentions: readonly Phrase[]): string | undefined {
  const isQuoted = ({ head }: Phrase): boolean =>
    (quotations[firstEndingAfter(quotations, head)]?.start ?? Infinity) <= head
  const own = mentions.find((mention) => mention.person === 1 && mention.number === 'singular' && !isQuoted(mention))
  return own && sentences[own.sentence]!.speaker
}

/** "Omar Reyes", where a mail's header has "Reyes, Omar". */
function invertedName({ text, words, structure }: ParsedDocument, mentions: readonly Phrase[]): string | undefined {
  const labels = structure?.labels ?? []
  if (labels.length === 0) return undefined
  const own = mentions.flatMap(({ start }) => labels[indexAt(labels, words[start]?.start ?? NONE)] ?? [])
  return own.find(({ start, end }) => text.slice(start, end).includes(','))?.speaker
}

const NO_ENTITIES: readonly KnownEntity[] = []

const stated = <T extends string>(value: T | undefined): T | undefined => (value === 'unknown' ? undefined : value)

/** Whether a group is called by its members' names, for want of one of its own: "the Beatles", "Ann and her son". */
export function isListed(document: ParsedDocument, mentions: readonly Phrase[]): boolean {
  return !mentions.some(({ coordinated }) => coordinated) && !namingOf(document, mentions)?.span.isName
}

/** One entity, whose mentions are at `positions` among the phrases. */
function entityOf(
  document: ParsedDocument,
  resolution: Resolution,
  positions: readonly number[],
  id: string,
  given: KnownEntity | undefined,
): ResolvedEntity {
  const mentions = positions.map((position) => resolution.phrases[position]!)
  const naming = namingOf(document, mentions)
  const certainties = naming && nameConfidences(document, resolution, positions, naming.mention)
  const nameAt = (index: number): Pick<ResolvedMention, 'nameConfidence' | 'nameSource'> => {
    const { source = index, confidence } = certainties?.[index] ?? {}
    return source === index
      ? { nameConfidence: undefined }
      : { nameConfidence: confidence, nameSource: mentions[source] }
  }
  const name =
    given?.name ??
    invertedName(document, mentions) ??
    (naming ? wordingOf(document, naming.span) : (speakerOf(document, mentions) ?? null))
  const givenAliases = given?.aliases?.filter((alias) => alias !== NARRATOR) ?? []
  return {
    id,
    name,
    aliases: distinctWordings([...givenAliases, ...aliasesOf(document, mentions)], name),
    type: stated(given?.type) ?? vote(mentions, ({ type }) => type),
    gender: stated(given?.gender) ?? vote(mentions, ({ gender }) => gender),
    number: vote(mentions, ({ number }) => number),
    mentions: mentions.map((mention, index) =>
      extended(mention, { confidence: resolution.linking.links[positions[index]!]?.confidence ?? 1, ...nameAt(index) }),
    ),
  }
}

/** Turns an engine's links into named entities, in order of first mention. */
export function* entitiesOf(
  document: ParsedDocument,
  resolution: Resolution,
  { singletons, known = NO_ENTITIES }: EntityOptions,
): Steps<ResolvedEntity[]> {
  const { linking, doubtful, groups = [], quotations = [] } = resolution
  const takenIds = indexOfKnown(known).ids
  let count = 0
  const freshId = (): string => {
    while (takenIds.has(`e${count}`)) count++
    return `e${count++}`
  }
  const givenFor = (positions: readonly number[]): KnownEntity | undefined =>
    resolution.known &&
    known[positions.map((position) => resolution.known![position] ?? NONE).find((entity) => entity !== NONE) ?? NONE]
  const referredTo = new Set(groups.flatMap(({ entity, members }) => [entity, ...members]))
  for (const { speaker } of quotations) referredTo.add(speaker)
  const entities = yield* mapInSteps(
    linking.entities,
    (positions, index) => {
      const given = givenFor(positions)
      const isReported =
        positions.length > 1 || given || referredTo.has(index) || (singletons && !doubtful?.has(positions[0]!))
      return isReported ? entityOf(document, resolution, positions, given?.id ?? freshId(), given) : undefined
    },
    1,
  )
  for (const { entity, members, confidence } of groups) {
    const [own, positions] = [entities[entity]!, linking.entities[entity]!]
    const group = { ...own, number: 'plural', splitAntecedents: members.map((member) => entities[member]!.id) } as const
    const names = members.flatMap((member) => entities[member]!.name ?? [])
    const confidences = groupConfidences(resolution, positions, confidence)
    entities[entity] =
      names.length < members.length || givenFor(positions) || !isListed(document, own.mentions)
        ? group
        : {
            ...group,
            name: listOf(names),
            mentions: own.mentions.map((mention, index) => ({
              ...mention,
              nameConfidence: confidences[index],
              nameSource: undefined,
            })),
          }
  }
  return entities.filter((entity) => entity !== undefined)
}

/** The quotations, with the ids that `entitiesOf` has given their speakers and addressees. */
export function quotationsOf(
  { phrases, linking, quotations = [] }: Resolution,
  entities: readonly ResolvedEntity[],
): ResolvedQuotation[] {
  if (quotations.length === 0) return []
  const keyOf = (first: Span | undefined): string => `${first?.start}-${first?.end}`
  const ids = new Map(entities.map(({ id, mentions }) => [keyOf(mentions[0]), id]))
  const idOf = (entity: number): string | null => ids.get(keyOf(phrases[linking.entities[entity]?.[0] ?? NONE])) ?? null
  return quotations.map((each) => ({ ...each, speaker: idOf(each.speaker), addressee: idOf(each.addressee) }))
}
