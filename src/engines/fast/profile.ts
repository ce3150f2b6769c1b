import { attachmentOf, type Claims, claimsOf, Form, type Interpreter, isContent } from '../../discourse/claims.ts'
import { type DocumentContext, hashOf } from '../../discourse/context.ts'
import { wordsOfLabel } from '../../discourse/participants.ts'
import { type ParsedWord, ROOT } from '../../document/document.ts'
import { ENTITY_TYPES, GENDERS } from '../../document/entity.ts'
import { mix } from '../../learn/hash.ts'
import type { Phrase } from '../../mentions/phrase.ts'

/** A mention's claims, and what else the features read of it, as small integers and hashes. 0 means unknown or absent. */
export interface Profile extends Claims {
  readonly isPronoun: boolean
  readonly gender: number
  readonly number: number
  readonly type: number
  readonly headWord: number
  readonly headTag: number
  /** All its words but a leading determiner. */
  readonly wording: number
  /** Its open-class words and numbers before the head. */
  readonly modifiers: readonly number[]
  readonly initials: number
  readonly firstWord: number
  readonly lastWord: number
  readonly wordBefore: number
  readonly wordAfter: number
  readonly tagsAround: number
  /** A bit for each kind of modifier that the head has. */
  readonly modification: number
  readonly relation: number
  readonly governorLemma: number
  /** The predicate of its clause, and of the clause above that. */
  readonly clause: number
  readonly outerClause: number
  /** What sort of clauses its governor takes: the sign of "it" in "it is hard to say". */
  readonly governorFrame: number
  readonly isEmbedded: boolean
  /** The words of its speaker's label and of its addressee's. */
  readonly speakerName: readonly string[]
  readonly addresseeName: readonly string[]
  /** The hashes under which later mentions find it. */
  readonly keys: readonly number[]
}

const bitFor = (...relations: string[]): ReadonlyMap<string, number> =>
  new Map(relations.map((relation, bit) => [relation, 1 << bit]))

const MODIFIER_BITS = bitFor('amod', 'compound', 'nummod', 'nmod', 'acl', 'acl:relcl', 'appos', 'cop')
const FRAME_BITS = bitFor('ccomp', 'csubj', 'xcomp', 'advcl', 'cop', 'obj', 'advcl:relcl')
const MOST_MODIFIERS = 12

/** The number that features know a gender, a grammatical number or a type by. */
export const CODES: ReadonlyMap<string, number> = new Map(
  [GENDERS, ['singular', 'plural'], ENTITY_TYPES].flatMap((values) =>
    ['unknown', ...values].map((value, code) => [value, code] as const),
  ),
)

const NO_WORDS: readonly string[] = []

/** The capitals of a name that has several. */
function initialsOf(words: readonly ParsedWord[], { start, end }: Phrase): string | undefined {
  let initials = ''
  for (let word = start; word < end; word++)
    if (words[word]!.upos !== 'DET' && /^\p{Lu}/u.test(words[word]!.form)) initials += words[word]!.form[0]
  return initials.length > 1 ? initials.toLowerCase() : undefined
}

function keysOf({ form, lemma, name, content }: Claims, initials: number, wording: number): number[] {
  const keys = form <= Form.indefinitePronoun ? [] : [lemma]
  if (name) {
    const others = name.words.map(hashOf).filter((word) => word !== lemma)
    keys.push(...others.slice(-3), hashOf(`@${name.key}`))
  }
  if (initials) keys.push(initials)
  if (form > Form.indefinitePronoun && content.length > 1) keys.push(wording)
  return keys
}

function bitsOf({ document, tree }: DocumentContext, word: number, bits: ReadonlyMap<string, number>): number {
  let all = 0
  if (word !== ROOT) for (const child of tree.childrenOf(word)) all |= bits.get(document.words[child]!.deprel) ?? 0
  return all
}

