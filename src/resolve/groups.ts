import { type Claims, Form, Role } from '../discourse/claims.ts'
import type { DiscourseModel } from '../discourse/discourse-model.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import { conjunctsOf } from '../discourse/pairs.ts'
import { uttererOf } from '../discourse/participants.ts'
import { NONE } from '../document/document.ts'
import type { Group } from './engine.ts'
import type { Note } from './evidence/note.ts'
import type { Discourse } from './loop.ts'
import type { Weights } from './weights.ts'

type Facts = Readonly<Record<string, number | boolean>>

/** Some entities that a plural mention may stand for together, each by its latest mention. */
export interface GroupOption {
  readonly members: readonly Claims[]
  readonly kind: string
  readonly facts: readonly Facts[]
}

export interface GroupSettings {
  readonly weights: Weights
  /** The least probability at which a group is reported. */
  readonly threshold: number
}

const MOST_MENTIONS_BACK = 40
const MOST_CANDIDATES = 6
const OF_TWO = /^(?:both|two|pair|couple|either|neither|duo)$/i
const AGENTS = ['person', 'organization', 'animal']

/** The kinds of mention that find their members in different ways. */
function kindOf({ context }: DiscourseModel, { form, phrase }: Claims): string | undefined {
  if (form === Form.they) return 'they'
  if (form === Form.we) return 'we'
  if (form === Form.coordination) return 'coordination'
  const words = context.document.words.slice(phrase.start, Math.min(phrase.head + 1, phrase.start + 3))
  const isIndefinite = /^(?:an?|two)$/i.test(words[0]?.form ?? '')
  if (!isIndefinite && words.some(({ form }) => OF_TWO.test(form))) return 'both'
  return phrase.number === 'plural' && (form === Form.definite || form === Form.pointing) ? 'plural' : undefined
}

/** The latest mention of each recent entity that could be a member, nearest first. */
function candidatesFor(model: DiscourseModel, claims: Claims, kind: string): Claims[] {
  const found = new Map<EntityState, Claims>()
  const last = Math.max(0, claims.index - MOST_MENTIONS_BACK)
  for (let index = claims.index - 1; index >= last && found.size < MOST_CANDIDATES; index--) {
    const other = model.claims[index]!
    const entity = model.entityOf(other)!
    if (found.has(entity) || other.phrase.end > claims.phrase.start || entity.number === 'plural') continue
    const hasNoun = entity.lemmas.includes(claims.lemma)
    const isAgent = AGENTS.includes(entity.type) && (kind !== 'we' || entity.type === 'person')
    const isOfType = entity.type === claims.phrase.type
    const isFree = other.role !== Role.compound && entity.type !== 'time'
    // "Both men" are two people, and what else "both" stands for is mostly a subject or an object.
    const fits = kind === 'both' ? isFree && (isOfType || isAgent || other.role <= Role.oblique) : isAgent
    if (hasNoun || (kind !== 'plural' && fits)) found.set(entity, other)
  }
  return [...found.values()]
}

function pairFacts(model: DiscourseModel, claims: Claims, near: Claims, far: Claims): Facts {
  const { document, tree, subjectOf } = model.context
  const entities = [model.entityOf(near)!, model.entityOf(far)!] as const
  const both = (holds: (entity: EntityState) => boolean): boolean => entities.every(holds)
  const isSpeaker = ({ lastAsI }: EntityState): boolean =>
    !!lastAsI &&
    (lastAsI.utterance === claims.utterance || (claims.quotation < 0 && uttererOf(lastAsI) === claims.speaker))
  const areArguments = subjectOf[near.governor] === far.phrase.head
  const preposition = document.words[tree.childOf(near.phrase.head, 'case') ?? -1]?.form
  return {
    'both people': both(({ type }) => type === 'person'),
    'same type': entities[0].type === entities[1].type,
    'a man and a woman':
      both(({ gender }) => gender === 'feminine' || gender === 'masculine') &&
      entities[0].gender !== entities[1].gender,
    'both single people':
      both(
        ({ names, pronouns }) => names.length > 0 || pronouns[Form.he]! + pronouns[Form.she]! + pronouns[Form.i]! > 0,
      ) && both(({ type }) => type === 'person'),
    'size of the smaller': Math.log(Math.min(entities[0].size, entities[1].size, 10)),
    'both named': both(({ names }) => names.length > 0),
    'both have the noun': both(({ lemmas }) => lemmas.includes(claims.lemma)),
    'both of its type': both(({ type }) => type === claims.phrase.type),
    'neither of its type': claims.phrase.kind !== 'pronoun' && both(({ type }) => type !== claims.phrase.type),
    'same noun as each other': entities[0].lemmas.some((lemma) => entities[1].lemmas.includes(lemma)),
    'have been subjects': entities.filter(({ subjects }) => subjects > 0).length,
    'in the same role': near.role === far.role,
    'places and abstractions': entities.filter(({ type }) => type === 'place' || type === 'abstract').length,
    'one is a possessor': entities.some(({ size, first }) => size === 1 && first.role === Role.possessor),
    'one is a role': entities.some(
      ({ size, first }) => size === 1 && (first.role === Role.predicate || first.form === Form.bare),
    ),
    'both mentioned before': both(({ size }) => size > 1),
    'both subjects': near.role === Role.subject && far.role === Role.subject,
    'subject and object': areArguments,
    'one with the other': preposition === 'with',
    "one is the other's": far.possessor === near.phrase.head || near.possessor === far.phrase.head,
    'one inside the other': near.phrase.end <= far.phrase.end,
    conjuncts: document.words[near.phrase.head]!.deprel === 'conj' && near.governor === far.phrase.head,
    'one is a modifier': near.role === Role.compound || far.role === Role.compound,
    'one is the speaker': entities.some(isSpeaker),
    'one is I or you': near.phrase.person < 3 || far.phrase.person < 3,
    'in one sentence': near.phrase.sentence === far.phrase.sentence,
    'sentences to the nearer': Math.log1p(claims.phrase.sentence - near.phrase.sentence),
    'sentences to the farther': Math.log1p(claims.phrase.sentence - far.phrase.sentence),
    'other paragraph': far.paragraph !== claims.paragraph,
  }
}

