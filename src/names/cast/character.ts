import type { ParsedDocument, TextRange } from '../../document/document.ts'
import type { EntityType, Gender, MentionKind } from '../../document/entity.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import type { KnownEntity } from '../../resolve/known-index.ts'
import type { ResolvedEntity, ResolvedQuotation } from '../entities.ts'
import { namingOf, quotationAt, wordingOf } from '../names.ts'
import type { Appearance } from './appearances.ts'
import type { Bearer } from './bearers.ts'
import type { Claims, KnownSettings } from './known.ts'
import { addTo, ranked, verdictOf } from './tally.ts'

export interface CastMention extends TextRange {
  readonly text: string
  readonly kind: MentionKind
}

/** Someone or something in one document. */
export interface Character {
  readonly name: string
  /** Its proper names, with how often each is used. `isLocal` marks a term that means nothing in another document. */
  readonly wordings: readonly { readonly text: string; readonly count: number; readonly isLocal?: true }[]
  readonly type: EntityType
  readonly gender: Gender
  /** Set if its name only ever begins a longer one. */
  readonly isPiece?: true
  /** The caller's entity that it is. `key` is the same in every document. */
  readonly known?: Omit<KnownEntity, 'mentions'> & { readonly key: string }
  readonly quotations: number
  readonly mentions: readonly CastMention[]
}

export interface CastSettings extends KnownSettings {
  /** A phrase as it is reported, in the caller's offsets. */
  readonly locate: (phrase: Phrase) => CastMention
}

export interface CastDocument {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
  readonly quotations?: readonly ResolvedQuotation[] | undefined
}

/** A text that says "I" so often outside its quotations has a narrator. */
const NARRATING = 20
/** A name can reach so many words beyond a mention that has cut it short. */
const OVERHANG = 6

/** What to call someone who has no name: the first description of a person or an animal, or "the narrator". */
export function descriptionOf(document: ParsedDocument, phrases: readonly Phrase[]): string | undefined {
  const narrating = phrases.filter(
    ({ person, number, head }) => person === 1 && number === 'singular' && quotationAt(document, head) < 0,
  )
  if (narrating.length >= NARRATING) return 'the narrator'
  const describing = phrases.filter(
    ({ kind, type, number }) => kind === 'nominal' && number === 'singular' && /^(?:person|animal)$/.test(type),
  )
  const naming = namingOf(document, describing)
  return naming && wordingOf(document, naming.span)
}

/** The name that the user has given an entity of a stored result, which its mentions do not spell. */
function givenNameOf(
  document: ParsedDocument,
  { name, mentions, splitAntecedents }: ResolvedEntity,
): string | undefined {
  if (!name || splitAntecedents) return undefined
  const spells = ({ start, end, sentence }: Phrase): boolean => {
    const around = { start: Math.max(start - OVERHANG, 0), end: Math.min(end + OVERHANG, document.words.length) }
    return document.sentences[sentence]!.speaker === name || wordingOf(document, around).includes(name)
  }
  return mentions.some(spells) ? undefined : name
}

function attributesOf(appearances: readonly Appearance[]): Pick<Character, 'type' | 'gender'> {
  const [types, genders, seen] = [new Map<EntityType, number>(), new Map<Gender, number>(), new Set<string>()]
  for (const { phrase, spelling } of appearances) {
    const weight = phrase.kind === 'pronoun' || spelling?.name.title ? 2 : 1
    addTo(types, spelling?.name.title || spelling?.name.rank ? 'person' : phrase.type, weight)
    // "Joyce" may be a surname, so a first name counts only once.
    if (spelling?.name.title) addTo(genders, spelling.name.gender, weight)
    else if (!spelling || !seen.has(spelling.wording)) addTo(genders, phrase.gender, weight)
    if (spelling) seen.add(spelling.wording)
  }
  const type = verdictOf(types)
  if (type === 'person') genders.delete('neuter')
  return { type, gender: verdictOf(genders, 0.6) }
}

export function characterOf(
  { document, entities }: CastDocument,
  { known: position }: Bearer,
  appearances: readonly Appearance[],
  { places }: Claims,
  { known, locate }: CastSettings,
): Omit<Character, 'quotations'> {
  const [counts, chains, local] = [new Map<string, number>(), new Map<number, number>(), new Set<string>()]
  for (const appearance of appearances) {
    const { spelling, chain } = appearance
    addTo(chains, chain)
    // A list has said what the aliases of its mentions are.
    if (spelling && !places.get(appearance)?.kind) addTo(counts, spelling.wording)
    if (spelling?.isLocal) local.add(spelling.wording)
  }
  const entity = entities[ranked(chains)[0]!]
  const givenName = entity && position === undefined ? givenNameOf(document, entity) : undefined
  const { mentions: _, ...given } = known[position ?? -1] ?? { name: givenName ?? '' }
  const naming = namingOf(
    document,
    appearances.flatMap(({ phrase, spelling }) => (spelling && phrase.kind !== 'pronoun' ? [phrase] : [])),
  )
  const spelled = naming ? wordingOf(document, naming.span) : ranked(counts)[0]
  const key = given.id === undefined ? `${position} ${given.name}` : `#${given.id}`
  return {
    name:
      given.name ||
      spelled ||
      descriptionOf(
        document,
        appearances.map(({ phrase }) => phrase),
      ) ||
      locate(appearances[0]!.phrase).text,
    wordings: ranked(counts).map((text) => ({
      text,
      count: counts.get(text)!,
      ...(local.has(text) && { isLocal: true }),
    })),
    ...attributesOf(appearances),
    ...(appearances.every(({ spelling }) => spelling?.isPiece) && { isPiece: true }),
    ...(given.name && { known: { ...given, key } }),
    mentions: appearances.map((appearance) => {
      const place = places.get(appearance)
      const { start, end, text, kind } =
        place?.kind && place.text !== undefined ? (place as CastMention) : locate(appearance.phrase)
      return { start, end, text, kind }
    }),
  }
}
