import { bindingSubjectOf } from '../../discourse/binding.ts'
import { NONE } from '../../document/document.ts'
import type { Decision } from '../../document/result.ts'
import type { Steps } from '../../document/steps.ts'
import { logit, sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds, type LinearModel } from '../../learn/logistic-regression.ts'
import type { Resolution } from '../../resolve/engine.ts'
import { type Choice, type Discourse, linkInSteps } from '../../resolve/loop.ts'
import { type Claims, claimsOf, EntityRecord, NameRegister } from './entities.ts'
import { DEFAULT_WEIGHTS, EVIDENCE_NAMES, evidenceOf, isImpossible, type Option } from './evidence.ts'
import type { ScoredDocument, ScoredMention } from './scoring.ts'

const EXPLAINED_RIVALS = 3
/** Keeps the odds finite. */
const LARGEST_SCORE = 30
const SUREST = 8
/** The network has seen few links longer than this. */
const FAR_WORDS = 1000
const SAME_NAME_SCORE = 1

/** How the network's scores become links. */
export interface LinkSettings {
  /** By the names in `EVIDENCE`, whose own weights stand for any that are missing. */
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
function signsOf(
  score: number,
  { phrase, family }: Claims,
  anaphor: ScoredMention,
  antecedent: ScoredMention,
): number[] {
  const logOdds = Math.max(-SUREST, Math.min(logit(score), SUREST))
  const classes = [
    phrase.kind === 'name',
    phrase.kind === 'nominal',
    family === 'he' || family === 'she',
    family === 'it' || family === 'they',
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
  reading: ScoredDocument,
  settings: LinkSettings,
  request: LinkRequest = {},
): Steps<Resolution> {
  const { context, mentions } = reading
  const { threshold, certainty } = settings
  const weights = EVIDENCE_NAMES.map((name) => settings.weights[name] ?? DEFAULT_WEIGHTS[name]!)
  const records: EntityRecord[] = []
  const register = new NameRegister()
  const mentionByHead = new Map(mentions.map(({ phrase }, at) => [phrase.head, at]))
  const anaphoricity = new Float32Array(mentions.length)
  const decisions: Decision<number>[] = []
  let latest: readonly [mention: number, claims: Claims] | undefined
  const claimsAt = (mention: number): Claims => {
    if (latest?.[0] !== mention) latest = [mention, claimsOf(context, mentions[mention]!)]
    return latest[1]
  }

  /** The network's candidates, and the holder of the same name where the network cannot be trusted to find it. */
  function scoredFor(anaphor: number): { antecedent: number; score: number }[] {
    const { phrase, candidates, scores } = mentions[anaphor]!
    const scored = candidates.map((antecedent, rank) => ({ antecedent, score: scores[rank]! }))
    const holder = register.holderOf(claimsAt(anaphor).name)
    if (holder === undefined) return scored
    const earlier = mentions[holder]!.phrase
    const areBothPeople = phrase.type === 'person' && earlier.type === 'person'
    const isFar = phrase.start - earlier.end > FAR_WORDS && phrase.type === earlier.type && phrase.type !== 'time'
    return areBothPeople || isFar ? [...scored, { antecedent: holder, score: SAME_NAME_SCORE }] : scored
  }

  function optionsFor(anaphor: number, allowed: readonly number[], { entityOf }: Discourse): Option[] {
    const options: Option[] = []
    for (const { antecedent, score } of scoredFor(anaphor).sort((a, b) => b.score - a.score)) {
      const entity = entityOf[antecedent]!
      if (!allowed.includes(antecedent) || isImpossible(claimsAt(anaphor), records[entity]!)) continue
      const odds = oddsOf(score)
      const option = options.find((each) => each.entity === entity)
      if (option) option.odds += odds
      else options.push({ entity, record: records[entity]!, antecedent, odds })
    }
    return options
  }

  /** The entity that utters a quoted mention. A speaker who is named only after the quotation is known by that name. */
  function quotedSpeakerOf({ phrase }: ScoredMention, { entityOf }: Discourse): number {
    const word = context.document.quotations[context.quotationOf[phrase.head]!]?.speaker
    const speaker = word === undefined ? undefined : mentionByHead.get(word)
    if (speaker === undefined) return NONE
    if (entityOf[speaker] !== NONE) return entityOf[speaker]!
    return entityOf[register.holderOf(claimsOf(context, mentions[speaker]!).name) ?? NONE] ?? NONE
  }

  /** Each entity's chance of being a mention's possessive pronoun, which is read only after the mention itself. */
  function possessionsOf(anaphor: number, { entityOf }: Discourse): Map<number, number> {
    const shares = new Map<number, number>()
    const { phrase } = mentions[anaphor]!
    const inner = mentions[anaphor + 1]
    if (inner?.phrase.kind !== 'pronoun') return shares
    const { deprel, head } = context.document.words[inner.phrase.head]!
    if (deprel !== 'nmod:poss' || head !== phrase.head) return shares
    const total = inner.scores.reduce((sum, score) => sum + oddsOf(score), 1)
    inner.candidates.forEach((candidate, rank) => {
      const entity = entityOf[candidate]!
      shares.set(entity, (shares.get(entity) ?? 0) + oddsOf(inner.scores[rank]!) / total)
    })
    return shares
  }

  function rank(anaphor: number, allowed: readonly number[], discourse: Discourse): Ranking | undefined {
    const [mention, claims] = [mentions[anaphor]!, claimsAt(anaphor)]
    const quotedSpeaker = quotedSpeakerOf(mention, discourse)
    const subject = mentionByHead.get(bindingSubjectOf(context, mention.phrase.head))
    const ownSubject = subject === undefined ? NONE : discourse.entityOf[subject]!
    const possessions = possessionsOf(anaphor, discourse)
    const rivals = optionsFor(anaphor, allowed, discourse).map((option): Rival => {
      const [antecedent, possession] = [mentions[option.antecedent]!, possessions.get(option.entity) ?? 0]
      const evidence = evidenceOf({ mention, claims, quotedSpeaker, ownSubject, option, antecedent, possession })
      const score = evidence.reduce((sum, value, at) => sum + weights[at]! * value, 0)
      return { antecedent: option.antecedent, evidence, score }
    })
    const best = rivals.sort((a, b) => b.score - a.score)[0]
    if (!best) return undefined
    const total = rivals.reduce((sum, { score }) => sum + Math.exp(score), 1)
    const score = Math.exp(best.score) / total
    const signs = signsOf(score, claims, mention, mentions[best.antecedent]!)
    const confidence = settings.calibration ? sigmoid(denseLogOdds(settings.calibration, signs)) : score
    return { antecedent: best.antecedent, score, confidence, signs, rivals, anaphoricity: 1 - 1 / total }
  }

  const known = mentions.some((each) => each.known !== NONE) ? mentions.map((each) => each.known) : undefined
  const linking = yield* linkInSteps({
    mentionCount: mentions.length,
    candidates: (anaphor) => scoredFor(anaphor).map(({ antecedent }) => antecedent),
    scorer: rank,
    threshold,
    known,
    onRead(mention, { entityOf }, ranking, linked) {
      const record = records[entityOf[mention]!] ?? new EntityRecord()
      records[entityOf[mention]!] = record
      record.add(claimsAt(mention))
      register.note(mention, claimsAt(mention).name, record)
      anaphoricity[mention] = ranking?.anaphoricity ?? 0
      if (ranking) request.onChoice?.(mention, ranking.antecedent, ranking.signs)
      if (request.explain) decisions.push(explained(mention, ranking, linked, weights))
    },
  })
  const doubtful = new Set(mentions.flatMap(({ exactness }, mention) => (exactness < certainty ? [mention] : [])))
  const phrases = mentions.map(({ phrase }) => phrase)
  return { phrases, linking, known, doubtful, anaphoricity, decisions: request.explain ? decisions : undefined }
}
