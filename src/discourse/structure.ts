import { type Document, indexAt, NONE, type Span, spanOf } from '../document/document.ts'
import { NO_STRUCTURE } from '../document/structure.ts'

/** A heading, and so the section that it opens. */
export interface Section {
  /** The heading's words. */
  readonly heading: Span
  /** The section that holds this one, or `NONE`. */
  readonly parent: number
}

/** Where each sentence stands in the layout. Running headers, navigation and code have no words, and so no place. */
export interface DocumentStructure {
  readonly sections: readonly Section[]
  /** For each sentence its innermost section, or `NONE` before the first heading. A heading is in its own section. */
  readonly sectionOf: Int32Array
  /** For each sentence, 1 if it is a heading. */
  readonly isHeading: Uint8Array
  /** For each sentence its table row, or `NONE`. */
  readonly rowOf: Int32Array
  /** For each sentence its list item, or `NONE`. */
  readonly itemOf: Int32Array
  /** The names that say who speaks or is addressed. Each is a mention of that speaker. */
  readonly labels: readonly (Span & { readonly speaker: string })[]
}

/** How an earlier sentence stands to a later one. In a text without structure every fact is false. */
export interface StructuralRelation {
  /** The earlier is the heading of the later's own section. */
  readonly ownHeading: boolean
  /** It is the heading of a section that holds the later's. */
  readonly outerHeading: boolean
  /** It is in the text of a section that holds the later's, or before the first heading. */
  readonly outerSection: boolean
  /** It is in a section that has ended, or is the heading of one. */
  readonly closedSection: boolean
  readonly sameRow: boolean
  /** It is in a table row that has ended. */
  readonly closedRow: boolean
  readonly sameItem: boolean
  /** It is in a list item that has ended. */
  readonly closedItem: boolean
}

function sectionsOf(document: Document): Pick<DocumentStructure, 'sections' | 'sectionOf' | 'isHeading'> {
  const { words, sentences, structure: { headings } = NO_STRUCTURE } = document
  const sections: Section[] = []
  const levels: number[] = []
  const sectionOf = new Int32Array(sentences.length)
  const isHeading = Uint8Array.from(sentences, ({ heading }) => Number(heading === true))
  sentences.forEach(({ start, end, heading, paragraph }, sentence) => {
    const previous = sentences[sentence - 1]
    if (heading && previous?.heading && previous.paragraph === paragraph) {
      const open = sections.pop()!
      sections.push({ ...open, heading: { start: open.heading.start, end } })
    } else if (heading) {
      // A corpus file marks headings, but not their levels.
      const level = headings[indexAt(headings, words[start]?.start ?? NONE)]?.level ?? 1
      let parent = sections.length - 1
      while (parent !== NONE && levels[parent]! >= level) parent = sections[parent]!.parent
      sections.push({ heading: { start, end }, parent })
      levels.push(level)
    }
    sectionOf[sentence] = sections.length - 1
  })
  return { sections, sectionOf, isHeading }
}

export function structureOf(document: Document): DocumentStructure {
  const { words, sentences, structure: { rows, items, labels } = NO_STRUCTURE } = document
  const within = (ranges: typeof rows): Int32Array =>
    Int32Array.from(sentences, ({ start }) => indexAt(ranges, words[start]?.start ?? NONE))
  return {
    ...sectionsOf(document),
    rowOf: within(rows),
    itemOf: within(items),
    labels: labels
      .map(({ speaker, ...range }) => ({ ...spanOf(document, range), speaker }))
      .filter(({ start, end }) => end > start),
  }
}

/** A speaker's label and a mail's header are read, but never rewritten. */
export function isEditable({ words, structure: { labels, fixed } = NO_STRUCTURE }: Document, word: number): boolean {
  return [labels, fixed].every((ranges) => indexAt(ranges, words[word]!.start) === NONE)
}

/** The sections that a sentence is in, outermost first. */
export function sectionPath({ sections, sectionOf }: DocumentStructure, sentence: number): number[] {
  const path: number[] = []
  for (let section = sectionOf[sentence] ?? NONE; section !== NONE; section = sections[section]!.parent)
    path.unshift(section)
  return path
}

/** `earlier` and `later` are positions of sentences, and may be the same. */
export function relationOf(structure: DocumentStructure, earlier: number, later: number): StructuralRelation {
  const { sections, sectionOf, isHeading, rowOf, itemOf } = structure
  const [from, own] = [sectionOf[earlier]!, sectionOf[later]!]
  let open = own
  while (open > from) open = sections[open]!.parent
  const isOuter = open === from && own !== from
  const inHeading = isHeading[earlier] === 1
  const [row, item] = [rowOf[earlier]!, itemOf[earlier]!]
  return {
    ownHeading: inHeading && own === from && isHeading[later] === 0,
    outerHeading: isOuter && inHeading,
    outerSection: isOuter && !inHeading,
    closedSection: open !== from,
    sameRow: row !== NONE && row === rowOf[later],
    closedRow: row !== NONE && row !== rowOf[later],
    sameItem: item !== NONE && item === itemOf[later],
    closedItem: item !== NONE && item !== itemOf[later],
  }
}
