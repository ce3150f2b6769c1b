import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { note, print, table, wholeNumber } from '../src/cli/terminal.ts'
import { oneOf } from '../src/document/error.ts'
import { type Cost, costOf, inScratchFolder, inTurns, MAIN } from './command.ts'
import { passagesOf, sentencesOf } from './text.ts'

const RELEASE = '507aa95'
const SAMPLE = 'examples/sample.txt'
const OPTIONS = {
  release: { type: 'string', default: join('.cache', RELEASE) },
  rounds: { type: 'string', default: '3' },
} as const

interface Trial {
  /** The records that it reads, if any. */
  readonly texts?: () => Promise<readonly string[]>
  /** Node's arguments, for the package in a folder. */
  args(root: string, records: string): string[]
  readonly measure?: (cost: Cost) => number
}

const textsOf = async (corpus: string): Promise<string[]> => (await passagesOf(corpus)).map(({ text }) => text)
const resolving =
  (...flags: string[]): Trial['args'] =>
  (root, records) => [join(root, MAIN), 'resolve', records, '--to', 'jsonl', ...flags]
const NATIVE = ['--runtime', 'native', '--threads', '1']

const TRIALS: Readonly<Record<string, Trial>> = {
  fast: { texts: () => textsOf('gum:train'), args: resolving('--engine', 'fast') },
  neural: { texts: () => textsOf('gum:dev'), args: resolving(...NATIVE) },
  sentences: { texts: async () => (await sentencesOf('gum:train')).slice(0, 2000), args: resolving(...NATIVE) },
  'wasm-command': { args: (root) => [join(root, MAIN), 'resolve', SAMPLE, '--runtime', 'wasm'] },
  'wasm-library': {
    args: (root) => [
      '-e',
      `import('${pathToFileURL(resolve(root, 'dist/node/index.js'))}')
        .then(({ resolve }) => resolve(fs.readFileSync('${SAMPLE}', 'utf8'), { runtime: 'wasm' }))
        .then(() => console.log(performance.now() / 1000))`,
    ],
    measure: ({ output }) => Number(output),
  },
}

/** The release is built with the checkout's dependencies, so that only our own code differs. */
function build(folder: string): void {
  note(`Building release ${RELEASE} in ${folder}`)
  mkdirSync(folder, { recursive: true })
  const script = `git archive ${RELEASE} | tar -x -C "$TO" && ln -sfn "$PWD/node_modules" "$TO" && cd "$TO" && npm run build`
  execSync(script, { env: { ...process.env, TO: folder }, stdio: ['ignore', 2, 2] })
}

/**
 * The first release against the built checkout, start-up included. Further arguments name the trials. All go by CPU
 * time, except that `wasm-library` goes by the clock, from launch to the result.
 */
export async function run(): Promise<void> {
  const { values, positionals } = parseArgs({ args: process.argv.slice(3), options: OPTIONS, allowPositionals: true })
  const all = Object.keys(TRIALS)
  const names = positionals.length > 0 ? positionals.map((name) => oneOf('trial', name, all)) : all
  if (!existsSync(join(values.release, MAIN))) build(values.release)
  const rows = [['Trial', 'Release (s)', 'Checkout (s)', 'Ratio', 'All rounds']]
  await inScratchFolder(async (folder) => {
    for (const name of names) {
      const { texts, args, measure = ({ cpuSeconds }) => cpuSeconds } = TRIALS[name]!
      const records = join(folder, `${name}.jsonl`)
      if (texts) writeFileSync(records, (await texts()).map((text) => `${JSON.stringify({ text })}\n`).join(''))
      const { median, ratios } = await inTurns(wholeNumber(1)(values.rounds), async () => {
        const before = measure(await costOf(args(values.release, records)))
        const now = measure(await costOf(args('.', records)))
        return { before, now, ratio: before / now }
      })
      rows.push([name, ...[median.before, median.now, median.ratio].map((figure) => figure.toFixed(2)), ratios])
    }
  })
  print(table(rows))
}
