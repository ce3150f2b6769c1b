import type { TextRange } from '../document/document.ts'
import { NO_STRUCTURE, type Spelling, type Structure } from '../document/structure.ts'
import type { Layout, Speech } from '../text/layout.ts'

/** What a reader sees between two pieces of text, the weakest first. */
const GAPS = ['', ' ', '\t', '\n', '\n\n'] as const
export type Gap = (typeof GAPS)[number]

type Lists<T> = { [K in keyof T]: T[K] extends readonly (infer Item)[] ? Item[] : never }

/** Builds a layout from the pieces of a source that a reader sees, given in order. All that lies between is markup. */
export class LayoutBuilder {
  readonly structure = Object.fromEntries(
    Object.keys(NO_STRUCTURE).map((kind) => [kind, []]),
  ) as unknown as Lists<Structure>
  readonly speech: Speech[] = []
  readonly code: TextRange[] = []
  readonly #text: string
  readonly #markup: TextRange[] = []
  readonly #spellings: Spelling[] = []
  readonly #breaks: number[] = []
  #gap: Gap = ''
  #shownTo = 0

  constructor(text: string) {
    this.#text = text
  }

  /** Where the last piece ends. */
  get shownTo(): number {
    return this.#shownTo
  }

  /** Separates the next piece from the last by at least this much. */
  space(gap: Gap): void {
    if (GAPS.indexOf(gap) > GAPS.indexOf(this.#gap)) this.#gap = gap
  }

  endBlock(gap: Gap = '\n\n'): void {
    this.space(gap)
    if (this.#breaks.at(-1) !== this.#shownTo) this.#breaks.push(this.#shownTo)
  }

  #hideUpTo(end: number, gap: string): void {
    const start = this.#shownTo
    const hidden = this.#text.slice(start, end)
    if (hidden !== gap && hidden !== '') this.#spellings.push({ start, end, text: gap })
    const first = end - hidden.trimStart().length
    if (first < end) this.#markup.push({ start: first, end: start + hidden.trimEnd().length })
  }

  /** Shows a piece as it is, or else as `spelling`. */
  show({ start, end }: TextRange, spelling?: string): void {
    if (end <= start) return
    this.#hideUpTo(start, this.#shownTo === 0 ? '' : this.#gap)
    if (spelling !== undefined) this.#spellings.push({ start, end, text: spelling })
    this.#gap = ''
    this.#shownTo = end
  }

  /** Shows a piece that is no part of the discourse. */
  showAside(range: TextRange, spelling?: string): void {
    this.show(range, spelling)
    if (range.end > range.start) this.#markup.push(range)
  }

  /** Shows the words of a range, with a space for each run of white space. */
  showWords({ start, end }: TextRange): void {
    for (const { 0: run, 1: space, index } of this.#text.slice(start, end).matchAll(/(\s+)|\S+(?: \S+){0,999}/g)) {
      if (space) this.space(' ')
      else this.show({ start: start + index, end: start + index + run.length })
    }
  }

  finish(): Layout {
    this.#hideUpTo(this.#text.length, '')
    const { structure, speech, code } = this
    return { markup: this.#markup, spellings: this.#spellings, breaks: this.#breaks, code, speech, structure }
  }
}
