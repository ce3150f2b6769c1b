import type { HttpBindings } from '@hono/node-server'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import { AnaphoraError } from '../document/error.ts'
import { checkBodyHeaders, receiveBody } from './body.ts'
import { coreNlpSettingsOf } from './corenlp-properties.ts'
import { errorResponse, quoted } from './errors.ts'
import { type Body, type Job, ROUTES } from './jobs.ts'
import { openApiDescription } from './openapi.ts'
import { playgroundRoutes } from './playground.ts'
import type { Pool } from './pool.ts'

export interface AppOptions {
  readonly pool: Pool
  /** The most requests in hand at once: being received, waiting or being worked on. */
  readonly capacity: number
  readonly maxBody: number
  readonly timeoutMs: number
  /** The origins whose pages may call the server; `*` for all. */
  readonly origins: readonly string[]
  readonly hasToken: boolean
  /** The package's folder, which holds the playground and its models. */
  readonly root: string
  readonly version: string
  checkToken(authorization: string | undefined): void
  isClosing(): boolean
  log(message: string): void
}

type Env = { Bindings: HttpBindings }

const CORENLP_SEARCHES = ['/tokensregex', '/semgrex', '/tregex']
const CORENLP_PATHS = ['/', '/ping', '/live', ...CORENLP_SEARCHES]

function checkOpen({ isClosing }: AppOptions): void {
  if (isClosing()) throw new AnaphoraError('shutting-down', 'The server is shutting down. Try again, or try another.')
}

/** Makes the function that takes a request through the limits to a worker. */
function jobRunner(options: AppOptions) {
  const { pool, capacity, maxBody } = options
  let inHand = 0
  return async (context: Context<Env>, jobOf: (body: Body) => Job, timeoutMs = Infinity): Promise<Response> => {
    const { incoming, outgoing } = context.env
    checkOpen(options)
    checkBodyHeaders(incoming, maxBody)
    // A place is taken before the body is read, so that the queue bounds memory too.
    if (inHand >= capacity) throw new AnaphoraError('busy', 'The queue is full. Try again shortly.')
    inHand++
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    const timer = setTimeout(abort, Math.min(timeoutMs, options.timeoutMs))
    outgoing.once('close', abort)
    try {
      const json = await pool.run(jobOf(await receiveBody(incoming, maxBody, controller.signal)), controller.signal)
      return context.body(json, 200, { 'Content-Type': 'application/json; charset=utf-8' })
    } finally {
      inHand--
      clearTimeout(timer)
      outgoing.off('close', abort)
    }
  }
}

function addWork(app: Hono<Env>, options: AppOptions): void {
  const run = jobRunner(options)
  for (const kind of ROUTES) {
    app.post(`/${kind}`, (context) => {
      options.checkToken(context.req.header('Authorization'))
      return run(context, (body) => ({ kind, body, query: context.req.query() }))
    })
  }
  app.post('/', (context) => {
    options.checkToken(context.req.header('Authorization'))
    const settings = coreNlpSettingsOf(context.req.query(), context.req.header('Content-Type'))
    return run(context, (body) => ({ kind: 'corenlp', body, settings }), settings.timeoutMs)
  })
  app.on('POST', CORENLP_SEARCHES, () => {
    throw new AnaphoraError('unsupported', "This server has CoreNLP's coreference, but not its pattern searches.")
  })
}

function addProbes(app: Hono<Env>, options: AppOptions): void {
  const { pool, version } = options
  app.get('/health', (context) => {
    const { info, ready, working, waiting, restarts } = pool.state()
    return context.json({ status: 'ok', version, ...info, workers: ready, working, waiting, restarts })
  })
  app.get('/ready', (context) => {
    checkOpen(options)
    if (pool.state().ready === 0) throw new AnaphoraError('not-ready', 'The model is loading. Try again shortly.')
    return context.text('ready\n')
  })
  app.get('/live', (context) => context.text('live\n'))
  app.get('/ping', (context) => context.text('pong\n'))
}

export function createApp(options: AppOptions): Hono<Env> {
  const app = new Hono<Env>()
  const { origins } = options
  app.use((context, next) => {
    context.env.outgoing.setHeader('X-Content-Type-Options', 'nosniff')
    return next()
  })
  if (origins.length > 0) {
    const origin = origins.includes('*') ? '*' : [...origins]
    app.use(cors({ origin, allowMethods: ['GET', 'POST'], exposeHeaders: ['Retry-After'], maxAge: 600 }))
  }
  addWork(app, options)
  addProbes(app, options)
  const description = openApiDescription(options.version, options.hasToken)
  app.get('/openapi.json', (context) => context.json(description))
  app.route('/', playgroundRoutes(options.root))

  const refuse = (context: Context, code: string, message: string): Response =>
    errorResponse(context, code, message, CORENLP_PATHS.includes(context.req.path) ? 'text' : 'json')
  app.notFound((context) => {
    const { path } = context.req
    const methods = app.routes.filter((route) => route.path === path && !path.endsWith('*')).map(({ method }) => method)
    if (methods.length === 0) {
      return refuse(context, 'not-found', `There is nothing at ${quoted(path)}. /openapi.json lists the routes.`)
    }
    context.header('Allow', methods.join(', '))
    return refuse(context, 'method-not-allowed', `${path} takes ${methods.join(' or ')}.`)
  })
  app.onError((error, context) => {
    const isOwn = error instanceof AnaphoraError
    if (isOwn && error.code !== 'internal') return refuse(context, error.code, error.message)
    options.log(`${context.req.method} ${context.req.path} failed: ${isOwn ? error.message : error.stack}`)
    return refuse(context, 'internal', "The request failed through a fault of ours. The server's log has the details.")
  })
  return app
}
