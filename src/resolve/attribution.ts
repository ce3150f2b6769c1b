import type { DocumentContext } from '../discourse/context.ts'
import { type Speech, signsOfSpeech, TAGS, VOCATIVE } from '../discourse/speech.ts'
import { indexAt, NONE, type Span } from '../document/document.ts'
import type { Steps } from '../document/steps.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { findQuotations } from '../text/quotations.ts'
import { type Weights, weighed } from './weights.ts'

export type Facts = Record<string, number | boolean>

/** Log-odds by the name of a fact: that a quotation is speech, and that an entity is its speaker or its addressee. */
export interface AttributionWeights {
  readonly speech: Weights
  readonly speaker: Weights
  readonly addressee: Weights
}

/** The probability of each entity. What is missing from 1 is that of someone who is not mentioned. */
export type Belief = ReadonlyMap<number, number>

export interface Attribution {
  readonly speech: Speech
  readonly speaker: Belief
  readonly addressee: Belief
}

/** A document's mentions, and the entity of each. */
export interface Cast {
  readonly phrases: readonly Phrase[]
  readonly entityOf: ArrayLike<number>
}

/** Sees each choice that is made: the facts of each candidate entity. */
export type ChoiceListener = (
  role: 'speaker' | 'addressee',
  speech: number,
  options: ReadonlyMap<number, Facts>,
) => void

/** What the whole document says of an entity. */
interface Traits {
  mentions: number
  narrated: number
  asNarrator: number
  personal: number
  plural: number
  feminine: number
  masculine: number
  pronouns: number
  tags: number
  isNamed: boolean
}

/** The quotations of one paragraph, or of several if the speech runs on. */
interface Turn {
  readonly speeches: number[]
  /** How many words of narration, in paragraphs of their own, come before it. */
  readonly gap: number
}

const NOBODY: Belief = new Map()
/** In words, how far back and ahead the narration offers candidates. */
const BEHIND = 700
const AHEAD = 120
const TURNS_BACK = 8
const TURNS_AHEAD = 6
const LONG_GAP = 120

/** The quotations that are speech, and not titles, terms or scare quotes. */
export function spokenQuotations(context: DocumentContext, { speech }: AttributionWeights): Span[] {
  return findQuotations(context.document, true).filter((span) => weighed(signsOfSpeech(context, span), speech) > 0)
}

export function likeliest(belief: Belief): [entity: number, probability: number] {
  let best: [number, number] = [NONE, 0]
  for (const entry of belief) if (entry[1] > best[1]) best = entry
  return best
}

function traitsOf({ phrases, entityOf }: Cast, speeches: readonly Speech[]): Traits[] {
  const all: Traits[] = []
  phrases.forEach(({ head, kind, type, gender, number, person }, mention) => {
    const traits = all[entityOf[mention]!] ?? {
      mentions: 0,
      narrated: 0,
      asNarrator: 0,
      personal: 0,
      plural: 0,
      feminine: 0,
      masculine: 0,
      pronouns: 0,
      tags: 0,
      isNamed: false,
    }
    all[entityOf[mention]!] = traits
    const isNarrated = indexAt(speeches, head) === NONE
    traits.mentions++
    traits.narrated += Number(isNarrated)
    traits.asNarrator += Number(isNarrated && person === 1 && number === 'singular')
    traits.personal += Number(type === 'person' || gender === 'feminine' || gender === 'masculine')
    traits.plural += Number(number === 'plural')
    if (gender === 'feminine' || gender === 'masculine') traits[gender]++
    traits.pronouns += Number(kind === 'pronoun' && person === 3)
    traits.isNamed ||= kind === 'name'
  })
  for (const { cues } of speeches)
    for (const [mention, fact] of cues) all[entityOf[mention]!]!.tags += Number(TAGS.has(fact))
  return all
}

/** The "he" or "she" of a quotation's tag. */
export function pronounTagOf(phrases: readonly Phrase[], { cues }: Speech): number | undefined {
  const [mention = NONE] = cues.find(([, fact]) => TAGS.has(fact)) ?? []
  return isHeOrShe(phrases[mention]) ? mention : undefined
}

export const isHeOrShe = (phrase: Phrase | undefined): boolean =>
  phrase?.kind === 'pronoun' && phrase.person === 3 && (phrase.gender === 'feminine' || phrase.gender === 'masculine')

function turnsOf(speeches: readonly Speech[]): Turn[] {
  const turns: Turn[] = []
  speeches.forEach(({ start, paragraph }, index) => {
    const previous = speeches[index - 1]
    if (previous?.paragraph === paragraph || (previous?.runsOn && previous.end === start))
      turns.at(-1)!.speeches.push(index)
    else
      turns.push({
        speeches: [index],
        gap: previous?.paragraph === paragraph - 1 ? 0 : start - (previous?.end ?? -Infinity),
      })
  })
  return turns
}

/**
 * Finds who speaks each quotation and to whom, each by a softmax over the entities nearby. Speakers are chosen from left
 * to right, given what is believed of the earlier ones and the tags of the later; addressees, given all the speakers.
 */
