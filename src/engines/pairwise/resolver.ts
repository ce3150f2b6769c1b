import { compareSpans, NONE, type ParsedDocument } from '../../document/document.ts'
import type { Mention } from '../../document/entity.ts'
import type { Decision } from '../../document/result.ts'
import { type Steps, stage, supervise } from '../../document/steps.ts'
import { logit, sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds } from '../../learn/logistic-regression.ts'
import { classifierOf } from '../../learn/row-classifier.ts'
import { isDoubtful } from '../../mentions/find.ts'
import type { Describer, Phrase } from '../../mentions/phrase.ts'
import type { WordNet } from '../../mentions/wordnet.ts'
import { type Engine, withKnown } from '../../resolve/engine.ts'
import { type Choice, linkInSteps } from '../../resolve/loop.ts'
import { extractFeatures } from './features/document.ts'
import { FEATURE_SETS, pairEncoder } from './features/pair.ts'
import { verdictsOf } from './judge.ts'
import { extractMarkables } from './markable.ts'
import { confidenceInputs, type PairwiseModel, restoreUses } from './model.ts'
import { candidatesIn, chooseRank } from './search.ts'

/** A pair is linked if it is more likely coreferent than not. */
export const LINK_THRESHOLD = 0.5
const RIVALS = 3
const MENTIONS_PER_STEP = 256

function* describeAll(mentions: readonly Mention[], describe: (mention: Mention) => Phrase): Steps<Phrase[]> {
  const phrases: Phrase[] = []
  for (const mention of mentions) {
    if (phrases.push(describe(mention)) % MENTIONS_PER_STEP === 0) yield phrases.length / mentions.length
  }
  return phrases
}

function doubtfulAmong(document: ParsedDocument, phrases: readonly Phrase[]): Set<number> {
  return new Set([...phrases.keys()].filter((index) => isDoubtful(document, phrases[index]!.head)))
}

export function pairwiseResolver(model: PairwiseModel, describer: Describer, wordnet: WordNet): Engine['resolve'] {
  const lexicons = { wordnet, uses: model.uses && restoreUses(model.uses) }
  const pairClassifier = classifierOf(model.pairModel)
  const anaphoricityClassifier = classifierOf(model.judge.model)
  const verdictsIn = verdictsOf(model.judge)
  const encode = pairEncoder(model.features)
  const verdictColumn = FEATURE_SETS[model.features].length

  return async (document, request) => {
    const describe = describer(document)
    const mentions = request.mentions?.toSorted(compareSpans) ?? extractMarkables(document)
    const found = await supervise(describeAll(mentions, describe), stage(request, 0, 0.2))
    const { phrases, known } = withKnown(found, request.known, describe)
    const features = await supervise(extractFeatures(document, phrases, lexicons), stage(request, 0.2, 0.5))
    const { markables, heuristics, rows } = features
    const verdicts = verdictsIn(rows)
    const anaphoricity = Float64Array.from(phrases, (_, index) =>
      anaphoricityClassifier.logOdds(rows.codes, index * rows.width),
    )
    const threshold = logit(request.threshold ?? LINK_THRESHOLD)

    const row = new Uint8Array(verdictColumn + 1)
    const rowOf = (antecedent: number, anaphor: number): Uint8Array => {
      encode(markables[antecedent]!, markables[anaphor]!, heuristics, row)
      row[verdictColumn] = verdicts[anaphor]!
      return row
    }
    const rivals = new Map<number, Decision<number>['rivals']>()
    const strongest = (anaphor: number, candidates: readonly number[], logOdds: number[]): Decision<number>['rivals'] =>
      [...candidates.keys()]
        .sort((a, b) => logOdds[b]! - logOdds[a]!)
        .slice(0, RIVALS)
        .map((rank) => ({
          antecedent: candidates[rank]!,
          score: sigmoid(logOdds[rank]!),
          factors: pairClassifier.explain(rowOf(candidates[rank]!, anaphor), 0),
        }))

    const scorer = (anaphor: number, candidates: readonly number[]): Choice | undefined => {
      const logOdds = candidates.map((candidate) => pairClassifier.logOdds(rowOf(candidate, anaphor), 0))
      if (request.explain) rivals.set(anaphor, strongest(anaphor, candidates, logOdds))
      const rank = chooseRank(model.variant, candidates.length, (at) => logOdds[at]!, threshold)
      if (rank === NONE) return undefined
      const score = logOdds[rank]!
      const confidence = sigmoid(denseLogOdds(model.confidence, confidenceInputs(score, anaphoricity[anaphor]!)))
      return { antecedent: candidates[rank]!, score, confidence }
    }
    const steps = linkInSteps({
      mentionCount: phrases.length,
      candidates: candidatesIn(features, model),
      scorer,
      threshold,
      isAnaphoric: model.coupling === 'constraint' ? (mention) => verdicts[mention] === 1 : undefined,
      known,
    })
    const linking = await supervise(steps, stage(request, 0.5, 1))

    const decisionOn = (mention: number): Decision<number> => ({
      mention,
      antecedent: linking.links[mention]?.antecedent ?? null,
      anaphoricity: {
        probability: sigmoid(anaphoricity[mention]!),
        factors: anaphoricityClassifier.explain(rows.codes, mention * rows.width),
      },
      rivals: rivals.get(mention) ?? [],
    })
    return {
      phrases,
      linking,
      known,
      doubtful: request.mentions ? undefined : doubtfulAmong(document, phrases),
      anaphoricity: anaphoricity.map(sigmoid),
      nameWeights: model.nameWeights,
      decisions: request.explain ? [...phrases.keys()].map(decisionOn) : undefined,
    }
  }
}
