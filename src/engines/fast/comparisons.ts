import { NONE } from '../../document/document.ts'
import type { Discourse } from '../../resolve/loop.ts'
import { Form, type Profile, Role } from './profile.ts'

// Each function sorts a pair, the anaphor first, into one of a few cases, which the features combine.

export function countShared(a: readonly number[], b: readonly number[]): number {
  let shared = 0
  for (let index = 0; index < a.length; index++) if (b.includes(a[index]!)) shared++
  return shared
}

/** Nothing to compare (0 to 2), disjoint (3), overlapping (4), a within b (5), b within a (6), or equal (7). */
export function overlap(a: readonly number[], b: readonly number[]): number {
  if (a.length === 0 || b.length === 0) return a.length > 0 ? 1 : b.length > 0 ? 2 : 0
  const shared = countShared(a, b)
  return shared === 0 ? 3 : 4 + Number(shared >= a.length) + 2 * Number(shared >= b.length)
}

/** Different (0), the same lemma (1), the same head (2), or the same wording (3). */
export function headMatch(a: Profile, b: Profile): number {
  if (a.wording === b.wording) return 3
  return a.headWord === b.headWord ? 2 : Number(a.headLemma === b.headLemma)
}

export function nameMatch(a: Profile, name: readonly number[]): number {
  if (a.name.length === 0 || name.length === 0) return 0
  return overlap(a.name, name) + 8 * Number(a.name[0] === name[0]) + 16 * Number(a.name.at(-1) === name.at(-1))
}

export function isAcronym(a: Profile, b: Profile): boolean {
  return a.initials === b.headWord || b.initials === a.headWord
}

/** Either is unknown (0), they agree (1), or they clash (2). */
export function agreement(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a === b ? 1 : 2
}

export const DEPENDS_ON_ANTECEDENT = 3
export const GOVERNS_ANTECEDENT = 4

/** How two mentions of one sentence stand in its tree; 0 for different sentences. */
export function configuration(a: Profile, b: Profile): number {
  if (a.phrase.sentence !== b.phrase.sentence) return 0
  if (a.phrase.end <= b.phrase.end) return a.governor === b.phrase.head ? 1 : 2
  if (a.governor === b.phrase.head) return DEPENDS_ON_ANTECEDENT
  if (b.governor === a.phrase.head) return GOVERNS_ANTECEDENT
  const subject = b.role === Role.subject ? 1 : 0
  if (a.governor === b.governor) return 5 + subject
  if (a.clause === b.clause) return 7 + subject
  if (a.outerClause === b.clause) return 9 + subject
  if (b.outerClause === a.clause) return 11 + subject
  return 13 + subject
}

/** Whether the two are uttered by one person, or one of them names who utters the other. */
export function voiceRelation(
  anaphor: number,
  antecedent: number,
  profiles: readonly Profile[],
  { entityOf }: Discourse,
): number {
  const a = profiles[anaphor]!
  const b = profiles[antecedent]!
  if (a.voice.quotation === NONE && b.voice.quotation === NONE) {
    if (a.voice.speaker === 0) return a.paragraph === b.paragraph ? 0 : 1
    if (a.voice.speaker === b.voice.speaker) return a.voice.addressee === b.voice.addressee ? 2 : 3
    return a.voice.addressee === b.voice.speaker ? 4 : 5
  }
  if (a.voice.quotation === b.voice.quotation) return 6
  if (a.voice.quotation === NONE) return b.quotedSpeaker === anaphor ? 7 : 8
  const speaker = entityOf[a.quotedSpeaker] ?? NONE
  if (speaker === entityOf[antecedent]) return b.voice.quotation === NONE ? 9 : 10
  // The speaker may be named only after the quotation; its wording then stands in for its entity.
  const later = speaker === NONE ? profiles[a.quotedSpeaker] : undefined
  if (b.voice.quotation === NONE) return speaker !== NONE ? 11 : later?.headWord === b.headWord ? 12 : 13
  if (a.quotedSpeaker === NONE || b.quotedSpeaker === NONE) return 14 + Math.min(a.paragraph - b.paragraph, 2)
  const isSame = later ? later.headWord === profiles[b.quotedSpeaker]!.headWord : speaker === entityOf[b.quotedSpeaker]
  return isSame ? 17 : 18
}

/** Whether one is a name, and that of the other's speaker (1) or addressee (2). */
export function namesParticipant(a: Profile, b: Profile): number {
  const named = a.form === Form.name ? a : b
  const { voice } = named === a ? b : a
  if (voice.speaker === 0 || named.name.length === 0) return 0
  return countShared(named.name, voice.speakerName) > 0 ? 1 : countShared(named.name, voice.addresseeName) > 0 ? 2 : 3
}
