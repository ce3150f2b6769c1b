import { titleOf } from '../discourse/name-titles.ts'
import { firstEndingAfter, type ParsedDocument, rangeOf, type Span, textOf } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { Core } from '../names/name-core.ts'
import { quotationAt, wordingOf } from '../names/names.ts'
import { agreementWith } from './agreement.ts'
import { capitalised, isShouted, thirdSingular } from './english.ts'
import type { Label } from './labels.ts'
import type { Namer } from './namer.ts'
import { isPossessive } from './possessive.ts'
import type { Reference } from './types.ts'
import { cliticAfter, countBefore, expansionOf, opensClause, personalPronoun } from './usage.ts'

/** New text for a run of words. */
export interface Change extends Span {
  readonly replacement: string
  readonly agreement?: true
}

/** Gives a label the capitals that its place calls for. */
function casedAt(document: ParsedDocument, word: number, sentence: number, text: string): string {
  const { form } = document.words[word]!
  const { start, end } = document.sentences[sentence]!
  if (isShouted(form) && !/\p{Ll}/u.test(textOf(document, { start, end }))) return text.toUpperCase()
  return /^\p{Lu}/u.test(form) && opensClause(document, word, sentence) ? capitalised(text) : text
}

/** The changes that put a label in a pronoun's place: first the pronoun's own, then those of the words that agree. */
export function replacePronoun(
  document: ParsedDocument,
  { mention, entity }: Reference,
  label: Label,
  namer: Namer,
): Change[] {
  const { words } = document
  const { head, sentence } = mention
  const { family } = personalPronoun(document, mention)!
  const becomesSingular = family === 'i' || (label.isSingular && (family === 'they' || family === 'you'))
  const possesses = isPossessive(document, mention, entity.mentions)
  const clitic = possesses ? undefined : cliticAfter(document, head)
  // "Their" shows that a name is a plural where the tagger has missed it: "Jacobites'".
  const endsInPlural = label.endsInPlural || (family === 'they' && /[^aiosu]s$/.test(label.possessor))
  let text = possesses ? namer.possessiveOf({ ...label, endsInPlural }) : label.text
  if (clitic !== undefined) {
    // Left contracted, "Ada's gone" could be read as a possessive, and "the twins're" is not written.
    const verb = expansionOf(document, clitic)
    const isMisspeltIts = family === 'it' && words[clitic + 1]?.form === 'own'
    const agreeing = becomesSingular && /^(?:am|are|have)$/.test(verb) ? thirdSingular(verb) : verb
    text = isMisspeltIts ? namer.possessiveOf(label) : `${text} ${agreeing}`
  }
  // "Both of them" is "both Ann and Bo", and "the two of them" just "Ann and Bo".
  const start = label.isList && !possesses ? countBefore(document, head) : head
  if (start < head && /^both$/i.test(words[start]!.form)) text = `both ${text}`
  text = casedAt(document, start, sentence, text)
  // "get'em" and "'tis" are written without a space.
  const touches = (word: number): boolean =>
    words[word]?.end === words[word + 1]?.start &&
    /\p{L}$/u.test(words[word]!.form) &&
    /^['’]?\p{L}/u.test(words[word + 1]!.form)
  const last = clitic ?? head
  const replacement = `${touches(head - 1) ? ' ' : ''}${text}${touches(last) ? ' ' : ''}`
  const agreeing = becomesSingular && !possesses ? agreementWith(document, mention, entity.gender) : []
  return [
    { start, end: last + 1, replacement },
    ...[...agreeing].map(
      ([word, form]): Change => ({ start: word, end: word + 1, replacement: form, agreement: true }),
    ),
  ]
}

function holdsMarkup(document: ParsedDocument, span: Span): boolean {
  const { markup = [] } = document
  const { start, end } = rangeOf(document, span)
  return (markup[firstEndingAfter(markup, start)]?.start ?? Infinity) < end
}

/** The words of a short name or alias that the full one would replace. A title that the full name lacks stays. */
function shortName(document: ParsedDocument, mention: Phrase, core: Core, label: Label): Span | undefined {
  const { words } = document
  let { start, end } = core
  // "New York Governor Calloway" keeps her whole office.
  if (core.name?.isPersonal)
    start = Math.max(
      start,
      ...words.slice(start, end - 1).flatMap(({ form }, at) => (titleOf(form)?.kind === 'office' ? [start + at] : [])),
    )
  const parts = label.text.toLowerCase().split(/[\s-]+/)
  const isPart = (word: number): boolean => parts.includes(words[word]!.form.toLowerCase())
  while (start < end - 1 && titleOf(words[start]!.form) && !isPart(start)) start++
  const isWithin = words.slice(start, end).every(({ form }, at) => form === '-' || isPart(start + at))
  const isFull = wordingOf(document, { start, end }).length >= label.text.replace(/^the /, '').length
  // In "he wrote as Twain" the name itself is what is being told.
  const isCited = /^(?:as|called|named|nicknamed|renamed|dubbed|or|alias|aka|née|born|["“'‘])$/i.test(
    words[mention.start - 1]?.form ?? '',
  )
  if ((isWithin ? isFull : isCited) || words[start]!.form.startsWith('`')) return undefined
  const addsToName = parts.every(
    (part) => part === 'the' || words.slice(start, end).some(({ form }) => form.toLowerCase() === part),
  )
  // "Rachel Carson" says who she is without "Louise", and "Hussars" in "Queen's Own Hussars" is only a piece.
  const isWhole = isWithin && !!core.name?.surname && core.name.given[0] === parts.find((part) => !titleOf(part))
  const before = start - (words[start - 1]?.xpos === 'POS' ? 2 : 1)
  const isPiece = [before, end].some((word) => (words[word]?.form.length ?? 0) > 3 && isPart(word))
  if (addsToName || isWhole || isPiece) return undefined
  if (start > mention.start && /^the$/i.test(words[start - 1]!.form)) start--
  return start === mention.start || !label.text.startsWith('the ') ? { start, end } : undefined
}

/** The words of a description that point back to an entity, and that a name can therefore replace. */
function definiteDescription(document: ParsedDocument, mention: Phrase, core: Core, label: Label): Span | undefined {
  const { words } = document

  const isDefinite = /^(?:the|this|that|these|those|his|her|its|their)$/i.test(words[core.start]!.form)
  const isRestricted =
    core.end < mention.end && !/^[,([—–]/.test(words[core.end]!.form) && words[core.end]!.xpos !== 'POS'
  const isPredicate = words
    .slice(Math.max(0, core.start - 3), core.start)
    .some(({ head, deprel }) => head === mention.head && deprel === 'cop')
  const keepsNumber = (mention.number === 'plural') !== label.isSingular
  return isDefinite && !isRestricted && !isPredicate && keepsNumber ? { start: core.start, end: core.end } : undefined
}

const LONGEST_APPOSITIVE = 5

/** Whether the text goes on to give the name itself, linked or not: "his wife, Sarah Ford," and "Sabda (later Gipsy)". */
function isNamedNext({ words, sentences }: ParsedDocument, { sentence }: Phrase, core: Core, label: Label): boolean {
  if (!/^(?:[,:(—–]|--)$/.test(words[core.end]?.form ?? '')) return false
  const next = words.slice(core.end + 1, Math.min(core.end + 1 + LONGEST_APPOSITIVE, sentences[sentence]!.end))
  const [first] = label.text.replace(/^the /, '').split(/[ ,]/)
  if (next.slice(0, 2).some(({ form }) => form === first)) return true
  return !core.isName && next[0]?.upos === 'PROPN' && next.find(({ upos }) => upos !== 'PROPN')?.upos === 'PUNCT'
}

/** The words of a description or short name that a label may replace. */
export function replaceableSpan(document: ParsedDocument, mention: Phrase, core: Core, label: Label): Span | undefined {
  const { deprel } = document.words[mention.head]!
  if (!label.isName || mention.coordinated || core.gap || /^(?:appos|vocative|xcomp|flat|nmod:desc)/.test(deprel))
    return undefined
  if (deprel === 'compound' && (mention.kind !== 'name' || document.words[mention.head + 1]?.upos === 'PROPN'))
    return undefined
  // The parser misses many a vocative: "But, Ada, how can you?"
  const isSetOff = [mention.start - 1, mention.end].every((word) => /^[,!?"“”]$/.test(document.words[word]?.form ?? ''))
  if (isSetOff && quotationAt(document, mention.head) >= 0) return undefined
  // "Tom Holt" is one of "Tom and Ann Holt", while "Marks" may be short for "Marks and Spencer".
  const isOneOfList = label.source.coordinated && (core.name?.isPersonal || (core.name?.words.length ?? 0) > 1)
  if (isNamedNext(document, mention, core, label) || isOneOfList) return undefined
  const span = (core.isName ? shortName : definiteDescription)(document, mention, core, label)
  // "An NBA champion": the article goes by the sound of what follows it.
  const followsArticle = span && /^an?$/i.test(document.words[span.start - 1]?.form ?? '')
  return span && !followsArticle && !holdsMarkup(document, span) ? span : undefined
}

export function replacePhrase(
  document: ParsedDocument,
  mention: Phrase,
  span: Span,
  label: Label,
  namer: Namer,
): Change {
  const { words } = document
  const hasEnding = words[span.end]?.xpos === 'POS' && words[span.end]!.start === words[span.end - 1]!.end
  // A modifier has no article of its own: "US citizens".
  const isModifier =
    span.start === mention.start && words[mention.head]!.deprel === 'compound' && words[span.start]!.upos !== 'DET'
  const text = hasEnding ? namer.possessiveOf(label) : isModifier ? label.text.replace(/^the /, '') : label.text
  return {
    start: span.start,
    end: span.end + Number(hasEnding),
    replacement: casedAt(document, span.start, mention.sentence, text),
  }
}

/** Puts the label in brackets after the words, and after any ending that leans on them. */
export function annotation(document: ParsedDocument, { start, end }: Span, label: Label): Change {
  const span = { start, end: (cliticAfter(document, end - 1) ?? end - 1) + 1 }
  return { ...span, replacement: `${shownText(document, rangeOf(document, span))} [${label.text}]` }
}
