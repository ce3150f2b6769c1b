// What the server and its workers say to each other.
import { type LoadOptions, OPERATION_OPTIONS, type Operation, type ResolveOptions } from '../api/options.ts'
import type { CoreNlpSettings } from './corenlp-properties.ts'

export const OPERATIONS = Object.keys(OPERATION_OPTIONS) as Operation[]
/** The routes that take JSON and options. */
export const ROUTES = [...OPERATIONS, 'conversation'] as const
export type Route = (typeof ROUTES)[number]

/** A request's body as it came. Workers decode it and encode the answer, so that no size of it delays the server. */
export interface Body {
  readonly bytes: Uint8Array
  readonly contentType: string | undefined
}

export type Job =
  | { readonly kind: Route; readonly body: Body; readonly query: Readonly<Record<string, string>> }
  | { readonly kind: 'corenlp'; readonly body: Body; readonly settings: CoreNlpSettings }

export type EngineSettings = Omit<LoadOptions & ResolveOptions, 'model' | 'signal' | 'onProgress'> & {
  readonly model?: string | undefined
}

export interface EngineInfo {
  readonly engine: string
  readonly model: string
  readonly runtime: string
}

/** A worker sends one `Report` when it has loaded, and then one for each job, cancelled or not. */
export type Order = Job | { readonly kind: 'cancel' }

export type Report =
  | { readonly kind: 'ready'; readonly info: EngineInfo }
  | { readonly kind: 'done'; readonly json: Uint8Array<ArrayBuffer> }
  | { readonly kind: 'failed'; readonly code: string; readonly message: string }
