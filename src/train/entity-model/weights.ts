import type { EntityState } from '../../discourse/entity-state.ts'
import { NONE } from '../../document/document.ts'
import type { Scheme } from '../../resolve/engine.ts'
import type { LinkSettings, Ranking, Rival } from '../../resolve/entity-model.ts'
import { evidence } from '../../resolve/evidence.ts'
import { CLASS_OF_FORM, classKey, weightsByForm } from '../../resolve/weights.ts'
import { link, type Sample } from './samples.ts'
import { type Prior, SoftmaxLearner, summed } from './softmax.ts'

export type Schemes = Readonly<Partial<Record<Scheme, LinkSettings>>>

export const H = { spread: 0.008, least: 0.005, most: 4, cls: 0.2, corp: 0.2, margin: 1.5, pos: 1.5, common: 15, r2: 60, most2: 25, plausible: -2.5 }
/** A made-up text leaves no doubt, so its right answer should win by a margin, whatever the threshold. */
const MARGIN = 'margin'
const PARTIAL_WEIGHT = 0.5

/** Adds the choices that a model meets when it follows its own links. `squares` sums those of each fact's values. */
function gather(learner: SoftmaxLearner, sample: Sample, settings: LinkSettings, squares: Map<string, number>): void {
  const { labels, key } = sample
  const isGenerated = key.coverage === 'generated'
  const isPartial = key.coverage === 'partial'
  const corpus = `${isPartial ? 'partial ' : key.isFamiliar ? 'familiar ' : ''}${key.scheme}`
  const counts = new Map<EntityState, Map<number, number>>()
  let counted = 0
  link(sample, { ...settings, groups: undefined }, ({ anaphor, rivals }: Ranking) => {
    const { model, claims } = anaphor
    for (; counted < claims.index; counted++) {
      const [entity, label] = [model.entityOf(model.claims[counted])!, labels[counted]!]
      const own = counts.get(entity) ?? new Map<number, number>()
      if (label !== NONE) counts.set(entity, own.set(label, (own.get(label) ?? 0) + 1))
    }
    const label = labels[claims.index]!
    if (label === NONE && key.coverage !== 'complete') return
    // After a wrong link the key's entity lies in pieces. Only joining a large one mends that.
    const sizeOf = ({ option }: Rival): number => counts.get(option.entity)?.get(label) ?? 0
    const largest = Math.max(...rivals.map(sizeOf))
    const isRight = (rival: Rival): boolean => sizeOf(rival) * 2 > largest
    learner.add(
      `${corpus}\t${CLASS_OF_FORM[claims.form]}`,
      isPartial ? PARTIAL_WEIGHT : 1,
      // Where a key is silent about an entity, it may be the right one.
      rivals.filter(({ option }) => !isPartial || counts.has(option.entity)),
      (rival, note) => {
        note(MARGIN, isGenerated && (largest > 0 ? -Number(isRight(rival)) * H.pos / H.margin : 1))
        evidence(anaphor, rival.option, (fact, value) => {
          if (value && !isGenerated && rival.score > H.plausible) squares.set(fact, (squares.get(fact) ?? 0) + Number(value) ** 2)
          note(fact, value)
        })
      },
      isRight,
    )
  })
}

/**
 * Fits all schemes at once. A weight is the prior's, plus a term that all share, one for the class of mention, and one
 * for the corpus. `varianceOf` is told in one of how many of the corpora's options a fact holds.
 */
function fitOnce(samples: readonly Sample[], prior: Schemes, varianceOf: (rarity: number, fact: string) => number) {
  const learner = new SoftmaxLearner()
  const squares = new Map<string, number>()
  for (const sample of samples) gather(learner, sample, prior[sample.key.scheme]!, squares)
  const terms = learner.fit((fact, cell): Prior => {
    if (fact === MARGIN) return { mean: H.margin, terms: {} }
    const [corpus, name] = cell.split('\t') as [string, string]
    const { weights } = prior[corpus.split(' ').at(-1) as Scheme]!
    const mean = weightsByForm(weights)[CLASS_OF_FORM.indexOf(name)]!.get(fact) ?? 0
    const variance = varianceOf((squares.get('link') ?? 0) / (squares.get(fact) ?? 0) || Infinity, fact)
    if (variance === 0) return { mean, terms: {} }
    const own = classKey(fact, name)
    const narrow = fact === 'link' ? variance : Math.min(variance, 1) * H.cls
    // How far the engine can be trusted differs most between text that it has met and text that it has not.
    const ofCorpus = fact === 'pair scores' ? Math.max(narrow, variance) : narrow
    return { mean, terms: { [fact]: variance, [own]: narrow, [`${corpus}\t${fact === 'link' ? own : fact}`]: ofCorpus } }
  })
  const termsFor = (prefix: string) =>
    Object.fromEntries(
      Object.entries(terms).flatMap(([key, value]) =>
        key.startsWith(prefix) && !key.includes('\t', prefix.length) ? [[key.slice(prefix.length), value]] : [],
      ),
    )
  return Object.fromEntries(
    Object.entries(prior).map(([scheme, own]) => [
      scheme,
      { ...own, weights: summed(own.weights, termsFor(''), termsFor(`${scheme}\t`)) },
    ]),
  )
}

/**
 * Fits the entity model. A rare fact may well be decisive, while one that is always there can only be a nudge. Generated
 * texts come in a second round, which leaves the common facts alone: real text must decide those.
 */
export function fitWeights(samples: readonly Sample[], prior: Schemes): Schemes {
  const real = samples.filter(({ key }) => key.coverage !== 'generated')
  const fitted = fitOnce(real, prior, (rarity, fact) =>
    fact === 'link' ? 1 : Math.max(H.least, Math.min(H.spread * rarity, H.most)),
  )
  if (real.length === samples.length) return fitted
  return fitOnce(samples, fitted, (rarity) => (rarity < H.common ? 0 : Math.min((rarity / H.r2) ** 2, H.most2)))
}
