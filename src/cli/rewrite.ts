import type { Command } from 'commander'
import type { Views } from '../batch/writer.ts'
import { csvRow } from '../formats/csv.ts'
import type { RewriteResult } from '../rewrite/types.ts'
import { runBatch, writesToTerminal } from './batch.ts'
import { addBatchOptions, addRewriteOptions, type BatchFlags, formatOf } from './batch-options.ts'
import { inline } from './resolve-text.ts'
import { printable } from './terminal.ts'

const FORMATS = ['text', 'json', 'jsonl', 'csv'] as const

const ended = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`)

/** A transcript: each turn that says anything, after its speaker's name. */
const labelled = (turns: NonNullable<RewriteResult['turns']>): string =>
  turns.flatMap(({ speaker, text }) => (text === '' ? [] : `${inline(speaker)}: ${ended(text)}`)).join('')

function run(inputs: readonly string[], flags: BatchFlags & { readonly labels?: boolean }): Promise<void> {
  const views: Views<RewriteResult> = {
    text({ text: bare, turns }, { item, isAlone, isFirst }) {
      const text = turns && (flags.labels ?? writesToTerminal(flags)) ? labelled(turns) : bare
      if (writesToTerminal(flags)) return ended(printable(text))
      const mark = isFirst && item.kind === 'text' && item.hasBom ? '\uFEFF' : ''
      return mark + (isAlone ? text : ended(text))
    },
    csv: {
      header: '\uFEFFdocument,start,end,replacement,entity,confidence\r\n',
      rows: ({ id, edits }) =>
        edits
          .map(({ start, end, replacement, entity, confidence }) =>
            csvRow([id, start, end, replacement, entity, confidence]),
          )
          .join(''),
    },
  }
  const to = formatOf(flags, FORMATS) ?? 'text'
  return runBatch(inputs, flags, { command: 'rewrite', to, views })
}

export function define(command: Command): void {
  addBatchOptions(addRewriteOptions(command), FORMATS, 'text')
    .option('--labels', "in the text of turns or messages, put each speaker's name first (the default on a terminal)")
    .option('--no-labels', 'leave the names out, even on a terminal')
    .action(run)
}
