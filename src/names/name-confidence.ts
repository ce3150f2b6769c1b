import { NONE, type ParsedDocument } from '../document/document.ts'
import { logit, sigmoid } from '../learn/logistic.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { Resolution } from '../resolve/engine.ts'
import { coreFinder } from './name-core.ts'
import { NAME_WEIGHTS } from './name-weights.ts'
import { partsOf, sourcesOf } from './names.ts'

/** What speaks for and against a name, each sign by its name. */
export type Signs = Readonly<Record<string, number>>

/** A mention whose words could replace another. */
export interface Candidate {
  readonly source: number
  readonly signs: Signs
}

/** The surest chain of links from a mention to any of some others. */
interface Route {
  readonly goal: number
  /** The product of its links' confidences. */
  readonly product: number
  readonly weakest: number
}

const DOUBTFUL = 0.7
const CLEAR_LEAD = 0.05

const odds = (probability: number): number => logit(Math.min(Math.max(probability, 0.01), 0.99))

/** The links of an entity form a tree, so one pass towards its root and one back find every route. */
function routesTo({ linking }: Resolution, members: readonly number[], isGoal: (index: number) => boolean): Route[] {
  const positions = new Map(members.map((member, index) => [member, index]))
  const routes = members.map(
    (_, index): Route =>
      isGoal(index) ? { goal: index, product: 1, weakest: 1 } : { goal: index, product: -1, weakest: 0 },
  )
  const links = members.flatMap((member, index) => {
    const link = linking.links[member]
    const antecedent = link && positions.get(link.antecedent)
    return antecedent === undefined ? [] : [{ index, antecedent, confidence: link!.confidence }]
  })
  const extend = (from: number, to: number, confidence: number): void => {
    const { goal, product, weakest } = routes[from]!
    if (product >= 0 && product * confidence > routes[to]!.product)
      routes[to] = { goal, product: product * confidence, weakest: Math.min(weakest, confidence) }
  }
  for (const { index, antecedent, confidence } of links.toReversed()) extend(index, antecedent, confidence)
  for (const { index, antecedent, confidence } of links) extend(antecedent, index, confidence)
  return routes
}

const clash = (a: string, b: string): boolean => a !== b && a !== 'unknown' && b !== 'unknown'

/**
 * For each of an entity's `members`, what it could be called: first the entity's name, and then, for a pronoun, the
 * other wording that it is most surely linked to.
 */
export function nameCandidates(
  document: ParsedDocument,
  resolution: Resolution,
  members: readonly number[],
  named: number,
): Candidate[][] {
  const { words } = document
  const mentions = members.map((member) => resolution.phrases[member]!)
  const cores = mentions.map(coreFinder(document, mentions))
  const name = cores[named]!
  const sources = sourcesOf(document, mentions, { mention: named, span: name })
  const parts = partsOf(document, name)
  const noun = ({ head }: Phrase): string => (words[head]!.lemma ?? words[head]!.form).toLowerCase()
  const isKnown = (index: number): boolean => (resolution.known?.[members[index]!] ?? NONE) !== NONE
  const hasKnown = members.some((_, index) => isKnown(index))
  /** "Curie" vouches for "Marie Curie", and "the dress" for "a yellow dress". */
  const isAlike = (index: number): boolean => {
    const core = cores[index]
    if (core?.isName !== name.isName) return false
    return name.isName
      ? partsOf(document, core).every((part) => parts.includes(part))
      : noun(mentions[index]!) === noun(mentions[named]!)
  }
  const toSource = routesTo(resolution, members, hasKnown ? isKnown : (index) => sources[index] === index)
  const toAlike = hasKnown ? toSource : routesTo(resolution, members, isAlike)
  const toWording = routesTo(resolution, members, (index) => cores[index] !== undefined)

  return mentions.map((mention, index) => {
    const family = mention.kind === 'pronoun' ? pronounOf(words[mention.head]!.form)?.family : undefined
    const isGendered = family === 'he' || family === 'she'
    function candidate(source: number, direct: Route, alike: Route): Candidate {
      const { head, number, gender } = mentions[source]!
      const signs = {
        'weakest link': odds(direct.weakest),
        'links to a like name': odds(alike.product),
        'he or she': isGendered,
        it: family === 'it',

        'is a name': mention.kind === 'name',
        'source is a name': cores[source]!.isName || hasKnown,
        'source is a modifier': words[head]!.deprel === 'compound',
        'source is another wording': source !== sources[index],
        disagreement: clash(mention.number, number) || (isGendered && clash(mention.gender, gender)),
      }
      return { source, signs: Object.fromEntries(Object.entries(signs).map(([sign, value]) => [sign, Number(value)])) }
    }
    const own = candidate(sources[index]!, toSource[index]!, toAlike[index]!)
    const nearest = toWording[index]!
    const hasOther = family && mention.person === 3 && !hasKnown && sources[nearest.goal] !== nearest.goal
    return hasOther ? [own, candidate(nearest.goal, nearest, nearest)] : [own]
  })
}

/** Third-person pronouns, "I" and "you", and all other mentions go wrong in different ways. */
export function modelFor({ words }: ParsedDocument, { kind, head, person }: Phrase): keyof typeof NAME_WEIGHTS {
  const family = kind === 'pronoun' ? pronounOf(words[head]!.form)?.family : undefined
  if (!family || family === 'we') return 'phrase'
  return person === 3 ? 'pronoun' : 'participant'
}

/** The entity's name, unless it is in doubt and another wording is clearly surer. */
export function choose<T extends { readonly confidence: number }>([own, other]: readonly T[]): T {
  return other && own!.confidence < DOUBTFUL && other.confidence > own!.confidence + CLEAR_LEAD ? other : own!
}

/**
 * For each of an entity's `members`, the member to take a name from and the probability that both refer to one thing.
 * One wrong merge misnames a whole chain, so this weighs every link on the way to the name, and how well it suits.
 */
export function nameConfidences(
  document: ParsedDocument,
  resolution: Resolution,
  members: readonly number[],
  named: number,
): { source: number; confidence: number }[] {
  if (members.length === 1) return [{ source: 0, confidence: 1 }]
  return nameCandidates(document, resolution, members, named).map((candidates, index) => {
    const member = members[index]!
    const isKnown = (resolution.known?.[member] ?? NONE) !== NONE
    const { bias, ...weights } = NAME_WEIGHTS[modelFor(document, resolution.phrases[member]!)]
    const logOdds = (signs: Signs): number =>
      Object.entries(weights).reduce((sum, [sign, weight]) => sum + weight * signs[sign]!, bias)
    return choose(
      candidates.map(({ source, signs }) => ({ source, confidence: isKnown ? 1 : sigmoid(logOdds(signs)) })),
    )
  })
}
