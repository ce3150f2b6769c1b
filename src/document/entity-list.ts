import type { TextRange } from './document.ts'
import type { EntityType, Gender, MentionKind } from './entity.ts'
import type { OffsetUnit } from './result.ts'

/** Version of the JSON that `entities` returns. */
export const ENTITY_LIST_VERSION = 1

export interface ListedMention extends TextRange {
  readonly document: string
  readonly text: string
  readonly kind: MentionKind
}

export interface ListedEntity {
  readonly id: string
  readonly name: string
  /** Its other names, the most used first. */
  readonly aliases: readonly string[]
  readonly type: EntityType
  readonly gender: Gender
  /** How many mentions it has. */
  readonly count: number
  /** How many quotations it speaks. */
  readonly quotations: number
  /** By document, in the order of the input. */
  readonly mentions: readonly ListedMention[]
}

/** What two entities have to do with each other. It has no direction. */
export interface Relation<Key = string> {
  readonly source: Key
  readonly target: Key
  /** In how many passages both are mentioned. */
  readonly together: number
  /** How many quotations and turns one says to the other. */
  readonly exchanges: number
}

/** What `entities` returns: plain JSON, with the most mentioned entity first. */
export interface EntityList {
  readonly meta: {
    readonly version: number
    readonly engine: string
    readonly model: string
    readonly offsets: OffsetUnit
    readonly documents: readonly { readonly id: string; readonly length: number }[]
  }
  readonly entities: readonly ListedEntity[]
  readonly relations: readonly Relation[]
}
