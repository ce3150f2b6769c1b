import type { Evidence } from './evidence.ts'

/** How many events there were in some context, and how many of them were positive. */
export interface Tally {
  hits: number
  total: number
}

/** A hit is an anaphoric phrase. */
export interface HeadRow extends Tally {
  readonly head: string
  documents: number
}

export interface DeterminerRow extends Tally {
  readonly determiner: string
}

/** An event is a phrase with one of its candidates, and a hit is a coreferent pair. */
export interface MemberRow extends Tally {
  readonly anaphoric: boolean
  readonly match: number
  /** Whether the candidate opened its class. */
  readonly first: boolean
  readonly determiner: string
  readonly memberDeterminer: string
}

/** An event is a phrase with the class of any of its candidates, and a hit is its own class. */
export interface ClassRow extends Tally {
  readonly anaphoric: boolean
  readonly sameHead: boolean
  readonly size: number
  readonly distance: number
  readonly topical: boolean
  readonly embedded: boolean
  readonly long: boolean
}

/** Joint counts, from which the tables of any choice of features follow by summing. */
export interface EventCounts {
  readonly heads: readonly HeadRow[]
  readonly determiners: readonly DeterminerRow[]
  readonly members: readonly MemberRow[]
  readonly classes: readonly ClassRow[]
}

export function pooled(rows: readonly Tally[]): Tally {
  const sum = { hits: 0, total: 0 }
  for (const { hits, total } of rows) {
    sum.hits += hits
    sum.total += total
  }
  return sum
}

export function record(row: Tally, hit: boolean): void {
  row.total++
  if (hit) row.hits++
}

/** For each head of a document, how many of its phrases refer back. */
export function headTallies({ heads }: Evidence, anaphoric: readonly boolean[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>()
  heads.forEach((head, phrase) => {
    if (!tallies.has(head)) tallies.set(head, { hits: 0, total: 0 })
    record(tallies.get(head)!, anaphoric[phrase]!)
  })
  return tallies
}
