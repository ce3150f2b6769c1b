import type { Use } from '../api/input.ts'
import type { LoadOptions, Operation, ResolveOptions } from '../api/options.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, locate, messageOf, type Place } from '../document/error.ts'
import type { ResultWarning } from '../document/result.ts'
import type { TextFormat } from '../document/structure.ts'
import type { TableRow } from '../readers/table.ts'
import type { KnownEntity } from '../resolve/known.ts'
import type { ChunkOptions } from '../rewrite/options.ts'
import type { SizeUnit } from './measure.ts'

// Everything here is plain data, since it travels between processes.

export const CORPUS_OUTPUTS = ['conll', 'conllu', 'jsonlines', 'brat'] as const
/** With `whole`, the command's own view makes one output of all the results. */
export type OutputFormat =
  'json' | 'jsonl' | 'text' | 'html' | 'csv' | 'graphml' | 'whole' | (typeof CORPUS_OUTPUTS)[number]

export function isCorpusOutput(format: OutputFormat): boolean {
  return (CORPUS_OUTPUTS as readonly string[]).includes(format)
}

/** What is done to every document of a run. */
export interface Job {
  readonly command: Operation | 'entities'
  /** The library's options, those of the command included. */
  readonly options: LoadOptions & ResolveOptions & Omit<ChunkOptions, 'measure'>
  readonly sizeUnit?: SizeUnit | undefined
  readonly to: OutputFormat
  readonly use?: Use | undefined
  readonly textField?: string | undefined
  readonly known?: readonly KnownEntity[] | undefined
}

/** An error, with a message that does not repeat its place. */
export interface Fault extends Place {
  readonly code: string
  readonly message: string
}

export interface TextItem {
  readonly kind: 'text'
  readonly text: string
  readonly format: TextFormat
  readonly hasBom: boolean
}

/** What a record has if it is a row of a table. */
export type Row = Pick<TableRow, 'column' | 'frame' | 'fault'>

/** A document as it was read. `id` stands if it has none of its own. */
export type Item = { readonly id: string; readonly file: string; readonly line?: number | undefined } & (
  | TextItem
  | { readonly kind: 'record'; readonly raw: string; readonly row?: Row }
  | { readonly kind: 'corpus'; readonly key: AnnotatedDocument }
  | { readonly kind: 'fault'; readonly fault: Fault }
)

/** What became of an item. */
export interface Outcome {
  /**
   * For JSON, the text to write, which for a fault is its record. For a corpus format, an `AnnotatedDocument`.
   * Otherwise the library's result.
   */
  readonly value: unknown
  readonly fault?: Fault
  readonly warnings?: readonly ResultWarning[] | undefined
}

/** The model that does the work. */
export interface ModelInUse {
  readonly engine: string
  readonly model: string
  readonly threshold: number
  readonly runtime: string
}

/** Turns items into outcomes, in this process or in others. It rejects only if no item could succeed. */
export interface Processor {
  process(items: readonly Item[], onProgress?: (done: number) => void): Promise<Outcome[]>
  describe(): Promise<ModelInUse>
  close(): Promise<void>
}

/** Describes an error, at the place that it names or else at the given one. */
export function faultOf(error: unknown, { file, line }: Place = {}): Fault {
  if (!(error instanceof AnaphoraError)) return { code: 'internal-error', message: messageOf(error), file, line }
  const message = error.message.slice(locate(error, '').length)
  return { code: error.code, message, file: error.file ?? file, line: line ?? error.line }
}

export function errorOf({ code, message, file, line }: Fault): AnaphoraError {
  return new AnaphoraError(code, message, { file, line })
}

/** The characters that an item stands for. */
export function contentOf(item: Item): string {
  if (item.kind === 'corpus') return item.key.document.source?.details?.raw ?? item.key.document.text
  return item.kind === 'text' ? item.text : item.kind === 'record' ? item.raw : item.fault.code
}
