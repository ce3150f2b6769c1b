import { Form } from '../../discourse/claims.ts'
import { isImpossible } from '../../discourse/clashes.ts'
import { type DocumentContext, hashOf } from '../../discourse/context.ts'
import { DiscourseModel } from '../../discourse/discourse-model.ts'
import { NONE } from '../../document/document.ts'
import { type FeatureList, mix } from '../../learn/hash.ts'
import { windowAndIndex } from '../../resolve/candidates.ts'
import type { CandidatePolicy, Choice, Discourse } from '../../resolve/loop.ts'
import type { FAST_1 } from '../../resolve/version-1.ts'
import { countShared, headMatch, isAcronym } from './comparisons.ts'
import { agrees, newFeatures, type Pair, pairFeatures } from './features.ts'
import type { Profile } from './profile.ts'

/** Weights are found by the top bits of a feature's hash; collisions are left to stand. */
export const WEIGHT_BITS = 22
export const slotOf = (key: number): number => key >>> (32 - WEIGHT_BITS)

/** For the links that the ranker follows itself, and that its features of entities rest on. */
export const OWN_THRESHOLD = 0.35

const PRONOUN_WINDOW = 24
const FULL_WINDOW = 14
const ENTITIES_PER_KEY = 5
const FAR = 99

/** Scores one option. It is called for each of a ranking's `options` in order, and last for opening a new entity. */
export type OptionScorer = (features: FeatureList) => number

export interface RankerWeights {
  readonly weights: Int8Array
  /** What a stored weight of 1 stands for. */
  readonly scale: number
}

export function scorerOf({ weights, scale }: RankerWeights): OptionScorer {
  return ({ keys, length }) => {
    let sum = 0
    for (let feature = 0; feature < length; feature++) sum += weights[slotOf(keys[feature]!)]!
    return sum * scale
  }
}

export interface Ranking extends Choice {
  /** The probability of the best entity, over all its mentions among the candidates. */
  readonly entityProbability: number
  readonly newProbability: number
  /** The candidates that were scored, and the probability of each. */
  readonly options: readonly number[]
  readonly probabilities: readonly number[]
}

/** The parts of the shared loop's settings that one pass over a document needs. */
export interface Ranker {
  readonly candidates: CandidatePolicy
  scorer(anaphor: number, candidates: readonly number[], discourse: Discourse): Ranking | undefined
  /** Must be called for every mention once it is read. */
  record(mention: number, discourse: Discourse): void
}

const NO_KEYS: readonly number[] = []
const [SAID_BY, SAID_TO, OF_FORM, OF_GENDER] = [1, 2, 3, 4]
const keyOf = (kind: number, value: number): number => mix(kind, value) >> 2

/** Keys by which a pronoun reaches the people and groups that have left the window. */
function pronounKeys(
  { form, speaker, addressee, quotation, phrase, gender }: Profile,
  isQuery: boolean,
): readonly number[] {
  if (form === Form.i || form === Form.you) {
    // Within quotation marks "I", "we" and "you" change with every speaker, so only the window has them.
    if (quotation !== NONE) return NO_KEYS
    const person = hashOf(form === Form.i ? speaker : addressee)
    if (isQuery) return [keyOf(SAID_BY, person), keyOf(SAID_TO, person)]
    return [keyOf(form === Form.i ? SAID_BY : SAID_TO, person)]
  }
  if (form === Form.we && quotation !== NONE) return NO_KEYS
  if (form === Form.we || form === Form.they) return [keyOf(OF_FORM, form)]
  const isGendered = phrase.gender === 'feminine' || phrase.gender === 'masculine'
  return isGendered && (form <= Form.she || !isQuery) ? [keyOf(OF_GENDER, gender)] : NO_KEYS
}

/** Turns scores into probabilities, pools those of each entity's mentions, and picks the best entity's best mention. */
function rank(
  options: readonly number[],
  entities: readonly number[],
  scores: readonly number[],
  newScore: number,
): Ranking {
  let top = newScore
  for (const score of scores) top = Math.max(top, score)
  const newMass = Math.exp(newScore - top)
  const probabilities: number[] = []
  let total = newMass
  for (const score of scores) {
    const mass = Math.exp(score - top)
    probabilities.push(mass)
    total += mass
  }
  const pooled: number[] = []
  let best = 0
  for (let option = 0; option < options.length; option++) {
    probabilities[option]! /= total
    const nearest = entities.indexOf(entities[option]!)
    pooled.push(0)
    pooled[nearest]! += probabilities[option]!
    if (pooled[nearest]! > pooled[best]!) best = nearest
  }
  const entityProbability = pooled[best]!
  for (let option = best + 1; option < options.length; option++) {
    if (entities[option] === entities[best] && probabilities[option]! > probabilities[best]!) best = option
  }
  const newProbability = newMass / total
  const score = entityProbability / (entityProbability + newProbability)
  return { antecedent: options[best]!, score, entityProbability, newProbability, options, probabilities }
}

