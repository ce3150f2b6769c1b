import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { print, table } from '../src/cli/terminal.ts'
import { oneOf } from '../src/document/error.ts'
import { ENGINE_NAMES } from '../src/resolve/engine.ts'
import { type Cost, costOf, inScratchFolder, MAIN } from './command.ts'
import { type Passage, passagesOf } from './text.ts'

/** The first size shows what start-up costs, which is taken off the others. */
const SIZES = [10, 20_000, 200_000]

/** The passages run together, and again from the start if need be, until there are so many words. */
function documentOf(passages: readonly Passage[], size: number): string {
  const parts: string[] = []
  for (let words = 0; words < size; ) {
    const { text, words: count } = passages[parts.length % passages.length]!
    parts.push(text.slice(0, Math.ceil(text.length * Math.min(1, (size - words) / count))))
    words += count
  }
  return parts.join('\n\n')
}

/** CPU time and memory of `resolve --to json` for one long document and a tenth of it. Further arguments name engines, or `large`. */
export async function run(): Promise<void> {
  const asked = process.argv.slice(3).map((name) => oneOf('engine', name, [...ENGINE_NAMES, 'large']))
  const passages = await passagesOf('litbank:all')
  const sizes = SIZES.slice(1).map((size) => `${size.toLocaleString('en')} words (s)`)
  const rows = [['Engine', ...sizes, 'Ratio', 'Peak (MB)']]
  await inScratchFolder(async (folder) => {
    const file = join(folder, 'novel.txt')
    for (const engine of asked.length > 0 ? asked : ENGINE_NAMES) {
      const choice = [engine === 'large' ? '--model' : '--engine', engine]
      const costs: Cost[] = []
      for (const size of SIZES) {
        writeFileSync(file, documentOf(passages, size))
        costs.push(await costOf([MAIN, 'resolve', file, '--to', 'json', '--threads', '1', ...choice]))
      }
      const [short, long] = costs.slice(1).map(({ cpuSeconds }) => cpuSeconds - costs[0]!.cpuSeconds) as [
        number,
        number,
      ]
      rows.push([
        engine,
        ...[short, long, long / short].map((figure) => figure.toFixed(1)),
        costs[2]!.megabytes.toFixed(0),
      ])
    }
  })
  print(table(rows))
}
