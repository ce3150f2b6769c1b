import type { Name } from '../discourse/name.ts'
import { statementAt } from '../discourse/name-aliases.ts'
import { nameAt, nameOf, type Run } from '../discourse/name-mention.ts'
import { titleOf } from '../discourse/name-titles.ts'
import type { ParsedDocument, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree, headOfSpan } from '../syntax/dependency-tree.ts'

/** The part of a mention that can stand for it elsewhere. */
export interface Core extends Run {
  readonly isName: boolean
  /** Its parts, if it is one name and not several joined. */
  readonly name?: Name | undefined
  /** Set on a description that the text gives an acronym, and that therefore serves as a name: "lactate oxidase". */
  readonly isTerm?: true
}

const BREAK = /^(?:[([—–;:]|--|-LRB-)$/
const RELATIVE = /^(?:who|whom|whose|which|where)$/i
/** Straight after a noun, these open a relative clause that has no "that": "the truck he drove". */
const SUBJECT = /^(?:I|s?he|we|they|you)$/
const AMOUNT = /^(?:most|many|more|much|few|fewer|several|other)$/i
const CONCRETE = /^(?:object|substance|animal|plant)$/
const ENDING = /^['’]s?$/i
/** A description with more words than this loses its prepositional phrases, from the last. */
const LONGEST_DESCRIPTION = 8

const coreAt = ({ start, end }: Span, isName: boolean, name?: Name): Core => ({ start, end, isName, name })

/** The mention from its first word to the first comma or bracket, if the parser put its head beyond that. */
function leadingPart(document: ParsedDocument, phrase: Phrase): Phrase {
  const { words } = document
  const { start, head, coordinated } = phrase
  for (let end = start + 1; end < head && !coordinated; end++) {
    const endsNoun = /^(?:NOUN|PROPN)$/.test(words[end - 1]!.upos)
    const opensAside = (words[end]!.form === ',' && words[end + 1]!.upos !== 'ADJ') || RELATIVE.test(words[end]!.form)
    if (!endsNoun || !opensAside) continue
    const first = headOfSpan(words, { start, end })
    const isName = words[first]!.upos === 'PROPN'
    // In "the poet, Ada King" the name is the part to keep.
    if (!isName && phrase.kind === 'name' && words[end]!.form === ',') return { ...phrase, start: end + 1 }
    return { ...phrase, end, head: first, kind: isName ? 'name' : 'nominal' }
  }
  return phrase
}

/** A phrase without its appositives, clauses, brackets and possessive ending. */
function withoutAsides(document: ParsedDocument, { start, end, head, coordinated }: Phrase): Span {
  const { words } = document
  const tree = dependencyTree(document)
  const lastConjunct = coordinated
    ? tree.childrenOf(head).findLast((word) => word < end && words[word]!.deprel === 'conj')
    : undefined
  let cut = end
  for (let word = (lastConjunct ?? head) + 1; word < cut; word++) {
    const { form, deprel } = words[word]!
    const isInDate = form === ',' && words[word - 1]!.upos === 'NUM' && words[word + 1]?.upos === 'NUM'
    const opensClause =
      RELATIVE.test(form) ||
      (SUBJECT.test(form) && words[word - 1]!.upos === 'NOUN') ||
      (form === 'as' && words[word + 1]?.xpos === 'VBN')
    if (BREAK.test(form) || opensClause || (form === ',' && !isInDate)) cut = word
    else if (/^(?:acl|advcl|appos|parataxis)/.test(deprel))
      cut = Math.max(head + 1, Math.min(word, tree.extentOf(word).start))
  }
  // What was taken for a clause may be the rest of a compound, as in "for the Camp David briefing book".
  if (cut + 1 < end && words[cut]!.xpos === 'VBG' && words[cut + 1]!.upos === 'NOUN')
    cut = prepositionsIn(document, { start, end: cut }, head).at(-1) ?? cut
  const isLoose = (word: number): boolean =>
    /^(?:ADP|CCONJ|SCONJ|DET|AUX)$/.test(words[word]!.upos) ||
    (words[word]!.upos === 'ADJ' && cut < end && words[word]!.head === head) ||
    ENDING.test(words[word]!.form) ||
    /^[,.-]$/.test(words[word]!.form)
  while (cut > start + 1 && (cut > head + 1 ? isLoose(cut - 1) : ENDING.test(words[cut - 1]!.form))) cut--
  return balanced(document, { start, end: cut }, head)
}

/** Shrinks a span towards its head until it leaves no bracket or quotation mark open. */
function balanced({ words }: ParsedDocument, { start, end }: Span, head: number): Span {
  if (!words.slice(start, end).some(({ form }) => /^[()[\]"“”`']/.test(form))) return { start, end }
  for (const marks of [/^[()]$/, /^[[\]]$/, /^(?:["“”]|``|'')$/]) {
    const found: number[] = []
    for (let word = start; word < end; word++) if (marks.test(words[word]!.form)) found.push(word)
    if (found.length % 2 === 0) continue
    if (found.at(-1)! > head) end = found.at(-1)!
    else if (found.at(-1)! < head) start = found.at(-1)! + 1
  }
  return { start, end }
}

/** Where each prepositional phrase after the head begins. */
export function prepositionsIn({ words }: ParsedDocument, { end }: Span, head: number): number[] {
  const found: number[] = []
  for (let word = head + 1; word < end; word++) {
    if (words[word]!.upos === 'ADP' && words[word - 1]!.upos !== 'ADP' && words[word - 1]!.form !== '-')
      found.push(word)
  }
  return found
}

/** Names that are joined, without what follows the last: "Ann and Bo" for "Ann and Bo in the garden". */
function joinedNames(document: ParsedDocument, phrase: Phrase): Span {
  const { words } = document
  const { start, end } = withoutAsides(document, phrase)
  const joint = words.slice(start, end).findLastIndex(({ upos }) => upos === 'CCONJ')
  const isAdjunct = (word: number): boolean =>
    words[word]!.form !== 'of' &&
    words[word - 1]!.upos === 'PROPN' &&
    !words.slice(word, end).every(({ upos }) => /^(?:PROPN|ADP)$/.test(upos))
  return { start, end: (joint > 0 && prepositionsIn(document, { start, end }, start + joint).find(isAdjunct)) || end }
}

function coreOfDescription(document: ParsedDocument, phrase: Phrase, own: ReadonlySet<number>): Span {
  const span = withoutAsides(document, phrase)
  let { end } = span
  if (phrase.coordinated) return span
  // "A man with his dog" cannot stand for that "his".
  const holdsItself = (): boolean =>
    document.words
      .slice(phrase.head + 1, end)
      .some(({ form }, offset) => own.has(phrase.head + 1 + offset) && pronounOf(form))
  // "The murder of journalist" has lost the name that the last word goes with.
  const endsInTitle = (preposition: number): boolean =>
    end === preposition + 2 && end < phrase.end && titleOf(document.words[end - 1]!.form) !== undefined
  for (const preposition of prepositionsIn(document, span, phrase.head).reverse()) {
    if (end - span.start > LONGEST_DESCRIPTION || holdsItself() || endsInTitle(preposition)) end = preposition
  }
  return balanced(document, { start: span.start, end }, phrase.head)
}

/** The long form of an acronym, for the mention that states it. The letters show its extent better than the parse does. */
function coreOfLongForm(document: ParsedDocument, { start, end, head, coordinated }: Phrase): Core | undefined {
  const { words } = document
  const { kind, full } = statementAt(document, 'full', head) ?? {}
  if (kind !== 'acronym' || !full || start > full.start || end < full.end) return undefined
  const isProper = (word: number): boolean => /^[\p{Lu}\d]/u.test(words[word]!.form)
  if (coordinated && !words.slice(full.start, full.end).some(({ upos }) => upos === 'CCONJ')) return undefined
  // "U.S." in "U.S. Federal Trade Commission (FTC)" is left to the usual rules.
  if (full.start > start && isProper(full.start - 1) && words[full.start - 1]!.upos === 'PROPN' && !coordinated)
    return undefined
  const found = isProper(full.start) && isProper(full.end - 1) && nameAt(document, full, false)
  if (found) return { ...found, isName: true }
  // The letters of "COI" are all in "c oxidase I", but a letter goes with the noun before it: "cytochrome c".
  const opensWithLetter = words[full.start]!.form.length === 1 && words[full.start - 1]?.upos === 'NOUN'
  return {
    start: full.start - Number(start < full.start && (words[full.start - 1]!.upos === 'DET' || opensWithLetter)),
    end: full.end,
    isName: false,
    isTerm: true,
  }
}

/** Whether a mention is a clause, a form of address, a role or a bare quantity, which cannot be put where a pronoun stands. */
function isUnusable(document: ParsedDocument, { start, end, head, type }: Phrase): boolean {
  const { words } = document
  const tree = dependencyTree(document)
  const { form, upos, xpos } = words[head]!
  // "The former" only points, as a pronoun does.
  if (end - start === 2 && head > start && /^(?:former|latter)$/i.test(form)) return true
  // The tagger takes many a rare noun for something else: "How is propofol given?"
  const isMistagged = end - start === 1 && /^(?:ADJ|VERB)$/.test(upos) && CONCRETE.test(type) && !AMOUNT.test(form)
  if (isMistagged) return false
  // "As president, he" gives no name for him.
  if (end - start === 1 && xpos === 'NN' && type === 'person' && /^as$/i.test(words[start - 1]?.form ?? '')) return true
  // The parser can take "binge drinking" for a subject and its verb.
  const isActivity = end - start === 2 && /ing$/.test(words[end - 1]!.form) && /^(?:NOUN|ADJ)$/.test(words[start]!.upos)
  if (isActivity && words[start]!.xpos !== 'NNS') return false
  const isClause = tree
    .childrenOf(head)
    .some((word) => word >= start && word < end && /^(?:[nc]subj|cop|aux|mark|expl)/.test(words[word]!.deprel))
  const isAddress = /^(?:sir|madam|ma['’]am)$/i.test(words[head]!.form) || words[head]!.deprel === 'vocative'
  if (
    isClause ||
    isAddress ||
    /^(?:whose|how)$/i.test(words[start]!.form) ||
    /^(?:SCONJ|PART)$/.test(words[start]!.upos)
  )
    return true
  // "The French" is a people, and "Most" only opens a sentence.
  if (upos === 'ADJ' && /^\p{Lu}/u.test(form) && !AMOUNT.test(form)) return false
  if (upos === 'VERB') return xpos !== 'VBG' && words[start]!.upos !== 'DET'
  return end - start === 1 && !/^(?:NOUN|PROPN|X|SYM)$/.test(upos) && !/\d/.test(words[head]!.form)
}

type CoreFinder = (mention: Phrase) => Core | undefined

/** An entity's name, aliases and confidences are worked out in a row, and all ask for its cores. */
const FINDERS = new WeakMap<Phrase, { readonly mentions: readonly Phrase[]; readonly coreOf: CoreFinder }>()

/**
 * Makes a function that gives the core of each of one entity's mentions: a proper name or a description, without
 * appositives, relative clauses or brackets. A pronoun or a clause has none.
 */
export function coreFinder(document: ParsedDocument, mentions: readonly Phrase[]): CoreFinder {
  const [first] = mentions
  const earlier = first && FINDERS.get(first)
  if (earlier?.mentions.length === mentions.length && earlier.mentions.every((each, at) => each === mentions[at]))
    return earlier.coreOf
  const find = uncachedFinder(document, mentions)
  const cores = new Map<Phrase, Core | undefined>()
  const coreOf: CoreFinder = (mention) => (cores.has(mention) ? cores : cores.set(mention, find(mention))).get(mention)
  if (first) FINDERS.set(first, { mentions, coreOf })
  return coreOf
}

function uncachedFinder(document: ParsedDocument, mentions: readonly Phrase[]): CoreFinder {
  const pronouns = mentions.filter(({ kind }) => kind === 'pronoun')
  const own = new Set(pronouns.map(({ head }) => head))
  const isGendered = pronouns.some(({ gender }) => gender === 'feminine' || gender === 'masculine')
  return (mention) => {
    if (mention.kind === 'pronoun' || mention.end === mention.start) return undefined
    const longForm = coreOfLongForm(document, mention)
    if (longForm) return longForm
    // With no conjunction, the parser's coordination is an apposition.
    const isSound =
      !mention.coordinated ||
      document.words.slice(mention.start, mention.end).some(({ form }) => /^(?:and|n?or|[&/+])$/i.test(form))
    const phrase = leadingPart(document, isSound ? mention : { ...mention, coordinated: false })
    const isPersonal = isGendered || phrase.type === 'person'
    const found = nameOf(document, phrase, isPersonal)
    if (found?.gap) return { ...found, isName: true }
    if (found) return coreAt(balanced(document, found, found.start), true, found.name)
    if (phrase.kind === 'name') return coreAt(joinedNames(document, phrase), true)
    if (isUnusable(document, phrase)) return undefined
    const core = coreOfDescription(document, phrase, own)
    // Nothing is left of "some of whom".
    const isBareAmount = core.end - core.start === 1 && document.words[core.start]!.upos === 'DET'
    return isBareAmount ? undefined : coreAt(core, false)
  }
}
