import { rm } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { type Command, Option } from 'commander'
import { AnaphoraError } from '../document/error.ts'
import { findings } from '../experiments/ng/conclusions.ts'
import { runGrid } from '../experiments/ng/grid.ts'
import { gridPage } from '../experiments/ng/page.ts'
import { DATA_SETS, type DataSetSpec, type GridSettings, UNLABELLED } from '../experiments/ng/plan.ts'
import type { GridResult } from '../experiments/ng/result.ts'
import { LEGEND, sizeText, tablesOf } from '../experiments/ng/tables.ts'
import { writeWhole } from '../node/files.ts'
import { pairwiseOptions } from './pairwise-options.ts'
import { progressBar } from './progress.ts'
import { note, print, printJson, table, warn, wholeNumber } from './terminal.ts'

/** Each worker holds its own parser and a copy of a data set's features. */
const MOST_DEFAULT_JOBS = 4

interface Options extends Omit<GridSettings, 'bypass' | 'retrain'> {
  readonly dataSets?: string[]
  readonly train?: string[]
  readonly test?: string[]
  readonly unlabelled: string[]
  readonly limit?: number
  readonly bypass?: boolean
  readonly retrain?: boolean
  readonly jobs?: number
  readonly state: string
  readonly page: string
  readonly json?: boolean
}

function dataSetsOf({ dataSets, train, test }: Options): DataSetSpec[] {
  if (train && test) return [{ name: train.join(', '), train, test }]
  if (train || test) throw new AnaphoraError('bad-option', 'A data set of your own needs both --train and --test.')
  return DATA_SETS.filter(({ name }) => dataSets?.includes(name) ?? true)
}

function gridText({ dataSets }: GridResult): string {
  const sections = dataSets.flatMap((dataSet) => [
    `${dataSet.name}: ${sizeText(dataSet)}`,
    ...tablesOf(dataSet).map(({ header, rows, textColumns }) => table([header, ...rows], textColumns)),
  ])
  const conclusions = findings(dataSets).map(
    ({ claim, evidence }, index) => `${index + 1}. ${claim}\n   Here: ${evidence}.`,
  )
  return [...sections, LEGEND, `Ng's conclusions\n${conclusions.join('\n')}`].join('\n\n')
}

async function run(options: Options): Promise<void> {
  const { features, variant, variance, seed, seeds, trials, definiteness, bypass = false, retrain = false } = options
  const bar = progressBar()
  const result = await runGrid({
    dataSets: dataSetsOf(options),
    unlabelled: options.unlabelled,
    limit: options.limit,
    settings: { features, variant, variance, bypass, retrain, definiteness, seed, trials, ...(seeds && { seeds }) },
    jobs: options.jobs ?? Math.min(availableParallelism(), MOST_DEFAULT_JOBS),
    stateFile: options.state,
    progress: bar.update,
    onResume(finished, batches) {
      bar.stop()
      note(`Resuming from ${options.state}: ${finished} of ${batches} batches are done.`)
    },
    onWarning: warn,
  }).finally(bar.stop)
  await writeWhole(options.page, gridPage(result))
  if (options.json) printJson(result)
  else print(gridText(result))
  await rm(options.state, { force: true })
  note(`The tables and plots are in ${options.page}.`)
}

export function define(command: Command): void {
  command
    .addOption(
      new Option('--data-sets <names...>', 'run only some of the data sets')
        .choices(DATA_SETS.map(({ name }) => name))
        .conflicts(['train', 'test']),
    )
    .option('--train <corpora...>', 'the training documents of a data set of your own')
    .option('--test <corpora...>', 'its test documents')
    .option('--unlabelled <texts...>', 'corpora or text files for definite probability', UNLABELLED)
    .option('--no-definiteness', 'leave out the systems that use definite probability')
    .option('--limit <count>', 'a small run: at most this many documents of each part', wholeNumber(2))
  for (const option of pairwiseOptions()) command.addOption(option)
  command
    .option('--seed <number>', "for RIPPER's splits and the significance test", wholeNumber(), 1)
    .option('--seeds <count>', 'also give the spread of F over this many seeds', wholeNumber(2))
    .option('--trials <count>', 'of the significance test', wholeNumber(1), 9999)
    .option('--jobs <count>', `workers (default: one for each core, up to ${MOST_DEFAULT_JOBS})`, wholeNumber(1))
    .option('--state <file>', 'where finished work is kept until the end, so that a run can resume', 'ng-state.json')
    .option('--page <file>', 'where to write the page of tables and plots', 'ng.html')
    .option('--json', 'print the results as JSON instead of tables')
    .action(run)
}
