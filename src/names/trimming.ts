// Cuts a mention down to the words that can stand for it elsewhere.
import { titleOf } from '../discourse/name-titles.ts'
import type { ParsedDocument, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree, headOfSpan } from '../syntax/dependency-tree.ts'

const BREAK = /^(?:[([—–;:]|--|-LRB-)$/
const RELATIVE = /^(?:who|whom|whose|which|where)$/i
/** Straight after a noun, these open a relative clause that has no "that": "the truck he drove". */
const SUBJECT = /^(?:I|s?he|we|they|you)$/
const ENDING = /^['’]s?$/i
/** A description with more words than this loses its prepositional phrases, from the last. */
const LONGEST_DESCRIPTION = 8

/** The mention from its first word to the first comma or bracket, if the parser put its head beyond that. */
export function leadingPart(document: ParsedDocument, phrase: Phrase): Phrase {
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

/** Whether a comma after a noun only parts the items of a list in its modifier: "the envoys of Chad, Mali and Niger". */
function isInList({ words }: ParsedDocument, comma: number, head: number, end: number): boolean {
  const [before, rest] = [words[comma - 1]!, words.slice(comma + 1, end)]
  if (comma > head + 1 && before.deprel === 'amod' && before.head > comma && before.head < end) return true
  const hasItem = [before, ...rest].some((word) => word.deprel === 'conj' && word.head > head && word.head < comma)
  return hasItem && rest.some(({ upos }) => upos === 'CCONJ')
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
    const isEmphasis = /sel(?:f|ves)$/.test(form) && words[word - 1]!.upos === 'NOUN' && !!pronounOf(form)
    if (
      BREAK.test(form) ||
      opensClause ||
      isEmphasis ||
      (form === ',' && !isInDate && !isInList(document, word, head, end))
    )
      cut = word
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
export function balanced({ words }: ParsedDocument, { start, end }: Span, head: number): Span {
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
export function joinedNames(document: ParsedDocument, phrase: Phrase): Span {
  const { words } = document
  const { start, end } = withoutAsides(document, phrase)
  const joint = words.slice(start, end).findLastIndex(({ upos }) => upos === 'CCONJ')
  const isAdjunct = (word: number): boolean =>
    words[word]!.form !== 'of' &&
    words[word - 1]!.upos === 'PROPN' &&
    !words.slice(word, end).every(({ upos }) => /^(?:PROPN|ADP)$/.test(upos))
  return { start, end: (joint > 0 && prepositionsIn(document, { start, end }, start + joint).find(isAdjunct)) || end }
}

/** Where "et al." ends in a mention of a name and its co-authors, who together are not that person. */
export function endOfOthers({ words }: ParsedDocument, { kind, head, end }: Phrase): number | undefined {
  if (kind !== 'name') return undefined
  for (let word = head + 1; word + 1 < Math.min(end, head + LONGEST_DESCRIPTION); word++)
    if (words[word]!.form === 'et' && /^al\.?$/.test(words[word + 1]!.form)) return word + 2
  return undefined
}

export function coreOfDescription(document: ParsedDocument, phrase: Phrase, own: ReadonlySet<number>): Span {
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
  // "A man armed" has lost what its last word needs.
  while (end < span.end && end > phrase.head + 1 && /^(?:VERB|AUX|PART|ADJ|ADV)$/.test(document.words[end - 1]!.upos))
    end--
  return balanced(document, { start: span.start, end }, phrase.head)
}
