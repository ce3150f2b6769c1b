import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { getRequestListener } from '@hono/node-server'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { createApp } from './app.ts'
import type { EngineInfo, EngineSettings } from './jobs.ts'
import { startPool } from './pool.ts'
import { tokenCheck } from './token.ts'

export interface ServerOptions {
  readonly host: string
  readonly port: number
  readonly engine: EngineSettings
  /** Worker processes. */
  readonly jobs: number
  /** The most requests that may wait for a worker. */
  readonly queue: number
  /** In bytes. */
  readonly maxBody: number
  /** Seconds from a request's arrival to its answer. */
  readonly timeout: number
  readonly token?: string | undefined
  readonly origins: readonly string[]
  readonly log: (message: string) => void
  /** Stand-ins for the workers' module and the package's folder. */
  readonly workerScript?: URL
  readonly root?: string
}

export interface RunningServer {
  readonly url: string
  readonly isLoopback: boolean
  /** Settles when the workers have loaded the model, or one has failed to. Requests wait in the queue until then. */
  readonly loaded: Promise<EngineInfo>
  /** Refuses new work, answers the requests in hand, and then stops. */
  close(): Promise<void>
}

const PACKAGE = new URL('../../', import.meta.url)
/** What a client has, beyond the time-out, to take its answer. */
const DELIVERY_MS = 10_000
/** Longer than the minute for which load balancers keep an idle connection, so that they never reuse a closed one. */
const KEEP_ALIVE_MS = 65_000

const LISTEN_REMEDIES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is in use. Choose another with --port.',
  EACCES: 'permission is denied. Choose a --port above 1023.',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host.',
}

async function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening')
    return server.address() as AddressInfo
  } catch (cause) {
    const reason = LISTEN_REMEDIES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause)
    throw new AnaphoraError('cannot-listen', `Cannot listen on ${host}, port ${port}: ${reason}`, { cause })
  }
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { jobs, log } = options
  const checkToken = tokenCheck(options.token)
  const { version } = JSON.parse(await readFile(new URL('package.json', PACKAGE), 'utf8')) as { version: string }
  const timeoutMs = options.timeout * 1000
  // The routes time the body themselves, so as to answer with a code.
  const server = createServer({ requestTimeout: 0, headersTimeout: DELIVERY_MS, keepAliveTimeout: KEEP_ALIVE_MS })
  server.setTimeout(timeoutMs + DELIVERY_MS)
  const { address, family, port } = await listen(server, options.host, options.port)
  server.on('error', (error) => log(`cannot accept a connection: ${error.message}`))

  const threads = options.engine.threads ?? Math.max(1, Math.floor(availableParallelism() / jobs))
  const pool = startPool({ size: jobs, engine: { ...options.engine, threads }, log, script: options.workerScript })
  const unanswered = new Set<ServerResponse>()
  let closing: Promise<void> | undefined
  const app = createApp({
    pool,
    capacity: jobs + options.queue,
    maxBody: options.maxBody,
    timeoutMs,
    origins: options.origins,
    hasToken: options.token !== undefined,
    root: options.root ?? fileURLToPath(PACKAGE),
    version,
    checkToken,
    isClosing: () => closing !== undefined,
    log,
  })
  const answer = getRequestListener(app.fetch, { hostname: 'localhost' })
  server.on('request', (incoming, outgoing) => {
    unanswered.add(outgoing.once('close', () => unanswered.delete(outgoing)))
    if (closing) outgoing.setHeader('Connection', 'close')
    void answer(incoming, outgoing)
  })

  // The port stays open meanwhile: probes learn what is happening, and Node's own close would cut a long answer short.
  async function drain(): Promise<void> {
    const deadline = setTimeout(() => server.closeAllConnections(), timeoutMs + DELIVERY_MS)
    const answered = [...unanswered].map((outgoing) => {
      if (!outgoing.headersSent) outgoing.setHeader('Connection', 'close')
      return new Promise((done) => outgoing.once('close', done))
    })
    await Promise.all(answered)
    clearTimeout(deadline)
    const closed = once(server.close(), 'close')
    server.closeAllConnections()
    await Promise.all([closed, pool.close()])
  }

  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`,
    isLoopback: address === '::1' || address.startsWith('127.'),
    loaded: pool.loaded,
    close() {
      closing ??= drain()
      return closing
    },
  }
}