/**
 * Whether a pair with different heads is worth scoring. Over half of all pairs are not, and the ranker would
 * hardly ever choose one of those.
 */
function isPlausible(a: Profile, b: Profile, { entity, agrees }: Pair): boolean {
  if (a.isPronoun && a.form > Form.you) return true
  if (agrees && (a.form < Form.indefinite || a.phrase.sentence === b.phrase.sentence)) return true
  return (
    a.governor === b.phrase.head ||
    b.governor === a.phrase.head ||
    isAcronym(a, b) ||
    countShared(a.content, entity.content) > 0
  )
}

export interface RankerOptions {
  readonly constraints?: typeof FAST_1
  /** Leaves out the pairs that are not plausible. Training scores them all, and so learns that they are not. */
  readonly prunes?: boolean
}

export function createRanker(
  context: DocumentContext,
  profiles: readonly Profile[],
  scoreOption: OptionScorer,
  { constraints, prunes }: RankerOptions = {},
): Ranker {
  const model = new DiscourseModel(context, profiles)
  /** For each entity, the last anaphor to have had it among its candidates. */
  const seenBy = new Int32Array(profiles.length).fill(NONE)

  function keys(mention: number, isQuery: boolean): readonly number[] {
    const profile = profiles[mention]!
    // A quoted "I" also looks for earlier mentions of the speaker, who may be named only after the quotation.
    const speaker = isQuery && profile.form === Form.i ? model.mentionAt(profile.attribution) : undefined
    const own = profiles[speaker?.index ?? mention]!.keys
    const more = pronounKeys(profile, isQuery)
    return more.length === 0 ? own : own.length === 0 ? more : own.concat(more)
  }

  function scorer(anaphor: number, candidates: readonly number[], discourse: Discourse): Ranking | undefined {
    const a = profiles[anaphor]!
    const options: number[] = []
    const scores: number[] = []
    const entities: number[] = []
    const prospects = { headMatch: 0, nearestAgreeing: FAR }
    const pair: Pair = { entity: model.entityOf(profiles[0])!, agrees: false, nearerAgreeing: 0, nearerMatching: 0 }
    for (const antecedent of constraints?.narrow(model, a, candidates) ?? candidates) {
      const b = profiles[antecedent]!
      const entity = discourse.entityOf[antecedent]!
      const state = model.entityOf(b)!
      if (constraints ? constraints.contradicts(a, b, state) : isImpossible(a, state)) continue
      const match = headMatch(a, b)
      pair.entity = state
      pair.agrees = agrees(a, state)
      if (!prunes || match > 0 || isPlausible(a, b, pair)) {
        scores.push(scoreOption(pairFeatures(a, b, pair, model)) + (constraints?.bonus(model, a, b) ?? 0))
        options.push(antecedent)
        entities.push(entity)
      }
      prospects.headMatch = Math.max(prospects.headMatch, match)
      if (seenBy[entity] === anaphor) continue
      seenBy[entity] = anaphor
      if (match > 0) pair.nearerMatching++
      if (pair.agrees && pair.nearerAgreeing++ === 0) prospects.nearestAgreeing = a.phrase.sentence - b.phrase.sentence
    }
    return options.length === 0 ? undefined : rank(options, entities, scores, scoreOption(newFeatures(a, prospects)))
  }

  return {
    candidates: windowAndIndex({
      window: (anaphor) => (profiles[anaphor]!.isPronoun ? PRONOUN_WINDOW : FULL_WINDOW),
      keysOf: (mention) => keys(mention, false),
      queriesOf: (anaphor) => keys(anaphor, true),
      perKey: ENTITIES_PER_KEY,
    }),
    scorer,
    record: (mention, { entityOf }) => model.add(mention, entityOf[mention]!),
  }
}
