import type { AnnotatedDocument } from '../document/entity.ts'
import { anchor } from '../formats/anchoring.ts'
import { hashString } from '../learn/hash.ts'
import { seededRandom, shuffled } from '../learn/random.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { rangesOf } from './phrase-ranges.ts'

/** A pronoun after one of these is a subject. Elsewhere its case cannot be told, and the problem is left out. */
const BEFORE_SUBJECT =
  /(?:[,.;]|\b(?:because|so|since|as|but|and|while|when|that|(?:al)?though|if|until|therefore)) +$/i
const OCCUPATIONS = `architect barber butcher carpenter clerk dancer dentist dietitian electrician firefighter florist
  hairdresser housekeeper intern janitor journalist mayor mechanic midwife nanny nurse painter pharmacist physicist pilot
  plumber programmer secretary senator soldier stylist surgeon teacher therapist trucker typist welder`.split(/\s+/)
const OCCUPATION_SHARE = 0.6

interface Problem {
  readonly id: string
  /** The text before and after the place of the pronoun. */
  readonly before: string
  readonly after: string
  readonly right: string
  readonly wrong: string
}

/** Occupations in place of the names, for men and women alike, so that the answer never follows a stereotype. */
function withOccupations(problem: Problem, [first, second]: readonly string[]): Problem {
  const rename = (text: string): string =>
    text
      .replaceAll(problem.right, `the ${first}`)
      .replaceAll(problem.wrong, `the ${second}`)
      .replace(/(?<=^|\. +)the\b/g, 'The')
  return { ...problem, before: rename(problem.before), after: rename(problem.after), right: first!, wrong: second! }
}

function documentOf(problem: Problem, forms: readonly string[], file: string): AnnotatedDocument[] {
  const { id, before, right, wrong } = problem
  const isPossessive = /^ ?'s /.test(problem.after)
  if (!isPossessive && !BEFORE_SUBJECT.test(before)) return []
  const form = forms[Number(isPossessive)]!
  const pronoun = /\. +$/.test(before) ? form[0]!.toUpperCase() + form.slice(1) : form
  const [named, other] = [rangesOf(right, before), rangesOf(wrong, before)]
  if (named.length === 0 || other.length === 0 || right.includes(wrong) || wrong.includes(right)) return []
  const entities = [
    { id: 'pronoun', mentions: [...named, { start: before.length, end: before.length + pronoun.length }] },
    { id: 'other', mentions: other },
  ]
  const text = before + pronoun + problem.after.replace(/^ ?'s /, ' ')
  return [anchor({ id, text, source: { format: 'winogrande', file } }, entities, { file })]
}

/** WinoGrande (Sakaguchi et al., 2020) has a candidate in each problem's gap. This puts a pronoun there. */
export async function readWinoGrande(text: string, file: string): Promise<AnnotatedDocument[]> {
  const { lexicon } = (await loadAnalysis()).syntax
  return text.split(/\r?\n/).flatMap((row) => {
    const [index, opening = '', after = '', label, ...candidates] = row.split('\t')
    const right = candidates.find((candidate) => opening.endsWith(candidate))
    const wrong = candidates.find((candidate) => candidate !== right)
    if (label !== '1' || !right || !wrong) return []
    const before = opening.slice(0, -right.length).replace(/\b(?:the|their|his|her|my) $/i, '')
    const problem = { id: `winogrande-${index}`, before, after, right, wrong }
    const femaleShare = /^\p{Lu}/u.test(right) ? lexicon.femaleShareOf(right.toLowerCase()) : undefined
    if (femaleShare === undefined) {
      const isPlural =
        /^ (?:are|were|have)\b/.test(after) || (/[^s]s$/.test(right) && !/^ (?:is|was|has)\b/.test(after))
      return documentOf(problem, isPlural ? ['they', 'their'] : ['it', 'its'], file)
    }
    const random = seededRandom(hashString(problem.id))
    const told = random() < OCCUPATION_SHARE ? withOccupations(problem, shuffled(OCCUPATIONS, random)) : problem
    return documentOf(told, femaleShare > 0.5 ? ['she', 'her'] : ['he', 'his'], file)
  })
}
