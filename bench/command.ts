import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

export const MAIN = 'dist/cli/main.js'

/** Makes a process tell its peak memory in kilobytes as it ends. Workers inherit this, and stay silent. */
const TELL_MEMORY = `data:text/javascript,process.send || process.on('exit', () => console.error(process.resourceUsage().maxRSS))`

export interface Cost {
  /** By the clock. */
  readonly seconds: number
  /** Of all threads and workers. */
  readonly cpuSeconds: number
  /** The peak resident size, without workers. */
  readonly megabytes: number
  readonly output: string
}

/** Runs Node to its end. `launcher` is a command to run it under. */
export async function costOf(args: readonly string[], launcher: readonly string[] = []): Promise<Cost> {
  const command = [...launcher, process.execPath, '--import', TELL_MEMORY, ...args]
  const start = performance.now()
  // The last line of the shell's `times` has the user and system time of its children.
  const child = spawn('sh', ['-c', '"$@" && times >&2', 'sh', ...command], { stdio: ['ignore', 'pipe', 'pipe'] })
  const [output, log, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const seconds = (performance.now() - start) / 1000
  if (status !== 0) throw new Error(`The command failed: ${log}`)
  const [kilobytes, , times] = log.trim().split('\n').slice(-3)
  const parts = Array.from(
    times!.matchAll(/(\d+)m([\d.,]+)s/g),
    ([, m, s]) => 60 * Number(m) + Number(s!.replace(',', '.')),
  )
  return { seconds, cpuSeconds: parts[0]! + parts[1]!, megabytes: Number(kilobytes) / 1024, output }
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'anaphora-'))
  return work(folder).finally(() => rmSync(folder, { recursive: true }))
}

/** A shared machine's speed drifts, so two things are run in turns, and the round with the median ratio is reported. */
export async function inTurns<T extends { readonly ratio: number }>(count: number, round: () => Promise<T>) {
  const rounds: T[] = []
  while (rounds.length < count) rounds.push(await round())
  rounds.sort((a, b) => a.ratio - b.ratio)
  return { median: rounds[(count - 1) >> 1]!, ratios: rounds.map(({ ratio }) => ratio.toFixed(2)).join(', ') }
}
