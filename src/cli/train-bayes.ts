import { Option } from 'commander'
import type { AnnotatedDocument } from '../document/entity.ts'
import { bayesToModel } from '../engines/bayes/model.ts'
import type { Example } from '../train/bayes/example.ts'
import { DEFAULT_WINDOW, exampleOf, testBayes, trainBayes } from '../train/bayes/train.ts'
import type { TrainingCorpus } from '../train/job.ts'
import { bayesOptions, bayesSettingsOf } from './bayes-options.ts'
import { percent, wholeNumber } from './terminal.ts'
import type { Trainer } from './trainer.ts'

function withoutTrees({ document, entities }: AnnotatedDocument): AnnotatedDocument {
  const sentences = document.sentences.map(({ tree: _tree, ...sentence }) => sentence)
  return { document: { ...document, sentences }, entities }
}

export const trainer: Trainer = {
  options: [
    ...bayesOptions(),
    new Option('--trees', "take noun phrases from the corpus's phrase-structure trees where it has them"),
    new Option(
      '--window <phrases>',
      `how many of the latest phrases are in view (default: ${DEFAULT_WINDOW.size})`,
    ).argParser(wholeNumber(0)),
    new Option(
      '--per-word <classes>',
      `how many more classes each shared word brings into view (default: ${DEFAULT_WINDOW.perKey})`,
    ).argParser(wholeNumber(1)),
  ],
  shipped: ['--train', 'gum:train:open', '--dev', 'gum:dev'],

  async train(job) {
    const { options, seed } = job
    const { window: size = DEFAULT_WINDOW.size, perWord = DEFAULT_WINDOW.perKey } = options as Record<string, number>
    const design = { settings: await bayesSettingsOf(options), window: { size, perKey: perWord } }
    const examplesOf = async (corpora: readonly TrainingCorpus[]): Promise<Example[]> => {
      const documents = corpora.flatMap((corpus) => corpus.documents)
      const parsed = await job.parse(options.trees ? documents : documents.map(withoutTrees))
      return parsed.map((annotated) => exampleOf(annotated, job.describer, design))
    }

    const examples = await examplesOf(job.train)
    job.progress('Counting, and tuning the threshold', 0)
    const model = trainBayes(examples, design)
    job.report(`The threshold is ${model.threshold}.`)
    for (const corpus of job.dev) {
      const { precision, recall, f1 } = testBayes(model, await examplesOf([corpus]))
      const figures = `P ${percent(precision)}, R ${percent(recall)}, F ${percent(f1)}`
      job.report(`${corpus.name}: Vilain ${figures}, over the noun phrases that were found.`)
    }
    const settings = { ...design.settings, window: design.window, trees: options.trees === true }
    return bayesToModel(model, { data: job.train.map(({ name }) => name), seed, settings })
  },
}
