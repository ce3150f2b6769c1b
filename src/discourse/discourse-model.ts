import { NONE } from '../document/document.ts'
import type { Claims } from './claims.ts'
import type { DocumentContext } from './context.ts'
import { EntityState } from './entity-state.ts'
import type { Name } from './name.ts'

/** The entities that a text has evoked so far, and the ways to find one of them. */
export class DiscourseModel {
  readonly context: DocumentContext
  /** Of all the document's mentions, read or not. */
  readonly claims: readonly Claims[]
  readonly #entities: EntityState[] = []
  readonly #entityOf: EntityState[] = []
  readonly #byHead = new Map<number, Claims>()
  readonly #holders = new Map<string, { claims: Claims; uses: number }>()

  constructor(context: DocumentContext, claims: readonly Claims[]) {
    this.context = context
    this.claims = claims
    for (const each of claims) this.#byHead.set(each.phrase.head, each)
  }

  /** Mentions are added in reading order. */
  add(mention: number, entity: number): void {
    const claims = this.claims[mention]!
    const state = this.#entities[entity] ?? new EntityState(claims)
    this.#entities[entity] = state
    this.#entityOf.push(state)
    state.add(claims)
    if (!claims.name) return
    const uses = state.usesOf(claims.name) || 1
    if (uses >= (this.#holders.get(claims.name.key)?.uses ?? 0)) this.#holders.set(claims.name.key, { claims, uses })
  }

  /** The innermost mention that a word heads. */
  mentionAt(word: number): Claims | undefined {
    return word === NONE ? undefined : this.#byHead.get(word)
  }

  /** `undefined` for a mention that is not read yet. */
  entityOf(mention: Claims | undefined): EntityState | undefined {
    return mention && this.#entityOf[mention.index]
  }

  /** The latest use of a name by the entity that has used it most. This carries a character from chapter to chapter. */
  holderOf(name: Name | undefined): Claims | undefined {
    return name && this.#holders.get(name.key)?.claims
  }
}
