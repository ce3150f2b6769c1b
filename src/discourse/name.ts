import type { Gender } from '../document/entity.ts'
import { type Title, titleOf } from './name-titles.ts'
import {
  codeOf,
  foldName,
  GATHERINGS,
  GENERIC_WORDS,
  HONOURS,
  LEADING_PARTICLE,
  LEGAL_FORMS,
  PARTICLES,
  SMALL_WORDS,
  SUFFIXES,
} from './name-words.ts'

/** A name taken apart, as plain JSON. Its words are folded with `foldName`, and a part that it lacks is empty. */
export interface Name {
  /** The same for two spellings of one name. It has the courtesy title and the rank, but no office. */
  readonly key: string
  readonly isPersonal: boolean
  /** `governor` in "New York Governor Ruth Calloway". */
  readonly office: string
  readonly rank: string
  /** A courtesy title or a kin word: `mrs`, `dr`, `aunt`. */
  readonly title: string
  /** The gender that a title states, or in a text that of a full name's given name. */
  readonly gender: Gender
  /** The words that tell it from other names: no titles, particles, small words, suffix, legal form or codes. */
  readonly words: readonly string[]
  /** The word that says what it names: the last, or that before "of". */
  readonly head: string
  /** Given names and initials, in order. One word with no title is neither a given name nor a surname. */
  readonly given: readonly string[]
  readonly particles: readonly string[]
  readonly surname: string
  /** `jr` or `sr`. */
  readonly suffix: string
  readonly legalForm: string
  /** Numbers and codes: `x200`, `2.1`, and `2` for "II". */
  readonly codes: readonly string[]
  /** Its letters, if it is written as an acronym. */
  readonly acronym: string
  /** The acronyms that it could have, with and without its small words and its legal form. */
  readonly initials: readonly string[]
  /** How many of its pieces are an office or a role that a full name does without. */
  readonly dropped: number
  /** How many of its last pieces are honours: "OBE". */
  readonly honours: number
}

/** Titles that go with a given name: "Sir Walter", "Aunt Polly". */
const BEFORE_GIVEN_NAME = /^(?:sir|dame|king|queen|prince|princess|emperor|empress|pope|saint|don|doña)$/
/** Titles that leave no doubt that a person is meant. */
const ONLY_OF_PEOPLE = /^(?:mr|mrs|ms|miss|mx|dr|sir|madame|mademoiselle|monsieur|aunt|uncle)$/
/** Titles that are given names more often than not, unless a full name follows. */
const MOSTLY_NAMES = /^(?:don|earl|duke|dean|son)$/
const ACRONYM = /^(?:\p{Lu}[.&]?){2,8}s?$/u

const isGeneric = (piece: string): boolean => GENERIC_WORDS.has(foldName(piece)) || GATHERINGS.has(foldName(piece))

/** "AS" and "SA" are legal forms, while "as" and "Spa" are words. */
export function legalFormOf(piece: string): string | undefined {
  const form = LEGAL_FORMS.get(foldName(piece))
  return form && (/^(?:inc|corp|co|ltd|plc|llc|gmbh|oyj?|pt[ye])$/.test(form) || /\p{Lu}.*\p{Lu}/u.test(piece))
    ? form
    : undefined
}

/** The titles among the pieces before `end`, by position. The last piece is never one. */
function titlesIn(pieces: readonly string[], end: number): Map<number, Title> {
  const titles = new Map<number, Title>()
  for (let at = 0; at < end - 1; at++) {
    const title = titleOf(pieces[at]!)
    if (!title) continue
    const following = end - at - 1
    const leads = at === 0 || titles.has(at - 1)
    // "Mary King Smith" and "Ann St. John" have none.
    const isInName = title.isAlsoName || title.word === 'saint'
    if (isInName && following < 2 && (!leads || MOSTLY_NAMES.test(title.word) || (at > 0 && title.word === 'saint')))
      continue
    titles.set(at, title)
  }
  return titles
}

/**
 * Where the person's own name begins after "of": in "Secretary of State Ruth Calloway" it is the last two words, with
 * their initials and particles. "The Duke of York" has none.
 */
function nameAfterOffice(pieces: readonly string[], from: number, end: number): number | undefined {
  let start = end - 2
  while (start > from && (PARTICLES.has(pieces[start]!) || /^\p{Lu}\.$/u.test(pieces[start]!))) start--
  const before = foldName(pieces[start - 1] ?? '')
  const isPlain = (piece: string): boolean => !SMALL_WORDS.has(piece) && !isGeneric(piece)
  const beginsPlace = /^(?:new|north|south|east|west|united|great|san|los)$/.test(before)
  return start > from + 1 && !SMALL_WORDS.has(before) && !beginsPlace && pieces.slice(start, end).every(isPlain)
    ? start
    : undefined
}

function initialsOf(folded: readonly string[], hasLegalForm: boolean): string[] {
  const parts = folded.flatMap((word) => word.split('-')).filter((word) => word && word !== "'s")
  const letters = (words: readonly string[]): string => words.map((word) => word[0]).join('')
  const main = parts.filter((word) => !SMALL_WORDS.has(word))
  const all = [letters(main), letters(parts.filter((word) => word !== 'the' && word !== '&'))]
  if (hasLegalForm) all.push(letters(main.slice(0, -1)))
  return [...new Set(all)].filter((initials) => initials.length > 1)
}

/**
 * Takes a name apart. `pieces` are its words as spaces part them, so "Jean-Paul" is one. Titles can show that it is a
 * person's, and a legal form that it is not, whatever `isPersonal` says.
 */
