import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { resolve } from '../node/index.ts'
import { launchBrowser } from '../report/testing/browser.ts'

const TEXT = 'Mara Voss sold her boat. The buyer thanked her, and then he sailed it to Bergen.'
const PAGE = `<script type="importmap">{ "imports": { "valibot": "/node_modules/valibot/dist/index.mjs" } }</script>
<script type="module">
  import { resolve } from '/dist/api/fast.js'
  const isAllowed = await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => true, () => false)
  window.outcome = JSON.stringify({ isAllowed, result: await resolve(${JSON.stringify(TEXT)}) })
</script>`

test("fast gives the same result where a page's policy forbids WebAssembly", async () => {
  const server = createServer(async ({ url }, response) => {
    const body = url === '/' ? PAGE : await readFile(new URL(`../..${url}`, import.meta.url)).catch(() => '')
    response.setHeader('Content-Security-Policy', "script-src 'self' 'unsafe-inline'")
    response.setHeader('Content-Type', url === '/' ? 'text/html' : 'text/javascript').end(body)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const browser = await launchBrowser()
  onTestFinished(() => browser.close().finally(() => server.close()))
  const page = await browser.newPage()
  await page.goto(`http://127.0.0.1:${server.address().port}/`)
  await expect.poll(() => page.evaluate(() => window.outcome), { timeout: 60_000 }).toBeDefined()
  const outcome = JSON.parse(await page.evaluate(() => window.outcome))
  expect(outcome).toEqual({ isAllowed: false, result: await resolve(TEXT, { engine: 'fast' }) })
})
