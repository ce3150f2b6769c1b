import { type Claims, Form, Role } from '../../discourse/claims.ts'
import type { DiscourseModel } from '../../discourse/discourse-model.ts'
import type { Name } from '../../discourse/name.ts'
import { NONE } from '../../document/document.ts'
import type { Profile } from './profile.ts'

// Each function sorts a pair, the anaphor first, into one of a few cases, which the features combine.

export function countShared<T>(a: readonly T[], b: readonly T[]): number {
  let shared = 0
  for (let index = 0; index < a.length; index++) if (b.includes(a[index]!)) shared++
  return shared
}

/** Nothing to compare (0 to 2), disjoint (3), overlapping (4), a within b (5), b within a (6), or equal (7). */
export function overlap<T>(a: readonly T[], b: readonly T[]): number {
  if (a.length === 0 || b.length === 0) return a.length > 0 ? 1 : b.length > 0 ? 2 : 0
  const shared = countShared(a, b)
  return shared === 0 ? 3 : 4 + Number(shared >= a.length) + 2 * Number(shared >= b.length)
}

/** Different (0), the same lemma (1), the same head (2), or the same wording (3). */
export function headMatch(a: Profile, b: Profile): number {
  if (a.wording === b.wording) return 3
  return a.headWord === b.headWord ? 2 : Number(a.lemma === b.lemma)
}

export function nameMatch({ name: a }: Claims, b: Name | undefined): number {
  if (!a || !b) return 0
  return (
    overlap(a.words, b.words) + 8 * Number(a.words[0] === b.words[0]) + 16 * Number(a.words.at(-1) === b.words.at(-1))
  )
}

export function isAcronym(a: Profile, b: Profile): boolean {
  return a.initials === b.headWord || b.initials === a.headWord
}

/** Either is unknown (0), they agree (1), or they clash (2). */
export function agreement(a: string | undefined, b: string | undefined, unknown?: string): number {
  return a === unknown || b === unknown ? 0 : a === b ? 1 : 2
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
export function speakerRelation(a: Profile, b: Profile, model: DiscourseModel): number {
  if (a.quotation === NONE && b.quotation === NONE) {
    if (a.speaker === undefined) return a.paragraph === b.paragraph ? 0 : 1
    if (a.speaker === b.speaker) return a.addressee === b.addressee ? 2 : 3
    return a.addressee === b.speaker ? 4 : 5
  }
  if (a.quotation === b.quotation) return 6
  const [own, other] = [model.mentionAt(a.attribution), model.mentionAt(b.attribution)]
  if (a.quotation === NONE) return other === a ? 7 : 8
  const speaker = model.entityOf(own)
  if (speaker === model.entityOf(b)) return b.quotation === NONE ? 9 : 10
  // The speaker may be named only after the quotation; its wording then stands in for its entity.
  const { hashes } = model.context
  if (b.quotation === NONE) return speaker ? 11 : own && hashes[a.attribution] === b.headWord ? 12 : 13
  if (!own || !other) return 14 + Math.min(a.paragraph - b.paragraph, 2)
  return (speaker ? speaker === model.entityOf(other) : hashes[a.attribution] === hashes[b.attribution]) ? 17 : 18
}

/** Whether one is a name, and that of the other's speaker (1) or addressee (2). */
export function namesParticipant(a: Profile, b: Profile): number {
  const { name } = a.form === Form.name ? a : b
  const { speaker, speakerName, addresseeName } = a.form === Form.name ? b : a
  if (speaker === undefined || !name) return 0
  return countShared(name.words, speakerName) > 0 ? 1 : countShared(name.words, addresseeName) > 0 ? 2 : 3
}
