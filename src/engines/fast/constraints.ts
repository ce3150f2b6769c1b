import { NONE } from '../../document/document.ts'
import type { Discourse } from '../../resolve/loop.ts'
import { agreement, countShared } from './comparisons.ts'
import type { EntityState } from './entity-state.ts'
import { Form, type Profile } from './profile.ts'

// Training documents are too short to teach these, and over a book one such link merges two characters for good.

const bitsOf = (...forms: number[]): number => forms.reduce((bits, form) => bits | (1 << form), 0)
const ONE_PERSON = bitsOf(Form.i, Form.he, Form.she)
const SEVERAL = bitsOf(Form.we, Form.they)

const clash = (a: number, b: number): boolean => agreement(a, b) === 2

/** Two full names with one part in common and the other different: "Anne Elliot" and "Walter Elliot". */
function areNamesakes(a: readonly number[], b: readonly number[]): boolean {
  return a.length === 2 && b.length === 2 && (a[0] === b[0]) !== (a[1] === b[1])
}

function isOtherPerson(a: Profile, b: Profile, entity: EntityState): boolean {
  if (!entity.isNamedPerson || a.phrase.type !== 'person' || a.name.length === 0) return false
  // One sentence can equate any two names: "Samuel Clemens, or Mark Twain".
  if (a.phrase.sentence === b.phrase.sentence && a.governor === b.phrase.head) return false
  if (clash(a.title, entity.title) || areNamesakes(a.name, entity.name)) return true
  // A name of one word may be a surname that only looks like a first name.
  const areFirm = (a.statedGender || a.name.length > 1) && (entity.statedGender || entity.name.length > 1)
  const isOtherGender = Boolean(areFirm) && clash(a.gender, entity.gender)
  return isOtherGender || countShared(a.name, entity.nameWords) === 0
}

function isOtherNumber({ form }: Profile, entity: EntityState): boolean {
  if (bitsOf(form) & SEVERAL) return (entity.forms & ONE_PERSON) !== 0 || (entity.gender !== 0 && entity.isNamedPerson)
  return (bitsOf(form) & ONE_PERSON) !== 0 && (entity.forms & SEVERAL) !== 0
}

/** Whether a mention contradicts an entity, or that entity's mention `b`, so plainly that no score should join them. */
export function contradicts(a: Profile, b: Profile, entity: EntityState, latest: Profile): boolean {
  if (a.phrase.head === latest.phrase.head || clash(a.statedGender, entity.statedGender)) return true
  if (!a.isPronoun) return isOtherPerson(a, b, entity) || clash(a.ordinal, b.ordinal)
  const isOtherSpeaker = a.form === Form.i && a.voice.quotation === NONE && clash(a.voice.speaker, entity.speaker)
  const isOtherGender = entity.isNamedPerson && clash(a.gender, entity.gender)
  return isOtherSpeaker || isOtherGender || isOtherNumber(a, entity)
}

const SPEAKER_BONUS = 4

/** Added to the score of linking a quoted "I" with the phrase that says who speaks it, or with that speaker's entity. */
export function speakerBonus(
  anaphor: number,
  antecedent: number,
  profiles: readonly Profile[],
  { entityOf }: Discourse,
): number {
  const a = profiles[anaphor]!
  const b = profiles[antecedent]!
  const namesSpeaker = b.form === Form.i && b.quotedSpeaker === anaphor
  const isSpeaker = a.form === Form.i && a.quotedSpeaker !== NONE && entityOf[a.quotedSpeaker] === entityOf[antecedent]
  return namesSpeaker || isSpeaker ? SPEAKER_BONUS : 0
}

/** A person who has been called by this very name before is one of those who were. */
export function narrowedByName(
  a: Profile,
  candidates: readonly number[],
  profiles: readonly Profile[],
): readonly number[] {
  if (a.fullName === 0 || a.phrase.type !== 'person') return candidates
  const namesakes = candidates.filter((candidate) => profiles[candidate]!.fullName === a.fullName)
  return namesakes.length > 0 ? namesakes : candidates
}
