import { contextOf } from '../../discourse/context.ts'
import { interpret } from '../../discourse/interpretation.ts'
import type { ParsedDocument } from '../../document/document.ts'
import { runToEnd } from '../../document/steps.ts'
import { profilesOf } from '../../engines/fast/profile.ts'
import type { RankerWeights } from '../../engines/fast/ranker.ts'
import { doubtfulAmong, scoreMentions } from '../../engines/fast/scoring.ts'
import { seededRandom, shuffled } from '../../learn/random.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Describer } from '../../mentions/phrase.ts'
import type { ScoredMentions } from '../../resolve/options.ts'
import type { Example } from './examples.ts'
import { Learner } from './learner.ts'

export interface RankerTraining {
  /** For each document, the variants of it; an epoch takes one of them. */
  readonly train: readonly (readonly Example[])[]
  readonly epochs: number
  readonly seed: number
  readonly progress?: (stage: string, done: number) => void
}

/** Learns the ranker, whose weights are the mean of those after each of the later half of the epochs. */
export function trainRanker({ train, epochs, seed, progress }: RankerTraining): RankerWeights {
  const random = seededRandom(seed)
  const learner = new Learner()
  const averaged = Math.ceil(epochs / 2)
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffled(train, random).forEach((variants, index) => {
      progress?.('Training the ranker', (epoch + index / train.length) / epochs)
      learner.learn(variants[(epoch + variants[0]!.profiles.length) % variants.length]!)
    })
    if (epoch >= epochs - averaged) learner.snapshot()
  }
  return learner.quantised(averaged)
}

/** A ranker's scores for a document, as the engine gives them to the entity model. */
export function scoreWith(ranker: RankerWeights, describer: Describer, document: ParsedDocument): ScoredMentions {
  const context = contextOf(document)
  const phrases = findMentions(document).map(describer(document))
  const doubtful = doubtfulAmong(document, phrases)
  return runToEnd(scoreMentions(context, profilesOf(context, phrases, interpret), ranker, { doubtful }))
}
