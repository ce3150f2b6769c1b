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

/** A loop's decisions so far, as JSON. All else that it and its scorer know follows from them. */
export type SavedLoop = readonly (Link | null)[]

const MENTIONS_PER_STEP = 128

/** Reads mentions left to right; each joins one earlier entity or opens its own, and no decision is revised. */
export class Loop<C extends Choice> implements Linking {
  readonly entities: number[][] = []
  readonly entityOf: Int32Array
  readonly links: (Link | undefined)[] = []
  readonly #settings: LoopSettings<C>
  readonly #latestWithLabel = new Map<number, number>()
  readonly #labelled = new Set<number>()

  /** Goes on from `saved`, whose mentions are reported to `onRead` again. More may have followed them since. */
  constructor(settings: LoopSettings<C>, saved: SavedLoop = []) {
    this.#settings = settings
    this.entityOf = new Int32Array(settings.mentionCount).fill(NONE)
    for (const link of saved) this.#join(link ?? undefined, undefined)
  }

  /** Decides on the next mention, and returns its link. */
  read(): Link | undefined {
    const { scorer, threshold, isAnaphoric, known, history } = this.#settings
    const mention = this.links.length
    const label = history ? NONE : (known?.[mention] ?? NONE)
    const sameLabel = this.#latestWithLabel.get(label)
    if (sameLabel !== undefined) return this.#join({ antecedent: sameLabel, confidence: 1 }, undefined)
    if (isAnaphoric && !isAnaphoric(mention)) return this.#join(undefined, undefined)
    let candidates = this.#settings.candidates(mention, this)
    if (label !== NONE) candidates = candidates.filter((other) => !this.#labelled.has(this.entityOf[other]!))
    const choice = candidates.length > 0 ? scorer(mention, candidates, this) : undefined
    if (!choice || !(choice.score > threshold)) return this.#join(undefined, choice)
    return this.#join({ antecedent: choice.antecedent, confidence: choice.confidence ?? choice.score }, choice)
  }

  save(): SavedLoop {
    return this.links.map((link) => link ?? null)
  }

  #join(link: Link | undefined, choice: C | undefined): Link | undefined {
    const { known, history, onRead } = this.#settings
    const mention = this.links.push(link) - 1
    const label = (history ?? known)?.[mention] ?? NONE
    const antecedent = history ? this.#latestWithLabel.get(label) : link?.antecedent
    const entity = antecedent === undefined ? this.entities.push([]) - 1 : this.entityOf[antecedent]!
    this.entities[entity]!.push(mention)
    this.entityOf[mention] = entity
    if (label !== NONE) {
      this.#latestWithLabel.set(label, mention)
      this.#labelled.add(entity)
    }
    onRead?.(mention, this, choice, link !== undefined)
    return link
  }
}

/** Runs a loop over all its mentions. */
export function* linkInSteps<C extends Choice>(settings: LoopSettings<C>): Steps<Linking> {
  const loop = new Loop(settings)
  for (let mention = 0; mention < settings.mentionCount; mention++) {
    loop.read()
    if (mention % MENTIONS_PER_STEP === 0) yield mention / settings.mentionCount
  }
  return { entities: loop.entities, entityOf: loop.entityOf, links: loop.links }
}

export function linkMentions<C extends Choice>(settings: LoopSettings<C>): Linking {
  return runToEnd(linkInSteps(settings))
}
