import { statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { constants, gunzip } from 'node:zlib'
import { download } from '../api/browser-platform.ts'
import type { Platform } from '../api/pipeline.ts'
import { readBytes } from './files.ts'
import { largeModelPath } from './large.ts'

/** Bounds what a damaged size field can make us allocate. Data that shrank more is unpacked in several pieces. */
const GREATEST_RATIO = 16

/** Unpacks into one buffer of the size that gzip records at its end, which saves joining many small ones. */
async function gunzipWhole(bytes: Uint8Array): Promise<ArrayBuffer> {
  const recorded = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true)
  const chunkSize = Math.min(recorded, GREATEST_RATIO * bytes.length) + constants.Z_DEFAULT_CHUNK
  const { buffer, byteOffset, length } = await promisify(gunzip)(bytes, { chunkSize })
  return byteOffset === 0 && length > constants.Z_DEFAULT_CHUNK ? buffer : buffer.slice(byteOffset, byteOffset + length)
}

export const nodePlatform: Platform = {
  name: 'node',
  read: (url) => (url.protocol === 'file:' ? readBytes(url) : download(url)),
  gunzip: gunzipWhole,
  locate(path) {
    if (/^(?:https?|file):\/\//.test(path)) return new URL(path)
    // A user's own file of that name comes first.
    const isLarge = path === 'large' && !statSync(path, { throwIfNoEntry: false })?.isFile()
    return pathToFileURL(isLarge ? largeModelPath() : path)
  },
}
