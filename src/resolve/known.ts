import { titleOf } from '../discourse/name-titles.ts'
import { firstEndingAfter, type ParsedDocument, type Span, spanOf } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { OffsetUnit } from '../document/result.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'
import type { Lexicon } from '../syntax/lexicon.ts'
import type { KnownMention } from './engine.ts'
import {
  areSpelledAlike,
  fold,
  indexOfKnown,
  type KnownEntity,
  type KnownPlace,
  NARRATOR,
  type Spelling,
  type WordingNode,
} from './known-index.ts'

export type { KnownEntity } from './known-index.ts'

export interface KnownOptions {
  /** What the offsets of the known mentions count. */
  readonly offsets?: OffsetUnit | undefined
  /** Tells which names are also ordinary words. */
  readonly lexicon: Pick<Lexicon, 'wordClassOf'>
}

/** Whether a one-word name is here an ordinary word: "will", "a rose". */
function isOrdinaryWord(
  document: ParsedDocument,
  word: number,
  sentence: Span,
  name: string,
  { lexicon }: KnownOptions,
): boolean {
  const { form, upos, xpos } = document.words[word]!
  if (!/^\p{Lu}/u.test(name) || upos === 'PROPN') return false
  if (form === name) return /^(?:AUX|VERB)$/.test(upos) && lexicon.wordClassOf(fold(form)) !== 0
  if (/^(?:AUX|PRON|DET|ADP|PART|[CS]CONJ)$/.test(upos)) return true
  if (lexicon.wordClassOf(fold(form)) === 0) return false
  // Where nothing has a capital, a noun that stands alone is the name: "ask bill", but "pay the bill".
  const text = document.words
    .slice(sentence.start + 1, sentence.end)
    .map((other) => (other.form === 'I' ? '' : other.form))
    .join('')
  const isUncased = text === text.toLowerCase() || text === text.toUpperCase()
  const isModified = dependencyTree(document)
    .childrenOf(word)
    .some((child) => /^(?:det|amod|nummod|nmod:poss)/.test(document.words[child]!.deprel))
  return !isUncased || xpos !== 'NN' || isModified
}

/** Whether the words are part of someone else's name: "Jane" in "Jane Fairfax", "Lee" in "Mrs. Lee" for a man. */
function isOtherName({ words }: ParsedDocument, { start, end }: Span, { gender, name }: KnownEntity): boolean {
  const title = titleOf(words[start - 1]?.form ?? '')
  if (title?.kind === 'courtesy' && title.gender !== 'unknown' && gender && gender !== 'unknown')
    return title.gender !== gender
  const own = name.split(/[\s-]/).map(fold)
  const isForeign = (word: number): boolean =>
    words[word]?.upos === 'PROPN' && !titleOf(words[word]!.form) && !own.includes(fold(words[word]!.form))
  return (isForeign(start - 1) && words[start]!.deprel === 'flat') || (isForeign(end) && words[end]!.deprel === 'flat')
}

/** The spelling that the words have, else any, provided that all belong to one entity. */
function spellingOf(spellings: readonly Spelling[], forms: readonly string[]): Spelling | undefined {
  const exact = spellings.find((spelling) => areSpelledAlike(spelling.forms, forms))
  return exact ?? (spellings.every(({ entity }) => entity === spellings[0]!.entity) ? spellings[0] : undefined)
}

/** The longest wording that stands at a word. One that two entities share is left to the engine. */
function wordingAt(
  document: ParsedDocument,
  start: number,
  sentence: Span,
  known: readonly KnownEntity[],
  options: KnownOptions,
): { span: Span; entity: number } | undefined {
  const { words } = document
  let found: { span: Span; entity: number } | undefined
  let node: WordingNode | undefined = indexOfKnown(known).wordings
  for (let end = start + 1; end <= sentence.end; end++) {
    node = node.next?.get(fold(words[end - 1]!.form))
    if (!node) break
    const spelling =
      node.spellings &&
      spellingOf(
        node.spellings,
        words.slice(start, end).map(({ form }) => form),
      )
    if (spelling?.entity === undefined) continue
    const span = { start, end }
    if (end === start + 1 && isOrdinaryWord(document, start, sentence, spelling.forms[0]!, options)) continue
    if (!isOtherName(document, span, known[spelling.entity]!)) found = { span, entity: spelling.entity }
  }
  return found
}

