import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { AnaphoraError } from '../../document/error.ts'
import { nominalMentions, nounPhraseOfMention } from '../../engines/bayes/dependency-phrases.ts'
import { estimate } from '../../engines/bayes/estimates.ts'
import { evidenceOf, type Window } from '../../engines/bayes/evidence.ts'
import type { BayesModel } from '../../engines/bayes/model.ts'
import { boundedLogit } from '../../engines/bayes/posterior.ts'
import type { BayesSettings } from '../../engines/bayes/settings.ts'
import { hasTrees, nounPhrasesOfTrees } from '../../engines/bayes/tree-phrases.ts'
import { Weigher } from '../../engines/bayes/weigher.ts'
import { denseRows, type LinearModel, trainLogistic } from '../../learn/logistic-regression.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { type Metric, pool } from '../../score/counts.ts'
import { countEvents } from './count.ts'
import { type Example, type Exercise, keyOf, solve, thresholdsBy, tuneThreshold, vilainCounts } from './example.ts'

export const DEFAULT_WINDOW: Window = { size: 50, perKey: 8 }

export interface Design {
  readonly settings: BayesSettings
  readonly window: Window
}

/** The phrases are those that the engine would find, and each takes the class of the key mention with its head. */
export function exampleOf(annotated: AnnotatedDocument<ParsedDocument>, describer: Describer, design: Design): Example {
  const { document } = annotated
  const phrases = hasTrees(document)
    ? nounPhrasesOfTrees(document)
    : nominalMentions(document, describer(document)).map((mention) => nounPhraseOfMention(document, mention))
  const evidence = evidenceOf(phrases, { ...design.settings, window: design.window, wordCount: document.words.length })
  return { ...keyOf(annotated, phrases, 'head'), evidence }
}

/** Platt scaling. The score itself is no probability of being right, as the evidence is not really independent. */
function calibrate(exercises: readonly Exercise[], threshold: number): LinearModel {
  const links = exercises.flatMap((exercise) => {
    const { classOf } = exercise.example
    return solve(exercise, threshold).links.flatMap((link, phrase) =>
      link ? { values: [boundedLogit(link.confidence)], positive: classOf[link.antecedent] === classOf[phrase] } : [],
    )
  })
  const hasBothKinds = links.some(({ positive }) => positive) && links.some(({ positive }) => !positive)
  return hasBothKinds ? trainLogistic(denseRows(links)) : { bias: 0, weights: [1] }
}

export function trainBayes(examples: readonly Example[], { settings, window }: Design): BayesModel {
  if (!examples.some(({ anaphoric }) => anaphoric.includes(true))) {
    const message =
      'The training documents have no two noun phrases that corefer, and this engine leaves out pronouns. Give a corpus that links names and descriptions.'
    throw new AnaphoraError('no-coreference', message)
  }
  const counts = countEvents(examples)
  const estimates = estimate(counts, settings)
  const exercises = examples.map((example) => ({
    example,
    scorer: new Weigher(estimates, example.evidence, example.anaphoric).scorer,
  }))
  const threshold = tuneThreshold(exercises, thresholdsBy(settings.thresholdStep)).best.setting
  return { settings, window, counts, threshold, calibration: calibrate(exercises, threshold) }
}

/** The Vilain score on documents that the model was not trained on, with the key restricted to its phrases. */
export function testBayes({ counts, settings, threshold }: BayesModel, examples: readonly Example[]): Metric {
  const estimates = estimate(counts, settings)
  const countsOf = (example: Example) =>
    vilainCounts(example, solve({ example, scorer: new Weigher(estimates, example.evidence).scorer }, threshold))
  return pool(examples.map(countsOf))
}
