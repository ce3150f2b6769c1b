import { type Claims, Form, Role } from '../../discourse/claims.ts'
import { sharesVerb } from '../../discourse/clashes.ts'
import type { EntityState } from '../../discourse/entity-state.ts'
import { relationOf } from '../../discourse/structure.ts'
import type { Anaphor } from '../options.ts'
import { differ } from './agreement.ts'
import type { Evidence } from './note.ts'

/** A heading supplies what a pronoun is about only until the section's own text has a subject that fits. */
function hasSubjectBelowHeading({ claims, structure, agreeing, ownSubject }: Anaphor): boolean {
  const { sectionOf, isHeading } = structure
  return agreeing.some((entity) => {
    const { role, phrase } = entity.latest
    const isBelow = !isHeading[phrase.sentence] && sectionOf[phrase.sentence] === sectionOf[claims.phrase.sentence]
    const isBarred = sharesVerb(claims, entity) || (entity === ownSubject && !claims.isReflexive)
    return isBelow && role === Role.subject && !isBarred
  })
}

/** Under "Mia Chen", "She" or "The engineer" may be her, but "the firm" or an object like "the doctor" is not. */
const mayTakeUpHeading = ({ phrase, role }: Claims, { type }: EntityState): boolean =>
  phrase.kind === 'pronoun' || (role === Role.subject && !differ(phrase.type, type))

export const structureEvidence: Evidence = (anaphor, { entity }, note) => {
  const { claims, structure } = anaphor
  // A name means the same under any heading.
  if (claims.name || claims.form <= Form.you) return
  const relation = relationOf(structure, entity.latest.phrase.sentence, claims.phrase.sentence)
  if (relation.ownHeading && mayTakeUpHeading(claims, entity))
    note(hasSubjectBelowHeading(anaphor) ? 'in its heading, above a subject' : 'in its heading', 1)
  note('in an outer heading', relation.outerHeading)
  note('in an outer section', relation.outerSection)
  note('in an ended section', relation.closedSection)
  note('in its row', relation.sameRow)
  note('in an ended row', relation.closedRow)
  note('in its list item', relation.sameItem)
  note('in an ended list item', relation.closedItem)
}
