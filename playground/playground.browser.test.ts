import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { text as readAll } from 'node:stream/consumers'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { resolve, rewrite } from '../src/node/index.ts'
import { readDocument } from '../src/node/readers.ts'
import { BROWSER, launchBrowser, MARKUP, watchedPage } from '../src/report/testing/browser.ts'
import { SAMPLES } from './samples.ts'

const TEXT = `${SAMPLES.News} 😀\n\n${SAMPLES.Story}`
const servers = []

/** Starts a server, and gives the address that it prints. */
async function start(...command) {
  const server = spawn(process.execPath, command)
  servers.push(server)
  const printed = []
  for await (const line of createInterface(command.includes('serve') ? server.stderr : server.stdout)) {
    const address = /http:\/\/[\d.:]+/.exec(line)
    if (address) return address[0]
    printed.push(line)
  }
  throw new Error(`${command.join(' ')} ended early: ${printed.join('\n')}`)
}

const browser = await launchBrowser()
const { page, problems, requests } = await watchedPage(browser)

afterEach(() => expect(problems.splice(0)).toEqual([]))
afterAll(async () => {
  await browser.close()
  await Promise.all(servers.map((server) => server.kill() && once(server, 'exit')))
})

const settled = () => page.waitForSelector('#results[aria-busy=false]')
const texts = (selector) => page.locator(selector).allTextContents()
const spansOf = ({ entities }) => entities.map(({ mentions }) => mentions.map(({ start, end }) => [start, end]))

/** Firefox's driver does not report the download of a blob, so there the blob is read as the page offers it. */
async function offered(button) {
  await page.evaluate(() => {
    const create = URL.createObjectURL
    URL.createObjectURL = (blob) => {
      URL.createObjectURL = create
      window.offered = blob
      return create(blob)
    }
    window.offered = undefined
  })
  await page.click(button)
  return page.evaluate(() => window.offered.text())
}

async function saved(button) {
  await settled()
  if (BROWSER === 'firefox') return offered(button)
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)])
  return readAll(await download.createReadStream())
}
const savedResult = async () => JSON.parse(await saved('#save-json'))

