// What a conversation keeps of its turns, and which of that it reads again. These limits bound its time and size.
import { type ParsedDocument, rangeOf, spanOf, type TextRange } from '../document/document.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { ResolvedEntity } from '../names/entities.ts'
import type { ConversationState, Excerpt, Note } from './conversation-state.ts'

export const RECENT = { excerpts: 20, characters: 2800 }
/** A long answer keeps its beginning and its end, and so does not push out the question before it. */
const LONG_TURN = { head: 800, tail: 400 }
const NOTES = { kept: 48, characters: 240, read: 12, charactersRead: 1200 }
/** A note is forgotten after so many turns without use, unless it is among the last few with a name. */
const LIFETIME = 80
const LASTING_NAMES = 12
/** In turns, how much longer a name is worth keeping than a description. */
const NAME_BONUS = 30
const SPEAKER_CUE = 'I '

/** An excerpt, and where it starts in the document that has just been read. */
export interface Placed {
  readonly excerpt: Excerpt
  readonly start: number
}

/** A document whose entities have the conversation's ids. */
export interface Labelled {
  readonly document: ParsedDocument
  readonly entities: readonly ResolvedEntity[]
}

const cuesIn = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ''))
const entitiesOf = ({ names, describes }: Note): string[] => [...names, ...describes]
const idsIn = (excerpts: readonly Excerpt[]): string[] => excerpts.flatMap(({ heads }) => heads.map(([, , id]) => id))
const inOrder = (a: Excerpt, b: Excerpt): number => a.turn - b.turn || a.offset.utf16 - b.offset.utf16

/** The first of the excerpts that together keep within the limits. */
function within<T extends Excerpt>(excerpts: readonly T[], count: number, characters: number): T[] {
  let length = 0
  return excerpts.slice(0, count).filter(({ text }) => {
    length += text.length
    return length <= characters
  })
}

