import { isFollowUp } from '../discourse/follow-ups.ts'
import { NONE, type ParsedDocument } from '../document/document.ts'
import { logit, sigmoid } from '../learn/logistic.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { NameWeights, Resolution } from '../resolve/engine.ts'
import type { Link } from '../resolve/loop.ts'
import { NAME_WEIGHTS_1 } from '../resolve/version-1.ts'
import { type Weights, weighed } from '../resolve/weights.ts'
import { coreFinder } from './name-core.ts'
import { partsOf, sourcesOf } from './names.ts'
import { clash, rivalsOf } from './rivals.ts'

/** What speaks for and against a name, each sign by its name. */
export type Signs = Readonly<Record<string, number | boolean>>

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

/** A link between two of an entity's members, by their positions among those. */
interface InnerLink extends Link {
  readonly index: number
}

function linksAmong({ linking }: Resolution, members: readonly number[]): InnerLink[] {
  const positions = new Map<number, number>()
  for (const member of members) positions.set(member, positions.size)
  const links: InnerLink[] = []
  for (const [member, index] of positions) {
    const link = linking.links[member]
    const antecedent = link && positions.get(link.antecedent)
    if (antecedent !== undefined) links.push({ index, antecedent, confidence: link!.confidence })
  }
  return links
}

/** The links of an entity form a tree, so one pass towards its root and one back find every route. */
function routesTo(
  links: readonly InnerLink[],
  members: readonly number[],
  isGoal: (index: number) => boolean,
): Route[] {
  const routes = members.map(
    (_, index): Route =>
      isGoal(index) ? { goal: index, product: 1, weakest: 1 } : { goal: index, product: -1, weakest: 0 },
  )
  const extend = (from: number, to: number, confidence: number): void => {
    const { goal, product, weakest } = routes[from]!
    if (product >= 0 && product * confidence > routes[to]!.product)
      routes[to] = { goal, product: product * confidence, weakest: Math.min(weakest, confidence) }
  }
  for (const { index, antecedent, confidence } of links.toReversed()) extend(index, antecedent, confidence)
  for (const { index, antecedent, confidence } of links) extend(antecedent, index, confidence)
  return routes
}

/** What the engine's scores for pairs say of a mention and the goals before it, by any way and not only by its link. */
interface Backing {
  /** The weakest pair on the best way to a goal, and the best pair with a goal itself. */
  readonly widest: number
  readonly direct: number
  /** The chance of ending at a goal, if each step goes to an antecedent in proportion to its odds. */
  readonly flow: number
  /** The latest goal, if there is one. */
  readonly latest: number | undefined
}

function backingOf({ linking, support }: Resolution, members: readonly number[], isGoal: (index: number) => boolean) {
  const backings = new Map<number, Backing>()
  let latest: number | undefined
  return members.map((member, index): Backing => {
    const link = linking.links[member]
    const pairs = support?.[member]?.length ? support[member] : link ? [link] : []
    let [widest, direct, flow, total] = [0, 0, 0, Number.MIN_VALUE]
    for (const { antecedent, confidence } of pairs) {
      const earlier = backings.get(antecedent)
      const share = confidence / (1.001 - confidence)
      widest = Math.max(widest, Math.min(confidence, earlier?.widest ?? 0))
      if (earlier?.direct === Infinity) direct = Math.max(direct, confidence)
      flow += share * (earlier?.flow ?? 0)
      total += share
    }
    const own = { widest, direct, flow: (flow / total) * (link?.confidence ?? 0), latest }
    if (isGoal(index)) latest = index
    backings.set(member, latest === index ? { widest: 1, direct: Infinity, flow: 1, latest } : own)
    return backings.get(member)!
  })
}

