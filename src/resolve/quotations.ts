import { contextOf } from '../discourse/context.ts'
import { kinOf } from '../discourse/name-titles.ts'
import { speechesOf, VOCATIVE } from '../discourse/speech.ts'
import { NONE, type ParsedDocument, type Span } from '../document/document.ts'
import type { Steps } from '../document/steps.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { findQuotations, hasQuotations } from '../text/quotations.ts'
import { type Attribution, attribute, isHeOrShe, likeliest, pronounTagOf, spokenQuotations } from './attribution.ts'
import { ATTRIBUTION_WEIGHTS } from './attribution-weights.ts'
import type { Resolution } from './engine.ts'
import { type Move, withMoves } from './moves.ts'
import { NARRATOR_CONFIDENCE, narratorMoves } from './narrator.ts'

/** Below this a speaker or an addressee is too doubtful to report. */
const LEAST_REPORTED = 0.25
/** Below this the engine's own link for an "I" or a "you" is the better guess. */
const LEAST_MOVED = 0.4
/** Without paragraphs, turns are only guessed. */
const LEAST_MOVED_UNDIVIDED = 0.8

const SURE = 0.7
/** A speaker's "he" is not the speaker, but who it is instead is a guess, from so many mentions back. */
const OTHER_CONFIDENCE = 0.5
const OTHER_REACH = 80

