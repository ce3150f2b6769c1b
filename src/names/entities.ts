import { firstEndingAfter, NONE, type ParsedDocument } from '../document/document.ts'
import type { Entity, EntityType, Gender, GrammaticalNumber } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { Resolution } from '../resolve/engine.ts'
import type { KnownEntity } from '../resolve/known.ts'
import { nameConfidences } from './name-confidence.ts'
import { namingOf, wordingOf } from './names.ts'

export interface ResolvedMention extends Phrase {
  readonly confidence: number
  readonly nameConfidence: number | undefined
  /** The mention to name it after, which `nameConfidence` is about. */
  readonly nameSource?: Phrase | undefined
}

export interface ResolvedEntity extends Entity {
  readonly name: string | null
  readonly type: EntityType
  readonly gender: Gender
  readonly number: GrammaticalNumber
  readonly mentions: readonly ResolvedMention[]
}

export interface EntityOptions {
  readonly singletons?: boolean | undefined
  readonly known?: readonly KnownEntity[] | undefined
}

/** The value that most mentions show. A pronoun counts double, since its attributes are read and not guessed. */
function vote<T extends string>(mentions: readonly Phrase[], attribute: (mention: Phrase) => T): T | 'unknown' {
  const votes = new Map<T | 'unknown', number>([['unknown', 0]])
  for (const mention of mentions) {
    const value = attribute(mention)
    if (value !== 'unknown') votes.set(value, (votes.get(value) ?? 0) + (mention.kind === 'pronoun' ? 2 : 1))
  }
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0]
}

/** The speaker who calls the entity "I", outside any quotation. */
function speakerOf({ sentences, quotations }: ParsedDocument, mentions: readonly Phrase[]): string | undefined {
  const isQuoted = ({ head }: Phrase): boolean =>
    (quotations[firstEndingAfter(quotations, head)]?.start ?? Infinity) <= head
  const own = mentions.find((mention) => mention.person === 1 && mention.number === 'singular' && !isQuoted(mention))
  return own && sentences[own.sentence]!.speaker
}

/** Turns an engine's links into named entities, in order of first mention. */
export function entitiesOf(
  document: ParsedDocument,
  resolution: Resolution,
  { singletons, known = [] }: EntityOptions,
): ResolvedEntity[] {
  const { phrases, linking, doubtful } = resolution
  const takenIds = new Set(known.map(({ id }) => id))
  let count = 0
  const freshId = (): string => {
    while (takenIds.has(`e${count}`)) count++
    return `e${count++}`
  }
  return linking.entities.flatMap((members): ResolvedEntity[] => {
    const given =
      known[members.map((member) => resolution.known?.[member] ?? NONE).find((entity) => entity !== NONE) ?? NONE]
    if (members.length === 1 && !given && (!singletons || doubtful?.has(members[0]!))) return []
    const mentions = members.map((member) => phrases[member]!)
    const naming = namingOf(document, mentions)
    const certainties = naming && nameConfidences(document, resolution, members, naming.mention)
    const nameAt = (index: number): Pick<ResolvedMention, 'nameConfidence' | 'nameSource'> => {
      const { source = index, confidence } = certainties?.[index] ?? {}
      return source === index
        ? { nameConfidence: undefined }
        : { nameConfidence: confidence, nameSource: mentions[source] }
    }
    const stated = <T extends string>(value: T | undefined): T | undefined => (value === 'unknown' ? undefined : value)
    const speaker = speakerOf(document, mentions)
    return [
      {
        id: given?.id ?? freshId(),
        name: given?.name ?? (naming ? wordingOf(document, naming.span) : (speaker ?? null)),
        type: stated(given?.type) ?? vote(mentions, ({ type }) => type),
        gender: stated(given?.gender) ?? vote(mentions, ({ gender }) => gender),
        number: vote(mentions, ({ number }) => number),
        mentions: mentions.map((mention, index) => ({
          ...mention,
          confidence: linking.links[members[index]!]?.confidence ?? 1,
          ...nameAt(index),
        })),
      },
    ]
  })
}
