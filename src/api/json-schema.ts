import { type ConversionConfig, type JsonSchema, toJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'

export type Schemas = Readonly<Record<string, JsonSchema>>

/** The JSON Schema of each option or field. What JSON cannot hold, such as a model's bytes, is left open. */
export function schemasOf(entries: v.ObjectEntries, config?: ConversionConfig): Schemas {
  const settings = { target: 'draft-2020-12', typeMode: 'input', errorMode: 'ignore', ...config } as const
  return toJsonSchema(v.object(entries), settings).properties as Schemas
}
