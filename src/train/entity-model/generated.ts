import { spanOf, type TextRange } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { hashString, mix } from '../../learn/hash.ts'
import { seededRandom } from '../../learn/random.ts'
import { segment, segmentTurns, TURN_SEPARATOR } from '../../text/segment.ts'
import { DISCOURSE_TEXTS } from './discourse-texts.ts'
import { NAME_TEXTS } from './name-texts.ts'
import { Dice } from './vocabulary.ts'

/** A kind that is listed twice gets twice the texts. */
const KINDS = [...NAME_TEXTS, ...DISCOURSE_TEXTS]
const TEXTS_PER_KIND = 24

/** Gives a capital to the first word of each sentence, looking past the marks of mentions. */
const withCapitals = (marked: string): string =>
  marked.replace(/(?<=(?:^|[\t\n]|(?<!Inc|Corp|[JS]r)[.?] )"?(?:\{\S+ )*)\p{Ll}/gu, (letter) => letter.toUpperCase())

/** Reads a text whose mentions are marked as in "{a Ann} met {b Bo}. {g=ab They} talked." */
export function annotated(id: string, marked: string): AnnotatedDocument {
  const lines = marked.includes('\t') ? marked.trim().split('\n') : []
  const labels = lines.map((line) => line.split('\t')[0]!.split('>'))
  const body = lines.length > 0 ? lines.map((line) => line.split('\t')[1]).join(TURN_SEPARATOR) : marked
  const found = new Map<string, { members?: string | undefined; ranges: TextRange[] }>()
  const open: { entity: string; start: number }[] = []
  let text = ''
  for (const [piece, entity, members] of body.matchAll(/\{(\w)(?:=(\w+))? |\}|[^{}]+/g)) {
    if (entity) {
      open.push({ entity, start: text.length })
      if (!found.has(entity)) found.set(entity, { members, ranges: [] })
    } else if (piece === '}') {
      const { entity, start } = open.pop()!
      found.get(entity)!.ranges.push({ start, end: text.length })
    } else text += piece
  }
  const turns = labels.map(([speaker], turn) => ({ speaker: speaker!, text: text.split(TURN_SEPARATOR)[turn]! }))
  const document = turns.length > 0 ? segmentTurns(turns) : segment(text)
  const sentences = document.sentences.map((sentence) => {
    const addressee = labels[sentence.turn ?? 0]?.[1]
    return addressee ? { ...sentence, addressee } : sentence
  })
  const entities = [...found].map(([id, { members, ranges }]) => ({
    id,
    mentions: ranges.map((range) => spanOf(document, range)),
    ...(members && { splitAntecedents: [...members] }),
  }))
  return { document: { ...document, id, sentences }, entities }
}

/**
 * Short made-up texts of the kinds that annotated corpora have too few of. Only the mentions that a text is about are
 * marked, and an unmarked phrase is none of their entities.
 */
export function generateTexts(seed: number, perKind = TEXTS_PER_KIND): AnnotatedDocument[] {
  const counts = new Map<string, number>()
  return KINDS.flatMap((kind) =>
    Array.from({ length: perKind }, () => {
      counts.set(kind.name, (counts.get(kind.name) ?? 0) + 1)
      const id = `${kind.name}-${counts.get(kind.name)}`
      // Each text has a seed of its own, so that adding a kind leaves the others' cached scores valid.
      const sentences = kind(new Dice(seededRandom(mix(hashString(id), seed))))
      const marked = sentences.map((sentence) => (sentence.endsWith('\n') ? sentence : `${sentence} `)).join('')
      return annotated(id, withCapitals(marked.trim()))
    }),
  )
}
