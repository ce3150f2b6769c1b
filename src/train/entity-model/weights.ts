import type { EntityState } from '../../discourse/entity-state.ts'
import { NONE } from '../../document/document.ts'
import type { Scheme } from '../../resolve/engine.ts'
import type { LinkSettings, Ranking, Rival } from '../../resolve/entity-model.ts'
import { IN_CHAT } from '../../resolve/evidence/follow-ups.ts'
import { DECISIVE, evidence } from '../../resolve/evidence/index.ts'
import { CLASS_OF_FORM, classKey, factOf, type Weights, weightsByForm } from '../../resolve/weights.ts'
import { isChat, isNew, link, type Sample } from './samples.ts'
import { type Prior, SoftmaxLearner, summed } from './softmax.ts'

export type Schemes = Readonly<Partial<Record<Scheme, LinkSettings>>>

/** A made-up text leaves no doubt, so its right answer should win by this much, whatever the threshold. */
const MARGIN = 1.5
/** An option with lower log-odds is no contender, so a fact that holds mostly of such options still counts as rare. */
const CONTENDING = -2.5
/** The share of a fact's variance that one class of mention, or one corpus, has to itself. */
const OWN_SHARE = 0.2
/** These go with another fact, and left free they would fit a few examples by pulling against it. */
const CANCELLING = new Set([...DECISIVE.values()].map(({ despite }) => despite))
const CANCELLING_VARIANCE = 0.1
const NEW_FACT_VARIANCE = 1
const PARTIAL_WEIGHT = 0.5

/** Chosen by cross-validation on the chats. */
const CHAT_VARIANCE = 0.5

/** Adds the choices that a model meets when it follows its own links. `squares` sums those of each fact's values. */
function gather(learner: SoftmaxLearner, sample: Sample, settings: LinkSettings, squares: Map<string, number>): void {
  const { labels, key } = sample
  // A chat's key has all that its pronouns might stand for, and its questions are as doubtful as real ones.
  const isGenerated = key.coverage === 'generated' && !isChat(key)
  const isPartial = key.coverage === 'partial' && !isChat(key)
  const corpus = `${isPartial ? 'partial ' : ''}${key.scheme}`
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
    if ((label === NONE && key.coverage !== 'complete') || !isNew(key, claims.phrase.sentence)) return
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
        note('margin', isGenerated && (largest > 0 ? -Number(isRight(rival)) : 1))
        evidence(anaphor, rival.option, (fact, value) => {
          if (!value) return
          if (!isGenerated && rival.score > CONTENDING) squares.set(fact, (squares.get(fact) ?? 0) + Number(value) ** 2)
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
    if (fact === 'margin') return { mean: MARGIN, terms: {} }
    const [corpus, name] = cell.split('\t') as [string, string]
    const { weights } = prior[corpus.split(' ').at(-1) as Scheme]!
    const mean = weightsByForm(weights)[CLASS_OF_FORM.indexOf(name)]!.get(fact) ?? 0
    const rarity = (squares.get('link') ?? 0) / (squares.get(fact) ?? 0) || Infinity
    const variance = Math.min(varianceOf(rarity, fact), CANCELLING.has(fact) ? CANCELLING_VARIANCE : Infinity)
    if (variance === 0) return { mean, terms: {} }
    const own = classKey(fact, name)
    const narrow = fact === 'link' ? variance : Math.min(variance, 1) * OWN_SHARE
    return { mean, terms: { [fact]: variance, [own]: narrow, [`${corpus}\t${fact === 'link' ? own : fact}`]: narrow } }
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

/** Fits the facts of follow-up questions, and leaves all others as they are. */
export function fitChatWeights(chats: readonly Sample[], prior: Schemes): Schemes {
  const varianceOf = (_: number, fact: string): number => (fact.startsWith(IN_CHAT) ? CHAT_VARIANCE : 0)
  return chats.length > 0 ? fitOnce(chats, prior, varianceOf) : prior
}

/** Fits some facts anew, from their weights in `unfitted`, and leaves all others as they are. */
export function fitFacts(
  samples: readonly Sample[],
  schemes: Schemes,
  facts: readonly string[],
  unfitted: Weights,
): Schemes {
  const own = new Set(facts.flatMap((fact) => [fact, DECISIVE.get(fact)?.despite ?? fact]))
  const part = (weights: Weights, isOwn: boolean): Weights =>
    Object.fromEntries(Object.entries(weights).filter(([key]) => own.has(factOf(key)) === isOwn))
  const prior = Object.entries(schemes).map(([scheme, settings]) => [
    scheme,
    { ...settings, weights: { ...part(settings.weights, false), ...part(unfitted, true) } },
  ])
  return fitOnce(samples, Object.fromEntries(prior), (_, fact) => (own.has(fact) ? NEW_FACT_VARIANCE : 0))
}

/**
 * Fits the entity model. A rare fact may well be decisive, while one that is always there can only be a nudge. Generated
 * texts come in a second round, which leaves the common facts alone: real text must decide those. The variances
 * were chosen on the dev sets of GUM, LitBank and GAP, and on GUM's genres that nothing is trained on.
 */
export function fitWeights(samples: readonly Sample[], prior: Schemes): Schemes {
  const others = samples.filter(({ key }) => !isChat(key))
  const real = others.filter(({ key }) => key.coverage !== 'generated')
  const first = fitOnce(real, prior, (rarity, fact) => {
    if (fact.startsWith(IN_CHAT)) return 0
    return fact === 'link' ? 1 : Math.max(0.005, Math.min(0.008 * rarity, 4))
  })
  const rareOnly = (rarity: number, fact: string): number =>
    rarity < 25 || fact.startsWith(IN_CHAT) ? 0 : Math.min((rarity / 80) ** 2, 9)
  const second = real.length === others.length ? first : fitOnce(others, first, rareOnly)
  return fitChatWeights(
    samples.filter(({ key }) => isChat(key)),
    second,
  )
}
