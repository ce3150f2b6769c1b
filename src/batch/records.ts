import { AnaphoraError, messageOf } from '../document/error.ts'
import { isTextFormat } from '../document/structure.ts'
import { quoted } from '../formats/format.ts'
import { endOfValue } from '../formats/json-records.ts'
import type { Fault, Item, Outcome, OutputFormat } from './job.ts'

type Fields = Readonly<Record<string, unknown>>

/** A JSON object that the user gave. */
export interface InputRecord {
  readonly fields: Fields
  /** Each field's JSON as it was written. Parsing would round a 64-bit id. */
  readonly members: ReadonlyMap<string, string>
}

/** Where the fields go whose names the result needs. */
const DISPLACED = 'input'

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** `raw` must be a valid JSON object. */
function membersOf(raw: string): Map<string, string> {
  const members = new Map<string, string>()
  const [colon, scalar] = [/\s*:\s*/y, /[^\s,}]+/y]
  for (let start = raw.indexOf('"'); start >= 0; ) {
    const keyEnd = endOfValue(raw, start)
    colon.lastIndex = keyEnd
    const valueStart = keyEnd + colon.exec(raw)![0].length
    scalar.lastIndex = valueStart
    const end = '"[{'.includes(raw[valueStart]!)
      ? endOfValue(raw, valueStart)
      : valueStart + scalar.exec(raw)![0].length
    members.set(JSON.parse(raw.slice(start, keyEnd)), raw.slice(valueStart, end).replace(/[\r\n]\s*/g, ''))
    start = raw.indexOf('"', end)
  }
  return members
}

export function parseRecord(raw: string): InputRecord {
  let fields: unknown
  try {
    fields = JSON.parse(raw)
  } catch (cause) {
    const reason = messageOf(cause).replace(/ in JSON at position.*| at position.*|, .* is not valid JSON$/s, '')
    throw new AnaphoraError('bad-json', `this is not valid JSON (${reason}). Give one whole object on each line.`)
  }
  if (isObject(fields)) return { fields, members: membersOf(raw) }
  const message = `expected a JSON object, but found ${quoted(raw.trim())}. Give one such as {"text": "..."}.`
  throw new AnaphoraError('bad-record', message)
}

/** The record's id as a string. One of another kind, such as MongoDB's, stands as its JSON. */
export function idOf({ fields: { id }, members }: InputRecord): string | undefined {
  return id === undefined || id === null ? undefined : typeof id === 'string' ? id : members.get('id')
}

/** Whether it is a result of `resolve`. Tweets and others have `entities` too, but not with mentions. */
export function looksLikeResult({ fields: { text, meta, entities } }: InputRecord): boolean {
  if (typeof text !== 'string' || !Array.isArray(entities)) return false
  const isOurs = isObject(meta) && 'version' in meta && 'offsets' in meta
  return isOurs || (entities.length > 0 && entities.every((each) => isObject(each) && Array.isArray(each.mentions)))
}

function textIn(fields: Fields, name: string): string {
  const path = Object.hasOwn(fields, name) ? [name] : name.split('.')
  const text = path.reduce<unknown>((at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : undefined), fields)
  if (typeof text === 'string') return text
  const names = Object.keys(fields).slice(0, 12).map(quoted).join(', ') || 'none'
  const message =
    text === undefined
      ? `this record has no ${quoted(name)} field (it has: ${names}). Name the one that holds the text with --text-field.`
      : `${quoted(name)} must be a string, but is ${JSON.stringify(text).slice(0, 60)}.`
  throw new AnaphoraError('bad-record', message)
}

const isPlainTurn = (turn: unknown): boolean => isObject(turn) && Object.keys(turn).length === 2

/** The library's input in a record, and the fields that the result makes redundant. */
export function inputOf({ fields }: InputRecord, textField: string | undefined): { input: Fields; used: string[] } {
  const { turns, messages, sentences, known, format } = fields
  const common = { known: known ?? undefined, format: isTextFormat(format) ? format : undefined }
  if (textField === undefined && Array.isArray(turns) && (turns.length > 0 || typeof fields.text !== 'string'))
    return { input: { ...common, turns }, used: turns.every(isPlainTurn) ? ['turns'] : [] }
  if (textField === undefined && Array.isArray(sentences) && (fields.text ?? null) === null)
    return { input: { ...common, sentences }, used: [] }
  if (textField === undefined && (messages ?? null) !== null && (fields.text ?? null) === null)
    return { input: { ...common, messages }, used: [] }
  const name = textField ?? 'text'
  return { input: { ...common, text: textIn(fields, name) }, used: [name] }
}

