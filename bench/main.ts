// `npm run bench` measures the fast engine; `npm run bench -- NAME` runs another benchmark.
import { note } from '../src/cli/terminal.ts'
import { messageOf, oneOf } from '../src/document/error.ts'

const BENCHMARKS = [
  'speed',
  'release',
  'scaling',
  'neural',
  'conversation',
  'follow-ups',
  'entities',
  'scoring',
  'page',
  'jobs',
  'load',
  'peers',
  'jrip',
] as const

try {
  const name = oneOf('benchmark', process.argv[2] ?? 'speed', BENCHMARKS)
  const { run } = (await import(`./${name}.ts`)) as { run(): Promise<void> }
  await run()
} catch (error) {
  note(`error: ${messageOf(error)}`)
  process.exitCode = 1
}
