import type { Operation } from '../api/options.ts'
import { ERRORS } from './errors.ts'
import { FILE_TYPES } from './file-body.ts'
import { OPERATIONS } from './jobs.ts'
import { INPUT, record, ref, SCHEMAS } from './openapi-schemas.ts'
import { REQUEST_OPTIONS } from './request.ts'

const ABOUT: Readonly<Record<Operation, { readonly summary: string; readonly result: string }>> = {
  resolve: { summary: 'Find the entities of a text and their mentions', result: 'Result' },
  rewrite: { summary: 'Replace pronouns with names', result: 'RewriteResult' },
  chunk: { summary: 'Split a text into passages that make sense on their own', result: 'ChunkResult' },
}

const TEXT = { 'text/plain': { schema: { type: 'string' } } }
const json = (schema: object): object => ({ 'application/json': { schema } })

function errorResponses(content: object, statuses?: readonly number[]): object {
  const responses: Record<number, { description: string; content: object; headers?: object }> = {}
  for (const [code, [status, meaning]] of Object.entries(ERRORS)) {
    if (statuses && !statuses.includes(status)) continue
    const description = `${responses[status]?.description ?? ''}- \`${code}\`: ${meaning}\n`
    const headers = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } }
    responses[status] = { description, content, ...(status === 503 && { headers }) }
  }
  return responses
}

const FILE = { type: 'string', format: 'binary' }
const FILE_OPTIONS = {
  encoding: { type: 'string', description: 'of a text file, if it is not detected' },
  textField: { type: 'string', description: 'the column of a table that holds the text' },
}

function workPath(operation: Operation): object {
  const options = REQUEST_OPTIONS[operation]
  const { summary, result } = ABOUT[operation]
  const input = { ...record({}, { ...INPUT, ...options }), additionalProperties: false }
  const stored = { allOf: [ref('StoredResult'), record({}, options)] }
  const inQuery = { ...options, id: { type: 'string' }, format: INPUT.format, ...FILE_OPTIONS }
  const table = record(
    { column: { type: 'string' }, rows: { type: 'array', items: ref(result) } },
    { text: { type: 'string' } },
  )
  return {
    post: {
      operationId: operation,
      summary,
      description:
        'A JSON body has one of `text`, `turns`, `messages` and `sentences`. Its options override those in the query.',
      parameters: Object.entries(inQuery)
        .filter(([name]) => name !== 'boundaries' && name !== 'separators')
        .map(([name, schema]) => ({ name, in: 'query', schema })),
      requestBody: {
        required: true,
        content: {
          'application/json': {
            schema: operation === 'resolve' ? input : { anyOf: [input, stored] },
            example: { text: 'Marie Curie moved to Paris, where she met her husband.' },
          },
          'application/x-www-form-urlencoded': {
            schema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
          },
          ...TEXT,
          'text/markdown': TEXT['text/plain'],
          ...Object.fromEntries(Object.keys(FILE_TYPES).map((type) => [type, { schema: FILE }])),
          'multipart/form-data': { schema: record({ file: FILE }) },
        },
      },
      responses: {
        200: {
          description: 'Done. A table gives a result for each row.',
          content: json({ oneOf: [ref(result), table] }),
        },
        ...errorResponses(json(ref('Error'))),
      },
    },
  }
}

const CONVERSATION_PATH = {
  post: {
    operationId: 'conversation',
    summary: 'Make the next turn of a chat stand alone',
    description: 'The body has a `message` or a `turn`, and the `state` of the last answer. The server keeps nothing.',
    requestBody: {
      required: true,
      content: json({
        ...record(
          {},
          {
            message: ref('Message'),
            turn: ref('Turn'),
            state: ref('ConversationState'),
            known: INPUT.known!,
            format: INPUT.format!,
            ...REQUEST_OPTIONS.conversation,
          },
        ),
        additionalProperties: false,
      }),
    },
    responses: {
      200: { description: 'Done.', content: json(ref('TurnResult')) },
      ...errorResponses(json(ref('Error'))),
    },
  },
}

const CORENLP_PATH = {
  post: {
    operationId: 'corenlp',
    summary: "Find coreference chains, in the protocol of Stanford CoreNLP's server",
    parameters: [
      {
        name: 'properties',
        in: 'query',
        schema: { type: 'string' },
        example: '{"annotators":"coref","outputFormat":"json"}',
      },
    ],
    requestBody: { required: true, content: TEXT },
    responses: {
      200: {
        description: "CoreNLP's JSON.",
        content: json(
          record({ sentences: { type: 'array', items: { type: 'object' } } }, { corefs: { type: 'object' } }),
        ),
      },
      ...errorResponses(TEXT),
    },
  },
}

function probePath(operationId: string, summary: string, content: object, failures: object = {}): object {
  return {
    get: { operationId, summary, security: [], responses: { 200: { description: 'Yes.', content }, ...failures } },
  }
}

/** The server's description in OpenAPI 3.1. */
export function openApiDescription(version: string, hasToken: boolean): object {
  return {
    openapi: '3.1.0',
    info: { title: 'anaphora', version, description: 'Coreference resolution for English.' },
    security: hasToken ? [{ token: [] }] : [],
    paths: {
      ...Object.fromEntries(OPERATIONS.map((operation) => [`/${operation}`, workPath(operation)])),
      '/conversation': CONVERSATION_PATH,
      '/': CORENLP_PATH,
      '/health': probePath('health', 'Whether the server is alive, and its load', json(ref('Health'))),
      '/ready': probePath('ready', 'Whether it can take work', TEXT, errorResponses(json(ref('Error')), [503])),
      '/live': probePath('live', 'Whether it is alive, as CoreNLP answers', TEXT),
      '/ping': probePath('ping', 'Whether it is alive, as Stanza asks', TEXT),
    },
    components: { schemas: SCHEMAS, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  }
}
