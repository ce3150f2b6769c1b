import { haveRivalModifiers } from '../../discourse/modifiers.ts'
import { NONE } from '../../document/document.ts'
import type { Evidence } from './note.ts'

const LEAST_POSSESSOR_SHARE = 0.1

const RIVAL_MODIFIERS = [
  ['another kind of it', 'compound'],
  ['another adjective', 'amod'],
  ['another complement', 'nmod'],
  ['another quantity', 'nummod'],
] as const

function shareOf(words: readonly number[], among: readonly number[]): number {
  let shared = 0
  for (const word of words) if (among.includes(word)) shared++
  return shared / (words.length || 1)
}

export const descriptionEvidence: Evidence = (
  { claims, possessors, model, pointedAt },
  { entity, antecedent },
  note,
) => {
  if (claims.phrase.kind === 'pronoun') return
  if (pointedAt) note('the former or the latter', model.entityOf(pointedAt) === entity ? 1 : -0.5)
  if (!entity.description) return
  const hasHead = entity.lemmas.includes(claims.lemma)
  const known = shareOf(claims.content, entity.content)
  note('same noun', hasHead)
  note('words it has had', known)
  note('same noun, new modifiers', hasHead && known < 1)
  if (hasHead && known < 1 && !claims.name) {
    const earlier = antecedent.lemma === claims.lemma ? antecedent.phrase : entity.description
    for (const [fact, relation] of RIVAL_MODIFIERS)
      note(fact, haveRivalModifiers(model.context, claims.phrase, earlier, relation))
  }
  const isRepeated = known === 1 && claims.content.length > 1 && claims.content.join() === antecedent.content.join()
  note('same wording', isRepeated)
  if (claims.phrase.coordinated && antecedent.phrase.coordinated)
    note(isRepeated ? 'same conjuncts' : 'other conjuncts', 1)
  note('other relative', !!claims.kin && !!entity.kin && claims.kin !== entity.kin)
  const possessor = model.entityOf(model.mentionAt(entity.possessor))
  if (possessor && claims.possessor !== NONE) {
    const isSame = possessors.get(possessor) ?? 0
    note('same possessor', hasHead && isSame)
    note('doubtful possessor', 1 - isSame)
    const isOther = isSame < LEAST_POSSESSOR_SHARE || [...possessors.values()].some((share) => share > isSame)
    note(claims.kin ? "another's relative" : 'other possessor', isOther && hasHead && possessor.names.length > 0)
  }
}
