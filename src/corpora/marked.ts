// The notation of the project's own model-labelled texts, which data/README.md describes.
import { basename } from 'node:path'
import { type Document, spanOf, type TextRange } from '../document/document.ts'
import type { AnnotatedDocument, Entity } from '../document/entity.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { segment, segmentTurns, TURN_SEPARATOR } from '../text/segment.ts'

/** One in so many chats of punctuated questions alone loses its speakers, as when questions are pasted one to a line. */
const UNLABELLED_EVERY = 5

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

/** Outside answers, a pronoun without a mark stands for no noun phrase. It becomes an entity, so that this is learnt. */
function lonePronouns({ document: { words, sentences }, entities }: AnnotatedDocument): Entity[] {
  const marked = new Set(entities.flatMap(({ mentions }) => mentions.map(({ start, end }) => `${start}-${end}`)))
  return sentences
    .filter(({ speaker }) => speaker !== 'assistant')
    .flatMap(({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset))
    .filter((at) => isHeSheItOrThey(words[at]!.form) && !marked.has(`${at}-${at + 1}`))
    .map((start) => ({ id: `lone-${start}`, mentions: [{ start, end: start + 1 }] }))
}

export const isHeSheItOrThey = (form: string): boolean => /^(?:he|she|it|they)$/.test(pronounOf(form)?.family ?? '')

function textOf(id: string, marked: string, file: string): AnnotatedDocument {
  const own = annotated(id, marked)
  const document = { ...own.document, source: { format: 'marked', file } }
  return { document, entities: [...own.entities, ...lonePronouns(own)] }
}

const textsIn = (content: string): string[] => content.trim().split(/\r?\n\s*\n/)
const idOf = (file: string, index: number): string => `${basename(file, '.txt')}-${index + 1}`

export function readPassages(content: string, file: string): AnnotatedDocument[] {
  return textsIn(content).map((text, index) => textOf(idOf(file, index), text, file))
}

/**
 * Gives a chat up to each of its questions that has a pronoun. Read whole, it would give the pronoun away: the answer
 * mostly names what was meant, and a follow-up has to be understood before there is one.
 */
export function readChats(content: string, file: string): AnnotatedDocument[] {
  return textsIn(content).flatMap((text, index) => {
    const lines = text.split(/\r?\n/)
    const isAnswer = (line: string): boolean => line.startsWith('> ')
    const hasSpeakers = index % UNLABELLED_EVERY > 0 || lines.some((line) => isAnswer(line) || !/[.?]$/.test(line))
    const turns = lines.map((line) => (isAnswer(line) ? `assistant\t${line.slice(2)}` : `user\t${line}`))
    return lines.flatMap((line, last) => {
      if (isAnswer(line) || !line.split(/\P{L}/u).some(isHeSheItOrThey)) return []
      const marked = (hasSpeakers ? turns : lines).slice(0, last + 1).join('\n')
      return textOf(`${idOf(file, index)}-${last + 1}`, marked, file)
    })
  })
}

/** Whether a sentence is in a chat's last turn, which without speakers is the last sentence. */
export function isInLastTurn({ sentences }: Document, sentence: number): boolean {
  const { turn } = sentences.at(-1)!
  return turn === undefined ? sentence === sentences.length - 1 : sentences[sentence]!.turn === turn
}
