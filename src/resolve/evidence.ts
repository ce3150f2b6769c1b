import type { Claims } from '../discourse/claims.ts'
import { genderClash, isContrasted, numberClash, personClash, pronounClash } from '../discourse/clashes.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import {
  addresseeMatch,
  attributionFit,
  isOwnListener,
  quotedSpeakerFit,
  speakerClash,
  speakerMatch,
} from '../discourse/participants.ts'
import { NONE } from '../document/document.ts'

/** A mention, and an earlier entity that it might join. */
export interface Case {
  readonly claims: Claims
  readonly entity: EntityState
  /** The best-scoring of the entity's mentions. */
  readonly antecedent: Claims
  /** The engine's odds for all those mentions together, against the anaphor's being new. */
  odds: number
  /** The probability that anaphor and antecedent are both mentions at all. */
  readonly probability: number
  /** The entity that utters the mention in a quotation. */
  readonly quotedSpeaker: EntityState | undefined
  /** The entity that the mention refers to if and only if it is reflexive. */
  readonly ownSubject: EntityState | undefined
  /** The probability that the entity is the mention's possessor: that of "its" in "its team". */
  readonly possession: number
}

export type Evidence = Readonly<Record<string, (each: Case) => number | boolean>>

/** An engine judges pairs of mentions. These judge a mention against all that is known of an entity. */
export const EVIDENCE: Evidence = {
  network: ({ odds }) => Math.log(odds),
  'doubtful mention': ({ probability }) => Math.log(probability),
  'entity size': ({ entity }) => Math.log(Math.min(entity.size, 20)),
  'other gender': ({ claims, entity }) => genderClash(claims, entity),
  'other pronouns': ({ claims, entity }) => pronounClash(claims, entity),
  'other number': ({ claims, entity }) => numberClash(claims, entity),
  contrast: ({ claims, entity, antecedent }) => isContrasted(claims, entity, antecedent),
  'other person': ({ claims, entity }) => personClash(claims, entity),
  'same verb': ({ claims, entity }) => claims.predicate !== NONE && claims.predicate === entity.predicate,
  'own subject': ({ claims, entity, ownSubject }) => entity === ownSubject && (claims.isReflexive ? 1 : -1),
  'quoted speaker': ({ claims, entity, quotedSpeaker }) => quotedSpeakerFit(claims, entity, quotedSpeaker),
  'speaker of the quotation': ({ claims, entity }) => attributionFit(claims, entity),
  'own listener': ({ claims, entity }) => isOwnListener(claims, entity),
  'own possessor': ({ claims, antecedent, possession }) => claims.possessed === antecedent.phrase.head || possession,
  'same speaker': ({ claims, entity }) => speakerMatch(claims, entity),
  'other speaker': ({ claims, entity }) => speakerClash(claims, entity),
  listener: ({ claims, entity }) => addresseeMatch(claims, entity),
}
