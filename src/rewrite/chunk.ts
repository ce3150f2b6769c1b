import { type Document, firstEndingAfter, indexAt, type TextRange } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import { pause } from '../document/steps.ts'
import { type Passage, passageText } from './chunk-text.ts'
import { type Cut, finerCuts, sentenceCutLevels, separatorCuts, withShownSpaces } from './cuts.ts'
import type { Edit } from './types.ts'

export interface Limits {
  readonly maxSize: number
  readonly overlap: number
  measure(text: string): number | Promise<number>
  /** What is put before a chunk that begins at `start`. */
  leadOf(start: number): Promise<string>
  /** Where to cut in preference to the ends of sentences, the best first. */
  readonly separators?: readonly string[] | undefined
  readonly keepSeparator?: boolean | undefined
  readonly signal?: AbortSignal | undefined
}

const LONG_PASSAGE = 4096

/** The last of the positions from `first` up to `limit` that passes, or `first - 1`. Takes a few tests near `first`. */
async function lastPassing(first: number, limit: number, passes: (index: number) => Promise<boolean>): Promise<number> {
  let good = first - 1
  let bad = limit
  for (let step = 1; good + 1 < bad; step *= 2) {
    const index = bad === limit ? Math.min(good + step, limit - 1) : (good + bad) >>> 1
    if (await passes(index)) good = index
    else bad = index
  }
  return good
}

/** Makes a function that divides a range into passages that are within the limit once they are rewritten. */
export function createSplitter(
  source: Document,
  editsIn: (range: TextRange) => readonly Edit[],
  { maxSize, overlap, measure, leadOf, separators = [], keepSeparator = true, signal }: Limits,
): (range: TextRange) => Promise<Passage[]> {
  const document = withShownSpaces(source)
  const { text } = document
  const given = separators.filter(Boolean).map((separator) => separatorCuts(text, separator, keepSeparator))
  /** Each is used only inside a piece that the one before leaves too long. */
  const levels = [...given, ...sentenceCutLevels(document)]
  const sections = levels[0]!.filter(({ opensSection }) => opensSection)
  const passage = (start: number, end: number): Passage => ({ start, end, edits: editsIn({ start, end }) })
  const isWithin = async (found: Passage): Promise<boolean> =>
    (await measure((await leadOf(found.start)) + passageText(source, found))) <= maxSize

  async function fits(start: number, end: number): Promise<boolean> {
    // A sentence can be a whole file, which must not be measured again for each of its chunks.
    for (let reach = LONG_PASSAGE; start + 2 * reach < end; reach *= 2) {
      if (!(await isWithin({ start, end: start + reach, edits: [] }))) return false
    }
    return isWithin(passage(start, end))
  }

  /** Where to end a chunk that could run up to the cut at `last`: with a paragraph, unless that gains nothing. */
  async function bestEnd(cuts: readonly Cut[], start: number, first: number, last: number): Promise<number> {
    let paragraph = last
    while (paragraph >= first && !cuts[paragraph]!.endsParagraph) paragraph--
    if (paragraph < first || paragraph === last) return last
    if (cuts[paragraph]!.start - start >= (cuts[last]!.start - start) / 2) return paragraph
    let next = last
    while (!cuts[next]!.endsParagraph) next++
    const reach = await lastPassing(last, next + 1, (index) => fits(cuts[paragraph]!.end, cuts[index]!.start))
    return reach === next ? paragraph : last
  }

  /** The longest beginning of a sentence that fits, and where the rest of it begins. */
  async function beginningOf(sentence: TextRange): Promise<[Passage, number]> {
    const { start } = sentence
    // Only as much as might fit is searched for cuts, since a sentence can be a whole file.
    let reach = 16
    while (start + reach < sentence.end && (await isWithin({ start, end: start + reach, edits: [] }))) reach *= 2
    const window = { start, end: Math.min(sentence.end, start + reach + 1) }
    for (const cuts of finerCuts(document, window)) {
      for (const make of [passage, (from: number, end: number): Passage => ({ start: from, end, edits: [] })]) {
        // A name that is longer than the limit gives way to the pronoun.
        const last = await lastPassing(0, cuts.length, (index) => isWithin(make(start, cuts[index]!.start)))
        if (last < 0) continue
        const rest = /\S/g
        rest.lastIndex = cuts[last]!.end
        return [make(start, cuts[last]!.start), rest.exec(text)?.index ?? text.length]
      }
    }
    throw new AnaphoraError(
      'bad-option',
      `maxSize is ${maxSize}, and the character at ${start} alone measures more. Raise it.`,
    )
  }

  async function divide(range: TextRange, level: number, passages: Passage[]): Promise<void> {
    const allCuts = levels[level]!
    const content = text.slice(range.start, range.end)
    const end = range.start + content.trimEnd().length
    let start = range.end - content.trimStart().length
    const cuts = allCuts
      .slice(firstEndingAfter(allCuts, start), firstEndingAfter(allCuts, end - 1))
      .filter((cut) => cut.start > start)
      .concat({ start: end, end: Infinity, endsParagraph: true })
    // A separator that is not kept may open or close the range.
    const [opening, closing] = [start, end - 1].map((offset) => allCuts[indexAt(allCuts, offset)])
    if (opening) start = opening.end
    if (closing) cuts[cuts.length - 1] = { ...cuts.at(-1)!, start: closing.start }
    /** The cuts at which the next chunk may begin so as to repeat the end of the last, the latest first. */
    let earlier: number[] = []
    while (start < cuts.at(-1)!.start) {
      await pause({ signal }, 1)
      const first = firstEndingAfter(cuts, start)
      const covered = passages.at(-1)?.end ?? start
      const repeats = async (index: number): Promise<boolean> =>
        (await measure(passageText(source, { start: earlier[index]!, end: covered, edits: [] }))) <= overlap &&
        fits(earlier[index]!, cuts[first]!.start)
      const from = earlier[await lastPassing(0, earlier.length, repeats)] ?? start
      const last = await lastPassing(first, cuts.length, (index) => fits(from, cuts[index]!.start))
      if (last < first && level + 1 < levels.length) {
        await divide({ start, end: cuts[first]!.start }, level + 1, passages)
        start = cuts[first]!.end
        earlier = []
        continue
      }
      if (last < first) {
        const [beginning, rest] = await beginningOf({ start, end: cuts[first]!.start })
        passages.push(beginning)
        start = rest < cuts[first]!.start ? rest : cuts[first]!.end
        earlier = []
        continue
      }
      const best = await bestEnd(cuts, from, first, last)
      const chosen = best === last || (await fits(from, cuts[best]!.start)) ? best : last
      passages.push(passage(from, cuts[chosen]!.start))
      earlier =
        overlap > 0
          ? cuts
              .slice(firstEndingAfter(cuts, from), chosen)
              .map((cut) => cut.end)
              .reverse()
          : []
      start = cuts[chosen]!.end
    }
  }

  // No chunk holds two sections, so that its headings are true of all of it.
  return async ({ start, end }) => {
    const passages: Passage[] = []
    let from = start
    for (const cut of sections.slice(firstEndingAfter(sections, start), firstEndingAfter(sections, end))) {
      await divide({ start: from, end: Math.max(from, cut.start) }, 0, passages)
      from = cut.end
    }
    await divide({ start: from, end }, 0, passages)
    return passages
  }
}
