import { NONE } from '../../document/document.ts'
import { anaphoricityAttributes } from '../../engines/pairwise/features/document.ts'
import { ANAPHORIC_2, FEATURE_SETS, pairAttributes } from '../../engines/pairwise/features/pair.ts'
import { chooseRank } from '../../engines/pairwise/search.ts'
import { collectInstances, type InstanceSet, type RowScorer } from '../../learn/instances.ts'
import type { PackedCorpus, PackedDocument } from './pack.ts'

// A pair's row is its pattern followed by the verdict on its anaphor, and is known here by `2 * pattern + verdict`.

function rowReader({ settings, patterns }: PackedCorpus): { count: number; rowOf(number: number): Uint8Array } {
  const width = FEATURE_SETS[settings.features].length
  const row = new Uint8Array(width + 1)
  return {
    count: (2 * patterns.length) / width,
    rowOf(number) {
      for (let column = 0, cell = (number >> 1) * width; column < width; column++) row[column] = patterns[cell++]!
      row[width] = number & 1
      return row
    },
  }
}

export function anaphoricityInstances(documents: readonly PackedDocument[], definiteness: boolean): InstanceSet {
  const collector = collectInstances(anaphoricityAttributes(definiteness))
  for (const { rows, anaphoric } of documents) {
    anaphoric.forEach((label, index) => {
      collector.add(rows.codes, index * rows.width, label === 1)
    })
  }
  return collector.finish()
}

/** The training pairs. Given each document's anaphoricity verdicts, they have ANAPHORIC_2 as a last attribute. */
export function pairInstances(
  corpus: PackedCorpus,
  documents: readonly PackedDocument[],
  verdicts?: readonly Uint8Array[],
): InstanceSet {
  const { count, rowOf } = rowReader(corpus)
  const positives = new Float64Array(count)
  const negatives = new Float64Array(count)
  documents.forEach(({ trainingPairs: { offsets, patterns } }, position) => {
    for (let anaphor = 0; anaphor < offsets.length - 1; anaphor++) {
      const verdict = verdicts?.[position]?.[anaphor] ?? 0
      const last = offsets[anaphor + 1]! - 1
      for (let pair = offsets[anaphor]!; pair <= last; pair++) {
        const counts = pair === last ? positives : negatives
        counts[2 * patterns[pair]! + verdict]!++
      }
    }
  })
  const attributes = [...pairAttributes(corpus.settings.features), ...(verdicts ? [ANAPHORIC_2] : [])]
  const seen: number[] = []
  for (let number = 0; number < count; number++) if (positives[number]! + negatives[number]! > 0) seen.push(number)
  const codes = new Uint8Array(seen.length * attributes.length)
  seen.forEach((number, row) => {
    codes.set(rowOf(number).subarray(0, attributes.length), row * attributes.length)
  })
  return {
    attributes,
    codes,
    positives: Float64Array.from(seen, (number) => positives[number]!),
    negatives: Float64Array.from(seen, (number) => negatives[number]!),
  }
}

/** For each markable the antecedent chosen, or `NONE`, and the classifier's log-odds for that pair. */
export interface Chosen {
  readonly antecedents: Int32Array
  readonly logOdds: Float64Array
}

/** Makes a function that chooses every markable's antecedent. The classifier sees each distinct row only once. */
export function chooser(
  corpus: PackedCorpus,
  scorer: RowScorer,
): (document: PackedDocument, verdicts?: Uint8Array) => Chosen {
  const { count, rowOf } = rowReader(corpus)
  const scores = new Float64Array(count).fill(Number.NaN)
  return ({ candidatePairs: { offsets, antecedents, patterns }, rows: { size } }, verdicts) => {
    const chosen = { antecedents: new Int32Array(size).fill(NONE), logOdds: new Float64Array(size) }
    let first = 0
    let verdict = 0
    const logOddsAt = (rank: number): number => {
      const number = 2 * patterns[first + rank]! + verdict
      if (Number.isNaN(scores[number])) scores[number] = scorer(rowOf(number), 0)
      return scores[number]!
    }
    for (let anaphor = 0; anaphor < size; anaphor++) {
      first = offsets[anaphor]!
      verdict = verdicts?.[anaphor] ?? 0
      const rank = chooseRank(corpus.settings.variant, offsets[anaphor + 1]! - first, logOddsAt, 0)
      if (rank === NONE) continue
      chosen.antecedents[anaphor] = antecedents[first + rank]!
      chosen.logOdds[anaphor] = logOddsAt(rank)
    }
    return chosen
  }
}
