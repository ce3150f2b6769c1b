import { NONE } from '../document/document.ts'
import { type Claims, Form } from './claims.ts'
import type { DocumentContext } from './context.ts'
import type { DiscourseModel } from './discourse-model.ts'
import type { EntityState } from './entity-state.ts'
import { agrees, compareNames } from './name-relation.ts'

// Who speaks and who is spoken to: in turns, by their labels, and in quotations, by what the narration says.

/** The speaker of the turn before a sentence's own, or for the first turn that of the next. */
export function interlocutorOf({ speakers, turnOf }: DocumentContext, sentence: number): string | undefined {
  return speakers[Math.abs(turnOf[sentence]! - 1)]
}

/** The words of a speaker's label in lower case: `ann` and `lee` for "AnnLee". */
export function wordsOfLabel(label = ''): string[] {
  return label.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).flatMap((word) => word.toLowerCase() || [])
}

/** The labelled speaker whose own words a mention is. A quotation is somebody else's. */
export function uttererOf(claims: Claims | undefined): string | undefined {
  return claims?.quotation === NONE ? claims.speaker : undefined
}

export function speakerMatch(claims: Claims, { speaker }: EntityState): boolean {
  return claims.form === Form.i && speaker !== undefined && uttererOf(claims) === speaker
}

export function addresseeMatch({ form, quotation, speaker, addressee }: Claims, entity: EntityState): boolean {
  return form === Form.you && quotation === NONE && speaker !== undefined && !!addressee && addressee === entity.speaker
}

/** A speaker's "I" is not another's, nor anyone whom that speaker has called "you". */
export function speakerClash(claims: Claims, { speaker, lastAsYou }: EntityState): boolean {
  const utterer = uttererOf(claims)
  if (utterer === undefined) return false
  if (claims.form === Form.you) return speaker === utterer
  return claims.form === Form.i && (speaker ? speaker !== utterer : uttererOf(lastAsYou) === utterer)
}

/** Nobody is both "I" and "you" in one breath. This needs no speaker to be known. */
export function isOwnListener({ form, utterance }: Claims, { lastAsI, lastAsYou }: EntityState): boolean {
  return (form === Form.i ? lastAsYou : form === Form.you ? lastAsI : undefined)?.utterance === utterance
}

/** The entity that utters a quoted mention. A speaker who is named only after the quotation is known by that name. */
export function quotedSpeakerOf(
  model: DiscourseModel,
  { attribution }: Pick<Claims, 'attribution'>,
): EntityState | undefined {
  const speaker = model.mentionAt(attribution)
  return model.entityOf(speaker) ?? model.entityOf(model.holderOf(speaker?.name))
}

/** In a quotation "I" is the speaker, and "you" is not. */
export function quotedSpeakerFit({ form }: Claims, entity: EntityState, speaker: EntityState | undefined): number {
  if (!speaker) return 0
  if (form === Form.i) return entity === speaker ? 1 : -1
  return form === Form.you && entity === speaker ? -1 : 0
}

/** A speaker who is named after a quotation is its "I", and not its "you". */
export function attributionFit({ phrase: { head } }: Claims, { lastAsI, lastAsYou }: EntityState): number {
  return Number(lastAsI?.attribution === head) - Number(lastAsYou?.attribution === head)
}

/** 1 if "I" or "you" goes with a name that is its speaker's or addressee's label, and -1 if with the other's. */
export function labelFit(claims: Claims, { nameWords, lastAsI, lastAsYou }: EntityState): number {
  const { form, name } = claims
  const fit = (pronoun: Claims | undefined, words: readonly string[]): number => {
    if (uttererOf(pronoun) === undefined || words.length === 0) return 0
    const isNamed = (label?: string): number => Number(wordsOfLabel(label).some((word) => words.includes(word)))
    return (isNamed(pronoun!.speaker) - isNamed(pronoun!.addressee)) * (pronoun!.form === Form.i ? 1 : -1)
  }
  if (form === Form.i || form === Form.you) return fit(claims, nameWords)
  return name ? fit(lastAsI ?? lastAsYou, name.words) : 0
}

/** Whether a quoted "I" is said by someone, not yet read, who has another name or gender than the entity. */
export function isOtherQuotedSpeaker(model: DiscourseModel, claims: Claims, entity: EntityState): boolean {
  const speaker = claims.form === Form.i ? model.mentionAt(claims.attribution) : undefined
  if (!speaker || model.entityOf(speaker)) return false
  const { name, phrase } = speaker
  if (phrase.gender !== 'unknown' && entity.gender !== 'unknown' && phrase.gender !== entity.gender) return true
  return !!name && entity.names.length > 0 && !entity.names.some((other) => agrees(compareNames(name, other.name)))
}

const MOST_QUOTATIONS_BACK = 4

/** The last other speaker of a quotation in the paragraphs just before, or else the one who answers. */
export function quotedAddresseeOf(model: DiscourseModel, claims: Claims): EntityState | undefined {
  const { quotation, paragraph } = claims
  if (quotation === NONE) return undefined
  const { document, sentenceOf } = model.context
  const own = quotedSpeakerOf(model, claims)
  const before = document.quotations.slice(Math.max(0, quotation - MOST_QUOTATIONS_BACK), quotation).reverse()
  for (const { start, speaker = NONE } of [...before, ...document.quotations.slice(quotation + 1, quotation + 3)]) {
    const distance = Math.abs(paragraph - document.sentences[sentenceOf[start]!]!.paragraph)
    const other = distance <= 2 && speaker !== claims.attribution && quotedSpeakerOf(model, { attribution: speaker })
    if (other && other !== own) return other
  }
  return undefined
}
