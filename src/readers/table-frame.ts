/** A cell, and all of the table's source from the end of the row before to the end of its own. */
export interface CellFrame {
  readonly before: string
  /** The cell as the source spells it. */
  readonly written: string
  readonly value: string
  readonly after: string
  readonly delimiter: string
  readonly hasQuotes: boolean
}

const FORMULA = /^\s*[=+\-@]/

/** The source with a new value in the cell. An edit never makes the cell a formula. */
export function framed({ before, written, value, after, delimiter, hasQuotes }: CellFrame, text = value): string {
  if (text === value) return before + written + after
  const cell = FORMULA.test(text) && !FORMULA.test(value) ? `'${text}` : text
  const needsQuotes = written !== value || cell.includes(delimiter) || /["\r\n]/.test(cell)
  return before + (hasQuotes && needsQuotes ? `"${cell.replaceAll('"', '""')}"` : cell) + after
}
