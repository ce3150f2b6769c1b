import { firstEndingAfter, type ParsedDocument, type Span } from '../../document/document.ts'
import type { Relation } from '../../document/entity-list.ts'

/** A paragraph counts as several passages if it has more sentences than this. */
const PASSAGE_SENTENCES = 5
/** In a long list of names each is paired only with so many before it, which keeps the pairs linear in the text. */
const MOST_COMPANIONS = 12

/** Sums the relations of pairs, in order of first appearance. */
export function relationTally(): { add(relation: Relation<number>): void; all(): Relation<number>[] } {
  const pairs = new Map<number, { -readonly [Field in keyof Relation<number>]: number }>()
  return {
    add({ source: a, target: b, together, exchanges }) {
      if (a === b) return
      const [source, target] = a < b ? [a, b] : [b, a]
      const key = (target * (target - 1)) / 2 + source
      const sum = pairs.get(key) ?? { source, target, together: 0, exchanges: 0 }
      sum.together += together
      sum.exchanges += exchanges
      pairs.set(key, sum)
    },
    all: () => [...pairs.values()],
  }
}

/** `mentions` are in order, and say whose they are. `exchanges` are pairs of a speaker and a hearer. */
export function relationsIn(
  { sentences }: ParsedDocument,
  mentions: readonly (Span & { readonly owner: number })[],
  exchanges: readonly (readonly (number | undefined)[])[],
): Relation<number>[] {
  const tally = relationTally()
  let [opening, company] = [-Infinity, new Set<number>()]
  for (const { start, owner } of mentions) {
    const sentence = firstEndingAfter(sentences, start)
    if (sentence - opening >= PASSAGE_SENTENCES || sentences[sentence]!.paragraph !== sentences[opening]!.paragraph)
      [opening, company] = [sentence, new Set()]
    if (company.has(owner)) continue
    for (const other of company) tally.add({ source: other, target: owner, together: 1, exchanges: 0 })
    if (company.add(owner).size > MOST_COMPANIONS) company.delete(company.values().next().value!)
  }
  for (const [source, target] of exchanges)
    if (source !== undefined && target !== undefined) tally.add({ source, target, together: 0, exchanges: 1 })
  return tally.all()
}
