import { type Name, parseName } from '../../discourse/name.ts'
import { aliasFinder, statedAliases } from '../../discourse/name-aliases.ts'
import type { Run } from '../../discourse/name-mention.ts'
import { compareSpans, NONE, type ParsedDocument, type Span, type TextRange } from '../../document/document.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Describer, Phrase } from '../../mentions/phrase.ts'
import type { Lexicon } from '../../syntax/lexicon.ts'
import { bodyOf } from '../../text/gutenberg.ts'
import type { ResolvedEntity } from '../entities.ts'
import { type Core, coreFinder } from '../name-core.ts'
import { quotationAt, wordingOf } from '../names.ts'
import { isPiece, nameIn } from './proper.ts'

/** The name by which a mention calls its referent. */
export interface Spelling extends Run {
  readonly name: Name
  readonly wording: string
  /** Equal for two names that the text says are one thing's; else `NONE`. */
  readonly statement: number
  /** Set on a term that the text defines, and that means nothing outside it: "the Supplier". */
  readonly isLocal?: boolean
  /** Set where it only begins a longer name, and so is not short for it. */
  readonly isPiece?: boolean
}

/** A mention, with what `entities` needs to know of it. */
export interface Appearance {
  readonly phrase: Phrase
  /** The position of its entity in the result. A name that no entity holds has a chain of its own, after those. */
  readonly chain: number
  readonly confidence: number
  readonly spelling?: Spelling | undefined
}

/** How phrases are made, and where one is reported to be, in UTF-16 offsets. */
export interface Placing {
  readonly describer: Describer
  readonly lexicon: Lexicon
  readonly rangeOf: (phrase: Phrase) => TextRange
}

/**
 * Without the mentions that spell the same words as another, or only a piece of a longer name. A piece stays if it is
 * a place or an owner, or stands free elsewhere: "Oslo" in "University of Oslo", but not "Fame" in "Hall of Fame".
 */
function wholeNames({ words }: ParsedDocument, appearances: readonly Appearance[]): Appearance[] {
  const named = appearances
    .filter(({ spelling }) => spelling && !spelling.gap)
    .sort((a, b) => compareSpans(a.spelling!, b.spelling!))
  const [dropped, pieces, free] = [new Set<Appearance>(), [] as Appearance[], new Set<string>()]
  let outer: Spelling | undefined
  for (const appearance of named) {
    const spelling = appearance.spelling!
    const isInside = !!outer && spelling.end <= outer.end
    if (isInside && (outer!.name.surname !== '' || compareSpans(outer!, spelling) === 0)) dropped.add(appearance)
    else if (isInside || spelling.isPiece) pieces.push(appearance)
    else free.add(spelling.name.key)
    if (!isInside) outer = spelling
  }
  for (const appearance of pieces) {
    const { start, end, name, isPiece } = appearance.spelling!
    const isPlace =
      appearance.phrase.type === 'place' &&
      (isPiece ? name.words.length === 1 : /^(?:of|the)$/.test(words[start - 1]?.form ?? ''))
    if (!free.has(name.key) && !isPlace && words[end]?.xpos !== 'POS') dropped.add(appearance)
  }
  return appearances.filter((appearance) => !dropped.has(appearance))
}

/** The mentions of the entities, and the names that none of them holds, in reading order. */
export function appearancesOf(
  document: ParsedDocument,
  entities: readonly ResolvedEntity[],
  { describer, lexicon, rangeOf }: Placing,
): Appearance[] {
  const { sentences, words } = document
  const statementOf = aliasFinder(document)
  const terms = statedAliases(document).filter(({ kind }) => kind === 'defined term')
  const localKeys = new Set(terms.map(({ alias }) => parseName(wordingOf(document, alias), false).key))
  /** The words that already stand for something, and so head no other name. */
  const taken = new Set<number>()
  const spans = new Set<string>()
  const keyOf = ({ start, end }: Span): string => `${start}-${end}`

  function spellingOf(phrase: Phrase, core: Core | undefined): Spelling | undefined {
    const { speaker } = sentences[phrase.sentence]!
    if (speaker && phrase.person === 1 && phrase.number === 'singular' && quotationAt(document, phrase.head) < 0)
      return { name: parseName(speaker, true), wording: speaker, start: phrase.start, end: phrase.end, statement: NONE }
    const name = nameIn(document, phrase, core)
    if (!core || !name) return undefined
    spans.add(keyOf(core))
    // "Oslo" in "University of Oslo" is a name too, unlike "Ada" in "Ada King".
    if (name.isPersonal && !core.gap) for (let word = core.start; word < core.end; word++) taken.add(word)
    const isLocal = localKeys.has(name.key)
    return {
      name,
      wording: wordingOf(document, core),
      start: core.start,
      end: core.end,
      gap: core.gap,
      statement: statementOf(phrase),
      isPiece: isPiece(document, core),
      isLocal,
    }
  }

  const found = entities.flatMap(({ mentions }, chain) => {
    const coreOf = coreFinder(document, mentions)
    return mentions.map((phrase): Appearance => {
      if (!phrase.coordinated) taken.add(phrase.head)
      return { phrase, chain, confidence: phrase.confidence, spelling: spellingOf(phrase, coreOf(phrase)) }
    })
  })
  const [describe, coreOf] = [describer(document), coreFinder(document, [])]
  let chain = entities.length
  for (const mention of findMentions(document)) {
    const { upos, deprel, form, head } = words[mention.head!]!
    const isInsideName = deprel === 'compound' && /^\p{Lu}/u.test(words[head]?.form ?? '')
    if (taken.has(mention.head!) || isInsideName || (upos !== 'PROPN' && !/^\p{Lu}/u.test(form))) continue
    const phrase = describe(mention)
    const core = coreOf(phrase)
    const lower = form.toLowerCase()
    // The tagger takes many a word that opens a sentence for a name.
    const isOpening = core?.end === sentences[phrase.sentence]!.start + 1 && lower.slice(1) === form.slice(1)
    if (isOpening && /^(?:abstract|substance|object|event)$/.test(phrase.type) && lexicon.wordClassOf(lower) !== 0)
      continue
    const spelling = core && !spans.has(keyOf(core)) ? spellingOf(phrase, core) : undefined
    if (spelling) found.push({ phrase, chain: chain++, confidence: 1, spelling })
  }
  const body = bodyOf(document.text)
  const reported = new Set<string>()
  // Two phrases can shrink to one range at a Markdown mark.
  const isReported = ({ phrase }: Appearance): boolean => {
    const range = rangeOf(phrase)
    const isInBody = range.start >= body.start && range.end <= body.end && range.end > range.start
    return isInBody && !reported.has(keyOf(range)) && !!reported.add(keyOf(range))
  }
  return wholeNames(document, found)
    .filter(isReported)
    .sort((a, b) => compareSpans(a.phrase, b.phrase))
}
