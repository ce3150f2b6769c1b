import { AnaphoraError, type WarningListener } from '../document/error.ts'
import type { TextFormat } from '../document/structure.ts'
import type { Vocabulary } from '../text/typography.ts'
import { type Decoding, decodeDetected, decodeUnicode } from './decode.ts'
import { formatOfContent, formatOfName, isEncodedMail } from './detect.ts'
import { archiveKind, containerOf } from './file-kind.ts'

/** What the text of a file was taken out of. */
export type ExtractedFrom = 'pdf' | 'docx' | 'epub' | 'mime'

export interface Extracted {
  readonly text: string
  readonly format: TextFormat
  readonly extractedFrom: ExtractedFrom
}

export interface FileReading extends Decoding {
  /** Asked for only by a PDF that has hyphens at the ends of lines. */
  vocabulary(): Promise<Vocabulary>
  readonly onWarning?: WarningListener | undefined
}

const LONGEST_HEADER = 2 ** 17

function isMime(bytes: Uint8Array, file = ''): boolean {
  const opening = new TextDecoder().decode(bytes.subarray(0, LONGEST_HEADER))
  if (formatOfName(file) !== 'email' && formatOfContent(opening) !== 'email') return false
  // Text in the charset that its header names is decoded by that.
  return isEncodedMail(opening) || (opening.includes('\uFFFD') && /\bcharset=/i.test(opening))
}

async function extracted(
  bytes: Uint8Array,
  { file, vocabulary, onWarning }: FileReading,
): Promise<Extracted | undefined> {
  const warn: WarningListener = (warning) => onWarning?.({ ...warning, file })
  const container = containerOf(bytes)
  if (container === 'pdf') {
    const text = await (await import('./pdf.ts')).readPdf(bytes, vocabulary, warn)
    return { text, format: 'markdown', extractedFrom: 'pdf' }
  }
  if (container === 'zip') {
    const kind = archiveKind(bytes, (await import('./archive.ts')).partNames(bytes))
    const text =
      kind === 'docx' ? await (await import('./docx.ts')).readDocx(bytes) : (await import('./epub.ts')).readEpub(bytes)
    if (text.trim() === '')
      warn({ code: 'no-text', message: 'this document has no text. If it holds scans, run OCR on them.' })
    return { text, format: 'markdown', extractedFrom: kind }
  }
  if (!isMime(bytes, file)) return undefined
  return { text: await (await import('./mime.ts')).readMime(bytes, warn), format: 'email', extractedFrom: 'mime' }
}

/** The text of a PDF, DOCX, EPUB or MIME mail; `undefined` for a file that is text already. */
export async function extractText(bytes: Uint8Array, reading: FileReading): Promise<Extracted | undefined> {
  try {
    return await extracted(bytes, reading)
  } catch (cause) {
    throw cause instanceof AnaphoraError ? cause.at(reading) : cause
  }
}

/** The text of any document, and its format where its name or its kind tells that. */
export async function readFileText(
  bytes: Uint8Array,
  reading: FileReading,
): Promise<Pick<Extracted, 'text'> & Partial<Extracted>> {
  const found = await extractText(bytes, reading)
  if (found) return found
  const { file = '' } = reading
  const text = decodeUnicode(bytes, reading) ?? decodeDetected(bytes, await import('jschardet'), reading.file)
  const format = formatOfName(file) ?? formatOfContent(text)
  return { text, ...(format && { format }) }
}