/** The places that the caller points at in this document. */
export function pointedAt(
  document: ParsedDocument,
  known: readonly KnownEntity[],
  { offsets = 'utf16' }: KnownOptions,
): { span: Span; entity: number; place: KnownPlace; path: string }[] {
  const { places } = indexOfKnown(known)
  const pointers = [...(places.get(undefined) ?? []), ...(places.get(document.id) ?? [])]
  if (pointers.length === 0) return []
  const { fromCaller } = offsetConverter(document.text, offsets)
  return pointers.map(([entity, mention]) => {
    const given = known[entity]!.mentions![mention]!
    const range = fromCaller(given)
    const span = spanOf(document, range)
    const path = `known[${entity}].mentions[${mention}]`
    const offsets = `from ${given.start} to ${given.end}`
    if (range.end > document.text.length || range.end <= range.start || span.end === span.start)
      throw new AnaphoraError('bad-input', `${path}: no word of the text lies ${offsets}. Check the offsets.`)
    const text = document.text.slice(range.start, range.end)
    if (given.document !== undefined && (given.text ?? text) !== text) {
      const [found, wanted] = [text, given.text!].map((words) => JSON.stringify(words.slice(0, 60)))
      throw new AnaphoraError(
        'bad-input',
        `${path}: the text ${offsets} is ${found}, not ${wanted}. If the text has changed, remove the mention.`,
      )
    }
    return { span, entity, place: given, path }
  })
}

/** Finds the mentions of the caller's entities: those it points at, their names and aliases, and a speaker's "I". */
export function findKnownMentions(
  document: ParsedDocument,
  known: readonly KnownEntity[],
  options: KnownOptions,
): KnownMention[] {
  const found = new Map<string, KnownMention>()
  const add = ({ start, end }: Span, entity: number): KnownMention => {
    const { gender, type } = known[entity]!
    const stated = <T extends string>(value: T | undefined): T | undefined => (value === 'unknown' ? undefined : value)
    const isGendered = gender === 'feminine' || gender === 'masculine'
    const key = `${start}-${end}`
    if (!found.has(key))
      found.set(key, {
        start,
        end,
        entity,
        gender: stated(gender),
        type: stated(type) ?? (isGendered ? 'person' : undefined),
      })
    return found.get(key)!
  }
  const taken = new Set<number>()
  for (const { span, entity, path } of pointedAt(document, known, options)) {
    const owner = add(span, entity).entity
    if (owner !== entity)
      throw new AnaphoraError('bad-input', `${path} is also a mention of known[${owner}]. Give it to one of them.`)
    taken.add(span.end)
  }

  const { speakers } = indexOfKnown(known)
  for (const sentence of document.sentences) {
    const speaking = speakers.get(fold(sentence.speaker ?? NARRATOR))
    for (let word = sentence.start; word < sentence.end; word++) {
      const { form, upos } = document.words[word]!
      const wording = wordingAt(document, word, sentence, known, options)
      if (wording) {
        if (!taken.has(wording.span.end)) add(wording.span, wording.entity)
        word = wording.span.end - 1
      } else if (speaking !== undefined && pronounOf(form, upos)?.family === 'i') {
        const isQuoted = (document.quotations[firstEndingAfter(document.quotations, word)]?.start ?? Infinity) <= word
        if (!isQuoted) add({ start: word, end: word + 1 }, speaking)
      }
    }
  }
  return [...found.values()]
}
