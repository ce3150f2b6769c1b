import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { Agent, type IncomingMessage, request } from 'node:http'
import { createInterface } from 'node:readline'
import { text as readAll } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { table } from '../src/cli/terminal.ts'
import { createResolver, type EngineName } from '../src/node/index.ts'
import { OPERATIONS } from '../src/server/jobs.ts'
import { memoryOf } from './peers/trial.ts'

const ENGINES: readonly EngineName[] = ['fast', 'neural']
const CLIENTS = 50
const SECONDS = 60
/** Far less than Retry-After asks for, so that the queue stays full. */
const RETRY_MS = 100
const PROBE_MS = 50
const MOST_HEALTH_MS = 100
/** The most that memory may grow from the second quarter of the run to the last. */
const MOST_GROWTH = 1.1

const WOMEN = ['Mara Lind', 'Ines Duarte', 'Priya Nair', 'Hannah Cole', 'Yuki Mori']
const MEN = ['Tom Baker', 'Omar Haddad', 'Peter Novak', 'Luis Ortega']

interface Exchange {
  readonly path: string
  readonly body: string
  readonly expected: string
}

/** Requests of one to eight paragraphs for every route, each with the library's answer. */
async function exchangesFor(engine: EngineName): Promise<Exchange[]> {
  const resolver = await createResolver({ engine, threads: 1 })
  const exchanges: Exchange[] = []
  for (let index = 0; index < 24; index++) {
    const paragraphs = Array.from({ length: 1 + (index % 8) }, (_, place) => {
      const [woman, man] = [WOMEN[(index + place) % WOMEN.length], MEN[(index + place) % MEN.length]]
      return `${woman} opened a bakery in ${1990 + index}, and it soon outgrew her kitchen. She asked ${man} to find a larger shop. He showed her two, but they were too dark. The bakery stayed where it was.`
    })
    const input = { id: `request-${index}`, text: paragraphs.join('\n\n') }
    const operation = OPERATIONS[index % OPERATIONS.length]!
    const expected = JSON.stringify(await resolver[operation](input))
    exchanges.push({ path: `/${operation}`, body: JSON.stringify(input), expected })
  }
  await resolver.dispose()
  return exchanges
}

async function launch(engine: EngineName) {
  const main = fileURLToPath(new URL('../src/cli/main.ts', import.meta.url))
  const flags = ['--port', '0', '--engine', engine, '--jobs', '1', '--threads', '1']
  const child = spawn(process.execPath, ['--import', 'tsx', main, 'serve', ...flags])
  const closed = once(child, 'close')
  const [line] = (await Promise.race([once(createInterface({ input: child.stderr }), 'line'), closed])) as [string]
  const url = /^Listening on (\S+)/.exec(line)?.[1]
  if (url) return { child, closed, url }
  child.kill()
  throw new Error(`The server did not start: ${line}`)
}

/** Of the server and its workers together. */
function residentBytes(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
  return [pid, ...children.map(Number)].reduce((sum, each) => sum + memoryOf(each, 'VmRSS'), 0)
}

async function load(url: string, pid: number, exchanges: readonly Exchange[]) {
  const agent = new Agent({ keepAlive: true })
  async function ask(path: string, body?: string) {
    const options = { agent, method: body ? 'POST' : 'GET', headers: { 'Content-Type': 'application/json' } }
    const [answer] = (await once(request(`${url}${path}`, options).end(body), 'response')) as [IncomingMessage]
    return { status: answer.statusCode, retry: answer.headers['retry-after'], text: await readAll(answer) }
  }
  const end = performance.now() + SECONDS * 1000
  const tally = { right: 0, refused: 0, wrong: 0, healthMs: [] as number[], bytes: [] as number[] }

  async function client(first: number): Promise<void> {
    for (let turn = first; performance.now() < end; turn++) {
      const { path, body, expected } = exchanges[turn % exchanges.length]!
      const answer = await ask(path, body).catch(() => undefined)
      if (answer?.status === 200 && answer.text === expected) {
        tally.right++
        continue
      }
      tally[answer?.status === 503 && answer.retry ? 'refused' : 'wrong']++
      await sleep(RETRY_MS)
    }
  }
  async function probe(): Promise<void> {
    while (performance.now() < end) {
      const start = performance.now()
      const { status } = await ask('/health')
      tally.healthMs.push(status === 200 ? performance.now() - start : Infinity)
      tally.bytes.push(residentBytes(pid))
      await sleep(PROBE_MS)
    }
  }
  // Clients that join within the first second, so that the probe times the server and not this process's own burst.
  await ask('/ready')
  const clients = Array.from({ length: CLIENTS }, (_, index) =>
    sleep((1000 * index) / CLIENTS).then(() => client(index)),
  )
  await Promise.all([probe(), ...clients])
  agent.destroy()
  return tally
}

function meanOfQuarter(values: readonly number[], quarter: number): number {
  const part = values.slice(((quarter - 1) * values.length) / 4, (quarter * values.length) / 4)
  return part.reduce((sum, value) => sum + value, 0) / part.length
}

/** Many clients against one worker, on loopback. It needs Linux. */
export async function run(): Promise<void> {
  const rows = [
    ['Engine', 'Right', '503', 'Other', 'Health median ms', 'Health slowest ms', 'MB by quarter', 'Verdict'],
  ]
  for (const engine of ENGINES) {
    const exchanges = await exchangesFor(engine)
    const { child, closed, url } = await launch(engine)
    const { right, refused, wrong, healthMs, bytes } = await load(url, child.pid!, exchanges).finally(() =>
      child.kill(),
    )
    await closed
    healthMs.sort((a, b) => a - b)
    const [median, slowest] = [healthMs[healthMs.length >> 1]!, healthMs.at(-1)!]
    const quarters = [1, 2, 3, 4].map((quarter) => meanOfQuarter(bytes, quarter))
    const passed = right > 0 && wrong === 0 && slowest <= MOST_HEALTH_MS && quarters[3]! <= MOST_GROWTH * quarters[1]!
    if (!passed) process.exitCode = 1
    const memory = quarters.map((mean) => (mean / 1e6).toFixed(0)).join(', ')
    const figures = [right, refused, wrong, median.toFixed(1), slowest.toFixed(1), memory, passed ? 'pass' : 'FAIL']
    rows.push([engine, ...figures.map(String)])
  }
  console.log(`${CLIENTS} clients for ${SECONDS} s\n${table(rows)}`)
}
