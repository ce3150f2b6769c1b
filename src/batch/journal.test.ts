import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { batchesOf } from './batches.ts'
import { openJournal } from './journal.ts'
import { listInputs } from './listing.ts'

const FIXTURES = 'src/batch/fixtures'
const stored = JSON.parse(readFileSync(`${FIXTURES}/version-1.resume`, 'utf8'))
const folder = mkdtempSync(join(tmpdir(), 'anaphora-'))
afterAll(() => rmSync(folder, { recursive: true }))
const [out, file] = [join(folder, 'out.jsonl'), join(folder, 'out.jsonl.resume')]
const plan = { settings: stored.settings, shipped: 'default', hasOwnThreshold: false }
const warnings = []
beforeEach(() => void warnings.splice(0))
const options = { resume: true, onWarning: ({ message }) => warnings.push(message) }

function leaveRun(bytes) {
  copyFileSync(`${FIXTURES}/version-1.resume`, file)
  writeFileSync(`${out}.${stored.draft.tag}.partial`, Buffer.alloc(bytes))
}

test('a state of version 1 is continued at the right record', async () => {
  leaveRun(stored.draft.bytes)
  const journal = await openJournal(file, out, plan, options)
  // The state knows its records by the path that they had.
  const path = 'src/node/batch/fixtures/stories.jsonl'
  cpSync(`${FIXTURES}/stories.jsonl`, join(folder, path))
  const home = process.cwd()
  process.chdir(folder)
  onTestFinished(() => process.chdir(home))
  const rest = await journal.skip(batchesOf(await listInputs([path], {}), options))
  expect(rest.items.map(({ line }) => line)).toEqual([3, 4])
})

test('a draft that lacks what the state promises is not continued', async () => {
  leaveRun(stored.draft.bytes - 1)
  expect((await openJournal(file, out, plan, options)).earlier).toBeUndefined()
  expect(warnings).toEqual([expect.stringContaining('cut short')])
})

test.each([
  [JSON.stringify({ ...stored, version: 2 }), /a later release/],
  [JSON.stringify({ ...stored, settings: { ...stored.settings, model: 'other' } }), /model was "other"/],
  ['{"version": 1, "sett', /damaged/],
])('state %# is refused', async (content, message) => {
  leaveRun(stored.draft.bytes)
  writeFileSync(file, content)
  await expect(openJournal(file, out, plan, options)).rejects.toThrow(message)
})

test("an upgrade may change the shipped model and that model's threshold, and nothing else", async () => {
  const open = (settings, more = {}) => {
    leaveRun(stored.draft.bytes)
    const upgraded = { ...stored.settings, model: 'fast-next', threshold: 0.4, ...settings }
    return openJournal(file, out, { ...plan, settings: upgraded, ...more }, options)
  }
  await expect(open({}, { shipped: null })).rejects.toThrow(/model was "fast-7ce7c455"/)
  await expect(open({}, { hasOwnThreshold: true })).rejects.toThrow(/threshold was 0.3/)
  await expect(open({ engine: 'neural' })).rejects.toThrow(/engine was "fast"/)
  expect((await open({})).earlier.documents).toBe(2)
  expect(warnings).toEqual([expect.stringMatching(/fast-7ce7c455.*fast-next/)])
})
