import type * as jschardet from 'jschardet'
import { AnaphoraError } from '../document/error.ts'

/** jschardet takes 100 ms to start, so the caller loads it only if `decodeUnicode` gives up. */
export type Detector = Pick<typeof jschardet, 'detectAll'>

export interface Decoding {
  readonly file?: string | undefined
  /** Any label of the WHATWG Encoding Standard. A byte-order mark overrides it. */
  readonly encoding?: string | undefined
}

const SAMPLE_BYTES = 4096
/** The encodings that are told apart, and how much surer than of Windows-1252 the detector must be of each. */
const HANDICAPS: Readonly<Record<string, number>> = {
  'windows-1252': 1,
  'windows-1250': 2.3,
  'windows-1251': 4,
  'windows-1253': 8,
  cp932: 8,
  gb18030: 8,
}

const LEAST_SCORE = 0.002
/** A sign inside a word, as in "Wa³êsa", which speaks against Windows-1252. */
const GARBLED = /[£¥³¹¯ºª]\p{Ll}{2}|\p{Ll}{3}[³¿º]/u

export function checkEncoding(encoding: string): string {
  try {
    return new TextDecoder(encoding.replace(/^(utf)-?(16)-?([lb]e)$/i, '$1-$2$3').replace(/^cp932$/i, 'shift_jis'))
      .encoding
  } catch (cause) {
    const message = `Unknown encoding ${JSON.stringify(encoding)}. Give one such as utf-8, utf-16le, windows-1250, iso-8859-2, macintosh or shift_jis.`
    throw new AnaphoraError('bad-option', message, { cause })
  }
}

export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8'
  return first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : undefined
}

function decodeAs(bytes: Uint8Array, encoding: string, fatal = false): string {
  // Without `stream`, Node 20 takes Windows-1252 for Latin-1, and so loses curly quotes.
  const decoder = new TextDecoder(checkEncoding(encoding), { fatal })
  return encoding === 'utf-8' ? decoder.decode(bytes) : decoder.decode(bytes, { stream: true }) + decoder.decode()
}

/** Whether the replacement marks in a decoded text stand for bad bytes. Scraped text often has such marks of its own. */
function isMalformed(bytes: Uint8Array, encoding: string, text: string): boolean {
  try {
    if (text.includes('\uFFFD')) decodeAs(bytes, encoding, true)
    return false
  } catch {
    return true
  }
}

function refuseBinary(text: string, file: string | undefined): void {
  const sample = text.slice(0, SAMPLE_BYTES)
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what is being looked for
  const controls = sample.match(/[\x01-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0
  const [isGarbled, zero] = [controls > 2 + sample.length / 50 || sample.startsWith('%PDF-'), text.indexOf('\0')]
  if (!isGarbled && zero < 0) return
  if (isGarbled || controls > 0 || text.includes('\uFFFD') || text.includes('\0', zero + 1))
    throw new AnaphoraError('binary-file', 'this is a binary file, not text. Extract its text first.', { file })
  const line = text.slice(0, zero).split('\n').length
  throw new AnaphoraError('binary-file', 'this line has a NUL byte, as only a binary file does. Remove it.', {
    file,
    line,
  })
}

function decodeChecked(bytes: Uint8Array, encoding: string, file: string | undefined): string {
  const text = decodeAs(bytes, encoding)
  refuseBinary(text, file)
  const control = encoding.startsWith('windows-') ? text.search(/[\x80-\x9f]/) : -1
  const fault = isMalformed(bytes, encoding, text) ? text.indexOf('\uFFFD') : control
  if (fault < 0) return text
  const found = encoding === 'utf-8' ? 'neither UTF-8 nor in keeping with the rest' : `not ${encoding.toUpperCase()}`
  const message = `this line has bytes that are ${found}. Save the file as UTF-8, or name its encoding (--encoding).`
  throw new AnaphoraError('undecodable-file', message, { file, line: text.slice(0, fault).split('\n').length })
}

/** The text, if the caller or a byte-order mark names its encoding, or if it is UTF-8. */
export function decodeUnicode(bytes: Uint8Array, { file, encoding }: Decoding): string | undefined {
  const known = markedEncoding(bytes) ?? encoding
  if (known) return decodeChecked(bytes, checkEncoding(known), file)
  if (bytes.subarray(0, SAMPLE_BYTES).includes(0)) return undefined
  const text = new TextDecoder().decode(bytes)
  refuseBinary(text, file)
  if (!isMalformed(bytes, 'utf-8', text)) return text
  // Well-formed sequences hardly arise by chance, so a file that has as many as it has faults is damaged UTF-8.
  const isUtf8 = (text.match(/[^\p{ASCII}\uFFFD]/gu)?.length ?? 0) >= text.match(/\uFFFD/g)!.length
  return isUtf8 ? decodeChecked(bytes, 'utf-8', file) : undefined
}

/** UTF-16 without a byte-order mark. */
export function detectUtf16(bytes: Uint8Array, { detectAll }: Detector): string | undefined {
  const found = detectAll(bytes.subarray(0, SAMPLE_BYTES))[0]?.encoding ?? ''
  return /^utf-16-[lb]e$/i.test(found) ? checkEncoding(found) : undefined
}

/** The detector takes all English for Windows-1252, whatever its names hold, so it sees only the words that the code pages read differently. */
function detectCodePage(bytes: Uint8Array, { detectAll }: Detector): string {
  const [western, central] = [decodeAs(bytes, 'windows-1252'), decodeAs(bytes, 'windows-1250')]
  const telling: number[] = []
  for (const { 0: word, index } of western.matchAll(/[A-Za-z\P{ASCII}]{3,99}/gu)) {
    if (!central.startsWith(word, index)) telling.push(...bytes.subarray(index, index + word.length), 0x20)
    if (telling.length > SAMPLE_BYTES) break
  }
  if (telling.length === 0) return 'windows-1252'
  const sample = Uint8Array.from(telling)
  const scores = detectAll(sample, { detectEncodings: Object.keys(HANDICAPS), minimumThreshold: 0 }).map(
    ({ encoding, confidence }) => {
      const name = encoding?.toLowerCase() ?? ''
      const handicap = name === 'windows-1250' && GARBLED.test(western) ? 1 : HANDICAPS[name]
      return { name, score: confidence / (handicap ?? Infinity) }
    },
  )
  const best = scores.sort((a, b) => b.score - a.score)[0]
  return best && best.score > LEAST_SCORE ? best.name : 'windows-1252'
}

/** The encoding that a page names for itself, unless that is Unicode. */
export function declaredEncoding(bytes: Uint8Array): string | undefined {
  const declaration =
    /^\s*<[\s\S]*?(?:meta\s[^>]*?charset|xml\s[^>]*?encoding)=["']?((?:windows-|iso-8859-|koi8-|euc-|shift_|gb|big)\w+)/i
  return declaration.exec(String.fromCharCode(...bytes.subarray(0, 1024)))?.[1]
}

/** The text of bytes that `decodeUnicode` gave up on. */
export function decodeDetected(bytes: Uint8Array, detector: Detector, file?: string): string {
  const hasZeros = bytes.subarray(0, SAMPLE_BYTES).includes(0)
  return decodeChecked(
    bytes,
    hasZeros
      ? (detectUtf16(bytes, detector) ?? 'utf-8')
      : checkEncoding(declaredEncoding(bytes) ?? detectCodePage(bytes, detector)),
    file,
  )
}
