import { compareSpans, NONE, type ParsedDocument, type Span } from '../document/document.ts'
import type { EntityType, Gender, Mention } from '../document/entity.ts'
import type { Decision } from '../document/result.ts'
import type { Supervision } from '../document/steps.ts'
import type { Gunzip, LoadedModel } from '../learn/model-file.ts'
import { type Describer, type Phrase, retyped } from '../mentions/phrase.ts'
import type { Link, Linking } from './loop.ts'
import type { Weights } from './weights.ts'

export const ENGINE_NAMES = ['neural', 'fast', 'pairwise', 'bayes'] as const
export type EngineName = (typeof ENGINE_NAMES)[number]

/** Annotation conventions: what counts as a mention, and as coreference. */
export const SCHEMES = ['gum', 'ontonotes', 'litbank'] as const
export type Scheme = (typeof SCHEMES)[number]

/** A mention that the caller has assigned to one of its own entities. */
export interface KnownMention extends Mention {
  /** Position in the caller's list of entities. */
  readonly entity: number
  readonly gender?: Gender | undefined
  readonly type?: EntityType | undefined
}

export interface EngineRequest extends Supervision {
  /** From 0 to 1; higher links less. The default is the model's own, tuned in training. */
  readonly threshold?: number | undefined
  /** The mentions to link, in place of those that the engine would find. */
  readonly mentions?: readonly Mention[] | undefined
  readonly known?: readonly KnownMention[] | undefined
  readonly scheme?: Scheme | undefined
  readonly explain?: boolean | undefined
}

/** An entity that stands for several others together: "they" after "Ann met Bo". Positions are in `linking.entities`. */
export interface Group {
  readonly entity: number
  readonly members: readonly number[]
  /** The probability that exactly these make it up. */
  readonly confidence: number
}

/** A quotation that is speech. Its entities are positions in `linking.entities`, or `NONE` if they are not known. */
export interface Utterance extends Span {
  readonly speaker: number
  readonly addressee: number
  /** The probability that the speaker is right. */
  readonly confidence: number
}

/** Log-odds for the signs of names/name-confidence.ts, for each kind of mention that can be named. */
export interface NameWeights {
  readonly pronoun: Weights
  readonly participant: Weights
  readonly phrase: Weights
  readonly followUp?: Weights
}

/** What an engine makes of a document. Positions in `linking` and `decisions` refer to `phrases`. */
export interface Resolution {
  /** In reading order. */
  readonly phrases: readonly Phrase[]
  readonly linking: Linking
  /** For each phrase the caller's entity, as `withKnown` gives it. */
  readonly known?: ArrayLike<number> | undefined
  /** Phrases that were only candidates: left unlinked, they are not reported even as singletons. */
  readonly doubtful?: ReadonlySet<number> | undefined
  /** For each phrase, the probability that it refers back at all, where the engine estimates it. */
  readonly anaphoricity?: ArrayLike<number> | undefined
  readonly decisions?: readonly Decision<number>[] | undefined
  readonly groups?: readonly Group[] | undefined
  /** Added by `withQuotations`, after the engine. */
  readonly quotations?: readonly Utterance[] | undefined
  /** For each linked phrase, its entity's best-scoring mentions, each with the probability of that pair alone. */
  readonly support?: readonly (readonly Link[] | undefined)[] | undefined
  /** The model's own. Without them, those of version 1 apply. */
  readonly nameWeights?: NameWeights | undefined
}

export interface Engine {
  readonly name: EngineName
  /** Identifies the weights. */
  readonly model: string
  /** The threshold that applies when a request gives none. */
  readonly threshold: number
  /** The schemes that it can follow; absent if it knows only that of its training data. */
  readonly schemes?: readonly Scheme[]
  /** What runs the model, if not plain JavaScript. */
  readonly runtime?: string
  resolve(document: ParsedDocument, request: EngineRequest): Promise<Resolution>
  dispose(): Promise<void>
}

/** What the platform lends an engine. */
export interface EngineContext {
  readonly describer: Describer
  /** Reads a file of the package: from disk in Node, over HTTP in a browser. */
  readonly read: (url: URL) => Promise<Uint8Array>
  readonly gunzip?: Gunzip | undefined
  readonly platform: 'node' | 'browser'
  /** The most threads that one engine may use. */
  readonly threads?: number | undefined
  /** Which build of ONNX Runtime to use; by default the native one if it is installed. */
  readonly runtime?: 'native' | 'wasm' | undefined
}

/** What each `engines/<name>/index.ts` exports. */
export interface EngineModule {
  /** Where the shipped model lies. */
  shippedModel(): URL
  loadEngine(model: LoadedModel, context: EngineContext): Promise<Engine>
}

/**
 * Adds the caller's mentions to an engine's own, and gives the loop its `known` labels.
 * A phrase with the same head as a known mention stands for it: "old Mr. Lee" for "Mr. Lee".
 */
export function withKnown(
  found: readonly Phrase[],
  knownMentions: readonly KnownMention[] | undefined,
  describe: (mention: Mention) => Phrase,
): { phrases: readonly Phrase[]; known?: Int32Array } {
  if (!knownMentions?.length) return { phrases: found }
  const entries = found.map((phrase) => ({ phrase, entity: NONE }))
  const headKey = ({ head, coordinated }: Phrase): number => head * 2 + Number(coordinated)
  const spanKey = ({ start, end }: Mention): string => `${start}-${end}`
  const byHead = new Map(entries.map((entry) => [headKey(entry.phrase), entry]))
  const bySpan = new Map(entries.map((entry) => [spanKey(entry.phrase), entry]))
  for (const { entity, gender, type, ...mention } of knownMentions) {
    const described = describe(mention)
    let entry = bySpan.get(spanKey(mention)) ?? byHead.get(headKey(described))
    if (!entry || entry.entity !== NONE) {
      entry = { phrase: described, entity }
      entries.push(entry)
    }
    entry.entity = entity
    entry.phrase = retyped(entry.phrase, type ?? entry.phrase.type, gender ?? entry.phrase.gender)
  }
  entries.sort((a, b) => compareSpans(a.phrase, b.phrase))
  return { phrases: entries.map(({ phrase }) => phrase), known: Int32Array.from(entries, ({ entity }) => entity) }
}
