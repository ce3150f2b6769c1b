import { type Document, firstEndingAfter, type TextRange } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import { NO_STRUCTURE } from '../document/structure.ts'

/** White space at which a text may be divided: one chunk ends at its `start`, and the next begins at its `end`. */
export interface Cut extends TextRange {
  readonly endsParagraph?: boolean
  readonly opensSection?: boolean
}

/** The document with white space, at the same offsets, for each run of tags or timings that a reader sees as such. */
export function withShownSpaces(document: Document): Document {
  const { text } = document
  const spellings = document.spellings?.flatMap(({ start, end, text: shown }) => {
    const touchesSpace = [text[start - 1], text[end]].some((next = ' ') => /\s/.test(next))
    const filler = shown.includes('\n') ? '\n' : shown !== '' || touchesSpace ? ' ' : '_'
    return shown.trim() === '' ? { start, end, text: filler.repeat(end - start) } : []
  })
  return { ...document, text: shownText({ text, spellings }, { start: 0, end: text.length }) }
}

function spacesIn(text: string, { start, end }: TextRange): Cut[] {
  return Array.from(text.slice(start, end).matchAll(/\s+/g), ({ index, 0: space }) => ({
    start: start + index,
    end: start + index + space.length,
  }))
}

function outside(ranges: readonly TextRange[], cuts: readonly Cut[]): Cut[] {
  return cuts.filter(({ start }) => (ranges[firstEndingAfter(ranges, start)]?.start ?? Infinity) >= start)
}

/** The cuts between sentences, in order. Marks stay with their words, and a block of code stays whole. */
function sentenceCuts({ text, words, sentences, markup = [], format }: Document): Cut[] {
  const cuts: Cut[] = []
  for (let index = 0; index <= sentences.length; index++) {
    const [before, after] = [sentences[index - 1], sentences[index]]
    const gap = { start: before ? words[before.end - 1]!.end : 0, end: after ? words[after.start]!.start : text.length }
    const spaces = outside(markup, spacesIn(text, gap))
    const lineBreaks = spaces.filter(({ start, end }) => /[\n\r]/.test(text.slice(start, end)))
    const isInner = before !== undefined && after !== undefined
    // A heading belongs with what follows it, and a mail's subject with its header.
    const endsParagraph = before?.paragraph !== after?.paragraph && !before?.heading
    const opensSection = isInner && endsParagraph && after.heading === true && format !== 'email'
    for (const space of lineBreaks)
      cuts.push({ ...space, endsParagraph, opensSection: opensSection && space === lineBreaks.at(-1) })
    if (isInner && lineBreaks.length === 0)
      cuts.push({ ...(spaces[0] ?? { start: gap.end, end: gap.end }), endsParagraph, opensSection })
  }
  return cuts
}

/** The cuts between sentences: first those that leave table rows and speakers' labels with their text, then all. */
export function sentenceCutLevels(document: Document): Cut[][] {
  const { rows, links, labels } = document.structure ?? NO_STRUCTURE
  const all = outside(links, sentenceCuts(document))
  const followsLabel = ({ start }: Cut): boolean => {
    const label = labels[firstEndingAfter(labels, start) - 1]
    return (
      label !== undefined &&
      /^[^\n]{0,40}?[:>]\W{0,3}$/.test(document.text.slice(label.end, Math.min(start, label.end + 50)))
    )
  }
  const whole = outside(rows, all).filter((cut) => cut.opensSection || !followsLabel(cut))
  return whole.length < all.length ? [whole, all] : [all]
}

/** The cuts at a separator. One that is kept begins the next chunk, unless it is punctuation that ends a phrase. */
export function separatorCuts(text: string, separator: string, isKept: boolean): Cut[] {
  const cuts: Cut[] = []
  const isSpace = (offset: number): boolean => /\s/.test(text[offset] ?? '')
  const closes = /^[.,;:!?。，、！？]/.test(separator)
  for (let at = text.indexOf(separator); at >= 0; ) {
    const past = at + separator.length
    let [start, end] = !isKept ? [at, past] : closes ? [past, past] : [at, at]
    const previous = cuts.at(-1)
    while (start > (previous?.end ?? 0) && isSpace(start - 1)) start--
    while (isSpace(end)) end++
    if (previous && start <= previous.end) cuts[cuts.length - 1] = { ...previous, end }
    else cuts.push({ start, end, endsParagraph: true })
    at = text.indexOf(separator, Math.max(past, end - separator.length + 1))
  }
  return cuts
}

/** Ever finer cuts for a range that has no room for a whole sentence: between lines, words and characters. */
export function* finerCuts({ text, markup = [], structure }: Document, range: TextRange): Generator<Cut[]> {
  const spaces = spacesIn(text, range).filter(({ start }) => start > range.start)
  const isCode = (markup[firstEndingAfter(markup, range.start)]?.start ?? Infinity) <= range.start
  // In prose a line break is only where the text was wrapped.
  if (isCode) yield spaces.filter(({ start, end }) => text.slice(start, end).includes('\n'))
  if (structure?.links.length) yield outside(structure.links, spaces)
  yield spaces
  const word = text.slice(range.start, spaces[0]?.start ?? range.end)
  yield Array.from(word.matchAll(/.\p{M}{0,8}/gsu), ({ index, 0: character }) => {
    const end = range.start + index + character.length
    return { start: end, end }
  }).filter(({ end }) => !/[\uD800-\uDBFF]/.test(text[end - 1]!) || end === text.length)
}
