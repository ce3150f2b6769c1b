import type { ParsedDocument, ParsedWord, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { partnerAfter } from './couples.ts'
import { legalFormOf, type Name, nameFromPieces } from './name.ts'
import { titleOf } from './name-titles.ts'
import { codeOf, foldName, PARTICLES, SUFFIXES } from './name-words.ts'

/** Words in a row, but for those in `gap`: "Mr Holt" in "Mr and Mrs Holt". */
export interface Run extends Span {
  readonly gap?: Span | undefined
}

export const isInGap = ({ gap }: Run, word: number): boolean => !!gap && gap.start <= word && word < gap.end

/** A name in a text, and the words that spell it: without an office before a full name, but with a courtesy title. */
export interface NameInText extends Run {
  readonly name: Name
}

/** The words in which a name is looked for, around its head. */
type Reach = Pick<Phrase, 'start' | 'end' | 'head' | 'sentence' | 'type'> & Partial<Pick<Phrase, 'gender'>>

/** A name reaches no further than this from its head, which bounds the work for a mention. */
const REACH = 14
const DATE = /^(?:\w+day|(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber)$/
const OPENING_MARK = /^["“‘(]$/
const CLOSING_MARK = /^["”’)]$/
const DESCRIBING =
  /^(?:Former|Many|Several|Other|Most|Nearby|Neighbou?ring|Last|Next|Late|Early|Only|Rival|Today|Yesterday)$/
/** "à", "und", "zur": a longer word without a capital is an English one that has been tagged wrongly. */
const FOREIGN_JOINT = /^(?!(?:met|saw|led|had|has|was|is|hit|won|wed|got|put|ran|let|and|or)$)\p{L}{1,3}['’]?$/u
const NATIONALITY =
  /^\p{Lu}\p{Ll}+(?:ian|can|ese|ish)$|^(?:French|German|Dutch|Greek|Swiss|Czech|Israeli|Iraqi|Pakistani|Korean)$/u
const ENDEARMENT = /^(?:Oh?|Poor|Dear|Dearest|Darling|Longtime|Fellow)$/
const FIELD = /^(?:Sciences?|Studies|Education|Medicine|Arts|Engineering|Technology|Research)$/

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

/** Whether a word without a capital begins a name: "de Gaulle", "1st Airborne", "4 July". */
const leads = (form: string, next: string): boolean =>
  PARTICLES.has(form) || /^[\d/]+(?:st|nd|rd|th)$/.test(form) || (/^\d\d?$/.test(form) && DATE.test(next))

/** A mention with the words of its name that it has left out: "Weddell Sea" for "Sea", "Holt Co." for "Holt". */
function widened({ words, sentences }: ParsedDocument, phrase: Phrase, head: number, isPersonal: boolean): Reach {
  const sentence = sentences[phrase.sentence]!
  let { start, end } = phrase
  const leansIn = (word: number): boolean => words[word]!.head >= start && words[word]!.head < end
  while (start > sentence.start && phrase.start - start < REACH && hasCapital(words[start]!)) {
    const before = start - (isLink(words, start - 1) ? 2 : 1)
    const word = words[before]
    if (!word || !hasCapital(word) || DATE.test(word.form) || !/^(?:compound|amod|flat)/.test(word.deprel)) break
    if (!leansIn(before) && (isPersonal || word.upos !== 'PROPN' || before < start - 1)) break
    start = before
  }
  // In "Mayor of Koszalin Piotr Jedlinski" the office shows where the person's own name begins.
  const office = isPersonal && end - start > 2 && start - 2 >= sentence.start && words[start - 1]!.form === 'of'
  if (office && hasCapital(words[start - 2]!) && titleOf(words[start - 2]!.form)?.kind === 'office') start -= 2
  while (end < sentence.end && end - phrase.end < REACH && hasCapital(words[end]!) && hasCapital(words[end - 1]!)) {
    const { form, deprel } = words[end]!
    const beginsAnother = DATE.test(form) || titleOf(form)?.isAlsoName === false
    if (!legalFormOf(form) && !(deprel === 'flat' && leansIn(end) && !beginsAnother)) break
    end++
  }
  return { start, end, head, sentence: phrase.sentence, type: phrase.type, gender: phrase.gender }
}

/** How many capitalised words stand before a person's name without being part of it. */
function strayOpening(words: readonly ParsedWord[], { start, end }: Span, sentenceStart: number): number {
  const { form, upos } = words[start]!
  if (end - start < 2 || isLink(words, start + 1) || titleOf(form)) return 0
  // The full stop of "Jr." has ended a sentence too.
  if (/^[JS]r\.$/.test(form)) return 1
  if (ENDEARMENT.test(form) || (upos === 'ADJ' && start === sentenceStart && /^(?:Young|Old|Little)$/.test(form)))
    return 1
  // "Senators Ann Lee and Bo Holt".
  if (form.endsWith('s') && titleOf(form.slice(0, -1))?.isAlsoName === false) return 1
  // "At Oxford Walton studied."
  const isFronted =
    start === sentenceStart + 1 && /^(?:At|In)$/.test(words[sentenceStart]!.form) && words[end]?.xpos === 'VBD'
  if (isFronted && end - start === 2) return 1
  const isAttribute = upos === 'ADJ' || /^the$/i.test(words[start - 1]?.form ?? '')
  return Number(end - start > 2 && isAttribute && NATIONALITY.test(form))
}

/** The run of words around `head` that belong to one name, offices and all. */
export function nameRunOf({ words, sentences }: ParsedDocument, phrase: Reach, isPersonal: boolean): Span {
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
    if (!opensSentence(at) || word.upos === 'PROPN' || word.xpos === 'NNP' || titleOf(word.form)) return true
    // What opens a sentence has a capital whether or not it belongs to the name.
    if (DESCRIBING.test(word.form) || !(/^(?:NOUN|ADJ|NUM|X)$/.test(word.upos) || word.xpos === 'VBN')) return false
    return !isPersonal || (word.head === at + 1 && at + 1 < head && !titleOf(words[at + 1]!.form))
  }
  const isCode = (at: number): boolean => at < to && /^#?\d|^\p{L}+\d/u.test(words[at]!.form)

  /** Whether the words between two parts of a name keep it together. */
  function joins(start: number, end: number): boolean {
    const between = words.slice(start, end).map(({ form }) => form)
    const text = between.join(' ')
    const next = words[end]!.form
    if (between.every((form) => PARTICLES.has(form) || form === '-') || text === '&') return true
    if (between.length === 1 && /^(?:PROPN|X)$/.test(words[start]!.upos) && FOREIGN_JOINT.test(text)) return true
    // "University of California, San Diego".
    const isCampus = words[head]!.form === 'University' && words[head + 1]?.form === 'of' && !isPart(end + 2)
    if (text === ',' && isCampus) return true
    if (text === ',') return !!legalFormOf(next) || /^[js]r$/.test(SUFFIXES.get(foldName(next)) ?? '')
    // Robert "Bob" Kessler.
    const isMark = (marks: RegExp, word: number): boolean => marks.test(words[word]?.form ?? '')
    if (OPENING_MARK.test(text) && isMark(CLOSING_MARK, end + 1) && isPart(end + 2)) return true
    if (CLOSING_MARK.test(text) && isMark(OPENING_MARK, start - 2) && isPart(start - 3)) return true
    // After "Director of" the rest is a body's name.
    const isInOffice = words[head + 1]?.form === 'of' && start > head + 1 && !!titleOf(words[head]!.form)
    if (isPersonal && !(isInOffice && /^(?:of|for)/.test(text))) {
      const follows =
        /^(?:of|for)(?: the)?$/.test(text) && (start > head || titleOf(words[start - 1]!.form)?.kind === 'office')
      // "Joan of Arc" and "Peter the Great" have no other surname.
      const isGivenName =
        /^(?:feminine|masculine)$/.test(phrase.gender ?? '') && start === head + 1 && !isPart(head - 1)
      return (follows && !!titleOf(words[start - 1]!.form)) || (isGivenName && /^(?:of|the)$/.test(text))
    }
    if (text === 'in') return words.slice(end, to).some(({ form }) => FIELD.test(form)) && to - end <= 3
    if (/^(?:for|on)(?: the)?$/.test(text)) return phrase.type !== 'place' && !DATE.test(next)
    return /^(?:of|of the|the|and|and the|upon|['’]s?)$/.test(text)
  }

  // "In June 2006 Selena sang."
  const isYear = (word: number): boolean => /^\d{4}$/.test(words[word]!.form) && DATE.test(words[word - 1]?.form ?? '')
  const beginsName = (word: number): boolean =>
    /^(?:mrs?|ms|miss|monsieur|mademoiselle)$/.test(titleOf(words[word]!.form)?.word ?? '') &&
    !titleOf(words[word - 1]?.form ?? '')

  let [start, end] = [head, head + 1]
  for (let grown = true; grown; ) {
    const gap = [0, 1, 2].find((size) => isPart(end + size) && (size === 0 || joins(end, end + size)))
    const before = end
    if (end + 1 < to && isLink(words, end)) end += 2
    else if (gap !== undefined && !beginsName(end + gap) && !isYear(end - 1)) end += gap + 1
    else if (isCode(end) && (!isPersonal || words[end]!.head === head || end + 1 === to)) end++
    grown = end > before
  }
  for (let grown = true; grown; ) {
    const gap = [0, 1, 2].find((size) => isPart(start - 1 - size) && (size === 0 || joins(start - size, start)))
    const before = start
    if (beginsName(start) || (start > 0 && isYear(start - 1))) break
    if (start - 2 >= from && isLink(words, start - 1)) start -= 2
    else if (gap !== undefined) start -= gap + 1
    else if (start - 2 >= from && /^No\.?$/.test(words[start - 2]!.form) && isCode(start - 1)) start -= 2
    else if (start > from && leads(words[start - 1]!.form, words[start]!.form)) start--
    grown = start < before
  }
  if (isPersonal) start += strayOpening(words, { start, end }, sentences[phrase.sentence]!.start)
  // A word without a capital at the edge has been tagged wrongly.
  const isPlain = (word: number): boolean => isCased && /^\p{Ll}+$/u.test(words[word]!.form)
  while (end - start > 1 && isPlain(end - 1) && !isLink(words, end - 2)) end--
  while (end - start > 1 && isPlain(start) && !isLink(words, start + 1) && !PARTICLES.has(words[start]!.form)) start++
  // "E. coli".
  if (!isPersonal && end === start + 1 && end < to && /^\p{Lu}\.$/u.test(words[start]!.form) && isPlain(end)) end++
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
    return type === 'person' || (type === 'organization' && words[head]!.xpos === 'NN') || hasCapital(words[head]!)
      ? next
      : undefined
  // "The Civil War" is a name, however it is tagged and parsed.
  const last = end - (words[end - 1]!.xpos === 'POS' ? 2 : 1)
  if (last <= start || head > last || !words.slice(start + 1, last + 1).every(hasCapital)) return undefined
  return head > start ? head : words[head]!.upos === 'DET' ? last : undefined
}

/** Whether what was parsed as a coordination is one name: "Holt & Berg", "Holt and Sons". */
function isFirm({ words }: ParsedDocument, { kind, head, end }: Phrase): boolean {
  const rest = words
    .slice(head + 1, Math.min(end, head + 5))
    .map(({ form }) => form)
    .join(' ')
  return kind === 'name' && /^(?:\p{Lu}\S* )?(?:& \p{Lu}|and (?:Sons?|Co|Company|Partners|Associates)\b)/u.test(rest)
}

/** Many stages ask for a mention's name. The first map holds names that are read as no person's. */
const NAMES = [new WeakMap<Phrase, NameInText>(), new WeakMap<Phrase, NameInText>()] as const

/** The name that a mention gives its referent, if any. A coordination has none. */
export function nameOf(
  document: ParsedDocument,
  phrase: Phrase,
  isPersonal = phrase.type === 'person',
): NameInText | undefined {
  if (phrase.kind === 'pronoun' || phrase.end === phrase.start) return undefined
  if (phrase.coordinated && !isFirm(document, phrase)) return undefined
  const names = NAMES[isPersonal ? 1 : 0]
  const found = names.get(phrase) ?? findName(document, phrase, isPersonal)
  if (found) names.set(phrase, found)
  return found
}

function sharedName(document: ParsedDocument, { start, sentence }: Phrase, gap: Span): NameInText | undefined {
  const title = gap.end - 1
  const reach = { start: title, end: document.sentences[sentence]!.end, head: title, sentence, type: 'person' } as const
  return nameAt(document, { start, end: nameRunOf(document, reach, true).end, gap }, true)
}

function findName(document: ParsedDocument, phrase: Phrase, isPersonal: boolean): NameInText | undefined {
  const gap = partnerAfter(document.words, phrase.start)
  if (gap && phrase.head <= gap.end) return phrase.end > gap.start ? undefined : sharedName(document, phrase, gap)
  const { form } = document.words[phrase.head]!
  // "D" alone is not the name of "vitamin D".
  const isCode =
    /^\p{Lu}\d*$/u.test(form) && phrase.head > phrase.start && document.words[phrase.head - 1]!.upos === 'NOUN'
  const head = isCode ? undefined : nameHeadOf(document, phrase)
  const run =
    head === undefined
      ? numberedIn(document, phrase)
      : nameRunOf(document, widened(document, phrase, head, isPersonal), isPersonal)
  const found = run && nameAt(document, run, isPersonal && head !== undefined)
  // That "Henry Lee" is a man is what tells him from "Mrs Henry Lee".
  const showsGender = found?.name.gender === 'unknown' && found.name.given.length > 0 && phrase.gender !== 'neuter'
  return showsGender ? { ...found, name: { ...found.name, gender: phrase.gender } } : found
}

/** A text repeats its names, so each is taken apart once. */
const PARSED = new WeakMap<ParsedDocument['words'], Map<string, Name>>()

/** Takes apart the name that a run of words spells. */
export function nameAt({ words }: ParsedDocument, run: Run, isPersonal: boolean): NameInText | undefined {
  const pieces = piecesOf(words, run).filter(
    ({ text, start }, at) => at === 0 || !(isInGap(run, start) || /^(?:no\.?|number)$/i.test(text)),
  )
  if (pieces.length === 0) return undefined
  const texts = pieces.map(({ text }) => text)
  const key = `${isPersonal} ${texts.join('\n')}`
  const parsed = PARSED.get(words) ?? PARSED.set(words, new Map()).get(words)!
  const name = parsed.get(key) ?? nameFromPieces(texts, isPersonal)
  parsed.set(key, name)
  let end = name.honours > 0 ? pieces.at(-name.honours)!.start : run.end
  if (words[end - 1]!.form === ',') end--
  return { name, start: name.dropped > 0 ? pieces[name.dropped]!.start : run.start, end, gap: run.gap }
}
