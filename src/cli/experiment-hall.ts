import { type Command, Option } from 'commander'
import { loadCorpus } from '../corpora/load.ts'
import type { Document } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { nounPhrasesOfDependencies } from '../engines/bayes/dependency-phrases.ts'
import { keyOf } from '../engines/bayes/example.ts'
import type { NounPhrase } from '../engines/bayes/noun-phrase.ts'
import { hasTrees, nounPhrasesOfTrees } from '../engines/bayes/tree-phrases.ts'
import type { Corpus } from '../experiments/hall/corpus.ts'
import { type Plan, runExperiment } from '../experiments/hall/experiment.ts'
import { pageOf, type Section, sectionsOf } from '../experiments/hall/report.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { writeWhole } from '../node/files.ts'
import { parseHeldOut } from '../train/jackknife.ts'
import { bayesOptions, bayesSettingsOf } from './bayes-options.ts'
import { type ProgressBar, progressBar } from './progress.ts'
import { sparingWarner } from './score-options.ts'
import { note, numberBetween, print, printable, printJson, table, wholeNumber } from './terminal.ts'

const STUDIED = ['gum:all:news', 'gum:all']
const OTHERS = ['ontogum:all', 'litbank:all', 'tne:dev']

type Flags = Omit<Plan, 'settings'> & {
  readonly others?: readonly string[]
  readonly parser?: boolean
  readonly match?: Corpus['match']
  readonly page: string
  readonly json?: boolean
}

async function prepare(name: string, flags: Flags, bar: ProgressBar): Promise<Corpus> {
  const onWarning = sparingWarner()
  bar.update(`Reading ${name}`, 0)
  const given = await loadCorpus(name, { trees: !flags.parser, onWarning })
  const syntax = !flags.parser && given.every(({ document }) => hasTrees(document)) ? 'trees' : 'parser'
  const match = flags.match ?? (syntax === 'trees' ? 'exact' : 'head')
  const corpusOf = <D extends Document>(
    documents: readonly AnnotatedDocument<D>[],
    phrasesOf: (document: D) => NounPhrase[],
  ): Corpus => ({
    name,
    syntax,
    match,
    documents: documents.map((annotated) => {
      const phrases = phrasesOf(annotated.document)
      return { document: annotated.document, phrases, ...keyOf(annotated, phrases, match) }
    }),
  })
  if (syntax === 'trees') return corpusOf(given, nounPhrasesOfTrees)
  const { describer } = await loadAnalysis()
  const parsed = await parseHeldOut(given, { onWarning, progress: bar.update })
  return corpusOf(parsed, (document) => nounPhrasesOfDependencies(document, describer))
}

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
  const corpora = { studied: [] as Corpus[], others: [] as Corpus[] }
  try {
    for (const name of named.length > 0 ? named : STUDIED) corpora.studied.push(await prepare(name, flags, bar))
    for (const name of flags.others ?? (named.length > 0 ? [] : OTHERS)) {
      corpora.others.push(await prepare(name, flags, bar))
    }
    const results = runExperiment(corpora, plan, bar.update)
    bar.stop()
    // The page is written first, since a reader such as `head` may end the process; its failure loses no figure.
    try {
      await writeWhole(flags.page, pageOf(results))
      note(`The page is in ${flags.page}.`)
    } finally {
      if (flags.json) printJson(results)
      else print(sectionsOf(results).map(textOf).join('\n\n'))
    }
  } finally {
    bar.stop()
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
