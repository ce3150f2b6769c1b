import { type Document, firstEndingAfter, rangeOf } from '../document/document.ts'
import { ENTITY_TYPES, type Entity, type EntityType, type Mention } from '../document/entity.ts'
import {
  RESULT_VERSION,
  type Result,
  type ResultEntity,
  type ResultMention,
  type ResultTurn,
} from '../document/result.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { type NoteLoss, withoutZeros } from './fitting.ts'
import type { Mutable } from './format.ts'
import { headToWrite } from './heads.ts'
import { kindOf } from './mention-kind.ts'
import type { Writable } from './original.ts'

/** The types of LitBank, ACE and OntoNotes that are one of ours. */
const OTHER_NAMES: Readonly<Partial<Record<EntityType, readonly string[]>>> = {
  person: ['per'],
  place: ['loc', 'location', 'gpe', 'fac', 'facility'],
  organization: ['org', 'organisation'],
  object: ['veh', 'vehicle', 'wea', 'product'],
  time: ['date'],
}

export function standardType(type = ''): EntityType {
  const name = type.toLowerCase()
  return ENTITY_TYPES.find((ours) => ours === name || OTHER_NAMES[ours]?.includes(name)) ?? 'unknown'
}

function mentionOf(document: Document, mention: Mention, noteLoss: NoteLoss): ResultMention {
  const { text, words, sentences } = document
  const { start, end } = rangeOf(document, mention)
  const position = headToWrite(document, mention, noteLoss)
  const head = words[position]!
  const { speaker } = sentences[firstEndingAfter(sentences, mention.start)]!
  return {
    start,
    end,
    text: text.slice(start, end),
    kind: kindOf(document, mention, position),
    confidence: 1,
    head: { start: head.start, end: head.end, text: text.slice(head.start, head.end) },
    ...(mention.parts && { parts: mention.parts.map((part) => rangeOf(document, part)) }),
    ...(speaker !== undefined && { speaker }),
  }
}

/** A corpus states no gender or number, so they are given only where the entity's pronouns agree on them. */
function entityOf(document: Document, entity: Entity, noteLoss: NoteLoss): ResultEntity {
  const mentions = entity.mentions.map((mention) => mentionOf(document, mention, noteLoss))
  const pronouns = mentions.flatMap(({ kind, text }) => (kind === 'pronoun' && pronounOf(text)) || [])
  const agreed = <T extends string>(values: readonly T[]): T | 'unknown' => {
    const [first = 'unknown', other] = new Set(values.filter((value) => value !== 'unknown'))
    return other === undefined ? first : 'unknown'
  }
  const names = mentions.filter(({ kind }) => kind === 'name')
  // A corpus's names take in appositives and relative clauses, which the longest would bring with it.
  const bare = names.filter(({ text }) => !/[,(]|\s\p{Ll}/u.test(text)).sort((a, b) => b.text.length - a.text.length)
  return {
    id: entity.id,
    name: (bare[0] ?? names[0] ?? mentions.find(({ kind }) => kind === 'nominal'))?.text ?? null,
    aliases: [...new Set(bare.map(({ text }) => text))].slice(1),
    ...(entity.splitAntecedents?.length && { members: entity.splitAntecedents }),
    type: standardType(entity.type),
    gender: agreed(pronouns.map(({ gender }) => gender)),
    number: agreed(pronouns.map(({ number }) => number)),
    mentions,
  }
}

function turnsOf(document: Document): ResultTurn[] {
  const turns: Mutable<ResultTurn>[] = []
  document.sentences.forEach((sentence, position) => {
    const { speaker, turn } = sentence
    const previous = document.sentences[position - 1]
    if (speaker === undefined) return
    const range = rangeOf(document, sentence)
    if (previous?.speaker === speaker && previous.turn === turn) turns.at(-1)!.end = range.end
    else turns.push({ speaker, ...range })
  })
  return turns
}

/** An annotated document in the shape that `resolve` returns, with `corpus` as its engine. */
export function resultOf({ document, entities, original }: Writable, noteLoss: NoteLoss): Result {
  const made = (): Result => {
    const turns = turnsOf(document)
    return {
      id: document.id,
      text: document.text,
      meta: { version: RESULT_VERSION, engine: 'corpus', model: 'none', offsets: 'utf16' },
      entities: withoutZeros(entities, noteLoss)
        .map((entity) => entityOf(document, entity, noteLoss))
        .sort((a, b) => a.mentions[0]!.start - b.mentions[0]!.start || b.mentions[0]!.end - a.mentions[0]!.end),
      quotations: [],
      ...(turns.length > 0 && { turns }),
    }
  }
  const given = original?.isUnchanged ? (JSON.parse(original.raw) as Result) : undefined
  // The reader also takes results with fields left out, and those are made anew.
  const isWhole =
    given?.id && given.meta && given.entities.every((e) => e.id && e.mentions.every((m) => m.text && m.head))
  return isWhole ? given : made()
}
