import { firstEndingAfter, NONE, type ParsedDocument, type ParsedWord, ROOT } from '../../document/document.ts'
import { ENTITY_TYPES, GENDERS } from '../../document/entity.ts'
import { hashString, mix } from '../../learn/hash.ts'
import { nameAround } from '../../mentions/describe.ts'
import { titleGender } from '../../mentions/people.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { pronounOf } from '../../mentions/pronouns.ts'
import { type DependencyTree, dependencyTree } from '../../syntax/dependency-tree.ts'
import { type Voice, voicesOf } from './voices.ts'

/** The forms of mention that the ranker tells apart. The pronouns come first. */
export const Form = {
  i: 0,
  we: 1,
  you: 2,
  he: 3,
  she: 4,
  it: 5,
  they: 6,
  demonstrative: 7,
  locative: 8,
  indefinitePronoun: 9,
  name: 10,
  definite: 11,
  pointing: 12,
  possessed: 13,
  indefinite: 14,
  bare: 15,
  coordination: 16,
} as const

export const Role = {
  subject: 0,
  object: 1,
  possessor: 2,
  oblique: 3,
  modifier: 4,
  compound: 5,
  predicate: 6,
  other: 7,
} as const

/** Everything that the features read from one mention, as small integers and hashes. 0 means unknown or absent. */
export interface Profile {
  readonly phrase: Phrase
  readonly form: number
  readonly isPronoun: boolean
  readonly isReflexive: boolean
  readonly gender: number
  /** The gender if a pronoun, a title, a noun or the caller states it, and not merely a first name. */
  readonly statedGender: number
  readonly number: number
  readonly type: number
  readonly headWord: number
  readonly headLemma: number
  readonly headTag: number
  /** All its words but a leading determiner. */
  readonly wording: number
  /** Its open-class words. */
  readonly content: readonly number[]
  /** Its open-class words and numbers before the head. */
  readonly modifiers: readonly number[]
  /** A modifier such as "second" or "other", which picks one of several. */
  readonly ordinal: number
  /** The words of its proper name, without titles. */
  readonly name: readonly number[]
  /** A title such as "Mrs." or "Sir", of which one person has one. */
  readonly title: number
  /** That title and the name together. */
  readonly fullName: number
  readonly initials: number
  readonly firstWord: number
  readonly lastWord: number
  readonly wordBefore: number
  readonly wordAfter: number
  readonly tagsAround: number
  /** A bit for each kind of modifier that the head has. */
  readonly modification: number
  readonly role: number
  readonly relation: number
  readonly governor: number
  readonly governorLemma: number
  /** The predicate of its clause, and of the clause above that. */
  readonly clause: number
  readonly outerClause: number
  /** What sort of clauses its governor takes: the sign of "it" in "it is hard to say". */
  readonly governorFrame: number
  readonly isEmbedded: boolean
  readonly paragraph: number
  readonly voice: Voice
  /** The mention that names who speaks the quotation it is in, or `NONE`. */
  readonly quotedSpeaker: number
  /** The keys under which later mentions find it. */
  readonly keys: readonly string[]
}

const MODIFIER_BITS: Readonly<Record<string, number>> = {
  amod: 1,
  compound: 2,
  nummod: 4,
  nmod: 8,
  acl: 16,
  'acl:relcl': 32,
  appos: 64,
  cop: 128,
}
const FRAME_BITS: Readonly<Record<string, number>> = {
  ccomp: 1,
  csubj: 2,
  xcomp: 4,
  advcl: 8,
  cop: 16,
  obj: 32,
  'advcl:relcl': 64,
}
const ORDINAL =
  /^(?:first|second|third|fourth|fifth|last|next|other|another|different|previous|former|latter|left|right|\d+(?:st|nd|rd|th))$/
const SOLE_TITLE = /^(mrs?|miss|sir|lady|lord|captain|colonel|admiral)\.?$/
const NUMBERS = ['singular', 'plural']
const MOST_CONTENT = 12

const isContent = ({ upos }: ParsedWord): boolean =>
  upos === 'NOUN' || upos === 'PROPN' || upos === 'ADJ' || upos === 'NUM' || upos === 'VERB' || upos === 'X'
const codeOf = (values: readonly string[], value: string): number => values.indexOf(value) + 1

function formOf(phrase: Phrase, words: readonly ParsedWord[], tree: DependencyTree): number {
  const word = words[phrase.head]!
  if (phrase.coordinated) return Form.coordination
  if (phrase.kind === 'name') return Form.name
  if (phrase.kind === 'pronoun') {
    const family = pronounOf(word.form, word.upos)?.family as keyof typeof Form | undefined
    if (family) return Form[family]
    return word.upos === 'ADV' ? Form.locative : /^th/i.test(word.form) ? Form.demonstrative : Form.indefinitePronoun
  }
  if (tree.childOf(phrase.head, 'nmod:poss') !== undefined) return Form.possessed
  const determiner = words[tree.childOf(phrase.head, 'det') ?? NONE]?.form.toLowerCase()
  if (determiner === undefined) return Form.bare
  return determiner === 'the' ? Form.definite : determiner.startsWith('th') ? Form.pointing : Form.indefinite
}

function roleOf(relation: string, isPredicate: boolean): number {
  if (relation.startsWith('nsubj') || relation === 'expl') return Role.subject
  if (relation === 'obj' || relation === 'iobj') return Role.object
  if (relation === 'nmod:poss') return Role.possessor
  if (relation.startsWith('obl')) return Role.oblique
  if (relation.startsWith('nmod')) return Role.modifier
  return relation === 'compound' ? Role.compound : isPredicate ? Role.predicate : Role.other
}

