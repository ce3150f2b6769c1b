import {
  bindingSubjectOf,
  clauseSubjectOf,
  counterpartOf,
  governingSubjectOf,
  placeOf,
  possessedReferentOf,
} from '../discourse/binding.ts'
import { type Claims, claimsOf, Form, type Interpreter } from '../discourse/claims.ts'
import { isAgreeingNeighbour, isImpossible } from '../discourse/clashes.ts'
import { DiscourseModel } from '../discourse/discourse-model.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import { topicFacts } from '../discourse/follow-ups.ts'
import { interpret } from '../discourse/interpretation.ts'
import { formerOrLatter } from '../discourse/pairs.ts'
import { quotedSpeakerOf } from '../discourse/participants.ts'
import { structureOf } from '../discourse/structure.ts'
import { NONE } from '../document/document.ts'
import type { Decision, Factor } from '../document/result.ts'
import type { Steps } from '../document/steps.ts'
import { logit, sigmoid } from '../learn/logistic.ts'
import { denseLogOdds, type LinearModel } from '../learn/logistic-regression.ts'
import type { NameWeights, Resolution } from './engine.ts'
import { evidence } from './evidence/index.ts'
import type { Evidence, Note } from './evidence/note.ts'
import { LOWEST_SCORE } from './evidence/scores.ts'
import { type GroupSettings, groupsIn } from './groups.ts'
import { type Choice, type Link, linkInSteps } from './loop.ts'
import {
  type Anaphor,
  bestFirst,
  lookahead,
  type Option,
  oddsOf,
  optionsOf,
  type PairScore,
  type ScoredMention,
  type ScoredMentions,
} from './options.ts'
import { type Recall, recall } from './recall.ts'
import { NEURAL_1 } from './version-1.ts'
import { type Weights, weightsByForm } from './weights.ts'

const EXPLAINED_RIVALS = 3
const SUPPORTING_MENTIONS = 6
const SUREST = 8
const NO_POSSESSORS: Anaphor['possessors'] = new Map()

/** The small weights, which turn an engine's scores into links. */
export interface LinkSettings {
  /** Of the facts that `weights` are for. Settings without one have those of version 1. */
  readonly version?: 2
  readonly weights: Weights
  readonly threshold: number
  /** A mention whose bounds are less certain than this is reported only if it is linked. */
  readonly certainty: number
  /** From `signsOf` to the log-odds that a link is right. Without it the link's score is its confidence. */
  readonly calibration?: LinearModel | undefined
  readonly groups?: GroupSettings | undefined
  readonly nameWeights?: NameWeights | undefined
}

/** What one version of the entity model knows of a text. */
export interface Facts {
  readonly interpret: Interpreter
  readonly recall: Recall
  readonly evidence: Evidence
  isImpossible(claims: Claims, entity: EntityState): boolean
}

const FACTS: Facts = { interpret, recall, evidence, isImpossible }

export interface Rival {
  readonly option: Option
  /** The log-odds of this entity against a new one. */
  readonly score: number
}

export interface Ranking extends Choice {
  readonly anaphor: Anaphor
  /** One for each entity, best first. */
  readonly rivals: readonly Rival[]
  /** The odds of all of them, and of a new entity. */
  readonly total: number
  readonly signs: readonly number[]
}

export interface LinkRequest {
  readonly explain?: boolean | undefined
  /** The mentions' claims, if they have been worked out already. */
  readonly claims?: readonly Claims[] | undefined
  /** Saves weighing a mention to which the engine gives next to no chance, unless a fact points to a candidate. */
  readonly isSurelyNew?: ((mention: ScoredMention) => boolean) | undefined
  /** Sees each ranking, linked or not, while the entities are still as it found them. */
  readonly onRanked?: ((ranking: Ranking) => void) | undefined
}

/** The sum under way. One `Note` serves all sums, and a field holds a fraction without allocating. */
const running = { weights: new Map() as ReadonlyMap<string, number>, sum: 0 }

const addFact: Note = (fact, value) => {
  if (value) running.sum += (running.weights.get(fact) ?? 0) * (value === true ? 1 : value)
}

function logOddsOf(facts: Facts, anaphor: Anaphor, option: Option, weights: ReadonlyMap<string, number>): number {
  running.weights = weights
  running.sum = 0
  facts.evidence(anaphor, option, addFact)
  return running.sum
}

