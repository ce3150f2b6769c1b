import { kinOf, titleOf } from '../discourse/name-titles.ts'
import type { ParsedDocument, Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { ResolvedEntity, ResolvedMention } from '../names/entities.ts'
import { type Core, coreFinder } from '../names/name-core.ts'
import { listOf, namesOffice, namingOf, sourcesOf, wordingOf } from '../names/names.ts'
import { prepositionsIn } from '../names/trimming.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'
import { isProperAdjective, isShouted, uncapitalised } from './english.ts'
import { opensClause } from './usage.ts'
import { usualCaseOf } from './usual-case.ts'

/** What stands in for a mention, as it is written in the middle of a sentence. */
export interface Label {
  readonly text: string
  /** The mention that it comes from. */
  readonly source: Phrase
  /** Whether it is a proper name or the caller's own, as opposed to a description. */
  readonly isName: boolean
  readonly isSingular: boolean
  /** Set where it lists the members of a group. */
  readonly isList?: true
  /** What takes the possessive ending: "the women" for "the women in Perth". */
  readonly possessor: string
  /** Whether the possessor's last word is a plural, which takes a bare apostrophe. */
  readonly endsInPlural: boolean
}

/** An entity's name, and the words of the text that spell it, if any do. */
export interface Name {
  readonly wording: string
  readonly source: Phrase
  readonly span?: Core
  /** Set where the caller chose it. */
  readonly isGiven?: true
  /** Whether the text mostly puts "the" before it; by default, whether its source does. */
  readonly takesArticle?: boolean
}

/** How one entity's mentions stand to its name. */
export interface Namesake {
  readonly name: Name | undefined
  coreOf(mention: Phrase): Core | undefined
  /** The name for one mention: the entity's, unless that was in doubt and `resolve` chose a nearer wording. */
  nameFor(mention: ResolvedMention): Name | undefined
  /** The nearest mention that spells the name, which may be the mention itself. */
  sourceFor(mention: Phrase): Phrase | undefined
}

/** Gives the words that stand for a pronoun inside a description; `null` if the description is then of no use. */
export type Spelling = (word: number) => string | null | undefined

/** The article after one of these stays as it is: "such a plan". */
const PREDETERMINER = /^(?:such|half|quite|what|rather)$/i
const INDEFINITE = /^(?:an?|some|many|several|another|one|1)$/i
/** What a pronoun points back to after "every student" is "that student". */
const QUANTIFIER = /^(?:every|each|any|no|either|neither|which|what|whichever|whatever)$/i
/** "Two cats" are then "the two cats", while "two litres" stay an amount. */
const COUNTED = /^(?:person|animal|plant|object|organization)$/
const PLURAL_IN_SENSE = /^(?:people|police|cattle|folk|lot|number|couple|majority|rest|bunch|half|percent|%)$/i
const PLURAL_IN_NAME = /[^aiosu]s$/
const ROLE = /^(?:user|assistant|system|human|customer|agent|caller|client|doctor|patient|interviewer|host|guest|bot)$/

/** The name that an entity has, or that its mentions give it. */
function nameOf(
  document: ParsedDocument,
  { name, mentions }: ResolvedEntity,
  coreOf: Namesake['coreOf'],
): Name | undefined {
  const naming = namingOf(document, mentions)
  const own = naming && {
    wording: wordingOf(document, naming.span),
    source: mentions[naming.mention]!,
    span: naming.span,
  }
  if (!name || name === own?.wording) return own
  for (const source of mentions) {
    const core = coreOf(source)
    const span =
      core &&
      [core, { start: source.start, end: source.end, isName: core.isName }].find(
        (part) => wordingOf(document, part) === name,
      )
    if (span) return { wording: name, source, span, isGiven: true }
  }
  return { wording: name, source: own?.source ?? mentions[0]!, isGiven: true }
}

export function namesakeOf(document: ParsedDocument, entity: ResolvedEntity): Namesake {
  const mentions: readonly Phrase[] = entity.mentions
  const coreOf = coreFinder(document, mentions)
  const found = nameOf(document, entity, coreOf)
  const positions = found?.span
    ? sourcesOf(document, mentions, { mention: mentions.indexOf(found.source), span: found.span })
    : []
  const sources = new Map<Phrase, Phrase>(positions.map((source, index) => [mentions[index]!, mentions[source]!]))
  const spelling = [...new Set(sources.values())]
  const spellers = new Set(spelling.map(({ head }) => head))
  // If no spelling shows whether the name takes an article, an acronym does: "the AL".
  const isFree = (mention: Phrase): boolean => showsArticle(document, mention, coreOf(mention)!)
  const isAcronym = (mention: Phrase): boolean =>
    !!coreOf(mention) && isShouted(wordingOf(document, coreOf(mention)!).replaceAll('.', ''))
  const free = (spelling.some(isFree) ? spelling : mentions.filter(isAcronym)).filter(isFree)
  const withArticle = free.filter((mention) => hasArticle(document, mention, coreOf(mention)!))
  const name = found && { ...found, takesArticle: withArticle.length * 2 >= Math.max(free.length, 1) }
  function nameFor({ nameSource: source }: ResolvedMention): Name | undefined {
    const span = source && !name?.isGiven && !spellers.has(source.head) ? coreOf(source) : undefined
    return span ? { wording: wordingOf(document, span), source: source!, span } : name
  }
  return { name, coreOf, nameFor, sourceFor: (mention) => sources.get(mention) }
}

/** A modifier has no article of its own, as in "Thames (UK) water", and a possessor takes the article's place. */
function showsArticle({ words }: ParsedDocument, { start, end, head }: Phrase, core: Core): boolean {
  const next = words[end]?.form === '(' && words[end + 2]?.form === ')' ? end + 3 : end
  const isModifier = words[head]!.deprel === 'compound' || /^(?:NOUN|PROPN)$/.test(words[next]?.upos ?? '')
  return !isModifier && !words.slice(start, core.start).some(({ xpos }) => /^(?:POS|PRP\$)$/.test(xpos))
}

/** Whether a mention puts an article before its proper name: "the Thames", "the old Kestrel Museum". */
function hasArticle(document: ParsedDocument, mention: Phrase, span: Core): boolean {
  const { words } = document
  const { start, type } = mention
  // "The Department of Health and Welfare" is parsed as two.
  const coordinated = mention.coordinated && !span.name
  if (namesOffice(document, span)) return true
  const isAlone = span.end - span.start === 1
  const isOffice = isAlone || words[span.start + 1]!.form === 'of'
  const title = titleOf(words[span.start]!.form)
  if (isOffice && (title?.word === 'pope' || (title?.kind === 'office' && !title.isAlsoName))) return true
  if (span.name?.given.length && span.start > start + 1) return false
  if (start < span.start && !coordinated && type !== 'person' && /^(?:the|an?)$/i.test(words[span.start - 1]!.form))
    return true
  if (start >= span.start || !/^(?:the|an?|this|that)$/i.test(words[start]!.form) || coordinated) return false
  if (type === 'time' && /^th(?:is|at)$/i.test(words[start]!.form)) return false
  // The article in "the Democrat Ann Lee" went with the role.
  if (span.name?.dropped) return false
  // "The very Captain Wentworth" is still "Captain Wentworth".
  if (!isOffice && title && type === 'person') return false
  const between = words.slice(start + 1, span.start)
  return (
    between.length === 0 ||
    (!isAlone && type !== 'person' && between.every(({ upos }) => !/^(?:NOUN|PROPN|ADP|PRON)$/.test(upos)))
  )
}

/** An article that has a capital inside a sentence is the name's own: "A Litany", "The Hague". */
function articleOf(document: ParsedDocument, { sentence }: Phrase, { start }: Span): string {
  const { form = '' } = document.words[start - 1] ?? {}
  const isOwn =
    /^(?:The|An?)$/.test(form) &&
    !opensClause(document, start - 1, sentence) &&
    /^(?:\p{Ll}|,)/u.test(document.words[start - 2]?.form ?? '')
  return isOwn ? `${form} ` : 'the '
}

/** A description as it reads on second mention: "A tall porter" becomes "the tall porter". */
function describe(document: ParsedDocument, source: Phrase, span: Span, spell: Spelling): string | undefined {
  const { words } = document
  const tree = dependencyTree(document)
  const conjuncts = source.coordinated
    ? tree.childrenOf(source.head).filter((word) => words[word]!.deprel === 'conj')
    : []
  const heads = [source.head, ...conjuncts]
  const isCounted = COUNTED.test(source.type) && !/^(?:%|percent)$/.test(words[source.head]!.form)
  let isUsable = true
  const text = wordingOf(document, span, (word) => {
    const { form, upos, xpos, head, deprel } = words[word]!
    const spelled = spell(word)
    isUsable &&= spelled !== null
    if (spelled) return spelled
    const isFirst = word === span.start && word !== source.head && words[word + 1]?.xpos !== 'POS'
    const isDeterminer = isFirst || (deprel === 'det' && heads.includes(head))
    // In "a lot of people" the article is part of the amount.
    const isAmount = /^(?:lot|number|bit|couple)$/i.test(words[word + 1]?.form ?? '') && words[word + 2]?.form === 'of'
    const isPredetermined = word > span.start && PREDETERMINER.test(words[word - 1]!.form)
    if (isDeterminer && !isAmount && !isPredetermined && words[word + 1]?.form !== 'of') {
      if (INDEFINITE.test(form)) return /^another$/i.test(form) ? 'the other' : 'the'
      if (QUANTIFIER.test(form)) return source.number === 'plural' && !source.coordinated ? 'those' : 'that'
    }
    if (word !== span.start) return form
    // "New" in "New Orleans" is an adjective, with a name's tag.
    const keepsCapital =
      upos === 'PROPN' ||
      xpos === 'NNP' ||
      isProperAdjective(form) ||
      form === 'I' ||
      (span.end === word + 1 && xpos === 'NN' && !!kinOf(form))
    const opens = upos === 'DET' || opensClause(document, word, source.sentence)
    const plain = opens && !keepsCapital && usualCaseOf(document, form) !== 'capital' ? uncapitalised(form) : form
    return deprel === 'nummod' && head === source.head && isCounted ? `the ${plain}` : plain
  })
  return isUsable ? text : undefined
}

/** A name that the text does not spell: the caller's own, or a speaker's. */
export function givenLabel(wording: string, source: Phrase, isPlural = false): Label {
  const text = ROLE.test(wording) ? `the ${wording}` : wording
  return {
    text,
    possessor: text,
    source,
    isName: true,
    isSingular: !isPlural && !/ and /.test(wording),
    endsInPlural: isPlural,
  }
}

/** Several labels as one: "Ann and Bo". */
export function listLabel(labels: readonly Label[]): Label {
  const texts = labels.map(({ text }) => text)
  const last = labels.at(-1)!
  return {
    text: listOf(texts),
    possessor: listOf([...texts.slice(0, -1), last.possessor]),
    source: labels[0]!.source,
    isName: labels.every(({ isName }) => isName),
    isSingular: false,
    isList: true,
    endsInPlural: last.endsInPlural,
  }
}

export function labelOf(
  document: ParsedDocument,
  { wording, source, span, takesArticle }: Name,
  spell: Spelling,
): Label | undefined {
  const { words } = document
  if (!span) return givenLabel(wording, source, source.kind !== 'pronoun' && source.number === 'plural')
  const { isName } = span
  const opensWithName = words[span.start]!.upos === 'PROPN'
  // "Tom and I" is other words in another's mouth.
  const holdsPronoun =
    source.coordinated &&
    words.slice(span.start, span.end).some(({ form, upos }) => (pronounOf(form, upos)?.person ?? 3) < 3)
  const isCommonNoun =
    span.end - span.start === 1 &&
    !/^(?:person|organization|place)$/.test(source.type) &&
    usualCaseOf(document, wording) === 'lower'
  const text =
    isName && !holdsPronoun && (opensWithName || !/^(?:DET|PRON)$/.test(words[span.start]!.upos))
      ? ((takesArticle ?? hasArticle(document, source, span)) ? articleOf(document, source, span) : '') +
        (isCommonNoun ? uncapitalised(wording) : wording)
      : describe(document, source, span, spell)
  if (text === undefined) return undefined
  const head = words[source.head]!
  const cut =
    isName || source.coordinated
      ? undefined
      : prepositionsIn(document, span, source.head).find((word) => words[word]!.form !== 'of')
  const last = words[(cut ?? span.end) - 1]!
  // The tagger seldom marks the plural in a name such as "Harbor Foods".
  const isPluralName =
    isName &&
    !/^(?:feminine|masculine)$/.test(source.gender) &&
    span.end - span.start > 1 &&
    PLURAL_IN_NAME.test(last.form)
  // "Harbor Foods" is one company, but "the Beatles" are four people.
  const isOneBody = isName && !source.coordinated && source.type === 'organization' && !/^the /i.test(text)
  return {
    text,
    source,
    isName: isName || !!span.isTerm,
    isSingular:
      isOneBody || (source.number === 'singular' && !PLURAL_IN_SENSE.test(head.form) && !/ et al\.?$/.test(text)),
    possessor: cut === undefined ? text : (describe(document, source, { start: span.start, end: cut }, spell) ?? text),
    endsInPlural: isPluralName || /^NNP?S$/.test(last.xpos),
  }
}
