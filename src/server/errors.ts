import type { Context } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

/** Every error code that a client can get, with its status and its meaning. */
export const ERRORS = {
  'bad-json': [400, 'The body is not valid JSON.'],
  'bad-input': [400, 'The input has the wrong shape.'],
  'bad-option': [400, 'An option is unknown or has a wrong value.'],
  'bad-state': [400, 'The state of a conversation is damaged.'],
  'bad-encoding': [400, 'The body is not text.'],
  unsupported: [400, 'A CoreNLP request asks for what this server does not do.'],
  unauthorized: [401, 'The token is missing or wrong.'],
  'not-found': [404, 'There is no such route or file.'],
  'method-not-allowed': [405, 'The route takes another method.'],
  'upload-timeout': [408, 'The body did not arrive in time.'],
  'body-too-large': [413, 'The body has too many bytes.'],
  'too-long': [413, 'The document has too many characters.'],
  'unsupported-media-type': [415, 'The body has a type, character set or compression that the server does not read.'],
  'worker-died': [500, 'The worker died during this request, and is being replaced.'],
  internal: [500, 'A fault of ours, which the server logs.'],
  busy: [503, 'The queue is full, or no worker came free in time.'],
  'not-ready': [503, 'No worker has a model loaded.'],
  'shutting-down': [503, 'The server takes no more work.'],
  timeout: [504, 'The work took too long, and was stopped.'],
} as const satisfies Record<string, readonly [ContentfulStatusCode, string]>

const RETRY_AFTER_SECONDS = 1

/** CoreNLP's clients show the body of an error as it is, so they get plain text. */
export function errorResponse(context: Context, code: string, message: string, as: 'json' | 'text'): Response {
  // The library's other codes all name faults in the input.
  const status = Object.hasOwn(ERRORS, code) ? ERRORS[code as keyof typeof ERRORS][0] : 400
  if (status === 503) context.header('Retry-After', String(RETRY_AFTER_SECONDS))
  if (status === 401) context.header('WWW-Authenticate', 'Bearer')
  if (status === 408) context.header('Connection', 'close')
  if (as === 'text') return context.text(`${code}: ${message}\n`, status)
  return context.json({ error: { code, message } }, status)
}

/** A client's value, as a message may show it. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
}
