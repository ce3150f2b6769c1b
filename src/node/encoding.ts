import { createRequire } from 'node:module'
import {
  checkEncoding,
  type Detector,
  decodeDetected,
  decodeUnicode,
  detectUtf16,
  markedEncoding,
} from '../readers/decode.ts'

const detector = (): Detector => createRequire(import.meta.url)('jschardet') as Detector

/** The encoding of a file that begins with these bytes, if it is UTF-16. */
export function utf16Of(bytes: Uint8Array, named?: string): string | undefined {
  const known = markedEncoding(bytes) ?? (named && checkEncoding(named))
  if (known) return known.startsWith('utf-16') ? known : undefined
  return bytes.subarray(0, 64).includes(0) ? detectUtf16(bytes, detector()) : undefined
}

/** Decodes text in the named encoding, or else the one that it shows, and drops a byte-order mark. Refuses binary data. */
export function decodeText(bytes: Uint8Array, file?: string, encoding?: string): string {
  return decodeUnicode(bytes, { file, encoding }) ?? decodeDetected(bytes, detector(), file)
}