export function* attribute(
  cast: Cast,
  speeches: readonly Speech[],
  weights: AttributionWeights,
  onChoice?: ChoiceListener,
): Steps<Attribution[]> {
  const { phrases, entityOf } = cast
  const traits = traitsOf(cast, speeches)
  const turns = turnsOf(speeches)
  const speakers: Belief[] = []
  const addressees: Belief[] = []

  /** The entities that some cues point to. */
  const cued = (indices: readonly number[] = [], isWanted: (fact: string) => boolean): Belief =>
    new Map(
      indices.flatMap((index) =>
        speeches[index]!.cues.flatMap(([mention, fact]) => (isWanted(fact) ? [[entityOf[mention]!, 1] as const] : [])),
      ),
    )
  const tagged = turns.map((turn) => cued(turn.speeches, (fact) => TAGS.has(fact)))
  const called = turns.map((turn) => cued(turn.speeches, (fact) => fact === VOCATIVE || fact === 'spoken to'))
  const lastOf = (beliefs: readonly Belief[], turn: number): Belief =>
    beliefs[turns[turn]?.speeches.at(-1) ?? NONE] ?? NOBODY

  /** The facts of each candidate, beginning with those that need no other quotation. */
  function optionsFor(index: number) {
    const { start, end, mentions, cues } = speeches[index]!
    const options = new Map<number, Facts>()
    function factsOf(entity: number): Facts | undefined {
      const { mentions: count, narrated, asNarrator, personal, plural, tags, isNamed } = traits[entity]!
      // A loose "I", "you" or "sir" of some quotation stands for nobody else.
      if (narrated === 0 && !isNamed) return undefined
      const facts = options.get(entity) ?? {
        bias: 1,
        person: personal / count,
        plural: plural / count,
        named: isNamed,
        narrator: asNarrator * 2 > narrated,
        'only spoken of': narrated === 0,
        'has tags': tags > 0,
        tags: Math.log1p(Math.min(tags, 8)),
      }
      options.set(entity, facts)
      return facts
    }
    function note(belief: Belief, fact: string, scale = 1): void {
      for (const [entity, probability] of belief) {
        const facts = probability > 0.02 ? factsOf(entity) : undefined
        if (facts) facts[fact] = Math.max(Number(facts[fact] ?? 0), probability * scale)
      }
    }
    function noteNarrated(mention: number, distance: number, side: string): void {
      const [{ head, person }, entity] = [phrases[mention]!, entityOf[mention]!]
      const { personal, tags } = traits[entity]!
      const facts = (personal > 0 || tags > 0) && person !== 2 && indexAt(speeches, head) === NONE && factsOf(entity)
      if (!facts) return
      facts[`narrated ${side}`] ??= 1 - Math.log1p(distance) / Math.log(2 * BEHIND)
      facts['narrated often'] = Math.log(Math.exp(Number(facts['narrated often'] ?? 0)) + Math.exp(-distance / 250))
    }
    for (let at = mentions.start - 1; at >= 0 && start - phrases[at]!.head < BEHIND; at--)
      noteNarrated(at, Math.max(start - phrases[at]!.head, 0), 'before')
    for (let at = mentions.end; at < phrases.length && phrases[at]!.head - end < AHEAD; at++)
      noteNarrated(at, phrases[at]!.head - end, 'after')
    for (const [mention, fact] of cues) {
      const entity = entityOf[mention]!
      if (fact !== 'spoken of' || options.has(entity) || traits[entity]!.tags > 0) note(new Map([[entity, 1]]), fact)
    }
    return { options, note }
  }

  function choose(role: 'speaker' | 'addressee', index: number, options: ReadonlyMap<number, Facts>): Belief {
    onChoice?.(role, index, options)
    const odds = [...options].map(([entity, facts]) => [entity, Math.exp(weighed(facts, weights[role]))] as const)
    const total = odds.reduce((sum, [, own]) => sum + own, 1)
    return new Map(odds.map(([entity, own]) => [entity, own / total] as const).filter(([, share]) => share > 0.01))
  }

  /** How surely two turns next to each other are parts of one exchange. */
  const bond = (turn: number): number => {
    const gap = turns[turn]?.gap ?? Infinity
    return gap === 0 ? 1 : 0.7 / (1 + gap / LONG_GAP)
  }

  /** The latest speaker, going one way from a turn, who is not `own`; weakened by the narration on the way. */
  function otherThan(own: Belief, turn: number, step: 1 | -1): Belief {
    const belief = new Map<number, number>()
    let left = 1
    for (let at = turn + step; Math.abs(at - turn) < TURNS_BACK && turns[at] && left > 0.05; at += step) {
      left *= Math.sqrt(bond(step > 0 ? at : at + 1))
      let taken = 0
      for (const [entity, probability] of lastOf(speakers, at)) {
        const share = left * probability * (1 - (own.get(entity) ?? 0))
        belief.set(entity, (belief.get(entity) ?? 0) + share)
        taken += share
      }
      left -= taken
    }
    return belief
  }

  for (const [turn, { speeches: own, gap }] of turns.entries()) {
    yield turn / turns.length / 2
    // In a dialogue speakers take turns. In news one goes on until another is introduced.
    const nearby = turns.slice(Math.max(turn - 4, 0), turn + 5)
    const addressed = nearby.filter((each) => each.speeches.some((index) => speeches[index]!.isAddressed))
    const dialogue = Math.min(1, (3 * addressed.length) / nearby.length)
    own.forEach((index, place) => {
      const { options, note } = optionsFor(index)
      const others = own.slice(Math.max(place - 3, 0), place + 4).filter((other) => other !== index)
      const later = others.filter((other) => other > index)
      note(
        cued(later, (fact) => TAGS.has(fact)),
        'tagged later in the paragraph',
      )
      note(
        cued(later, (fact) => fact === 'acts between' || fact === 'acts before' || fact === 'leads in'),
        'acts later in the paragraph',
      )
      note(
        cued(others, (fact) => fact === VOCATIVE),
        'called in the paragraph',
      )
      const last = lastOf(speakers, turn - 1)
      if (place > 0) {
        const between = speeches[index]!.start - speeches[index - 1]!.end
        note(speakers[index - 1]!, between < 20 ? 'goes on' : 'goes on later')
      } else {
        note(last, gap === 0 ? 'spoke the last paragraph' : 'spoke before the narration', dialogue)
        note(last, gap === 0 ? 'gave the last statement' : 'gave an earlier statement', 1 - dialogue)
        note(otherThan(last, turn - 1, -1), gap === 0 ? 'is next in turn' : 'is next in turn after narration', dialogue)
        note(called[turn - 1] ?? NOBODY, 'was called', bond(turn))
        note(lastOf(speakers, turn - 2), 'spoke two turns ago', bond(turn) * bond(turn - 1) * dialogue)
      }
      for (let back = 1; back <= TURNS_BACK; back++) note(lastOf(speakers, turn - back), 'spoke lately', 0.85 ** back)
      note(called[turn + 1] ?? NOBODY, 'is called in reply', bond(turn + 1))
      if (turns[turn + 1]?.gap === 0) note(tagged[turn + 1]!, 'gives the next statement', 1 - dialogue)
      let strength = dialogue
      for (let at = turn + 1; at <= turn + TURNS_AHEAD && turns[at]; at++) {
        strength *= bond(at)
        const isOwn = (at - turn) % 2 === 0
        const fact = isOwn
          ? 'tagged in a like turn'
          : at === turn + 1
            ? 'tagged in the reply'
            : 'tagged in an unlike turn'
        note(tagged[at]!, fact, strength)
        if (at > turn + 1 && !isOwn) note(called[at]!, 'called in an unlike turn', strength)
        strength *= 0.85
      }
      for (const [mention, fact] of speeches[index]!.cues)
        if (TAGS.has(fact) && phrases[mention]!.kind === 'name')
          note(new Map([[entityOf[mention]!, 1]]), 'tagged by name')
      const tag = pronounTagOf(phrases, speeches[index]!)
      if (tag !== undefined) {
        // The engine may have linked it wrongly, so the turns can outweigh its link, but not its gender.
        const gender = phrases[tag]!.gender as 'feminine' | 'masculine'
        note(new Map([[entityOf[tag]!, 1]]), 'tagged as he or she')
        for (const [entity, facts] of options) {
          const { feminine, masculine, [gender]: fitting, pronouns, mentions } = traits[entity]!
          facts['has the gender of the tag'] = fitting / (feminine + masculine + 0.5)
          facts['is only he or she'] = pronouns === mentions
        }
      }
      const goesOn = place > 0 && speeches[index - 1]!.runsOn && cued([index], (fact) => TAGS.has(fact)).size === 0
      speakers.push(goesOn ? speakers[index - 1]! : choose('speaker', index, options))
    })
  }

  for (const [turn, { speeches: own }] of turns.entries()) {
    yield (1 + turn / turns.length) / 2
    own.forEach((index, place) => {
      const { options, note } = optionsFor(index)
      const speaker = speakers[index]!
      const isSame = (other: Belief): number =>
        [...speaker].reduce((sum, [entity, probability]) => sum + probability * (other.get(entity) ?? 0), 0)
      note(speaker, 'speaks')
      note(called[turn]!, 'called in the paragraph')
      note(otherThan(speaker, turn, -1), 'spoke before')
      note(otherThan(speaker, turn, 1), 'speaks next')
      note(lastOf(speakers, turn - 1), 'has just spoken', bond(turn))
      note(speakers[turns[turn + 1]?.speeches[0] ?? NONE] ?? NOBODY, 'replies', bond(turn + 1))
      if (place > 0) note(addressees[index - 1]!, 'is still addressed', isSame(speakers[index - 1]!))
      for (let back = 1; back <= 4; back++)
        note(
          lastOf(addressees, turn - back),
          'was addressed by the speaker',
          isSame(lastOf(speakers, turn - back)) * 0.9 ** back,
        )
      addressees.push(choose('addressee', index, options))
    })
  }
  return speeches.map((speech, index) => ({ speech, speaker: speakers[index]!, addressee: addressees[index]! }))
}