export function nameFromPieces(pieces: readonly string[], isPersonal: boolean): Name {
  const folded = pieces.map(foldName)
  let end = pieces.length
  let [suffix, legalForm, honours] = ['', '', 0]
  for (; end > 1; end--) {
    const [piece, word] = [pieces[end - 1]!, folded[end - 1]!]
    const form = legalFormOf(piece)
    const isHonour =
      isPersonal &&
      HONOURS.has(word) &&
      /^esq|\p{Lu}.*\p{Lu}/u.test(word === 'esq' ? word : piece) &&
      /\p{Ll}/u.test(pieces[0]!)
    if (isHonour && (!form || end > 3)) honours += Number(end + honours === pieces.length)
    else if (form) legalForm ||= form
    else if (SUFFIXES.has(word)) suffix = SUFFIXES.get(word)!
    else if (!(legalForm && SMALL_WORDS.has(word))) break
  }
  const beforeNumeral = end > 1 && codeOf(pieces[end - 1]!) ? end - 1 : end
  let titles = titlesIn(pieces, beforeNumeral)
  const showsPerson = [...titles].some(
    ([at, { word, kind, isAlsoName }]) =>
      (at === 0 && ONLY_OF_PEOPLE.test(word)) ||
      (kind === 'office' && !isAlsoName && at < end - 2 && !pieces.slice(at + 1, end).some(isGeneric)),
  )
  const personal = !legalForm && (isPersonal || (showsPerson && !isGeneric(pieces[end - 1]!)))
  if (!personal) titles = new Map()

  const last = Math.max(-1, ...titles.keys())
  let start = last + 1
  if (last >= 0 && SMALL_WORDS.has(folded[start]!)) start = nameAfterOffice(pieces, start, end) ?? 0
  // "The President of France" is all the name there is.
  const hasOwnName = personal && (last < 0 ? titleOf(pieces[end - 1]!)?.isAlsoName !== false : start > 0)
  const held = hasOwnName ? [...titles.values()] : []
  const wordOf = (...kinds: string[]): string => held.findLast(({ kind }) => kinds.includes(kind))?.word ?? ''

  const [words, particles, codes]: [string[], string[], string[]] = [[], [], []]
  for (let at = start; at < end; at++) {
    const word = folded[at]!.replace(/'s$/, '')
    const isLetter = word.length === 1 && /\p{Lu}/u.test(pieces[at]!)
    // One capital is an initial, but a code at the end: "Plan B", "Henry V".
    const code = isLetter && at < end - 1 ? undefined : codeOf(pieces[at]!)
    if (code || (isLetter && at > start && at === end - 1 && !personal)) codes.push(code ?? word)
    else if (
      personal &&
      PARTICLES.has(word) &&
      at < end - 1 &&
      (at > start || /^\p{Ll}/u.test(pieces[at]!) || LEADING_PARTICLE.test(word))
    )
      particles.push(word)
    else if (personal && at < end - 1 && /^(?:\p{Lu}\.){2,}$/u.test(pieces[at]!)) words.push(...word)
    else if (word && !SMALL_WORDS.has(word)) words.push(word)
  }

  const [title, rank, office] = [wordOf('courtesy', 'kin'), wordOf('rank'), wordOf('office')]
  const isGiven = BEFORE_GIVEN_NAME.test(title) || held.at(-1)?.kind === 'kin'
  const hasSurname = hasOwnName && (words.length > 1 || particles.length > 0 || (held.length > 0 && !isGiven))
  let dropped = 0
  if (hasOwnName && words.length > 1 && last >= 0) {
    dropped = start
    while (/^(?:courtesy|kin)$/.test(titles.get(dropped - 1)?.kind ?? '')) dropped--
  }
  const joint = folded.findIndex((word, at) => at > start && /^(?:of|for|on|in|at)$/.test(word))
  const own = pieces.slice(start, end).filter((_, at) => folded[start + at] !== 'the')
  return {
    key: [office ? '' : rank, title, ...particles, ...words, ...codes, suffix, legalForm].filter(Boolean).join(' '),
    isPersonal: personal,
    office,
    // In "Attorney General" it is part of the office.
    rank: office ? '' : rank,
    title,
    gender: [...titles.values()].findLast(({ gender }) => gender !== 'unknown')?.gender ?? 'unknown',
    words,
    head: (joint > start ? words.findLast((word) => word === folded[joint - 1]) : undefined) ?? words.at(-1) ?? '',
    given: hasSurname ? words.slice(0, -1) : hasOwnName && isGiven ? words : [],
    particles,
    surname: hasSurname ? (words.at(-1) ?? '') : '',
    suffix,
    legalForm,
    codes,
    acronym: own.length === 1 && ACRONYM.test(own[0]!) ? foldName(own[0]!.replace(/s$|&/g, '')) : '',
    initials: initialsOf(folded.slice(start), legalForm !== ''),
    dropped,
    honours,
  }
}

/** Takes apart a name as it is typed: "Dr. Ada King, Jr.". */
export function parseName(wording: string, isPersonal: boolean): Name {
  const pieces = wording
    .replace(/(?<=\b\p{Lu}\.) (?=\p{Lu}\.(?: |$))/gu, '')
    .split(/,?\s+/)
    .map((piece) => piece.replace(/^["“‘(]+|["”)]+$/g, ''))
  return nameFromPieces(pieces.filter(Boolean), isPersonal)
}
