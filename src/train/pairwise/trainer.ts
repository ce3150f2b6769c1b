import { type Judge, verdictsOf } from '../../engines/pairwise/judge.ts'
import type { InstanceSet } from '../../learn/instances.ts'
import { type MaxentModel, trainMaxent } from '../../learn/maxent.ts'
import { trainRipper } from '../../learn/ripper/ripper.ts'
import { classifierOf, type Learner, type RowModel } from '../../learn/row-classifier.ts'
import type { Linking } from '../../resolve/loop.ts'
import { type Tuning, tune } from '../../resolve/tuner.ts'
import type { Figures } from '../../score/counts.ts'
import { memoised } from '../memoised.ts'
import { anaphoricityInstances, type Chosen, chooser, pairInstances } from './instances.ts'
import { linkChosen, type Objective, outcomeOf } from './outcome.ts'
import type { PackedCorpus, PackedDocument } from './pack.ts'
import { DEFAULT_PARAMETER, parameterGrid, type System } from './system.ts'

export interface LearningSettings {
  readonly seed: number
  /** σ² of maximum entropy's prior. */
  readonly variance: number
  readonly bypass: boolean
}

/** Which training documents: the two thirds that global optimisation fits on, or all. */
export type Portion = 'fit' | 'all'

export interface TrainedSystem {
  readonly judge: Judge
  /** Absent for the rule-based resolver. */
  readonly pairModel: RowModel | undefined
  verdicts(document: PackedDocument): Uint8Array
  /** The antecedents that the pair classifier chooses, before any filter. */
  choose(document: PackedDocument): Chosen
  resolve(document: PackedDocument): Linking
}

export interface SystemTrainer {
  train(system: System, portion: Portion, parameter: number): TrainedSystem
  /** Global optimisation: trains on two thirds of the documents for each parameter, and scores on the rest. */
  tune(system: System, objective: Objective, onProgress?: (done: number) => void): Tuning<number, Figures>
}

interface PairResolver {
  readonly model: RowModel | undefined
  choose(document: PackedDocument, verdicts?: Uint8Array): Chosen
}

const RULE_RESOLVER: PairResolver = {
  model: undefined,
  choose: ({ ruleAntecedents }) => ({
    antecedents: ruleAntecedents,
    logOdds: new Float64Array(ruleAntecedents.length),
  }),
}

/**
 * Trains and tunes systems on one corpus. Systems share most of their parts, so each part is made only once; a result
 * never depends on what was made before it.
 */
export function systemTrainer(corpus: PackedCorpus, { seed, variance, bypass }: LearningSettings): SystemTrainer {
  const documentsOf = { fit: corpus.fit, all: [...corpus.fit, ...corpus.heldOut] }
  const learn = (learner: Learner, instances: InstanceSet, options: { costRatio?: number; start?: MaxentModel }) =>
    learner === 'ripper'
      ? trainRipper(instances, { seed, ...options })
      : trainMaxent(instances, { variance, ...options })
  const byAll = (...args: readonly unknown[]): string => args.join(' ')

  const instancesOf = memoised(
    (portion: Portion, definiteness: boolean) => anaphoricityInstances(documentsOf[portion], definiteness),
    byAll,
  )
  const anaphoricityModel = memoised(
    (portion: Portion, definiteness: boolean, learner: Learner, costRatio: number) =>
      learn(learner, instancesOf(portion, definiteness), { costRatio }),
    byAll,
  )
  const judgeOf = memoised((portion: Portion, definiteness: boolean, learner: Learner, parameter: number) => {
    const costRatio = learner === 'ripper' ? parameter : DEFAULT_PARAMETER.ripper
    const threshold = learner === 'maxent' ? parameter : DEFAULT_PARAMETER.maxent
    const judge: Judge = { model: anaphoricityModel(portion, definiteness, learner, costRatio), threshold, bypass }
    const verdictsIn = verdictsOf(judge)
    return { judge, verdicts: memoised(({ rows }: PackedDocument) => verdictsIn(rows)) }
  }, byAll)
  const plainResolver = memoised((learner: Learner, portion: Portion): PairResolver => {
    const model = learn(learner, pairInstances(corpus, documentsOf[portion]), {})
    return { model, choose: memoised(chooser(corpus, classifierOf(model).logOdds)) }
  }, byAll)
  // Neighbouring parameters often judge every training phrase alike, and then share a pair classifier.
  const informedModel = memoised((learner: Learner, portion: Portion, verdicts: readonly Uint8Array[]) => {
    const warm = learner === 'maxent' ? { start: plainResolver(learner, portion).model as MaxentModel } : {}
    return learn(learner, pairInstances(corpus, documentsOf[portion], verdicts), warm)
  }, byAll)

  const train: SystemTrainer['train'] = (
    { learner, coupling, anaphoricityLearner, definiteness },
    portion,
    parameter,
  ) => {
    const { judge, verdicts } = judgeOf(portion, definiteness, anaphoricityLearner, parameter)
    let resolver = RULE_RESOLVER
    if (learner !== 'rules' && coupling === 'feature') {
      const model = informedModel(learner, portion, documentsOf[portion].map(verdicts))
      resolver = { model, choose: chooser(corpus, classifierOf(model).logOdds) }
    } else if (learner !== 'rules') resolver = plainResolver(learner, portion)
    const choose = (document: PackedDocument): Chosen =>
      resolver.choose(document, coupling === 'feature' ? verdicts(document) : undefined)
    return {
      judge,
      pairModel: resolver.model,
      verdicts,
      choose,
      resolve: (document) =>
        linkChosen(choose(document).antecedents, coupling === 'constraint' ? verdicts(document) : undefined),
    }
  }

  return {
    train,
    tune(system, objective, onProgress) {
      const settings = parameterGrid(system.anaphoricityLearner)
      return tune({
        settings,
        documents: corpus.heldOut,
        resolverFor: (parameter) => train(system, 'fit', parameter).resolve,
        evaluate: (responses) => outcomeOf(objective, corpus.heldOut, responses),
        scoreOf: ({ f1 }) => f1,
        onTrial: ({ setting }) => onProgress?.((settings.indexOf(setting) + 1) / settings.length),
      })
    },
  }
}
