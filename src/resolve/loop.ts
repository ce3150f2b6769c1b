import { NONE } from '../document/document.ts'
import { runToEnd, type Steps } from '../document/steps.ts'

/** The entities built from the mentions read so far. */
export interface Discourse {
  /** For each mention its entity, or `NONE` if it is not read yet. */
  readonly entityOf: Int32Array
  /** For each entity its mentions, in reading order. */
  readonly entities: readonly (readonly number[])[]
}

/** The earlier mentions worth scoring for an anaphor, nearest first. Anaphors are asked for in reading order. */
export type CandidatePolicy = (anaphor: number, discourse: Discourse) => readonly number[]

export interface Choice {
  /** The best candidate. */
  readonly antecedent: number
  /** The link is made if this exceeds the threshold. */
  readonly score: number
  /** The probability that the link is right, where that differs from the score. */
  readonly confidence?: number
}

/** Picks among the candidates, of which there is at least one; `undefined` if none will do. */
export type Scorer<C extends Choice = Choice> = (
  anaphor: number,
  candidates: readonly number[],
  discourse: Discourse,
) => C | undefined

export interface LoopSettings<C extends Choice = Choice> {
  readonly mentionCount: number
  readonly candidates: CandidatePolicy
  readonly scorer: Scorer<C>
  /** Hall's (2001) link-or-not decision, made after scoring. */
  readonly threshold: number
  /** Ng's (2004) link-or-not decision, made before scoring. A mention that fails it can still be an antecedent. */
  readonly isAnaphoric?: ((mention: number) => boolean) | undefined
  /** For each mention, the caller's entity that it is known to belong to, or `NONE`. Two such entities never merge. */
  readonly known?: ArrayLike<number> | undefined
  /**
   * For each mention its entity in the key, or `NONE` for one on its own. The discourse then follows the key, and
   * `links` record what would have been decided, so errors do not carry forward.
   */
  readonly history?: ArrayLike<number> | undefined
  /** Called once a mention has joined its entity; `choice` is the scorer's, linked or not. */
  readonly onRead?:
    | ((mention: number, discourse: Discourse, choice: C | undefined, linked: boolean) => void)
    | undefined
}

export interface Link {
  readonly antecedent: number
  readonly confidence: number
}

export interface Linking extends Discourse {
  /** For each mention its link; `undefined` if it was judged new. */
  readonly links: readonly (Link | undefined)[]
}

const MENTIONS_PER_STEP = 128

/** Reads mentions left to right; each joins one earlier entity or opens its own, and no decision is revised. */
export function* linkInSteps<C extends Choice>(settings: LoopSettings<C>): Steps<Linking> {
  const { mentionCount, scorer, threshold, isAnaphoric, known, history, onRead } = settings
  const entities: number[][] = []
  const entityOf = new Int32Array(mentionCount).fill(NONE)
  const discourse: Discourse = { entities, entityOf }
  const links: (Link | undefined)[] = []
  const labels = history ?? known
  const latestWithLabel = new Map<number, number>()
  const labelled = new Set<number>()

  for (let mention = 0; mention < mentionCount; mention++) {
    const label = labels?.[mention] ?? NONE
    const sameLabel = latestWithLabel.get(label)
    let choice: C | undefined
    let link: Link | undefined
    if (!history && sameLabel !== undefined) {
      link = { antecedent: sameLabel, confidence: 1 }
    } else if (!isAnaphoric || isAnaphoric(mention)) {
      let candidates = settings.candidates(mention, discourse)
      if (!history && label !== NONE) candidates = candidates.filter((other) => !labelled.has(entityOf[other]!))
      choice = candidates.length > 0 ? scorer(mention, candidates, discourse) : undefined
      if (choice && choice.score > threshold) {
        link = { antecedent: choice.antecedent, confidence: choice.confidence ?? choice.score }
      }
    }
    links.push(link)

    const antecedent = history ? sameLabel : link?.antecedent
    const entity = antecedent === undefined ? entities.push([]) - 1 : entityOf[antecedent]!
    entities[entity]!.push(mention)
    entityOf[mention] = entity
    if (label !== NONE) {
      latestWithLabel.set(label, mention)
      labelled.add(entity)
    }
    onRead?.(mention, discourse, choice, link !== undefined)
    if (mention % MENTIONS_PER_STEP === 0) yield mention / mentionCount
  }
  return { entities, entityOf, links }
}

export function linkMentions<C extends Choice>(settings: LoopSettings<C>): Linking {
  return runToEnd(linkInSteps(settings))
}
