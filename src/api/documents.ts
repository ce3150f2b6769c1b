import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { tableFormatOf } from '../readers/detect.ts'
import { readFileText } from '../readers/read-file.ts'
import { framed } from '../readers/table-frame.ts'
import { sharedAnalysis } from './analysis.ts'
import type { TextInput } from './input.ts'
import type { Platform } from './pipeline.ts'

/** A file's content, or where it is: a path in Node, a URL in a browser. */
export type FileSource = string | URL | Uint8Array | ArrayBuffer | Blob

export interface ReadOptions {
  /** The file's name, for the id and for messages. Its extension settles a format that the content leaves open. */
  readonly name?: string | undefined
  /** The encoding of a text file, such as `windows-1250`. By default it is detected. */
  readonly encoding?: string | undefined
  /** Hears of what is left unread, such as scanned pages and attachments. */
  readonly onWarning?: WarningListener | undefined
}

export interface ReadTableOptions extends ReadOptions {
  /** The column that holds the text. By default `text`, or else the one with the most prose. */
  readonly textField?: string | undefined
}

export interface Table {
  /** The name of the column that holds the text. */
  readonly column: string
  /** An input for each row, with all its cells as `fields`. */
  readonly rows: readonly (TextInput & { readonly id: string; readonly fields: Readonly<Record<string, string>> })[]
  /** The table with a new text in each row, and all else as it was. */
  write(texts: readonly string[]): string
}

export interface Readers {
  /** A PDF, DOCX, EPUB, mail, page, subtitle or text file, as an input for `resolve`, `rewrite` and `chunk`. */
  readDocument(source: FileSource, options?: ReadOptions): Promise<TextInput>
  /** A CSV or TSV file, in which each row is a document. */
  readTable(source: FileSource, options?: ReadTableOptions): Promise<Table>
}

export function readersFor(platform: Platform): Readers {
  const vocabulary = async (): Promise<(word: string) => boolean> =>
    (await sharedAnalysis(platform.read, platform.gunzip)).syntax.isWord

  async function bytesOf(source: FileSource): Promise<Uint8Array> {
    if (typeof source === 'string') return platform.read(platform.locate(source === 'large' ? './large' : source))
    if (source instanceof URL) return platform.read(source)
    if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer())
    if (source instanceof Uint8Array) return source
    if (source instanceof ArrayBuffer) return new Uint8Array(source)
    throw new AnaphoraError('bad-input', 'The file must be a path, a URL, a Blob or bytes.')
  }

  async function textOf(source: FileSource, { name, encoding, onWarning }: ReadOptions): Promise<TextInput> {
    const bytes = await bytesOf(source)
    const file = name ?? (typeof source === 'string' || source instanceof URL ? String(source) : (source as File).name)
    const { text, format } = await readFileText(bytes, { file, encoding, onWarning, vocabulary })
    return { ...(file !== undefined && { id: file }), text, ...(format && { format }) }
  }

  return {
    async readDocument(source, options = {}) {
      const input = await textOf(source, options)
      if (input.format || !tableFormatOf(input.text, input.id)) return input
      const message = 'this is a table, in which each row is a document. Read it with readTable.'
      throw new AnaphoraError('table-file', message, { file: input.id })
    },
    async readTable(source, options = {}) {
      const { id: file, text, format } = await textOf(source, options)
      if (format) throw new AnaphoraError('bad-table', 'this is no CSV or TSV. Read it with readDocument.', { file })
      const { tableRows } = await import('../readers/table.ts')
      const rows = tableRows(text, { ...options, file, format: tableFormatOf(text, file) })
      const faulty = rows.find(({ fault }) => fault)
      if (faulty) throw new AnaphoraError('bad-table', faulty.fault!, { file, line: faulty.line })
      return {
        column: rows[0]?.column ?? 'text',
        rows: rows.map(({ line, fields, frame }) => ({
          id: fields.id ?? `${file ?? 'line'}:${line}`,
          text: frame.value,
          fields,
        })),
        write(texts) {
          if (texts.length === rows.length) return rows.map(({ frame }, row) => framed(frame, texts[row])).join('')
          throw new AnaphoraError(
            'bad-input',
            `The table has ${rows.length} rows, but ${texts.length} texts were given.`,
          )
        },
      }
    },
  }
}
