// A process that loads one model and does one job at a time. Its argument is the `EngineSettings`, as JSON.

import type { Operation } from '../api/options.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Resolver } from '../node/index.ts'
import { createTunedResolver } from '../node/tuned-resolver.ts'
import { addTurn } from './conversation.ts'
import { annotate } from './corenlp-annotate.ts'
import { fileOfBody } from './file-body.ts'
import { performOnFile } from './file-job.ts'
import type { EngineSettings, Job, Order, Report } from './jobs.ts'
import { readRequest } from './request.ts'

const settings = JSON.parse(process.argv[2]!) as EngineSettings

const report = (message: Report): void => void process.send!(message, () => {})

function failure(error: unknown): Report {
  if (error instanceof AnaphoraError) return { kind: 'failed', code: error.code, message: error.message }
  return { kind: 'failed', code: 'internal', message: (error instanceof Error && error.stack) || String(error) }
}

async function perform(resolver: Resolver, job: Job, signal: AbortSignal): Promise<unknown> {
  if (job.kind === 'corenlp') return annotate(resolver, job.body, job.settings, signal)
  const file = job.kind === 'conversation' ? undefined : await fileOfBody(job.body)
  if (file) return performOnFile(resolver, job.kind as Operation, file, job.query, signal)
  const { input, options } = readRequest(job.kind, job.body, job.query)
  if (job.kind === 'conversation') return addTurn(resolver, input, { ...options, signal })
  return resolver[job.kind](input, { ...options, signal })
}

function takeOrders(resolver: Resolver): void {
  let current: AbortController | undefined
  process.on('message', (order: Order) => {
    if (order.kind === 'cancel') return current?.abort()
    current = new AbortController()
    perform(resolver, order, current.signal)
      .then((result): Report => ({ kind: 'done', json: new TextEncoder().encode(JSON.stringify(result)) }))
      .catch(failure)
      .then(report)
  })
}

// Ctrl-C and service managers signal the whole group, but the server wants the work in hand finished first.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})
// An ordinary exit during native inference can abort, and there is nothing to save.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))

try {
  const resolver = await createTunedResolver(settings)
  // This shows that the model runs with these settings before any client depends on it.
  await resolver.resolve('Mara lost her keys.', { maxLength: Number.POSITIVE_INFINITY })
  takeOrders(resolver)
  report({ kind: 'ready', info: { engine: resolver.engine, model: resolver.model, runtime: resolver.runtime } })
} catch (error) {
  report(failure(error))
}
