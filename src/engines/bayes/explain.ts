import type { Decision, Factor } from '../../document/result.ts'
import { logit } from '../../learn/logistic.ts'
import type { Ratios } from './estimates.ts'
import {
  CONTAINED,
  MAX_DISTANCE,
  NO_LONGER,
  OTHER_PREPOSITION,
  SAME_HEAD,
  SAME_PREPOSITION,
  SAME_WORDS,
} from './evidence.ts'
import type { Feature } from './settings.ts'
import type { Weigher } from './weigher.ts'

const RIVALS_SHOWN = 4

/** The number of phrases in between that a distance stands for. */
export function describeDistance(distance: number): string {
  const least = 2 ** distance - 1
  if (distance === MAX_DISTANCE) return `${least} or more`
  return distance === 0 ? '0' : `${least}–${2 * least}`
}

function describeWords(match: number, features: readonly Feature[]): string {
  const head = match & SAME_HEAD ? 'same head' : 'other head'
  const words = match & CONTAINED ? 'no new words' : match & NO_LONGER ? 'new words' : 'more words'
  const wording =
    features.includes('same-words') && match & SAME_WORDS ? 'same words' : features.includes('open-class') && words
  return [features.includes('head-match') && head, wording].filter(Boolean).join(', ')
}

function describePreposition(match: number): string {
  return match & SAME_PREPOSITION ? 'same' : match & OTHER_PREPOSITION ? 'different' : 'not on both'
}

/** The factors add up to the log-odds of the normalised probability. */
export function explainAnaphoricity(weigher: Weigher, phrase: number): NonNullable<Decision['anaphoricity']> {
  const { estimates, evidence } = weigher
  const prior = logit(estimates.anaphoric)
  const head = evidence.heads[phrase]!
  const { determiner } = evidence.phrases[phrase]!
  const givenDeterminer = estimates.anaphoricGivenDeterminer(estimates.determinerId(determiner))
  const factors = [
    { name: 'head', value: head, contribution: logit(estimates.anaphoricGivenHead(head)) - prior },
    { name: 'determiner', value: determiner, contribution: logit(givenDeterminer) - prior },
  ] as const
  return {
    probability: Math.min(1, weigher.anaphoricity[phrase]!),
    factors: [
      { name: 'prior', contribution: prior },
      ...factors.filter(({ name }) => estimates.settings.features.includes(name)),
    ],
  }
}

/** With those of anaphoricity, these factors add up to the log-odds of the rival against "no antecedent". */
function factorsOf(weigher: Weigher, anaphor: number, rival: number): Factor[] {
  const { estimates, evidence, prior } = weigher
  const { features, negativeEvidence, maxClassSize } = estimates.settings
  const factors: Factor[] = [{ name: 'prior', contribution: Math.log(prior) }]
  let explained = 0
  const add = (name: string, value: string, { positive, negative }: Ratios, index: number): void => {
    const contribution = Math.log(positive[index]! / (negativeEvidence === 'none' ? 1 : negative[index]!))
    explained += contribution
    factors.push({ name, value, contribution })
  }
  const [match, pair, size, distance] = [weigher.match, weigher.pair, weigher.size, weigher.distance].map(
    (places) => places[rival]!,
  ) as [number, number, number, number]

  const words = describeWords(match, features)
  if (words) add('words', words, estimates.words, match)
  if (features.includes('determiner-pair')) {
    const [own, members] = [anaphor, weigher.member[rival]!].map((phrase) => evidence.phrases[phrase]!.determiner)
    const value = `"${own}" after "${members}" in a ${pair % 2 === 1 ? 'first' : 'later'} mention`
    add('determiners', value, estimates.determinerPairs, pair)
  }
  if (features.includes('preposition')) add('preposition', describePreposition(match), estimates.prepositions, match)
  if (features.includes('class-size')) {
    add('class size', size === maxClassSize ? `${size} or more` : String(size), estimates.sizes, size)
  }
  if (features.includes('distance')) {
    add('distance', `${describeDistance(distance >> 1)} phrases between`, estimates.distances, distance)
  }
  if (negativeEvidence === 'largest') {
    factors.push({ name: 'least like member', contribution: Math.log(weigher.odds[rival]!) - explained })
  }
  return factors
}

/** The strongest rivals of the phrase that was weighed last, best first. */
export function explainRivals(weigher: Weigher, anaphor: number): Decision<number>['rivals'] {
  return Array.from({ length: weigher.count }, (_, rival) => rival)
    .sort((a, b) => weigher.odds[b]! - weigher.odds[a]!)
    .slice(0, RIVALS_SHOWN)
    .map((rival) => ({
      antecedent: weigher.member[rival]!,
      score: weigher.posterior(anaphor, rival),
      factors: factorsOf(weigher, anaphor, rival),
    }))
}
