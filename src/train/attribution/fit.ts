import { signsOfSpeech } from '../../discourse/speech.ts'
import { indexAt, NONE } from '../../document/document.ts'
import { runToEnd } from '../../document/steps.ts'
import { type AttributionWeights, attribute, likeliest } from '../../resolve/attribution.ts'
import { findQuotations } from '../../text/quotations.ts'
import { noteAll, SoftmaxLearner } from '../entity-model/softmax.ts'
import type { Example } from './examples.ts'

const ROUNDS = 4
const VARIANCE = 2

export interface Weighted extends Example {
  readonly weight: number
}

function fitSpeech(examples: readonly Weighted[]): AttributionWeights['speech'] {
  const learner = new SoftmaxLearner()
  for (const { context, speeches, weight } of examples) {
    // In LitBank a straight mark has a space on both sides, and so no direction.
    if (context.document.genre === 'fiction' && !/[“‘]/.test(context.document.text)) continue
    for (const span of findQuotations(context.document, true)) {
      const isSpeech = indexAt(speeches, (span.start + span.end) >> 1) !== NONE
      learner.add('', weight, [signsOfSpeech(context, span)], noteAll, () => isSpeech)
    }
  }
  return learner.fitFrom({}, VARIANCE)
}

/** Facts about other quotations are what the model believes of them, so it is fitted again on its own beliefs. */
export function fitAttribution(examples: readonly Weighted[]): AttributionWeights {
  let weights: AttributionWeights = { speech: fitSpeech(examples), speaker: {}, addressee: {} }
  for (let round = 0; round < ROUNDS; round++) {
    const learners = { speaker: new SoftmaxLearner(), addressee: new SoftmaxLearner() }
    for (const example of examples) {
      const steps = attribute(example, example.speeches, weights, (role, speech, options) => {
        const right = example[role][speech]
        if (right === NONE) return
        learners[role].add(
          '',
          example.weight,
          [...options],
          ([, facts], note) => noteAll(facts, note),
          ([entity]) => entity === right,
        )
      })
      runToEnd(steps)
    }
    weights = {
      ...weights,
      speaker: learners.speaker.fitFrom({}, VARIANCE),
      addressee: learners.addressee.fitFrom({}, VARIANCE),
    }
  }
  return weights
}

/** The percentage of known speakers and addressees that are found, given the key's entities and quotations. */
export function accuracyOf(
  examples: readonly Example[],
  weights: AttributionWeights,
): Record<'speaker' | 'addressee', number> {
  const found = examples.map((example) => runToEnd(attribute(example, example.speeches, weights)))
  const share = (role: 'speaker' | 'addressee'): number => {
    const outcomes = examples.flatMap((example, at) =>
      example[role].flatMap((right, speech) =>
        right === NONE ? [] : [likeliest(found[at]![speech]![role])[0] === right],
      ),
    )
    return (100 * outcomes.filter(Boolean).length) / outcomes.length
  }
  return { speaker: share('speaker'), addressee: share('addressee') }
}
