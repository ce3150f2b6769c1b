import * as v from 'valibot'

export const COUNT = v.pipe(v.number(), v.integer(), v.minValue(0))
export const PROBABILITY = v.pipe(v.number(), v.minValue(0), v.maxValue(1))
export const RANGE = v.object({ start: COUNT, end: COUNT })

/** An option or an optional field. Its type, its check, its flag and its entry in OpenAPI all come from this. */
export function option<T>(schema: v.GenericSchema<T>, help: string): v.OptionalSchema<v.GenericSchema<T>, undefined> {
  return v.optional(v.pipe(schema, v.description(help)))
}

export type OptionsOf<Entries extends v.ObjectEntries> = Readonly<v.InferInput<v.ObjectSchema<Entries, undefined>>>
