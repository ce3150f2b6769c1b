import type { Command } from 'commander'
import type { Views } from '../batch/writer.ts'
import { csvRow } from '../formats/csv.ts'
import type { RewriteResult } from '../rewrite/types.ts'
import { runBatch, writesToTerminal } from './batch.ts'
import { addBatchOptions, addRewriteOptions, type BatchFlags, formatOf } from './batch-options.ts'
import { printable } from './terminal.ts'

const FORMATS = ['text', 'json', 'jsonl', 'csv'] as const

const ended = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`)

function run(inputs: readonly string[], flags: BatchFlags): Promise<void> {
  const views: Views<RewriteResult> = {
    text({ text }, { item, isAlone, isFirst }) {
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
  addBatchOptions(addRewriteOptions(command), FORMATS, 'text').action(run)
}
