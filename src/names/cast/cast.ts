import { compareSpans, type ParsedDocument, spanOf } from '../../document/document.ts'
import type { Relation } from '../../document/entity-list.ts'
import type { ResultMeta } from '../../document/result.ts'
import { isListedIn } from '../../resolve/known-index.ts'
import { bodyOf } from '../../text/gutenberg.ts'
import { type Appearance, appearancesOf } from './appearances.ts'
import { type Bearer, bearersOf, newBearer } from './bearers.ts'
import { type CastDocument, type CastSettings, type Character, characterOf, descriptionOf } from './character.ts'
import { formsOf } from './forms.ts'
import { type Claims, claimsOn, corrected, knownForms } from './known.ts'
import { ownersOf } from './owners.ts'
import { relationsIn } from './relations.ts'
import { quotedOf, type Speech, turnsOf } from './speeches.ts'
import { addTo, appendTo } from './tally.ts'
import { topicsOf } from './topics.ts'

/** All that `entities` keeps of one document, as plain JSON. It holds no more of the text than the mentions. */
export interface Cast {
  readonly id: string
  readonly length: number
  readonly meta: ResultMeta
  /** Set if the known entities are a list that `entities` made, but not of this document. */
  readonly isUnlisted?: true
  readonly topics: readonly string[]
  readonly characters: readonly Character[]
  /** By position in `characters`. */
  readonly relations: readonly Relation<number>[]
}

/** Someone who has no name and says nothing is listed from this many mentions on. */
const FEWEST_MENTIONS_OF_NAMELESS = 3
const NO_CLAIMS: Claims = { added: [], bearers: new Map(), places: new Map() }

function ownersIn(
  document: ParsedDocument,
  appearances: readonly Appearance[],
  claims: Claims,
  speeches: readonly Speech[],
): Map<Appearance, Bearer> {
  const forms = formsOf(document, appearances)
  const known = [...new Set(claims.bearers.values())]
  const bearers = bearersOf([...new Set(forms.values())], knownForms(forms, claims), known)
  const owners = ownersOf(document, appearances, forms, bearers, claims.bearers)
  const named = new Set([...owners.keys()].map(({ chain }) => chain))
  const speakers = new Set(speeches.map(({ by }) => by?.chain))
  const nameless = new Map<number, Appearance[]>()
  for (const appearance of appearances)
    if (!named.has(appearance.chain)) appendTo(nameless, appearance.chain, appearance)
  for (const [chain, held] of nameless) {
    const phrases = held.map(({ phrase }) => phrase)
    const people = phrases.filter(({ type, number }) => type === 'person' && number === 'singular').length
    const isSomeone = speakers.has(chain) || people >= Math.max(FEWEST_MENTIONS_OF_NAMELESS, held.length / 2)
    const bearer = isSomeone && descriptionOf(document, phrases) ? newBearer([]) : undefined
    if (bearer) for (const appearance of held) owners.set(appearance, bearer)
  }
  return owners
}

/** Who and what is in one document. Names decide, and the engine's links settle what they leave open. */
export function castOf(
  reading: CastDocument,
  settings: CastSettings,
): Pick<Cast, 'topics' | 'characters' | 'relations'> {
  const { document, entities } = reading
  const own = appearancesOf(document, entities, settings)
  const claims = claimsOn(document, own, settings)
  const appearances = [...own, ...claims.added].sort((a, b) => compareSpans(a.phrase, b.phrase))
  const speeches = quotedOf(reading.quotations ?? [], entities, own, spanOf(document, bodyOf(document.text)))
  const owners = isListedIn(settings.known, document.id)
    ? corrected(ownersIn(document, own, NO_CLAIMS, speeches), claims)
    : ownersIn(document, appearances, claims, speeches)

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
