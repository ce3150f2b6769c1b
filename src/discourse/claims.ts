import { indexAt, NONE, type ParsedWord, ROOT } from '../document/document.ts'
import type { Gender } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { type Place, placeOf } from './binding.ts'
import { type DocumentContext, hashOf } from './context.ts'
import type { Name } from './name.ts'

/** The forms of mention, the pronouns first. Stored models depend on these numbers, and on those of `Role`. */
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

/** The claims that rest on word lists, and so may differ between versions of a model. */
export interface Interpretation {
  readonly name: Name | undefined
  /** Equal for two mentions that the text has said are the same, as by an acronym in brackets; else `NONE`. */
  readonly alias?: number
  /** The relative that it describes: `mother` for "her mum". */
  readonly kin?: string | undefined
  /** A word that sets it apart from others of its kind: "another", "second", "left". */
  readonly contrast: string | undefined
  /** A gender that is stated, and not guessed from a first name. */
  readonly statedGender: Gender
  readonly isReflexive: boolean
  /** Whom its turn is spoken to. */
  readonly addressee: string | undefined
}

/** `isKnown` says that the caller has given the mention its attributes. */
export type Interpreter = (context: DocumentContext) => (phrase: Phrase, isKnown: boolean) => Interpretation

/** What one mention says of its referent, and where it stands. */
export interface Claims extends Interpretation {
  /** Its position among the document's mentions. */
  readonly index: number
  readonly phrase: Phrase
  readonly alias: number
  readonly kin: string | undefined
  readonly form: number
  readonly role: number
  /** Its head's lemma and its open-class words, by `hashOf`. */
  readonly lemma: number
  readonly content: readonly number[]
  readonly paragraph: number
  /** Who speaks its turn, where turns are labelled. */
  readonly speaker: string | undefined
  /** Whether it is that label. */
  readonly isLabel: boolean
  /** In a talk between just two, the other one. */
  readonly partner: string | undefined
  /** The quotation that it is in, or `NONE`. */
  readonly quotation: number
  /** Shared by the mentions that one person utters in one go: in a quotation, or else in a paragraph of a turn. */
  readonly utterance: number
  /** The word that names the speaker of its quotation, or `NONE`. */
  readonly attribution: number
  /** The word that its head depends on. */
  readonly governor: number
  /** The verb that it is an argument of, where a second mention of its referent would have to be reflexive. */
  readonly predicate: number
  /** The word that it is the possessor of, and the head of its own possessor, or `NONE`. */
  readonly possessed: number
  readonly possessor: number
  /** For "my sister" in a labelled turn: its speaker. */
  readonly relativeOf: string | undefined
}

const MOST_CONTENT = 12

export const isContent = ({ upos }: ParsedWord): boolean =>
  upos === 'NOUN' || upos === 'PROPN' || upos === 'ADJ' || upos === 'NUM' || upos === 'VERB' || upos === 'X'

function formOf({ document: { words }, tree }: DocumentContext, phrase: Phrase): number {
  const word = words[phrase.head]!
  if (phrase.coordinated) return Form.coordination
  if (phrase.kind === 'name') return Form.name
  if (phrase.kind === 'pronoun') {
    const family = pronounOf(word.form, word.upos)?.family as keyof typeof Form | undefined
    if (family) return Form[family]
    return word.upos === 'ADV' ? Form.locative : /^th/i.test(word.form) ? Form.demonstrative : Form.indefinitePronoun
  }
  if (tree.childOf(phrase.head, 'nmod:poss') !== undefined) return Form.possessed
  const article = tree.childOf(phrase.head, 'det')
  if (article === undefined) return Form.bare
  const determiner = words[article]!.form.toLowerCase()
  return determiner === 'the' ? Form.definite : determiner.startsWith('th') ? Form.pointing : Form.indefinite
}

/** The word whose place in the sentence a word has: a later conjunct plays the part of the first. */
export function attachmentOf(words: readonly ParsedWord[], word: number): ParsedWord {
  const { deprel, head } = words[word]!
  return words[deprel === 'conj' && head !== ROOT ? head : word]!
}

function roleOf({ document: { words }, tree }: DocumentContext, head: number, { deprel }: Place): number {
  const relation = deprel === 'conj' ? attachmentOf(words, head).deprel : deprel
  if (relation.startsWith('nsubj') || relation === 'expl') return Role.subject
  if (relation === 'obj' || relation === 'iobj') return Role.object
  if (relation === 'nmod:poss') return Role.possessor
  if (relation.startsWith('obl')) return Role.oblique
  if (relation.startsWith('nmod')) return Role.modifier
  if (relation === 'compound') return Role.compound
  return tree.childOf(head, 'cop') === undefined ? Role.other : Role.predicate
}

/** `known` has, for each phrase, the caller's entity or `NONE`. */
export function claimsOf(
  context: DocumentContext,
  phrases: readonly Phrase[],
  interpreter: Interpreter,
  known?: ArrayLike<number>,
): Claims[] {
  const { words, sentences, quotations } = context.document
  const interpret = interpreter(context)
  const labels = context.document.structure?.labels ?? []
  const areTwo = new Set(context.speakers.filter(Boolean)).size === 2
  return phrases.map((phrase, index) => {
    const isKnown = (known?.[index] ?? NONE) !== NONE
    const { name, alias = NONE, kin, contrast, statedGender, isReflexive, addressee } = interpret(phrase, isKnown)
    const { form, lemma, start } = words[phrase.head]!
    const place = placeOf(words, phrase)
    const { deprel, head: governor } = place
    const { paragraph, speaker } = sentences[phrase.sentence]!
    const quotation = context.quotationOf[phrase.head]!
    const isArgument = !isReflexive && /^(?:nsubj|obj|iobj)/.test(deprel) && words[governor]?.upos === 'VERB'
    const possessor = phrase.coordinated ? NONE : (context.tree.childOf(phrase.head, 'nmod:poss') ?? NONE)
    const content: number[] = []
    for (let word = phrase.start; word < phrase.end && content.length < MOST_CONTENT; word++)
      if (isContent(words[word]!)) content.push(context.hashes[word]!)
    return {
      index,
      phrase,
      form: formOf(context, phrase),
      role: roleOf(context, phrase.head, place),
      name,
      alias,
      kin,
      contrast,
      statedGender,
      isReflexive,
      lemma: hashOf((lemma ?? form).toLowerCase()),
      content,
      paragraph,
      speaker,
      isLabel: indexAt(labels, start) !== NONE,
      partner: areTwo ? addressee : undefined,
      addressee,
      quotation,
      utterance: quotation === NONE ? context.turnOf[phrase.sentence]! + paragraph : -1 - quotation,
      attribution: quotation === NONE ? NONE : (quotations[quotation]!.speaker ?? NONE),
      governor,
      predicate: isArgument ? governor : NONE,
      possessed: deprel === 'nmod:poss' ? governor : NONE,
      possessor,
      relativeOf: kin && quotation === NONE && words[possessor]?.form.toLowerCase() === 'my' ? speaker : undefined,
    }
  })
}
