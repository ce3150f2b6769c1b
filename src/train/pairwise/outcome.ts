import { NONE } from '../../document/document.ts'
import { type Linking, linkMentions } from '../../resolve/loop.ts'
import type { Figures } from '../../score/counts.ts'
import { overlapOf, type Partition } from '../../score/overlap.ts'
import { CONLL_METRICS, type ConllMetric, poolConll, poolMetric, type Tally, tally } from '../../score/tally.ts'
import type { PackedDocument } from './pack.ts'

/** What global optimisation maximises: MUC F, as Ng did, or the CoNLL mean. */
export const OBJECTIVES = ['muc', 'conll'] as const
export type Objective = (typeof OBJECTIVES)[number]

/** Runs the shared loop over antecedents that were chosen in advance. */
export function linkChosen(antecedents: Int32Array, passesFilter?: Uint8Array): Linking {
  return linkMentions({
    mentionCount: antecedents.length,
    candidates: (anaphor) => (antecedents[anaphor] === NONE ? [] : [antecedents[anaphor]!]),
    scorer: (_, [antecedent]) => ({ antecedent: antecedent!, score: 1 }),
    threshold: 0,
    isAnaphoric: passesFilter && ((mention) => passesFilter[mention] === 1),
  })
}

const chainsOnly = (partition: Partition): Partition => partition.filter(({ length }) => length > 1)

/** Each document's counts, with mentions matched by head and singletons left out. */
export function talliesOf<M extends ConllMetric>(
  documents: readonly PackedDocument[],
  responses: readonly Linking[],
  metrics: readonly M[],
): Tally<M>[] {
  return documents.map(({ alignment: { key, numbers } }, position) => {
    const response = chainsOnly(responses[position]!.entities).map((chain) => chain.map((index) => numbers[index]!))
    return tally(overlapOf(chainsOnly(key), response), metrics)
  })
}

export function outcomeOf(
  objective: Objective,
  documents: readonly PackedDocument[],
  responses: readonly Linking[],
): Figures {
  const { recall, precision, f1 } =
    objective === 'muc'
      ? poolMetric(talliesOf(documents, responses, ['muc']), 'muc')
      : poolConll(talliesOf(documents, responses, CONLL_METRICS))
  return { recall, precision, f1 }
}
