// A story told in the first person has one narrator, whose name is heard only when others speak to them. An engine sees
// too little at once to know either, and the narrator says much of what is said.
import { type Speech, TAGS, VOCATIVE } from '../discourse/speech.ts'
import { firstEndingAfter, indexAt, NONE, type ParsedDocument, textOf } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { Resolution } from './engine.ts'
import type { Move } from './moves.ts'

/** Not fitted: no corpus that may be trained on is long enough to show these moves. */
export const NARRATOR_CONFIDENCE = 0.8
/** A text with fewer tags such as "I said" is not plainly a story. */
const FEWEST_TAGS = 2
/** In words. Further from any such tag, an "I" may be that of a letter or of another's tale. */
const REACH = 3000
/** Narrators seldom name themselves. An entity that they name more often is somebody else, wrongly linked to an "I". */
const MOST_OWN_NAMES = 2

const isI = ({ kind, person, number }: Phrase): boolean => kind === 'pronoun' && person === 1 && number === 'singular'

/** The mentions of each name that is called in replies to the narrator, and that the narrator hardly ever uses. */
function answeredTo(
  document: ParsedDocument,
  phrases: readonly Phrase[],
  speeches: readonly Speech[],
  own: readonly Speech[],
): number[] {
  const paragraphs = new Set(own.map(({ paragraph }) => paragraph))
  const called = new Set(speeches.flatMap(({ cues }) => cues.flatMap(([at, fact]) => (fact === VOCATIVE ? [at] : []))))
  const names = new Map<string, { mentions: number[]; calls: number; heard: number; used: number }>()
  phrases.forEach((phrase, mention) => {
    if (phrase.kind !== 'name' || phrase.coordinated) return
    const wording = textOf(document, phrase).replace(/\s+/g, ' ')
    const name = names.get(wording) ?? { mentions: [], calls: 0, heard: 0, used: 0 }
    names.set(wording, name)
    name.mentions.push(mention)
    const paragraph = speeches[indexAt(speeches, phrase.head)]?.paragraph
    if (paragraph === undefined || paragraphs.has(paragraph)) name.used++
    else if (called.has(mention)) {
      name.calls++
      name.heard += Number(paragraphs.has(paragraph - 1) || paragraphs.has(paragraph + 1))
    }
  })
  return [...names.values()].flatMap(({ mentions, calls, heard, used }) =>
    heard >= 2 && heard * 5 >= calls && used * 3 < heard ? mentions : [],
  )
}

/** Gives one entity the narration's "I" and the names that the narrator answers to. */
export function narratorMoves(document: ParsedDocument, resolution: Resolution, speeches: readonly Speech[]): Move[] {
  const { phrases, linking, known } = resolution
  const isNarration = ({ head, sentence }: Phrase): boolean =>
    indexAt(speeches, head) === NONE && document.sentences[sentence]!.speaker === undefined
  const own = speeches.filter(({ cues }) =>
    cues.some(([mention, fact]) => TAGS.has(fact) && isI(phrases[mention]!) && isNarration(phrases[mention]!)),
  )
  if (own.length < FEWEST_TAGS) return []
  const isKnown = (mention: number): boolean => (known?.[mention] ?? NONE) !== NONE
  const narrated = linking.entities.map((all) => all.filter((each) => isNarration(phrases[each]!)))
  const asI = narrated.map((mentions) => mentions.filter((mention) => isI(phrases[mention]!)))
  const isToldOf = (mentions: readonly number[]): boolean =>
    mentions.filter((mention) => phrases[mention]!.kind === 'name').length > MOST_OWN_NAMES
  const narrating = narrated.flatMap((mentions, entity) =>
    asI[entity]!.length * 2 > mentions.length && !isToldOf(mentions) ? [entity] : [],
  )
  const pinned = linking.entityOf[asI.flat().find(isKnown) ?? NONE]
  // With no such entity the narrator is a new one.
  const entity = pinned ?? narrating.toSorted((a, b) => asI[b]!.length - asI[a]!.length)[0] ?? narrated.length
  const isNearTag = (mention: number): boolean => {
    const { head } = phrases[mention]!
    return (own[firstEndingAfter(own, head - REACH)]?.start ?? Infinity) < head + REACH
  }
  return [...asI.flat().filter(isNearTag), ...answeredTo(document, phrases, speeches, own)]
    .filter((mention) => !isKnown(mention))
    .map((mention) => ({ mention, entity, confidence: NARRATOR_CONFIDENCE, keepsLink: true }))
}
