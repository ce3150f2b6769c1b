import { join } from 'node:path'
import { indexAt, NONE, type Span } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { readText } from '../node/files.ts'
import { CORPUS_SOURCES, corporaFolder } from './sources.ts'

/** `speaker` is a position in the document's entities, or `NONE` if it is not known. */
export interface SpokenSpan extends Span {
  readonly speaker: number
}

const partsOf = (text: string): string[] => text.toLowerCase().match(/(?!the\b)\b[a-z]{2,}/g) ?? []

/** The CoNLL files number entities otherwise, so a speaker is found by its name and by the "I" of its quotations. */
function entityCalled(label: string, { document, entities }: AnnotatedDocument, own: readonly Span[]): number {
  const name = partsOf(label.replaceAll('_', ' '))
  const isNarrator = /^(?:I|(?:the_)?narrator)-/i.test(label)
  const scores = entities.map(({ mentions }) => {
    const wordings = mentions.map(({ start, end }) =>
      document.words
        .slice(start, end)
        .map(({ form }) => form)
        .join(' '),
    )
    const asI = mentions.filter((_, at) => pronounOf(wordings[at]!)?.family === 'i')
    const said = asI.filter(({ start }) => isNarrator || indexAt(own, start) !== NONE).length
    const fits = wordings
      .map(partsOf)
      .map((parts) => parts.filter((part) => name.includes(part)).length / Math.max(parts.length, name.length, 1))
    const score = said + 2 * Math.max(0, ...fits)
    return score >= 1 ? score + Math.log(mentions.length) / 4 : 0
  })
  return scores.some((score) => score > 0) ? scores.indexOf(Math.max(...scores)) : NONE
}

/** The quotations of a LitBank document, in order, with their speakers (Sims and Bamman, 2020). */
export async function litBankQuotations(annotated: AnnotatedDocument): Promise<SpokenSpan[]> {
  const { id, sentences } = annotated.document
  const file = join(corporaFolder(), CORPUS_SOURCES.litbank.folder, 'quotations', 'tsv', `${id}.ann`)
  const rows = (await readText(file)).split('\n').map((line) => line.trim().split('\t'))
  const labels = new Map(rows.filter(([kind]) => kind === 'ATTRIB').map(([, quote, label]) => [quote, label!]))
  const wordAt = (sentence?: string, token?: string): number => sentences[Number(sentence)]!.start + Number(token)
  const spans = rows
    .filter(([kind]) => kind === 'QUOTE')
    .map(([, quote, ...place]) => ({
      start: wordAt(place[0], place[1]),
      end: wordAt(place[2], place[3]) + 1,
      label: labels.get(quote) ?? '',
    }))
    .sort((a, b) => a.start - b.start)
  const speakers = new Map(
    [...new Set(labels.values())].map((label) => [
      label,
      entityCalled(
        label,
        annotated,
        spans.filter((span) => span.label === label),
      ),
    ]),
  )
  return spans.map(({ label, ...span }) => ({ ...span, speaker: speakers.get(label) ?? NONE }))
}
