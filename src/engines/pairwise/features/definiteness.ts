import { type Attribute, MISSING } from '../../../learn/instances.ts'
import { grid } from '../../../resolve/tuner.ts'
import type { Markable } from '../markable.ts'

/** How often an item heads or makes up a noun phrase: in all, after "the", and after "a" or "an". */
export type Uses = [all: number, definite: number, indefinite: number]

/** Counts from unlabelled text, by phrase without its determiner and by head. */
export interface UseCounts {
  readonly phrases: Map<string, Uses>
  readonly heads: Map<string, Uses>
}

/** A pronoun takes no article, and "it" and "us" must not get the counts of "IT" and "the US". */
function usesOf(np: Markable, counts: UseCounts, table: keyof UseCounts): Uses | undefined {
  return np.kind === 'pronoun' ? undefined : counts[table].get(table === 'heads' ? np.headForm : np.bare)
}

const SHARES = grid(0, 1, 0.01)
const RATIOS = [0, ...grid(-2, 3, 0.05).map((power) => Number((10 ** power).toPrecision(2)))]

const shareOfAll = ([all, definite]: Uses): number => definite / (all + 1)
const ratioToIndefinite = ([, definite, indefinite]: Uses): number => definite / (indefinite + 1)
const definiteProbability = ([, definite, indefinite]: Uses): number => (definite + 1) / (definite + indefinite + 2)

type DefinitenessFeature = Attribute & { readonly of: (np: Markable, counts: UseCounts) => number }

function measure(
  name: string,
  table: keyof UseCounts,
  levels: number[],
  of: (uses: Uses) => number,
): DefinitenessFeature {
  return {
    name,
    levels,
    of(np, counts) {
      const uses = usesOf(np, counts, table)
      const value = uses && of(uses)
      return value === undefined ? MISSING : levels.findLastIndex((level) => level <= value)
    },
  }
}

const DEFINITE_ONLY = ['N', 'Y', 'UNKNOWN']

function definiteOnly(np: Markable, counts: UseCounts): number {
  const uses = usesOf(np, counts, 'phrases')
  return uses ? Number(uses[1] === uses[0]) : DEFINITE_ONLY.indexOf('UNKNOWN')
}

/** Uryupina's (2003) four ratios, then Bean and Riloff's (1999) definite probability and definite-only list. */
export const DEFINITENESS_FEATURES: readonly DefinitenessFeature[] = [
  measure('THE_PHRASE_SHARE', 'phrases', SHARES, shareOfAll),
  measure('THE_TO_A_PHRASE', 'phrases', RATIOS, ratioToIndefinite),
  measure('THE_HEAD_SHARE', 'heads', SHARES, shareOfAll),
  measure('THE_TO_A_HEAD', 'heads', RATIOS, ratioToIndefinite),
  measure('DEFINITE_PROB_PHRASE', 'phrases', SHARES, definiteProbability),
  measure('DEFINITE_PROB_HEAD', 'heads', SHARES, definiteProbability),
  { name: 'DEFINITE_ONLY', values: DEFINITE_ONLY, of: definiteOnly },
]
