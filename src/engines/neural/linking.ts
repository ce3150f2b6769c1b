import { bindingSubjectOf } from '../../discourse/binding.ts'
import { type Claims, claimsOf, Form } from '../../discourse/claims.ts'
import { DiscourseModel } from '../../discourse/discourse-model.ts'
import type { EntityState } from '../../discourse/entity-state.ts'
import { quotedSpeakerOf } from '../../discourse/participants.ts'
import { NONE } from '../../document/document.ts'
import type { Decision } from '../../document/result.ts'
import type { Steps } from '../../document/steps.ts'
import { logit, sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds, type LinearModel } from '../../learn/logistic-regression.ts'
import type { Resolution } from '../../resolve/engine.ts'
import type { Case } from '../../resolve/evidence.ts'
import { type Choice, linkInSteps } from '../../resolve/loop.ts'
import { NEURAL_1 } from '../../resolve/version-1.ts'
import type { ScoredDocument, ScoredMention } from './scoring.ts'

const EXPLAINED_RIVALS = 3
/** Keeps the odds finite. */
const LARGEST_SCORE = 30
const SUREST = 8
const EVIDENCE_NAMES = Object.keys(NEURAL_1.evidence)
const MEASURES = Object.values(NEURAL_1.evidence)

/** How the network's scores become links. */
export interface LinkSettings {
  /** By the names of the evidence. Version 1's own weights stand for any that are missing. */
  readonly weights: Readonly<Record<string, number>>
  readonly threshold: number
  /** A mention whose bounds are less certain than this is reported only if it is linked. */
  readonly certainty: number
  /** From `signsOf` to the log-odds that a link is right. Without it the link's score is its confidence. */
  readonly calibration?: LinearModel | undefined
}

interface Rival {
  readonly antecedent: number
  readonly evidence: readonly number[]
  /** The log-odds of this entity against a new one. */
  readonly score: number
}

interface Ranking extends Choice {
  /** One for each entity, best first. */
  readonly rivals: readonly Rival[]
  readonly signs: readonly number[]
  readonly anaphoricity: number
}

export interface LinkRequest {
  readonly explain?: boolean | undefined
  /** Sees each mention's best antecedent, linked or not, with what its confidence is worked out from. */
  readonly onChoice?: ((mention: number, antecedent: number, signs: readonly number[]) => void) | undefined
}

const oddsOf = (score: number): number => Math.exp(Math.max(-LARGEST_SCORE, Math.min(score, LARGEST_SCORE)))

/** What tells how far a link's score can be trusted. */
function signsOf(score: number, { phrase, form }: Claims, anaphor: ScoredMention, antecedent: ScoredMention): number[] {
  const logOdds = Math.max(-SUREST, Math.min(logit(score), SUREST))
  const classes = [
    phrase.kind === 'name',
    phrase.kind === 'nominal',
    form === Form.he || form === Form.she,
    form === Form.it || form === Form.they,
    phrase.person !== 3,
  ].map(Number)
  const doubts = [anaphor, antecedent].map(({ probability }) => Math.log(probability))
  return [logOdds, ...classes, ...classes.map((isOfClass) => isOfClass * logOdds), ...doubts]
}

function explained(mention: number, ranking: Ranking | undefined, linked: boolean, weights: readonly number[]) {
  const rivals = (ranking?.rivals ?? []).slice(0, EXPLAINED_RIVALS).map(({ antecedent, score, evidence }) => {
    const factors = EVIDENCE_NAMES.map((name, at) => ({ name, contribution: weights[at]! * evidence[at]! }))
    return { antecedent, score, factors: factors.filter(({ contribution }) => contribution !== 0) }
  })
  return {
    mention,
    antecedent: linked ? ranking!.antecedent : null,
    anaphoricity: { probability: ranking?.anaphoricity ?? 0, factors: [] },
    rivals,
  } satisfies Decision<number>
}

