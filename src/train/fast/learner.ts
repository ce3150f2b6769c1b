import { Form } from '../../discourse/claims.ts'
import { NONE } from '../../document/document.ts'
import type { Profile } from '../../engines/fast/profile.ts'
import {
  createRanker,
  OWN_THRESHOLD,
  type RankerWeights,
  type Ranking,
  slotOf,
  WEIGHT_BITS,
} from '../../engines/fast/ranker.ts'
import type { FeatureList } from '../../learn/hash.ts'
import { type Discourse, linkMentions } from '../../resolve/loop.ts'
import type { Example } from './examples.ts'

const LEARNING_RATE = 0.05
/** AdaGrad's starting sum. It slows the weights of rare features, which would otherwise memorise the corpus. */
const DAMPING = 1
const NEGLIGIBLE = 1e-3

const isAlikeInAllSchemes = ({ form, phrase }: Profile): boolean =>
  form <= Form.they || (form === Form.name && phrase.type === 'person')

/**
 * Maximises the probability of all of a mention's right antecedents together, so that which one is meant stays latent
 * (Durrett and Klein 2013). It reads each document with its own links, so entity features look as they will in use.
 */
export class Learner {
  private readonly weights = new Float32Array(2 ** WEIGHT_BITS)
  private readonly squares = new Float32Array(2 ** WEIGHT_BITS).fill(DAMPING)
  private readonly gradient = new Float32Array(2 ** WEIGHT_BITS)
  private readonly sums = new Float32Array(2 ** WEIGHT_BITS)
  /** The weight slots of each option of the current decision, one after another, and where each option's slots end. */
  private readonly slots: number[] = []
  private readonly ends: number[] = []

  learn({ context, profiles, labels, pronounsOnly }: Example): void {
    const ranker = createRanker(context, profiles, (features) => this.score(features))
    const isRight = (anaphor: number, other: number): boolean =>
      labels[anaphor] !== NONE && labels[other] === labels[anaphor]
    // Where a key is silent, an unmarked mention may be a right antecedent too, so it is not held against the model.
    const isUnclear = (anaphor: number, other: number, { entities, entityOf }: Discourse): boolean =>
      labels[other] === NONE &&
      (profiles[other]!.form === profiles[anaphor]!.form ||
        entities[entityOf[other]!]!.slice(-20).some((member) => isRight(anaphor, member)))
    linkMentions<Ranking>({
      mentionCount: profiles.length,
      candidates: ranker.candidates,
      threshold: OWN_THRESHOLD,
      onRead: ranker.record,
      scorer: (anaphor, candidates, discourse) => {
        const teaches = !pronounsOnly || (isAlikeInAllSchemes(profiles[anaphor]!) && labels[anaphor] !== NONE)
        const clear =
          pronounsOnly && teaches ? candidates.filter((other) => !isUnclear(anaphor, other, discourse)) : candidates
        this.slots.length = 0
        this.ends.length = 0
        const ranking = ranker.scorer(anaphor, clear, discourse)
        if (!ranking || !teaches) return ranking
        const right = ranking.options.map((option) => isRight(anaphor, option))
        const isNew = !right.includes(true)
        if (!isNew || !pronounsOnly) this.update([...ranking.probabilities, ranking.newProbability], [...right, isNew])
        return ranking
      },
    })
  }

  /** Adds the present weights to those that `quantised` averages. */
  snapshot(): void {
    for (let slot = 0; slot < this.sums.length; slot++) this.sums[slot]! += this.weights[slot]!
  }

  /** The mean of the snapshots in one byte a weight, and what a weight of 1 stands for. */
  quantised(snapshots: number): RankerWeights {
    const largest = this.sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), Number.EPSILON)
    return {
      weights: Int8Array.from(this.sums, (sum) => Math.round((127 * sum) / largest)),
      scale: largest / 127 / snapshots,
    }
  }

  private score({ keys, length }: FeatureList): number {
    let sum = 0
    for (let feature = 0; feature < length; feature++) {
      const slot = slotOf(keys[feature]!)
      sum += this.weights[slot]!
      this.slots.push(slot)
    }
    this.ends.push(this.slots.length)
    return sum
  }

  private update(probabilities: readonly number[], right: readonly boolean[]): void {
    const { slots, ends, gradient, squares, weights } = this
    const rightMass = probabilities.reduce(
      (sum, probability, option) => sum + (right[option] ? probability : 0),
      Number.MIN_VALUE,
    )
    const touched: number[] = []
    probabilities.forEach((probability, option) => {
      const pull = (right[option] ? probability / rightMass : 0) - probability
      if (Math.abs(pull) < NEGLIGIBLE) return
      for (let entry = ends[option - 1] ?? 0; entry < ends[option]!; entry++) {
        touched.push(slots[entry]!)
        gradient[slots[entry]!]! += pull
      }
    })
    for (const slot of touched) {
      const pull = gradient[slot]!
      gradient[slot] = 0
      squares[slot]! += pull * pull
      weights[slot]! += (LEARNING_RATE * pull) / Math.sqrt(squares[slot]!)
    }
  }
}
