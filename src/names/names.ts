import { parseName } from '../discourse/name.ts'
import { statementAt } from '../discourse/name-aliases.ts'
import { isInGap, type Run } from '../discourse/name-mention.ts'
import { titleOf } from '../discourse/name-titles.ts'
import { type Document, firstEndingAfter, type ParsedDocument, type ParsedWord } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { type Core, coreFinder } from './name-core.ts'

/** The words by which an entity is best called, and which of its mentions they come from. */
export interface Naming {
  readonly mention: number
  readonly span: Core
}

/** Among so many names, one that is rarer than this is more likely a wrong link than the full form. */
const MANY_NAMES = 15
const RAREST_SHARE = 0.02
const FILLER = /^(?:u[hm]|erm)$/

/** The words as one would type them: on one line, with no Markdown marks, no "um" and no hyphens from line ends. */
export function wordingOf(
  document: Document,
  run: Run,
  formOf = (word: number): string => document.words[word]!.form,
): string {
  const { words, markup } = document
  const { start, end } = run
  let wording = ''
  for (let word = start; word < end; word++) {
    if (isInGap(run, word) || (word > start && FILLER.test(words[word]!.form))) continue
    const gap = word > start ? shownText(document, { start: words[word - 1]!.end, end: words[word]!.start }) : ''
    const isSpaced = markup ? /\s/.test(gap) : gap !== ''
    const isWrappedAtHyphen =
      gap.includes('\n') && words[word - 1]!.form === '-' && words[word - 2]?.end === words[word - 1]!.start
    wording += (isSpaced && !isWrappedAtHyphen ? ' ' : '') + formOf(word)
  }
  return wording
}

/** A wording without what varies from one mention to the next: "A dog" and "the dog" are the same. */
export function keyOf(wording: string): string {
  return wording.toLowerCase().replace(/^(?:the|an?|this|that|these|those) /, '')
}

/** The words that tell one name from another, in lower case: no titles, initials' stops or small words. */
export function partsOf(document: Document, core: Core): readonly string[] {
  const { words, codes, legalForm, suffix } = core.name ?? parseName(wordingOf(document, core), false)
  return [...words, ...codes, legalForm, suffix].filter(Boolean)
}

/** Whether a name is that of an office, with none of its holder's own: "Prime Minister of Norway". */
export function namesOffice({ words }: ParsedDocument, { start, end, name }: Core): boolean {
  const joint = words.slice(start, Math.min(end, start + 4)).findIndex(({ form }) => form === 'of')
  return (
    joint > 0 &&
    !name?.surname &&
    /^(?:office|courtesy)$/.test(titleOf(words[start + joint - 1]!.form)?.kind ?? '') &&
    (joint === 1 || name?.isPersonal === true)
  )
}

/** A name of several words that the mention cuts short is finished: "Nine Inch Nails" for "Nine Inch". */
function finished({ words, sentences }: ParsedDocument, { type, sentence }: Phrase, span: Core): Core {
  let { end } = span
  const continues = (word: number): boolean =>
    word < sentences[sentence]!.end && /^\p{Lu}\p{Ll}/u.test(words[word]!.form)
  if (!continues(end) || type === 'place' || type === 'person' || !/^\p{Lu}\p{Ll}+$/u.test(words[end - 1]!.form))
    return span
  // "General Motors" in "General Motors Chairman Ann Lee" is whole, and so is one word that can be a firm's name.
  if (words[end - 1]!.deprel !== 'compound' || (span.end - span.start === 1 && words[end]!.upos === 'PROPN'))
    return span
  for (; continues(end); end++) if (titleOf(words[end]!.form) || words[end]!.deprel === 'flat') return span
  return { start: span.start, end, isName: true }
}

/** Several words in capitals may be more than a name: "POIROT EXPLAINS". */
export const isHeadline = (wording: string): boolean => /^\P{Ll}*\p{Lu}{2} \P{Ll}*\p{Lu}{2}\P{Ll}*$/u.test(wording)

const preferring = <T>(all: readonly T[], isBetter: (item: T) => boolean): readonly T[] =>
  all.some(isBetter) ? all.filter(isBetter) : all

function tally(values: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts
}

