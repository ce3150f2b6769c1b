import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { print, table } from '../src/cli/terminal.ts'
import type { EntityList } from '../src/document/entity-list.ts'
import { seededRandom } from '../src/learn/random.ts'
import { costOf, inScratchFolder, MAIN } from './command.ts'

const SIZES = [1000, 10_000]
/** What the longer documents have besides. It is white space, which takes memory as any text does but costs no parsing. */
const PADDING = 20_000
const KNOWN = 20_000
const RECORDS = 100

const GIVEN_NAMES = 'John Mary Peter Anna Robert Susan David Helen Omar Ines'.split(' ')
const SYLLABLES = 'bar cal dor fen gal hol kes lin mar nor pel ros tan vik wex yor'.split(' ')

const surnameOf = (number: number): string =>
  [0, 4, 8, 12]
    .map((shift) => SYLLABLES[(number >> shift) & 15])
    .join('')
    .replace(/^./, (letter) => letter.toUpperCase())

/** A few people recur everywhere and most are rare, and all share ten first names. */
function recordsOf(count: number, padding = 0): string {
  const random = seededRandom(1)
  const someone = (): number => Math.floor(count ** random())
  const lines = Array.from({ length: count }, (_, id) => {
    const [one, other] = [someone(), someone() + count]
    const name = `${GIVEN_NAMES[one % GIVEN_NAMES.length]} ${surnameOf(one)}`
    const text = `${name} joined ${surnameOf(other)} Foods Ltd. in Oslo. Then Dr. ${surnameOf(one)} visited its plant.`
    return `${JSON.stringify({ id, text: text + ' '.repeat(padding) })}\n`
  })
  return lines.join('')
}

const whole = (value: number): string => Math.round(value).toLocaleString('en')

async function growth(folder: string): Promise<void> {
  const rows = [['Documents', 'Text (MB)', 'Entities', 'Mentions', 'CPU (s)', 'Peak (MB)']]
  for (const [count, padding] of [...SIZES.map((size) => [size, 0]), [SIZES.at(-1), PADDING]] as [number, number][]) {
    const [file, records] = [join(folder, 'documents.jsonl'), recordsOf(count, padding)]
    writeFileSync(file, records)
    const { cpuSeconds, megabytes, output } = await costOf([MAIN, 'entities', file, '--engine', 'fast'])
    const { entities } = JSON.parse(output) as EntityList
    const mentions = entities.reduce((sum, entity) => sum + entity.count, 0)
    rows.push([
      whole(count),
      (records.length / 1e6).toFixed(1),
      whole(entities.length),
      whole(mentions),
      cpuSeconds.toFixed(1),
      whole(megabytes),
    ])
  }
  print(table(rows, 0))
}

async function known(folder: string): Promise<void> {
  const [records, list] = [join(folder, 'records.jsonl'), join(folder, 'known.json')]
  const entities = Array.from({ length: KNOWN }, (_, number) => {
    const given = GIVEN_NAMES[number % GIVEN_NAMES.length]!
    return { id: `k${number}`, name: `${given} ${surnameOf(number)}`, aliases: [given, `Dr. ${surnameOf(number)}`] }
  })
  writeFileSync(records, recordsOf(RECORDS))
  writeFileSync(list, JSON.stringify(entities))
  const rows = [[`${RECORDS} records`, 'CPU (s)', `With ${whole(KNOWN)} known`, 'Ratio']]
  for (const engine of ['fast', 'neural']) {
    const command = [MAIN, 'resolve', records, '--engine', engine, '--threads', '1']
    const [bare, listed] = [
      (await costOf(command)).cpuSeconds,
      (await costOf([...command, '--known', list])).cpuSeconds,
    ]
    rows.push([engine, bare.toFixed(2), listed.toFixed(2), (listed / bare).toFixed(2)])
  }
  print(table(rows))
}

/** The built command, start-up included: how `entities` grows with the documents, and what a long `--known` costs. */
export async function run(): Promise<void> {
  const parts = Object.entries({ growth, known }).filter(([name]) => name === (process.argv[3] ?? name))
  for (const [, part] of parts) await inScratchFolder(part)
}
