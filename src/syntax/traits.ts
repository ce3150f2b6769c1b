import { wordCache } from '../document/word-cache.ts'
import { hashString } from '../learn/hash.ts'
import type { Lexicon } from './lexicon.ts'

/** What a word's spelling tells the tagger and the parser, as hashes and small integers. */
export interface Traits {
  /** One string for all uses of a spelling, which saves memory and makes it quick to look up. */
  readonly form: string
  /** The spelling in lower case, with typographic variants and digits levelled. */
  readonly key: string
  readonly word: number
  readonly shape: number
  /** 0 for no capital, 1 for an initial one, 2 for capitals only. */
  readonly capitals: number
  readonly prefix1: number
  readonly prefix3: number
  readonly suffix1: number
  readonly suffix2: number
  readonly suffix3: number
  readonly suffix4: number
  /** The tags that the word took in training, if it was frequent there; else its WordNet classes. */
  readonly usualTags: number
  readonly wordClass: number
  readonly nounClass: number
  readonly isFirstName: number
}

export type TraitReader = (form: string) => Traits

const LONGEST_KEY = 40

/** Most words are like this, and need none of the replacements below. */
const PLAIN = /^[A-Za-z][a-z]{2,39}$/

export function keyOf(form: string): string {
  if (PLAIN.test(form)) return form.toLowerCase()
  return form
    .slice(0, LONGEST_KEY)
    .toLowerCase()
    .replace(/^(?:[“”„«»]|``|'')$/, '"')
    .replace(/[‘’]/g, "'")
    .replace(/^-l[rsc]b-$/, '(')
    .replace(/^-r[rsc]b-$/, ')')
    .replace(/\d/g, '0')
}

function shapeOf(form: string): string {
  if (PLAIN.test(form)) return form < 'a' ? 'Xxx' : 'xx'
  return form
    .slice(0, LONGEST_KEY)
    .replace(/\p{Ll}\p{M}*/gu, 'x')
    .replace(/\p{Lu}\p{M}*/gu, 'X')
    .replace(/\d/g, '0')
    .replace(/\p{Extended_Pictographic}.*/u, ':)')
    .replace(/(.)\1{2,}/g, '$1$1')
}

/** Stands for the positions before and after a sentence. */
export const EDGE: Traits = {
  form: '',
  key: '',
  word: 1,
  shape: 1,
  capitals: 3,
  prefix1: 1,
  prefix3: 1,
  suffix1: 1,
  suffix2: 1,
  suffix3: 1,
  suffix4: 1,
  usualTags: 1,
  wordClass: 1,
  nounClass: 1,
  isFirstName: 0,
}

export function traitReader(lexicon: Lexicon, usualTags: ReadonlyMap<string, string>): TraitReader {
  return wordCache((form): Traits => {
    const key = keyOf(form)
    const wordClass = lexicon.wordClassOf(key)
    const tags = usualTags.get(key)
    // Hashes are cut to 30 bits, which engines store without boxing.
    const hash = (text: string): number => hashString(text) >> 2
    const prefix = (length: number): number => hashString(key, 0, Math.min(length, key.length)) >> 2
    const suffix = (length: number): number => hashString(key, Math.max(0, key.length - length)) >> 2
    return {
      form,
      key,
      word: hash(key),
      shape: hash(shapeOf(form)),
      capitals: /^\p{Lu}/u.test(form) ? (form.length > 1 && form === form.toUpperCase() ? 2 : 1) : 0,
      prefix1: prefix(1),
      prefix3: prefix(3),
      suffix1: suffix(1),
      suffix2: suffix(2),
      suffix3: suffix(3),
      suffix4: suffix(4),
      usualTags: tags === undefined ? wordClass + 2 : hash(tags),
      wordClass,
      nounClass: lexicon.nounClassOf(key),
      isFirstName: lexicon.femaleShareOf(key) === undefined ? 0 : 1,
    }
  })
}
