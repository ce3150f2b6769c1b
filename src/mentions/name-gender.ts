import type { ParsedWord, Span } from '../document/document.ts'
import type { Gender } from '../document/entity.ts'
import type { Lexicon } from '../syntax/lexicon.ts'
import { isShortForBothGenders, titleGender } from './people.ts'

/** A first name shows gender only if at least this share of its bearers have it. */
const DECISIVE_SHARE = 0.9

/** By a title, or else by a first name. */
export function genderOfName(lexicon: Lexicon, words: readonly ParsedWord[], name: Span): Gender {
  const forms = words.slice(name.start, name.end).map(({ form }) => form)
  const stated = forms
    .slice(0, -1)
    .map(titleGender)
    .find((gender) => gender && gender !== 'unknown')
  if (stated) return stated
  const lastTitle = forms.findLastIndex((form, index) => index < forms.length - 1 && titleGender(form))
  // What follows "Dr." alone is a surname.
  if (lastTitle >= 0 && lastTitle === forms.length - 2) return 'unknown'
  const given = forms[lastTitle + 1]!.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  if (forms.length === 1 && isShortForBothGenders(given)) return 'unknown'
  const share = lexicon.femaleShareOf(given) ?? 0.5
  return share >= DECISIVE_SHARE ? 'feminine' : share <= 1 - DECISIVE_SHARE ? 'masculine' : 'unknown'
}

const firstUses = new WeakMap<readonly ParsedWord[], Map<string, number>>()

/** Where each proper noun first stands. */
function firstUsesIn(words: readonly ParsedWord[]): ReadonlyMap<string, number> {
  const uses = firstUses.get(words) ?? new Map<string, number>()
  if (firstUses.has(words)) return uses
  for (let word = words.length - 1; word >= 0; word--)
    if (words[word]!.upos === 'PROPN') uses.set(words[word]!.form, word)
  firstUses.set(words, uses)
  return uses
}

/** One word shows no gender if the text brought it in as the surname of someone who may have the other: "Angela Lewis". */
export function genderOfLoneName(lexicon: Lexicon, words: readonly ParsedWord[], word: number): Gender {
  const guess = genderOfName(lexicon, words, { start: word, end: word + 1 })
  if (guess === 'unknown') return guess
  const first = firstUsesIn(words).get(words[word]!.form)!
  const given = words[first - 1]
  if (words[first]!.deprel !== 'flat' || given?.upos !== 'PROPN' || titleGender(given.form)) return guess
  const lower = given.form.toLowerCase()
  const mayBeGiven = lexicon.femaleShareOf(lower) !== undefined || !lexicon.has(lower)
  return mayBeGiven && genderOfName(lexicon, words, { start: first - 1, end: first + 1 }) !== guess ? 'unknown' : guess
}
