import type { Claims } from '../discourse/claims.ts'
import type { DocumentContext } from '../discourse/context.ts'
import type { DiscourseModel } from '../discourse/discourse-model.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import type { DocumentStructure } from '../discourse/structure.ts'
import { sigmoid } from '../learn/logistic.ts'
import type { Phrase } from '../mentions/phrase.ts'

/** What an engine makes of one mention. */
export interface ScoredMention {
  readonly phrase: Phrase
  /** That it is a mention at all, and that it has exactly these bounds. */
  readonly probability: number
  readonly exactness: number
  /** The caller's entity, or `NONE`. */
  readonly known: number
  /** Earlier mentions, nearest first. */
  readonly candidates: readonly number[]
  /** For each candidate, the log-odds that it is the antecedent rather than that there is none. */
  readonly scores: readonly number[]
}

/** All that linking needs, so that it can be repeated with other weights at little cost. */
export interface ScoredMentions {
  readonly context: DocumentContext
  /** In reading order. */
  readonly mentions: readonly ScoredMention[]
}

export interface PairScore {
  readonly antecedent: number
  readonly score: number
}

/** An earlier entity that a mention might join. */
export interface Option {
  readonly entity: EntityState
  /** The best-scoring of its mentions. */
  readonly antecedent: Claims
  /** The engine's scores for its mentions, best first, and their odds together against the anaphor's being new. */
  readonly scores: PairScore[]
  odds: number
}

/** What the scores of the next mentions say of one that is being read. Each figure is a probability. */
export interface Lookahead {
  /** That one of them refers to it. */
  readonly referred: number
  /** For each entity, that one of them refers both to it and to that entity. */
  readonly fit: ReadonlyMap<EntityState, number>
  readonly bestFit: number
}

/** A mention that is being read, with all that is the same whichever entity it is compared with. */
export interface Anaphor {
  readonly model: DiscourseModel
  readonly structure: DocumentStructure
  readonly mentions: readonly ScoredMention[]
  readonly claims: Claims
  /** Of all its options, and of its being new. */
  readonly totalOdds: number
  /** Of the option that the engine favours. */
  readonly bestOdds: number
  readonly later: Lookahead
  /** The entity that utters it in a quotation. */
  readonly quotedSpeaker: EntityState | undefined
  /** The entity that it refers to if and only if it is reflexive. */
  readonly ownSubject: EntityState | undefined
  /** For a possessor, the entity that its noun is said of. */
  readonly possessedReferent: EntityState | undefined
  /** For a plain third-person pronoun, the entity that its clause sets it against. */
  readonly counterpart: EntityState | undefined
  /** The subject of the clause that it is in. */
  readonly clauseSubject: EntityState | undefined
  /** For a possessive, that subject. For the subject of a reported clause, whoever reports it. */
  readonly governingSubject: EntityState | undefined
  /** For a third-person pronoun, those of its options that were mentioned lately and that agree with it. */
  readonly agreeing: readonly EntityState[]
  /** What it stands for, if it is "the former" or "the latter". */
  readonly pointedAt: Claims | undefined
  /** In a chat, the facts of what has been asked about. */
  readonly topics: ReadonlyMap<EntityState, Readonly<Record<string, number>>> | undefined
  /** Each entity's chance of being its possessor, which is read only after it: that of "its" in "its team". */
  readonly possessors: ReadonlyMap<EntityState | undefined, number>
}

/** Keeps the odds finite. */
const LARGEST_SCORE = 30
const MOST_FOLLOWERS = 6
const LEAST_FOLLOWING_SCORE = -2
const NO_FOLLOWERS: Lookahead = { referred: 0, fit: new Map(), bestFit: 0 }

export const oddsOf = (score: number): number => Math.exp(Math.max(-LARGEST_SCORE, Math.min(score, LARGEST_SCORE)))

/** Sorts in place and keeps the order of equals. For these few items, `sort` takes longer to start than this to finish. */
export function bestFirst<T extends { readonly score: number }>(items: T[]): T[] {
  for (let next = 1; next < items.length; next++) {
    const item = items[next]!
    let at = next
    for (; at > 0 && items[at - 1]!.score < item.score; at--) items[at] = items[at - 1]!
    items[at] = item
  }
  return items
}

/** One option for each entity that has a candidate. A score of `-Infinity` is no score, but still makes an option. */
export function optionsOf(model: DiscourseModel, candidates: PairScore[]): Option[] {
  const options: Option[] = []
  for (const scored of bestFirst(candidates)) {
    const antecedent = model.claims[scored.antecedent]!
    const entity = model.entityOf(antecedent)
    if (!entity) continue
    let option = options.find((each) => each.entity === entity)
    if (!option) {
      option = { entity, antecedent, scores: [], odds: 0 }
      options.push(option)
    }
    if (scored.score === -Infinity) continue
    option.scores.push(scored)
    option.odds += oddsOf(scored.score)
  }
  return options
}

/** Makes a function that looks ahead from a mention. If "she" fits both "the judge" and "Ann", they fit each other. */
export function lookahead(model: DiscourseModel, mentions: readonly ScoredMention[]): (mention: number) => Lookahead {
  const followers: { follower: ScoredMention; score: number }[][] = []
  for (const follower of mentions) {
    followers.push([])
    for (let rank = 0; rank < follower.candidates.length; rank++) {
      const own = followers[follower.candidates[rank]!]!
      const score = follower.scores[rank]!
      if (score > LEAST_FOLLOWING_SCORE && own.length < MOST_FOLLOWERS) own.push({ follower, score })
    }
  }
  return (mention) => {
    if (followers[mention]!.length === 0) return NO_FOLLOWERS
    const fit = new Map<EntityState, number>()
    let referred = 0
    let bestFit = 0
    for (const { follower, score } of followers[mention]!) {
      referred = Math.max(referred, sigmoid(score))
      for (let rank = 0; rank < follower.candidates.length; rank++) {
        const entity = model.entityOf(model.claims[follower.candidates[rank]!])
        if (!entity) continue
        const both = sigmoid(Math.min(score, follower.scores[rank]!))
        if (both > (fit.get(entity) ?? 0)) fit.set(entity, both)
        bestFit = Math.max(bestFit, both)
      }
    }
    return { referred, fit, bestFit }
  }
}
