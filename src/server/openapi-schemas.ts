import { INPUT_FIELDS, KNOWN_ENTITY, TURN } from '../api/input.ts'
import { schemasOf } from '../api/json-schema.ts'
import { ENTITY_TYPES, GENDERS } from '../document/entity.ts'
import { OFFSET_UNITS } from '../document/result.ts'
import { TEXT_FORMATS } from '../document/structure.ts'
import { MESSAGE } from '../text/messages.ts'

type Properties = Readonly<Record<string, object>>

export const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` })
const list = (items: object): object => ({ type: 'array', items })
const choice = (...values: readonly string[]): object => ({ type: 'string', enum: values })
const described = (schema: object, description: string): object => ({ ...schema, description })

export function record(required: Properties, optional: Properties = {}): object {
  return { type: 'object', required: Object.keys(required), properties: { ...required, ...optional } }
}

const STRING = { type: 'string' }
const NUMBER = { type: 'number' }
const BOOLEAN = { type: 'boolean' }
const COUNT = { type: 'integer', minimum: 0 }
const PROBABILITY = { type: 'number', minimum: 0, maximum: 1 }
const NAME = { type: ['string', 'null'] }
const RANGE = { start: COUNT, end: COUNT }
const TYPE = choice(...ENTITY_TYPES, 'unknown')
const GENDER = choice(...GENDERS, 'unknown')
const FACTORS = list(record({ name: STRING, contribution: NUMBER }, { value: STRING }))

const definitions = { Turn: TURN, KnownEntity: KNOWN_ENTITY }

export const INPUT = schemasOf(INPUT_FIELDS, {
  definitions: { ...definitions, Message: MESSAGE },
  overrideRef: ({ referenceId }) => `#/components/schemas/${referenceId}`,
})

export const SCHEMAS: Properties = {
  Range: described(
    record(RANGE, { turn: described(COUNT, 'From /conversation: the turn whose text it is in.') }),
    'Offsets into the text. The end is exclusive.',
  ),
  Message: described(
    record({ role: STRING }, { content: { type: ['string', 'array', 'null'] }, name: NAME }),
    'A chat message. System and tool messages, parts that are not text and other fields pass through.',
  ),
  Phrase: record({ ...RANGE, text: STRING }),
  ...schemasOf(definitions),
  Meta: record(
    { version: COUNT, engine: STRING, model: STRING, offsets: choice(...OFFSET_UNITS) },
    { format: choice(...TEXT_FORMATS.slice(1)), warnings: list(record({ code: STRING, message: STRING })) },
  ),
  Mention: record(
    {
      ...RANGE,
      text: STRING,
      kind: choice('name', 'nominal', 'pronoun'),
      confidence: described(PROBABILITY, 'That it belongs with the earlier mentions of its entity.'),
      head: ref('Phrase'),
    },
    {
      nameConfidence: described(PROBABILITY, "That it refers to what the entity's name does."),
      nameSource: ref('Range'),
      possessive: described(BOOLEAN, 'For "her": whether it is the determiner.'),
      parts: list(ref('Range')),
      turn: COUNT,
      speaker: STRING,
      sentence: COUNT,
      tokens: described(record(RANGE), 'Token positions within its sentence.'),
    },
  ),
  Entity: record(
    {
      id: STRING,
      name: NAME,
      aliases: list(STRING),
      type: TYPE,
      gender: GENDER,
      number: choice('singular', 'plural', 'unknown'),
      mentions: list(ref('Mention')),
    },
    { members: described(list(STRING), 'If it stands for several entities together, their ids.') },
  ),
  Quotation: described(
    record({ ...RANGE, speaker: NAME, addressee: NAME, confidence: PROBABILITY }),
    'Direct speech, with the ids of the entities that say and hear it, and the probability that the speaker is right.',
  ),
  Decision: record(
    {
      mention: ref('Phrase'),
      antecedent: { oneOf: [ref('Phrase'), { type: 'null' }] },
      rivals: list(record({ antecedent: ref('Phrase'), score: NUMBER, factors: FACTORS })),
    },
    { anaphoricity: record({ probability: PROBABILITY, factors: FACTORS }) },
  ),
  Result: record(
    { id: STRING, text: STRING, meta: ref('Meta'), entities: list(ref('Entity')), quotations: list(ref('Quotation')) },
    { turns: list(record({ ...RANGE, speaker: STRING })), decisions: list(ref('Decision')) },
  ),
  StoredResult: described(
    record({ text: STRING, entities: list(record({ mentions: list(ref('Range')) }, { id: STRING, name: NAME })) }),
    'A result of /resolve, corrected or not. Its entities are used as they are.',
  ),
  Edit: record(
    { ...RANGE, replacement: STRING, source: ref('Range'), confidence: PROBABILITY },
    { entity: STRING, agreement: described(BOOLEAN, 'Changed only to agree with a new subject.') },
  ),
  RewriteResult: record(
    { id: STRING, text: STRING, meta: ref('Meta'), edits: list(ref('Edit')) },
    { turns: list(ref('Turn')), messages: list(ref('Message')) },
  ),
  ConversationState: { type: 'object', description: 'What a conversation remembers. Send it back unchanged.' },
  TurnResult: record(
    {
      turn: COUNT,
      text: STRING,
      edits: list(ref('Edit')),
      entities: list(ref('Entity')),
      state: ref('ConversationState'),
    },
    { message: ref('Message') },
  ),
  Chunk: record(
    {
      ...RANGE,
      text: STRING,
      edits: list(ref('Edit')),
      entities: list(record({ id: STRING, name: NAME })),
      headings: list(STRING),
    },
    { turns: list(ref('Turn')), page: COUNT, time: record({ start: { type: 'number' }, end: { type: 'number' } }) },
  ),
  ChunkResult: record({ id: STRING, meta: ref('Meta'), chunks: list(ref('Chunk')) }),
  Health: record(
    { status: choice('ok'), version: STRING, workers: COUNT, working: COUNT, waiting: COUNT, restarts: COUNT },
    { engine: STRING, model: STRING, runtime: STRING },
  ),
  Error: record({ error: record({ code: STRING, message: STRING }) }),
}
