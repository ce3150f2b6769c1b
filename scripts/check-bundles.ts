// Tries examples/vite and examples/next, once .ci/checks/bundlers has built them in the folder that it names.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { readdirSync, readFileSync, renameSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import type { Functions } from '../src/api/functions.ts'
import { launchBrowser, watchedPage } from '../src/report/testing/browser.ts'

const TEXT = 'Marie Curie moved to Paris, where she met her husband.'
const HOST = '127.0.0.1'
const vite = join(process.argv[2]!, 'vite')
const next = join(process.argv[2]!, 'next')
const unbundled = pathToFileURL(join(vite, 'node_modules/anaphora/dist/node/index.js'))
const { rewrite } = (await import(unbundled.href)) as Functions

async function freePort(): Promise<string> {
  const probe = createServer()
  await new Promise<void>((listening) => probe.listen(0, HOST, listening))
  const { port } = probe.address() as AddressInfo
  await new Promise((closed) => probe.close(closed))
  return String(port)
}

/** Runs a server for as long as `use` takes. Its arguments to Node depend on the port. */
async function withServer(cwd: string, command: (port: string) => string[], use: (url: string) => Promise<void>) {
  const port = await freePort()
  const env = { ...process.env, HOSTNAME: HOST, PORT: port }
  const server = spawn(process.execPath, command(port), { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] })
  try {
    await new Promise((ready, fail) => {
      server.stdout.on('data', (output) => String(output).includes(port) && ready(undefined))
      server.on('exit', (status) => fail(new Error(`The server ended with status ${status}.`)))
    })
    await use(`http://${HOST}:${port}`)
  } finally {
    server.kill()
  }
}

async function assertRewrites(url: string, engine: 'fast' | 'neural'): Promise<void> {
  const expected = await rewrite(TEXT, { engine, runtime: 'wasm' })
  assert.notEqual(expected.text, TEXT)
  const browser = await launchBrowser()
  try {
    const { page, problems } = await watchedPage(browser)
    await page.goto(url)
    await page.fill('textarea', TEXT)
    await page.click('button')
    assert.equal(await page.locator('output:not(:empty)').textContent(), expected.text)
    assert.deepEqual(problems, [])
  } finally {
    await browser.close()
  }
}

const viteCommand =
  (...words: string[]) =>
  (port: string): string[] => [
    'node_modules/vite/bin/vite.js',
    ...words,
    '--host',
    HOST,
    '--port',
    port,
    '--strictPort',
  ]

/** The large files of a build by their names without hashes, and which of its scripts' words tell of ONNX Runtime. */
function contentsOf(engine: string): { assets: string[]; hasRuntime: boolean; hasInlineModel: boolean } {
  const folder = join(vite, engine, 'dist/assets')
  const files = readdirSync(folder).sort()
  const scripts = files.filter((name) => /\.m?js$/.test(name))
  const code = scripts.map((name) => readFileSync(join(folder, name), 'utf8')).join()
  return {
    assets: files.filter((name) => !scripts.includes(name)).map((name) => name.replace(/-[\w-]{8}\./, '.')),
    hasRuntime: /onnxruntime|InferenceSession/.test(code),
    // How gzip data begins in base 64: Vite puts small files into the script.
    hasInlineModel: code.includes('base64,H4sI'),
  }
}

test('a bundle of anaphora/fast has no ONNX Runtime, and no weights but its own', () => {
  const assets = ['fast.model', 'syntax.model', 'types.model']
  assert.deepEqual(contentsOf('fast'), { assets, hasRuntime: false, hasInlineModel: false })
  // The same search does find them where they are.
  assert.ok(contentsOf('neural').hasRuntime && contentsOf('neural').assets.includes('neural.model'))
})

for (const engine of ['fast', 'neural'] as const) {
  test(`Vite's build with the ${engine} engine agrees with Node`, () =>
    withServer(vite, viteCommand('preview', engine), (url) => assertRewrites(url, engine)))
}

test("Vite's development server runs both", () =>
  withServer(vite, viteCommand(), async (url) => {
    for (const engine of ['fast', 'neural'] as const) await assertRewrites(`${url}/${engine}/`, engine)
  }))

test('the Next.js route agrees with Node, away from its node_modules', async () => {
  const deployed = join(next, '../deployed')
  renameSync(join(next, '.next/standalone'), deployed)
  renameSync(next, `${next}-gone`)
  await withServer(
    deployed,
    () => ['server.js'],
    async (url) => {
      const post = (body: string): Promise<Response> => fetch(`${url}/api/rewrite`, { method: 'POST', body })
      assert.deepEqual(await (await post(TEXT)).json(), await rewrite(TEXT, { runtime: 'wasm' }))
      assert.equal((await post(TEXT.repeat(1000))).status, 413)
    },
  )
})
