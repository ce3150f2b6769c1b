export function addTo<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount)
}

export function appendTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value])
}

export const sumOf = <T>(items: Iterable<T>, amountOf: (item: T) => number): number =>
  [...items].reduce((sum, item) => sum + amountOf(item), 0)

/** The keys, the most counted first; equals stay in the order in which they came. */
export const ranked = <K>(counts: ReadonlyMap<K, number>): K[] =>
  [...counts].sort((a, b) => b[1] - a[1]).map(([key]) => key)

/** The known value with the most votes, provided that it has `share` of them. */
export function verdictOf<K extends string>(votes: ReadonlyMap<K, number>, share = 0): K | 'unknown' {
  const known = ranked(votes).filter((value) => value !== 'unknown')
  const [best] = known
  return best && votes.get(best)! >= share * sumOf(known, (value) => votes.get(value)!) ? best : 'unknown'
}

export const areOpposite = (a: string, b: string): boolean =>
  (a === 'feminine' && b === 'masculine') || (a === 'masculine' && b === 'feminine')