/** The fullest of an entity's names that its other names bear out, so that one wrong link does not rename it. */
function fullestOf(document: ParsedDocument, mentions: readonly Phrase[], namings: readonly Naming[]): Naming {
  if (namings.length === 1) return namings[0]!
  const { words } = document
  // "The Senator" and "the King of Kent" are names only for want of another.
  const isOffice = ({ span }: Naming): boolean =>
    namesOffice(document, span) ||
    (/^(?:the|this|an?|our)$/i.test(words[span.start - 1]?.form ?? '') &&
      titleOf(words[span.start]!.form) !== undefined)
  const own = namings.filter((name) => !isOffice(name))
  const isRare = namings.length >= MANY_NAMES && own.length < Math.max(2, namings.length * RAREST_SHARE)
  const names = (own.length > 0 && !isRare ? own : namings).map(({ mention, span }) => ({
    mention,
    span,
    parts: partsOf(document, span),
  }))
  const uses = tally(names.flatMap(({ parts }) => [...new Set(parts)]))
  const wholeUses = tally(names.map(({ parts }) => parts.join(' ')))
  const titles = tally(names.map(({ span }) => titleOf(words[span.start]!.form)?.gender ?? 'unknown'))
  const most = [...uses.values()].reduce((a, b) => Math.max(a, b), 0)
  const isAcronym = ({ span }: Naming): boolean =>
    span.end - span.start === 1 && /^[\p{Lu}.]{2,}$/u.test(words[span.start]!.form)
  // "Hall High" in "Hall High School" may be only a piece of a name.
  const standsFree = ({ span: { end } }: Naming): boolean =>
    !(words[end - 1]!.head >= end && words[end]?.upos === 'PROPN')
  // A name read past its mention, which is whole elsewhere, has run into another: "Cyprus" in "Cyprus Mail reported".
  const wordings = tally(names.map(({ span }) => wordingOf(document, span)))
  const keepsToMention = ({ mention, span }: Naming): boolean => {
    const own = mentions[mention]!
    const isWider = span.start < own.start || span.end > own.end
    return !isWider || own.type === 'person' || !!span.name?.legalForm || !wordings.has(wordingOf(document, own))
  }
  // One wrong link to "Lee and his staff" does not rename Lee.
  const isList = ({ mention, span }: Naming): boolean => mentions[mention]!.coordinated && !span.name
  const areListsFew = names.filter(isList).length * 2 < names.length
  const usual = [
    ({ parts }: (typeof names)[number]): boolean => parts.some((part) => uses.get(part) === most),
    (name: Naming): boolean => !areListsFew || !isList(name),
    ({ span }: Naming): boolean => !isHeadline(wordingOf(document, span)),
    standsFree,
    keepsToMention,
  ].reduce(preferring<(typeof names)[number]>, names)
  if (usual.every(isAcronym) && !names.every(isAcronym))
    return fullestOf(
      document,
      mentions,
      names.filter((name) => !isAcronym(name)),
    )

  const isBorneOut = ({ mention, span, parts }: (typeof names)[number]): boolean => {
    const { gender } = mentions[mention]!
    // "Charles Smith" is not the full name of "Mrs Smith", nor "Old Athens" that of "Athens".
    const isMisgendered =
      gender !== 'unknown' &&
      gender !== 'neuter' &&
      (titles.get(gender === 'feminine' ? 'masculine' : 'feminine') ?? 0) > names.length / 2
    const isQualified = words[span.start]!.upos === 'ADJ' && (uses.get(parts[0]!) ?? 0) * 3 < most
    // A text may give the full name only once, but then it does so first.
    const isStray =
      mention !== usual[0]!.mention &&
      names.length >= MANY_NAMES &&
      wholeUses.get(parts.join(' '))! < Math.max(2, names.length * RAREST_SHARE)
    // One who is introduced as "Walter Elliot", and often called "Walter", is not "William Walter Elliot".
    const first = usual[0]!.parts
    const isUsurper =
      names.length >= MANY_NAMES &&
      first.length > 1 &&
      parts[0] !== first[0] &&
      (uses.get(parts[0]!) ?? 0) < (uses.get(first[0]!) ?? 0) / 4
    return !isMisgendered && !isQualified && !isStray && !isUsurper
  }
  // Of "Mr Wentworth" and "Captain Wentworth", the title that the text uses more.
  const isTitled = ({ span }: Naming): boolean => titleOf(words[span.start]!.form) !== undefined
  const usesOf = ({ span }: Naming): number => wordings.get(wordingOf(document, span))!
  const { mention, span } = preferring(usual, isBorneOut).reduce((best, name) => {
    if (name.parts.length !== best.parts.length) return name.parts.length > best.parts.length ? name : best
    return isTitled(name) && isTitled(best) && usesOf(name) > usesOf(best) ? name : best
  })
  return { mention, span }
}

/** Whether at least half of an entity's names are one or the other side of what `stated` says. */
function isUsual(document: ParsedDocument, stated: Naming, namings: readonly Naming[]): boolean {
  const { alias } = statementAt(document, 'full', stated.span.end - 1) ?? { alias: stated.span }
  const parts = new Set([stated.span, { ...alias, isName: true }].flatMap((core) => partsOf(document, core)))
  const names = namings.filter(({ span }) => span.isName)
  return names.filter(({ span }) => partsOf(document, span).some((part) => parts.has(part))).length * 2 >= names.length
}

