import { compareSpans, type ParsedDocument, type Span, spanOf, type TextRange } from '../../document/document.ts'
import type { EntityType, Gender, MentionKind } from '../../document/entity.ts'
import type { Relation } from '../../document/entity-list.ts'
import type { ResultMeta } from '../../document/result.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { isListedIn, type KnownEntity } from '../../resolve/known-index.ts'
import { bodyOf } from '../../text/gutenberg.ts'
import type { ResolvedEntity, ResolvedQuotation } from '../entities.ts'
import { namingOf, wordingOf } from '../names.ts'
import { type Appearance, appearancesOf } from './appearances.ts'
import { type Bearer, bearersOf, newBearer } from './bearers.ts'
import { formsOf } from './forms.ts'
import { type Claims, claimsOn, corrected, type KnownSettings, knownForms } from './known.ts'
import { ownersOf } from './owners.ts'
import { relationsIn } from './relations.ts'
import { quotedOf, turnsOf } from './speeches.ts'
import { addTo, appendTo, ranked, verdictOf } from './tally.ts'
import { topicsOf } from './topics.ts'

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

/** All that `entities` keeps of one document, as plain JSON. It holds no more of the text than the mentions. */
export interface Cast {
  readonly id: string
  readonly length: number
  readonly meta: ResultMeta
  readonly topics: readonly string[]
  readonly characters: readonly Character[]
  /** By position in `characters`. */
  readonly relations: readonly Relation<number>[]
}

export interface CastSettings extends KnownSettings {
  /** A phrase as it is reported, in the caller's offsets. */
  readonly locate: (phrase: Phrase) => CastMention
}

export interface CastReading {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
  readonly quotations?: readonly ResolvedQuotation[] | undefined
}

const NO_CLAIMS: Claims = { added: [], bearers: new Map(), places: new Map() }
/** Someone who has no name and says nothing is listed from this many mentions on. */
const FEWEST_MENTIONS_OF_NAMELESS = 3

/** The name that the user has given an entity of a stored result, which its mentions do not spell. */
function givenNameOf(
  document: ParsedDocument,
  { name, mentions, splitAntecedents }: ResolvedEntity,
): string | undefined {
  const spells = (span: Span | undefined): boolean =>
    !!span && wordingOf(document, span).toLowerCase().includes(name!.toLowerCase())
  if (
    !name ||
    splitAntecedents ||
    mentions.some((mention) => spells(mention) || document.sentences[mention.sentence]!.speaker === name)
  )
    return undefined
  return spells(namingOf(document, mentions)?.span) ? undefined : name
}

function ownersIn(
  { document, entities }: CastReading,
  appearances: readonly Appearance[],
  claims: Claims,
  speeches: ReadonlyMap<number | undefined, number>,
): Map<Appearance, Bearer> {
  const forms = formsOf(document, appearances)
  const known = [...new Set(claims.bearers.values())]
  const bearers = bearersOf([...new Set(forms.values())], knownForms(forms, claims), known)
  const owners = ownersOf(document, appearances, forms, bearers, claims.bearers)
  const named = new Set([...owners.keys()].map(({ chain }) => chain))
  const nameless = entities.map(({ mentions }, chain) => {
    const people = mentions.filter(({ type, number }) => type === 'person' && number === 'singular')
    const isSomeone = people.length >= Math.max(FEWEST_MENTIONS_OF_NAMELESS, mentions.length / 2)
    return !named.has(chain) &&
      (isSomeone || (speeches.get(chain) ?? 0) > (people.length > 0 ? 0 : 1)) &&
      namingOf(document, mentions)
      ? newBearer([])
      : undefined
  })
  for (const appearance of appearances)
    if (nameless[appearance.chain]) owners.set(appearance, nameless[appearance.chain]!)
  return owners
}

