import { createHash, timingSafeEqual } from 'node:crypto'
import { AnaphoraError } from '../document/error.ts'

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** CoreNLP's clients can send only a user name and a password, so the token may also come as the password. */
function tokenOf(authorization: string): string {
  const [, scheme, credentials = ''] = /^(bearer|basic) +(\S+)$/i.exec(authorization) ?? []
  if (scheme?.toLowerCase() !== 'basic') return credentials
  const pair = Buffer.from(credentials, 'base64').toString()
  return pair.slice(pair.indexOf(':') + 1)
}

/** Makes a function that refuses an Authorization header without the token. With no token, it refuses nothing. */
export function tokenCheck(token: string | undefined): (authorization: string | undefined) => void {
  if (token === undefined) return () => {}
  if (!/^[!-~]+$/.test(token)) {
    const message = 'The token (--token, ANAPHORA_TOKEN) must be one or more ASCII characters, without spaces.'
    throw new AnaphoraError('bad-option', message)
  }
  const expected = digest(token)
  return (authorization = '') => {
    if (timingSafeEqual(digest(tokenOf(authorization)), expected)) return
    throw new AnaphoraError('unauthorized', 'This server needs its token. Send "Authorization: Bearer <token>".')
  }
}
