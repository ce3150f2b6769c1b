import { type Claims, Form } from '../discourse/claims.ts'
import type { DiscourseModel } from '../discourse/discourse-model.ts'
import { askedAbout } from '../discourse/follow-ups.ts'
import { agrees, compareNames, nameKeysOf } from '../discourse/name-relation.ts'
import { formerOrLatter } from '../discourse/pairs.ts'
import { quotedAddresseeOf, quotedSpeakerOf, uttererOf, wordsOfLabel } from '../discourse/participants.ts'
import type { DocumentStructure } from '../discourse/structure.ts'
import { NONE } from '../document/document.ts'
import { windowAndIndex } from './candidates.ts'
import type { Discourse } from './loop.ts'
import type { PairScore } from './options.ts'

/** Makes a function, for one pass over a document, that gives the candidates which the engine may have passed over. */
export type Recall = (
  model: DiscourseModel,
  structure: DocumentStructure,
) => (claims: Claims, discourse: Discourse) => PairScore[]

const ENTITIES_PER_KEY = 3

/** Those that the facts point to: by a name, an alias, a speaker, a question, a heading or a row. They come without a score. */
export const recall: Recall = (model, { sectionOf, isHeading, rowOf }) => {
  function keysOf(claims: Claims, isQuery: boolean): string[] {
    const { form, name, alias, addressee, phrase } = claims
    const keys = name ? nameKeysOf(name) : []
    if (alias !== NONE) keys.push(`alias ${alias}`)
    const utterer = uttererOf(claims)
    const label = form === Form.i ? utterer : form === Form.you && utterer !== undefined ? addressee : undefined
    if (label !== undefined) keys.push(`I ${label}`, ...(isQuery ? wordsOfLabel(label) : []))
    const isThirdPerson = form >= Form.he && form <= Form.they
    if (isQuery ? isThirdPerson : isHeading[phrase.sentence]) keys.push(`heading ${sectionOf[phrase.sentence]}`)
    if (rowOf[phrase.sentence] !== NONE && (isThirdPerson || !isQuery)) keys.push(`row ${rowOf[phrase.sentence]}`)
    return keys
  }
  const filed = windowAndIndex({
    window: () => 0,
    keysOf: (mention) => keysOf(model.claims[mention]!, false),
    queriesOf: (mention) => keysOf(model.claims[mention]!, true),
    perKey: ENTITIES_PER_KEY,
  })
  return (claims, discourse) => {
    const { form, name, alias, index } = claims
    const found: PairScore[] = []
    const add = (other: Claims | undefined): void => {
      if (other) found.push({ antecedent: other.index, score: -Infinity })
    }
    add(model.holderOf(name))
    add(formerOrLatter(model, claims))
    for (const other of askedAbout(model, claims)) add(other)
    if (form === Form.i) add(quotedSpeakerOf(model, claims)?.latest)
    if (form === Form.you) add(quotedAddresseeOf(model, claims)?.latest)
    for (const mention of filed(index, discourse)) {
      const other = model.claims[mention]!
      if (!name || (alias !== NONE && alias === other.alias) || (other.name && agrees(compareNames(name, other.name))))
        add(other)
    }
    return found
  }
}
