import type { IncomingMessage } from 'node:http'
import { MIMEType } from 'node:util'
import iconv from 'iconv-lite'
import { AnaphoraError } from '../document/error.ts'
import { decodeText } from '../node/encoding.ts'
import { quoted } from './errors.ts'
import type { Body } from './jobs.ts'

export const FORM_TYPE = 'application/x-www-form-urlencoded'

function tooLarge(limit: number): AnaphoraError {
  const message = `The body is over the limit of ${limit.toLocaleString('en')} bytes. Send less, or raise --max-body.`
  return new AnaphoraError('body-too-large', message)
}

/** Refuses what the headers alone show to be unreadable. */
export function checkBodyHeaders({ headers }: IncomingMessage, limit: number): void {
  if (Number(headers['content-length']) > limit) throw tooLarge(limit)
  if (!/^(?:identity)?$/i.test(headers['content-encoding'] ?? '')) {
    throw new AnaphoraError('unsupported-media-type', 'The body is compressed. Send it without a Content-Encoding.')
  }
}

/** Stops as soon as the limit is passed or the signal aborts, and leaves the connection open for the refusal. */
export function receiveBody(incoming: IncomingMessage, limit: number, signal: AbortSignal): Promise<Body> {
  return new Promise((resolve, reject) => {
    const pieces: Buffer[] = []
    let size = 0
    const stopListening = (): void => {
      incoming.off('data', add).off('end', finish)
      signal.removeEventListener('abort', giveUp)
    }
    const add = (piece: Buffer): void => {
      size += piece.length
      pieces.push(piece)
      if (size <= limit) return
      stopListening()
      reject(tooLarge(limit))
    }
    const finish = (): void => {
      stopListening()
      resolve({ bytes: Buffer.concat(pieces), contentType: incoming.headers['content-type'] })
    }
    const giveUp = (): void => {
      stopListening()
      reject(new AnaphoraError('upload-timeout', 'The body did not arrive in time. Check its Content-Length.'))
    }
    signal.addEventListener('abort', giveUp)
    incoming.on('data', add).on('end', finish)
  })
}

/** A body without a type has that of a form, which is also what curl sends unless told otherwise. */
export function mediaTypeOf({ contentType }: Body): MIMEType {
  try {
    return new MIMEType(contentType || FORM_TYPE)
  } catch {
    throw new AnaphoraError('unsupported-media-type', `${quoted(contentType!)} is not a valid Content-Type.`)
  }
}

/** Reads the body in its stated character set; without one, as the commands read a file. */
export function textOfBody(body: Body): string {
  const charset = mediaTypeOf(body).params.get('charset')
  if (charset && !/^utf-?8$/i.test(charset)) {
    if (iconv.encodingExists(charset)) return iconv.decode(Buffer.from(body.bytes), charset)
    throw new AnaphoraError('unsupported-media-type', `The character set ${quoted(charset)} is unknown. Send UTF-8.`)
  }
  try {
    return decodeText(body.bytes)
  } catch (cause) {
    throw new AnaphoraError('bad-encoding', 'The body is binary or damaged. Send text, in UTF-8.', { cause })
  }
}

/** The fields of a form. One with white space was sent as typed, by `curl -d`, so its `+` and `%` stand for themselves. */
export function formOfBody(body: Body): [name: string, value: string][] {
  const raw = Buffer.from(body.bytes).toString('latin1')
  const isEncoded = !/[ \t\r\n]/.test(raw.trimEnd())
  const byteOf = (_: string, hex?: string): string => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : ' ')
  const decoded = (part: string): string =>
    textOfBody({ ...body, bytes: Buffer.from(isEncoded ? part.replace(/\+|%([\da-f]{2})/gi, byteOf) : part, 'latin1') })
  return raw.split(isEncoded ? '&' : /&(?=\w+=)/).flatMap((field) => {
    const [, name, value] = /^([^=]*)=?(.*)$/s.exec(field)!
    return field === '' ? [] : [[decoded(name!), decoded(value!)]]
  })
}
