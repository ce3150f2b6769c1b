import { NONE, type Span } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { Evidence } from '../../engines/bayes/evidence.ts'
import { type Linking, linkMentions, type Scorer } from '../../resolve/loop.ts'
import { grid, type Tuning, tune } from '../../resolve/tuner.ts'
import { type Counts, pool } from '../../score/counts.ts'
import { METRICS } from '../../score/metrics.ts'
import { overlapOf, ownersOf, type Partition } from '../../score/overlap.ts'
import { numberMentions } from '../../score/tuning.ts'

/** A document's key, restricted to its noun phrases. A phrase that the key lacks is a class of its own. */
export interface Key {
  /** For each phrase, its place in `classes`. */
  readonly classOf: Int32Array
  readonly classes: Partition
  /** For each phrase, whether an earlier one belongs to its class. */
  readonly anaphoric: readonly boolean[]
}

export interface Example extends Key {
  readonly evidence: Evidence
}

/** Phrases with the same label make a class, unless it is `NONE`. */
export function keyOfLabels(labels: readonly number[]): Key {
  const byLabel = new Map<number, number>()
  const classes: number[][] = []
  const classOf = Int32Array.from(labels, (label, phrase) => {
    const own = byLabel.get(label) ?? classes.push([]) - 1
    if (label !== NONE) byLabel.set(label, own)
    classes[own]!.push(phrase)
    return own
  })
  return { classOf, classes, anaphoric: Array.from(classOf, (own, phrase) => classes[own]![0] !== phrase) }
}

export function keyOf(annotated: AnnotatedDocument, phrases: readonly Span[], match: 'exact' | 'head'): Key {
  // The spans go bare, since a simple head is not the head by which the scorer aligns.
  const spans = phrases.map(({ start, end }) => ({ start, end }))
  const { key, numbers } = numberMentions(annotated, spans, match)
  const owners = ownersOf(key)
  return keyOfLabels(numbers.map((number) => owners.get(number) ?? NONE))
}

/** An example with a trained model's scorer for it. */
export interface Exercise {
  readonly example: Example
  readonly scorer: Scorer
}

/** With `history`, each decision is made with the key's classes for everything before it. */
export function solve({ example, scorer }: Exercise, threshold: number, history?: ArrayLike<number>): Linking {
  const { evidence, classOf } = example
  return linkMentions({ mentionCount: classOf.length, candidates: evidence.candidates(), scorer, threshold, history })
}

export function vilainCounts({ classes }: Key, { entities }: Linking): Counts {
  // Singletons do not affect this metric, and most classes are singletons.
  const linked = (partition: Partition): Partition => partition.filter(({ length }) => length > 1)
  return METRICS.muc(overlapOf(linked(classes), linked(entities)))
}

/** An even grid, and two points under it for weak models. The highest comes first, so that a tie links less. */
export function thresholdsBy(step: number): number[] {
  const even = grid(step, 1, step).filter((threshold) => threshold < 1)
  return [...even.reverse(), step / 2, step / 5]
}

/** Hall's (2001) search: resolve the documents once for each threshold, and keep the best Vilain F. */
export function tuneThreshold(exercises: readonly Exercise[], thresholds: readonly number[]): Tuning<number, number> {
  return tune({
    settings: thresholds,
    documents: exercises,
    resolverFor: (threshold) => (exercise: Exercise) => vilainCounts(exercise.example, solve(exercise, threshold)),
    evaluate: (counts) => pool(counts).f1,
    scoreOf: (f1) => f1,
  })
}
