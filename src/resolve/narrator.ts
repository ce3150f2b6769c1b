// A story told in the first person has one narrator, whose name is heard only when others speak to them. An engine sees
// too little at once to know either, and the narrator says much of what is said.
import { type Speech, TAGS, VOCATIVE } from '../discourse/speech.ts'
import { indexAt, NONE, type ParsedDocument } from '../document/document.ts'
import type { Resolution } from './engine.ts'
import type { Move } from './moves.ts'

/** Not fitted: no corpus that may be trained on is long enough to show these merges. */
export const NARRATOR_CONFIDENCE = 0.8
/** A text with fewer tags such as "I said" is not plainly a story. */
const FEWEST_TAGS = 2

/** For each entity that is called by name, how often that is in a reply to the narrator, and how often by the narrator. */
function callsOf(
  { phrases, linking }: Resolution,
  speeches: readonly Speech[],
  isNarrator: (mention: number) => boolean,
) {
  const own = new Set(
    speeches
      .filter(({ cues }) => cues.some(([mention, fact]) => TAGS.has(fact) && isNarrator(mention)))
      .map(({ paragraph }) => paragraph),
  )
  const calls = new Map<number, { all: number; heard: number; said: number }>()
  for (const { paragraph, cues } of speeches) {
    for (const [mention, fact] of cues) {
      if (phrases[mention]!.kind !== 'name' || (fact !== VOCATIVE && fact !== 'spoken of')) continue
      const entity = linking.entityOf[mention]!
      const counts = calls.get(entity) ?? { all: 0, heard: 0, said: 0 }
      calls.set(entity, counts)
      if (own.has(paragraph)) counts.said++
      else if (fact === VOCATIVE) {
        counts.all++
        counts.heard += Number(own.has(paragraph - 1) || own.has(paragraph + 1))
      }
    }
  }
  return { calls, tags: own.size }
}

/** Joins the entities that narrate as "I", and those that are only ever names that the narrator answers to. */
export function narratorMerges(document: ParsedDocument, resolution: Resolution, speeches: readonly Speech[]): Move[] {
  const { phrases, linking, known } = resolution
  if (document.sentences.some(({ speaker }) => speaker !== undefined)) return []
  const isNarrated = (mention: number): boolean => indexAt(speeches, phrases[mention]!.head) === NONE
  const isI = (mention: number): boolean => phrases[mention]!.person === 1 && phrases[mention]!.number === 'singular'
  const narrated = linking.entities.map((members) => members.filter(isNarrated))
  const narrating = narrated.flatMap((own, entity) => (own.filter(isI).length * 2 > own.length ? [entity] : []))
  const { calls, tags } = callsOf(resolution, speeches, (mention) => isI(mention) && isNarrated(mention))
  if (tags < FEWEST_TAGS) return []
  const answeredTo = [...calls]
    .filter(([entity, { all, heard, said }]) => {
      const named = narrated[entity]!.filter((mention) => phrases[mention]!.kind === 'name').length
      return heard >= 2 && heard * 4 >= all && (said + named) * 3 < heard && narrated[entity]!.length < all
    })
    .map(([entity]) => entity)

  const isKnown = (entity: number): boolean =>
    !!linking.entities[entity]?.some((mention) => (known?.[mention] ?? NONE) !== NONE)
  /** The name that a narrator has in the narration itself, as when several take turns to tell a story. */
  const ownName = (entity: number): string | undefined => {
    const mention = narrated[entity]?.find((each) => phrases[each]!.kind === 'name')
    return mention === undefined ? undefined : document.words[phrases[mention]!.end - 1]!.form
  }
  // With no such entity the narrator is a new one.
  const main = narrating.toSorted((a, b) => narrated[b]!.length - narrated[a]!.length)[0] ?? narrated.length
  const isOther = (entity: number): boolean =>
    (isKnown(entity) && isKnown(main)) || (!!ownName(entity) && !!ownName(main) && ownName(entity) !== ownName(main))
  const others = [...new Set([...narrating, ...answeredTo])].filter((entity) => entity !== main && !isOther(entity))
  // Two of the caller's entities never merge.
  const merged = others.filter((entity) => !isKnown(entity) || entity === others.find(isKnown))
  const move = (mention: number, keepsLink: boolean): Move => ({
    mention,
    entity: main,
    confidence: NARRATOR_CONFIDENCE,
    keepsLink,
  })
  // The "I" of "I asked" is not one of those whom the story tells of.
  const strays = speeches
    .flatMap(({ cues }) => cues.flatMap(([mention, fact]) => (TAGS.has(fact) && isI(mention) ? [mention] : [])))
    .filter((mention) => !narrating.includes(linking.entityOf[mention]!) && !isKnown(linking.entityOf[mention]!))
  return [
    ...strays.map((mention) => move(mention, false)),
    ...merged.flatMap((entity) => linking.entities[entity]!.map((mention) => move(mention, true))),
  ]
}