export function profilesOf(document: ParsedDocument, phrases: readonly Phrase[], known?: ArrayLike<number>): Profile[] {
  const { words, sentences, quotations } = document
  const tree = dependencyTree(document)
  const lower = words.map(({ form }) => form.toLowerCase())
  const hash = (text: string | undefined): number => (text === undefined ? 0 : hashString(text) >> 2)
  const hashes = lower.map(hash)
  const voiceOf = voicesOf(document)
  const mentionAt = new Map(phrases.map(({ head }, index) => [head, index]))
  const bitsOf = (word: number, bits: Readonly<Record<string, number>>): number =>
    word === ROOT ? 0 : tree.childrenOf(word).reduce((all, child) => all | (bits[words[child]!.deprel] ?? 0), 0)
  const clauseAbove = (word: number): number => {
    let above = word === ROOT ? ROOT : words[word]!.head
    for (let steps = 0; above !== ROOT && steps < 12; steps++, above = words[above]!.head) {
      if (words[above]!.upos === 'VERB' || words[above]!.head === ROOT || tree.childOf(above, 'cop') !== undefined)
        break
    }
    return above
  }

  return phrases.map((phrase, mention): Profile => {
    const { start, end, head } = phrase
    const word = words[head]!
    const sentence = sentences[phrase.sentence]!
    const form = formOf(phrase, words, tree)
    const isPronoun = form <= Form.indefinitePronoun
    const content: number[] = []
    const modifiers: number[] = []
    let wording = 0
    let ordinal = 0
    for (let position = start; position < end; position++) {
      const inner = words[position]!
      if ((position > start || inner.upos !== 'DET') && inner.upos !== 'PUNCT' && inner.xpos !== 'POS')
        wording = mix(wording, hashes[position]!) >> 2
      if (position < head && ORDINAL.test(lower[position]!)) ordinal = hashes[position]!
      if (!isContent(inner) || content.length >= MOST_CONTENT) continue
      content.push(hashes[position]!)
      if (position < head) modifiers.push(hashes[position]!)
    }
    const nameWords: number[] = []
    let isTitled = false
    let title = 0
    if (form === Form.name) {
      const span = nameAround(words, phrase, head)
      for (let position = span.start; position < span.end; position++) {
        const shown = nameWords.length === 0 && position + 1 < span.end ? titleGender(lower[position]!) : undefined
        if (shown === undefined) nameWords.push(position)
        else isTitled ||= shown !== 'unknown'
        if (shown) title ||= hash(SOLE_TITLE.exec(lower[position]!)?.[1])
      }
    }
    const capitals =
      form === Form.name
        ? words.slice(start, end).filter((inner) => inner.upos !== 'DET' && /^\p{Lu}/u.test(inner.form))
        : []
    const initials =
      capitals.length > 1
        ? capitals
            .map((inner) => inner.form[0])
            .join('')
            .toLowerCase()
        : undefined
    const modification = bitsOf(head, MODIFIER_BITS)
    // A later conjunct plays the part of the first.
    const attached = word.deprel === 'conj' && word.head !== ROOT ? words[word.head]! : word
    const clause = clauseAbove(head)
    const quotation = firstEndingAfter(quotations, head)
    const voice = voiceOf(phrase.sentence, (quotations[quotation]?.start ?? Infinity) <= head ? quotation : NONE)
    const gender = codeOf(GENDERS, phrase.gender)
    const lemma = word.lemma?.toLowerCase() ?? lower[head]!
    const keys = isPronoun
      ? []
      : [
          lemma,
          ...nameWords
            .map((position) => lower[position]!)
            .filter((key) => key !== lemma)
            .slice(-3),
        ]
    const name = nameWords.map((position) => hashes[position]!)
    const fullName = name.reduce((all, part) => mix(all, part) >> 2, title)
    if (fullName) keys.push(`@${fullName}`)
    if (initials) keys.push(initials)
    if (!isPronoun && content.length > 1) keys.push(`=${wording}`)
    return {
      phrase,
      form,
      isPronoun,
      isReflexive: isPronoun && /sel(?:f|ves)$/.test(lower[head]!),
      gender,
      statedGender:
        phrase.gender !== 'neuter' && (form !== Form.name || isTitled || (known?.[mention] ?? NONE) !== NONE)
          ? gender
          : 0,
      number: codeOf(NUMBERS, phrase.number),
      type: codeOf(ENTITY_TYPES, phrase.type),
      headWord: hashes[head]!,
      headLemma: hash(lemma),
      headTag: hash(word.xpos),
      wording,
      content,
      modifiers,
      ordinal,
      name,
      title,
      fullName,
      initials: hash(initials),
      firstWord: hashes[start] ?? 0,
      lastWord: hashes[end - 1] ?? 0,
      wordBefore: start > sentence.start ? hashes[start - 1]! : 0,
      wordAfter: end < sentence.end ? hashes[end]! : 0,
      tagsAround: mix(hash(start > sentence.start ? words[start - 1]!.xpos : undefined), hash(words[end]?.xpos)) >> 2,
      modification,
      role: roleOf(attached.deprel, (modification & MODIFIER_BITS.cop!) !== 0),
      relation: hash(word.deprel),
      governor: word.head,
      governorLemma: hash(words[attached.head]?.lemma),
      clause,
      outerClause: clauseAbove(clause),
      governorFrame: bitsOf(word.head, FRAME_BITS) | (words[word.head]?.upos === 'ADJ' ? 128 : 0),
      isEmbedded: clause !== ROOT && words[clause]!.head !== ROOT,
      paragraph: sentence.paragraph,
      voice,
      quotedSpeaker: mentionAt.get(quotations[voice.quotation]?.speaker ?? NONE) ?? NONE,
      keys,
    }
  })
}
