import { knownIn } from '../api/known-file.ts'
import { OPERATION_OPTIONS, RESULT_OPTIONS } from '../api/options.ts'
import type { TextStream } from '../batch/draft.ts'
import { errorOf, faultOf, type Job, type ModelInUse, type OutputFormat } from '../batch/job.ts'
import { stateFileOf, targetOf } from '../batch/output.ts'
import { runJob, type Summary } from '../batch/run.ts'
import type { Views } from '../batch/writer.ts'
import { AnaphoraError, locate, messageOf } from '../document/error.ts'
import type { OffsetUnit } from '../document/result.ts'
import { readText, STDIN } from '../node/files.ts'
import type { KnownEntity } from '../resolve/known.ts'
import type { BatchFlags } from './batch-options.ts'
import { warningCounter } from './batch-warnings.ts'
import { ENGINE_OPTIONS, optionsIn } from './flags.ts'
import { note, printable } from './terminal.ts'

/** What sets one of the commands apart. */
export interface BatchCommand extends Pick<Job, 'command' | 'to' | 'sizeUnit'> {
  readonly views: Views
}

export function writesToTerminal({ out = STDIN }: BatchFlags): boolean {
  return out === STDIN && process.stdout.isTTY === true
}

/** Reads the file that an option names. `example` says what it should hold. */
export async function readJson(file: string, example: string): Promise<unknown> {
  const text = await readText(file)
  try {
    return JSON.parse(text)
  } catch (cause) {
    const message = `this is not valid JSON (${messageOf(cause)}). Give ${example}.`
    throw new AnaphoraError('bad-json', message, { file, cause })
  }
}

/** A list of entities: bare, under `known`, or as `entities` writes it. */
async function readKnown(file: string, offsets: OffsetUnit = 'utf16'): Promise<KnownEntity[]> {
  const value = await readJson(file, 'a list such as [{"name": "Ada Lovelace", "aliases": ["Ada"]}]')
  try {
    return knownIn(value, offsets)
  } catch (error) {
    throw errorOf(faultOf(error, { file }))
  }
}

function hintAtRuntime({ runtime }: ModelInUse): void {
  if (runtime !== 'wasm') return
  note('ONNX Runtime is running as WebAssembly. "npm install onnxruntime-node" makes it about three times as fast.')
}

function describeModel(model: ModelInUse): void {
  note(`Engine ${model.engine}, model ${model.model}, threshold ${model.threshold}, runtime ${model.runtime}.`)
  hintAtRuntime(model)
}

/** Standard output. On a terminal, the formats that hold the user's text as it is are made harmless. */
function stdoutFor(flags: BatchFlags, to: OutputFormat): TextStream {
  if (!writesToTerminal(flags) || to === 'text') return process.stdout
  return { write: (text, done) => process.stdout.write(printable(text), done) }
}

function report({ documents, failures, resumed }: Summary, { verbose, quiet, onError }: BatchFlags): void {
  const count = (number: number): string => number.toLocaleString('en')
  // Formatting a number first loads the locale, which a run with nothing to say is spared.
  if (resumed === 0 && !verbose && failures === 0) return
  const all = `${count(documents)} document${documents === 1 ? '' : 's'}`
  if (resumed > 0 && !quiet) note(`Resumed after ${count(resumed)} of ${all}.`)
  if (verbose) note(`${all} in ${(performance.now() / 1000).toFixed(1)} s.`)
  if (failures === 0) return
  if (onError === 'record') {
    if (!quiet) note(`warning: ${count(failures)} of ${all} failed; their results have an "error" field.`)
    return
  }
  if (documents > 1) note(`error: ${count(failures)} of ${all} failed.`)
  process.exitCode = 1
}

export async function runBatch(inputs: readonly string[], flags: BatchFlags, own: BatchCommand): Promise<void> {
  const { views, ...task } = own
  const { use, textField, verbose, quiet } = flags
  if (inputs.length === 0 && process.stdin.isTTY) {
    const message = `Name a file or a folder, or pipe text in: echo "Mara lost her keys." | anaphora ${own.command}`
    throw new AnaphoraError('bad-option', message)
  }
  const known = flags.known === undefined ? undefined : await readKnown(flags.known, flags.offsets)
  const options = optionsIn(flags, {
    ...ENGINE_OPTIONS,
    ...RESULT_OPTIONS,
    ...(own.command !== 'entities' && OPERATION_OPTIONS[own.command]),
  }) as Job['options']
  const progress = process.stderr.isTTY && !quiet ? (await import('./batch-progress.ts')).batchProgress() : undefined
  function clearing<T>(tell: (what: T) => void): (what: T) => void {
    return (what) => {
      progress?.clear()
      tell(what)
    }
  }
  const warnings = warningCounter()
  // The bar has changed the terminal's settings, which a plain interrupt would leave so.
  const interrupt = (): void => {
    progress?.clear()
    if (flags.out !== undefined && stateFileOf(targetOf(flags.out, own.to), own.to))
      note('\nInterrupted. To go on from here, repeat the command with --resume.')
    process.kill(process.pid, 'SIGINT')
  }
  if (progress) process.once('SIGINT', interrupt).once('exit', progress.clear)
  const summary = await runJob({ ...task, options, use, textField, known }, inputs.length > 0 ? inputs : [STDIN], {
    ...flags,
    views,
    stdout: stdoutFor(flags, own.to),
    onWarning: clearing(warnings.add),
    onFault: clearing((fault) => note(`error: ${locate(fault, fault.message)}`)),
    onModel: verbose ? describeModel : undefined,
    onSlow: progress && !verbose && flags.runtime === undefined ? clearing(hintAtRuntime) : undefined,
    onOutput: writesToTerminal(flags) ? progress?.clear : undefined,
    onProgress: progress?.update,
  }).finally(progress?.clear)
  warnings.summarise(summary.documents)
  report(summary, flags)
}
