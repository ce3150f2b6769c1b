import * as v from 'valibot'
import { AnaphoraError } from '../../document/error.ts'
import { comparable, type NounPhrase } from '../../engines/bayes/noun-phrase.ts'
import type { Table } from '../../report/page.ts'

export interface HeadRating {
  readonly head: string
  readonly matched: number
  /** The matches that went through the noun to the left of this head. */
  readonly bad: number
  /** Hall's P*: `bad` over `matched`. */
  readonly score: number
}

const rated = (head: string, matched: number, bad: number): HeadRating => ({ head, matched, bad, score: bad / matched })

/** Hall's (2001) Table 3, mined from the Wall Street Journal. */
export const HALLS_RATINGS: readonly HeadRating[] = [
  rated('ltd', 44285, 31653),
  rated('spokesman', 68612, 48392),
  rated('co', 102388, 69976),
  rated('officials', 139379, 91173),
  rated('executives', 46525, 29001),
  rated('inc', 273227, 162519),
  rated('corp', 227156, 133937),
  rated('unit', 89941, 41148),
  rated('stock', 83542, 37114),
]

/** The score from which a frequent head is bad. It lies just under the lowest of Table 3. */
export const DEFAULT_CUTOFF = 0.4

/** Hall's floor of 40,000 matches in some 30 million words, scaled to a corpus of another size. */
export function floorFor(wordCount: number): number {
  return Math.max(20, Math.round((40_000 * wordCount) / 30e6))
}

/** Hall's Algorithm 2. It takes one document at a time, and keeps only two counts for each head. */
export class BadHeadMiner {
  readonly #counts = new Map<string, { matched: number; bad: number }>()

  /** The algorithm's tests are symmetric in a pair of phrases, so counting heads replaces visiting every pair. */
  add(phrases: readonly Pick<NounPhrase, 'headWord' | 'leftNoun'>[]): void {
    const frequency = new Map<string | undefined, number>()
    for (const { headWord } of phrases) frequency.set(headWord, (frequency.get(headWord) ?? 0) + 1)
    for (const { headWord, leftNoun } of phrases) {
      const bad = (frequency.get(leftNoun) ?? 0) - Number(leftNoun === headWord)
      const matched = bad + frequency.get(headWord)! - 1
      if (matched === 0) continue
      const before = this.#counts.get(headWord) ?? { matched: 0, bad: 0 }
      this.#counts.set(headWord, { matched: before.matched + matched, bad: before.bad + bad })
    }
  }

  /** The heads that were matched at least `floor` times, the worst first. */
  ratings(floor: number): HeadRating[] {
    return [...this.#counts]
      .filter(([, { matched }]) => matched >= floor)
      .map(([head, { matched, bad }]) => rated(head, matched, bad))
      .sort((a, b) => b.score - a.score || b.matched - a.matched || (a.head < b.head ? -1 : 1))
  }
}

export const REPORT_VERSION = 1

/** What `experiment bad-heads --json` prints, and `--bad-heads` reads. */
export interface BadHeadReport {
  readonly version: number
  readonly documents: number
  readonly words: number
  readonly floor: number
  readonly cutoff: number
  readonly badHeads: readonly string[]
  /** Every head that reaches the floor, the worst first. */
  readonly heads: readonly HeadRating[]
}

/** The first `top` heads, and any later one that is in Hall's Table 3. */
export function badHeadTable({ heads, badHeads }: BadHeadReport, top: number): Table {
  const rows = heads.flatMap(({ head, matched, bad, score }, place) => {
    const halls = HALLS_RATINGS.find((rating) => rating.head === head)?.score.toFixed(3)
    const figures = [String(place + 1), String(matched), String(bad), score.toFixed(3), halls ?? '']
    return place < top || halls ? [[badHeads.includes(head) ? `${head} *` : head, ...figures]] : []
  })
  return { header: ['Head', 'Rank', 'Matched', 'Bad', 'P*', "Hall's P*"], rows }
}

const Stored = v.pipe(v.string(), v.parseJson(), v.object({ version: v.number(), badHeads: v.array(v.string()) }))

export function readBadHeads(text: string, file: string): string[] {
  const { success, output, issues } = v.safeParse(Stored, text)
  if (!success) {
    const message = `this is no list of bad heads (${issues[0].message}). Give the output of "anaphora experiment bad-heads --json".`
    throw new AnaphoraError('bad-head-list', message, { file })
  }
  if (output.version > REPORT_VERSION) {
    const message = `the list has version ${output.version}, and this release reads up to ${REPORT_VERSION}. Upgrade anaphora.`
    throw new AnaphoraError('bad-head-list', message, { file })
  }
  return output.badHeads.map((head) => comparable(head.normalize('NFKC').trim()))
}
