import { browserPlatform } from '../src/api/browser-platform.ts'
import { conversationOf } from '../src/api/conversation.ts'
import { ALL_ENGINES } from '../src/api/engines.ts'
import { loadPipeline, type Pipeline, type Resolved } from '../src/api/pipeline.ts'
import { resultOf } from '../src/api/result.ts'
import { rewriteOf } from '../src/api/rewriting.ts'
import { messageOf } from '../src/document/error.ts'
import { runToEnd } from '../src/document/steps.ts'
import type { EngineName } from '../src/resolve/engine.ts'
import { downloader, type ProgressListener } from './downloads.ts'
import type { Answer, Reply, Request, TurnReply, TurnRequest } from './messages.ts'
import { reasonsFor } from './reasons.ts'

/** Half the cores, and at most this many, so that the rest of the machine stays responsive. */
const MOST_THREADS = 4

const reply = (message: Reply): void => postMessage(message)
const pipelines = new Map<EngineName, Promise<Pipeline>>()
/** Where progress goes. A download for an engine that was passed over may outlast every request. */
let report: ProgressListener | undefined
const read = downloader((activity, done) => report?.(activity, done))

/** One pass of a model over a text. It serves every request that differs only in how the text is rewritten. */
interface Run {
  readonly key: string
  readonly controller: AbortController
  readonly outcome: Promise<{ resolved: Resolved } & Omit<Answer, 'rewritten' | 'reasons'>>
}
let run: Run | undefined
let latestId = 0

function pipelineFor(engine: EngineName): Promise<Pipeline> {
  const threads = Math.min(MOST_THREADS, Math.ceil(navigator.hardwareConcurrency / 2))
  if (!pipelines.has(engine))
    pipelines.set(engine, loadPipeline({ ...browserPlatform, read }, ALL_ENGINES, { engine, threads }))
  return pipelines.get(engine)!
}

async function resolve(
  { id, text, format, engine, threshold, singletons }: Request,
  signal: AbortSignal,
): Run['outcome'] {
  const pipeline = await pipelineFor(engine)
  const started = performance.now()
  const onProgress = (done: number): void => (signal.aborted ? undefined : report?.('Resolving', done))
  onProgress(0)
  const resolved = await pipeline.resolveInput({ text, format }, { threshold, singletons, signal, onProgress })
  return {
    resolved,
    run: id,
    result: resultOf(resolved, 'utf16'),
    threshold: threshold ?? pipeline.engine.threshold,
    milliseconds: performance.now() - started,
  }
}

function runFor(request: Request): Run {
  const key = JSON.stringify([request.engine, request.threshold, request.singletons, request.format, request.text])
  if (run?.key === key) return run
  run?.controller.abort()
  const controller = new AbortController()
  run = { key, controller, outcome: resolve(request, controller.signal) }
  return run
}

async function addTurn({ engine, state, message }: TurnRequest): Promise<TurnReply> {
  try {
    const chat = conversationOf(await pipelineFor(engine), state, () => ({}))
    return { answer: await chat.add(message), state: chat.toJSON() }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}

addEventListener('message', async ({ data: request, ports }: MessageEvent<Request | TurnRequest>) => {
  if ('message' in request) return ports[0]!.postMessage(await addTurn(request))
  const { id, minConfidence, descriptions, annotate } = request
  latestId = id
  report = (activity, done) => reply({ id, kind: 'progress', activity, done })
  try {
    const { resolved, ...found } = await runFor(request).outcome
    if (id !== latestId) return
    const options = { minConfidence, descriptions, annotate }
    const rewritten = runToEnd(rewriteOf(resolved, options))
    const reasons = reasonsFor(resolved, rewritten.edits, options)
    reply({ id, kind: 'answer', answer: { ...found, rewritten, reasons } })
  } catch (error) {
    if (id === latestId) reply({ id, kind: 'failure', message: messageOf(error) })
  }
  if (id === latestId) report = undefined
})