/** The first description that is written as in running text. */
function firstDescription(
  { words }: ParsedDocument,
  mentions: readonly Phrase[],
  namings: readonly Naming[],
): Naming | undefined {
  if (namings.length < 2) return namings[0]
  const headOf = ({ mention }: Naming): ParsedWord => words[mentions[mention]!.head]!
  const nounOf = (naming: Naming): string => headOf(naming).form.toLowerCase()
  const isBare = ({ mention, span }: Naming): boolean =>
    span.end - span.start === 1 && mentions[mention]!.number === 'singular'
  const bare = tally(namings.filter(isBare).map(nounOf))
  const determined = tally(
    namings.filter(({ span }) => words[span.start]!.upos === 'DET').map((naming) => headOf(naming).form),
  )
  const usesWithArticle = (naming: Naming): number => determined.get(nounOf(naming)) ?? 0
  return [
    // "thyroid" in "thyroid hormone" has lost its article, and so has "family" in the heading "Life and family".
    (naming: Naming): boolean => headOf(naming).deprel !== 'compound',
    (naming: Naming): boolean => !isBare(naming) || bare.get(nounOf(naming))! >= usesWithArticle(naming),
    // "This Book" has a heading's capitals.
    (naming: Naming): boolean =>
      isBare(naming) || headOf(naming).form === nounOf(naming) || usesWithArticle(naming) === 0,
  ].reduce(preferring<Naming>, namings)[0]
}

/** An entity's fullest proper name, else its first description; `undefined` if it has only pronouns and clauses. */
export function namingOf(document: ParsedDocument, mentions: readonly Phrase[]): Naming | undefined {
  const coreOf = coreFinder(document, mentions)
  const namings: Naming[] = []
  mentions.forEach((phrase, mention) => {
    const span = coreOf(phrase)
    if (span) namings.push({ mention, span })
  })
  const stated = namings.find(({ mention, span }) => {
    const statement = (span.isName || span.isTerm) && statementAt(document, 'full', mentions[mention]!.head)
    return statement && statement.kind !== 'known as' && span.end >= statement.full.end
  })
  // However often a text says "the Supplier" or "LOX", it has said what they stand for.
  if (stated && isUsual(document, stated, namings)) return stated
  const names = namings.filter(({ span }) => span.isName)
  if (names.length > 0) {
    const { mention, span } = fullestOf(document, mentions, names)
    const whole = finished(document, mentions[mention]!, span)
    if (whole === span) return { mention, span }
    const wording = wordingOf(document, span)
    const isWholeElsewhere = names.some(
      (other) =>
        wordingOf(document, other.span) === wording &&
        finished(document, mentions[other.mention]!, other.span) === other.span,
    )
    return { mention, span: isWholeElsewhere ? span : whole }
  }
  return firstDescription(document, mentions, namings)
}

/** The proper names that an entity's mentions spell, and those that the text states for them, with repeats. */
export function aliasesOf(document: ParsedDocument, mentions: readonly Phrase[]): string[] {
  const coreOf = coreFinder(document, mentions)
  const wordings: string[] = []
  for (const mention of mentions) {
    const core = coreOf(mention)
    if (!core) continue
    if (core.isName || core.isTerm) wordings.push(wordingOf(document, core))
    const statement = statementAt(document, 'full', mention.head)
    if (statement && core.end >= statement.full.end) wordings.push(wordingOf(document, statement.alias))
  }
  return wordings
}

/** Each wording once, whatever its letter case or article, and none that is `name`. */
export function distinctWordings(wordings: readonly string[], name: string | null): string[] {
  const seen = new Set([keyOf(name ?? '')])
  return wordings.filter((wording) => !seen.has(keyOf(wording)) && seen.add(keyOf(wording)))
}

/** "Ann and Bo", "Ann, Bo and Cy". */
export function listOf(names: readonly string[]): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`
}

/** For each mention, the one from which it would take the name: the latest before it that has the same wording. */
export function sourcesOf(document: ParsedDocument, mentions: readonly Phrase[], { mention, span }: Naming): number[] {
  const coreOf = coreFinder(document, mentions)
  const key = keyOf(wordingOf(document, span))
  let latest = mention
  return mentions.map((phrase, index) => {
    const core = coreOf(phrase)
    if (core && keyOf(wordingOf(document, core)) === key) latest = index
    return latest
  })
}

/** The position of the quotation that a word is in, or -1. */
export function quotationAt({ quotations }: ParsedDocument, word: number): number {
  const index = firstEndingAfter(quotations, word)
  return (quotations[index]?.start ?? Infinity) <= word ? index : -1
}
