import type { DocumentContext } from '../../discourse/context.ts'
import { NONE } from '../../document/document.ts'
import type { Gender } from '../../document/entity.ts'
import { nameAround } from '../../mentions/describe.ts'
import { titleGender } from '../../mentions/people.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { pronounOf } from '../../mentions/pronouns.ts'
import type { ScoredMention } from './scoring.ts'

const REMEMBERED_NAMES = 8

/** A proper name in lower case: "Mrs. Ada King" has the title `mrs` and the words `ada` and `king`. */
export interface Name {
  readonly text: string
  readonly title: string | undefined
  /** Whether it has a rank in the forces. That is no part of `text`, since "Captain Lee" is also plain "Lee". */
  readonly hasRank: boolean
  readonly words: readonly string[]
}

/** What a mention says of its referent. */
export interface Claims {
  readonly phrase: Phrase
  readonly name: Name | undefined
  /** The subject form of a personal pronoun. */
  readonly family: string | undefined
  /** Who utters it, where turns are labelled and it is not quoted. */
  readonly speaker: string | undefined
  /** Who spoke the turn before, where that is someone else. */
  readonly listener: string | undefined
  readonly isQuoted: boolean
  readonly isReflexive: boolean
  /** Shared by the mentions that one person utters in one go: in a quotation, or else in a paragraph of a turn. */
  readonly utterance: string
  /** The word that names the speaker of its quotation, or `NONE`. */
  readonly attribution: number
  /** The word that it is an argument of, where a second mention of its referent would have to be reflexive. */
  readonly predicate: number
  /** The word that it is the possessor of, or `NONE`. */
  readonly possessed: number
  /** For a description, a word that sets it apart from others of its kind: "another", "second", "left". */
  readonly contrast: string | undefined
  /** A gender that cannot be argued with: the caller's, a pronoun's or that of "Mr." and its like. */
  readonly statedGender: Gender
}

const COURTESY_TITLE = /^(?:mr|mrs|ms|miss|sir|lady|lord)$/
const RANK = /^(?:captain|capt|colonel|col|general|gen|major|maj|lieutenant|lt|sergeant|sgt|admiral|commander)$/

function nameOf({ document: { words } }: DocumentContext, phrase: Phrase): Name | undefined {
  if (phrase.kind !== 'name' || phrase.coordinated || phrase.end === phrase.start) return undefined
  const { start, end } = nameAround(words, phrase, phrase.head)
  const forms = words.slice(start, Math.min(end, start + 8)).map(({ form }) => form.toLowerCase().replace(/\.$/, ''))
  const own = forms.filter((form, index) => index === forms.length - 1 || !titleGender(form))
  const title = forms.slice(0, -1).find((form) => COURTESY_TITLE.test(form))
  const hasRank = forms.slice(0, -1).some((form) => RANK.test(form))
  return { text: [title, ...own].join(' '), title, hasRank, words: own }
}

const CONTRASTING =
  /^(?:(?:an)?other|different|separate|first|second|third|fourth|fifth|\d+(?:st|nd|rd|th)|next|previous|left|right|upper|lower|old|new)$/

function contrastOf({ document: { words }, tree }: DocumentContext, { kind, start, head }: Phrase): string | undefined {
  if (kind !== 'nominal') return undefined
  const modifiers = tree.childrenOf(head).filter((word) => word >= start && word < head)
  return modifiers.map((word) => words[word]!.form.toLowerCase()).find((form) => CONTRASTING.test(form))
}