function characterOf(
  { document, entities }: CastReading,
  { known: position }: Bearer,
  appearances: readonly Appearance[],
  { places }: Claims,
  { known, locate }: CastSettings,
): Omit<Character, 'quotations'> {
  const [counts, types, genders, chains] = [
    new Map<string, number>(),
    new Map<EntityType, number>(),
    new Map<Gender, number>(),
    new Map<number, number>(),
  ]
  const [seen, local] = [new Set<string>(), new Set<string>()]
  for (const appearance of appearances) {
    const { phrase, spelling, chain } = appearance
    const weight = phrase.kind === 'pronoun' || spelling?.name.title ? 2 : 1
    addTo(types, spelling?.name.title || spelling?.name.rank ? 'person' : phrase.type, weight)
    // "Joyce" may be a surname, so a first name counts only once.
    if (spelling?.name.title) addTo(genders, spelling.name.gender, weight)
    else if (!spelling || !seen.has(spelling.wording)) addTo(genders, phrase.gender, weight)
    if (spelling) seen.add(spelling.wording)
    addTo(chains, chain)
    // A list has said what the aliases of its mentions are.
    if (spelling && !places.get(appearance)?.kind) addTo(counts, spelling.wording)
    if (spelling?.isLocal) local.add(spelling.wording)
  }
  const type = verdictOf(types)
  if (type === 'person') genders.delete('neuter')
  const entity = entities[ranked(chains)[0]!]
  const spelled = appearances.flatMap(({ phrase, spelling }) => (spelling && phrase.kind !== 'pronoun' ? [phrase] : []))
  const isNameless = !appearances.some(({ spelling }) => spelling)
  const naming = namingOf(document, isNameless ? appearances.map(({ phrase }) => phrase) : spelled)
  const givenName = entity && position === undefined ? givenNameOf(document, entity) : undefined
  const { mentions: _, ...given } = known[position ?? -1] ?? { name: givenName ?? '' }
  return {
    name: given.name || ((naming && wordingOf(document, naming.span)) ?? ranked(counts)[0] ?? entity?.name ?? ''),
    wordings: ranked(counts).map((text) => ({
      text,
      count: counts.get(text)!,
      ...(local.has(text) && { isLocal: true }),
    })),
    type,
    gender: verdictOf(genders, 0.6),
    ...(appearances.every(({ spelling }) => spelling?.isPiece) && { isPiece: true }),
    ...(given.name && {
      known: { ...given, key: given.id === undefined ? `${position} ${given.name}` : `#${given.id}` },
    }),
    mentions: appearances.map((appearance) => {
      const place = places.get(appearance)
      const { start, end, text, kind } =
        place?.kind && place.text !== undefined ? (place as CastMention) : locate(appearance.phrase)
      return { start, end, text, kind }
    }),
  }
}

/** Who and what is in one document. Names decide, and the engine's links settle what they leave open. */
export function castOf(
  reading: CastReading,
  settings: CastSettings,
): Pick<Cast, 'topics' | 'characters' | 'relations'> {
  const { document, entities } = reading
  const own = appearancesOf(document, entities, settings)
  const claims = claimsOn(document, own, settings)
  const appearances = [...own, ...claims.added].sort((a, b) => compareSpans(a.phrase, b.phrase))
  const speeches = quotedOf(reading.quotations ?? [], entities, own, spanOf(document, bodyOf(document.text)))
  const speakers = new Map<number | undefined, number>()
  for (const { by } of speeches) addTo(speakers, by?.chain)
  const owners = isListedIn(settings.known, document.id)
    ? corrected(ownersIn(reading, own, NO_CLAIMS, speakers), claims)
    : ownersIn(reading, appearances, claims, speakers)

  const members = new Map<Bearer, Appearance[]>()
  for (const appearance of appearances)
    if (owners.has(appearance)) appendTo(members, owners.get(appearance)!, appearance)
  const positions = new Map([...members.keys()].map((bearer, position) => [bearer, position]))
  const ownerOf = (appearance: Appearance | undefined): number | undefined => positions.get(owners.get(appearance!)!)
  const quoted = new Map<number | undefined, number>()
  for (const { by } of speeches) addTo(quoted, ownerOf(by))
  const characters = [...members].map(([bearer, held], position) => ({
    ...characterOf(reading, bearer, held, claims, settings),
    quotations: quoted.get(position) ?? 0,
  }))
  const present = appearances.flatMap((appearance) => {
    const owner = ownerOf(appearance)
    return owner === undefined ? [] : [{ start: appearance.phrase.start, end: appearance.phrase.end, owner }]
  })
  const spoken = [...speeches, ...turnsOf(document, own)].map(({ by, to }) => [ownerOf(by), ownerOf(to)])
  return { topics: topicsOf(document), characters, relations: relationsIn(document, present, spoken) }
}
