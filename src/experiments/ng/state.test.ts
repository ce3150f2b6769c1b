import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { batchesOf } from './plan.ts'
import { summarise } from './result.ts'
import { openState } from './state.ts'

const fixture = fileURLToPath(new URL('fixtures/ng-state-v1.json', import.meta.url))
const saved = await readFile(fixture, 'utf8')
const folder = await mkdtemp(join(tmpdir(), 'ng-state-'))
afterAll(() => rm(folder, { recursive: true }))

test('a state of version 1 gives its finished batches', async () => {
  const { size, batches } = (await openState(fixture, 'fixture')).dataSets[0]
  const runs = batches[batchesOf({ definiteness: true }).at(-1).name]
  expect(summarise('saved', size, runs, { trials: 1 }).systems[0].muc).toMatchObject({ recall: 0.75, precision: 0.5 })
})

test.each([
  ['another run', saved.replace('"fixture"', '"other"'), /other settings, documents or models/],
  ['a newer release', saved.replace('"version":1', '"version":2'), /version 2/],
  ['a state cut short', saved.slice(0, 200), /not a saved run/],
  ['some other file', '{"name":"mine"}', /not a saved run/],
])('%s is refused', async (name, content, message) => {
  const file = join(folder, name)
  await writeFile(file, content)
  await expect(openState(file, 'fixture')).rejects.toThrow(message)
})
