import { NONE } from '../document/document.ts'
import type { EntityType, Gender, GrammaticalNumber } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { type Claims, Form, Role } from './claims.ts'
import type { Name } from './name.ts'

const MOST_NAMES = 8
const MOST_WORDS = 24

const either = <T extends string>(preferred: T, other: T): T => (preferred === 'unknown' ? other : preferred)

function remember<T>(words: T[], word: T): void {
  if (words.length < MOST_WORDS && !words.includes(word)) words.push(word)
}

/** What the mentions of an entity have said of it so far. Its size is bounded, however many there are. */
export class EntityState {
  readonly first: Claims
  latest: Claims
  size = 0
  /** A bit for each `Form` that it has been mentioned in. */
  forms = 0
  /** How often each personal pronoun has been used for it, by `Form`. */
  readonly pronouns = [0, 0, 0, 0, 0, 0, 0]
  /** How often its singular pronouns outside quotations have been of each grammatical person. */
  readonly narratedAs = { 1: 0, 2: 0, 3: 0 }
  subjects = 0
  /** The last word that it was an argument of. */
  predicate = NONE

  readonly genders: Record<Gender, number> = { feminine: 0, masculine: 0, neuter: 0, unknown: 0 }
  /** The first gender stated for it, and the first that was stated otherwise than by a pronoun. */
  statedGender: Gender = 'unknown'
  fixedGender: Gender = 'unknown'
  /** What is stated or shown by a pronoun, else the first guess. */
  gender: Gender = 'unknown'
  number: GrammaticalNumber = 'unknown'
  type: EntityType = 'unknown'

  /** The speaker who has called it "I". */
  speaker: string | undefined
  /** The speaker whose label it is, and whether any other name or description of it has been read. */
  label: string | undefined
  isSpokenOf = false
  /** The last mentions to have called it "I" and "you". */
  lastAsI: Claims | undefined
  lastAsYou: Claims | undefined

  /** Its names, and how often each has been used. */
  readonly names: { name: Name; uses: number }[] = []
  /** The mention that has its longest name. */
  fullest: Claims | undefined
  /** Its first title, and every word of its names. */
  title = ''
  readonly nameWords: string[] = []

  /** The first of its mentions that is no pronoun, and the lemmas, words and contrasts of all those. */
  description: Phrase | undefined
  readonly lemmas: number[] = []
  readonly content: number[] = []
  contrasts: readonly string[] = []
  /** The latest of its aliases, of the relatives that it has been, and of the words that have possessed it. */
  alias = NONE
  kin: string | undefined
  possessor = NONE
  /** The last mention in which a speaker called it their relative. */
  asRelative: Claims | undefined

  constructor(first: Claims) {
    this.first = first
    this.latest = first
  }

  add(claims: Claims): void {
    const { phrase, form, statedGender, predicate } = claims
    const isPronoun = phrase.kind === 'pronoun'
    this.size++
    this.latest = claims
    this.forms |= 1 << form
    if (claims.role === Role.subject) this.subjects++
    if (predicate !== NONE) this.predicate = predicate
    this.genders[phrase.gender]++
    this.statedGender = either(this.statedGender, statedGender)
    this.gender = either(this.statedGender, either(this.gender, phrase.gender))
    this.number = isPronoun ? either(phrase.number, this.number) : either(this.number, phrase.number)
    this.type = isPronoun ? either(phrase.type, this.type) : either(this.type, phrase.type)
    if (form <= Form.they) this.#addPersonalPronoun(claims)
    else this.fixedGender = either(this.fixedGender, statedGender)
    if (!isPronoun) this.#addWording(claims)
  }

  #addPersonalPronoun(claims: Claims): void {
    const { phrase, form, quotation } = claims
    this.pronouns[form]!++
    if (form === Form.i) this.lastAsI = claims
    if (form === Form.you) this.lastAsYou = claims
    if (quotation !== NONE) return
    if (phrase.number !== 'plural') this.narratedAs[phrase.person]++
    if (form === Form.i) this.speaker ??= claims.speaker
  }

  #addWording(claims: Claims): void {
    const { phrase, name, contrast } = claims
    this.description ??= phrase
    if (claims.isLabel) this.label ??= claims.speaker
    else if (claims.role !== Role.other) this.isSpokenOf = true
    if (claims.alias !== NONE) this.alias = claims.alias
    if (claims.possessor !== NONE) this.possessor = claims.possessor
    if (claims.relativeOf !== undefined) this.asRelative = claims
    this.kin = claims.kin ?? this.kin
    remember(this.lemmas, claims.lemma)
    for (const word of claims.content) remember(this.content, word)
    if (contrast && !this.contrasts.includes(contrast)) this.contrasts = [contrast, ...this.contrasts.slice(0, 3)]
    if (!name) return
    if (name.words.length > (this.fullest?.name?.words.length ?? 0)) this.fullest = claims
    this.title ||= name.title
    for (const word of name.words) remember(this.nameWords, word)
    const used = this.names.find((other) => other.name.key === name.key)
    if (used) used.uses++
    else if (this.names.length < MOST_NAMES) this.names.push({ name, uses: 1 })
    if (used && name.rank) used.name = name
  }

  usesOf({ key }: Name): number {
    return this.names.find(({ name }) => name.key === key)?.uses ?? 0
  }
}