describe('the playground of `anaphora serve`', () => {
  test('shows its progress, then the entities and the rewritten text of its example', async () => {
    const address = await start('dist/cli/main.js', 'serve', '--port', '0', '--engine', 'fast', '--jobs', '1')
    await page.addInitScript(() => {
      window.activities = []
      const record = () => window.activities.push(document.getElementById('activity')?.textContent)
      new MutationObserver(record).observe(document, { childList: true, subtree: true })
    })
    await page.goto(address)
    await settled()
    const activities = (await page.evaluate(() => window.activities)).join('\n')
    expect(activities).toMatch(
      /Downloading the models: [\d.]+ of [\d.]+ MB.*Downloading ONNX Runtime.*Resolved \d+ words/s,
    )
    expect(page.workers().length).toBeGreaterThan(0)
    expect(requests.filter((url) => !url.startsWith(`${address}/`))).toEqual([])

    await page.getByRole('option', { name: /^Marie Curie/ }).click()
    expect(await texts('.lit')).toEqual(expect.arrayContaining(['Marie Curie', 'she']))
    expect(await texts('#rewritten ins')).toContain('Marie Curie')
  })

  test('its chat shows each turn standing alone, until it is started again', async () => {
    async function say(text) {
      await page.fill('#chat-text', text)
      await page.press('#chat-text', 'Enter')
      await expect.poll(() => page.inputValue('#chat-text'), { timeout: 60_000 }).toBe('')
      return (await texts('#chat-log .alone')).at(-1)
    }
    expect(await say(MARKUP)).toBe(MARKUP)
    await say('Who was Marie Curie?')
    expect(await say('Where was she born?')).toBe('Where was Marie Curie born?')
    await page.click('#chat-clear')
    expect(await say('Where was she born?')).toBe('Where was she born?')
  })

  test.each(['story-in-columns.pdf', 'story.docx', 'story.epub'])('opens %s as Node does', async (name) => {
    const file = `src/readers/testing/${name}`
    await page.setInputFiles('#file', file)
    await expect.poll(() => page.inputValue('#sample'), { timeout: 60_000 }).toBe(name)
    expect((await savedResult()).text).toBe((await readDocument(file)).text)
  })

  test('says why a dropped file cannot be read, and lists the rows of a table', async () => {
    const drop = (name, content) =>
      page.evaluate(
        ([name, content]) => {
          const dataTransfer = new DataTransfer()
          dataTransfer.items.add(new File([content], name))
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
        },
        [name, content],
      )
    await drop('old.rtf', '{\\rtf1 Hello.}')
    await page.getByText('this is an RTF document').waitFor()
    await drop('notes.csv', 'id,text\n1,Ann left.\n2,Bo left.\n')
    await page.getByText('2 of its 2 rows').waitFor()
    expect(await page.inputValue('#text')).toBe('Ann left.')
    await settled()
  })

  test.each(['neural', 'fast', 'pairwise', 'bayes'])('finds the same entities as Node with %s', async (engine) => {
    await page.selectOption('#engine', engine)
    await page.fill('#text', TEXT)
    const inNode = await resolve(TEXT, { engine, runtime: 'wasm' })
    expect(inNode.entities.length).toBeGreaterThan(0)
    expect(await savedResult()).toEqual(inNode)
    expect(await texts('#rewritten')).toEqual([(await rewrite(TEXT, { engine, runtime: 'wasm' })).text])
  })

  test('follows the threshold and the other settings', async () => {
    await page.selectOption('#engine', 'fast')
    const usual = await savedResult()
    await page.fill('#threshold', '0.99')
    await page.check('#singletons')
    const strict = await savedResult()
    expect(strict).toEqual(await resolve(TEXT, { engine: 'fast', threshold: 0.99, singletons: true }))
    expect(spansOf(strict).filter(({ length }) => length > 1)).not.toEqual(spansOf(usual))

    await page.click('#reset')
    await settled()
    await page.check('#annotate')
    await page.check('#descriptions')
    const annotated = await rewrite(TEXT, { engine: 'fast', annotate: true, descriptions: true })
    expect(await saved('#save-text')).toBe(annotated.text)
    await page.uncheck('#annotate')
  })

  test('says what each control does, and why a pronoun stays', async () => {
    await page.fill('#text', 'Jon Berg sold his boat. He hurt himself. It is raining, and I know.')
    // A new result moves the controls below it.
    await settled()
    await page.uncheck('#descriptions')
    await page.fill('#min-confidence', '1')
    await settled()
    expect(await page.locator('[id$=-help]:visible').count()).toBe(4)
    expect(await page.$$eval('#rewritten u', (all) => all.map(({ title }) => title))).toEqual([
      expect.stringMatching(/^“his” stays: “Jon Berg's” has confidence \d+%, and the minimum is 100%/),
      expect.stringMatching(/^“He” stays: “Jon Berg” has confidence/),
      expect.stringContaining('a reflexive'),
      expect.stringContaining('linked to nothing'),
      expect.stringContaining('left to their speaker'),
    ])
    await page.fill('#min-confidence', '0.1')
    await settled()
    await page.locator('#rewritten ins').last().click()
    expect(await texts('#reason')).toEqual([
      expect.stringMatching(/^Was “He”\. Named after “Jon Berg”, with confidence/),
    ])
    await page.fill('#min-confidence', '0.8')

    expect(await page.isVisible('#no-pronouns')).toBe(false)
    await page.selectOption('#engine', 'bayes')
    await settled()
    expect(await page.isVisible('#no-pronouns')).toBe(true)
    await page.selectOption('#engine', 'fast')
  })

  test('rewrites in another way without running the model again', async () => {
    await settled()
    await page.locator('[data-chain]').first().click()
    await page.evaluate(() => window.activities.splice(0))
    await page.check('#annotate')
    expect(await saved('#save-text')).toContain('He [Jon Berg]')
    expect(await page.evaluate(() => window.activities)).not.toContain('Resolving')
    expect(await texts('.lit')).toContain('He')
    await page.uncheck('#annotate')
  })

  test("keeps the user's texts through examples and reloading", async () => {
    const [first, second] = [await page.inputValue('#text'), 'Ann lost her keys.']
    const title = await page.inputValue('#sample')
    await page.selectOption('#sample', 'News')
    expect(await page.inputValue('#text')).toBe(SAMPLES.News)
    await page.fill('#text', second)
    await page.goto(`${new URL(page.url()).origin}/?engine=fast`)
    expect([await page.inputValue('#text'), await page.inputValue('#engine')]).toEqual([second, 'fast'])
    await page.selectOption('#sample', title)
    expect((await savedResult()).text).toBe(first)
  })

  test('offers nothing to save while a newer text is being resolved', async () => {
    const enabled = await page.evaluate(() => {
      const count = () => document.querySelectorAll('[id^=save-]:enabled').length
      const before = count()
      document.getElementById('text').dispatchEvent(new Event('input'))
      return [before, count()]
    })
    expect(enabled).toEqual([3, 0])
  })

  test('fits a phone, with controls large enough to hit', async () => {
    await page.setViewportSize({ width: 360, height: 640 })
    await settled()
    const heights = await page.$$eval('button, select, .check, [type=range]', (all) =>
      all.map((one) => one.getBoundingClientRect().height).filter(Boolean),
    )
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360)
    await page.setViewportSize({ width: 1280, height: 720 })
  })

  test('answers only for the latest text', async () => {
    await page.fill('#text', TEXT.repeat(60))
    await page.waitForSelector('#activity:has-text("Resolv")')
    await page.fill('#text', '')
    await settled()
    expect(await texts('.text, #rewritten, #entities aside')).toEqual(['No entities.', '', ''])
  })

  test('shows markup as text, and so does the page that it saves', async () => {
    const text = `Maria wrote ${MARKUP} and she lost her keys.`
    await page.fill('#text', text)
    const html = await saved('#save-page')
    expect(await texts('#rewritten')).toEqual([expect.stringContaining('<script>window.ran = 1</script>')])
    const copy = await watchedPage(browser)
    await copy.page.setContent(html)
    for (const shown of [page, copy.page]) {
      await shown.locator('[role=option][data-chain]').first().click()
      expect(await shown.locator('.lit').count()).toBeGreaterThan(1)
      expect(await shown.locator('.text').textContent()).toBe(text)
      expect(await shown.evaluate(() => [window.ran, document.scripts.length, document.images.length])).toEqual([
        undefined,
        1,
        0,
      ])
    }
    expect(copy.problems).toEqual([])
  })

  test('holds no second copy of a model or of ONNX Runtime', async () => {
    const files = await readdir('dist/playground')
    // The readers' libraries are large too, but are fetched only when a file is opened.
    const own = files.filter((name) => !/^(?:pdfjs|jschardet|docx)\b/.test(name))
    const contents = await Promise.all(own.map((name) => readFile(`dist/playground/${name}`)))
    expect(files.filter((name) => !/\.(?:html|css|js)$/.test(name))).toEqual([])
    expect(Buffer.concat(contents).length).toBeLessThan(1_000_000)
  })
})

test('`npm run playground` serves it too, and a failed download can be tried again', async () => {
  const address = await start('--import', 'tsx', 'scripts/playground.ts', '--port', '0')
  await page.context().route('**/models/neural.model', (route) => route.fulfill({ status: 503 }), { times: 1 })
  await page.goto(address)
  await settled()
  expect(await page.getByRole('alert').textContent()).toContain(
    'neural.model: cannot download: the server answered 503',
  )
  problems.length = 0
  await page.getByRole('button', { name: 'Try again' }).click()
  // The native runtime rounds otherwise, so only the confidences may differ.
  expect(spansOf(await savedResult())).toEqual(spansOf(await resolve(SAMPLES.Biography)))
  expect(await page.getByRole('alert').count()).toBe(0)
})
