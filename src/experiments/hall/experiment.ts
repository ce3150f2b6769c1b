import { CONTAINED, SAME_HEAD } from '../../engines/bayes/evidence.ts'
import { type BayesSettings, PLAIN_READING } from '../../engines/bayes/settings.ts'
import { countEvents } from '../../train/bayes/count.ts'
import { meanOf, sumOf } from '../figures.ts'
import { ERROR_KINDS, type ErrorExample, errorExamples, type VerdictCounts } from './accuracy.ts'
import type { Corpus, Protocol } from './corpus.ts'
import { crossValidate, meanFigures, type Run, testOn, verdictsIn } from './cross-validation.ts'
import { type Statistics, statisticsOf } from './statistics.ts'
import { svmSystems } from './svm-system.ts'
import { type CrossValidator, crossValidator, type Row, ruleSystem } from './validator.ts'
import { type Question, TABLE_9, type Variant, variantsOf } from './variants.ts'

export const RESULTS_VERSION = 1

export interface Plan extends Protocol {
  readonly settings: BayesSettings
  readonly svmCost: number
}

/** Hall's Tables 8 and 9 for one corpus. */
export interface Summary extends Omit<Corpus, 'documents'> {
  readonly size: Readonly<Record<'documents' | 'words' | 'sentences' | 'phrases' | 'classes' | 'inClasses', number>>
  readonly baselines: readonly Row[]
  /** The last is the full model. */
  readonly models: readonly Row[]
}

/** Everything else, for a corpus that is studied in depth. */
export interface Study extends Readonly<Record<Question | 'learners', readonly Row[]>> {
  readonly name: string
  readonly statistics: Statistics
  /** The full model's Vilain F on the tuning documents, as a mean over the folds. */
  readonly thresholdCurve: readonly { readonly threshold: number; readonly f1: number }[]
  readonly decisions: VerdictCounts
  readonly errorExamples: readonly ErrorExample[]
}

export interface Results {
  readonly version: number
  readonly plan: Plan
  readonly corpora: readonly Summary[]
  readonly studies: readonly Study[]
  /** The full model's Vilain F. Shape [trained on, tested on], both in the order of `corpora`. */
  readonly transfer: readonly (readonly number[])[]
}

type Progress = (stage: string, done: number) => void

const EXAMPLES_OF_A_KIND = 4

function sizeOf({ documents }: Corpus): Summary['size'] {
  const classes = documents.flatMap((document) => document.classes.filter(({ length }) => length > 1))
  return {
    documents: documents.length,
    words: sumOf(documents, ({ document }) => document.words.length),
    sentences: sumOf(documents, ({ document }) => document.sentences.length),
    phrases: sumOf(documents, ({ phrases }) => phrases.length),
    classes: classes.length,
    inClasses: classes.flat().length,
  }
}

function summarise(validator: CrossValidator): Summary {
  const rule = (name: string, accepts: (match: number) => boolean, folds = validator.folds(PLAIN_READING)): Row =>
    validator.row(name, crossValidate(folds, ruleSystem(accepts)))
  const contained = (match: number): boolean => (match & SAME_HEAD) !== 0 && (match & CONTAINED) !== 0
  const { name, syntax, match } = validator.corpus
  return {
    name,
    syntax,
    match,
    size: sizeOf(validator.corpus),
    baselines: [
      rule('No links', () => false),
      rule('One big class', () => true),
      rule('Rule: same head', (match) => (match & SAME_HEAD) !== 0),
      rule('Rule: same head, no new words', contained),
      rule("That rule on the model's candidates", contained, validator.folds()),
    ],
    models: TABLE_9.map(([model, change]) => validator.row(model, validator.bayes(change))),
  }
}

function thresholdCurve({ models }: Run): Study['thresholdCurve'] {
  return models[0]!.trials
    .map(({ setting }, trial) => ({ threshold: setting, f1: meanOf(models, ({ trials }) => trials[trial]!.score) }))
    .reverse()
}

function study(validator: CrossValidator, { settings, svmCost, seed }: Plan, progress: (done: number) => void): Study {
  const variants = variantsOf(settings)
  const all: readonly Variant[] = Object.values(variants).flat()
  let done = 0
  const rowsOf = (some: readonly Variant[]): Row[] =>
    some.map(([name, change]) => {
      progress(done++ / all.length)
      return validator.row(name, validator.bayes(change))
    })
  const svm = svmSystems({ cost: svmCost, seed }, settings.maxClassSize)
  const full = validator.bayes()
  const countsWith = (change: Partial<BayesSettings>) =>
    countEvents(validator.folds(change).flatMap(({ test }) => test))
  const examples = full.outcomes.flatMap(({ sample, links }) => errorExamples(sample, links))
  return {
    name: validator.corpus.name,
    statistics: statisticsOf(countsWith({}), countsWith(PLAIN_READING), settings),
    thresholdCurve: thresholdCurve(full),
    decisions: verdictsIn(full.outcomes),
    errorExamples: ERROR_KINDS.flatMap((kind) =>
      examples.filter((example) => example.kind === kind).slice(0, EXAMPLES_OF_A_KIND),
    ),
    learners: [
      validator.row('Bayes, tuned for accuracy', validator.bayes({}, 'accuracy')),
      validator.row('SVM, tuned for accuracy', crossValidate(validator.folds(), svm('accuracy'))),
      validator.row('Bayes, tuned for F', full),
      validator.row('SVM, tuned for F', crossValidate(validator.folds(), svm('vilain'))),
    ],
    choices: rowsOf(variants.choices),
    distance: rowsOf(variants.distance),
    alone: rowsOf(variants.alone),
    without: rowsOf(variants.without),
    cues: rowsOf(variants.cues),
  }
}

/** Corpora may share texts, so a document with the same id goes to the model of the fold that held it out. */
function transfer(source: CrossValidator, target: CrossValidator): number {
  const { models, outcomes } = source.bayes()
  const heldOutBy = new Map(outcomes.map(({ sample, fold }) => [sample.document.id, fold]))
  const tested =
    source === target
      ? outcomes
      : testOn(target.folds(), (fold, { document }) => models[heldOutBy.get(document.id) ?? fold]!)
  return meanFigures(tested).f1
}

/** Cross-validates Hall's models on every corpus, and does his proposed further work on those that are `studied`. */
export function runExperiment(
  { studied, others }: Readonly<Record<'studied' | 'others', readonly Corpus[]>>,
  plan: Plan,
  progress: Progress = () => {},
): Results {
  const validators = [...studied, ...others].map((corpus) => crossValidator(corpus, plan.settings, plan))
  const corpora = validators.map((validator, place) => {
    progress('Cross-validating', place / validators.length)
    return summarise(validator)
  })
  const studies = validators
    .slice(0, studied.length)
    .map((validator) => study(validator, plan, (done) => progress(`Studying ${validator.corpus.name}`, done)))
  return {
    version: RESULTS_VERSION,
    plan,
    corpora,
    studies,
    transfer: validators.map((source) => validators.map((target) => transfer(source, target))),
  }
}
