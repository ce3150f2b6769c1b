import { availableParallelism } from 'node:os'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { type ServerOptions, startServer } from '../server/server.ts'
import { addFlags, ENGINE_OPTIONS, type EngineFlags, optionsIn } from './flags.ts'
import { note, numberBetween, wholeNumber } from './terminal.ts'

type Flags = EngineFlags &
  Pick<ServerOptions, 'host' | 'port' | 'jobs' | 'queue' | 'maxBody' | 'timeout' | 'token'> & {
    readonly cors?: readonly string[]
  }

/** CoreNLP's, so that its clients need no setting. */
const DEFAULT_PORT = 9000
const SECONDS_A_DAY = 86_400
const BYTE_UNITS: Readonly<Record<string, number>> = { '': 1, k: 2 ** 10, m: 2 ** 20 }

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value)
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.')
}

/** Node would take an empty host, as from an unset variable, for every address of the machine. */
function host(value: string): string {
  if (value.trim() !== '') return value
  throw new InvalidArgumentError('Give an address, such as 127.0.0.1.')
}

function byteSize(value: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([km]?)b?$/.exec(value.toLowerCase()) ?? []
  const bytes = Math.floor(Number(amount) * BYTE_UNITS[unit]!)
  if (bytes >= 1) return bytes
  throw new InvalidArgumentError('Give a size such as 5000, 200kb or 10mb.')
}

function addOrigins(value: string, earlier: readonly string[] = []): string[] {
  const origins = value.split(',').map((given) => {
    const origin = given.trim()
    if (origin === '*') return origin
    const url = URL.canParse(origin) ? new URL(origin) : undefined
    if (url?.host && url.pathname.length <= 1) return `${url.protocol}//${url.host}`
    throw new InvalidArgumentError("Give an origin such as https://example.com, without a path, or '*' for all.")
  })
  return [...earlier, ...origins]
}

/** Settles at the first signal to stop. A second one ends the process at once, and the workers follow it. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let isStopping = false
    const stop = (): void => {
      if (isStopping) process.exit(1)
      // Ctrl-C arrives twice under npx, which passes on what the terminal has already sent.
      setTimeout(() => {
        isStopping = true
      }, 500).unref()
      resolve()
    }
    process.on('SIGINT', stop).on('SIGTERM', stop)
  })
}

async function serve(flags: Flags): Promise<void> {
  const stopped = stopSignal()
  const engine = { ...optionsIn(flags, ENGINE_OPTIONS), model: flags.model }
  const server = await startServer({ ...flags, engine, origins: flags.cors ?? [], log: note })
  try {
    if (!server.isLoopback && flags.token === undefined) {
      note('warning: anyone who can reach this machine can use the server. Set ANAPHORA_TOKEN to require a token.')
    }
    const info = await Promise.race([server.loaded, stopped])
    if (info) note(`Listening on ${server.url} with the ${info.engine} engine (${info.runtime})`)
    await stopped
    note('Finishing the requests in hand. Interrupt again to stop at once.')
  } finally {
    await server.close()
  }
}

export function define(command: Command): void {
  const jobs = Math.min(4, Math.max(1, availableParallelism() - 1))
  const maxBody = new Option('--max-body <size>', 'the largest body; a larger one gets 413').argParser(byteSize)
  const token = new Option('--token <token>', 'require "Authorization: Bearer <token>"').env('ANAPHORA_TOKEN')
  command
    .option('--host <address>', 'the address to listen on; 0.0.0.0 for all', host, '127.0.0.1')
    .option('--port <number>', 'the port; 0 for any free one', port, DEFAULT_PORT)
    .option('--jobs <count>', 'worker processes, each with its own copy of the model', wholeNumber(1), jobs)
    .option('--queue <count>', 'the most requests that may wait for a worker; more get 503', wholeNumber(0), 32)
    .addOption(maxBody.default(byteSize('1mb'), '1mb'))
    .option('--timeout <seconds>', "from a request's arrival to its answer", numberBetween(0.001, SECONDS_A_DAY), 120)
    .addOption(token)
    .option('--cors <origin>', "let this origin's pages call the server; repeatable, or '*' for all", addOrigins)
  addFlags(command, ENGINE_OPTIONS).action(serve)
}
