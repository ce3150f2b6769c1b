import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { decodeModel } from '../learn/model-file.ts'
import { jsonLines, parseLines, STORY, scratch } from './testing/batch.ts'

// A project with a copy of this package, and a small model where the large one is installed.
const path = scratch()
const STAND_IN = readFileSync('src/engines/neural/fixtures/tiny-v1.model')
const { id } = await decodeModel(STAND_IN)
const install = () => path('node_modules/anaphora-large/large.model', STAND_IN)

beforeAll(() => {
  for (const name of ['src', 'package.json']) cpSync(name, path(`anaphora/${name}`), { recursive: true })
  for (const name of ['models', 'node_modules']) symlinkSync(resolve(name), path(`anaphora/${name}`), 'junction')
})

function start(...args) {
  const child = spawn(process.execPath, [
    '--import',
    'tsx',
    path('anaphora/src/cli/main.ts'),
    ...args,
    '--model',
    'large',
  ])
  onTestFinished(() => void child.kill())
  return child
}

async function finish(...args) {
  const child = start(...args)
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { stdout, stderr, status }
}

const BATCH = ['resolve', path('in.jsonl', jsonLines([{ text: STORY }])), '--to', 'jsonl', '--jobs', '2']
const SERVER = ['serve', '--port', '0', '--jobs', '1']

test.each([[BATCH], [SERVER]])('without the package, the workers say what to install (%#)', async (args) => {
  rmSync(path('node_modules'), { recursive: true, force: true })
  const { stderr, status } = await finish(...args)
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*"npm install anaphora-large".*\n$/)])
})

test('batch workers load it', async () => {
  install()
  expect(parseLines((await finish(...BATCH)).stdout)).toMatchObject([{ meta: { model: id } }])
})

test('the server loads it', async () => {
  install()
  let log = ''
  start(...SERVER).stderr.on('data', (data) => {
    log += data
  })
  const [url] = await vi.waitUntil(() => /http:\S+/.exec(log), { timeout: 100_000 })
  expect(await (await fetch(`${url}/resolve`, { method: 'POST', body: STORY })).json()).toMatchObject({
    meta: { model: id },
  })
})
