import { InvalidArgumentError } from 'commander'
import { locate, type Warning } from '../document/error.ts'

/** Makes control characters visible, so that a user's text can neither drive the terminal nor reorder its line. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t\r]|\r(?!\n)|\p{Bidi_Control}/gu, '\uFFFD')
}

/** Results go to standard output. */
export function print(text: string): void {
  const shown = process.stdout.isTTY ? printable(text) : text
  process.stdout.write(shown.endsWith('\n') ? shown : `${shown}\n`)
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2))
}

/** Everything but results goes to standard error. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`)
}

export function warn(warning: Warning): void {
  note(`warning: ${locate(warning, warning.message)}`)
}

/** Lines up rows in columns: the first `textColumns` to the left, the figures to the right. */
export function table(rows: readonly (readonly string[])[], textColumns = 1): string {
  const widths: number[] = []
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cell.length)
    })
  }
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!)
  return printable(rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n'))
}

/** A fraction of 1 as a percentage, without the sign. */
export function percent(fraction: number, digits = 1): string {
  return (100 * fraction).toFixed(digits)
}

/** A parser for an option that takes a number within bounds. */
export function numberBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    const number = value.trim() === '' ? Number.NaN : Number(value)
    if (number >= least && number <= most) return number
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`)
  }
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(least = 0): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least) return Number(value)
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`)
  }
}
