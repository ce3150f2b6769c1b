import type { ParsedDocument } from '../document/document.ts'
import type { EntityType, Gender, GrammaticalNumber, Mention, MentionKind } from '../document/entity.ts'

/** A mention with the attributes that its own words show. */
export interface Phrase extends Mention {
  /** As in Universal Dependencies: a coordination shares its head with its first conjunct. */
  readonly head: number
  readonly sentence: number
  readonly kind: MentionKind
  readonly type: EntityType
  readonly gender: Gender
  readonly number: GrammaticalNumber
  /** Grammatical person: 1 for "I" and "we", 2 for "you", else 3. */
  readonly person: 1 | 2 | 3
  /** True for "A and B" as a whole. */
  readonly coordinated: boolean
  /** For "her", where the engine can tell: true in "her claims", false in "teaches her French". */
  readonly possessive?: boolean | undefined
}

/** Makes a function that describes mentions of one document. Where a mention has no head, the tree gives it. */
export type Describer = (document: ParsedDocument) => (mention: Mention) => Phrase

/** The phrase with another type and gender. A spread would give it a shape of its own, which slows all that reads it. */
export function retyped(phrase: Phrase, type: EntityType, gender: Gender): Phrase {
  const { start, end, head, sentence, kind, number, person, coordinated } = phrase
  const plain = { start, end, head, sentence, kind, type, gender, number, person, coordinated }
  return Object.keys(phrase).every((field) => field in plain) ? plain : { ...phrase, type, gender }
}
