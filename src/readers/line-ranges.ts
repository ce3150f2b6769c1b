import type { TextRange } from '../document/document.ts'

export interface SourceLine extends TextRange {
  /** Without the white space at its ends, as is its range. */
  readonly text: string
}

/** A range without the white space at its ends. */
export function trimmed(text: string, { start, end }: TextRange): SourceLine {
  const raw = text.slice(start, end)
  const content = raw.trim()
  const first = content === '' ? start : end - raw.trimStart().length
  return { start: first, end: first + content.length, text: content }
}

/** The lines of a range, the blank ones included. */
export function linesIn(text: string, { start, end }: TextRange = { start: 0, end: text.length }): SourceLine[] {
  const lines: SourceLine[] = []
  let from = start
  for (const { index, 0: lineBreak } of text.slice(start, end).matchAll(/\r{0,2}\n|\r|$/g)) {
    lines.push(trimmed(text, { start: from, end: start + index }))
    from = start + index + lineBreak.length
  }
  return lines
}

/** Whether a line ends as a sentence does. */
export function endsSentence(line: string): boolean {
  return /[.!?…:]["”’')\]*_]{0,4}(?:\[\d{1,3}\]){0,4}$/.test(line.slice(-30))
}
