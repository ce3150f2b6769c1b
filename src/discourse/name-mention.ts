import type { ParsedDocument, ParsedWord, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { legalFormOf, type Name, nameFromPieces } from './name.ts'
import { titleOf } from './name-titles.ts'
import { codeOf, foldName, PARTICLES, SUFFIXES } from './name-words.ts'

/** A name in a text, and the words that spell it: without an office before a full name, but with a courtesy title. */
export interface NameInText extends Span {
  readonly name: Name
}

/** A name reaches no further than this from its head, which bounds the work for a mention. */
const REACH = 14
const DATE = /^(?:\w+day|(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)$/
const OPENING_MARK = /^["“‘]$/
const CLOSING_MARK = /^["”’]$/

const hasCapital = ({ form }: ParsedWord): boolean => /^(?:\p{Ll}{1,3}['’-]?)?\p{Lu}/u.test(form)

/** Whether a word is a hyphen, a dash or a slash that makes one piece of its neighbours. */
export function isLink(words: readonly ParsedWord[], word: number): boolean {
  const [before, mark, after] = [words[word - 1], words[word], words[word + 1]]
  if (!before || !mark || !after || !/^[-‐‑–/+]$/.test(mark.form)) return false
  return mark.xpos === 'HYPH' || (before.end === mark.start && mark.end === after.start)
}

/** The words of a span as spaces part them, without commas and quotation marks, and where each begins. */
export function piecesOf(words: readonly ParsedWord[], { start, end }: Span): { text: string; start: number }[] {
  const pieces: { text: string; start: number }[] = []
  for (let word = start; word < end; word++) {
    const { form } = words[word]!
    const last = pieces.at(-1)
    if (last && (isLink(words, word) || isLink(words, word - 1) || /^['’]s$/i.test(form))) last.text += form
    else if (/[\p{L}\p{N}&]/u.test(form)) pieces.push({ text: form, start: word })
  }
  return pieces
}

/** The run of words around `head` that belong to one name, offices and all. */
export function nameRunOf(
  { words, sentences }: ParsedDocument,
  phrase: Pick<Phrase, 'start' | 'end' | 'head' | 'sentence' | 'type'>,
  isPersonal: boolean,
): Span {
  const { head } = phrase
  const [from, to] = [Math.max(phrase.start, head - REACH), Math.min(phrase.end, head + REACH)]
  const isCased = words.slice(from, to).some((word) => hasCapital(word) && word.upos !== 'DET')
  const opensSentence = (word: number): boolean =>
    word === sentences[phrase.sentence]!.start || OPENING_MARK.test(words[word - 1]!.form)
  const isPart = (at: number): boolean => {
    const word = words[at]
    if (!word || at < from || at >= to) return false
    if (!isCased) return word.upos === 'PROPN' || titleOf(word.form)?.kind === 'courtesy'
    if (!hasCapital(word)) return false
    if (at > head) return true
    if (/^(?:DET|PRON)$/.test(word.upos) && !/^\p{Lu}\.$/u.test(word.form)) return false
    if (!opensSentence(at) || word.upos === 'PROPN' || titleOf(word.form)) return true
    // What opens a sentence has a capital whether or not it belongs to the name.
    return !isPersonal && /^(?:NOUN|ADJ|NUM|X)$/.test(word.upos)
  }
  const isCode = (at: number): boolean => at < to && /^#?\d|^\p{L}+\d/u.test(words[at]!.form)

  /** Whether the words between two parts of a name keep it together. */
  function joins(start: number, end: number): boolean {
    const between = words.slice(start, end).map(({ form }) => form)
    const text = between.join(' ')
    const next = words[end]!.form
    if (between.every((form) => PARTICLES.has(form) || form === '-') || text === '&') return true
    if (text === ',') return !!legalFormOf(next) || /^[js]r$/.test(SUFFIXES.get(foldName(next)) ?? '')
    // Robert "Bob" Kessler.
    const isMark = (marks: RegExp, word: number): boolean => marks.test(words[word]?.form ?? '')
    if (OPENING_MARK.test(text) && isMark(CLOSING_MARK, end + 1) && isPart(end + 2)) return true
    if (CLOSING_MARK.test(text) && isMark(OPENING_MARK, start - 2) && isPart(start - 3)) return true
    if (isPersonal) return /^(?:of|for)(?: the)?$/.test(text) && start > head && !!titleOf(words[start - 1]!.form)
    if (/^(?:for|on)(?: the)?$/.test(text)) return phrase.type !== 'place' && !DATE.test(next)
    return /^(?:of|of the|the|and|and the|upon|['’]s?)$/.test(text)
  }

  let [start, end] = [head, head + 1]
  for (let grown = true; grown; ) {
    const gap = [0, 1, 2].find((size) => isPart(end + size) && (size === 0 || joins(end, end + size)))
    const before = end
    if (end + 1 < to && isLink(words, end)) end += 2
    else if (gap !== undefined) end += gap + 1
    else if (isCode(end) && !isPersonal) end++
    grown = end > before
  }
  for (let grown = true; grown; ) {
    const gap = [0, 1, 2].find((size) => isPart(start - 1 - size) && (size === 0 || joins(start - size, start)))
    const before = start
    if (start - 2 >= from && isLink(words, start - 1)) start -= 2
    else if (gap !== undefined) start -= gap + 1
    else if (
      start > from &&
      (PARTICLES.has(words[start - 1]!.form) || /^\d+(?:st|nd|rd|th)$/.test(words[start - 1]!.form))
    )
      start--
    grown = start < before
  }
  // A word without a capital at the edge has been tagged wrongly.
  const isPlain = (word: number): boolean => isCased && /^\p{Ll}+$/u.test(words[word]!.form)
  while (end - start > 1 && isPlain(end - 1) && !isLink(words, end - 2)) end--
  while (end - start > 1 && isPlain(start) && !isLink(words, start + 1) && !PARTICLES.has(words[start]!.form)) start++
  return { start, end }
}

/** A noun with its number, which names a thing as a name does: "chromosome 4", "invoice no. 4471", "TK4410". */
function numberedIn({ words }: ParsedDocument, { start, end, head }: Phrase): Span | undefined {
  const isCode = (word: number): boolean =>
    word < end && (/^\p{Lu}$/u.test(words[word]!.form) || !!codeOf(words[word]!.form))
  const isNoun = (word: number): boolean => word >= start && /^(?:NOUN|PROPN)$/.test(words[word]!.upos)
  if (isCode(head) && isNoun(head - 1)) return { start: head - 1, end: head + 1 }
  if (/^\p{Lu}+\d/u.test(words[head]!.form)) return { start: head, end: head + 1 }
  const number = head + (/^(?:no\.?|#|number)$/i.test(words[head + 1]?.form ?? '') ? 2 : 1)
  if (!isNoun(head) || !isCode(number) || words[number]!.head > number || words[number]!.upos === 'PRON')
    return undefined
  return { start: head, end: number + (number + 2 < end && isLink(words, number + 1) ? 3 : 1) }
}

/** The word that heads the name in a mention, which may follow a description: "the poet Ada King". */
function nameHeadOf({ words }: ParsedDocument, { kind, start, end, head, type }: Phrase): number | undefined {
  if (kind === 'name') return head
  const next = /^(?:named|called)$/.test(words[head + 1]?.form ?? '') ? head + 2 : head + 1
  if (next < end && words[next]!.upos === 'PROPN' && hasCapital(words[next]!))
    return type === 'person' || hasCapital(words[head]!) ? next : undefined
  // "The Civil War" is a name, however its head is tagged.
  const isInside = head > start && hasCapital(words[head]!) && words.slice(start + 1, end).every(hasCapital)
  return isInside ? head : undefined
}

/** The name that a mention gives its referent, if any. A coordination has none. */
export function nameOf(
  document: ParsedDocument,
  phrase: Phrase,
  isPersonal = phrase.type === 'person',
): NameInText | undefined {
  if (phrase.kind === 'pronoun' || phrase.coordinated || phrase.end === phrase.start) return undefined
  const head = nameHeadOf(document, phrase)
  const run = head === undefined ? numberedIn(document, phrase) : nameRunOf(document, { ...phrase, head }, isPersonal)
  const found = run && nameAt(document, run, isPersonal && head !== undefined)
  // That "Henry Lee" is a man is what tells him from "Mrs Henry Lee".
  const showsGender = found?.name.gender === 'unknown' && found.name.given.length > 0 && phrase.gender !== 'neuter'
  return showsGender ? { ...found, name: { ...found.name, gender: phrase.gender } } : found
}

/** Takes apart the name that a run of words spells. */
export function nameAt({ words }: ParsedDocument, run: Span, isPersonal: boolean): NameInText | undefined {
  const pieces = piecesOf(words, run).filter(({ text }, at) => at === 0 || !/^(?:no\.?|number)$/i.test(text))
  if (pieces.length === 0) return undefined
  const name = nameFromPieces(
    pieces.map(({ text }) => text),
    isPersonal,
  )
  return { name, start: name.dropped > 0 ? pieces[name.dropped]!.start : run.start, end: run.end }
}