const isPlainPronoun = ({ form, isReflexive }: Claims): boolean => form >= Form.he && form <= Form.they && !isReflexive

/** What tells how far a link's score can be trusted. */
function signsOf(score: number, { phrase, form }: Claims, own: ScoredMention, other: ScoredMention): number[] {
  const logOdds = Math.max(-SUREST, Math.min(logit(score), SUREST))
  const classes = [
    phrase.kind === 'name',
    phrase.kind === 'nominal',
    form === Form.he || form === Form.she,
    form === Form.it || form === Form.they,
    phrase.person !== 3,
  ]
  const signs = [logOdds]
  for (const isOfClass of classes) signs.push(isOfClass ? 1 : 0)
  for (const isOfClass of classes) signs.push(isOfClass ? logOdds : 0)
  signs.push(Math.log(own.probability), Math.log(other.probability))
  return signs
}

/**
 * Joins each mention to the likeliest earlier entity, if it is likely enough. As in Hall (2001), a mention is scored
 * against whole entities: by a softmax over them and "new", whose log-odds are a weighted sum of facts.
 */
export function* linkMentionsOf(
  { context, mentions }: ScoredMentions,
  settings: LinkSettings,
  request: LinkRequest = {},
): Steps<Resolution> {
  const { version, threshold, certainty, calibration, nameWeights } = settings
  const facts = version ? FACTS : NEURAL_1
  const weights = weightsByForm(version ? settings.weights : { ...NEURAL_1.weights, ...settings.weights })
  const phrases = mentions.map(({ phrase }) => phrase)
  const known = mentions.some((each) => each.known !== NONE) ? mentions.map((each) => each.known) : undefined
  const model = new DiscourseModel(context, request.claims ?? claimsOf(context, phrases, facts.interpret, known))
  const structure = structureOf(context.document)
  const recalled = facts.recall(model, structure)
  const lookAhead = lookahead(model, mentions)
  const anaphoricity = new Float32Array(mentions.length)
  const decisions: Decision<number>[] = []
  const support: (Link[] | undefined)[] = []
  let candidates: PairScore[] = []

  function scoresOf(mention: number, lowest?: number): PairScore[] {
    const { candidates, scores } = mentions[mention]!
    const found: PairScore[] = []
    for (let rank = 0; rank < candidates.length; rank++)
      if (lowest === undefined || scores[rank]! > lowest)
        found.push({ antecedent: candidates[rank]!, score: scores[rank]! })
    return found
  }

  function possessorsOf({ index, phrase, possessor }: Claims): Anaphor['possessors'] {
    const inner = version ? model.mentionAt(possessor) : model.claims[index + 1]
    if (inner?.possessed !== phrase.head || inner.index <= index) return NO_POSSESSORS
    const shares = new Map<EntityState | undefined, number>()
    if (version) {
      const speaker = inner.form === Form.i ? quotedSpeakerOf(model, inner)?.latest : model.holderOf(inner.name)
      const pointed = speaker ? [{ antecedent: speaker.index, score: -Infinity }] : []
      const ranking = rank(inner, [...scoresOf(inner.index), ...pointed], false)
      for (const { option, score } of ranking?.rivals ?? []) shares.set(option.entity, Math.exp(score) / ranking!.total)
    } else if (inner.phrase.kind === 'pronoun') {
      const total = mentions[inner.index]!.scores.reduce((sum, score) => sum + oddsOf(score), 1)
      for (const { antecedent, score } of scoresOf(inner.index)) {
        const entity = model.entityOf(model.claims[antecedent])
        shares.set(entity, (shares.get(entity) ?? 0) + oddsOf(score) / total)
      }
    }
    return shares
  }

  function rank(claims: Claims, scores: PairScore[], readsPossessor = true): Ranking | undefined {
    const options = optionsOf(model, scores).filter(({ entity }) => !facts.isImpossible(claims, entity))
    if (options.length === 0) return undefined
    const agreeing: EntityState[] = []
    let [totalOdds, bestOdds] = [1, 0]
    for (const { entity, odds } of options) {
      if (isAgreeingNeighbour(claims, entity)) agreeing.push(entity)
      totalOdds += odds
      bestOdds = Math.max(bestOdds, odds)
    }
    const { head } = claims.phrase
    const place = placeOf(context.document.words, claims.phrase)
    const anaphor: Anaphor = {
      model,
      structure,
      mentions,
      claims,
      totalOdds,
      bestOdds,
      later: lookAhead(claims.index),
      quotedSpeaker: quotedSpeakerOf(model, claims),
      ownSubject: model.entityOf(model.mentionAt(bindingSubjectOf(context, head, place))),
      possessedReferent: model.entityOf(model.mentionAt(possessedReferentOf(context, head, place))),
      counterpart: isPlainPronoun(claims)
        ? model.entityOf(model.mentionAt(counterpartOf(context, head, place)))
        : undefined,
      topics: topicFacts(model, claims),
      clauseSubject: model.entityOf(model.mentionAt(clauseSubjectOf(context, head))),
      governingSubject: model.entityOf(model.mentionAt(governingSubjectOf(context, head, place))),
      agreeing,
      pointedAt: formerOrLatter(model, claims),
      possessors: readsPossessor ? possessorsOf(claims) : NO_POSSESSORS,
    }
    const rivals: Rival[] = []
    for (const option of options)
      rivals.push({ option, score: logOddsOf(facts, anaphor, option, weights[claims.form]!) })
    const best = bestFirst(rivals)[0]!
    const antecedent = best.option.antecedent.index
    const total = rivals.reduce((sum, { score }) => sum + Math.exp(score), 1)
    const share = Math.exp(best.score) / total
    // Against a new entity alone: where an entity lies in several pieces, their rivalry must not open one more.
    const score = version ? sigmoid(best.score) : share
    const signs = signsOf(share, claims, mentions[claims.index]!, mentions[antecedent]!)
    const confidence = calibration ? sigmoid(denseLogOdds(calibration, signs)) : share
    return { antecedent, score, confidence, anaphor, rivals, total, signs }
  }

  function explained({ anaphor, rivals }: Ranking): Decision<number>['rivals'] {
    return rivals.slice(0, EXPLAINED_RIVALS).map(({ option, score }) => {
      const factors: Factor[] = []
      facts.evidence(anaphor, option, (name, value) => {
        const contribution = (weights[anaphor.claims.form]!.get(name) ?? 0) * Number(value)
        if (contribution !== 0) factors.push({ name, contribution })
      })
      return { antecedent: option.antecedent.index, score, factors }
    })
  }

  const linking = yield* linkInSteps({
    mentionCount: mentions.length,
    candidates(mention, discourse) {
      const pointedTo = recalled(model.claims[mention]!, discourse)
      if (pointedTo.length === 0 && request.isSurelyNew?.(mentions[mention]!)) return []
      candidates = scoresOf(mention, version && LOWEST_SCORE)
      for (const candidate of pointedTo) candidates.push(candidate)
      return candidates.map(({ antecedent }) => antecedent)
    },
    scorer: (mention, allowed) =>
      rank(
        model.claims[mention]!,
        known ? candidates.filter(({ antecedent }) => allowed.includes(antecedent)) : candidates,
      ),
    threshold,
    known,
    onRead(mention, { entityOf, entities }, ranking, linked) {
      const probability = ranking ? 1 - 1 / ranking.total : 0
      anaphoricity[mention] = probability
      const supporting = linked ? ranking?.rivals[0]?.option.scores.slice(0, SUPPORTING_MENTIONS) : undefined
      support.push(supporting?.map(({ antecedent, score }) => ({ antecedent, confidence: sigmoid(score) })))
      if (ranking) request.onRanked?.(ranking)
      if (request.explain) {
        const [antecedent, rivals] = [
          linked ? (ranking?.antecedent ?? entities[entityOf[mention]!]!.at(-2)!) : null,
          ranking ? explained(ranking) : [],
        ]
        decisions.push({ mention, antecedent, anaphoricity: { probability, factors: [] }, rivals })
      }
      model.add(mention, entityOf[mention]!)
    },
  })
  const doubtful = new Set<number>()
  for (let mention = 0; mention < mentions.length; mention++)
    if (mentions[mention]!.exactness < certainty) doubtful.add(mention)
  const groups = settings.groups && groupsIn(new DiscourseModel(context, model.claims), linking, settings.groups)
  const resolution = { phrases, linking, known, doubtful, anaphoricity, groups, support, nameWeights }
  return request.explain ? { ...resolution, decisions } : resolution
}
