import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import { Command } from 'commander'
import { afterAll, onTestFinished, vi } from 'vitest'
import * as chunk from '../chunk.ts'
import * as entities from '../entities.ts'
import { guardInputs } from '../outputs.ts'
import * as resolve from '../resolve.ts'
import * as rewrite from '../rewrite.ts'

export const STORY = 'Marie Curie moved to Paris, where she met her husband.'

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('')

export const parseLines = (text: string): unknown[] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

/** Makes a function that gives a path in a scratch folder, and writes the file if there is content. */
export function scratch(): (name: string, content?: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), 'anaphora-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  return (name, content) => {
    const path = join(folder, name)
    if (content === undefined) return path
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
    return path
  }
}

/** Runs a command in this process, which spares loading the models again. What ends the run is thrown. */
export async function anaphora(
  name: 'resolve' | 'rewrite' | 'chunk' | 'entities',
  args: readonly string[],
  { input = '', isTerminal = false }: { input?: string | Buffer; isTerminal?: boolean } = {},
): Promise<{ stdout: string; stderr: string; status: number }> {
  const printed = { stdout: '', stderr: '' }
  function streamFor(stream: keyof typeof printed, isTTY: boolean): never {
    const writable = new Writable({
      write(bytes, _, done) {
        printed[stream] += bytes
        done()
      },
    })
    return Object.assign(writable, { isTTY }) as never
  }
  const spies = [
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)]) as never),
    vi.spyOn(process, 'stdout', 'get').mockReturnValue(streamFor('stdout', isTerminal)),
    vi.spyOn(process, 'stderr', 'get').mockReturnValue(streamFor('stderr', false)),
  ]
  try {
    const command = guardInputs(new Command()).exitOverride()
    ;({ resolve, rewrite, chunk, entities })[name].define(command)
    await command.parseAsync(['--engine', 'fast', ...args], { from: 'user' })
    return { ...printed, status: Number(process.exitCode ?? 0) }
  } finally {
    process.exitCode = undefined
    for (const spy of spies) spy.mockRestore()
  }
}

/** Starts `resolve` as a process of its own. */
export function startResolve(args: readonly string[]) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'resolve', '--engine', 'fast', ...args])
  const printed = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      printed[stream] += text
    })
  onTestFinished(() => void child.kill())
  child.stdin.on('error', () => {})
  return { child, printed, ended: new Promise<number | null>((done) => child.on('close', done)) }
}