const hasMarks = (words: ParsedDocument['words'], { start, end }: Span): boolean =>
  words.slice(start + 1, end).some(({ form }) => /^(?:["“‘`']|``)$/.test(form))

/** The words of the quotations inside a quotation, whose "I" is somebody else. */
function nestedIn(document: ParsedDocument, { start, end }: Span): Span[] {
  if (!hasMarks(document.words, { start, end: end - 1 })) return []
  const inner = { ...document, words: document.words.slice(start + 1, end - 1) }
  return findQuotations({ ...inner, sentences: [{ start: 0, end: inner.words.length, paragraph: 0 }] }).map((span) => ({
    start: span.start + start + 1,
    end: span.end + start + 1,
  }))
}

/** The entity last mentioned with the gender of a "he" or "she", but for the two who are talking. */
function thirdParty({ phrases, linking }: Resolution, mention: number, talking: readonly number[]): number {
  for (let at = mention - 1; at >= Math.max(mention - OTHER_REACH, 0); at--) {
    const [{ gender, person }, entity] = [phrases[at]!, linking.entityOf[at]!]
    if (person === 3 && gender === phrases[mention]!.gender && !talking.includes(entity)) return entity
  }
  return NONE
}

/** Gives "I" and the tag's "he" or "she" to the speaker, and "you" and forms of address such as "my dear" to the addressee. */
function movesFor(document: ParsedDocument, resolution: Resolution, attribution: Attribution, least: number): Move[] {
  const { phrases, linking, known } = resolution
  const { speech, speaker, addressee } = attribution
  const { words } = document
  const nested = nestedIn(document, speech)
  const called = new Set(speech.cues.flatMap(([mention, fact]) => (fact === VOCATIVE ? [mention] : [])))
  const [speaking, hearing] = [likeliest(speaker), likeliest(addressee)]
  const moves: Move[] = []
  const tag = pronounTagOf(phrases, speech)
  if (tag !== undefined && (known?.[tag] ?? NONE) === NONE && speaking[1] > least) {
    const fits = linking.entities[speaking[0]]!.slice(0, 50).some(
      (mention) => phrases[mention]!.gender === phrases[tag]!.gender,
    )
    if (fits) moves.push({ mention: tag, entity: speaking[0], confidence: speaking[1] })
  }
  for (let mention = speech.mentions.start; mention < speech.mentions.end; mention++) {
    const { kind, head, coordinated } = phrases[mention]!
    if (
      coordinated ||
      (known?.[mention] ?? NONE) !== NONE ||
      nested.some(({ start, end }) => head >= start && head < end)
    )
      continue
    const { form } = words[head]!
    const family = kind === 'pronoun' ? pronounOf(form)?.family : undefined
    const isOwn = isHeOrShe(phrases[mention]) && linking.entityOf[mention] === speaking[0] && speaking[1] > SURE
    const other = isOwn ? thirdParty(resolution, mention, [speaking[0], hearing[0]]) : NONE
    if (other !== NONE && OTHER_CONFIDENCE > least) moves.push({ mention, entity: other, confidence: OTHER_CONFIDENCE })
    const isSeveral = form === 'yourselves' || /^(?:all|both|two|three|guys|people)$/.test(words[head + 1]?.form ?? '')
    const isHearer = family
      ? family === 'you' && !isSeveral
      : kind === 'nominal' && called.has(mention) && phrases[mention]!.number !== 'plural'
    if (family !== 'i' && (!isHearer || hearing[0] === speaking[0])) continue
    const [entity, confidence] = family === 'i' ? speaking : hearing
    if (confidence > least) moves.push({ mention, entity, confidence })
  }
  return moves
}

/**
 * Parts one speaker's "my sister" from another's, with the mentions that lead back to it. Brothers do have one father,
 * so an entity that has a name stays whole.
 */
function relativeSplits(
  { words }: ParsedDocument,
  resolution: Resolution,
  attributions: readonly Attribution[],
): Move[] {
  const { phrases, linking, known } = resolution
  const isNameless = (entity: number): boolean =>
    linking.entities[entity]!.every(
      (mention) => phrases[mention]!.kind !== 'name' && (known?.[mention] ?? NONE) === NONE,
    )
  /** For each entity and kind of relative, the entity that each speaker's one is. */
  const relatives = new Map<string, Map<number, number>>()
  const moves = new Map<number, Move>()
  let fresh = linking.entities.length
  for (const { speech, speaker: belief } of attributions) {
    const [speaker, confidence] = likeliest(belief)
    for (let mention = speech.mentions.start; mention < speech.mentions.end && confidence > SURE; mention++) {
      const [{ start, head, kind }, own] = [phrases[mention]!, linking.entityOf[mention]!]
      const kin = kind === 'nominal' && /^my$/i.test(words[start]!.form) && kinOf(words[head]!.form.toLowerCase())
      if (!kin || !isNameless(own)) continue
      const owners = relatives.get(`${own} ${kin.word}`) ?? new Map([[speaker, own]])
      relatives.set(`${own} ${kin.word}`, owners)
      if (!owners.has(speaker)) owners.set(speaker, fresh++)
      moves.set(mention, { mention, entity: owners.get(speaker)!, confidence })
    }
  }
  linking.links.forEach((link, mention) => {
    const above = link && moves.get(link.antecedent)
    if (above && !moves.has(mention) && phrases[mention]!.person === 3)
      moves.set(mention, { ...above, mention, keepsLink: true })
  })
  return [...moves.values()]
}

/**
 * Adds the quotations that are speech to what an engine has found, with their speakers and addressees. Those are chosen
 * among whole entities, and a speaker is often named only after speaking, so this follows the linking. It then moves
 * each quoted "I" and "you" about which it is surer than `threshold`.
 */
export function* withQuotations(document: ParsedDocument, linked: Resolution, threshold = 0): Steps<Resolution> {
  if (!hasQuotations(document)) return linked
  const context = contextOf(document)
  const speeches = speechesOf(context, linked.phrases, spokenQuotations(context, ATTRIBUTION_WEIGHTS))
  const resolution =
    threshold < NARRATOR_CONFIDENCE ? withMoves(linked, narratorMoves(document, linked, speeches)) : linked
  const { phrases, linking } = resolution
  const attributions = yield* attribute({ phrases, entityOf: linking.entityOf }, speeches, ATTRIBUTION_WEIGHTS)
  const reported = ([entity, probability]: [number, number]): number => (probability < LEAST_REPORTED ? NONE : entity)
  const quotations = attributions.map(({ speech: { start, end }, speaker, addressee }) => {
    const best = likeliest(speaker)
    const own = reported(best)
    const other = reported(likeliest(addressee))
    return { start, end, speaker: own, addressee: other === own ? NONE : other, confidence: own === NONE ? 0 : best[1] }
  })
  const least = Math.max(threshold, document.sentences.at(-1)!.paragraph > 0 ? LEAST_MOVED : LEAST_MOVED_UNDIVIDED)
  const moves = attributions.flatMap((each) => movesFor(document, resolution, each, least))
  return withMoves(
    { ...resolution, quotations },
    threshold < 1 ? moves.concat(relativeSplits(document, resolution, attributions)) : moves,
  )
}
