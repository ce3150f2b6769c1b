import type { WarningListener } from '../document/error.ts'
import { note, warn } from './terminal.ts'

/** A million records can each bring the same warning. */
const MOST_SHOWN = 20

/** Shows a run's warnings, and at its end counts the files passed over and the documents that are not English. */
export function warningCounter(): { readonly add: WarningListener; summarise(documents: number): void } {
  let [skipped, foreign] = [0, 0]
  return {
    add(warning) {
      if (warning.code === 'skipped-file') skipped++
      if (warning.code !== 'not-english' || ++foreign <= MOST_SHOWN) warn(warning)
    },
    summarise(documents) {
      if (skipped > 1 || (skipped === 1 && documents > 1))
        note(`warning: ${skipped.toLocaleString('en')} ${skipped === 1 ? 'file was' : 'files were'} passed over.`)
      if (foreign > MOST_SHOWN) note(`warning: ${foreign.toLocaleString('en')} documents did not seem to be English.`)
    },
  }
}
