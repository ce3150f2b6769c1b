import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { scratch } from '../cli/testing/batch.ts'
import { readText } from './files.ts'

const path = scratch()

test('an archive is unpacked only up to the limit of all input', async () => {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20, ' '))
  const archive = (size) => path(`${size}.json.gz`, Buffer.concat(Array(size).fill(megabyte)))
  expect(await readText(archive(2))).toHaveLength(2 ** 21)
  await expect(readText(archive(257))).rejects.toMatchObject({
    code: 'too-long',
    message: expect.stringMatching(/257\.json\.gz: .*256 MB/),
  })
})