function clauseAbove({ document: { words }, tree }: DocumentContext, word: number): number {
  let above = word === ROOT ? ROOT : words[word]!.head
  for (let steps = 0; above !== ROOT && steps < 12; steps++, above = words[above]!.head) {
    if (words[above]!.upos === 'VERB' || words[above]!.head === ROOT || tree.childOf(above, 'cop') !== undefined) break
  }
  return above
}

export function profilesOf(
  context: DocumentContext,
  phrases: readonly Phrase[],
  interpret: Interpreter,
  known?: ArrayLike<number>,
): Profile[] {
  const { document, hashes, speakers } = context
  const { words, sentences } = document
  const labels = new Map([...new Set(speakers)].map((speaker) => [speaker, wordsOfLabel(speaker)]))

  return claimsOf(context, phrases, interpret, known).map((claims): Profile => {
    const { phrase, form } = claims
    const { start, end, head } = phrase
    const word = words[head]!
    const sentence = sentences[phrase.sentence]!
    const modifiers: number[] = []
    let wording = 0
    for (let position = start; position < end; position++) {
      const inner = words[position]!
      if ((position > start || inner.upos !== 'DET') && inner.upos !== 'PUNCT' && inner.xpos !== 'POS')
        wording = mix(wording, hashes[position]!) >> 2
      if (position < head && isContent(inner) && modifiers.length < MOST_MODIFIERS) modifiers.push(hashes[position]!)
    }
    const initials = hashOf(form === Form.name ? initialsOf(words, phrase) : undefined)
    const clause = clauseAbove(context, head)
    const governor = attachmentOf(words, head).head
    // The claims are copied by name, since a spread takes much longer.
    return {
      index: claims.index,
      phrase,
      form,
      role: claims.role,
      name: claims.name,
      alias: claims.alias,
      kin: claims.kin,
      contrast: claims.contrast,
      statedGender: claims.statedGender,
      isReflexive: claims.isReflexive,
      lemma: claims.lemma,
      content: claims.content,
      paragraph: claims.paragraph,
      speaker: claims.speaker,
      isLabel: claims.isLabel,
      partner: claims.partner,
      addressee: claims.addressee,
      quotation: claims.quotation,
      utterance: claims.utterance,
      attribution: claims.attribution,
      governor: claims.governor,
      predicate: claims.predicate,
      possessed: claims.possessed,
      possessor: claims.possessor,
      relativeOf: claims.relativeOf,
      isPronoun: form <= Form.indefinitePronoun,
      gender: CODES.get(phrase.gender)!,
      number: CODES.get(phrase.number)!,
      type: CODES.get(phrase.type)!,
      headWord: hashes[head]!,
      headTag: hashOf(word.xpos),
      wording,
      modifiers,
      initials,
      firstWord: hashes[start] ?? 0,
      lastWord: hashes[end - 1] ?? 0,
      wordBefore: start > sentence.start ? hashes[start - 1]! : 0,
      wordAfter: end < sentence.end ? hashes[end]! : 0,
      tagsAround:
        mix(hashOf(start > sentence.start ? words[start - 1]!.xpos : undefined), hashOf(words[end]?.xpos)) >> 2,
      modification: bitsOf(context, head, MODIFIER_BITS),
      relation: hashOf(word.deprel),
      governorLemma: hashOf(governor === ROOT ? undefined : words[governor]!.lemma),
      clause,
      outerClause: clauseAbove(context, clause),
      governorFrame:
        bitsOf(context, word.head, FRAME_BITS) | (word.head !== ROOT && words[word.head]!.upos === 'ADJ' ? 128 : 0),
      isEmbedded: clause !== ROOT && words[clause]!.head !== ROOT,
      speakerName: labels.get(claims.speaker) ?? NO_WORDS,
      addresseeName: labels.get(claims.addressee) ?? NO_WORDS,
      keys: keysOf(claims, initials, wording),
    }
  })
}
