import { parseName } from '../../discourse/name.ts'
import { foldName } from '../../discourse/name-words.ts'
import { NONE, type ParsedDocument, type Span, spanOf } from '../../document/document.ts'
import { findKnownMentions, type KnownOptions, pointedAt } from '../../resolve/known.ts'
import { isListedIn, isRow, type KnownEntity, type KnownPlace, NARRATOR } from '../../resolve/known-index.ts'
import { wordingOf } from '../names.ts'
import type { Appearance, Placing } from './appearances.ts'
import { type Bearer, newBearer } from './bearers.ts'
import type { Form } from './forms.ts'
import { addTo, appendTo, ranked } from './tally.ts'

export interface KnownSettings extends Omit<KnownOptions, 'lexicon'>, Placing {
  readonly known: readonly KnownEntity[]
}

/** What the caller says of a document's appearances. */
export interface Claims {
  /** Those that only the caller has seen. */
  readonly added: readonly Appearance[]
  readonly bearers: ReadonlyMap<Appearance, Bearer>
  /** Those that the caller points at. */
  readonly places: ReadonlyMap<Appearance, KnownPlace>
}

const spaced = (wording: string): string =>
  ` ${foldName(wording)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `
const additions = new WeakMap<KnownEntity, ReadonlySet<string>>()

/** Whether the user has given a row this wording, which none of its mentions spells. */
function isAdded(entity: KnownEntity, wording: string, isPronoun: boolean): boolean {
  const { name, aliases = [], mentions = [] } = entity
  if (isPronoun && aliases.includes(NARRATOR)) return true
  if (!additions.has(entity)) {
    const texts = [...new Set(mentions.map(({ text = '' }) => text))].map(spaced)
    const wordings = [name, ...aliases].map(spaced)
    additions.set(entity, new Set(wordings.filter((given) => !texts.some((text) => text.includes(given)))))
  }
  return additions.get(entity)!.has(spaced(wording))
}

/** A name that a list has already placed claims nothing more in the documents listed, and only proper names in others. */
export function claimsOn(
  document: ParsedDocument,
  appearances: readonly Appearance[],
  settings: KnownSettings,
): Claims {
  const { known, describer, rangeOf } = settings
  const claims = {
    added: [] as Appearance[],
    bearers: new Map<Appearance, Bearer>(),
    places: new Map<Appearance, KnownPlace>(),
  }
  if (known.length === 0) return claims
  const keyOf = ({ start, end }: Span): string => `${start}-${end}`
  const bySpan = new Map(appearances.map((each) => [keyOf(spanOf(document, rangeOf(each.phrase))), each]))
  const byHead = new Map(appearances.flatMap((each) => (each.phrase.coordinated ? [] : [[each.phrase.head, each]])))
  const byNameEnd = new Map(
    appearances.flatMap((each) => (each.spelling?.name.isPersonal ? [[each.spelling.end, each]] : [])),
  )
  const places = new Map(pointedAt(document, known, settings).map(({ span, place }) => [keyOf(span), place]))
  const spoken = new Set([...places.keys()].map((key) => bySpan.get(key)))
  const isListed = isListedIn(known, document.id)
  const describe = describer(document)
  const bearers = new Map<number, Bearer>()
  for (const { entity, gender = 'unknown', type, ...span } of findKnownMentions(document, known, settings)) {
    const phrase = describe(span)
    const place = places.get(keyOf(span))
    let appearance =
      bySpan.get(keyOf(span)) ?? (phrase.coordinated ? undefined : (byHead.get(phrase.head) ?? byNameEnd.get(span.end)))
    const isSettled = isListed || (isRow(known[entity]!) && !appearance?.spelling)
    if (isSettled && !place && !isAdded(known[entity]!, wordingOf(document, span), phrase.kind === 'pronoun')) continue
    const { name, aliases = [] } = known[entity]!
    if (!bearers.has(entity)) {
      const bearer = newBearer(
        [name, ...aliases].map((wording) => parseName(wording, type === 'person')),
        entity,
      )
      addTo(bearer.genders, gender, Number.MAX_SAFE_INTEGER)
      bearers.set(entity, bearer)
    }
    const isTaken =
      appearance &&
      (claims.bearers.has(appearance) || (spoken.has(appearance) && appearance !== bySpan.get(keyOf(span))))
    if (isTaken && !place) continue
    if (!appearance || isTaken) {
      appearance = { phrase, chain: NONE - 1 - claims.added.length, confidence: 1 }
      claims.added.push(appearance)
    }
    claims.bearers.set(appearance, bearers.get(entity)!)
    if (place) claims.places.set(appearance, place)
  }
  return claims
}

/** The forms that are a known entity's in every use, since the caller says so of that use or points into its chain. */
export function knownForms(forms: ReadonlyMap<Appearance, Form>, { bearers, places }: Claims): Map<Form, Bearer> {
  const pointed = new Map([...places.keys()].map((appearance) => [appearance.chain, bearers.get(appearance)]))
  const uses = new Map<Form, (Bearer | undefined)[]>()
  for (const [appearance, form] of forms) appendTo(uses, form, bearers.get(appearance) ?? pointed.get(appearance.chain))
  return new Map(
    [...uses].flatMap(([form, [first, ...rest]]) =>
      first && rest.every((other) => other === first) ? [[form, first]] : [],
    ),
  )
}

/**
 * Lays a list that `entities` wrote, and its user may have edited, over what is found without it. A listed mention
 * stays where the list has it. One that was taken out stays out, unless its name now belongs to another row. Someone
 * who is not listed at all joins the row that has their name, if any does.
 */
export function corrected(
  found: ReadonlyMap<Appearance, Bearer>,
  { bearers, places }: Claims,
): Map<Appearance, Bearer> {
  const owners = new Map([...places.keys()].map((appearance) => [appearance, bearers.get(appearance)!]))
  const groups = new Map<Bearer, Appearance[]>()
  for (const [appearance, bearer] of found) appendTo(groups, bearer, appearance)
  for (const [bearer, appearances] of groups) {
    const listedAs = new Set(appearances.flatMap((appearance) => owners.get(appearance) ?? []))
    const votes = new Map<Bearer, number>()
    for (const appearance of appearances) if (bearers.has(appearance)) addTo(votes, bearers.get(appearance)!)
    const [row = bearer] = ranked(votes)
    for (const appearance of appearances) {
      if (owners.has(appearance)) continue
      const named = bearers.get(appearance)
      if (listedAs.size === 0) owners.set(appearance, named ?? row)
      else if (named && !listedAs.has(named)) owners.set(appearance, named)
    }
  }
  return owners
}
