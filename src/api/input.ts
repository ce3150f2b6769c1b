import * as v from 'valibot'
import type { Document } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { ENTITY_TYPES, GENDERS } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { documentFromTokens } from '../document/from-tokens.ts'
import { option, RANGE } from '../document/option.ts'
import { TEXT_FORMATS, type TextFormat } from '../document/structure.ts'
import { readText, readTurns } from '../readers/read-text.ts'
import { type KnownEntity, repeatedId } from '../resolve/known-index.ts'
import type { Syntax } from '../syntax/model.ts'
import { MESSAGE, type Message, turnOf } from '../text/messages.ts'
import type { Turn } from '../text/segment-layout.ts'

interface Identified {
  readonly id?: string | undefined
  readonly known?: readonly KnownEntity[] | undefined
}

export interface TextInput extends Identified {
  readonly text: string
  /** By default, the format whose marks the text has. Offsets refer to the text as given, in every format. */
  readonly format?: TextFormat | undefined
}

export interface TurnsInput extends Identified {
  readonly turns: readonly Turn[]
  readonly format?: 'text' | 'markdown' | undefined
}

export interface MessagesInput extends Omit<TurnsInput, 'turns'> {
  readonly messages: readonly Message[]
}

export interface SentencesInput extends Identified {
  readonly sentences: readonly (readonly string[])[]
}

/** How much of a corpus document's own annotation the engine may see. */
export const USES = ['text', 'tokens', 'syntax', 'mentions'] as const
export type Use = (typeof USES)[number]

/** A document from `anaphora/formats`. By default the engine sees its tokens; with `text` it finds words of its own. */
export interface CorpusInput extends Pick<Identified, 'known'> {
  readonly annotated: AnnotatedDocument
  readonly use?: Use | undefined
}

/** Messages come with their turns. */
export type CheckedInput = TextInput | (TurnsInput & Partial<MessagesInput>) | SentencesInput
export type Input = string | TextInput | TurnsInput | MessagesInput | SentencesInput | CorpusInput

export const KNOWN_ENTITY = v.object({
  id: v.optional(v.string()),
  name: v.pipe(v.string(), v.nonEmpty()),
  aliases: v.optional(v.array(v.string())),
  gender: v.optional(v.picklist([...GENDERS, 'unknown'])),
  type: v.optional(v.picklist([...ENTITY_TYPES, 'unknown'])),
  mentions: v.optional(
    v.array(
      v.object({
        ...RANGE.entries,
        document: v.optional(v.string()),
        text: v.optional(v.string()),
        kind: v.optional(v.picklist(['name', 'nominal', 'pronoun'])),
      }),
    ),
  ),
})
export const TURN = v.object({ speaker: v.string(), text: v.string() })

/** An input has one of `text`, `turns`, `messages` and `sentences`. The server takes and describes whatever is here. */
export const INPUT_FIELDS = {
  text: v.string(),
  turns: v.array(TURN),
  messages: v.array(MESSAGE),
  sentences: v.pipe(v.array(v.array(v.pipe(v.string(), v.nonEmpty()))), v.description('sentences, split into tokens')),
  id: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
  format: option(v.picklist(TEXT_FORMATS), 'by default, the format whose marks the text has'),
  known: option(v.array(KNOWN_ENTITY), 'entities that the result respects, ids included'),
}
const { id, format, known, text, turns, messages, sentences } = INPUT_FIELDS
const turnFormat = v.optional(v.picklist(['text', 'markdown']))
const SHAPES = {
  turns: v.object({ id, known, format: turnFormat, turns }),
  text: v.object({ id, known, format, text }),
  sentences: v.object({ id, known, sentences }),
  annotated: v.object({
    known,
    use: v.optional(v.picklist(USES)),
    annotated: v.custom<AnnotatedDocument>((given) => Array.isArray((given as AnnotatedDocument)?.document?.words)),
  }),
  messages: v.object({ id, known, format: turnFormat, messages }),
}

/** Returns `value` as the schema reads it, or refuses it and names the field at fault. */
export function checked<S extends v.GenericSchema>(
  schema: S,
  value: unknown,
  code: string,
  root: string,
): v.InferOutput<S> {
  const parsed = v.safeParse(schema, value, { abortEarly: true })
  if (parsed.success) return parsed.output
  const [issue] = parsed.issues
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('')
  const found = issue.received.length > 60 ? `${issue.received.slice(0, 60)}…` : issue.received
  const reason =
    issue.received === 'undefined'
      ? 'is missing'
      : issue.type === 'non_empty'
        ? 'must not be empty'
        : `must be ${issue.expected ?? `an ${issue.type}`}, but is ${found}`
  throw new AnaphoraError(code, `${root}${path} ${reason}.`)
}

export function checkKnown(known: unknown): KnownEntity[] {
  const entities = checked(v.array(KNOWN_ENTITY), known, 'bad-input', 'known')
  const ids = new Set<string>()
  for (const [index, { id }] of entities.entries()) {
    if (id === undefined) continue
    if (ids.has(id)) throw repeatedId(index, id)
    ids.add(id)
  }
  return entities
}

export function checkInput(input: unknown): CheckedInput | CorpusInput {
  if (typeof input === 'string') return { text: input }
  const fields = typeof input === 'object' && input !== null ? (input as Record<string, unknown>) : {}
  const shape = (Object.keys(SHAPES) as (keyof typeof SHAPES)[]).find((name) => fields[name] !== undefined)
  if (!shape)
    throw new AnaphoraError(
      'bad-input',
      'The input must be a string, or an object with "text", "turns", "messages" or "sentences".',
    )
  const result = checked(SHAPES[shape], input, 'bad-input', 'input')
  if (result.known) checkKnown(result.known)
  if (!('messages' in result)) return result
  const { messages } = input as MessagesInput
  return { ...result, messages, turns: messages.map(turnOf) }
}

/** The length of the text that the input makes, give or take the separators. */
export function lengthOf(input: CheckedInput): number {
  if ('text' in input) return input.text.length
  const parts = 'turns' in input ? input.turns.map(({ text }) => text) : input.sentences.flat()
  return parts.reduce((length, part) => length + part.length + 1, -1)
}

export async function documentOf(input: CheckedInput, syntax: Syntax): Promise<Document> {
  const id = input.id ?? 'text'
  if ('sentences' in input)
    return documentFromTokens(
      id,
      input.sentences.map((tokens) => ({ tokens })),
    )
  return 'text' in input ? readText({ ...input, id }, syntax) : readTurns({ ...input, id }, syntax)
}
