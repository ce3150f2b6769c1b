import { Option } from 'commander'
import { loadCorpus } from '../corpora/load.ts'
import type { ParsedDocument } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { shippedModel } from '../engines/fast/index.ts'
import { fastFromModel, fastToModel } from '../engines/fast/model.ts'
import { decodeModel } from '../learn/model-file.ts'
import { readBytes } from '../node/files.ts'
import type { LinkSettings } from '../resolve/entity-model.ts'
import { fitSmallWeights, UNFITTED } from '../train/entity-model/fit.ts'
import type { Key } from '../train/entity-model/samples.ts'
import { type Example, exampleOf, withoutSpeakers } from '../train/fast/examples.ts'
import { scoreWith, trainRanker } from '../train/fast/train.ts'
import type { TrainingCorpus, TrainingJob } from '../train/job.ts'
import { withTrueHeads } from '../train/neural/dataset.ts'
import { isSetAside } from '../train/set-aside.ts'
import { percent, warn, wholeNumber } from './terminal.ts'
import type { Trainer } from './trainer.ts'

const DEFAULT_EPOCHS = 6
/** The ranker cannot spare any of fewer documents than this. */
const FEWEST_TO_SET_ASIDE = 20

const documentsOf = (corpora: readonly TrainingCorpus[]): AnnotatedDocument[] =>
  corpora.flatMap(({ documents }) => documents)

/** A key, and its document with predicted syntax. */
interface Parsed {
  readonly key: AnnotatedDocument
  readonly document: ParsedDocument
}

async function parsed(job: TrainingJob, keys: readonly AnnotatedDocument[]): Promise<Parsed[]> {
  return (await job.parse(keys)).map(({ document }, index) => ({ key: keys[index]!, document }))
}

const hasSpeakers = ({ sentences }: ParsedDocument): boolean => sentences.some(({ speaker }) => speaker)

/** A document as annotated and, if it names speakers, also without them. */
function examplesOf(job: TrainingJob, { key, document }: Parsed, pronounsOnly = false): Example[] {
  const variants = hasSpeakers(document) ? [document, withoutSpeakers(document)] : [document]
  return variants.map((variant) => exampleOf(key, variant, job.describer, pronounsOnly))
}

const keysOf = (all: readonly Parsed[], coverage: Key['coverage'] = 'complete'): Key[] =>
  all.map(({ key, document }) => ({ document, entities: withTrueHeads(key), scheme: 'gum', coverage }))

async function shippedSettings(): Promise<LinkSettings> {
  const model = fastFromModel(await decodeModel(await readBytes(shippedModel())))
  return 'linking' in model ? model.linking : UNFITTED
}

export const trainer: Trainer = {
  options: [
    new Option('--epochs <n>', 'passes over the training documents').argParser(wholeNumber(1)).default(DEFAULT_EPOCHS),
    new Option(
      '--pronouns-from <corpora...>',
      'more corpora, of any scheme, from which only pronouns and personal names are learnt',
    ),
    new Option('--afresh', "fit the entity model from nothing, not from the shipped model's"),
  ],
  shipped: [
    '--train',
    'gum:train:open',
    '--dev',
    'gum:dev:open',
    '--pronouns-from',
    'litbank:train',
    'gap:train',
    '--afresh',
  ],

  async train(job) {
    const {
      epochs,
      pronounsFrom = [],
      afresh,
    } = job.options as { epochs: number; pronounsFrom?: string[]; afresh?: boolean }
    const extra = (
      await Promise.all(pronounsFrom.map((name) => loadCorpus(name, { role: 'key', onWarning: warn })))
    ).flat()
    const { seed, progress } = job
    const [own, others] = [await parsed(job, documentsOf(job.train)), await parsed(job, extra)]
    const isUnseen = ({ document }: Parsed): boolean => own.length >= FEWEST_TO_SET_ASIDE && isSetAside(document.id)
    const [seen, othersSeen] = [own, others].map((all) => all.filter((each) => !isUnseen(each))) as [Parsed[], Parsed[]]
    const train = [
      ...seen.map((each) => examplesOf(job, each)),
      ...othersSeen.map((each) => examplesOf(job, each, true)),
    ]
    const ranker = trainRanker({ train, epochs, seed, progress })
    const [unseen, dev] = [own.filter(isUnseen), await parsed(job, documentsOf(job.dev))]
    const unlabelled = [...unseen, ...dev]
      .filter(({ document }) => hasSpeakers(document))
      .map(({ key, document }) => ({ key, document: withoutSpeakers(document) }))
    const { schemes, scores } = await fitSmallWeights({
      score: (document) => scoreWith(ranker, job.describer, document),
      setAside: [...keysOf([...unseen, ...unlabelled]), ...keysOf(others.filter(isUnseen), 'partial')],
      seen: keysOf(seen),
      dev: keysOf(dev),
      base: { gum: afresh ? UNFITTED : await shippedSettings() },
      defaultScheme: 'gum',
      seed,
      progress,
    })
    const linking = schemes.gum!
    job.report(
      `Dev CoNLL F1 ${percent(scores.gum ?? 0)} (head match, no singletons) at threshold ${linking.threshold}.`,
    )
    const settings = { epochs, pronounsFrom, afresh, dev: job.dev.map(({ name }) => name) }
    return fastToModel({ ...ranker, linking }, { data: job.train.map(({ name }) => name), seed: job.seed, settings })
  },
}
