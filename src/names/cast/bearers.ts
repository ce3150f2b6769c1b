import type { Name } from '../../discourse/name.ts'
import { agrees, conflicts, nameKeysOf } from '../../discourse/name-relation.ts'
import { areRivalTitles, titleOf } from '../../discourse/name-titles.ts'
import { absorb, emptyUsage, type Form, linkedShare, sentencesWithBoth, type Usage } from './forms.ts'
import { hasFamilyTitle, isBare, isCalledBy, isOffice, isOneWord, relationTo, titlesOf } from './matching.ts'
import { appendTo, areOpposite, sumOf, verdictOf } from './tally.ts'

/** Whoever or whatever some names of a document stand for. */
export interface Bearer extends Usage {
  readonly names: Name[]
  /** Its position among the caller's entities. */
  readonly known?: number | undefined
}

/** Whose each form is. One that several can bear, such as a bare surname, has the likeliest first. */
export type Bearers = Map<Form, readonly Bearer[]>

/** So many of the latest bearers of a word are weighed, which keeps the work linear. */
const MOST_CANDIDATES = 24
const MOST_NAMES = 12
/** What one use of a bearer's names counts for, beside one sure link. */
const WEIGHT_OF_USE = 0.2
const NEGLIGIBLE = 5
/** From so many uses on, a title and a surname may well be all that someone is ever called. */
const ESTABLISHED = 8
const IN_USE = 3
/** A name that is used so many times as often as another is not its short form, if there is any doubt. */
const DWARFING = 10
/** The share of the evidence that settles a gender. */
export const DECISIVE = 0.8

export const newBearer = (names: Name[], known?: number): Bearer => ({ ...emptyUsage(), names, known })

/** "The Admiral". */
const onlyTitleOf = (name: Name): string | undefined => (isBare(name) ? titleOf(name.words[0] ?? '')?.word : undefined)

const differInGender = (a: Usage, b: Usage): boolean =>
  areOpposite(verdictOf(a.genders, DECISIVE), verdictOf(b.genders, DECISIVE))

/** Whether the text treats them as two, by naming them side by side. */
function areApart(form: Form, bearer: Bearer): boolean {
  const both = sentencesWithBoth(form, bearer)
  const fewer = Math.min(form.count, bearer.count)
  if (both.filter((isLinked) => !isLinked).length >= Math.max(fewer / 2, isBare(form.name) ? form.count / 4 : 0))
    return true
  return both.length >= 3 && both.length >= fewer * (isBare(form.name) ? 0.25 : 0.04)
}

/** A "Captain Harville" who is always "he" is not a "Fanny Harville" who is hardly mentioned. */
function isAnothersRank(form: Form, { count, genders }: Bearer): boolean {
  const gender = verdictOf(form.genders, DECISIVE)
  const against = sumOf(genders, ([other, uses]) => (areOpposite(gender, other) ? uses : 0))
  return form.name.rank !== '' && form.count > NEGLIGIBLE * count && against >= Math.max(1, genders.get(gender) ?? 0)
}

/** Whether others of the form's gender have its surname, though their titles rule them out. */
const hasFamily = (form: Form, bearer: Bearer, others: readonly Bearer[]): boolean =>
  others.some(
    (other) =>
      other !== bearer &&
      other.count * NEGLIGIBLE > bearer.count &&
      !differInGender(form, other) &&
      other.names.some(({ surname }) => surname !== '' && surname === form.name.surname),
  )

