import type { Command } from 'commander'
import type { Views } from '../batch/writer.ts'
import { csvRow } from '../formats/csv.ts'
import { formatOfName } from '../readers/detect.ts'
import { framed } from '../readers/table-frame.ts'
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
    row: (result, { frame }) => (writesToTerminal(flags) ? printable : String)(framed(frame, result?.text)),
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
  const isPage = (path: string): boolean => formatOfName(path) === 'html'
  // A page is given back as a page, which to this command is its text.
  const staysPage = isPage(flags.out ?? '') && (flags.from === 'html' || inputs.length === 0 || inputs.some(isPage))
  const to = (staysPage && flags.to === undefined ? undefined : formatOf(flags, FORMATS)) ?? 'text'
  return runBatch(inputs, flags, { command: 'rewrite', to, views })
}

export function define(command: Command): void {
  addBatchOptions(addRewriteOptions(command), FORMATS, 'text')
    .option('--labels', "in the text of turns or messages, put each speaker's name first (the default on a terminal)")
    .option('--no-labels', 'leave the names out, even on a terminal')
    .action(run)
}
