import type { JsonSchema } from '@valibot/to-json-schema'
import { INPUT_FIELDS, type Input } from '../api/input.ts'
import { type Schemas, schemasOf } from '../api/json-schema.ts'
import {
  LIMITS,
  LINK_OPTIONS,
  LOAD_OPTIONS,
  OPERATION_OPTIONS,
  RESULT_OPTIONS,
  type ResolveOptions,
} from '../api/options.ts'
import { AnaphoraError, messageOf } from '../document/error.ts'
import type { ChunkOptions } from '../rewrite/options.ts'
import { FORM_TYPE, formOfBody, mediaTypeOf, textOfBody } from './body.ts'
import { quoted } from './errors.ts'
import type { Body, Route } from './jobs.ts'

type Fields = Readonly<Record<string, unknown>>

const RESULT_FIELDS = ['meta', 'entities', 'quotations', 'decisions']
const TURN_FIELDS = ['message', 'turn', 'state', 'known', 'format']
/** Inputs that a query may give, since a plain-text body cannot. */
const QUERY_FIELDS = ['id', 'format']
const SERVER_SETTINGS = Object.keys({ ...LOAD_OPTIONS, ...LIMITS })

/** All that a request may set. Nothing here names a file or a URL, or lifts one of the server's limits. */
export const REQUEST_OPTIONS = Object.fromEntries(
  Object.entries({ ...OPERATION_OPTIONS, conversation: OPERATION_OPTIONS.rewrite }).map(([name, own]) => [
    name,
    schemasOf({ ...RESULT_OPTIONS, ...LINK_OPTIONS, ...own }),
  ]),
) as Readonly<Record<Route, Schemas>>

function parseJson(text: string): Fields {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (cause) {
    const message = `The body is not valid JSON (${messageOf(cause)}). For plain text, set Content-Type to text/plain.`
    throw new AnaphoraError('bad-json', message)
  }
  if (typeof value === 'string') return { text: value }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Fields
  throw new AnaphoraError('bad-input', 'The body must be one object, with "text", "turns", "messages" or "sentences".')
}

function fieldsOf(body: Body): Fields {
  const { essence } = mediaTypeOf(body)
  if (/[/+]json$/.test(essence)) return parseJson(textOfBody(body))
  if (essence === 'text/markdown') return { text: textOfBody(body), format: 'markdown' }
  if (essence !== 'text/plain' && essence !== FORM_TYPE) {
    const message = `The body is ${quoted(essence)}. Send application/json, text/plain, text/markdown, or a file as application/octet-stream.`
    throw new AnaphoraError('unsupported-media-type', message)
  }
  // These two are what curl and fetch send when the caller names no type, for JSON too.
  const text = textOfBody(body)
  if (!/^\s*\{\s*["']/.test(text)) return { text }
  try {
    return parseJson(text)
  } catch (error) {
    if (essence === FORM_TYPE) throw error
    return { text }
  }
}

/** Whether a body is a form, rather than the plain text that curl also labels as one. */
function isForm(body: Body, schemas: Schemas): boolean {
  if (mediaTypeOf(body).essence !== FORM_TYPE) return false
  const raw = Buffer.from(body.bytes).toString('latin1')
  const first = /^(\w+)=/.exec(raw)?.[1]
  return first !== undefined && (raw.includes('&text=') || Object.hasOwn({ ...INPUT_FIELDS, ...schemas }, first))
}

/** A value that does not fit its type stays a string, which the library then refuses by name. */
function fromQuery(value: string, { type, items }: JsonSchema): unknown {
  if (type === 'boolean' && /^(?:true|1|)$/i.test(value)) return true
  if (type === 'boolean' && /^(?:false|0)$/i.test(value)) return false
  const numberOf = (text: string): unknown => (text.trim() !== '' && Number.isFinite(+text) ? +text : text)
  if (type === 'array' && (items as JsonSchema).type === 'string') return [value]
  if (type === 'array') return value.split(',').map(numberOf)
  return type === 'number' || type === 'integer' ? numberOf(value) : value
}

function unknownOption(name: string, operation: Route): AnaphoraError {
  const choices = Object.keys(REQUEST_OPTIONS[operation]).join(', ')
  let remedy = `Choose from: ${choices}.`
  if (name === 'options') remedy = 'Put each option beside "text".'
  if (operation === 'conversation' && Object.hasOwn(INPUT_FIELDS, name))
    remedy = 'Send one "message" or "turn", and the "state" of the last answer.'
  if (SERVER_SETTINGS.includes(name)) remedy = 'It is set when the server starts.'
  return new AnaphoraError('bad-option', `/${operation} has no option ${quoted(name)}. ${remedy}`)
}

/** Parts a request into the library's two arguments, which the library checks. The body overrides the query. */
export function readRequest(
  operation: Route,
  body: Body,
  query: Readonly<Record<string, string>>,
): { input: Input; options: ResolveOptions & ChunkOptions } {
  const schemas = REQUEST_OPTIONS[operation]
  const fields =
    operation === 'conversation'
      ? TURN_FIELDS
      : [...Object.keys(INPUT_FIELDS), ...(operation === 'resolve' ? [] : RESULT_FIELDS)]
  const input: Record<string, unknown> = {}
  const options: Record<string, unknown> = {}
  const form = isForm(body, schemas) ? formOfBody(body) : undefined
  for (const [name, value] of [...Object.entries(query), ...(form ?? [])]) {
    if (QUERY_FIELDS.includes(name) || (form && name === 'text')) input[name] = value
    else if (form && Object.hasOwn(INPUT_FIELDS, name))
      throw new AnaphoraError('bad-input', `A form cannot hold ${quoted(name)}. Send JSON.`)
    else if (Object.hasOwn(schemas, name)) options[name] = fromQuery(value, schemas[name]!)
    else throw unknownOption(name, operation)
  }
  for (const [name, value] of Object.entries(form ? {} : fieldsOf(body))) {
    // Many clients write null for what they leave unset.
    if (value === null) continue
    if (fields.includes(name)) input[name] = value
    else if (Object.hasOwn(schemas, name)) options[name] = value
    else throw unknownOption(name, operation)
  }
  return { input: input as unknown as Input, options }
}
