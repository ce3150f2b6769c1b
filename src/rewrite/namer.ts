import { isFollowUp } from '../discourse/follow-ups.ts'
import { firstEndingAfter } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { isListed, type ResolvedEntity } from '../names/entities.ts'
import { quotationAt } from '../names/names.ts'
import { apostropheOf, possessiveEnding } from './english.ts'
import { givenLabel, type Label, labelOf, listLabel, type Namesake, namesakeOf } from './labels.ts'
import { isPossessive } from './possessive.ts'
import { DEFAULT_MIN_CONFIDENCE, FOLLOW_UP_MIN_CONFIDENCE, type Reference, type ResolvedDocument } from './types.ts'
import { isFixed } from './usage.ts'

/** What a mention can be called, and how sure that is. */
export interface Naming {
  readonly label: Label
  readonly confidence: number
  /** False for a speaker's label, and for a nearer wording that stands in for a doubtful name. */
  readonly isEntityName: boolean
}

export interface Namer {
  namesakeOf(entity: ResolvedEntity): Namesake
  /** The name for a mention, if there is one that is sure enough. */
  namingOf(reference: Reference): Naming | undefined
  possessiveOf(label: Label): string
  /** The members of a group that goes by their names. */
  membersOf(entity: ResolvedEntity): readonly ResolvedEntity[] | undefined
}

export interface NamerSettings {
  readonly minConfidence: number | undefined
  readonly speakers: boolean
}

/** "his sister's dog" may be spelled out, but not a longer chain. */
const DEEPEST_NESTING = 2