/** Joins each mention to the likeliest earlier entity, if it is likely enough. */
export function* linkMentionsOf(
  { context, mentions }: ScoredDocument,
  settings: LinkSettings,
  request: LinkRequest = {},
): Steps<Resolution> {
  const { threshold, certainty } = settings
  const weights = EVIDENCE_NAMES.map((name) => settings.weights[name] ?? NEURAL_1.weights[name]!)
  const phrases = mentions.map(({ phrase }) => phrase)
  const known = mentions.some((each) => each.known !== NONE) ? mentions.map((each) => each.known) : undefined
  const model = new DiscourseModel(context, claimsOf(context, phrases, NEURAL_1.interpret, known))
  const anaphoricity = new Float32Array(mentions.length)
  const decisions: Decision<number>[] = []

  function scoredFor(anaphor: number): { antecedent: number; score: number }[] {
    const { candidates, scores } = mentions[anaphor]!
    const scored = candidates.map((antecedent, rank) => ({ antecedent, score: scores[rank]! }))
    return scored.concat(NEURAL_1.recall(model, model.claims[anaphor]!))
  }

  /** Each entity's chance of being a mention's possessive pronoun, which is read only after the mention itself. */
  function possessionsOf({ index, phrase }: Claims): Map<EntityState | undefined, number> {
    const shares = new Map<EntityState | undefined, number>()
    const inner = mentions[index + 1]
    if (inner?.phrase.kind !== 'pronoun' || model.claims[index + 1]!.possessed !== phrase.head) return shares
    const total = inner.scores.reduce((sum, score) => sum + oddsOf(score), 1)
    inner.candidates.forEach((candidate, rank) => {
      const entity = model.entityOf(model.claims[candidate])
      shares.set(entity, (shares.get(entity) ?? 0) + oddsOf(inner.scores[rank]!) / total)
    })
    return shares
  }

  function casesFor(claims: Claims, allowed: readonly number[]): Case[] {
    const quotedSpeaker = quotedSpeakerOf(model, claims)
    const ownSubject = model.entityOf(model.mentionAt(bindingSubjectOf(context, claims.phrase.head)))
    const possessions = possessionsOf(claims)
    const cases: Case[] = []
    for (const { antecedent: index, score } of scoredFor(claims.index).sort((a, b) => b.score - a.score)) {
      const antecedent = model.claims[index]!
      const entity = model.entityOf(antecedent)!
      if (!allowed.includes(index) || NEURAL_1.isImpossible(claims, entity)) continue
      const [odds, possession] = [oddsOf(score), possessions.get(entity) ?? 0]
      const probability = mentions[claims.index]!.probability * mentions[index]!.probability
      const same = cases.find((each) => each.entity === entity)
      if (same) same.odds += odds
      else cases.push({ claims, entity, antecedent, odds, probability, quotedSpeaker, ownSubject, possession })
    }
    return cases
  }

  function rank(anaphor: number, allowed: readonly number[]): Ranking | undefined {
    const [mention, claims] = [mentions[anaphor]!, model.claims[anaphor]!]
    const rivals = casesFor(claims, allowed).map((each): Rival => {
      const evidence = MEASURES.map((measure) => Number(measure(each)))
      const score = evidence.reduce((sum, value, at) => sum + weights[at]! * value, 0)
      return { antecedent: each.antecedent.index, evidence, score }
    })
    const best = rivals.sort((a, b) => b.score - a.score)[0]
    if (!best) return undefined
    const total = rivals.reduce((sum, { score }) => sum + Math.exp(score), 1)
    const score = Math.exp(best.score) / total
    const signs = signsOf(score, claims, mention, mentions[best.antecedent]!)
    const confidence = settings.calibration ? sigmoid(denseLogOdds(settings.calibration, signs)) : score
    return { antecedent: best.antecedent, score, confidence, signs, rivals, anaphoricity: 1 - 1 / total }
  }

  const linking = yield* linkInSteps({
    mentionCount: mentions.length,
    candidates: (anaphor) => scoredFor(anaphor).map(({ antecedent }) => antecedent),
    scorer: rank,
    threshold,
    known,
    onRead(mention, { entityOf }, ranking, linked) {
      model.add(mention, entityOf[mention]!)
      anaphoricity[mention] = ranking?.anaphoricity ?? 0
      if (ranking) request.onChoice?.(mention, ranking.antecedent, ranking.signs)
      if (request.explain) decisions.push(explained(mention, ranking, linked, weights))
    },
  })
  const doubtful = new Set(mentions.flatMap(({ exactness }, mention) => (exactness < certainty ? [mention] : [])))
  return { phrases, linking, known, doubtful, anaphoricity, decisions: request.explain ? decisions : undefined }
}
