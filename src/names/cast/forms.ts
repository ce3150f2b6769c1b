import type { Name } from '../../discourse/name.ts'
import { NONE, type ParsedDocument } from '../../document/document.ts'
import type { EntityType, Gender } from '../../document/entity.ts'
import { quotationAt } from '../names.ts'
import type { Appearance } from './appearances.ts'
import { addTo, sumOf } from './tally.ts'

/** What the uses of one or more names in a document show. */
export interface Usage {
  count: number
  /** How many of the uses each chain has. */
  readonly chains: Map<number, number>
  /** The sentences that have a use, with its chain. The speech in a sentence counts apart from the narration. */
  readonly places: Map<string, number>
  readonly genders: Map<Gender, number>
  readonly types: Map<EntityType, number>
  readonly statements: Set<number>
}

/** One name, with all its uses in a document. */
export interface Form extends Usage {
  name: Name
  readonly isLocal: boolean
  /** Whether it only ever begins a longer name. */
  isPiece: boolean
  /** Set for "a different Sam Ortega", who is no other bearer of the name. */
  readonly isSetApart: boolean
  /** For each form that comes right before or after it in a chain, the confidences of those links. */
  readonly ties: Map<Form, number[]>
  /** How many of its uses are in chains that open with each form. */
  readonly openers: Map<Form, number>
}

export const emptyUsage = (): Usage => ({
  count: 0,
  chains: new Map(),
  places: new Map(),
  genders: new Map(),
  types: new Map(),
  statements: new Set(),
})

export function absorb(whole: Usage, part: Usage): void {
  whole.count += part.count
  for (const [chain, count] of part.chains) addTo(whole.chains, chain, count)
  for (const [place, chain] of part.places) whole.places.set(place, chain)
  for (const [gender, count] of part.genders) addTo(whole.genders, gender, count)
  for (const [type, count] of part.types) addTo(whole.types, type, count)
  for (const statement of part.statements) whole.statements.add(statement)
}

/** The entries of `a` whose keys `b` has too, found in time that depends on the smaller. */
function commonKeys<K>(a: ReadonlyMap<K, unknown>, b: ReadonlyMap<K, unknown>): K[] {
  const [small, large] = a.size < b.size ? [a, b] : [b, a]
  return [...small.keys()].filter((key) => large.has(key))
}

/** The share of `a`'s uses that the engine has put in a chain with one of `b`'s. */
export const linkedShare = (a: Usage, b: Usage): number =>
  sumOf(commonKeys(a.chains, b.chains), (chain) => a.chains.get(chain)!) / Math.max(a.count, 1)

/**
 * For each sentence that uses both, whether the engine has linked them there. A writer seldom calls one person by two
 * names in one sentence, so these tell relatives apart even where the engine has not.
 */
export const sentencesWithBoth = (a: Usage, b: Usage): boolean[] =>
  commonKeys(a.places, b.places).map((place) => a.places.get(place) === b.places.get(place))

const CONTRAST = /^(?:another|different)$/i

/** The form of each appearance that spells a name. */
export function formsOf(document: ParsedDocument, appearances: readonly Appearance[]): Map<Appearance, Form> {
  const isContrasted = ({ phrase: { start, head }, spelling }: Appearance): boolean =>
    !!spelling?.name.isPersonal && document.words.slice(start, head).some(({ form }) => CONTRAST.test(form))
  const namesakes = new Set(appearances.filter(isContrasted).map(({ chain }) => chain))
  const surnames = new Set(appearances.map(({ spelling }) => spelling?.name.surname))
  const byKey = new Map<string, Form>()
  const forms = new Map<Appearance, Form>()
  const [first, latest] = [new Map<number, Form>(), new Map<number, Form>()]
  for (const appearance of appearances) {
    const { phrase, chain, spelling, confidence } = appearance
    const before = latest.get(chain)
    const isGendered = phrase.gender === 'feminine' || phrase.gender === 'masculine'
    if (!spelling) {
      if (before && isGendered) addTo(before.genders, phrase.gender)
      if (before && isGendered) addTo(before.types, 'person')
      continue
    }
    const { name, statement, isLocal = false } = spelling
    const isSetApart = namesakes.has(chain)
    const key = isSetApart ? `${name.key}#${chain}` : name.key
    const form: Form = byKey.get(key) ?? {
      ...emptyUsage(),
      name,
      isLocal,
      isPiece: true,
      isSetApart,
      ties: new Map(),
      openers: new Map(),
    }
    byKey.set(key, form)
    forms.set(appearance, form)
    latest.set(chain, form)
    if (!before) first.set(chain, form)
    addTo(form.openers, first.get(chain)!)
    form.count++
    form.isPiece &&= !!spelling.isPiece
    addTo(form.chains, chain)
    addTo(form.types, name.title || name.rank || name.office ? 'person' : phrase.type)
    form.places.set(`${phrase.sentence} ${quotationAt(document, phrase.head)}`, chain)
    // A title leaves no doubt, while a first name and a linked pronoun can mislead.
    if (name.title && name.gender !== 'unknown') addTo(form.genders, name.gender, 10)
    else if (isGendered && form.count === 1 && !surnames.has(name.key)) addTo(form.genders, phrase.gender, 3)
    if (statement !== NONE) form.statements.add(statement)
    // Of the readings of one name, that as a person's stands unless it is rare.
    const isPerson = (form.types.get('person') ?? 0) * 3 >= form.count
    if (name.isPersonal === isPerson && (form.name.isPersonal !== isPerson || name.office)) form.name = name
    if (!before || before === form) continue
    for (const [one, other] of [
      [form, before],
      [before, form],
    ] as const)
      if (!one.ties.get(other)?.push(confidence)) one.ties.set(other, [confidence])
  }
  return forms
}
