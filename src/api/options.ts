// An option that is added to one of these groups reaches the library, the commands and the server.
import * as v from 'valibot'
import { AnaphoraError } from '../document/error.ts'
import { COUNT, type OptionsOf, option, PROBABILITY, RANGE } from '../document/option.ts'
import { OFFSET_UNITS } from '../document/result.ts'
import type { Supervision } from '../document/steps.ts'
import { ENGINE_NAMES, SCHEMES } from '../resolve/engine.ts'
import { CHUNK_OPTIONS, type ChunkOptions, REWRITE_OPTIONS } from '../rewrite/options.ts'
import { DEFAULT_MAX_SIZE } from '../rewrite/types.ts'
import { checked } from './input.ts'

export const DEFAULT_MAX_LENGTH = 10_000_000

export const LOAD_OPTIONS = {
  engine: option(v.picklist(ENGINE_NAMES), "the engine (default: neural, or the model's own)"),
  /** A path, a URL or the bytes of a model. */
  model: option<string | URL | Uint8Array | ArrayBuffer>(
    v.union([v.string(), v.instance(URL), v.instance(Uint8Array), v.instance(ArrayBuffer)]),
    'a model written by "anaphora train"',
  ),
  runtime: option(v.picklist(['native', 'wasm']), 'neural: the build of ONNX Runtime (default: native, if installed)'),
  threads: option(v.pipe(COUNT, v.minValue(1)), 'neural: the most threads that one model may use'),
}

/** A request to the server cannot lift these. */
export const LIMITS = {
  maxLength: option(
    v.pipe(v.number(), v.minValue(0)),
    `refuse a document with more characters (default: ${DEFAULT_MAX_LENGTH})`,
  ),
}

export const LINK_OPTIONS = {
  threshold: option(PROBABILITY, "from 0 to 1; higher links less (default: the model's own)"),
  scheme: option(v.picklist(SCHEMES), 'neural: the annotation convention to follow (default: gum)'),
  assumeEnglish: option(v.boolean(), 'resolve a text even if it does not seem to be English'),
}

export const RESULT_OPTIONS = {
  offsets: option(v.picklist(OFFSET_UNITS), 'what offsets count (default: utf16; Python needs codepoints)'),
  singletons: option(v.boolean(), 'also report the entities that are mentioned once'),
}

export const LIST_OPTIONS = {
  minCount: option(v.pipe(COUNT, v.minValue(1)), 'leave out the entities that have fewer mentions (default: 1)'),
}

/** Those that only some operations take. */
export const OPERATION_OPTIONS = {
  resolve: { explain: option(v.boolean(), 'add the rivals of each decision, and what each factor contributed') },
  rewrite: REWRITE_OPTIONS,
  chunk: { ...REWRITE_OPTIONS, ...CHUNK_OPTIONS },
}
export type Operation = keyof typeof OPERATION_OPTIONS

const RESOLVE_OPTIONS = { ...LIMITS, ...LINK_OPTIONS, ...RESULT_OPTIONS, ...OPERATION_OPTIONS.resolve }

/** Which model to load, and how to run it. */
export interface LoadOptions extends OptionsOf<typeof LOAD_OPTIONS> {}
export interface ResolveOptions extends OptionsOf<typeof RESOLVE_OPTIONS>, Supervision {}

const CALLBACK = v.optional(v.function())
const RESOLVING = v.object({ ...LOAD_OPTIONS, ...RESOLVE_OPTIONS, onProgress: CALLBACK })
const REWRITING = v.object({ ...OPERATION_OPTIONS.chunk, measure: CALLBACK })

export function checkOptions(options: LoadOptions & ResolveOptions): void {
  checked(RESOLVING, options, 'bad-option', 'options')
}

/** Refuses bad options of `rewrite` and `chunk`, before any work is done. */
export function checkRewriteOptions(options: ChunkOptions): void {
  const given = options?.boundaries
  // The first boundary decides what kind the others must be.
  if (Array.isArray(given))
    checked(v.array(typeof given[0] === 'object' ? RANGE : COUNT), given, 'bad-option', 'options.boundaries')
  const { overlap = 0, maxSize = DEFAULT_MAX_SIZE } = checked(REWRITING, options, 'bad-option', 'options')
  if (overlap < maxSize) return
  throw new AnaphoraError('bad-option', `The overlap (${overlap}) must be less than the size of a chunk (${maxSize}).`)
}