/** Each fact counts twice: for all mentions, and for those of this kind. */
export function noteFacts({ kind, facts }: GroupOption, note: Note): void {
  note(kind, 1)
  for (const some of facts) {
    for (const fact in some) {
      if (!some[fact]) continue
      note(fact, some[fact])
      note(`${kind}: ${fact}`, some[fact])
    }
  }
}

function oddsOf(option: GroupOption, weights: Weights): number {
  let sum = 0
  noteFacts(option, (fact, value) => {
    sum += (weights[fact] ?? 0) * Number(value)
  })
  return Math.exp(sum)
}

/** What a mention that opens an entity may be made of. `model` has read up to it, and for a coordination past it. */
function groupOptions(model: DiscourseModel, claims: Claims): GroupOption[] {
  const kind = kindOf(model, claims)
  if (!kind) return []
  if (kind === 'coordination') {
    const members = conjunctsOf(model, claims)
    const entities = members.map((member) => model.entityOf(member))
    const areOld = entities.every((entity) => entity && entity.first.index < claims.index)
    if (!areOld || new Set(entities).size < Math.max(members.length, 2)) return []
    const facts = {
      'both people': entities.every((entity) => entity!.type === 'person'),
      'both named': members.every(({ name }) => name),
      'one is I or you': members.some(({ phrase }) => phrase.person < 3),
    }
    return [{ members, kind, facts: [facts] }]
  }
  const candidates = candidatesFor(model, claims, kind)
  if (candidates.length < 2) return []
  const recent = model.claims.slice(Math.max(0, claims.index - 12), claims.index)
  const common = {
    'plural nearby': recent.some(({ phrase }) => phrase.number === 'plural' && phrase.end <= claims.phrase.start),
    'only two candidates': candidates.length === 2,
    'only two people': candidates.filter((each) => model.entityOf(each)!.type === 'person').length === 2,
    'is a possessor': claims.role === Role.possessor,
    'is quoted': claims.quotation !== NONE,
    'is the subject': claims.role === Role.subject,
    'has modifiers': claims.content.length > 2,
  }
  return candidates.flatMap((far, rank) =>
    candidates.slice(0, rank).map((near, nearRank) => ({
      members: [far, near],
      kind,
      facts: [{ 'nearer candidates': rank + nearRank - 1 }, common, pairFacts(model, claims, near, far)],
    })),
  )
}

/** Offers each mention that opens an entity its options. `model` must be empty, and reads the whole document. */
export function* groupCandidates(
  model: DiscourseModel,
  entityOf: ArrayLike<number>,
): Generator<{ claims: Claims; options: GroupOption[] }> {
  const coordinations: Claims[] = []
  let opened = 0
  for (const claims of model.claims) {
    if (entityOf[claims.index] === opened) {
      opened++
      if (claims.form === Form.coordination) coordinations.push(claims)
      else yield { claims, options: groupOptions(model, claims) }
    }
    model.add(claims.index, entityOf[claims.index]!)
  }
  for (const claims of coordinations) yield { claims, options: groupOptions(model, claims) }
}

/** Gives an entity the likeliest members, by a softmax over its options and "none", if they are likely enough. */
export function groupsIn(model: DiscourseModel, { entityOf }: Discourse, settings: GroupSettings): Group[] {
  const groups: Group[] = []
  for (const { claims, options } of groupCandidates(model, entityOf)) {
    if (options.length === 0) continue
    const odds = options.map((option) => oddsOf(option, settings.weights))
    const best = Math.max(0, ...odds)
    const confidence = best / odds.reduce((sum, each) => sum + each, 1)
    if (confidence <= settings.threshold) continue
    const members = options[odds.indexOf(best)]!.members.map(({ index }) => entityOf[index]!)
    groups.push({ entity: entityOf[claims.index]!, members, confidence })
  }
  return groups.sort((a, b) => a.entity - b.entity)
}
