import type { ParsedDocument, Span } from '../document/document.ts'
import { nameAround } from '../mentions/describe.ts'
import { titleGender } from '../mentions/people.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree, headOfSpan } from '../syntax/dependency-tree.ts'

/** The part of a mention that can stand for it elsewhere. */
export interface Core extends Span {
  readonly isName: boolean
}

const BREAK = /^(?:[([—–;:]|--|-LRB-)$/
const RELATIVE = /^(?:who|whom|whose|which|where)$/i
const DATE = /^(?:\w+day|(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)$/
const ENDING = /^['’]s?$/i
/** A description with more words than this loses its prepositional phrases, from the last. */
const LONGEST_DESCRIPTION = 8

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
    if (BREAK.test(form) || RELATIVE.test(form) || (form === ',' && !isInDate)) cut = word
    else if (/^(?:acl|advcl|appos|parataxis)/.test(deprel))
      cut = Math.max(head + 1, Math.min(word, tree.extentOf(word).start))
  }
  const isLoose = (word: number): boolean =>
    /^(?:ADP|CCONJ|SCONJ|DET|AUX)$/.test(words[word]!.upos) ||
    ENDING.test(words[word]!.form) ||
    /^[,.-]$/.test(words[word]!.form)
  while (cut > start + 1 && (cut > head + 1 ? isLoose(cut - 1) : ENDING.test(words[cut - 1]!.form))) cut--
  return balanced(document, { start, end: cut }, head)
}

/** Shrinks a span towards its head until it leaves no bracket or quotation mark open. */
function balanced({ words }: ParsedDocument, { start, end }: Span, head: number): Span {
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

function coreOfDescription(document: ParsedDocument, phrase: Phrase, own: ReadonlySet<number>): Span {
  const span = withoutAsides(document, phrase)
  let { end } = span
  if (phrase.coordinated) return span
  // "A man with his dog" cannot stand for that "his".
  const holdsItself = (): boolean =>
    document.words
      .slice(phrase.head + 1, end)
      .some(({ form }, offset) => own.has(phrase.head + 1 + offset) && pronounOf(form))
  for (const preposition of prepositionsIn(document, span, phrase.head).reverse()) {
    if (end - span.start > LONGEST_DESCRIPTION || holdsItself()) end = preposition
  }
  return balanced(document, { start: span.start, end }, phrase.head)
}

/** A proper name without the words that describe it: "Ada King" in "the young mathematician Ada King of London". */
function coreOfName(document: ParsedDocument, phrase: Phrase, isPersonal: boolean): Span {
  const { words } = document
  const limit = withoutAsides(document, phrase)
  if (phrase.coordinated) return limit
  let { start, end } = nameAround(words, limit, Math.min(phrase.head, limit.end - 1))
  // In "the President of France" the title is all the name there is.
  const isPerson = isPersonal && titleGender(words[end - 1]!.form) === undefined
  // Where a name has capitals, a word without them at its edge has been tagged wrongly.
  const hasCapitals = words.slice(start, end).some(({ form }) => /^\p{Lu}/u.test(form))
  const isPlain = (word: number): boolean => hasCapitals && /^\p{Ll}+$/u.test(words[word]!.form)
  while (isPlain(end - 1)) end--
  while (isPlain(start) && !/^(?:de|van|von|da|del|al|bin)$/.test(words[start]!.form)) start++
  if (end - start > 1 && words[start]!.upos === 'DET') start++
  // What opens a sentence has a capital whether or not it belongs to the name.
  const opensSentence = start === document.sentences[phrase.sentence]!.start
  if (
    isPersonal &&
    opensSentence &&
    start < Math.min(phrase.head, end - 1) &&
    words[start]!.upos !== 'PROPN' &&
    !titleGender(words[start]!.form)
  )
    start++
  const joins = (word: number): boolean =>
    /^(?:[-&]|de|van|von|da|del|bin|al)$/.test(words[word]!.form) ||
    (!isPerson && /^(?:of|the|and|['’]s)$/.test(words[word]!.form)) ||
    (!isPerson &&
      phrase.type !== 'place' &&
      /^(?:for|on)$/.test(words[word]!.form) &&
      !DATE.test(words[word + 1]?.form ?? ''))
  const isNamePart = (word: number): boolean =>
    hasCapitals ? /^\p{Lu}/u.test(words[word]!.form) : words[word]!.upos === 'PROPN'
  // "Apollo 11", "COVID-19".
  const isSerial = (word: number): boolean =>
    /^\d/.test(words[word]!.form) && (word === end || words[word - 1]!.form === '-')
  for (let word = end; word < limit.end && (joins(word) || isNamePart(word) || isSerial(word)); word++)
    if (!joins(word)) end = word + 1
  for (let word = start - 1; word > limit.start && joins(word) && isNamePart(word - 1); word -= 2) start = word - 1
  while (isPerson && end - start > 2 && words.slice(start + 1, end).some(({ form }) => form === 'of')) end--
  return balanced(document, { start, end }, phrase.head)
}

/** The name that follows a description with no comma between them: "the poet Ada King". */
function nameAfter({ words }: ParsedDocument, { head, end, coordinated }: Phrase): number | undefined {
  const next = /^(?:named|called)$/.test(words[head + 1]?.form ?? '') ? head + 2 : head + 1
  const isName = next < end && words[next]!.upos === 'PROPN' && /^\p{Lu}/u.test(words[next]!.form)
  return isName && !coordinated ? next : undefined
}

/** Whether a phrase is all capitalised words around a proper noun, though its head is none: "Mrs Smith". */
function isMistaggedName({ words }: ParsedDocument, { start, end, head }: Phrase): boolean {
  const hasArticle = /^the$/i.test(words[start]!.form)
  const rest = words.slice(hasArticle ? start + 1 : start, end)
  const isName = hasArticle || titleGender(words[head]!.form) !== undefined
  return isName && rest.some(({ upos }) => upos === 'PROPN') && rest.every(({ form }) => /^\p{Lu}/u.test(form))
}

/** Whether a mention is a clause, a form of address or a bare quantity, which cannot be put where a pronoun stands. */
function isUnusable(document: ParsedDocument, { start, end, head }: Phrase): boolean {
  const { words } = document
  const tree = dependencyTree(document)
  const { upos, xpos } = words[head]!
  const isClause = tree
    .childrenOf(head)
    .some((word) => word >= start && word < end && /^(?:[nc]subj|cop|aux|mark|expl)/.test(words[word]!.deprel))
  const isAddress = /^(?:sir|madam|ma['’]am)$/i.test(words[head]!.form) || words[head]!.deprel === 'vocative'
  if (isClause || isAddress || /^(?:SCONJ|PART)$/.test(words[start]!.upos)) return true
  if (upos === 'VERB') return xpos !== 'VBG' && words[start]!.upos !== 'DET'
  return end - start === 1 && !/^(?:NOUN|PROPN|X|SYM)$/.test(upos) && !/\d/.test(words[head]!.form)
}

/**
 * Makes a function that gives the core of each of one entity's mentions: a proper name or a description, without
 * appositives, relative clauses or brackets. A pronoun or a clause has none.
 */
export function coreFinder(
  document: ParsedDocument,
  mentions: readonly Phrase[],
): (mention: Phrase) => Core | undefined {
  const pronouns = mentions.filter(({ kind }) => kind === 'pronoun')
  const own = new Set(pronouns.map(({ head }) => head))
  const isGendered = pronouns.some(({ gender }) => gender === 'feminine' || gender === 'masculine')
  return (mention) => {
    if (mention.kind === 'pronoun' || mention.end === mention.start) return undefined
    const isJoined = document.words
      .slice(mention.start, mention.end)
      .some(({ form }) => /^(?:and|n?or|[&/+])$/i.test(form))
    const phrase = leadingPart(document, { ...mention, coordinated: mention.coordinated && isJoined })
    const isPersonal = isGendered || phrase.type === 'person'
    if (phrase.kind === 'name' || isMistaggedName(document, phrase))
      return { ...coreOfName(document, phrase, isPersonal), isName: true }
    const name = nameAfter(document, phrase)
    if (name !== undefined && isPersonal)
      return { ...coreOfName(document, { ...phrase, start: name, head: name }, true), isName: true }
    return isUnusable(document, phrase) ? undefined : { ...coreOfDescription(document, phrase, own), isName: false }
  }
}
