import { AnaphoraError, messageOf } from '../document/error.ts'
import type { Platform } from './pipeline.ts'

export async function download(url: URL): Promise<Uint8Array> {
  try {
    const response = await fetch(url)
    if (!response.ok) throw new Error(`the server answered ${response.status}`)
    return new Uint8Array(await response.arrayBuffer())
  } catch (cause) {
    throw new AnaphoraError(
      'unreadable-file',
      `cannot download: ${messageOf(cause)}. Check that the file is served there.`,
      { file: url.href, cause },
    )
  }
}

export const browserPlatform: Platform = {
  name: 'browser',
  read: download,
  locate(path) {
    if (path !== 'large') return new URL(path, globalThis.location?.href)
    const message =
      'A browser cannot look for the large model. Serve large.model from the package anaphora-large, and give its URL.'
    throw new AnaphoraError('missing-model', message)
  },
}
