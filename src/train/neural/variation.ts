import type { ParsedDocument, ParsedWord } from '../../document/document.ts'
import type { Random } from '../../learn/random.ts'
import type { Describer } from '../../mentions/phrase.ts'

const COUNTERPARTS = `he:she himself:herself man:woman men:women boy:girl boys:girls father:mother son:daughter
  sons:daughters brother:sister brothers:sisters husband:wife uncle:aunt nephew:niece king:queen prince:princess
  gentleman:lady gentlemen:ladies lord:lady sir:madam mr:mrs mr.:mrs. mr.:ms. mr:ms master:mistress master:miss dad:mom
  papa:mamma grandfather:grandmother grandson:granddaughter boyfriend:girlfriend actor:actress duke:duchess male:female
  widower:widow emperor:empress spokesman:spokeswoman chairman:chairwoman lad:lass guy:gal him:her his:hers`

const OPPOSITES = new Map<string, string>()
for (const pair of COUNTERPARTS.split(/\s+/)) {
  const [masculine, feminine] = pair.split(':') as [string, string]
  if (!OPPOSITES.has(masculine)) OPPOSITES.set(masculine, feminine)
  if (!OPPOSITES.has(feminine)) OPPOSITES.set(feminine, masculine)
}

export type FirstNames = Readonly<Record<'feminine' | 'masculine', readonly string[]>>

/** The genders of the words of a document that, taken alone, are first names. */
function firstNamesIn(document: ParsedDocument, describer: Describer): Map<string, keyof FirstNames> {
  const describe = describer(document)
  const names = new Map<string, keyof FirstNames>()
  document.words.forEach(({ form, upos, deprel }, start) => {
    if (upos !== 'PROPN' || deprel === 'flat' || !/^\p{Lu}\p{Ll}+$/u.test(form)) return
    if (OPPOSITES.has(form.toLowerCase()) || names.has(form)) return
    const { gender, type } = describe({ start, end: start + 1 })
    if (type === 'person' && (gender === 'feminine' || gender === 'masculine')) names.set(form, gender)
  })
  return names
}

export function gatherFirstNames(documents: readonly ParsedDocument[], describer: Describer): FirstNames {
  const all = [...new Map(documents.flatMap((document) => [...firstNamesIn(document, describer)]))]
  const of = (wanted: string): string[] => all.filter(([, gender]) => gender === wanted).map(([name]) => name)
  return { feminine: of('feminine'), masculine: of('masculine') }
}

function oppositeOf({ form, xpos, upos }: ParsedWord): string | undefined {
  if (upos === 'VERB') return undefined
  const lower = form.toLowerCase()
  const opposite = (xpos === 'PRP$' && { his: 'her', her: 'his' }[lower]) || OPPOSITES.get(lower)
  return opposite && (form === lower ? opposite : opposite[0]!.toUpperCase() + opposite.slice(1))
}

/**
 * The document with men and women changed for each other and renamed, after Zhao et al. (2018). It keeps the network
 * from learning a corpus's names and its stereotypes. Only the words' forms change, not the text.
 */
export function withGendersSwapped(document: ParsedDocument, describer: Describer, names: FirstNames, random: Random) {
  const renamed = new Map<string, string>()
  for (const [name, gender] of firstNamesIn(document, describer)) {
    const pool = names[gender === 'feminine' ? 'masculine' : 'feminine']
    renamed.set(name, pool[Math.floor(random() * pool.length)] ?? name)
  }
  const words = document.words.map((word) => ({
    ...word,
    form: renamed.get(word.form) ?? oppositeOf(word) ?? word.form,
  }))
  const sentences = document.sentences.map((sentence) => ({
    ...sentence,
    speaker: sentence.speaker?.replace(/\p{Lu}\p{Ll}+/gu, (name) => renamed.get(name) ?? name),
  }))
  return { ...document, words, sentences } satisfies ParsedDocument
}

/** Each "her" of a swapped document that was "his" or "him", which tells for certain what kind it is. */
export function swappedPossessives(original: ParsedDocument): Map<number, boolean> {
  const possessives = new Map<number, boolean>()
  original.words.forEach(({ form, xpos }, word) => {
    if (/^him$/i.test(form)) possessives.set(word, false)
    else if (/^his$/i.test(form) && xpos === 'PRP$') possessives.set(word, true)
  })
  return possessives
}

/** A transcript often comes as plain text, with nothing to say who speaks. */
export function withoutSpeakers(document: ParsedDocument): ParsedDocument {
  return { ...document, sentences: document.sentences.map(({ speaker: _, ...sentence }) => sentence) }
}

/** As typed in a hurry. A tagger then takes many names for common nouns, so some of them are tagged that way. */
export function inLowerCase(document: ParsedDocument, random: Random): ParsedDocument {
  const words = document.words.map((word) => {
    const isMistaken = word.upos === 'PROPN' && random() < 0.4
    return {
      ...word,
      form: word.form.toLowerCase(),
      ...(isMistaken && { upos: 'NOUN', xpos: word.xpos.replace('P', '') }),
    }
  })
  return { ...document, words }
}
