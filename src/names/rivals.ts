import type { ParsedDocument } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { Resolution } from '../resolve/engine.ts'

/** The other entities that a pronoun could have meant, by agreement alone. They tell the same of any engine. */
export interface Rivals {
  /** In its own sentence and the two before. */
  readonly nearby: number
  /** Those mentioned since its own entity last was. */
  readonly nearer: number
  readonly isSubject: boolean
  /** Since then, somebody else has been the subject of its sentence. A name's gender is only a guess. */
  readonly followsOtherPerson: boolean
}

const MOST_MENTIONS_BACK = 30
const MOST_SENTENCES_BACK = 2
const NO_RIVALS: Rivals = { nearby: 0, nearer: 0, isSubject: false, followsOtherPerson: false }

export const clash = (a: string, b: string): boolean => a !== b && a !== 'unknown' && b !== 'unknown'

function couldMean(pronoun: Phrase, { person, number, gender, type, end }: Phrase): boolean {
  if (person !== 3 || end > pronoun.start || clash(pronoun.number, number)) return false
  if (pronoun.number === 'plural') return number === 'plural'
  if (pronoun.gender === 'neuter') return type !== 'person' && type !== 'time'
  return (type === 'person' || type === 'animal') && !clash(pronoun.gender, gender)
}

export function rivalsOf({ words }: ParsedDocument, { phrases, linking }: Resolution, mention: number): Rivals {
  const pronoun = phrases[mention]!
  if (pronoun.kind !== 'pronoun' || pronoun.person !== 3) return NO_RIVALS
  const rivals = new Set<number>()
  let nearer: number | undefined
  let [isSubject, followsOtherPerson] = [false, false]
  for (let at = mention - 1; at >= Math.max(0, mention - MOST_MENTIONS_BACK); at--) {
    const [other, entity] = [phrases[at]!, linking.entityOf[at]!]
    if (other.sentence < pronoun.sentence - MOST_SENTENCES_BACK) break
    if (entity === linking.entityOf[mention]) {
      nearer ??= rivals.size
      continue
    }
    const leads = nearer === undefined && words[other.head]!.deprel.startsWith('nsubj')
    const isNamed = other.kind === 'name' && other.type === 'person' && pronoun.type === 'person'
    followsOtherPerson ||= leads && isNamed && other.sentence === pronoun.sentence
    if (!couldMean(pronoun, other)) continue
    rivals.add(entity)
    isSubject ||= leads
  }
  return { nearby: rivals.size, nearer: nearer ?? rivals.size, isSubject, followsOtherPerson }
}
