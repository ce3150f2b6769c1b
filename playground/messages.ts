import type { ConversationState, Message, RewriteResult, TurnResult } from '../src/api/public.ts'
import type { Result } from '../src/document/result.ts'
import type { TextFormat } from '../src/document/structure.ts'
import type { EngineName } from '../src/resolve/engine.ts'
import type { Reason } from './reasons.ts'

/** What the page asks of the worker. A newer request cancels an older one, unless only the rewriting differs. */
export interface Request {
  readonly id: number
  readonly text: string
  readonly format: TextFormat | undefined
  readonly engine: EngineName
  /** Absent for the model's own. */
  readonly threshold: number | undefined
  readonly singletons: boolean
  readonly minConfidence: number
  readonly descriptions: boolean
  readonly annotate: boolean
}

export interface Answer {
  readonly result: Result
  readonly rewritten: RewriteResult
  readonly reasons: readonly Reason[]
  /** The id of the request for which the model ran. */
  readonly run: number
  /** The threshold that applied. */
  readonly threshold: number
  readonly milliseconds: number
}

/** One turn of the chat. It comes with a port, on which the worker sends a `TurnReply`. */
export interface TurnRequest {
  readonly engine: EngineName
  readonly state: ConversationState | undefined
  readonly message: Message
}

export type TurnReply =
  { readonly answer: TurnResult; readonly state: ConversationState } | { readonly failure: string }

/** What a file held. A file that cannot be read gives no texts, and a note that says why. */
export interface FileReply {
  readonly texts: readonly (readonly [title: string, text: string])[]
  readonly notes: readonly string[]
}

/** What the worker says about the request with that `id`. */
export type Reply = { readonly id: number } & (
  | { readonly kind: 'progress'; readonly activity: string; readonly done?: number | undefined }
  | { readonly kind: 'answer'; readonly answer: Answer }
  | { readonly kind: 'failure'; readonly message: string }
)
