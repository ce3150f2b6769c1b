import * as v from 'valibot'
import type { TextRange } from '../document/document.ts'
import type { Turn } from './segment.ts'

/** With any further fields, whether or not its type declares them. */
type Open<T> = T | (T & Readonly<Record<string, unknown>>)

export type MessagePart = string | Open<{ readonly type?: string | undefined; readonly text?: string | undefined }>

/** A chat message, as the APIs of language models have it. */
export type Message = Open<{
  readonly role: string
  /** Who speaks, if the role does not say enough. */
  readonly name?: string | null | undefined
  readonly content?: string | readonly MessagePart[] | null | undefined
}>

/** These instruct the model or carry data, and are nobody's words in the conversation. */
const UNSPOKEN_ROLE = /^(?:system|developer|tool|function)$/i
const TEXT_PART = /^(?:(?:in|out)put_)?text$/
/** A message that only calls a tool may have no `content`. In any other its absence is a mistake. */
const CALLS = ['tool_calls', 'function_call', 'audio']
const PART_SEPARATOR = '\n\n'

const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => Object(value)
const isTextPart = (part: unknown): boolean =>
  TEXT_PART.test(String(fieldsOf(part).type ?? ('text' in fieldsOf(part) ? 'text' : '')))

const PARTS = v.array(
  v.lazy((part) => (isTextPart(part) ? v.looseObject({ text: v.string() }) : v.union([v.string(), v.looseObject({})]))),
)
const CONTENT = v.nullable(
  v.lazy((content) => (Array.isArray(content) ? PARTS : v.union([v.string(), v.array(v.unknown())]))),
)
const HEAD = { role: v.pipe(v.string(), v.nonEmpty()), name: v.nullish(v.string()) }
const SAYING = v.looseObject({ ...HEAD, content: CONTENT })
const CALLING = v.looseObject({ ...HEAD, content: v.optional(CONTENT) })

/** It only checks: the caller's own object is what passes through. */
export const MESSAGE = v.lazy((message) =>
  message === undefined || CALLS.some((field) => field in fieldsOf(message)) ? CALLING : SAYING,
) as v.GenericSchema<Message>

const textOfPart = (part: MessagePart): string | undefined =>
  typeof part === 'string' ? part : isTextPart(part) ? part.text : undefined

/** The turn that a message makes. It is empty for one that says nothing, so that turns and messages count alike. */
export function turnOf({ role, name, content }: Message): Turn {
  const parts = UNSPOKEN_ROLE.test(role) ? [] : typeof content === 'string' ? [content] : (content ?? [])
  return { speaker: name || role, text: parts.flatMap((part) => textOfPart(part) ?? []).join(PART_SEPARATOR) }
}

/** A copy of a message with new text. `textAt` gives that for each range of its turn that was one part. */
export function withText(message: Message, textAt: (range: TextRange) => string): Message {
  const { role, content } = message
  if (UNSPOKEN_ROLE.test(role) || !content) return { ...message }
  if (typeof content === 'string') return { ...message, content: textAt({ start: 0, end: content.length }) }
  let start = 0
  const parts = content.map((part) => {
    const length = textOfPart(part)?.length
    if (length === undefined) return part
    const text = textAt({ start, end: start + length })
    start += length + PART_SEPARATOR.length
    return typeof part === 'string' ? text : { ...part, text }
  })
  return { ...message, content: parts }
}