/** `value` as JSON, with what it shares with `given` written as in `raw`, which `given` was parsed from. */
function rewritten(value: unknown, given: unknown, raw: string): string {
  if (value === given) return raw
  if (isObject(value) && isObject(given)) {
    const member = ([name, json]: [string, string]): string =>
      `${JSON.stringify(name)}:${rewritten(value[name], given[name], json)}`
    return `{${[...membersOf(raw)].map(member).join(',')}}`
  }
  if (!Array.isArray(value) || !Array.isArray(given)) return JSON.stringify(value)
  // Messages and their parts are objects or strings.
  const opening = /["{[]/g
  opening.lastIndex = 1
  const items = value.map((item, index) => {
    const start = opening.exec(raw)!.index
    opening.lastIndex = endOfValue(raw, start)
    return rewritten(item, given[index], raw.slice(start, opening.lastIndex))
  })
  return `[${items.join(',')}]`
}

/** A result as JSON, with the record's own id and its other fields as they were written. Only `json` is indented. */
export function jsonOf(result: object, to: OutputFormat, record?: InputRecord, used: readonly string[] = []): string {
  const space = to === 'json' ? 2 : 0
  if (!record) return JSON.stringify(result, null, space)
  const objectOf = (members: readonly (readonly [string, string])[]): string => {
    const lines = members.map(([name, json]) => `${JSON.stringify(name)}:${space ? ' ' : ''}${json}`)
    return space ? `{\n${nested(lines.join(',\n'))}\n}` : `{${lines.join(',')}}`
  }
  const { id, messages, ...own } = result as Fields
  const written = new Map(record.members)
  if (messages) written.set('messages', rewritten(messages, record.fields.messages, written.get('messages')!))
  const members = new Map([...written].map(([name, json]) => [name, space ? indented(json) : json]))
  const others = [...members].filter(([name]) => name !== 'id' && !used.includes(name))
  // A field named `error` would make a result look like the record of a fault.
  const clashes = (name: string): boolean => Object.hasOwn(own, name) || name === 'error'
  const hasClash = others.some(([name]) => clashes(name))
  const displaced = others.filter(([name]) => hasClash && (clashes(name) || name === DISPLACED))
  return objectOf([
    ['id', idOf(record) === undefined ? JSON.stringify(id) : members.get('id')!],
    ...others.filter((member) => !displaced.includes(member)),
    ...Object.entries(own).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, JSON.stringify(value, null, space)] as const],
    ),
    ...(hasClash ? [[DISPLACED, objectOf(displaced)] as const] : []),
  ])
}

/** What stands for a document that failed. It keeps all the fields of a record that can be parsed. */
export function faultOutcome(item: Item, fault: Fault, to: OutputFormat): Outcome {
  let record: InputRecord | undefined
  try {
    if (item.kind === 'record') record = parseRecord(item.raw)
  } catch {
    // That is the fault.
  }
  return { value: jsonOf({ id: item.id, error: fault }, to, record), fault }
}

/** Indented JSON, one level further in. */
export const nested = (json: string): string => `  ${json.replaceAll('\n', '\n  ')}`

/** Lays out a line of JSON as `JSON.stringify` would with two spaces, but leaves its numbers as they are written. */
export function indented(json: string): string {
  const token = /\s*(?:\{\s*\}|\[\s*\]|[{}[\],:"]|[^\s{}[\],:"]+)/y
  const pieces: string[] = []
  const lineBreak = (level: number): string => `\n${'  '.repeat(level)}`
  let level = 0
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const piece = match[0].trim()
    if (piece === '"') {
      const start = token.lastIndex - 1
      token.lastIndex = endOfValue(json, start)
      pieces.push(json.slice(start, token.lastIndex))
    } else if (piece === '{' || piece === '[') pieces.push(piece + lineBreak(++level))
    else if (piece === '}' || piece === ']') pieces.push(lineBreak(--level) + piece)
    else pieces.push(piece === ',' ? `,${lineBreak(level)}` : piece === ':' ? ': ' : piece)
  }
  return pieces.join('')
}