export function claimsOf(context: DocumentContext, { phrase, known }: ScoredMention): Claims {
  const { words, sentences, quotations } = context.document
  const name = nameOf(context, phrase)
  const { form, deprel, head } = words[phrase.head]!
  const pronoun = phrase.kind === 'pronoun' ? pronounOf(form) : undefined
  const family = pronoun?.family
  let statedGender: Gender = known !== NONE || family ? phrase.gender : 'unknown'
  if (name?.title && known === NONE) statedGender = titleGender(name.title)!
  const quotation = context.quotationOf[phrase.head]!
  const isQuoted = quotation !== NONE
  const turn = context.turnOf[phrase.sentence]!
  const speaker = isQuoted ? undefined : sentences[phrase.sentence]!.speaker
  const listener = speaker === undefined ? undefined : context.speakers[turn - 1]
  const isArgument = /^(?:nsubj|obj|iobj)/.test(deprel) && words[head]?.upos === 'VERB' && !pronoun?.reflexive
  return {
    phrase,
    name,
    family,
    speaker,
    listener,
    isQuoted,
    isReflexive: !!pronoun?.reflexive,
    utterance: isQuoted ? `${quotation}` : `${turn} ${sentences[phrase.sentence]!.paragraph}`,
    attribution: quotations[quotation]?.speaker ?? NONE,
    predicate: isArgument ? head : NONE,
    possessed: deprel === 'nmod:poss' ? head : NONE,
    contrast: contrastOf(context, phrase),
    statedGender,
  }
}

/** What the mentions of an entity have said of it so far. Its size is bounded. */
export class EntityRecord {
  size = 0
  /** How often each personal pronoun has been used for it. */
  readonly families: Record<string, number> = {}
  readonly genders: Record<Gender, number> = { feminine: 0, masculine: 0, neuter: 0, unknown: 0 }
  /** The gender that its caller or a title gives it. */
  fixedGender: Gender = 'unknown'
  /** Its names, and how often each has been used. */
  readonly names: (Name & { uses: number })[] = []
  /** The speaker who has called it "I". */
  speaker: string | undefined
  /** The last mentions to have called it "I" and "you". */
  readonly lastAs: { i?: Claims; you?: Claims } = {}
  /** The contrasting words that its descriptions have had. */
  contrasts: readonly string[] = []
  /** The first of its mentions that is no pronoun. */
  description: Phrase | undefined
  /** How often its singular pronouns outside quotations have been of each grammatical person. */
  readonly narratedAs = { 1: 0, 2: 0, 3: 0 }
  /** The last word that it was an argument of. */
  predicate = NONE

  add(claims: Claims): void {
    const { phrase, name, family, speaker, isQuoted, predicate, contrast, statedGender } = claims
    this.size++
    this.genders[phrase.gender]++
    if (predicate !== NONE) this.predicate = predicate
    if (family && !isQuoted && phrase.number !== 'plural') this.narratedAs[phrase.person]++
    if (family) this.families[family] = (this.families[family] ?? 0) + 1
    else if (this.fixedGender === 'unknown') this.fixedGender = statedGender
    if (phrase.kind !== 'pronoun') this.description ??= phrase
    if (contrast && !this.contrasts.includes(contrast)) this.contrasts = [contrast, ...this.contrasts.slice(0, 3)]
    if (family === 'i') this.speaker ??= speaker
    if (family === 'i' || family === 'you') this.lastAs[family] = claims
    const used = this.names.find(({ text }) => text === name?.text)
    if (used) Object.assign(used, { uses: used.uses + 1, hasRank: used.hasRank || name!.hasRank })
    else if (name && this.names.length < REMEMBERED_NAMES) this.names.push({ ...name, uses: 1 })
  }
}

/** For each name, the entity that has used it most. This is what carries a character from one chapter to the next. */
export class NameRegister {
  readonly #holders = new Map<string, { mention: number; uses: number }>()

  /** The latest mention of that entity by the name. */
  holderOf(name: Name | undefined): number | undefined {
    return name && this.#holders.get(name.text)?.mention
  }

  /** `record` is that of the mention's entity, which has counted it already. */
  note(mention: number, name: Name | undefined, record: EntityRecord): void {
    if (!name) return
    const uses = record.names.find(({ text }) => text === name.text)?.uses ?? 1
    if (uses >= (this.#holders.get(name.text)?.uses ?? 0)) this.#holders.set(name.text, { mention, uses })
  }
}
