import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, expect, test } from 'vitest'
import { renderEntitiesPage } from './entities-page.ts'
import { launchBrowser, MARKUP, watchedPage } from './testing/browser.ts'

const folder = mkdtempSync(join(tmpdir(), 'anaphora-entities-'))
const browser = await launchBrowser()
const { page, problems } = await watchedPage(browser)

afterEach(() => expect(problems.splice(0)).toEqual([]))
afterAll(async () => {
  await browser.close()
  rmSync(folder, { recursive: true })
})

/** Opens the page of a list in which the first entity appears with each of the others. */
async function open(rows, document = '/home/ann/book.txt') {
  const mentions = [{ document, start: 0, end: 3, text: 'She', kind: 'pronoun' }]
  const defaults = { aliases: [], type: 'person', gender: 'unknown', count: 1, quotations: 0, mentions }
  const entities = rows.map((row, at) => ({ id: `e${at}`, ...defaults, ...row }))
  const relations = entities.slice(1).map(({ id }) => ({ source: 'e0', target: id, together: 1, exchanges: 1 }))
  const file = join(folder, 'page.html')
  writeFileSync(file, renderEntitiesPage({ meta: { documents: [{ id: document, length: 9 }] }, entities, relations }))
  await page.goto(pathToFileURL(file).href)
}

const shown = () => page.locator('tbody tr:not([hidden]) summary bdi:first-child').allTextContents()

test('the table is searched by name, alias and type, and a name in the picture chooses its row', async () => {
  await open([{ name: 'Zoë Holt', aliases: ['the Captain'] }, { name: 'Tom Holt' }, { name: 'Oslo', type: 'place' }])
  expect(await page.locator('h1').textContent()).toBe('Who is in book.txt')
  for (const [typed, expected] of [
    ['holt', ['Zoë Holt', 'Tom Holt']],
    ['zoe capt', ['Zoë Holt']],
    ['', ['Zoë Holt', 'Tom Holt', 'Oslo']],
  ]) {
    await page.locator('#search').fill(typed)
    expect(await shown()).toEqual(expected)
  }
  await page.locator('#type').selectOption('place')
  expect(await shown()).toEqual(['Oslo'])
  await page.locator('.node[data-row="1"] circle').click()
  expect(await shown()).toEqual(['Tom Holt'])
  expect(await page.locator('details[open]').textContent()).toContain('Speaks with Zoë Holt (1)')
})

test('a long table is shown in parts, and searched whole', async () => {
  await open(Array.from({ length: 300 }, (_, at) => ({ name: `Person ${at}` })))
  expect(await shown()).toHaveLength(200)
  await page.locator('#more').click()
  expect(await shown()).toHaveLength(300)
  await page.locator('#search').fill('299')
  expect(await shown()).toEqual(['Person 299'])
})

test('names stay text, and fit a phone', async () => {
  await page.setViewportSize({ width: 360, height: 700 })
  await open([{ name: MARKUP, aliases: [MARKUP] }, { name: 'W'.repeat(80) }], MARKUP)
  expect(await shown()).toEqual([MARKUP, 'W'.repeat(80)])
  expect(await page.evaluate(() => [window.ran ?? 0, document.documentElement.scrollWidth <= innerWidth])).toEqual([
    0,
    true,
  ])
})
