import { NONE, type ParsedDocument, type ParsedWord, type Span } from '../document/document.ts'
import { nounPhraseOf } from '../mentions/extent.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { nameOf, nameRunOf, piecesOf } from './name-mention.ts'
import { foldName } from './name-words.ts'

/** Two wordings that a text says are one thing's. */
export interface StatedAlias {
  readonly kind: 'acronym' | 'defined term' | 'known as'
  readonly full: Span
  readonly alias: Span
}

const LONGEST_TERM = 6
const LONGEST_CUE = 9
const LONGEST_BRACKET = 40
const OPENING_MARK = /^(?:["“‘']|``)$/
const CLOSING_MARK = /^(?:["”’']|'')$/
const OPENING_BRACKET = /^(?:\(|-LRB-)$/
const CLOSING_BRACKET = /^(?:\)|-RRB-)$/

const DEFINING =
  /^(?:[,(] )?(?:here(?:in|inafter|after)|henceforth)(?: ,)?(?: (?:jointly|collectively))?(?: called| referred to as| known as)?(?: [,:])? /
const KNOWN_AS =
  /^(?:[,(] )?(?:(?:who|which) (?:is|was) )?(?:(?:also|often|better|best|otherwise|commonly|popularly|formerly|now|professionally) )?(?:known (?:(?!as )\p{L}+ ){0,4}as|referred to as|abbreviated(?: as| to)?|nicknamed|a\.?k\.?a\.?|alias|d \/ b \/ a|dba|(?:doing business|trading) as|(?<=also |formerly )called) /u
const CUE_WORD =
  /^(?:here(?:in|inafter|after)|henceforth|known|referred|abbreviated|nicknamed|a\.?k\.?a\.?|alias|d|dba|doing|trading|called)$/
/** Every statement has one of these words, and most sentences have none. */
const SIGN_OF_STATEMENT = new RegExp(
  [OPENING_BRACKET, OPENING_MARK, CUE_WORD, /^or$/].map(({ source }) => source).join('|'),
)

const hasCapital = (word: ParsedWord | undefined): boolean => /^\p{Lu}/u.test(word?.form ?? '')
const isNoun = (word: ParsedWord | undefined): boolean => /^(?:NOUN|PROPN)$/.test(word?.upos ?? '')

/**
 * Where the long form of an abbreviation begins among the words before `end` (Schwartz and Hearst, 2003): its letters
 * are found from right to left, and the first must begin a word.
 */
function longFormStart(words: readonly ParsedWord[], short: string, from: number, end: number): number | undefined {
  const letters = [...foldName(short.replace(/(?<=\p{Lu})s$/u, ''))].filter((letter) => /[\p{L}\p{N}]/u.test(letter))
  // Initials come first, or "Chief Compliance Officer (CCO)" would find both its Cs in one word.
  const initials = words.slice(Math.max(from, end - letters.length), end).map(({ form }) => foldName(form)[0])
  if (initials.join('') === letters.join('') && !/^(?:DET|ADP|CCONJ)$/.test(words[end - letters.length]?.upos ?? ''))
    return end - letters.length
  const most = Math.min(letters.length + 5, letters.length * 2)
  let letter = letters.length - 1
  for (let word = end - 1, counted = 0; word >= from && counted < most; word--) {
    const form = foldName(words[word]!.form)
    if (/^[();:[\]]$/.test(form)) return undefined
    if (/[\p{L}\p{N}]/u.test(form)) counted++
    for (let at = form.length - 1; at >= 0; at--) {
      if (form[at] !== letters[letter] || (letter === 0 && at > 0)) continue
      if (letter > 0) letter--
      // In "the Association of Teachers and Tutors (ATT)" the first letter is not that of "and".
      else if (!/^(?:DET|ADP|CCONJ)$/.test(words[word]!.upos)) return word
    }
  }
  return undefined
}

const isShortForm = (text: string): boolean => /^[\p{L}\p{N}]\S{1,9}$/u.test(text) && /.\p{Lu}|\p{Lu}.*\d/u.test(text)

/** "Lactate oxidase (LOX)" or "LOX (lactate oxidase)", where the bracket is at `open`. */
function acronymAt({ words }: ParsedDocument, sentence: Span, open: number): StatedAlias | undefined {
  let close = open + 1
  const limit = Math.min(sentence.end, open + 14)
  while (close < limit && !CLOSING_BRACKET.test(words[close]!.form) && !/^[,;]$/.test(words[close]!.form)) close++
  if (close === limit || open === sentence.start) return undefined
  const inside = { start: open + 1, end: close }
  const pieces = piecesOf(words, inside)
  if (pieces.length === 1 && isShortForm(pieces[0]!.text)) {
    const start = longFormStart(words, pieces[0]!.text, sentence.start, open)
    if (start === undefined || words.slice(start, open).some(({ form }) => form === pieces[0]!.text)) return undefined
    const alias = { start: pieces[0]!.start, end: close - Number(CLOSING_MARK.test(words[close - 1]!.form)) }
    return { kind: 'acronym', full: { start, end: open - Number(words[open - 1]!.xpos === 'POS') }, alias }
  }
  const short = words[open - 1]!.form
  const start = pieces.length > 1 && isShortForm(short) ? longFormStart(words, short, open + 1, close) : undefined
  if (start === undefined || start > open + 2) return undefined
  return { kind: 'acronym', full: { start, end: close }, alias: { start: open - 1, end: open } }
}

/** The term at `from`, after any article: words in quotation marks, or else a run of capitalised ones. */
function termAt({ words }: ParsedDocument, from: number, limit: number): (Span & { isQuoted: boolean }) | undefined {
  let [start, isQuoted] = [from, false]
  for (
    ;
    start < limit && (/^(?:the|this)$/i.test(words[start]!.form) || OPENING_MARK.test(words[start]!.form));
    start++
  )
    isQuoted ||= OPENING_MARK.test(words[start]!.form)
  const continues = (word: number): boolean =>
    isQuoted
      ? !CLOSING_MARK.test(words[word]!.form) && !/^[,.)]$/.test(words[word]!.form)
      : hasCapital(words[word]) ||
        (word > start && /^(?:-|of|de|van|von)$/.test(words[word]!.form) && hasCapital(words[word + 1]))
  let end = start
  while (end < limit && continues(end)) end++
  return end > start && end - start <= LONGEST_TERM ? { start, end, isQuoted } : undefined
}

function wordingAround(document: ParsedDocument, sentence: number, head: number, limit: Span): Span {
  if (document.words[head]!.upos === 'PROPN' || hasCapital(document.words[head]))
    return nameRunOf(document, { ...limit, head, sentence, type: 'place' }, false)
  const { start, end } = nounPhraseOf(document, head, document.sentences[sentence]!)
  return { start: Math.max(start, limit.start), end: Math.min(end, limit.end) }
}

/** What is given another name at `cue`, among the words since `from`. */
function namedBefore(document: ParsedDocument, sentence: number, from: number, cue: number): Span | undefined {
  const { words } = document
  // A party comes before its description and address: "Norvik AS, a company with offices in Oslo (the "Supplier")".
  for (let word = Math.max(from, cue - 60); word < cue - 2; word++) {
    const isDescribed = /^(?:an?|with|whose|having|of|residing|located|incorporated|registered)$/.test(
      words[word + 2]!.form,
    )
    if (!hasCapital(words[word]) || !isNoun(words[word]) || words[word + 1]!.form !== ',' || !isDescribed) continue
    if (!words.slice(word, cue).some(({ xpos }) => /^(?:VB[DZP]|MD)$/.test(xpos) && words[word + 2]!.form !== 'whose'))
      return wordingAround(document, sentence, word, { start: from, end: word + 1 })
  }
  // "Selena Pérez (1971–1995), known as Selena".
  const open = CLOSING_BRACKET.test(words[cue - 1]?.form ?? '')
    ? words.slice(from, cue).findLastIndex(({ form }) => OPENING_BRACKET.test(form))
    : -1
  const last = (open > 0 ? from + open : cue) - 1
  if (last < from || !(isNoun(words[last]) || (hasCapital(words[last]) && last > from))) return undefined
  const span = wordingAround(document, sentence, last, { start: from, end: last + 1 })
  // "Between Norvik AS and Dunmore Foods" names two.
  const and = words.slice(span.start, span.end).findLastIndex(({ form }) => form === 'and')
  return and > 0 && words[span.start - 1]?.form === 'between' ? { start: span.start + and + 1, end: span.end } : span
}

/** A defined term or another name that begins at `word`, where the cue's punctuation or first word stands. */
function termFrom(document: ParsedDocument, sentence: number, from: number, word: number): StatedAlias | undefined {
  const { words, sentences } = document
  const { end } = sentences[sentence]!
  const ahead = words.slice(word, Math.min(end, word + LONGEST_CUE))
  const isBracket = OPENING_BRACKET.test(words[word]!.form)
  if (!isBracket && !ahead.slice(0, 5).some(({ form }) => CUE_WORD.test(form))) return undefined
  const text = `${ahead.map(({ form }) => (OPENING_BRACKET.test(form) ? '(' : form.toLowerCase())).join(' ')} `
  const knownAs = KNOWN_AS.exec(text)?.[0]
  const cue = knownAs ?? DEFINING.exec(text)?.[0]
  const term = (cue || isBracket) && termAt(document, word + (cue ? cue.split(' ').length - 1 : 1), end)
  if (!term) return undefined
  const closes = CLOSING_BRACKET.test(words[term.end + 1]?.form ?? '') || words[term.end + 1]?.form === 'or'
  if (!cue && !(term.isQuoted && closes && hasCapital(words[term.start]))) return undefined
  const full = namedBefore(document, sentence, from, word)
  return full && { kind: knownAs ? 'known as' : 'defined term', full, alias: { start: term.start, end: term.end } }
}

/** `"Supplier" means Norvik AS`, where the opening mark is at `word`. */
function definitionAt(document: ParsedDocument, sentence: number, word: number): StatedAlias | undefined {
  const { words, sentences } = document
  const { end } = sentences[sentence]!
  const term = termAt(document, word, end)
  if (!term || !hasCapital(words[term.start])) return undefined
  const verb = term.end + (words[term.end + 1]?.form === 'shall' ? 2 : 1)
  const first = verb + (words[verb + 1]?.form === 'the' ? 2 : 1)
  if (first >= end || !/^means?$/.test(words[verb]!.form) || !hasCapital(words[first])) return undefined
  const full = wordingAround(document, sentence, first, { start: first, end })
  // '"Contributor" means Licensor and anyone who…' gives no other name for one party.
  const isWhole = full.end === end || /^[.,;(]$/.test(words[full.end]!.form)
  return isWhole ? { kind: 'defined term', full, alias: { start: term.start, end: term.end } } : undefined
}

/** `Halden Inc. (together with its subsidiaries, "Halden" or the "Company")`, where the bracket is at `open`. */
function termsAt(document: ParsedDocument, sentence: number, from: number, open: number): StatedAlias[] {
  const { words, sentences } = document
  const ahead = words.slice(open, Math.min(sentences[sentence]!.end, open + LONGEST_BRACKET))
  const close = open + ahead.findIndex(({ form }) => CLOSING_BRACKET.test(form))
  if (close < open || !CLOSING_MARK.test(words[close - 1]!.form) || !hasCapital(words[open - 1])) return []
  const terms: Span[] = []
  for (let word = open + 1; word < close; word++) {
    const isListed = OPENING_MARK.test(words[word]!.form) && /^(?:[(,]|or|the|this|as)$/.test(words[word - 1]!.form)
    const term = isListed ? termAt(document, word, close) : undefined
    if (!term) continue
    if (hasCapital(words[term.start])) terms.push({ start: term.start, end: term.end })
    word = term.end + Number(words[term.end]!.form === ',')
  }
  const isIntroduced = /^(?:together|including|collectively)$/.test(words[open + 1]!.form)
  const isChoice = terms.length > 1 && words.slice(open, close).some(({ form }) => form === 'or')
  const full = isIntroduced || isChoice ? namedBefore(document, sentence, from, open) : undefined
  // In 'Ann and Bo (collectively, "the Sellers")' the term is not the last one's alone.
  if (!full || /^(?:and|,)$/.test(words[full.start - 1]?.form ?? '')) return []
  return terms.map((alias) => ({ kind: 'defined term', full, alias }))
}

/** "The Department of Justice, or DOJ,", where the first comma is at `comma`. */
function acronymAfter({ words }: ParsedDocument, sentence: Span, comma: number): StatedAlias | undefined {
  const [or, short, after] = words.slice(comma + 1, Math.min(sentence.end, comma + 4))
  if (or?.form !== 'or' || !/^\p{Lu}{2,6}s?$/u.test(short?.form ?? '') || !/^[,.]$/.test(after?.form ?? ''))
    return undefined
  const start = longFormStart(words, short!.form, sentence.start, comma)
  if (start === undefined || comma - start < 2) return undefined
  return { kind: 'acronym', full: { start, end: comma }, alias: { start: comma + 2, end: comma + 3 } }
}

interface Statements {
  readonly all: readonly StatedAlias[]
  /** By each word of either side. */
  readonly at: ReadonlyMap<number, StatedAlias>
}

const cache = new WeakMap<ParsedDocument, Statements>()

function statementsOf(document: ParsedDocument): Statements {
  const known = cache.get(document)
  if (known) return known
  const all = findStatements(document)
  const at = new Map<number, StatedAlias>()
  for (const stated of all)
    for (const { start, end } of [stated.full, stated.alias])
      for (let word = start; word < end; word++) at.set(word, stated)
  return cache.set(document, { all, at }).get(document)!
}

/** The acronyms, defined terms and other names that a document states, in order. */
export const statedAliases = (document: ParsedDocument): readonly StatedAlias[] => statementsOf(document).all

/** The statement that has a word on the given side. */
export function statementAt(document: ParsedDocument, side: 'full' | 'alias', word: number): StatedAlias | undefined {
  const stated = statementsOf(document).at.get(word)
  return stated && stated[side].start <= word && word < stated[side].end ? stated : undefined
}

function findStatements(document: ParsedDocument): StatedAlias[] {
  const found: StatedAlias[] = []
  document.sentences.forEach((span, sentence) => {
    if (!document.words.slice(span.start, span.end).some(({ form }) => SIGN_OF_STATEMENT.test(form))) return
    let from = span.start
    for (let word = from; word < span.end; word++) {
      const { form } = document.words[word]!
      const terms = OPENING_BRACKET.test(form) ? termsAt(document, sentence, from, word) : []
      found.push(...terms.slice(0, -1))
      const stated =
        terms.at(-1) ??
        (form === ',' ? acronymAfter(document, span, word) : undefined) ??
        (OPENING_BRACKET.test(form) ? acronymAt(document, span, word) : undefined) ??
        (OPENING_MARK.test(form) ? definitionAt(document, sentence, word) : termFrom(document, sentence, from, word))
      if (!stated) continue
      found.push(stated)
      from = Math.max(stated.alias.end, stated.full.end)
      word = from - 1
    }
  })
  return found
}

/** A wording as aliases are compared: without articles, punctuation, a possessive ending or letter case. */
function keyOf({ words }: ParsedDocument, span: Span): string {
  const pieces = piecesOf(words, span).map(({ text }) => text.replace(/['’]s$|(?<=\p{Lu}{2})s$/u, ''))
  if (pieces.length > 1 && /^(?:the|an?|this)$/i.test(pieces[0]!)) pieces.shift()
  // "WHO" is not "who", nor "the Company" "the company".
  return pieces.length === 1 ? pieces[0]!.replaceAll('.', '') : pieces.map(foldName).join(' ')
}

/**
 * Makes a function that gives, for a mention, the position in `aliases` of the first statement that it spells one side
 * of, or `NONE`. Two mentions with one position have been said to be the same.
 */
export function aliasFinder(document: ParsedDocument, aliases = statedAliases(document)): (phrase: Phrase) => number {
  if (aliases.length === 0) return () => NONE
  const byKey = new Map<string, number>()
  const byStart = new Map<number, { end: number; group: number }>()
  aliases.forEach(({ full, alias }, index) => {
    const group = byKey.get(keyOf(document, full)) ?? index
    for (const span of [full, alias]) if (!byKey.has(keyOf(document, span))) byKey.set(keyOf(document, span), group)
    byStart.set(full.start, { end: full.end, group })
  })
  return (phrase) => {
    if (phrase.kind === 'pronoun' || phrase.end === phrase.start) return NONE
    const { start, end, head } = phrase
    const name = nameOf(document, phrase)
    for (const span of [
      end - start <= 2 * LONGEST_TERM && phrase,
      name,
      !phrase.coordinated && !name && { start, end: head + 1 },
    ]) {
      const group = span ? byKey.get(keyOf(document, span)) : undefined
      if (group !== undefined) return group
    }
    // The mention that is being given the alias, with whatever else its span takes in.
    const stated = byStart.get(start) ?? byStart.get(start + 1)
    return stated && head < stated.end && end >= stated.end && !phrase.coordinated ? stated.group : NONE
  }
}
