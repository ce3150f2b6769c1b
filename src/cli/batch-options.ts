import { availableParallelism } from 'node:os'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { USES, type Use } from '../api/input.ts'
import { RESULT_OPTIONS } from '../api/options.ts'
import type { OutputFormat } from '../batch/job.ts'
import { isFolderPath } from '../batch/output.ts'
import { ERROR_POLICIES, type RunOptions } from '../batch/run.ts'
import { AnaphoraError } from '../document/error.ts'
import type { OffsetUnit } from '../document/result.ts'
import { TEXT_FORMATS } from '../document/structure.ts'
import { READABLE_FORMATS } from '../formats/format.ts'
import { checkEncoding } from '../readers/decode.ts'
import { REWRITE_OPTIONS } from '../rewrite/options.ts'
import { addFlags, ENGINE_OPTIONS, type EngineFlags } from './flags.ts'
import { wholeNumber } from './terminal.ts'

export interface BatchFlags
  extends EngineFlags,
    Pick<RunOptions, 'from' | 'encoding' | 'firstLine' | 'out' | 'jobs' | 'onError' | 'resume'> {
  readonly to?: OutputFormat | 'e2e'
  readonly use?: Use
  readonly offsets?: OffsetUnit
  readonly known?: string
  readonly textField?: string
  readonly verbose?: boolean
  readonly quiet?: boolean
}

const MAX_JOBS = 256

const EXTENSIONS: readonly (readonly [RegExp, OutputFormat])[] = [
  [/\.json$/, 'json'],
  [/\.(?:jsonl|ndjson)$/, 'jsonl'],
  [/\.(?:txt|text|md|markdown)$/, 'text'],
  [/\.html?$/, 'html'],
  [/\.csv$/, 'csv'],
  [/\.graphml$/, 'graphml'],
  [/[._]conll$/, 'conll'],
  [/\.conllu$/, 'conllu'],
  [/\.jsonlines$/, 'jsonlines'],
  [/\.ann$/, 'brat'],
]

function jobCount(value: string): number {
  if (value === 'auto') return availableParallelism()
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MAX_JOBS) return Number(value)
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}, or "auto" for one on each core.`)
}

/** The arguments and options that the commands on documents share. */
export function addBatchOptions(command: Command, formats: readonly OutputFormat[], byDefault: string): Command {
  const from = new Option('--from <format>', 'the format to read, if it is not detected')
  const to = new Option('--to <format>', `the format to write (default: by the extension of --out, else ${byDefault})`)
  const use = new Option('--use <annotation>', "how much of a corpus file's own the engine sees (default: tokens)")
  const onError = new Option('--on-error <action>', 'what to do about a document that fails (default: report)')
  command
    .argument('[inputs...]', 'files, folders or corpora such as gum:dev; standard input if there are none, or for -')
    .optionsGroup('Input:')
    .addOption(from.choices([...TEXT_FORMATS, 'csv', 'tsv', 'jsonl', ...READABLE_FORMATS, 'e2e']))
    .option('--encoding <name>', 'such as windows-1250, if it is not detected', checkEncoding)
    .option('--text-field <name>', 'the field of each record, or the column, that holds the text (default: text)')
    .option(
      '--known <file>',
      'a JSON list of entities that the result must respect, such as "anaphora entities" writes',
    )
    .addOption(use.choices(USES))
    .optionsGroup('Output:')
    .addOption(to.choices(formats.includes('jsonlines') ? [...formats, 'e2e'] : formats))
    .option('-o, --out <path>', 'a file, or a folder (ending in /) that gets a file for each input')
  addFlags(command, RESULT_OPTIONS)
    .option('--no-singletons', 'leave them out, even of a corpus file that is written back')
    .optionsGroup('Engine:')
  return addFlags(command, ENGINE_OPTIONS)
    .optionsGroup('Long runs:')
    .option('-j, --jobs <count>', 'how many documents to work on at once, or "auto" (default: 1)', jobCount)
    .addOption(onError.choices(ERROR_POLICIES))
    .option('--resume', 'go on from where an interrupted run with the same --out stopped')
    .option('--first-line <number>', 'for a piece of a JSON Lines file: where it starts in the whole', wholeNumber(1))
    .option('--verbose', 'name the engine, model and runtime in use, and count the documents')
    .addOption(new Option('--quiet', 'show no progress or hints').conflicts('verbose'))
    .optionsGroup('Options:')
}

export function addRewriteOptions(command: Command): Command {
  return addFlags(command.optionsGroup('Replacing:'), REWRITE_OPTIONS).option(
    '--no-descriptions',
    'replace only pronouns',
  )
}

/** The format that the flags ask for, by name or by the extension of the output file. */
export function formatOf({ to, out }: BatchFlags, formats: readonly OutputFormat[]): OutputFormat | undefined {
  if (out !== undefined && /\.(?:pdf|docx|epub)$/i.test(out) && !isFolderPath(out))
    throw new AnaphoraError(
      'bad-option',
      'such a document cannot be written, only its text. Name a .md or .txt file.',
      { file: out },
    )
  if (to !== undefined) return to === 'e2e' ? 'jsonlines' : to
  if (out === undefined || isFolderPath(out)) return undefined
  const name = out.toLowerCase().replace(/\.gz$/, '')
  const format = EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1]
  if (format === undefined || formats.includes(format)) return format
  const message = `this command cannot write ${format}. Choose from: ${formats.join(', ')}.`
  throw new AnaphoraError('bad-option', message, { file: out })
}
