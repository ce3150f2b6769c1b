import type { Name } from '../discourse/name.ts'
import { statementAt } from '../discourse/name-aliases.ts'
import { nameAt, nameOf, type Run } from '../discourse/name-mention.ts'
import { titleOf } from '../discourse/name-titles.ts'
import type { ParsedDocument, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'
import { balanced, coreOfDescription, endOfOthers, joinedNames, leadingPart } from './trimming.ts'

/** The part of a mention that can stand for it elsewhere. */
export interface Core extends Run {
  readonly isName: boolean
  /** Its parts, if it is one name and not several joined. */
  readonly name?: Name | undefined
  /** Set on a description that the text gives an acronym, and that therefore serves as a name: "lactate oxidase". */
  readonly isTerm?: true
}

const AMOUNT = /^(?:most|many|more|much|few|fewer|several|other)$/i
const CONCRETE = /^(?:object|substance|animal|plant)$/

const coreAt = ({ start, end }: Span, isName: boolean, name?: Name): Core => ({ start, end, isName, name })

/** The long form of an acronym, for the mention that states it. The letters show its extent better than the parse does. */
function coreOfLongForm(document: ParsedDocument, { start, end, head, coordinated }: Phrase): Core | undefined {
  const { words } = document
  const { kind, full } = statementAt(document, 'full', head) ?? {}
  if (kind !== 'acronym' || !full || start > full.start || end < full.end) return undefined
  const isProper = (word: number): boolean => /^[\p{Lu}\d]/u.test(words[word]!.form)
  if (coordinated && !words.slice(full.start, full.end).some(({ upos }) => upos === 'CCONJ')) return undefined
  // "U.S." in "U.S. Federal Trade Commission (FTC)" is left to the usual rules.
  if (full.start > start && isProper(full.start - 1) && words[full.start - 1]!.upos === 'PROPN' && !coordinated)
    return undefined
  const found = isProper(full.start) && isProper(full.end - 1) && nameAt(document, full, false)
  if (found) return { ...found, isName: true }
  // The letters of "COI" are all in "c oxidase I", but a letter goes with the noun before it: "cytochrome c".
  const opensWithLetter = words[full.start]!.form.length === 1 && words[full.start - 1]?.upos === 'NOUN'
  return {
    start: full.start - Number(start < full.start && (words[full.start - 1]!.upos === 'DET' || opensWithLetter)),
    end: full.end,
    isName: false,
    isTerm: true,
  }
}

/** Whether a mention is a clause, a form of address, a role or a bare quantity, which cannot be put where a pronoun stands. */
function isUnusable(document: ParsedDocument, { start, end, head, type }: Phrase): boolean {
  const { words } = document
  const tree = dependencyTree(document)
  const { form, upos, xpos } = words[head]!
  // The parser has cut "Presidents" off "Presidents Bush and Clinton".
  if (end - start === 1 && /s$/.test(form) && titleOf(form.slice(0, -1)) && words[end]?.upos === 'PROPN') return true
  // "The former" only points, as a pronoun does.
  if (end - start === 2 && head > start && /^(?:former|latter)$/i.test(form)) return true
  // The tagger takes many a rare noun for something else: "How is propofol given?"
  const isMistagged = end - start === 1 && /^(?:ADJ|VERB)$/.test(upos) && CONCRETE.test(type) && !AMOUNT.test(form)
  if (isMistagged) return false
  // "As president, he" gives no name for him.
  if (end - start === 1 && xpos === 'NN' && type === 'person' && /^as$/i.test(words[start - 1]?.form ?? '')) return true
  // The parser can take "binge drinking" for a subject and its verb.
  const isActivity = end - start === 2 && /ing$/.test(words[end - 1]!.form) && /^(?:NOUN|ADJ)$/.test(words[start]!.upos)
  if (isActivity && words[start]!.xpos !== 'NNS') return false
  const isClause = tree
    .childrenOf(head)
    .some((word) => word >= start && word < end && /^(?:[nc]subj|cop|aux|mark|expl)/.test(words[word]!.deprel))
  const isAddress = /^(?:sir|madam|ma['’]am)$/i.test(words[head]!.form) || words[head]!.deprel === 'vocative'
  if (
    isClause ||
    isAddress ||
    /^(?:whose|how)$/i.test(words[start]!.form) ||
    /^(?:SCONJ|PART)$/.test(words[start]!.upos)
  )
    return true
  // "The French" is a people, and "Most" only opens a sentence.
  if (upos === 'ADJ' && /^\p{Lu}/u.test(form) && !AMOUNT.test(form)) return false
  if (upos === 'VERB') return xpos !== 'VBG' && words[start]!.upos !== 'DET'
  return end - start === 1 && !/^(?:NOUN|PROPN|X|SYM)$/.test(upos) && !/\d/.test(words[head]!.form)
}

type CoreFinder = (mention: Phrase) => Core | undefined

/** An entity's name, aliases and confidences are worked out in a row, and all ask for its cores. */
const FINDERS = new WeakMap<Phrase, { readonly mentions: readonly Phrase[]; readonly coreOf: CoreFinder }>()

/**
 * Makes a function that gives the core of each of one entity's mentions: a proper name or a description, without
 * appositives, relative clauses or brackets. A pronoun or a clause has none.
 */
export function coreFinder(document: ParsedDocument, mentions: readonly Phrase[]): CoreFinder {
  const [first] = mentions
  const earlier = first && FINDERS.get(first)
  if (earlier?.mentions.length === mentions.length && earlier.mentions.every((each, at) => each === mentions[at]))
    return earlier.coreOf
  const find = uncachedFinder(document, mentions)
  const cores = new Map<Phrase, Core | undefined>()
  const coreOf: CoreFinder = (mention) => (cores.has(mention) ? cores : cores.set(mention, find(mention))).get(mention)
  if (first) FINDERS.set(first, { mentions, coreOf })
  return coreOf
}

/** The nouns that some of the mentions use as common ones, with an article: "book" for "this book". */
function commonNounsOf({ words }: ParsedDocument, mentions: readonly Phrase[]): Set<string> {
  const common = mentions.filter(
    ({ kind, start, head }) => kind === 'nominal' && head > start && words[start]!.upos === 'DET',
  )
  return new Set(common.flatMap(({ head }) => [words[head]!.form, `${words[head]!.form}s`]))
}

/** Whether a word is one of those nouns, with a capital only as it opens a sentence or stands in a heading. */
function isCommonNoun(
  { words, sentences }: ParsedDocument,
  word: number,
  sentence: number,
  common: ReadonlySet<string>,
): boolean {
  if (!common.has(words[word]!.form.toLowerCase())) return false
  const { start, end } = sentences[sentence]!
  return word === start || !words.slice(start, end).some(({ form }) => /^\p{Ll}{5}/u.test(form))
}

function uncachedFinder(document: ParsedDocument, mentions: readonly Phrase[]): CoreFinder {
  const pronouns = mentions.filter(({ kind }) => kind === 'pronoun')
  const own = new Set(pronouns.map(({ head }) => head))
  const isGendered = pronouns.some(({ gender }) => gender === 'feminine' || gender === 'masculine')
  let common: ReadonlySet<string> | undefined
  return (mention) => {
    if (mention.kind === 'pronoun' || mention.end === mention.start) return undefined
    const longForm = coreOfLongForm(document, mention)
    if (longForm) return longForm
    const others = isGendered ? undefined : endOfOthers(document, mention)
    if (others) return coreAt({ start: mention.start, end: others }, true)
    // With no conjunction, the parser's coordination is an apposition.
    const isSound =
      !mention.coordinated ||
      document.words.slice(mention.start, mention.end).some(({ form }) => /^(?:and|n?or|[&/+])$/i.test(form))
    const phrase = leadingPart(document, isSound ? mention : { ...mention, coordinated: false })
    const isPersonal = isGendered || phrase.type === 'person'
    const found = nameOf(document, phrase, isPersonal)
    if (found?.gap) return { ...found, isName: true }
    if (found && !isPersonal && found.end - found.start <= 1) {
      common ??= commonNounsOf(document, mentions)
      if (isCommonNoun(document, found.start, phrase.sentence, common))
        return coreAt(coreOfDescription(document, phrase, own), false)
    }
    if (found) return coreAt(balanced(document, found, found.start), true, found.name)
    if (phrase.kind === 'name') return coreAt(joinedNames(document, phrase), true)
    if (isUnusable(document, phrase)) return undefined
    const core = coreOfDescription(document, phrase, own)
    // Nothing is left of "some of whom".
    const isBareAmount = core.end - core.start === 1 && document.words[core.start]!.upos === 'DET'
    return isBareAmount ? undefined : coreAt(core, false)
  }
}
