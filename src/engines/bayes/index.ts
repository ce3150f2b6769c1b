import type { ParsedDocument } from '../../document/document.ts'
import type { Decision } from '../../document/result.ts'
import { supervise } from '../../document/steps.ts'
import { sigmoid } from '../../learn/logistic.ts'
import { denseLogOdds } from '../../learn/logistic-regression.ts'
import type { LoadedModel } from '../../learn/model-file.ts'
import type { Describer, Phrase } from '../../mentions/phrase.ts'
import { type Engine, type EngineContext, type EngineRequest, withKnown } from '../../resolve/engine.ts'
import { linkInSteps, type Scorer } from '../../resolve/loop.ts'
import { isNoPronoun, nominalMentions, nounPhraseOfMention } from './dependency-phrases.ts'
import { estimate } from './estimates.ts'
import { evidenceOf } from './evidence.ts'
import { explainAnaphoricity, explainRivals } from './explain.ts'
import { bayesFromModel } from './model.ts'
import type { NounPhrase } from './noun-phrase.ts'
import { boundedLogit } from './posterior.ts'
import { hasTrees, nounPhrasesOfTrees } from './tree-phrases.ts'
import { Weigher } from './weigher.ts'

export const shippedModel = (): URL => new URL('../../../models/bayes.model', import.meta.url)

/** The caller's mentions, or else those of the document's phrase-structure trees, or else the parser's. */
function phrasesOf(document: ParsedDocument, describer: Describer, request: EngineRequest) {
  const describe = describer(document)
  const fromTrees = !request.mentions && hasTrees(document) ? nounPhrasesOfTrees(document) : undefined
  const found =
    request.mentions?.map(describe).filter(isNoPronoun) ??
    fromTrees?.map(({ start, end }) => describe({ start, end })) ??
    nominalMentions(document, describe)
  const { phrases, known } = withKnown(found, request.known, describe)
  const bySpan = new Map(fromTrees?.map((phrase) => [`${phrase.start}-${phrase.end}`, phrase]))
  const view = (phrase: Phrase): NounPhrase =>
    bySpan.get(`${phrase.start}-${phrase.end}`) ?? nounPhraseOfMention(document, phrase)
  return { phrases, known, nounPhrases: phrases.map(view) }
}

export async function loadEngine(file: LoadedModel, { describer }: EngineContext): Promise<Engine> {
  const { settings, window, counts, threshold, calibration } = bayesFromModel(file)
  const estimates = estimate(counts, settings)
  return {
    name: 'bayes',
    model: file.id,
    threshold,
    async resolve(document, request) {
      const { phrases, known, nounPhrases } = phrasesOf(document, describer, request)
      const evidence = evidenceOf(nounPhrases, { ...settings, window, wordCount: document.words.length })
      const weigher = new Weigher(estimates, evidence)
      const rivals = new Map<number, Decision<number>['rivals']>()
      const scorer: Scorer = (anaphor, candidates, discourse) => {
        const choice = weigher.scorer(anaphor, candidates, discourse)!
        if (request.explain) rivals.set(anaphor, explainRivals(weigher, anaphor))
        return { ...choice, confidence: sigmoid(denseLogOdds(calibration, [boundedLogit(choice.score)])) }
      }
      const steps = linkInSteps({
        mentionCount: phrases.length,
        candidates: evidence.candidates(),
        scorer,
        threshold: request.threshold ?? threshold,
        known,
      })
      const linking = await supervise(steps, request)
      const decisionOf = (mention: number): Decision<number> => ({
        mention,
        antecedent: linking.links[mention]?.antecedent ?? null,
        anaphoricity: explainAnaphoricity(weigher, mention),
        rivals: rivals.get(mention) ?? [],
      })
      return {
        phrases,
        linking,
        known,
        anaphoricity: weigher.anaphoricity.map((chance) => Math.min(1, chance)),
        decisions: request.explain ? phrases.map((_, mention) => decisionOf(mention)) : undefined,
      }
    },
    async dispose() {},
  }
}
