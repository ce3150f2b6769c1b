import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { AnaphoraError } from '../../document/error.ts'
import { confidenceInputs, type PairSettings, type PairwiseModel } from '../../engines/pairwise/model.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import { formatRules } from '../../learn/ripper/rules.ts'
import { classifierOf, type Learner, type RowModel } from '../../learn/row-classifier.ts'
import type { Figures } from '../../score/counts.ts'
import { ownersOf } from '../../score/overlap.ts'
import { storeUses } from './definite-uses.ts'
import { type Objective, outcomeOf } from './outcome.ts'
import { type PackedCorpus, type PackedDocument, type PackTools, packCorpus, splitTraining } from './pack.ts'
import type { System } from './system.ts'
import { type LearningSettings, systemTrainer, type TrainedSystem } from './trainer.ts'

export interface PairwiseSettings extends PairSettings, LearningSettings, Omit<System, 'definiteness'> {
  readonly learner: Learner
  /** The cost ratio or threshold, or `tuned` for global optimisation. */
  readonly parameter: number | 'tuned'
  readonly objective: Objective
  /** Whether, once tuned, the classifiers are trained again on all the training documents. */
  readonly retrain: boolean
}

export interface TrainingTools extends Omit<PackTools, 'onProgress'> {
  readonly progress?: ((stage: string, done: number) => void) | undefined
}

export interface Training {
  readonly model: PairwiseModel
  readonly parameter: number
  readonly dev: Readonly<Record<Objective, Figures>>
}

/** Refuses a corpus on which a system could only learn nonsense. */
export function checkTrainable({ fit, heldOut }: PackedCorpus, isTuned: boolean): void {
  const hasPairs = (documents: readonly PackedDocument[]): boolean =>
    documents.some(({ trainingPairs }) => trainingPairs.patterns.length > 0)
  if (!hasPairs([...fit, ...heldOut])) {
    const message =
      'The training documents have no two noun phrases that corefer. Give documents annotated for coreference.'
    throw new AnaphoraError('no-training-data', message)
  }
  if (isTuned && !(hasPairs(fit) && hasPairs(heldOut))) {
    const message =
      'Global optimisation holds out every third training document, and needs coreference in both parts. Give more documents.'
    throw new AnaphoraError('no-training-data', message)
  }
}

/** Fits the chance that a link is right to the links that the system makes in documents it has not seen. */
function calibrate(trained: TrainedSystem, documents: readonly PackedDocument[]): LinearModel {
  const anaphoricity = classifierOf(trained.judge.model).logOdds
  const examples = documents.flatMap((document) => {
    const { rows, alignment } = document
    const owners = ownersOf(alignment.key)
    const chains = alignment.numbers.map((number) => owners.get(number))
    const { logOdds } = trained.choose(document)
    return trained.resolve(document).links.flatMap((link, anaphor) => {
      if (!link) return []
      const values = confidenceInputs(logOdds[anaphor]!, anaphoricity(rows.codes, anaphor * rows.width))
      return { values, positive: chains[anaphor] !== undefined && chains[anaphor] === chains[link.antecedent] }
    })
  })
  const hasBothKinds = new Set(examples.map(({ positive }) => positive)).size === 2
  return hasBothKinds ? trainLogistic(denseRows(examples)) : { bias: 0, weights: [1, 0] }
}

export function trainPairwise(
  documents: Readonly<Record<'train' | 'dev', readonly AnnotatedDocument<ParsedDocument>[]>>,
  settings: PairwiseSettings,
  { progress, ...tools }: TrainingTools,
): Training {
  const { features, variant, candidates, coupling } = settings
  const corpus = packCorpus(
    { ...splitTraining(documents.train), test: documents.dev },
    { features, variant, candidates },
    { ...tools, onProgress: (done) => progress?.('Computing features', done) },
  )
  const isTuned = settings.parameter === 'tuned'
  checkTrainable(corpus, isTuned)
  const system = { ...settings, definiteness: tools.uses !== undefined }
  const trainer = systemTrainer(corpus, settings)
  const parameter =
    settings.parameter === 'tuned'
      ? trainer.tune(system, settings.objective, (done) => progress?.('Tuning anaphoricity', done)).best.setting
      : settings.parameter
  progress?.('Training', 0)
  const trained = trainer.train(system, isTuned && !settings.retrain ? 'fit' : 'all', parameter)
  const responses = corpus.test.map(trained.resolve)
  return {
    model: {
      ...corpus.settings,
      pairModel: trained.pairModel!,
      coupling,
      judge: trained.judge,
      uses: tools.uses && storeUses(tools.uses),
      confidence: calibrate(trained, corpus.test),
    },
    parameter,
    dev: { muc: outcomeOf('muc', corpus.test, responses), conll: outcomeOf('conll', corpus.test, responses) },
  }
}

/** The rules of whichever of a model's two classifiers RIPPER learned; empty if it learned neither. */
export function rulesText({ pairModel, judge }: PairwiseModel): string {
  const section = (title: string, model: RowModel, positive: string, negative: string): string[] =>
    model.learner === 'ripper' ? [`${title}\n${formatRules(model, { positive, negative })}`] : []
  return [
    ...section('Coreference rules', pairModel, 'coreferent', 'not coreferent'),
    ...section('Anaphoricity rules', judge.model, 'anaphoric', 'new'),
  ].join('\n\n')
}
