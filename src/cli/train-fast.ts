import { Option } from 'commander'
import { loadCorpus } from '../corpora/load.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { fastToModel } from '../engines/fast/model.ts'
import { type Example, exampleOf, withoutSpeakers } from '../train/fast/examples.ts'
import { trainFast } from '../train/fast/train.ts'
import type { TrainingCorpus, TrainingJob } from '../train/job.ts'
import { percent, warn, wholeNumber } from './terminal.ts'
import type { Trainer } from './trainer.ts'

const DEFAULT_EPOCHS = 6

const documentsOf = (corpora: readonly TrainingCorpus[]): AnnotatedDocument[] =>
  corpora.flatMap(({ documents }) => documents)

/** Each document as annotated and, if it names speakers, also without them. */
async function readingsOf(
  job: TrainingJob,
  keys: readonly AnnotatedDocument[],
  pronounsOnly = false,
): Promise<Example[][]> {
  return (await job.parse(keys)).map(({ document }, index) => {
    const versions = document.sentences.some(({ speaker }) => speaker)
      ? [document, withoutSpeakers(document)]
      : [document]
    return versions.map((version) => exampleOf(keys[index]!, version, job.describer, pronounsOnly))
  })
}

export const trainer: Trainer = {
  options: [
    new Option('--epochs <n>', 'passes over the training documents').argParser(wholeNumber(1)).default(DEFAULT_EPOCHS),
    new Option(
      '--pronouns-from <corpora...>',
      'more corpora, of any scheme, from which only pronouns and personal names are learnt',
    ),
  ],
  shipped: ['--train', 'gum:train:open', '--dev', 'gum:dev', '--pronouns-from', 'litbank:train', 'gap:train'],

  async train(job) {
    const { epochs, pronounsFrom = [] } = job.options as { epochs: number; pronounsFrom?: string[] }
    const extra = (
      await Promise.all(pronounsFrom.map((name) => loadCorpus(name, { role: 'key', onWarning: warn })))
    ).flat()
    const train = [...(await readingsOf(job, documentsOf(job.train))), ...(await readingsOf(job, extra, true))]
    const dev = (await readingsOf(job, documentsOf(job.dev))).map((readings) => readings[0]!)
    const { model, devScore } = trainFast({ train, dev, epochs, seed: job.seed, progress: job.progress })
    job.report(`Dev CoNLL F1 ${percent(devScore)} (head match, no singletons) at threshold ${model.threshold}.`)
    const settings = { epochs, pronounsFrom, dev: job.dev.map(({ name }) => name) }
    return fastToModel(model, { data: job.train.map(({ name }) => name), seed: job.seed, settings })
  },
}
