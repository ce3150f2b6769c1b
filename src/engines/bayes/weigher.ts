import type { Choice, Discourse, Scorer } from '../../resolve/loop.ts'
import { headTallies } from './counts.ts'
import { distanceIndex, type Estimates, pairIndex } from './estimates.ts'
import { distanceOf, type Evidence, SAME_HEAD, topicTracker } from './evidence.ts'
import { anaphoricityOf, posteriorOf, type RivalEvidence } from './posterior.ts'

/**
 * Weighs the classes that a phrase might join. The arrays describe the rivals of the phrase weighed last, the most
 * recently mentioned first; they are reused, as tuning weighs hundreds of millions of pairs.
 */
export class Weigher implements RivalEvidence {
  readonly estimates: Estimates
  readonly evidence: Evidence
  /** For each phrase of the document. */
  readonly anaphoricity: Float64Array

  count = 0
  readonly odds: Float64Array
  readonly negative: Float64Array
  /** The member that stands for each rival, and the places of its evidence in the tables. */
  readonly member: Int32Array
  readonly match: Uint8Array
  readonly pair: Int32Array
  readonly size: Int32Array
  readonly distance: Uint8Array

  readonly #determiners: Int32Array
  readonly #positive: Float64Array
  readonly #matchPositive: Float64Array
  readonly #matchNegative: Float64Array
  /** For each class, its place among the rivals. A stale entry is told by `#entity`, so neither is ever cleared. */
  readonly #place: Int32Array
  readonly #entity: Int32Array
  readonly #topicalSize = topicTracker()

  /** `trainedOn` is given for a training document: for each of its phrases, whether it refers back. */
  constructor(estimates: Estimates, evidence: Evidence, trainedOn?: readonly boolean[]) {
    const { settings, anaphoric, words, prepositions } = estimates
    const { length } = evidence.phrases
    this.estimates = estimates
    this.evidence = evidence
    this.#determiners = Int32Array.from(evidence.phrases, ({ determiner }) => estimates.determinerId(determiner))
    const own = trainedOn && settings.ownHeads === 'held-out' ? headTallies(evidence, trainedOn) : undefined
    this.anaphoricity = Float64Array.from(evidence.heads, (head, phrase) => {
      const givenDeterminer = estimates.anaphoricGivenDeterminer(this.#determiners[phrase]!)
      const givenHead = estimates.anaphoricGivenHead(head, own?.get(head))
      return anaphoricityOf(settings.score, anaphoric, givenHead, givenDeterminer)
    })
    this.#matchPositive = words.positive.map((ratio, match) => ratio * prepositions.positive[match]!)
    this.#matchNegative = words.negative.map((ratio, match) => ratio * prepositions.negative[match]!)
    this.odds = new Float64Array(length)
    this.negative = new Float64Array(length)
    this.#positive = new Float64Array(length)
    this.member = new Int32Array(length)
    this.match = new Uint8Array(length)
    this.pair = new Int32Array(length)
    this.size = new Int32Array(length)
    this.distance = new Uint8Array(length)
    this.#place = new Int32Array(length)
    this.#entity = new Int32Array(length)
  }

  readonly scorer: Scorer = (anaphor, candidates, discourse): Choice => {
    this.#chooseMembers(anaphor, candidates, discourse)
    const best = this.#weighClasses(anaphor, discourse)
    return { antecedent: this.member[best]!, score: this.posterior(anaphor, best) }
  }

  get prior(): number {
    return this.estimates.settings.prior === 'uniform' ? 1 / this.count : this.estimates.classPrior
  }

  posterior(anaphor: number, rival: number): number {
    return posteriorOf(this.estimates.settings.score, this.anaphoricity[anaphor]!, this, rival)
  }

  /** Hall's equation 8: the member with the strongest positive evidence stands for its class. */
  #chooseMembers(anaphor: number, candidates: readonly number[], { entities, entityOf }: Discourse): void {
    const { determinerPairs, determinerCount, settings } = this.estimates
    const { positive: pairPositive, negative: pairNegative } = determinerPairs
    const determiners = this.#determiners
    const places = this.#place
    const rivals = this.#entity
    const positive = this.#positive
    const matchPositive = this.#matchPositive
    const matchNegative = this.#matchNegative
    const { negative, member: members, match: bestMatches, pair: pairs } = this
    const largestNegative = settings.negativeEvidence === 'largest'
    const matches = this.evidence.matches(anaphor, candidates)
    const own = determiners[anaphor]!
    let count = 0
    for (let rank = 0; rank < candidates.length; rank++) {
      const member = candidates[rank]!
      const entity = entityOf[member]!
      const match = matches[rank]!
      const pair = pairIndex(determinerCount, own, determiners[member]!, entities[entity]![0] === member)
      const support = matchPositive[match]! * pairPositive[pair]!
      const against = matchNegative[match]! * pairNegative[pair]!
      let rival = places[entity]!
      if (rival >= count || rivals[rival] !== entity) {
        rival = count++
        places[entity] = rival
        rivals[rival] = entity
        negative[rival] = against
      } else {
        const better = support > positive[rival]!
        if (largestNegative ? against > negative[rival]! : better) negative[rival] = against
        if (!better) continue
      }
      positive[rival] = support
      members[rival] = member
      bestMatches[rival] = match
      pairs[rival] = pair
    }
    this.count = count
  }

  /** Adds the evidence about each class as a whole, and returns the best rival. */
  #weighClasses(anaphor: number, discourse: Discourse): number {
    const { sizes, distances, settings } = this.estimates
    const { distanceGiven, maxClassSize } = settings
    const { count, odds, negative, evidence } = this
    const rivals = this.#entity
    const positive = this.#positive
    const usesNegative = settings.negativeEvidence !== 'none'
    const topicalFrom = distanceGiven === 'topicality' ? this.#topicalSize(anaphor, discourse) : rivals.length + 1
    const holdsForAll =
      (distanceGiven === 'embedding' && evidence.embedded[anaphor]!) || (distanceGiven === 'length' && evidence.long)
    const conditionFlag = distanceGiven === 'head-match' ? SAME_HEAD : 0
    let best = 0
    for (let rival = 0; rival < count; rival++) {
      const members = discourse.entities[rivals[rival]!]!
      const size = Math.min(members.length, maxClassSize)
      const holds = holdsForAll || members.length >= topicalFrom || (this.match[rival]! & conditionFlag) !== 0
      const distance = distanceIndex(distanceOf(anaphor, members), holds)
      const against = usesNegative ? negative[rival]! * sizes.negative[size]! * distances.negative[distance]! : 1
      negative[rival] = against
      odds[rival] = (positive[rival]! * sizes.positive[size]! * distances.positive[distance]!) / against
      this.size[rival] = size
      this.distance[rival] = distance
      if (odds[rival]! > odds[best]!) best = rival
    }
    return best
  }
}
