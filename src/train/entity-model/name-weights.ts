import { type ParsedDocument, rangeOf } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { modelFor, nameCandidates, weightsFor } from '../../names/name-confidence.ts'
import { namingOf } from '../../names/names.ts'
import type { NameWeights, Resolution } from '../../resolve/engine.ts'
import { judgeOf } from '../../rewrite/evaluate.ts'
import { noteAll, SoftmaxLearner } from './softmax.ts'

const VARIANCE = 0.1

/** What an engine made of a document that it has not learnt from. */
export interface Outcome {
  readonly key: AnnotatedDocument<ParsedDocument>
  readonly resolution: Resolution
  /** The mentions of which the key can tell; by default all. */
  readonly teaches?: (mention: Phrase) => boolean
}

/** Fits the probability that a mention's name is right, for any engine. With little data it stays near `prior`. */
export function fitNameWeights(outcomes: readonly Outcome[], prior?: NameWeights, variance = VARIANCE): NameWeights {
  const learners = {
    pronoun: new SoftmaxLearner(),
    participant: new SoftmaxLearner(),
    phrase: new SoftmaxLearner(),
    followUp: new SoftmaxLearner(),
  }
  for (const { key, resolution, teaches } of outcomes) {
    const { document } = key
    const judge = judgeOf(key, document)
    for (const members of resolution.linking.entities.filter(({ length }) => length > 1)) {
      const mentions = members.map((member) => resolution.phrases[member]!)
      const naming = namingOf(document, mentions)
      // The mentions of a chain are right or wrong together, so a long one must not count as many findings.
      const weight = 1 / Math.cbrt(members.length - 1)
      for (const [index, candidates] of naming
        ? nameCandidates(document, resolution, members, naming.mention).entries()
        : []) {
        const mention = mentions[index]!
        if (teaches && !teaches(mention)) continue
        for (const { source, signs } of candidates) {
          const isRight = judge.isRight(rangeOf(document, mention), rangeOf(document, mentions[source]!))
          learners[modelFor(document, mention)].add('', weight, [signs], noteAll, () => isRight)
        }
      }
    }
  }
  const fitted = (kind: keyof NameWeights) => learners[kind].fitFrom(weightsFor(kind, prior), variance)
  return {
    pronoun: fitted('pronoun'),
    participant: fitted('participant'),
    phrase: fitted('phrase'),
    followUp: fitted('followUp'),
  }
}
