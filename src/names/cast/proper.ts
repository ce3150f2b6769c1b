import { legalFormOf, type Name, parseName } from '../../discourse/name.ts'
import { titleOf } from '../../discourse/name-titles.ts'
import type { ParsedDocument, Span } from '../../document/document.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import type { Core } from '../name-core.ts'
import { wordingOf } from '../names.ts'

/** These name a part of the text, and nothing in the world. */
const PART_OF_TEXT =
  /^(?:chapter|book|part|volume|vol|section|page|pp?|paragraph|clause|article|figure|fig|table|step|note|appendix)s?$/

/** Alone, these address someone and name nobody. */
const ADDRESS = /^(?:mrs?|ms|miss|sir|madame?|ma'am|mademoiselle|monsieur|lady|lord|esq)$/

/** Without a year, these name no one time. */
const DATE = /^(?:\w+day|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber)$/
/** "An Italian" and "many Americans" are members of a class, which has the name. */
const ONE_OF_MANY = /^(?:an?|all|some|many|most|several|few|other|no|any|every|each|\d[\d,.]*)$/i

/** The name in a mention, if it is that of someone or something in particular. */
export function nameIn(document: ParsedDocument, phrase: Phrase, core: Core | undefined): Name | undefined {
  const { words, sentences } = document
  const name = core?.isTerm ? parseName(wordingOf(document, core).replace(/^an? /i, ''), false) : core?.name
  if (!core || !name || [...name.words, ...name.codes].join('').length < 2) return undefined
  if (core.isTerm || name.title) return name
  const own = wordingOf(document, core)
  const hasCapitals = (): boolean =>
    words.slice(Math.max(core.start - 50, 0), core.end + 50).some(({ form }) => /^\p{Lu}\p{Ll}/u.test(form))
  // The tagger takes foreign words for names.
  if (legalFormOf(own) || (name.codes.length === 0 && !/\p{Lu}/u.test(own) && hasCapitals())) return undefined
  const [word = ''] = name.words
  if (name.words.length === 1 && (PART_OF_TEXT.test(word) || ADDRESS.test(word))) return undefined
  if (
    phrase.type === 'time' &&
    !name.codes.some(({ length }) => length === 4) &&
    name.words.every((part) => DATE.test(part))
  )
    return undefined
  const opening = phrase.start < core.start ? words[phrase.start]!.form : ''
  // "The President of that country" is not whoever else is called "the President".
  if (titleOf(own)?.isAlsoName === false && (!opening || words[core.end]?.form === 'of')) return undefined
  const isClass = phrase.number === 'plural' && phrase.type === 'person' && words[phrase.head]!.xpos === 'NNPS'
  const isMember = ONE_OF_MANY.test(opening) && core.start <= phrase.head && name.given.length === 0
  if (isMember || (isClass && name.given.length === 0 && !/^the$/i.test(opening))) return undefined
  // In a title every noun has a capital.
  const { start, end } = sentences[phrase.sentence]!
  const isTitle = (): boolean =>
    end - start < 20 && !words.slice(start, end).some(({ form }) => /^\p{Ll}{5}/u.test(form))
  const isCommon = name.codes.length === 0 && !words.slice(core.start, core.end).some(({ upos }) => upos === 'PROPN')
  return isCommon && !/^[.!?"”]/.test(words[end - 1]!.form) && isTitle() ? undefined : name
}

/** Whether a name is only the start of a longer one here, as "Penn" is in "Penn State". */
export function isPiece({ words }: ParsedDocument, { end }: Span): boolean {
  const [last, next] = [words[end - 1]!, words[end]]
  return next?.upos === 'PROPN' && /^\p{Lu}/u.test(next.form) && last.head >= end && last.deprel === 'compound'
}
