import type { JsonSchema } from '@valibot/to-json-schema'
import { type Command, Option } from 'commander'
import type { ObjectEntries } from 'valibot'
import { schemasOf } from '../api/json-schema.ts'
import { LIMITS, LINK_OPTIONS, LOAD_OPTIONS } from '../api/options.ts'
import type { OptionsOf } from '../document/option.ts'
import { numberBetween, wholeNumber } from './terminal.ts'

/** The options of every command that runs an engine. */
export const ENGINE_OPTIONS = { ...LOAD_OPTIONS, ...LINK_OPTIONS, ...LIMITS }
export type EngineFlags = OptionsOf<typeof ENGINE_OPTIONS> & { readonly model?: string | undefined }

function flagOf(name: string, { type, description, enum: choices, minimum, maximum }: JsonSchema): Option {
  const flag = `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`
  const taking = (value: string): Option => new Option(`${flag} <${value}>`, description)
  if (type === 'boolean') return new Option(flag, description)
  if (choices) return taking('name').choices(choices as string[])
  if (maximum !== undefined) return taking('number').argParser(numberBetween(minimum!, maximum))
  return minimum === undefined ? taking('file') : taking('count').argParser(wholeNumber(minimum))
}

/** Gives the command a flag for each of the library's options. */
export function addFlags(command: Command, options: ObjectEntries): Command {
  for (const [name, schema] of Object.entries(schemasOf(options))) command.addOption(flagOf(name, schema))
  return command
}

/** Those of the flags that are among the options. */
export function optionsIn<Entries extends ObjectEntries>(flags: object, options: Entries): OptionsOf<Entries> {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => name in options)) as OptionsOf<Entries>
}
