import { OFFSET_UNITS } from '../document/result.ts'
import { SCHEMES } from '../resolve/engine.ts'
import { DEFAULT_MAX_SIZE, DEFAULT_MIN_CONFIDENCE } from '../rewrite/types.ts'
import type { Operation } from './jobs.ts'

/** A JSON Schema. The library checks the values; these say how to read a query, and what to tell clients. */
export interface OptionSchema {
  readonly type: 'boolean' | 'number' | 'string' | 'array'
  readonly description: string
  readonly [keyword: string]: unknown
}

const flag = (description: string): OptionSchema => ({ type: 'boolean', description })
const PROBABILITY = { type: 'number', minimum: 0, maximum: 1 } as const

const LINKING = {
  singletons: flag('Also report the entities that are mentioned once.'),
  threshold: { ...PROBABILITY, description: "Higher links less. The default is the server's." },
  offsets: { type: 'string', enum: OFFSET_UNITS, description: 'What offsets count. Python counts `codepoints`.' },
  scheme: { type: 'string', enum: SCHEMES, description: 'The annotation convention, for the neural engine.' },
} as const

const REWRITING = {
  ...LINKING,
  minConfidence: {
    ...PROBABILITY,
    description: `How sure a name must be to replace a mention; ${DEFAULT_MIN_CONFIDENCE} by default.`,
  },
  descriptions: flag('Also replace descriptions and short names. On by default in /chunk.'),
  speakers: flag('Also replace "I" and "you" where the speaker is known.'),
  oncePerSentence: flag('Replace only where the sentence has not yet named the entity.'),
  annotate: flag('Write `she [Marie Curie]` instead of replacing.'),
} as const

/** All that a request may set. Nothing here names a file or a URL, or lifts one of the server's limits. */
export const REQUEST_OPTIONS: Readonly<Record<Operation, Readonly<Record<string, OptionSchema>>>> = {
  resolve: { ...LINKING, explain: flag('Add `decisions`: the evidence for each link.') },
  rewrite: REWRITING,
  chunk: {
    ...REWRITING,
    maxSize: {
      type: 'number',
      minimum: 1,
      description: `The most characters in a chunk; ${DEFAULT_MAX_SIZE} by default.`,
    },
    overlap: { type: 'number', minimum: 0, description: 'The most characters repeated from the chunk before.' },
    boundaries: {
      type: 'array',
      items: { oneOf: [{ type: 'integer', minimum: 0 }, { $ref: '#/components/schemas/Range' }] },
      description: 'Your own chunks: either the offsets at which to cut, or a range for each.',
    },
  },
}