/**
 * For each of an entity's `members`, what it could be called: first the entity's name, and then, for a pronoun, the
 * other wording that it is most surely linked to. One that spells the name itself has none.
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
  if (sources.every((source, index) => source === index)) return members.map(() => [])
  const parts = name.isName ? partsOf(document, name) : []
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
  /** "His sister" in "his sister Ann" or "his sister is Ann" is as sure as the name, whatever their link's confidence. */
  function leadsToName(index: number): boolean {
    if (!name.isName || sources[index + 1] !== index + 1 || !cores[index]) return false
    const [{ end }, { start }] = [mentions[index]!, mentions[index + 1]!]
    return start === end || (start === end + 1 && /^(?:,|is|was)$/.test(words[end]!.form))
  }
  const spells = (index: number): boolean => sources[index] === index || leadsToName(index)
  const alike = members.map((_, index) => isAlike(index) || leadsToName(index))
  const links = linksAmong(resolution, members)
  const toSource = routesTo(links, members, hasKnown ? isKnown : spells)
  const toAlike = hasKnown ? toSource : routesTo(links, members, (index) => alike[index]!)
  const toWording = routesTo(links, members, (index) => cores[index] !== undefined)

  const alikeBacking = backingOf(resolution, members, hasKnown ? isKnown : (index) => alike[index]!)
  const wordingBacking = backingOf(resolution, members, (index) => cores[index] !== undefined)
  const families = mentions.map(({ kind, head }) => (kind === 'pronoun' ? pronounOf(words[head]!.form)?.family : ''))
  const uses = new Map<string | undefined, number>()
  for (const family of families) uses.set(family, (uses.get(family) ?? 0) + 1)
  const pronouns = members.length - (uses.get('') ?? 0)
  const worded = [...cores.keys()].filter((index) => cores[index]?.isName === name.isName)
  const unlike = hasKnown ? 0 : worded.filter((index) => !alike[index]).length / worded.length

  let rivalsOnTheWay = 0

  return mentions.map((mention, index) => {
    if (sources[index] === index) {
      rivalsOnTheWay = 0
      return []
    }
    const family = families[index]
    const rivals = rivalsOf(document, resolution, members[index]!)
    const previous = mentions[index - 1] ?? mention
    rivalsOnTheWay = cores[index] ? 0 : rivalsOnTheWay + rivals.nearer
    const isGendered = family === 'he' || family === 'she'
    function candidate(source: number, direct: Route, like: Route, backing: Backing): Candidate {
      const { start, head, number, gender, type, coordinated } = mentions[source]!
      const isOwn = source === sources[index]
      const distance = mention.sentence - mentions[backing.latest ?? source]!.sentence
      const signs = {
        bias: 1,
        'weakest link': odds(direct.weakest),
        'weakest link to a like name': odds(like.weakest),
        'links to a like name': odds(like.product),
        'he or she': isGendered,
        it: family === 'it',
        'is a name': mention.kind === 'name',
        'source is a name': cores[source]!.isName || hasKnown,
        'source is a modifier': words[head]!.deprel === 'compound',
        'source is another wording': !isOwn,
        disagreement: clash(mention.number, number) || (isGendered && clash(mention.gender, gender)),

        'own link': odds(resolution.linking.links[members[index]!]?.confidence ?? 0.5),
        'weakest pair': odds(backing.widest) / 2,
        'pair with a like name': Math.min(backing.direct, 1),
        'flow to a like name': odds(backing.flow),
        'name comes later': backing.latest === undefined,
        'sentences from a like name': Math.log1p(Math.min(Math.abs(distance), 50)),
        'unlike wordings': isOwn && unlike,
        'other pronouns': !!family && 1 - uses.get(family)! / pronouns,
        'entity size': Math.log(Math.min(members.length, 30)) / 2,
        'he or she, named': isGendered && cores[source]!.isName,
        'he or she, but no person': isGendered && type !== 'person' && type !== 'animal',
        'source is doubtful': !!resolution.doubtful?.has(members[source]!),
        'source is a coordination': coordinated,
        'source is indefinite': /^(?:an?|some|any)$/i.test(words[start]!.form),
        'source is long': mentions[source]!.end - start > 6,
        'source is abstract': type === 'abstract' || type === 'event',
        'no rival': !!family && rivals.nearby === 0,
        'rivals nearby': Math.log1p(rivals.nearby),
        'nearer rivals': Math.log1p(rivals.nearer),
        'rivals on the way': Math.log1p(Math.min(rivalsOnTheWay, 10)),
        'rival is a subject': rivals.isSubject,
        'follows another person': rivals.followsOtherPerson,
        'follows a subject': words[previous.head]!.deprel.startsWith('nsubj'),
        'source is a subject': words[head]!.deprel.startsWith('nsubj'),
        'sentences from the last mention': Math.log1p(Math.min(mention.sentence - previous.sentence, 10)),
        'is a possessor': words[mention.head]!.deprel === 'nmod:poss',
      }
      return { source, signs }
    }
    const own = candidate(sources[index]!, toSource[index]!, toAlike[index]!, alikeBacking[index]!)
    const nearest = toWording[index]!
    const hasOther = family && mention.person === 3 && !hasKnown && !spells(nearest.goal)
    return hasOther ? [own, candidate(nearest.goal, nearest, nearest, wordingBacking[index]!)] : [own]
  })
}

/**
 * Third-person pronouns, "I" and "you", and all other mentions go wrong in different ways. So do a follow-up's pronouns:
 * in running text a distant name is a doubtful one, but a chat's topic may be far back.
 */
export function modelFor(document: ParsedDocument, { kind, head, person, sentence }: Phrase): keyof NameWeights {
  const family = kind === 'pronoun' ? pronounOf(document.words[head]!.form)?.family : undefined
  if (!family || family === 'we') return 'phrase'
  if (person !== 3) return 'participant'
  return isFollowUp(document, sentence) ? 'followUp' : 'pronoun'
}

/** Without weights of its own, a follow-up's name is as sure as the weakest link on the way to it. */
export const weightsFor = (model: keyof NameWeights, weights: NameWeights = NAME_WEIGHTS_1): Weights =>
  weights[model] ?? { 'weakest link to a like name': 1 }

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
    if (candidates.length === 0) return { source: index, confidence: 1 }
    const member = members[index]!
    const isKnown = (resolution.known?.[member] ?? NONE) !== NONE
    const weights = weightsFor(modelFor(document, resolution.phrases[member]!), resolution.nameWeights)
    return choose(
      candidates.map(({ source, signs }) => ({ source, confidence: isKnown ? 1 : sigmoid(weighed(signs, weights)) })),
    )
  })
}
