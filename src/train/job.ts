import type { ParsedDocument } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import type { Describer } from '../mentions/phrase.ts'

/** The training and dev documents of one corpus, as named on the command line. */
export interface TrainingCorpus {
  readonly name: string
  readonly documents: readonly AnnotatedDocument[]
}

/** What the `train` command hands to an engine's trainer. */
export interface TrainingJob {
  readonly train: readonly TrainingCorpus[]
  /** Held out from `train` if the user names none. */
  readonly dev: readonly TrainingCorpus[]
  readonly seed: number
  /** The parsed command line, which holds the trainer's own options. */
  readonly options: Readonly<Record<string, unknown>>
  /**
   * Gives documents predicted syntax, keeping their words and phrase-structure trees. A document that the shipped
   * parser was trained on gets it from a parser that has not seen it.
   */
  parse(documents: readonly AnnotatedDocument[]): Promise<AnnotatedDocument<ParsedDocument>[]>
  readonly describer: Describer
  /** Moves the progress bar; `done` runs from 0 to 1 within each named stage. */
  progress(stage: string, done: number): void
  /** Tells the user something, such as a dev score. */
  report(message: string): void
}