export function createNamer(
  { document, entities }: ResolvedDocument,
  { minConfidence, speakers }: NamerSettings,
): Namer {
  const { words, sentences } = document
  const apostrophe = apostropheOf(document.text)
  const namesakes = new Map<ResolvedEntity, Namesake>()
  const byHead = new Map<number, Reference>()
  for (const entity of entities) {
    for (const mention of entity.mentions) if (!mention.coordinated) byHead.set(mention.head, { mention, entity })
  }
  const cast = new Set(sentences.flatMap(({ speaker }) => speaker || []))

  function namesakeFor(entity: ResolvedEntity): Namesake {
    if (!namesakes.has(entity)) namesakes.set(entity, namesakeOf(document, entity))
    return namesakes.get(entity)!
  }

  const byId = new Map(entities.map((entity) => [entity.id, entity]))
  const lists = new Map<ResolvedEntity, readonly ResolvedEntity[]>()
  for (const entity of entities) {
    const members = entity.splitAntecedents?.map((id) => byId.get(id))
    // A name that is no list is the caller's, or the group's own for want of its members'.
    const takesList = members && members.length > 1 && (entity.name?.includes(' and ') ?? true)
    if (takesList && members.every((member) => member !== undefined) && isListed(document, entity.mentions))
      lists.set(entity, members)
  }

  const possessiveOf = ({ possessor, endsInPlural }: Label): string =>
    possessor + possessiveEnding(possessor, endsInPlural, apostrophe)

  /** Who says an unquoted "I", or hears an unquoted "you". Among more than two speakers the hearer is unknown. */
  function participant({ head, sentence }: Phrase): string | undefined {
    if (quotationAt(document, head) >= 0) return undefined
    const { speaker, addressee } = sentences[sentence]!
    const family = pronounOf(words[head]!.form)?.family
    if (family === 'i' || !speaker) return speaker || undefined
    if (family !== 'you') return undefined
    return addressee ?? (cast.size === 2 ? [...cast].find((other) => other !== speaker) : undefined)
  }

  const haveOneVoice = (a: Phrase, b: Phrase): boolean =>
    sentences[a.sentence]!.speaker === sentences[b.sentence]!.speaker &&
    quotationAt(document, a.head) === quotationAt(document, b.head)

  /** A group's members, each as it would be named at its last mention before the group's first. */
  function groupNaming(
    group: ResolvedEntity,
    confidence: number,
    at: Phrase,
    outer: readonly ResolvedEntity[],
  ): Naming | undefined {
    if (outer.includes(group)) return undefined
    const namings = lists.get(group)!.map((member) => {
      const before = firstEndingAfter(member.mentions, group.mentions[0]!.start) - 1
      const mention = member.mentions[Math.max(before, 0)]!
      // A name that stands in the text is the member whatever it is linked to.
      const isSpelled = namesakeFor(member).sourceFor(mention) === mention
      return anyNaming(isSpelled ? { ...mention, nameConfidence: 1 } : mention, member, at, [...outer, group])
    })
    if (!namings.every((naming) => naming !== undefined)) return undefined
    const labels = namings.map(({ label }) => label)
    if (new Set(labels.map(({ text }) => text)).size < labels.length) return undefined
    return {
      label: listLabel(labels),
      confidence: Math.min(confidence, ...namings.map((naming) => naming.confidence)),
      isEntityName: true,
    }
  }

  /** The name of a mention's entity. `outer` holds the entities whose descriptions are being spelled out around it. */
  function entityNaming(
    { mention, entity }: Reference,
    at: Phrase,
    outer: readonly ResolvedEntity[],
  ): Naming | undefined {
    const confidence = mention.nameConfidence ?? mention.confidence
    const namesake = namesakeFor(entity)
    const name = namesake.nameFor(mention)
    const byDefault =
      at.person === 3 && at.kind === 'pronoun' && isFollowUp(document, at.sentence)
        ? FOLLOW_UP_MIN_CONFIDENCE
        : DEFAULT_MIN_CONFIDENCE
    if (confidence < (minConfidence ?? byDefault)) return undefined
    if (lists.has(entity)) return groupNaming(entity, confidence, at, outer)
    if (!name || (!name.span && name.source.kind === 'pronoun' && cast.has(name.wording) && !speakers)) return undefined
    let isCircular = false
    const label = labelOf(document, name, (word) => {
      const person = pronounOf(words[word]!.form, words[word]!.upos)?.person
      if (!person) return undefined
      const inner = byHead.get(word)
      const phrase = inner?.mention ?? { ...name.source, start: word, end: word + 1, head: word, person }
      if (person === 3 && isFixed(document, phrase)) return undefined
      // "my sister" is someone else in another's mouth.
      const shifts = person < 3 && !haveOneVoice(name.source, at)
      if (person < 3 && !shifts && !speakers) return undefined
      const within = [...outer, entity]
      isCircular ||= inner !== undefined && within.includes(inner.entity)
      const naming =
        outer.length < DEEPEST_NESTING && !isCircular ? anyNaming(phrase, inner?.entity, at, within) : undefined
      if (!naming) return shifts ? null : undefined
      return isPossessive(document, phrase, inner?.entity.mentions ?? [])
        ? possessiveOf(naming.label)
        : naming.label.text
    })
    if (!label || isCircular) return undefined
    const isEntityName = name === namesake.name
    const source = (isEntityName && namesake.sourceFor(mention)) || label.source
    return { label: { ...label, source }, confidence, isEntityName }
  }

  /** A quoted "I" that is linked to the quotation's own speaker is as surely named as that speaker. */
  function quotedSpeaker({ head }: Phrase, entity: ResolvedEntity): Reference['mention'] | undefined {
    const speaker = document.quotations[quotationAt(document, head)]?.speaker
    if (speaker === undefined || pronounOf(words[head]!.form)?.family !== 'i') return undefined
    const said = byHead.get(speaker)
    if (said?.entity !== entity) return undefined
    return { ...said.mention, nameConfidence: said.mention.nameConfidence ?? byHead.get(head)?.mention.confidence }
  }

  function anyNaming(
    mention: Phrase & Partial<Reference['mention']>,
    entity: ResolvedEntity | undefined,
    at: Phrase,
    outer: readonly ResolvedEntity[],
  ): Naming | undefined {
    const own =
      entity &&
      entityNaming({ mention: quotedSpeaker(mention, entity) ?? (mention as Reference['mention']), entity }, at, outer)
    if (mention.person === 3) return own
    if (pronounOf(words[mention.head]!.form)?.family === 'we') return undefined
    const speaker = participant(mention)
    if (speaker === undefined) return own?.label.isName || quotationAt(document, mention.head) >= 0 ? own : undefined
    // The entity may know the speaker's real or fuller name, but must not put another speaker's in its place.
    const parts = own?.label.text.split(' ') ?? []
    const isOther = [...cast].some((other) => other !== speaker && (parts.includes(other) || own?.label.text === other))
    const isSpeakerLabel = own?.label.source.kind === 'pronoun' && cast.has(namesakeFor(entity!).name!.wording)
    if (own?.label.isName && !isOther && !isSpeakerLabel) return own
    return { label: givenLabel(speaker, mention), confidence: 1, isEntityName: false }
  }

  return {
    namesakeOf: namesakeFor,
    namingOf: ({ mention, entity }) => anyNaming(mention, entity.mentions.length > 0 ? entity : undefined, mention, []),
    possessiveOf,
    membersOf: (entity) => lists.get(entity),
  }
}
