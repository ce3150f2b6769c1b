import { type Command, Option } from 'commander'
import { type CorpusOptions, loadCorpora, OTHERS, STUDIED } from '../experiments/hall/corpus.ts'
import { type Plan, runExperiment } from '../experiments/hall/experiment.ts'
import { pageOf, type Section, sectionsOf } from '../experiments/hall/report.ts'
import { writeWhole } from '../node/files.ts'
import { bayesOptions, bayesSettingsOf } from './bayes-options.ts'
import { progressBar } from './progress.ts'
import { sparingWarner } from './score-options.ts'
import { note, numberBetween, print, printable, printJson, table, wholeNumber } from './terminal.ts'

type Flags = Omit<Plan & CorpusOptions, 'settings'> & { readonly page: string; readonly json?: boolean }

function textOf({ title, note: remark, tables }: Section): string {
  const parts = tables.map(
    ({ caption, header, rows, textColumns }) => `${caption}\n${table([header, ...rows], textColumns)}`,
  )
  return printable([`== ${title} ==`, ...(remark ? [remark] : []), ...parts].join('\n\n'))
}

async function run(named: readonly string[], flags: Flags): Promise<void> {
  const { folds, seed, tuningPhrases, svmCost } = flags
  const plan = { folds, seed, tuningPhrases, svmCost, settings: await bayesSettingsOf(flags) }
  const bar = progressBar()
  const results = await loadCorpora(named, { ...flags, onWarning: sparingWarner(), progress: bar.update })
    .then((corpora) => runExperiment(corpora, plan, bar.update))
    .finally(bar.stop)
  // The page is written first, since a reader such as `head` may end the process; its failure loses no figure.
  try {
    await writeWhole(flags.page, pageOf(results))
    note(`The page is in ${flags.page}.`)
  } finally {
    if (flags.json) printJson(results)
    else print(sectionsOf(results).map(textOf).join('\n\n'))
  }
}

export function define(command: Command): void {
  const match = "how noun phrases are aligned with the key (default: exact for trees, head for the parser's)"
  command
    .argument('[corpora...]', `names or paths of the corpora to study (default: ${STUDIED.join(' ')})`)
    .option('--others <corpora...>', `corpora for Table 9 only (default, if none is named: ${OTHERS.join(' ')})`)
    .option('--page <file>', 'where to write the page with plots', 'hall.html')
    .option('--json', 'print the results as JSON instead of tables')
    .option('--folds <count>', 'the number of folds', wholeNumber(2), 10)
    .option('--seed <number>', 'decides how documents are dealt into folds', wholeNumber(), 1)
    .option(
      '--tuning-phrases <count>',
      'tune thresholds on training documents with about this many noun phrases',
      wholeNumber(1),
      5000,
    )
    .option('--parser', 'take noun phrases from the dependency parser even where there are trees')
    .addOption(new Option('--match <how>', match).choices(['exact', 'head']))
    .option('--svm-cost <cost>', "the SVM's C", numberBetween(1e-6, 1000), 0.01)
    .action(run)
  command.optionsGroup('The model:')
  for (const option of bayesOptions()) command.addOption(option)
}
