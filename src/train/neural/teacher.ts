import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import type { CheckedInput } from '../../api/input.ts'
import type { ParsedDocument } from '../../document/document.ts'
import { seededRandom, shuffled } from '../../learn/random.ts'
import { readText } from '../../node/files.ts'
import { startWorkers, workerBeside } from '../../node/workers.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import type { Labels } from './labels.ts'
import { readNeural } from './local.ts'
import { type labelShard, parseInput, type Shard } from './worker.ts'

const SHARD_WORDS = 15_000
/** Each holds a copy of the teacher. */
const MOST_WORKERS = 8
/** Of the texts, those whose links are labelled in another scheme than the student's main one. */
const OTHER_SCHEME_SHARE = 0.25

export interface LabelledTexts {
  /** About how many there are. */
  readonly words: number
  /** Those that the student learns. */
  readonly schemes: readonly Scheme[]
  read(): AsyncIterable<{ document: ParsedDocument; labels: Labels }>
}

export interface Teaching {
  readonly teacher: URL
  readonly inputs: readonly CheckedInput[]
  /** Of a larger collection, texts are drawn at random until they have this many words. */
  readonly mostWords?: number | undefined
  /** The student's main scheme; by default the teacher's. */
  readonly scheme?: Scheme | undefined
  readonly folder: string
  readonly seed: number
  readonly progress: (done: number) => void
}

function countWords(input: CheckedInput): number {
  if ('sentences' in input) return input.sentences.flat().length
  const text = 'turns' in input ? input.turns.map((turn) => turn.text).join(' ') : input.text
  return text.split(/\s+/).length
}

/** Has the teacher label the texts. A shard is named after its teacher and its texts, so none is labelled twice. */
export async function labelTexts(teaching: Teaching): Promise<LabelledTexts> {
  const { teacher, mostWords = Infinity, folder, progress } = teaching
  const { model, id } = await readNeural(teacher)
  const schemes = SCHEMES.filter((scheme) => model.schemes[scheme])
  const main = schemes.find((scheme) => scheme === teaching.scheme) ?? model.defaultScheme
  const others = schemes.filter((scheme) => scheme !== main)
  const random = seededRandom(teaching.seed)
  const groups: Shard['texts'][number][][] = []
  let words = 0
  for (const input of shuffled(teaching.inputs, random)) {
    if (words >= mostWords) break
    if (words >= groups.length * SHARD_WORDS) groups.push([])
    groups.at(-1)!.push({ input, scheme: others[Math.floor((random() / OTHER_SCHEME_SHARE) * others.length)] ?? main })
    words += countWords(input)
  }
  const shards = groups.map((texts): Shard => {
    const name = createHash('sha256').update(JSON.stringify(texts)).digest('hex').slice(0, 16)
    return { teacher: teacher.href, path: join(folder, `${id}-${name}.json.gz`), texts }
  })
  const missing = shards.filter(({ path }) => !existsSync(path))
  if (missing.length > 0) {
    const jobs = Math.min(availableParallelism(), missing.length, MOST_WORKERS)
    const workers = startWorkers<{ labelShard: typeof labelShard }>(workerBeside(import.meta.url), jobs)
    let done = shards.length - missing.length
    const label = (shard: Shard): Promise<void> =>
      workers.call('labelShard', shard).then(() => progress(++done / shards.length))
    await Promise.all(missing.map(label)).finally(workers.close)
  }
  return {
    words,
    schemes,
    async *read() {
      for (const { path, texts } of shards) {
        const labels = JSON.parse(await readText(path)) as Labels[]
        for (const [at, { input }] of texts.entries()) yield { document: await parseInput(input), labels: labels[at]! }
      }
    },
  }
}
