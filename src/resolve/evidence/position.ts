import { Form, Role } from '../../discourse/claims.ts'
import { isAgreeingNeighbour, sharesVerb } from '../../discourse/clashes.ts'
import type { Evidence } from './note.ts'

export const salienceEvidence: Evidence = ({ claims }, { entity, antecedent }, note) => {
  const { latest } = entity
  note('entity size', Math.log(Math.min(entity.size, 20)))
  note('mentioned once', entity.size === 1)
  note('sentences since', Math.log1p(Math.min(claims.phrase.sentence - latest.phrase.sentence, 30)))
  note('same sentence', claims.phrase.sentence === latest.phrase.sentence)
  note('other paragraph', claims.paragraph !== latest.paragraph)
  note('was the subject', latest.role === Role.subject)
  note('was a modifier', antecedent.role === Role.compound)
  note('is a modifier', claims.role === Role.compound)
  note('is a predicate', claims.role === Role.predicate)
  note('antecedent is a pronoun', antecedent.phrase.kind === 'pronoun')
  note('has only pronouns', !entity.description)
  note('has a name', claims.phrase.kind === 'pronoun' && entity.names.length > 0)
}

export const syntaxEvidence: Evidence = (
  { claims, ownSubject, possessedReferent, counterpart, clauseSubject, governingSubject, possessors, model },
  { entity, antecedent },
  note,
) => {
  const { phrase } = claims
  const { latest } = entity
  const isApposed = model.context.document.words[phrase.head]!.deprel === 'appos'
  // A pronoun that is a verb's second subject often repeats the first ("Our friend, he called"), but an object cannot.
  const asPronoun = claims.role === Role.subject ? 'second subject' : 'same verb'
  note(phrase.kind === 'pronoun' ? asPronoun : 'same verb, no pronoun', sharesVerb(claims, entity))
  note('own subject', entity === ownSubject && (claims.isReflexive ? 1 : -1))
  note('its counterpart', entity === counterpart)
  const isPossessed = entity === possessedReferent
  note('is what it possesses', isPossessed)
  note("its clause's subject", entity === clauseSubject && claims.role === Role.possessor && !isPossessed)
  if (entity === governingSubject && !isPossessed && claims.form <= Form.she && isAgreeingNeighbour(claims, entity))
    note('governing subject, whose name shows no gender', entity.gender === 'unknown' && entity.names.length > 0)
  note('same role', claims.role === latest.role && claims.role <= Role.object)
  note('own possessor', claims.possessed === antecedent.phrase.head || (possessors.get(entity) ?? 0))
  note('apposition', isApposed && claims.governor === antecedent.phrase.head)
  note('inside the entity', phrase.kind !== 'pronoun' && phrase.end <= latest.phrase.end)
  note('same head word', phrase.head === latest.phrase.head)
}
