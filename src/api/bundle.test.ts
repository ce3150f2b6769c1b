import { build } from 'vite'
import { expect, test } from 'vitest'

/** The first release's script for `anaphora/fast`, minified. */
const MOST_BYTES = 173_000

test("a page's first script has nothing that plain text does not need, and is no larger than it was", async () => {
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'src/api/fast.ts', preserveEntrySignatures: 'allow-extension' },
    },
  })
  const chunks = output.filter(({ type }) => type === 'chunk')
  const first = new Set(chunks.filter(({ isEntry }) => isEntry))
  for (const { imports } of first) for (const chunk of chunks) if (imports.includes(chunk.fileName)) first.add(chunk)
  const holds = (some, part) => [...some].some(({ moduleIds }) => moduleIds.some((id) => id.includes(part)))
  const later = [
    '@lezer/',
    'htmlparser2',
    'readers/mail',
    'readers/subtitles',
    'readers/pages',
    'readers/transcript',
    'names/cast/',
    'rewrite/chunk',
    'api/stored-result',
  ]
  expect(later.filter((part) => !holds(chunks, part) || holds(first, part))).toEqual([])
  expect(['unpdf', 'fflate', 'jschardet', 'postal-mime', 'csv-parse'].filter((part) => holds(chunks, part))).toEqual([])
  expect([...first].reduce((sum, { code }) => sum + Buffer.byteLength(code), 0)).toBeLessThanOrEqual(MOST_BYTES)
})
