import { type Claims, claimsOf } from '../../discourse/claims.ts'
import { contextOf } from '../../discourse/context.ts'
import { DiscourseModel } from '../../discourse/discourse-model.ts'
import { interpret } from '../../discourse/interpretation.ts'
import { compareSpans, NONE } from '../../document/document.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { type GroupOption, groupCandidates, noteFacts } from '../../resolve/groups.ts'
import type { Weights } from '../../resolve/weights.ts'
import type { Key, Sample } from './samples.ts'
import { SoftmaxLearner } from './softmax.ts'

const VARIANCE = 1
const GENERATED_WEIGHT = 0.5

/** A document's mentions, and the entity that each has been put in. */
export interface Partitioned extends Omit<Sample, 'mentions'> {
  readonly entityOf: ArrayLike<number>
}

/** The key's own mentions and entities. Groups need no scores, so they can be learnt where the engine was trained. */
export function asAnnotated(key: Key, describer: Describer): Partitioned {
  const describe = describer(key.document)
  const all = key.entities
    .flatMap(({ mentions }, label) =>
      mentions.filter(({ start, end }) => end > start).map((mention) => ({ mention, label })),
    )
    .sort((a, b) => compareSpans(a.mention, b.mention))
  const labels = Int32Array.from(all, ({ label }) => label)
  const order = new Map([...new Set(labels)].map((label, entity) => [label, entity]))
  const context = contextOf(key.document)
  const claims = claimsOf(
    context,
    all.map(({ mention: { start, end } }) => describe({ start, end })),
    interpret,
  )
  return { key, context, claims, labels, entityOf: labels.map((label) => order.get(label)!) }
}

export function fitGroupWeights(documents: readonly Partitioned[], prior: Weights): Weights {
  const learner = new SoftmaxLearner()
  for (const { key, context, claims: all, labels, entityOf } of documents) {
    // A member's latest mention may be one that the key lacks, such as a predicate.
    const labelOf = new Map(
      all.flatMap(({ index }) => (labels[index] === NONE ? [] : [[entityOf[index]!, labels[index]!]])),
    )
    const idOf = ({ index }: Claims): string | undefined =>
      key.entities[labels[index] === NONE ? (labelOf.get(entityOf[index]!) ?? NONE) : labels[index]!]?.id
    for (const { claims, options } of groupCandidates(new DiscourseModel(context, all), entityOf)) {
      const label = labels[claims.index]!
      if (options.length === 0 || (label === NONE && key.coverage !== 'complete')) continue
      const wanted = key.entities[label]?.splitAntecedents?.toSorted().join()
      const isRight = ({ members }: GroupOption): boolean => members.map(idOf).sort().join() === wanted
      const weight = key.coverage === 'generated' ? GENERATED_WEIGHT : 1
      learner.add('', weight, options, noteFacts, isRight)
    }
  }
  return learner.fitFrom(prior, VARIANCE)
}
