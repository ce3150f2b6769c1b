import { attachmentOf, type Claims, claimsOf, Form, type Interpreter, isContent } from '../../discourse/claims.ts'
import { type DocumentContext, hashOf } from '../../discourse/context.ts'
import { wordsOfLabel } from '../../discourse/participants.ts'
import { ROOT } from '../../document/document.ts'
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
const MOST_MODIFIERS = 12

/** The number that features know a gender, a grammatical number or a type by. */
export const CODES: ReadonlyMap<string, number> = new Map(
  [GENDERS, ['singular', 'plural'], ENTITY_TYPES].flatMap((values) =>
    ['unknown', ...values].map((value, code) => [value, code] as const),
  ),
)

export function profilesOf(
  context: DocumentContext,
  phrases: readonly Phrase[],
  interpret: Interpreter,
  known?: ArrayLike<number>,
): Profile[] {
  const { document, tree, hashes, speakers } = context
  const { words, sentences } = document
  const labels = new Map([...new Set(speakers)].map((speaker) => [speaker, wordsOfLabel(speaker)]))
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

  return claimsOf(context, phrases, interpret, known).map((claims): Profile => {
    const { phrase, form, name } = claims
    const { start, end, head } = phrase
    const word = words[head]!
    const sentence = sentences[phrase.sentence]!
    const isPronoun = form <= Form.indefinitePronoun
    const modifiers: number[] = []
    let wording = 0
    for (let position = start; position < end; position++) {
      const inner = words[position]!
      if ((position > start || inner.upos !== 'DET') && inner.upos !== 'PUNCT' && inner.xpos !== 'POS')
        wording = mix(wording, hashes[position]!) >> 2
      if (position < head && isContent(inner) && modifiers.length < MOST_MODIFIERS) modifiers.push(hashes[position]!)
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
    const clause = clauseAbove(head)
    const lemma = (word.lemma ?? word.form).toLowerCase()
    const keys = isPronoun ? [] : [lemma]
    if (name) keys.push(...name.words.filter((key) => key !== lemma).slice(-3), `@${name.key}`)
    if (initials) keys.push(initials)
    if (!isPronoun && claims.content.length > 1) keys.push(`=${wording}`)
    return {
      isPronoun,
      gender: CODES.get(phrase.gender)!,
      number: CODES.get(phrase.number)!,
      type: CODES.get(phrase.type)!,
      headWord: hashes[head]!,
      headTag: hashOf(word.xpos),
      wording,
      modifiers,
      initials: hashOf(initials),
      firstWord: hashes[start] ?? 0,
      lastWord: hashes[end - 1] ?? 0,
      wordBefore: start > sentence.start ? hashes[start - 1]! : 0,
      wordAfter: end < sentence.end ? hashes[end]! : 0,
      tagsAround:
        mix(hashOf(start > sentence.start ? words[start - 1]!.xpos : undefined), hashOf(words[end]?.xpos)) >> 2,
      modification: bitsOf(head, MODIFIER_BITS),
      relation: hashOf(word.deprel),
      governorLemma: hashOf(words[attachmentOf(words, head).head]?.lemma),
      clause,
      outerClause: clauseAbove(clause),
      governorFrame: bitsOf(word.head, FRAME_BITS) | (words[word.head]?.upos === 'ADJ' ? 128 : 0),
      isEmbedded: clause !== ROOT && words[clause]!.head !== ROOT,
      speakerName: labels.get(claims.speaker) ?? [],
      addresseeName: labels.get(claims.addressee) ?? [],
      keys,
      ...claims,
    }
  })
}
