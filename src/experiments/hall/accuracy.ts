import { textOf } from '../../document/document.ts'
import type { Link } from '../../resolve/loop.ts'
import { type Tuning, tune } from '../../resolve/tuner.ts'
import { fractionOf } from '../../score/counts.ts'
import { type Exercise, type Key, solve } from '../../train/bayes/example.ts'
import type { Sample } from './corpus.ts'

export const ERROR_KINDS = ['spurious', 'missed', 'wrongClass'] as const
export type ErrorKind = (typeof ERROR_KINDS)[number]

/** What came of one decision, made with the key's classes for everything before it. */
export type Verdict = 'rightlyNew' | 'rightlyLinked' | ErrorKind

export function verdictOf({ anaphoric, classOf }: Key, phrase: number, link: Link | undefined): Verdict {
  if (!anaphoric[phrase]) return link ? 'spurious' : 'rightlyNew'
  if (!link) return 'missed'
  return classOf[link.antecedent] === classOf[phrase] ? 'rightlyLinked' : 'wrongClass'
}

export type VerdictCounts = Record<Verdict, number>

export function countVerdicts(verdicts: readonly Verdict[]): VerdictCounts {
  const counts = { rightlyNew: 0, rightlyLinked: 0, spurious: 0, missed: 0, wrongClass: 0 }
  for (const verdict of verdicts) counts[verdict]++
  return counts
}

/** Hall's fourth metric, over all phrases and over those that do and do not refer back. */
export interface Accuracy {
  readonly all: number
  readonly anaphoric: number
  readonly new: number
}

export function accuracyOf({ rightlyNew, rightlyLinked, spurious, missed, wrongClass }: VerdictCounts): Accuracy {
  const [anaphoric, opening] = [rightlyLinked + missed + wrongClass, rightlyNew + spurious]
  return {
    all: fractionOf({ earned: rightlyNew + rightlyLinked, possible: anaphoric + opening }),
    anaphoric: fractionOf({ earned: rightlyLinked, possible: anaphoric }),
    new: fractionOf({ earned: rightlyNew, possible: opening }),
  }
}

export function tuneForAccuracy(exercises: readonly Exercise[], thresholds: readonly number[]): Tuning<number, number> {
  // With the key's history no choice depends on the threshold, so one pass serves them all.
  const passes = exercises.map((exercise) => ({
    key: exercise.example,
    links: solve(exercise, -Infinity, exercise.example.classOf).links,
  }))
  return tune({
    settings: thresholds,
    documents: passes,
    resolverFor:
      (threshold) =>
      ({ key, links }) =>
        links.map((link, phrase) => verdictOf(key, phrase, link && link.confidence > threshold ? link : undefined)),
    evaluate: (verdicts) => accuracyOf(countVerdicts(verdicts.flat())).all,
    scoreOf: (accuracy) => accuracy,
  })
}

export interface ErrorExample {
  readonly kind: ErrorKind
  readonly document: string
  readonly phrase: string
  readonly linkedTo: string | null
  /** The latest earlier phrase of its class in the key. */
  readonly belongsWith: string | null
}

/** A document's first error of each kind. */
export function errorExamples(sample: Sample, links: readonly (Link | undefined)[]): ErrorExample[] {
  const { document, phrases, classes, classOf } = sample
  const text = (phrase: number): string => textOf(document, phrases[phrase]!)
  return ERROR_KINDS.flatMap((kind) => {
    const phrase = links.findIndex((link, place) => verdictOf(sample, place, link) === kind)
    if (phrase < 0) return []
    const link = links[phrase]
    const antecedent = classes[classOf[phrase]!]!.findLast((member) => member < phrase)
    return {
      kind,
      document: document.id,
      phrase: text(phrase),
      linkedTo: link ? text(link.antecedent) : null,
      belongsWith: antecedent === undefined ? null : text(antecedent),
    }
  })
}