/** What is read before a turn: the recent turns, and the notes on what they or it may be speaking of. */
export function contextFor({ notes, recent }: ConversationState, speaker: string, text: string): Excerpt[] {
  const cues = new Set([...cuesIn(text), SPEAKER_CUE + speaker])
  const current = idsIn(recent)
  const relevance = (note: Note): number =>
    note.cues.filter((cue) => cues.has(cue)).length +
    Math.max(...entitiesOf(note).map((id) => (current.lastIndexOf(id) + 1) / (current.length + 1)))
  const ranked = notes
    .map((note) => ({ note, score: relevance(note) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.note.lastUse - a.note.lastUse)
    .map(({ note }) => note)
  return [...within(ranked, NOTES.read, NOTES.charactersRead), ...recent].sort(inOrder)
}

/** The part of an excerpt that lies in a range of the document. */
function cut({ excerpt, start: base }: Placed, range: TextRange): Placed {
  const { turn, speaker, offset, text, heads } = excerpt
  const [from, to] = [range.start - base, range.end - base]
  return {
    start: range.start,
    excerpt: {
      turn,
      speaker,
      offset: { utf16: offset.utf16 + from, codepoints: offset.codepoints + [...text.slice(0, from)].length },
      text: text.slice(from, to),
      heads: heads
        .filter(([start, end]) => start >= from && end <= to)
        .map(([start, end, id]) => [start - from, end - from, id]),
    },
  }
}

/** An excerpt's sentences. One that is too long for a note comes in pieces. */
function piecesOf(document: ParsedDocument, { excerpt, start }: Placed): TextRange[] {
  const { words, sentences } = document
  const own = spanOf(document, { start, end: start + excerpt.text.length })
  const pieces: TextRange[] = []
  for (const sentence of sentences.filter(({ start }) => start >= own.start && start < own.end)) {
    for (let first = sentence.start, end = first + 1; end <= sentence.end; end++) {
      if (end < sentence.end && words[end]!.end - words[first]!.start <= NOTES.characters) continue
      pieces.push(rangeOf(document, { start: first, end }))
      first = end
    }
  }
  return pieces.filter(({ start, end }) => end - start <= NOTES.characters)
}

/** What stays of a turn among the recent ones, and the sentences that do not. */
function shortened(document: ParsedDocument, turn: Placed): { kept: Placed[]; dropped: TextRange[] } {
  if (turn.excerpt.text.length <= LONG_TURN.head + LONG_TURN.tail) return { kept: [turn], dropped: [] }
  const pieces = piecesOf(document, turn)
  const head = pieces.filter(({ end }) => end - pieces[0]!.start <= LONG_TURN.head)
  const rest = pieces.slice(head.length)
  const tail = rest.filter(({ start }) => pieces.at(-1)!.end - start <= LONG_TURN.tail)
  const runs = [head, tail].filter((run) => run.length > 0)
  return {
    kept: runs.map((run) => cut(turn, { start: run[0]!.start, end: run.at(-1)!.end })),
    // No more could be kept.
    dropped: rest.slice(0, rest.length - tail.length).slice(-NOTES.kept),
  }
}

/** A note of a sentence, if it tells of an entity what the other notes do not. */
function noteOf({ document, entities }: Labelled, { excerpt, start }: Placed, others: readonly Note[]): Note[] {
  const [names, describes, cues] = [new Set<string>(), new Set<string>(), new Set<string>()]
  const own = spanOf(document, { start, end: start + excerpt.text.length })
  for (const { id, mentions } of entities) {
    for (const { head, kind } of mentions.filter(({ head }) => head >= own.start && head < own.end)) {
      const { form } = document.words[head]!
      const isSpeaker = kind === 'pronoun' && pronounOf(form)?.family === 'i'
      if (kind === 'pronoun' && !isSpeaker) continue
      const rest = document.words.slice(head, own.end).filter((word) => word.head === head && word.deprel === 'flat')
      const words = isSpeaker ? [SPEAKER_CUE + excerpt.speaker] : cuesIn([form, ...rest.map((w) => w.form)].join(' '))
      const isKnown = (word: string): boolean =>
        others.some((note) => note.cues.includes(word) && entitiesOf(note).includes(id))
      if (words.every(isKnown)) continue
      ;(kind === 'nominal' ? describes : names).add(id)
      for (const word of words) cues.add(word)
    }
  }
  if (cues.size === 0) return []
  return [{ ...excerpt, names: [...names], describes: [...describes], cues: [...cues], lastUse: excerpt.turn }]
}

function worthKeeping(notes: readonly Note[], now: number): Note[] {
  const worth = ({ names, lastUse }: Note): number => lastUse + (names.length > 0 ? NAME_BONUS : 0)
  const ranked = notes.toSorted((a, b) => worth(b) - worth(a) || inOrder(b, a))
  const lasting = ranked.filter(({ names }) => names.length > 0).slice(0, LASTING_NAMES)
  const others = ranked.filter((note) => !lasting.includes(note) && now - note.lastUse <= LIFETIME)
  return [...lasting, ...others].slice(0, NOTES.kept).sort(inOrder)
}

/** What is remembered once a turn has been read. `recent` are the state's own, with that turn after them. */
export function remembered(
  reading: Labelled,
  recent: readonly Placed[],
  earlier: readonly Note[],
): Pick<ConversationState, 'notes' | 'recent'> {
  const turn = recent.at(-1)!
  const { kept, dropped } = shortened(reading.document, turn)
  const all = [...recent.slice(0, -1), ...kept]
  const staying = within(all.map(({ excerpt }) => excerpt).reverse(), RECENT.excerpts, RECENT.characters).reverse()
  const leaving = all
    .slice(0, all.length - staying.length)
    .flatMap((placed) => piecesOf(reading.document, placed).map((piece) => cut(placed, piece)))
  const notes = [...earlier]
  for (const sentence of [...leaving, ...dropped.map((piece) => cut(turn, piece))])
    notes.push(...noteOf(reading, sentence, notes))
  const uses = new Map(all.flatMap(({ excerpt }) => idsIn([excerpt]).map((id) => [id, excerpt.turn] as const)))
  const used = notes.map((note) => ({
    ...note,
    lastUse: Math.max(note.lastUse, ...entitiesOf(note).map((id) => uses.get(id) ?? 0)),
  }))
  return { notes: worthKeeping(used, turn.excerpt.turn), recent: staying }
}
