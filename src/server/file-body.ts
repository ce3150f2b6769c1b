import { AnaphoraError } from '../document/error.ts'
import { isContainer } from '../readers/file-kind.ts'
import { mediaTypeOf, textOfBody } from './body.ts'
import type { Body } from './jobs.ts'

/** The media types of files, each with an extension that names its format. */
export const FILE_TYPES: Readonly<Record<string, string>> = {
  'application/pdf': 'pdf',
  'application/vnd.openxmlformats-officedocument.wordprocessingml.document': 'docx',
  'application/epub+zip': 'epub',
  'message/rfc822': 'eml',
  'text/html': 'html',
  'application/xhtml+xml': 'html',
  'text/vtt': 'vtt',
  'application/x-subrip': 'srt',
  'text/csv': 'csv',
  'text/tab-separated-values': 'tsv',
  'application/octet-stream': 'bin',
}

export interface SentFile {
  readonly bytes: Uint8Array
  readonly name: string
  /** The other fields of its form, and its id if it came with a name. */
  readonly fields: Readonly<Record<string, string>>
}

async function fileOfForm({ bytes, contentType }: Body): Promise<SentFile> {
  const form = await new Response(new Uint8Array(bytes), { headers: { 'Content-Type': contentType! } })
    .formData()
    .catch((cause: unknown) => {
      throw new AnaphoraError('bad-input', 'The multipart form is damaged. Send it again.', { cause })
    })
  const { text, ...fields } = Object.fromEntries(
    [...form].filter((field): field is [string, string] => typeof field[1] === 'string'),
  )
  const files = [...form.values()].filter((value) => typeof value !== 'string')
  if (text !== undefined && files.length === 0) return { bytes: Buffer.from(text), name: 'body', fields }
  if (text !== undefined || files.length !== 1)
    throw new AnaphoraError('bad-input', 'The form must hold one file, or "text".')
  const [file] = files as [File]
  return { bytes: new Uint8Array(await file.arrayBuffer()), name: file.name, fields: { id: file.name, ...fields } }
}

/** The file that a request holds, by its media type or, for a PDF or the like, by its first bytes. */
export async function fileOfBody(body: Body): Promise<SentFile | undefined> {
  const { essence, params } = mediaTypeOf(body)
  if (essence === 'multipart/form-data') return fileOfForm(body)
  if (isContainer(body.bytes)) return { bytes: body.bytes, name: 'body', fields: {} }
  if (!Object.hasOwn(FILE_TYPES, essence)) return undefined
  const bytes = params.has('charset') ? Buffer.from(textOfBody(body)) : body.bytes
  return { bytes, name: `body.${FILE_TYPES[essence]}`, fields: {} }
}
