import { isEditable, sectionPath, structureOf } from '../discourse/structure.ts'
import { type Document, firstEndingAfter, indexAt, NONE, spanOf, type TextRange } from '../document/document.ts'
import { NO_STRUCTURE } from '../document/structure.ts'
import { wordingOf } from '../names/names.ts'
import type { Chunk } from './types.ts'

export interface ChunkPlaces {
  /** Where a chunk stands in its document. */
  placeOf(range: TextRange): Pick<Chunk, 'headings' | 'page' | 'time'>
  /** The headings above a chunk that begins at `start`, less those that it opens with itself. */
  headingsBefore(start: number): string[]
}

export function chunkPlaces(document: Document): ChunkPlaces {
  const { words, sentences, structure: { pages, cues } = NO_STRUCTURE } = document
  const structure = structureOf(document)
  const titles = structure.sections.map(({ heading }) => wordingOf(document, heading).replaceAll('`', ''))
  const sentenceAt = (offset: number): number =>
    Math.min(firstEndingAfter(sentences, firstEndingAfter(words, offset)), sentences.length - 1)

  /** The sections of the first text in a range, which follows any headings and any header of a mail. */
  function sectionsOf(range: TextRange): number[] {
    const { start, end } = spanOf(document, range)
    // A block of code has no words, and belongs to the section before it.
    let sentence = start === end ? firstEndingAfter(sentences, start - 1) : sentenceAt(range.start)
    const isLead = ({ heading, start: first }: (typeof sentences)[number]): boolean =>
      heading || !isEditable(document, first)
    while ((sentences[sentence + 1]?.start ?? Infinity) < end && isLead(sentences[sentence]!)) sentence++
    return sectionPath(structure, sentence)
  }

  return {
    placeOf(range) {
      const page = indexAt(pages, range.start)
      const [first, next] = [firstEndingAfter(cues, range.start), firstEndingAfter(cues, range.end - 1)]
      const last = cues[next] && cues[next].start < range.end ? next : next - 1
      return {
        headings: sectionsOf(range).map((section) => titles[section]!),
        ...(page !== NONE && { page: page + 1 }),
        ...(first <= last && { time: { start: cues[first]!.time.start, end: cues[last]!.time.end } }),
      }
    },
    headingsBefore: (start) =>
      sectionPath(structure, sentenceAt(start))
        .filter((section) => words[structure.sections[section]!.heading.start]!.start < start)
        .map((section) => titles[section]!),
  }
}
