import type { Command } from 'commander'
import picocolors from 'picocolors'
import { OPERATION_OPTIONS } from '../api/options.ts'
import { CORPUS_OUTPUTS } from '../batch/job.ts'
import type { Views } from '../batch/writer.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Result } from '../document/result.ts'
import { runBatch, writesToTerminal } from './batch.ts'
import { addBatchOptions, type BatchFlags, formatOf } from './batch-options.ts'
import { addFlags } from './flags.ts'
import { decisionsText } from './resolve-explain.ts'
import { inline, resultText } from './resolve-text.ts'

interface ResolveFlags extends BatchFlags {
  readonly explain?: boolean
}

const FORMATS = ['json', 'jsonl', 'text', 'html', 'csv', ...CORPUS_OUTPUTS] as const

function hasColour(flags: BatchFlags): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  if (NO_COLOR || FORCE_COLOR === '0') return false
  return FORCE_COLOR ? flags.out === undefined : writesToTerminal(flags) && TERM !== 'dumb'
}

function run(inputs: readonly string[], flags: ResolveFlags): Promise<void> {
  const { explain } = flags
  const to = formatOf(flags, FORMATS) ?? (writesToTerminal(flags) ? 'text' : 'json')
  if (explain && to !== 'text' && to !== 'json' && to !== 'jsonl')
    throw new AnaphoraError('bad-option', `${to} has no place for decisions. Use --explain with text, json or jsonl.`)
  const colours = picocolors.createColors(hasColour(flags))
  const views: Views<Result> = {
    text(result, { isAlone, isFirst }) {
      const heading = isAlone ? '' : `${isFirst ? '' : '\n'}${colours.bold(`==> ${inline(result.id, 200)} <==`)}\n`
      const decisions = explain && result.decisions ? `\n${decisionsText(result.decisions, colours)}` : ''
      return heading + resultText(result, colours) + decisions
    },
  }
  return runBatch(inputs, flags, { command: 'resolve', to, views })
}

export function define(command: Command): void {
  addFlags(
    addBatchOptions(command, FORMATS, 'text on a terminal and json in a pipe'),
    OPERATION_OPTIONS.resolve,
  ).action(run)
}
