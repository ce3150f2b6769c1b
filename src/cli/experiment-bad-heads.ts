import type { Command } from 'commander'
import { badHeadTable, DEFAULT_CUTOFF } from '../experiments/hall/bad-heads.ts'
import { mineBadHeads } from '../experiments/hall/mining.ts'
import { progressBar } from './progress.ts'
import { sparingWarner } from './score-options.ts'
import { numberBetween, print, printJson, table, wholeNumber } from './terminal.ts'

interface Flags {
  readonly floor?: number
  readonly cutoff: number
  readonly top: number
  readonly json?: boolean
}

async function run(inputs: readonly string[], flags: Flags): Promise<void> {
  const bar = progressBar()
  const report = await mineBadHeads(inputs, flags, { onWarning: sparingWarner(), progress: bar.update }).finally(
    bar.stop,
  )
  if (flags.json) return printJson(report)
  print(`Documents: ${report.documents}. Words: ${report.words}.`)
  if (report.heads.length === 0)
    return print(`No head was matched ${report.floor} times. Give more text, or a lower --floor.`)
  print(
    `Heads matched ${report.floor} times or more: ${report.heads.length}. A star marks a bad one (P* ≥ ${report.cutoff}).\n\n`,
  )
  const { header, rows } = badHeadTable(report, flags.top)
  print(table([header, ...rows]))
}

export function define(command: Command): void {
  command
    .argument('<inputs...>', 'files or folders of text, trees or corpus files; each text file is one document')
    .option(
      '--floor <count>',
      "the fewest matches of a rated head (default: Hall's, scaled to the text)",
      wholeNumber(1),
    )
    .option('--cutoff <score>', 'the P* from which a head is bad', numberBetween(0, 1), DEFAULT_CUTOFF)
    .option('--top <count>', "how many heads to list, besides those of Hall's Table 3", wholeNumber(1), 20)
    .option('--json', 'print every rated head as JSON, which --bad-heads reads')
    .action(run)
}
