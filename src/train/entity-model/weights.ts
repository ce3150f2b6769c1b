import type { EntityState } from '../../discourse/entity-state.ts'
import { NONE } from '../../document/document.ts'
import type { Scheme } from '../../resolve/engine.ts'
import type { LinkSettings, Ranking, Rival } from '../../resolve/entity-model.ts'
import { evidence } from '../../resolve/evidence.ts'
import { CLASS_OF_FORM, classKey, weightsByForm } from '../../resolve/weights.ts'
import { link, type Sample } from './samples.ts'
import { type Prior, SoftmaxLearner, summed } from './softmax.ts'

export type Schemes = Readonly<Partial<Record<Scheme, LinkSettings>>>

export const H = { spread: 0.02, least: 0.02, most: 9, cls: 0.2, gen: 1, partial: 0.5, margin: 1.5, rounds: 2, corp: 0.2 }
/** The second round meets the mistakes that the first one's weights make. */
/** A made-up text leaves no doubt, so its right answer should win by this much, whatever the threshold. */
const MARGIN = 'margin'

/** Adds the choices that a model meets when it follows its own links. `squares` sums those of each fact's values. */
function gather(learner: SoftmaxLearner, sample: Sample, settings: LinkSettings, squares: Map<string, number>): void {
  const { labels, key } = sample
  const counts = new Map<EntityState, Map<number, number>>()
  let counted = 0
  link(sample, settings, ({ anaphor, rivals }: Ranking) => {
    const { model, claims } = anaphor
    for (; counted < claims.index; counted++) {
      const [entity, label] = [model.entityOf(model.claims[counted])!, labels[counted]!]
      const own = counts.get(entity) ?? new Map<number, number>()
      if (label !== NONE) counts.set(entity, own.set(label, (own.get(label) ?? 0) + 1))
    }
    const label = labels[claims.index]!
    if (label === NONE && key.coverage !== 'complete') return
    // After a wrong link an entity is mixed, and stands for what most of its mentions are.
    const isRight = ({ option }: Rival): boolean => {
      const own = counts.get(option.entity)
      return !!own?.has(label) && own.get(label) === Math.max(...own.values())
    }
    const isGenerated = key.coverage === 'generated'
    const isAnaphoric = rivals.some(isRight)
    learner.add(
      `${key.coverage === 'partial' ? 'partial ' : key.isFamiliar ? 'familiar ' : ''}${key.scheme}\t${CLASS_OF_FORM[claims.form]}`,
      { complete: 1, partial: H.partial, generated: H.gen }[key.coverage],
      // Where a key is silent about an entity, it may be the right one.
      rivals.filter(({ option }) => key.coverage !== 'partial' || counts.has(option.entity)),
      (rival, note) => {
        note(MARGIN, isGenerated && (isAnaphoric ? -Number(isRight(rival)) / 3 : 1))
        evidence(anaphor, rival.option, (fact, value) => {
          if (value && !isGenerated) squares.set(fact, (squares.get(fact) ?? 0) + Number(value) ** 2)
          note(fact, value)
        })
      },
      isRight,
    )
  })
}

/**
 * Fits the entity model for all schemes at once. A weight is the prior's, plus a term that all share, one for the class
 * of mention, and one for the scheme. `trust` narrows how far they may move from the prior.
 */
export function fitWeights(samples: readonly Sample[], prior: Schemes, trust = 1): Schemes {
  let current = prior
  for (let round = 0; round < H.rounds; round++) {
    const learner = new SoftmaxLearner()
    const squares = new Map<string, number>()
    for (const sample of samples) gather(learner, sample, current[sample.key.scheme]!, squares)
    const terms = learner.fit((fact, cell): Prior => {
      if (fact === MARGIN) return { mean: H.margin, terms: {} }
      const [corpus, name] = cell.split('\t') as [string, string]
      const { weights } = prior[corpus.split(' ').at(-1) as Scheme]!
      const own = classKey(fact, name)
      // A rare fact may well be decisive, while one that is always there can only be a nudge.
      const rarity = (squares.get('link') ?? 0) / (squares.get(fact) ?? 0) || Infinity
      const variance = (fact === 'link' ? 1 : Math.max(H.least, Math.min(H.spread * rarity, H.most))) / trust
      const narrow = fact === 'link' ? variance : Math.min(variance, 1) * H.cls
      return {
        mean: weightsByForm(weights)[CLASS_OF_FORM.indexOf(name)]!.get(fact) ?? 0,
        terms: { [fact]: variance, [own]: narrow, [`${corpus}\t${fact === 'link' ? own : fact}`]: fact === 'link' ? variance : Math.min(variance, 1) * H.corp },
      }
    })
    const termsFor = (prefix: string) =>
      Object.fromEntries(
        Object.entries(terms).flatMap(([key, value]) =>
          key.startsWith(prefix) && !key.includes('\t', prefix.length) ? [[key.slice(prefix.length), value]] : [],
        ),
      )
    current = Object.fromEntries(
      Object.entries(prior).map(([scheme, own]) => [
        scheme,
        { ...own, weights: summed(own.weights, termsFor(''), termsFor(`${scheme}\t`)) },
      ]),
    )
  }
  return current
}
