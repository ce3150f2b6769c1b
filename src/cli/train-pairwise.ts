import { Option } from 'commander'
import { AnaphoraError } from '../document/error.ts'
import type { UseCounts } from '../engines/pairwise/features/definiteness.ts'
import { COUPLINGS, type Coupling, PAIRWISE_VERSION } from '../engines/pairwise/model.ts'
import { pairwiseResolver } from '../engines/pairwise/resolver.ts'
import { CANDIDATE_POLICIES } from '../engines/pairwise/search.ts'
import { LEARNERS, type Learner } from '../learn/row-classifier.ts'
import { loadWordNet } from '../mentions/wordnet.ts'
import { readBytes } from '../node/files.ts'
import type { Engine, NameWeights } from '../resolve/engine.ts'
import { fitNameWeights, type Outcome } from '../train/entity-model/name-weights.ts'
import type { TrainingCorpus, TrainingJob } from '../train/job.ts'
import { countUsesIn, frequentUses, loadUnlabelled } from '../train/pairwise/definite-uses.ts'
import { OBJECTIVES } from '../train/pairwise/outcome.ts'
import { DEFAULT_PARAMETER, parameterText } from '../train/pairwise/system.ts'
import { type PairwiseSettings, rulesText, trainPairwise } from '../train/pairwise/train.ts'
import { pairwiseOptions } from './pairwise-options.ts'
import { numberBetween, percent, warn } from './terminal.ts'
import type { Trainer } from './trainer.ts'

interface Options
  extends Pick<PairwiseSettings, 'learner' | 'features' | 'variant' | 'candidates' | 'variance' | 'objective'> {
  readonly anaphoricity: Coupling
  readonly anaphoricityLearner?: Learner
  readonly optimisation?: 'local' | 'global'
  readonly costRatio?: number
  readonly anaphoricityThreshold?: number
  readonly bypass?: boolean
  readonly retrain?: boolean
  readonly unlabelled?: string[]
}

const parseRatio = (value: string): number =>
  /^1\/\d+$/.test(value) ? 1 / numberBetween(1, 1000)(value.slice(2)) : numberBetween(0.001, 1000)(value)

const OPTIONS = [
  new Option('--learner <name>', 'the coreference learner').choices(LEARNERS).default('maxent'),
  new Option('--candidates <policy>', 'a recency window and an index, or every earlier phrase (quadratic)')
    .choices(CANDIDATE_POLICIES)
    .default('window'),
  new Option('--anaphoricity <use>', 'how anaphoricity reaches the resolver').choices(COUPLINGS).default('constraint'),
  new Option('--anaphoricity-learner <name>', 'by default maxent, or ripper with --cost-ratio').choices(LEARNERS),
  new Option('--optimisation <kind>', 'keep cr or t fixed, or tune it (the default, unless one is given)').choices([
    'local',
    'global',
  ]),
  new Option('--objective <metric>', 'what global optimisation maximises').choices(OBJECTIVES).default('muc'),
  new Option('--cost-ratio <cr>', "RIPPER's penalty for a missed anaphor over that for a false one, such as 3 or 1/3")
    .argParser(parseRatio)
    .conflicts('anaphoricityThreshold'),
  new Option(
    '--anaphoricity-threshold <t>',
    'maxent calls a phrase new if that has at least this probability',
  ).argParser(numberBetween(0, 1)),
  new Option('--unlabelled <texts...>', 'corpora or text files from which to count definite probability'),
  ...pairwiseOptions(),
]

function settingsOf(options: Options, seed: number): PairwiseSettings {
  const { learner, features, variant, candidates, variance, objective, bypass = false, retrain = false } = options
  const { anaphoricity: coupling, costRatio, anaphoricityThreshold } = options
  const refuse = (message: string): never => {
    throw new AnaphoraError('bad-option', message)
  }
  const given = costRatio ?? anaphoricityThreshold
  const [flag, implied] =
    costRatio === undefined ? (['--anaphoricity-threshold', 'maxent'] as const) : (['--cost-ratio', 'ripper'] as const)
  const anaphoricityLearner = options.anaphoricityLearner ?? implied
  const optimisation = options.optimisation ?? (given === undefined && coupling !== 'none' ? 'global' : 'local')
  if (given !== undefined && anaphoricityLearner !== implied) refuse(`${flag} needs --anaphoricity-learner ${implied}.`)
  if (given !== undefined && optimisation === 'global')
    refuse(`Global optimisation chooses the value itself. Leave out ${flag}.`)
  if (coupling === 'none' && (given !== undefined || optimisation === 'global' || bypass)) {
    refuse('With --anaphoricity none there is nothing to set, tune or bypass. Choose constraint or feature.')
  }
  if (retrain && optimisation === 'local') refuse('--retrain follows global optimisation. Leave it out.')
  const parameter = optimisation === 'global' ? 'tuned' : (given ?? DEFAULT_PARAMETER[anaphoricityLearner])
  const pairs = { learner, features, variant, candidates }
  return { ...pairs, coupling, anaphoricityLearner, parameter, objective, bypass, retrain, variance, seed }
}

async function usesIn(specs: readonly string[], { dev, progress }: TrainingJob): Promise<UseCounts> {
  const scored = dev.flatMap(({ documents }) => documents.map(({ document }) => document))
  const documents = await loadUnlabelled(specs, scored, warn)
  return frequentUses([await countUsesIn(documents, (done) => progress('Counting definite uses', done))])
}

/** So small a model does little better on its training documents than on others, and they are many more. */
async function fitNamesOf(resolve: Engine['resolve'], keys: readonly Outcome['key'][]): Promise<NameWeights> {
  const outcomes: Outcome[] = []
  for (const key of keys) outcomes.push({ key, resolution: await resolve(key.document, {}) })
  return fitNameWeights(outcomes)
}

export const trainer: Trainer = {
  options: OPTIONS,
  shipped: [
    ...['--train', 'gum:train:open', '--dev', 'gum:dev', '--learner', 'ripper', '--features', 'all53'],
    ...['--anaphoricity', 'constraint', '--objective', 'conll', '--retrain'],
  ],
  async train(job) {
    const { describer, progress, seed } = job
    const options = job.options as unknown as Options
    const settings = settingsOf(options, seed)
    const uses = options.unlabelled && (await usesIn(options.unlabelled, job))
    const parse = (corpora: readonly TrainingCorpus[]) => job.parse(corpora.flatMap(({ documents }) => documents))
    const documents = { train: await parse(job.train), dev: await parse(job.dev) }
    const wordnet = await loadWordNet(readBytes)
    const { model, parameter, dev } = trainPairwise(documents, settings, { describer, wordnet, uses, progress })
    const nameWeights = await fitNamesOf(pairwiseResolver(model, describer, wordnet), documents.train)

    const rules = rulesText(model)
    if (rules) job.report(rules)
    if (settings.parameter === 'tuned')
      job.report(`Tuning chose ${parameterText(settings.anaphoricityLearner, parameter)}.`)
    const muc = [dev.muc.recall, dev.muc.precision, dev.muc.f1].map((figure) => percent(figure)).join(' / ')
    job.report(`Dev, by head and without singletons: MUC R / P / F ${muc}, CoNLL ${percent(dev.conll.f1)}.`)
    return {
      kind: 'pairwise',
      version: PAIRWISE_VERSION,
      provenance: {
        data: job.train.map(({ name }) => name),
        seed,
        settings: {
          ...settings,
          parameter,
          tuned: settings.parameter === 'tuned',
          unlabelled: options.unlabelled ?? [],
        },
      },
      parameters: { ...model, nameWeights },
      arrays: {},
    }
  },
}
