import { AnaphoraError } from '../document/error.ts'

/** What has to be opened before its text can be read. A zip archive may be a Word document or a book. */
export type Container = 'pdf' | 'zip'

const OPENING = 1024
const OLD_OFFICE = '\xD0\xCF\x11\xE0'
const SAVE_AS = {
  document: 'Save it as DOCX or PDF.',
  table: 'Save it as CSV.',
  slides: 'Save it as PDF.',
} as const

export function unsupported(what: string, kind: keyof typeof SAVE_AS): AnaphoraError {
  return new AnaphoraError('unsupported-file', `this is ${what}, which cannot be read. ${SAVE_AS[kind]}`)
}

/** Office's older files, and its encrypted new ones, are told apart by the names of their streams, in UTF-16. */
function oldOfficeError(bytes: Uint8Array): AnaphoraError {
  const names = new TextDecoder('utf-16le').decode(bytes.subarray(0, 2 ** 24))
  if (names.includes('EncryptedPackage'))
    return new AnaphoraError('encrypted-file', 'this Office file is encrypted. Save a copy without the password.')
  if (names.includes('__substg1'))
    return new AnaphoraError('unsupported-file', 'this is an Outlook .msg file, which cannot be read. Save it as .eml.')
  if (names.includes('WordDocument')) return unsupported('an old Word .doc file', 'document')
  if (names.includes('Workbook')) return unsupported('an Excel spreadsheet', 'table')
  return unsupported('an old Office file (.doc, .xls or .ppt)', 'document')
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a zip archive begins with two
const SIGNATURE = /^(?:\xEF\xBB\xBF)?\s*(%PDF-|\{\\rtf)|^(PK\x03\x04|\xD0\xCF\x11\xE0)/

function signatureOf(bytes: Uint8Array): string | undefined {
  const [, written, binary] = SIGNATURE.exec(String.fromCharCode(...bytes.subarray(0, OPENING))) ?? []
  return written ?? binary
}

/** Whether a file that begins with these bytes is one that `containerOf` takes or refuses. */
export const isContainer = (bytes: Uint8Array): boolean => signatureOf(bytes) !== undefined

/** Tells a container by its first bytes, and refuses by name the kinds of document that have no reader. */
export function containerOf(bytes: Uint8Array): Container | undefined {
  const signature = signatureOf(bytes)
  if (signature === OLD_OFFICE) throw oldOfficeError(bytes)
  if (signature === '{\\rtf') throw unsupported('an RTF document', 'document')
  return signature === undefined ? undefined : signature === '%PDF-' ? 'pdf' : 'zip'
}

/** Which reader a zip archive needs, by the names of its parts and the media type that stands at its start. */
export function archiveKind(bytes: Uint8Array, names: readonly string[]): 'docx' | 'epub' {
  const has = (folder: string): boolean => names.some((name) => name.startsWith(folder))
  if (has('word/')) return 'docx'
  if (has('META-INF/container.xml')) return 'epub'
  const type = /opendocument\.(text|spreadsheet|presentation)/.exec(String.fromCharCode(...bytes.subarray(0, 128)))?.[1]
  if (has('xl/') || type === 'spreadsheet') throw unsupported('a spreadsheet', 'table')
  if (has('ppt/') || type === 'presentation') throw unsupported('a presentation', 'slides')
  if (type === 'text') throw unsupported('an OpenDocument text', 'document')
  throw new AnaphoraError('unsupported-file', 'this is a zip archive, not a document. Unpack it first.')
}
