import type { DocumentContext } from '../../discourse/context.ts'
import { NONE, type ParsedWord } from '../../document/document.ts'
import { ENTITY_TYPES, GENDERS } from '../../document/entity.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { pronounOf } from '../../mentions/pronouns.ts'
import { buckets, featureSet, type IdList, labels } from './feature-set.ts'
import { RELATIONS, TAGS } from './word-features.ts'

/** Only this many of a mention's words are compared, which bounds the work for a pair. */
const COMPARED_WORDS = 24

/** What is compared between mentions, worked out once for each. Words are in lower case. */
export interface Profile {
  /** Position among the document's mentions. */
  readonly index: number
  readonly phrase: Phrase
  readonly text: string
  /** The head with the open-class words before it and the rest of its name: "old mr lee" for "the old Mr. Lee of Hull". */
  readonly core: string
  readonly head: string
  readonly stem: string
  /** Stems of its open-class words. */
  readonly content: readonly string[]
  /** The proper nouns and numbers of its core. */
  readonly names: readonly string[]
  readonly initials: string
  /** For a personal pronoun, the subject form: `she` for "her" and "herself". */
  readonly family: string
  readonly paragraph: number
  readonly turn: number
  readonly speaker: string | undefined
  readonly quotation: number
  /** The word that names the speaker of its quotation, or `NONE`. */
  readonly quotedSpeaker: number
  /** The subjects of the clauses around it, from the inside out. */
  readonly subjects: readonly number[]
}

const OPEN_CLASS = /^(?:NOUN|PROPN|ADJ|NUM|VERB|X)$/

const plain = ({ form }: ParsedWord): string => form.toLowerCase().replace(/(?<=.)\.$/, '')

/** Crude, but it need only bring "protests", "protested" and "protest" together. */
function stemOf(word: string): string {
  return word.length <= 3 ? word : word.replace(/(?:ies|ied|ing|ions?|ments?|e[sd]|[esy])$/, '').slice(0, 7) || word
}

function subjectsAround({ document, subjectOf }: DocumentContext, head: number): number[] {
  const subjects: number[] = []
  let word = head
  for (let depth = 0; word >= 0 && depth < 8 && subjects.length < 2; depth++) {
    if (subjectOf[word] !== NONE && subjectOf[word] !== head) subjects.push(subjectOf[word]!)
    word = document.words[word]!.head
  }
  return subjects
}

export function profileOf(context: DocumentContext, phrase: Phrase, index: number): Profile {
  const { words, sentences, quotations } = context.document
  const own = words.slice(phrase.start, Math.min(phrase.end, phrase.start + COMPARED_WORDS))
  while (own.length > 1 && own.at(-1)!.xpos === 'POS') own.pop()
  let coreEnd = phrase.head + 1
  while (coreEnd < phrase.end && (phrase.coordinated || /^(?:flat|nummod)$/.test(words[coreEnd]!.deprel))) coreEnd++
  const isPronoun = phrase.kind === 'pronoun'
  const core = own.slice(0, coreEnd - phrase.start).filter((word) => OPEN_CLASS.test(word.upos))
  const headWord = words[phrase.head]!
  const capitalised = own.filter(({ form, upos }) => /^\p{Lu}/u.test(form) && OPEN_CLASS.test(upos))
  const quotation = context.quotationOf[phrase.head]!
  const sentence = context.sentenceOf[phrase.head]!
  return {
    index,
    phrase,
    text: own.map(plain).join(' '),
    core: core.map(plain).join(' '),
    head: plain(headWord),
    stem: stemOf(plain(headWord)),
    content: isPronoun ? [] : own.filter((word) => OPEN_CLASS.test(word.upos)).map((word) => stemOf(plain(word))),
    names: core.filter(({ upos }) => upos === 'PROPN' || upos === 'NUM').map(plain),
    initials: capitalised.length > 1 ? capitalised.map((word) => plain(word)[0]).join('') : '',
    family: isPronoun ? (pronounOf(headWord.form)?.family ?? '') : '',
    paragraph: sentences[sentence]!.paragraph,
    turn: context.turnOf[sentence]!,
    speaker: sentences[sentence]!.speaker?.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''),
    quotation,
    quotedSpeaker: quotations[quotation]?.speaker ?? NONE,
    subjects: subjectsAround(context, phrase.head),
  }
}

const KINDS = labels('name nominal')
const GENDER_LABELS = labels(GENDERS.join(' '))
const NUMBERS = labels('singular plural')
const TYPES = labels(ENTITY_TYPES.join(' '))
const WIDTHS = buckets(1, 2, 3, 5, 9, 16)
const OPENERS = labels(`the a|an this|these that|those my|your|his|her|its|our|their some|any|many|several|few
  every|each|all|both no another|other|such`)

/** The annotation conventions that the network tells apart. The last serves corpora of base noun phrases. */
export const CONVENTIONS = ['gum', 'ontonotes', 'litbank', 'base-phrases'] as const
export type Convention = (typeof CONVENTIONS)[number]

export const MENTION_FEATURES = featureSet({
  convention: CONVENTIONS.length,
  kind: KINDS.count,
  gender: GENDER_LABELS.count,
  number: NUMBERS.count,
  person: 3,
  type: TYPES.count,
  coordinated: 2,
  width: WIDTHS.count,
  opener: OPENERS.count,
  tag: TAGS.count,
  relation: RELATIONS.count,
  quoted: 2,
  hasSpeaker: 2,
})

export function pushMentionFeatures(
  ids: IdList,
  context: DocumentContext,
  profile: Profile,
  convention: Convention,
): void {
  const { words } = context.document
  const { phrase } = profile
  MENTION_FEATURES.push(ids, [
    CONVENTIONS.indexOf(convention),
    KINDS.of(phrase.kind),
    GENDER_LABELS.of(phrase.gender),
    NUMBERS.of(phrase.number),
    phrase.person - 1,
    TYPES.of(phrase.type),
    Number(phrase.coordinated),
    WIDTHS.of(phrase.end - phrase.start),
    OPENERS.of(words[phrase.start]?.form.toLowerCase() ?? ''),
    TAGS.of(words[phrase.head]!.xpos),
    RELATIONS.of(words[phrase.head]!.deprel),
    Number(profile.quotation !== NONE),
    Number(profile.speaker !== undefined),
  ])
}
