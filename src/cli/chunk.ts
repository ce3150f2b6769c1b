import { type Command, InvalidArgumentError, Option } from 'commander'
import { checkRewriteOptions } from '../api/options.ts'
import { SIZE_UNITS } from '../batch/measure.ts'
import type { Views } from '../batch/writer.ts'
import { csvRow } from '../formats/csv.ts'
import type { ChunkOptions } from '../rewrite/options.ts'
import { CHUNK_OPTIONS } from '../rewrite/options.ts'
import type { ChunkResult } from '../rewrite/types.ts'
import { readJson, runBatch, writesToTerminal } from './batch.ts'
import { addBatchOptions, addRewriteOptions, type BatchFlags, formatOf } from './batch-options.ts'
import { addFlags } from './flags.ts'
import { inline } from './resolve-text.ts'
import { printable } from './terminal.ts'

interface ChunkFlags extends BatchFlags, Omit<ChunkOptions, 'measure' | 'boundaries'> {
  readonly measure?: (typeof SIZE_UNITS)[number]
  readonly tokenizer?: string
  readonly boundaries?: string
}

const FORMATS = ['json', 'jsonl', 'text', 'csv'] as const

/** Offsets with commas between them, or the name of a JSON file. */
async function boundariesOf(given: string | undefined): Promise<ChunkOptions['boundaries']> {
  if (given === undefined) return undefined
  if (/^\d+(?:, ?\d+)*$/.test(given)) return given.split(',').map(Number)
  return (await readJson(given, 'a list such as [120, 480] or [{"start": 0, "end": 120}]')) as number[]
}

function separatorsOf(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    throw new InvalidArgumentError('Give a JSON list of strings, such as \'["---"]\'.')
  }
}

async function run(inputs: readonly string[], flags: ChunkFlags): Promise<void> {
  const { measure, tokenizer, keepSeparator, ...rest } = flags
  // The flag is true by default, which would differ from the settings of a run that is resumed.
  const options = {
    ...rest,
    ...(!keepSeparator && { keepSeparator }),
    boundaries: await boundariesOf(flags.boundaries),
  }
  checkRewriteOptions(options)
  const shown = writesToTerminal(flags) ? printable : String
  const views: Views<ChunkResult> = {
    text({ id, chunks }, { isAlone }) {
      const name = isAlone ? '' : `${inline(id, 200)}, `
      const passages = chunks.map(
        ({ text, start, end, page, time }, position) =>
          `==> ${name}chunk ${position + 1} (${start}-${end}${page ? `, page ${page}` : ''}${time ? `, at ${time.start} s` : ''}) <==\n${shown(text).trimEnd()}\n\n`,
      )
      return passages.join('')
    },
    csv: {
      header: '\uFEFFdocument,chunk,start,end,text,entities\r\n',
      rows: ({ id, chunks }) =>
        chunks
          .map(({ start, end, text, entities }, position) =>
            csvRow([id, position + 1, start, end, text, entities.flatMap(({ name }) => name ?? []).join(' | ')]),
          )
          .join(''),
    },
  }
  const to = formatOf(flags, FORMATS) ?? (writesToTerminal(flags) ? 'text' : 'json')
  const sizeUnit = tokenizer === undefined ? measure : { tokenizer }
  return runBatch(inputs, options, { command: 'chunk', to, sizeUnit, views })
}

export function define(command: Command): void {
  const measure = new Option('--measure <unit>', 'what sizes count (default: characters)')
  const { boundaries: _list, separators: _strings, keepSeparator: _kept, ...sizes } = CHUNK_OPTIONS
  addFlags(command.optionsGroup('Chunks:'), sizes)
    .addOption(measure.choices(SIZE_UNITS).conflicts('tokenizer'))
    .option('--tokenizer <file>', "count sizes in tokens, by a Hugging Face model's tokenizer.json")
    .option('--separators <json>', `strings at which to cut first, such as '["\\n## ", "\\n\\n"]'`, separatorsOf)
    .option('--no-keep-separator', 'leave out the separators at which chunks are cut')
    .option('--boundaries <offsets>', 'where to cut, such as 120,480; or a JSON file of offsets or ranges')
  addBatchOptions(addRewriteOptions(command), FORMATS, 'text on a terminal and json in a pipe').action(run)
}
