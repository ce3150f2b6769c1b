export const sumOf = <T>(items: readonly T[], term: (item: T) => number): number =>
  items.reduce((sum, item) => sum + term(item), 0)

export const meanOf = <T>(items: readonly T[], term: (item: T) => number): number => sumOf(items, term) / items.length

/** The sample standard deviation. */
export function deviationOf(values: readonly number[]): number {
  const mean = meanOf(values, Number)
  return Math.sqrt((meanOf(values, (value) => (value - mean) ** 2) * values.length) / (values.length - 1))
}

export const percent = (fraction: number): string => (100 * fraction).toFixed(1)
export const signed = (fraction: number): string => `${fraction < 0 ? '' : '+'}${percent(fraction)}`
