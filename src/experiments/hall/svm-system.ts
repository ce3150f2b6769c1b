import {
  CONTAINED,
  distanceOf,
  type Evidence,
  MAX_DISTANCE,
  NO_LONGER,
  SAME_HEAD,
  WORD_FLAGS,
} from '../../engines/bayes/evidence.ts'
import { type OneHotData, type SvmOptions, trainSvm } from '../../learn/svm.ts'
import type { Discourse, Scorer } from '../../resolve/loop.ts'
import { grid } from '../../resolve/tuner.ts'
import { replay } from '../../train/bayes/count.ts'
import { memoised } from '../../train/memoised.ts'
import type { Fold, Sample } from './corpus.ts'
import type { System } from './cross-validation.ts'

const WIDTH = 12
/** Beyond this many, determiners share one code. */
const DETERMINER_CODES = 32
/** The hinge loss draws the margins of uncertain pairs towards −1, so the grid reaches past it. */
const MARGINS = grid(-1.2, 1, 0.1).reverse()

/** Gives one-hot codes to the features of Hall's section 3, and to the conjunctions that the Bayesian model has. */
class Coder {
  readonly #heads = new Map<string, number>()
  readonly #determiners = new Map<string, number>()
  /** Where the codes of each feature begin. */
  readonly #starts: number[] = [0]
  readonly #maxClassSize: number

  constructor(samples: readonly Sample[], maxClassSize: number) {
    this.#maxClassSize = maxClassSize
    // As in the Bayesian model, the heads of just one document share a code, 0, with unseen ones.
    const seen = new Set<string>()
    for (const { evidence } of samples) {
      for (const head of new Set(evidence.heads)) {
        if (seen.has(head) && !this.#heads.has(head)) this.#heads.set(head, this.#heads.size + 1)
        seen.add(head)
      }
      for (const { determiner } of evidence.phrases) {
        const next = this.#determiners.size + 1
        if (next < DETERMINER_CODES && !this.#determiners.has(determiner)) this.#determiners.set(determiner, next)
      }
    }
    const ofPhrase = [1, this.#heads.size + 1, DETERMINER_CODES]
    const ofMember = [2, 2, 2, DETERMINER_CODES, 2]
    const ofClass = [MAX_DISTANCE + 1, maxClassSize + 1]
    const conjunctions = [WORD_FLAGS + 1, 2 * DETERMINER_CODES ** 2]
    for (const size of [...ofPhrase, ...ofMember, ...ofClass, ...conjunctions]) {
      this.#starts.push(this.#starts.at(-1)! + size)
    }
  }

  get featureCount(): number {
    return this.#starts[WIDTH]!
  }

  /** Makes a function that writes the codes of a pair into `codes`, and returns a number that tells them apart. */
  encoderFor(evidence: Evidence, codes: Int32Array) {
    const heads = evidence.heads.map((head) => this.#heads.get(head) ?? 0)
    const determiners = evidence.phrases.map(({ determiner }) => this.#determiners.get(determiner) ?? 0)
    const starts = this.#starts
    return (anaphor: number, member: number, match: number, { entities, entityOf }: Discourse): number => {
      const members = entities[entityOf[member]!]!
      const first = members[0] === member ? 1 : 0
      const distance = distanceOf(anaphor, members)
      const size = Math.min(members.length, this.#maxClassSize)
      const pair = (determiners[anaphor]! * DETERMINER_CODES + determiners[member]!) * 2 + first
      codes[1] = starts[1]! + heads[anaphor]!
      codes[2] = starts[2]! + determiners[anaphor]!
      codes[3] = starts[3]! + Math.sign(match & SAME_HEAD)
      codes[4] = starts[4]! + Math.sign(match & CONTAINED)
      codes[5] = starts[5]! + Math.sign(match & NO_LONGER)
      codes[6] = starts[6]! + determiners[member]!
      codes[7] = starts[7]! + first
      codes[8] = starts[8]! + distance
      codes[9] = starts[9]! + size
      codes[10] = starts[10]! + (match & WORD_FLAGS)
      codes[11] = starts[11]! + pair
      const ofClass = size * (MAX_DISTANCE + 1) + distance
      return (ofClass * 2 * DETERMINER_CODES ** 2 + pair) * (WORD_FLAGS + 1) + (match & WORD_FLAGS)
    }
  }
}

/** An instance for each phrase with each of its candidates. Identical instances of one phrase are stored once. */
function instancesOf(samples: readonly Sample[], coder: Coder): OneHotData {
  let pairCount = 0
  for (const sample of samples) {
    replay(sample, (_, candidates) => {
      pairCount += candidates.length
    })
  }
  const features = new Int32Array(pairCount * WIDTH)
  const labels = new Int8Array(pairCount)
  const copies = new Float32Array(pairCount)
  const codes = new Int32Array(WIDTH)
  let count = 0
  for (const sample of samples) {
    const encode = coder.encoderFor(sample.evidence, codes)
    replay(sample, (anaphor, candidates, discourse) => {
      const matches = sample.evidence.matches(anaphor, candidates)
      const instances = new Map<number, number>()
      candidates.forEach((member, rank) => {
        const label = sample.classOf[member] === sample.classOf[anaphor] ? 1 : -1
        const identity = label * encode(anaphor, member, matches[rank]!, discourse)
        if (!instances.has(identity)) {
          features.set(codes, count * WIDTH)
          labels[count] = label
          instances.set(identity, count++)
        }
        copies[instances.get(identity)!]!++
      })
    })
  }
  return { featureCount: coder.featureCount, width: WIDTH, features, labels: labels.subarray(0, count), copies }
}

/** A class scores the margin of its best member. */
function marginScorer(evidence: Evidence, coder: Coder, weights: Float64Array): Scorer {
  const codes = new Int32Array(WIDTH)
  const encode = coder.encoderFor(evidence, codes)
  return (anaphor, candidates, discourse) => {
    const matches = evidence.matches(anaphor, candidates)
    const best = { antecedent: candidates[0]!, score: -Infinity }
    candidates.forEach((member, rank) => {
      encode(anaphor, member, matches[rank]!, discourse)
      let margin = 0
      for (let slot = 0; slot < WIDTH; slot++) margin += weights[codes[slot]!]!
      if (margin > best.score) Object.assign(best, { antecedent: member, score: margin })
    })
    return best
  }
}

/** The comparison that Hall proposes. The systems that it makes share one machine for each fold. */
export function svmSystems(options: SvmOptions, maxClassSize: number): (tunedFor: System['tunedFor']) => System {
  const train = memoised(({ training }: Fold) => {
    const coder = new Coder(training, maxClassSize)
    const weights = trainSvm(instancesOf(training, coder), options)
    return (evidence: Evidence) => marginScorer(evidence, coder, weights)
  })
  return (tunedFor) => ({ train, tunedFor, thresholds: MARGINS })
}
