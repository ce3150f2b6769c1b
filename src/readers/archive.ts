import { unzipSync } from 'fflate'
import { AnaphoraError, messageOf } from '../document/error.ts'

/** The most that the parts of a DOCX or EPUB that hold text may unpack to. Pictures and fonts are never unpacked. */
export const MAX_UNPACKED_BYTES = 32 * 2 ** 20

export type Parts = Readonly<Record<string, Uint8Array>>

function damaged(cause: unknown): AnaphoraError {
  if (cause instanceof AnaphoraError) return cause
  return new AnaphoraError('damaged-file', `the archive is damaged (${messageOf(cause)}). Copy or save it again.`, {
    cause,
  })
}

export function partNames(bytes: Uint8Array): string[] {
  const names: string[] = []
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 })
  } catch (cause) {
    throw damaged(cause)
  }
  return names
}

/** Unpacks the wanted parts. None grows past the size that the archive states for it, and those sizes have a limit. */
export function unpack(bytes: Uint8Array, isWanted: (name: string) => boolean): Parts {
  let total = 0
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!isWanted(name)) return false
        total += originalSize
        if (total <= MAX_UNPACKED_BYTES) return true
        const message = `its text unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB, which is the limit. Split the document.`
        throw new AnaphoraError('too-large', message)
      },
    })
  } catch (cause) {
    throw damaged(cause)
  }
}
