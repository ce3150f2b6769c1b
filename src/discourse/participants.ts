import { NONE } from '../document/document.ts'
import { type Claims, Form } from './claims.ts'
import type { DocumentContext } from './context.ts'
import type { DiscourseModel } from './discourse-model.ts'
import type { EntityState } from './entity-state.ts'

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
export function quotedSpeakerOf(model: DiscourseModel, { attribution }: Claims): EntityState | undefined {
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
