import { type Judge, verdictsOf } from '../../engines/pairwise/judge.ts'
import type { PackedCorpus, PackedDocument } from '../../engines/pairwise/pack.ts'
import { DEFAULT_PARAMETER, parameterGrid, type System } from '../../engines/pairwise/system.ts'
import type { InstanceSet } from '../../learn/instances.ts'
import { type MaxentModel, trainMaxent } from '../../learn/maxent.ts'
import { trainRipper } from '../../learn/ripper/ripper.ts'
import { classifierOf, type Learner, type RowModel } from '../../learn/row-classifier.ts'
import type { Linking } from '../../resolve/loop.ts'
import { type Tuning, tune } from '../../resolve/tuner.ts'
import { anaphoricityInstances, type Chosen, chooser, pairInstances } from './instances.ts'
import { linkChosen, type Objective, type Outcome, outcomeOf } from './outcome.ts'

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

export interface Workshop {
  train(system: System, portion: Portion, parameter: number): TrainedSystem
  /** Global optimisation: trains on two thirds of the documents for each parameter, and scores on the rest. */
  tune(system: System, objective: Objective, onProgress?: (done: number) => void): Tuning<number, Outcome>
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

function memoised<K, V>(compute: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>()
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key))
    return values.get(key)!
  }
}

/**
 * Trains and tunes systems on one corpus. Systems share most of their parts, so each part is made only once; a result
 * never depends on what was made before it.
 */
export function openWorkshop(corpus: PackedCorpus, { seed, variance, bypass }: LearningSettings): Workshop {
  const documentsOf = { fit: corpus.fit, all: [...corpus.fit, ...corpus.heldOut] }
  const made = new Map<string, unknown>()
  const once = <T>(key: readonly unknown[], make: () => T): T => {
    const name = key.join(' ')
    if (!made.has(name)) made.set(name, make())
    return made.get(name) as T
  }
  const learn = (
    learner: Learner,
    instances: InstanceSet,
    options: { costRatio?: number; start?: MaxentModel },
  ): RowModel =>
    learner === 'ripper'
      ? trainRipper(instances, { seed, ...options })
      : trainMaxent(instances, { variance, ...options })

  function judgeOf({ anaphoricityLearner: learner, definiteness }: System, portion: Portion, parameter: number): Judge {
    const costRatio = learner === 'ripper' ? parameter : DEFAULT_PARAMETER.ripper
    const threshold = learner === 'maxent' ? parameter : DEFAULT_PARAMETER.maxent
    const instances = once(['instances', portion, definiteness], () =>
      anaphoricityInstances(documentsOf[portion], definiteness),
    )
    const model = once(['judge', portion, definiteness, learner, costRatio], () =>
      learn(learner, instances, { costRatio }),
    )
    return { model, threshold, bypass }
  }

  function plainResolver(learner: Learner, portion: Portion): PairResolver {
    return once(['plain', portion, learner], () => {
      const model = learn(learner, pairInstances(corpus, documentsOf[portion]), {})
      const choose = chooser(corpus, classifierOf(model).logOdds)
      return { model, choose: memoised((document: PackedDocument) => choose(document)) }
    })
  }

  /** Neighbouring parameters often judge every training phrase alike, and then share a pair classifier. */
  function informedResolver(learner: Learner, portion: Portion, verdicts: readonly Uint8Array[]): PairResolver {
    const model = once(['informed', portion, learner, ...verdicts.map((some) => some.join(''))], () => {
      const warm = learner === 'maxent' ? { start: plainResolver(learner, portion).model as MaxentModel } : {}
      return learn(learner, pairInstances(corpus, documentsOf[portion], verdicts), warm)
    })
    return { model, choose: chooser(corpus, classifierOf(model).logOdds) }
  }

  const train: Workshop['train'] = (system, portion, parameter) => {
    const { learner, coupling, anaphoricityLearner, definiteness } = system
    const judge = judgeOf(system, portion, parameter)
    const verdicts = once(['verdicts', portion, definiteness, anaphoricityLearner, parameter], () => {
      const verdictsIn = verdictsOf(judge)
      return memoised(({ rows }: PackedDocument) => verdictsIn(rows))
    })
    let resolver = RULE_RESOLVER
    if (learner !== 'rules') {
      resolver =
        coupling === 'feature'
          ? informedResolver(learner, portion, documentsOf[portion].map(verdicts))
          : plainResolver(learner, portion)
    }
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
