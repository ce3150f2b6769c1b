/** Computes a value once for each key. `keyOf` makes one key of the arguments; by default it is the first. */
export function memoised<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
  keyOf: (...args: Args) => unknown = (...args) => args[0],
): (...args: Args) => Value {
  const values = new Map<unknown, Value>()
  return (...args) => {
    const key = keyOf(...args)
    if (!values.has(key)) values.set(key, compute(...args))
    return values.get(key)!
  }
}
