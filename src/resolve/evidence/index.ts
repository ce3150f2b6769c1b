import { agreementEvidence } from './agreement.ts'
import { descriptionEvidence } from './descriptions.ts'
import { followUpEvidence } from './follow-ups.ts'
import { nameEvidence } from './names.ts'
import type { Evidence, Note } from './note.ts'
import { salienceEvidence, syntaxEvidence } from './position.ts'
import { pooledOf, scoreEvidence } from './scores.ts'
import { speakerEvidence, thirdPersonEvidence } from './speakers.ts'
import { structureEvidence } from './structure.ts'

/** The facts that may overrule the engine: for a link if 1, and against it if -1. */
export const DECISIVE = new Map(
  Object.entries({
    'stated alias': 1,
    'the former or the latter': 1,
    'same conjuncts': 1,
    'name: acronym': 1,
    'name: short form': 1,
    'personal name: nickname': 1,
    'same verb': -1,
    'its counterpart': -1,
    'is what it possesses': -1,
    'other possessor': -1,
    'another kind of it': -1,
    "another's relative": -1,
    'has another surname': -1,
    "a stranger's name": -1,
    'its family': -1,
    'name: other number': -1,
    'personal name: other title': -1,
    'personal name: other given name': -1,
  }).map(([fact, sign]) => [fact, { sign, despite: `${fact}, despite the scores` }]),
)

/**
 * An engine judges pairs of mentions. This judges a mention against all that is known of an entity. A decisive fact
 * comes with a second one, which grows with the engine's disagreement, so that its weight can cancel that.
 */
export const evidence: Evidence = (anaphor, option, note) => {
  const weigh: Note = (fact, value) => {
    if (!value) return
    note(fact, value)
    const decisive = DECISIVE.get(fact)
    if (decisive && Number(value) > 0) note(decisive.despite, Math.max(0, -decisive.sign * pooledOf(option)) / 4)
  }
  scoreEvidence(anaphor, option, note)
  salienceEvidence(anaphor, option, note)
  agreementEvidence(anaphor, option, note)
  // Only these three kinds have decisive facts.
  syntaxEvidence(anaphor, option, weigh)
  descriptionEvidence(anaphor, option, weigh)
  nameEvidence(anaphor, option, weigh)
  speakerEvidence(anaphor, option, note)
  thirdPersonEvidence(anaphor, option, note)
  followUpEvidence(anaphor, option, note)
  structureEvidence(anaphor, option, note)
}
