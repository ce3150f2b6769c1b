/**
 * `{ ...base, ...more }`, for objects that are many or much read. Where a literal opens with a spread and then adds a
 * field, Node 20 gives each object a shape of its own, which slows all the code that reads it.
 */
export const extended = <Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More => Object.assign({}, base, more)