/** Groups the forms of a document by their bearers. `given` has those that the caller's entities bear. */
export function bearersOf(forms: readonly Form[], given: ReadonlyMap<Form, Bearer>, known: readonly Bearer[]): Bearers {
  const found: Bearers = new Map()
  const byKey = new Map<string, Bearer[]>()
  const formsIn = new Map<number, Form[]>()
  for (const form of forms) for (const chain of form.chains.keys()) appendTo(formsIn, chain, form)
  const allSurnames = new Set(forms.map(({ name }) => name.surname))
  /** "The Crofts". */
  const isFamily = ({ name }: Form): boolean =>
    isBare(name) && !allSurnames.has(name.head) && /.s$/.test(name.head) && allSurnames.has(name.head.slice(0, -1))
  function index(bearer: Bearer, keys: readonly string[]): void {
    for (const key of keys) if (!byKey.get(key)?.slice(-MOST_CANDIDATES).includes(bearer)) appendTo(byKey, key, bearer)
  }
  const keysOf = ({ name, statements }: Pick<Form, 'name' | 'statements'>): string[] => [
    ...nameKeysOf(name),
    ...[...statements].map((statement) => `#${statement}`),
  ]
  function give(form: Form, bearers: readonly Bearer[]): void {
    const bearer = bearers[0]!
    found.set(form, bearers)
    absorb(bearer, form)
    if (bearer.names.length < MOST_NAMES && !form.isLocal) bearer.names.push(form.name)
    if (!form.isSetApart) index(bearer, [...keysOf(form), ...titlesOf(form.name)])
  }
  const tiesOf = (form: Form, bearer: Bearer): number[] =>
    [...form.ties].flatMap(([other, confidences]) => (found.get(other)?.[0] === bearer ? confidences : []))
  const isTied = (form: Form, bearer: Bearer, least: number): boolean =>
    tiesOf(form, bearer).some((confidence) => confidence >= least)

  /**
   * Whether the engine surely takes them for one, which is all that speaks for two unlike names. A chain that has run
   * over a third name proves nothing, and nor do a few links to one who is named everywhere.
   */
  function isInseparable(form: Form, bearer: Bearer): boolean {
    const isTheirs = (other: Form): boolean =>
      other === form || found.get(other)?.[0] === bearer || agrees(relationTo(other.name, [form.name, ...bearer.names]))
    return (
      bearer.count <= 4 * form.count &&
      linkedShare(form, bearer) >= 0.8 &&
      linkedShare(bearer, form) >= 0.5 &&
      isTied(form, bearer, 0.9) &&
      [...form.chains.keys()].every((chain) => formsIn.get(chain)!.every(isTheirs))
    )
  }

  function canBear(form: Form, bearer: Bearer): boolean {
    const relation = relationTo(form.name, bearer.names)
    const isLinked = (linkedShare(form, bearer) >= 0.3 || linkedShare(bearer, form) >= 0.5) && isTied(form, bearer, 0.7)
    if (relation !== 'same' && bearer.names.some(({ title }) => areRivalTitles(title, form.name.title))) return false
    // Two letters fit too many names: "US" and "Union Street".
    if (relation === 'acronym') return isLinked || form.name.acronym.length !== 2
    if (relation === 'same' || relation === 'variant') return true
    if (isFamily(form) || isAnothersRank(form, bearer)) return false
    if (form.isPiece || conflicts(relation)) return relation === 'rank and title' && isInseparable(form, bearer)
    const [own, other] = [verdictOf(form.types, DECISIVE), verdictOf(bearer.types, DECISIVE)]
    if (own === 'time') return false
    // "Norton" is not short for "Norton Bridge", nor "Boston" for "Boston University".
    const isOtherKind =
      own === 'person' &&
      other !== 'person' &&
      other !== 'unknown' &&
      !bearer.names.some(({ head }) => head === form.name.head)
    const mostly = verdictOf(form.types)
    // Nor is "Bath" for a "Bath Street" that is hardly mentioned, whatever links them.
    if (mostly === 'place' && form.count > DWARFING * bearer.count) return false
    const needsLink =
      mostly === 'place' || !!onlyTitleOf(form.name) || (mostly === 'organization' && relation === 'given name')
    if (agrees(relation) && relation !== 'part' && !isOtherKind) return isLinked || !needsLink
    if (!isOtherKind && bearer.names.some((name) => isCalledBy(name, form.name, own))) return isLinked
    // A text that keeps using two unlike names of people nearly always means two, unless it says otherwise.
    const areBothInUse = Math.min(form.count, bearer.count) >= IN_USE && !isOffice(form.name)
    if (relation === 'unrelated' && (own === 'person' || other === 'person') && areBothInUse) return false
    return relation !== 'part' || own !== 'place' ? isInseparable(form, bearer) : false
  }

  function choose(form: Form): Bearer[] {
    const { name } = form
    if (form.isSetApart) return []
    const indexed = keysOf(form).flatMap((key) => byKey.get(key)?.slice(-MOST_CANDIDATES) ?? [])
    const tied = [...form.ties.keys()].slice(-MOST_CANDIDATES).flatMap((other) => found.get(other)?.[0] ?? [])
    const near = [...new Set([...indexed, ...tied])]
    const stated = near.find((bearer) => [...form.statements].some((statement) => bearer.statements.has(statement)))
    if (stated) return [stated]
    // Where "the Admiral" is always about, it is the admiral who is too, whomever its chain began with.
    const title = form.count >= ESTABLISHED ? onlyTitleOf(name) : undefined
    const holders = near.filter(({ names }) => title && names.some((other) => titlesOf(other).includes(title)))
    const [holder, next] = holders.sort((a, b) => b.count - a.count)
    if (holder && holder.count >= Math.max(ESTABLISHED, 3 * (next?.count ?? 0)) && !areApart(form, holder))
      return [holder]
    const possible = near.filter((bearer) => !differInGender(form, bearer) && canBear(form, bearer))
    const ties = new Map(possible.map((bearer) => [bearer, sumOf(tiesOf(form, bearer), Number)]))
    // A chain that opens with a full name is mostly about that person.
    const openedBy = (bearer: Bearer): number =>
      sumOf(form.openers, ([other, uses]) => (found.get(other)?.[0] === bearer ? uses : 0))
    const weights = new Map(
      possible.map((bearer) => [bearer, ties.get(bearer)! + (bearer.count + openedBy(bearer)) * WEIGHT_OF_USE]),
    )
    const left = possible.filter((bearer) => !areApart(form, bearer)).sort((a, b) => weights.get(b)! - weights.get(a)!)
    const [best] = left
    if (!best) return []
    // A name that is used once in a long text may be a slip of the parser's.
    const rivals = possible.filter((other) => other !== best && other.count * NEGLIGIBLE > best.count)
    if (isBare(name)) return rivals.length === 0 || linkedShare(form, best) >= 0.2 ? left : []
    const isFamilyTitle = hasFamilyTitle(name)
    const titled = left.filter(({ names }) =>
      names.some((other) => titlesOf(other).some((title) => titlesOf(name).includes(title))),
    )
    if (titled.length === 1 && !isFamilyTitle) return titled
    // "Mrs Musgrove" may be none of the Musgroves whose first names are told, however the engine has linked her.
    const isRelative = (other: Bearer): boolean => other !== best && other.names.some(({ given }) => given.length > 0)
    const hasRelatives = (form.count > 2 * best.count ? possible : rivals).some(isRelative)
    if (isFamilyTitle && form.count >= ESTABLISHED && hasRelatives) return []
    if (rivals.length === 0 && (ties.get(best)! > 0 || !hasFamily(form, best, indexed))) return [best]
    const isOutdone = (rival: Bearer): boolean =>
      ties.get(best)! > 2 * ties.get(rival)! && (rival.count <= best.count || left.includes(rival))
    return rivals.every(isOutdone) && linkedShare(form, best) >= 0.5 ? [best] : []
  }

  for (const bearer of known) index(bearer, bearer.names.flatMap(nameKeysOf))
  for (const [form, bearer] of given) give(form, [bearer])
  const givenNames = new Set(forms.flatMap(({ name }) => name.given.slice(0, 1)))
  const surnames = new Set(forms.flatMap(({ name }) => (name.given.length > 0 ? [name.surname] : [])))
  /** Full names go first. First names follow, since their uses help to tell who "Mr Musgrove" is not. */
  const turnOf = ({ name, isLocal }: Form): number => {
    if (isLocal || onlyTitleOf(name)) return 4
    if (!isOneWord(name)) return -name.words.length
    return givenNames.has(name.words[0]!) && (isBare(name) || !surnames.has(name.words[0]!)) ? 1 : isBare(name) ? 3 : 2
  }
  for (const form of forms.toSorted((a, b) => turnOf(a) - turnOf(b) || b.count - a.count)) {
    if (found.has(form)) continue
    const bearers = choose(form)
    give(form, bearers.length > 0 ? bearers : [newBearer([])])
  }
  return found
}
