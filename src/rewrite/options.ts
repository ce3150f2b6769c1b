import * as v from 'valibot'
import type { TextRange } from '../document/document.ts'
import { COUNT, type OptionsOf, option, PROBABILITY, RANGE } from '../document/option.ts'
import { CHUNK_MIN_CONFIDENCE, DEFAULT_MAX_SIZE, DEFAULT_MIN_CONFIDENCE, FOLLOW_UP_MIN_CONFIDENCE } from './types.ts'

export const REWRITE_OPTIONS = {
  minConfidence: option(
    PROBABILITY,
    `from 0 to 1; how sure a name must be to be put in (default: ${DEFAULT_MIN_CONFIDENCE}; ${FOLLOW_UP_MIN_CONFIDENCE} in a follow-up question; ${CHUNK_MIN_CONFIDENCE} in chunk)`,
  ),
  descriptions: option(v.boolean(), 'also replace descriptions and short names (the default in chunk)'),
  speakers: option(v.boolean(), 'also replace "I" and "you" where the speaker is known'),
  oncePerSentence: option(v.boolean(), 'replace only where the sentence has not yet named the entity'),
  annotate: option(v.boolean(), 'write "she [Marie Curie]" instead of replacing'),
}

export const CHUNK_OPTIONS = {
  maxSize: option(
    v.pipe(v.number(), v.minValue(1)),
    `the most that a chunk may measure (default: ${DEFAULT_MAX_SIZE}, or no limit with boundaries)`,
  ),
  overlap: option(v.pipe(v.number(), v.minValue(0)), 'the most that a chunk repeats of the one before (default: 0)'),
  headingPath: option(v.boolean(), 'begin each chunk with the headings above it, as "Guide > Setup"'),
  separators: option(v.array(v.string()), 'strings at which to cut in preference to sentence ends, the best first'),
  keepSeparator: option(v.boolean(), 'keep the separators at which chunks are cut (default: true)'),
  boundaries: option(
    v.array(v.union([COUNT, RANGE])) as v.GenericSchema<readonly number[] | readonly TextRange[]>,
    'your own chunks: either the offsets at which to cut, or a range for each',
  ),
}

export interface RewriteOptions extends OptionsOf<typeof REWRITE_OPTIONS> {}

export interface ChunkOptions extends RewriteOptions, OptionsOf<typeof CHUNK_OPTIONS> {
  /** The size of a text, in tokens for instance. The default is its length. */
  readonly measure?: ((text: string) => number | Promise<number>) | undefined
}
