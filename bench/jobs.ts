import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { print, table, wholeNumber } from '../src/cli/terminal.ts'
import { type Cost, costOf, inScratchFolder, inTurns, MAIN } from './command.ts'
import { passagesOf } from './text.ts'

const OPTIONS = {
  main: { type: 'string', default: MAIN },
  fast: { type: 'string', default: '500000' },
  neural: { type: 'string', default: '60000' },
  rounds: { type: 'string', default: '3' },
} as const

async function measure(main: string, input: string, engine: string, jobs: number): Promise<Cost> {
  const out = `${input}.out.jsonl`
  const command = ['resolve', input, '--out', out, '--engine', engine, '--jobs', String(jobs), '--threads', '1']
  // Node collects garbage and compiles on threads of its own, which would lend one job part of the second core.
  const pinning = jobs === 1 && process.platform === 'linux' ? ['taskset', '-c', '0'] : []
  return { ...(await costOf([main, ...command], pinning)), output: readFileSync(out, 'utf8') }
}

async function compare(main: string, input: string, engine: string) {
  const one = await measure(main, input, engine, 1)
  const two = await measure(main, input, engine, 2)
  if (one.output !== two.output) throw new Error(`With ${engine}, two jobs gave other output than one.`)
  return { one, two, ratio: one.seconds / two.seconds }
}

/** The built command on JSON Lines, start-up included: one job on one core against two jobs. `--fast` and `--neural` give the words. */
export async function run(): Promise<void> {
  const { values } = parseArgs({ args: process.argv.slice(3), options: OPTIONS })
  const passages = await passagesOf('gum:dev')
  const count = (value: number): string => Math.round(value).toLocaleString('en')
  const rows = [['Engine', 'Words', 'Words/s, 1 job', 'Words/s, 2 jobs', 'Ratio', 'All rounds', 'CPU, 2 jobs to 1']]
  await inScratchFolder(async (folder) => {
    for (const engine of ['fast', 'neural'] as const) {
      const lines: string[] = []
      let words = 0
      while (words < Number(values[engine])) {
        const passage = passages[lines.length % passages.length]!
        lines.push(`${JSON.stringify({ id: lines.length, text: passage.text })}\n`)
        words += passage.words
      }
      if (words === 0) continue
      const input = join(folder, `${engine}.jsonl`)
      writeFileSync(input, lines.join(''))
      const { median, ratios } = await inTurns(wholeNumber(1)(values.rounds), () => compare(values.main, input, engine))
      const { one, two, ratio } = median
      const rates = [one, two].map(({ seconds }) => count(words / seconds))
      rows.push([
        engine,
        count(words),
        ...rates,
        ratio.toFixed(2),
        ratios,
        (two.cpuSeconds / one.cpuSeconds).toFixed(2),
      ])
    }
  })
  print(`${table(rows)}\nThe outputs of one job and of two are identical.`)
}
