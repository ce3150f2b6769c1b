import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { renderResultsPage } from './results-page.ts'
import { launchBrowser, MARKUP, watchedPage } from './testing/browser.ts'
import { resultWith } from './testing/results.ts'

const folder = mkdtempSync(join(tmpdir(), 'anaphora-pages-'))
const browser = await launchBrowser()
const { page, problems, requests } = await watchedPage(browser)

afterEach(() => expect(problems.splice(0)).toEqual([]))
afterAll(async () => {
  await browser.close()
  rmSync(folder, { recursive: true })
})

function saved(name, content) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

async function open(html) {
  requests.length = 0
  await page.goto(pathToFileURL(saved('page.html', html)).href)
}

const texts = (selector) => page.locator(selector).allTextContents()
const status = () => page.locator('[role=status]').first().textContent()
const option = (name) => page.getByRole('option', { name }).first()
const isInView = (selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect()
    return top >= 0 && bottom <= innerHeight
  })
const expectInView = (selector) => expect.poll(() => isInView(selector), { timeout: 20_000 }).toBe(true)

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

async function expectInert() {
  expect(await page.evaluate(() => window.ran)).toBeUndefined()
  expect(await page.locator('script').count()).toBe(1)
  expect(await page.locator('img, [onclick], [onerror]').count()).toBe(0)
  expect(requests.filter((url) => url !== page.url())).toEqual([])
}

describe('the page of results', () => {
  const STORY = 'Ann met Bob. She liked his dog, and the dog liked her.'
  const story = resultWith(STORY, [
    ['Bob', [8, 11], [23, 26]],
    ['Ann', [0, 3], [13, 16, { kind: 'pronoun' }], [50, 53]],
    ['the dog', [23, 30], [36, 43]],
  ])

  test('lists entities with their counts, and gives each its own colour', async () => {
    await open(renderResultsPage([story]))
    expect(await texts('[role=option]')).toEqual(['Ann person 3', 'Bob person 2', 'the dog person 2'])
    expect(await texts('.mention .mention')).toEqual(['his'])
    const colours = await page.$$eval('.mention', (all) => all.map((one) => getComputedStyle(one).backgroundColor))
    expect(colours.map((colour) => colours.indexOf(colour))).toEqual([0, 1, 0, 3, 1, 3, 0])
  })

  test('lights up a chain from the list or from a mention, and clears it', async () => {
    await open(renderResultsPage([story]))
    await option('Ann').click()
    expect(await texts('.lit')).toEqual(['Ann', 'She', 'her'])
    await page.getByRole('button', { name: 'Next mention' }).click()
    expect(await status()).toBe('Ann 2 of 3\npronoun, confidence 90%')
    await page.locator('.mention .mention').click()
    expect(await texts('.lit')).toEqual(['Bob', 'his'])
    expect(await texts('[aria-selected=true] .name')).toEqual(['Bob'])
    await option('Bob').click({ position: { x: 20, y: 10 } })
    expect(await texts('.lit, .current, [aria-selected=true]')).toEqual([])
  })

  test('works by keyboard alone', async () => {
    await open(renderResultsPage([story]))
    await press('Tab', 'Tab', 'Tab', 'ArrowDown', 'ArrowDown')
    expect(await texts('.lit')).toEqual(['Bob', 'his'])
    await press('End', 'ArrowRight')
    expect(await texts('.current')).toEqual(['the dog'])
    await press('Home', 'ArrowLeft')
    expect(await texts('.current')).toEqual(['her'])
    await press('Escape')
    expect(await texts('.lit')).toEqual([])
    // One Tab leaves the list, however long it is. In the text the arrows then visit every mention.
    await press('Tab', 'ArrowRight', 'ArrowRight', 'Enter')
    expect(await texts('.lit')).toEqual(['Bob', 'his'])
  })

  test('counts a crossing or discontinuous mention once', async () => {
    const parts = [
      { start: 0, end: 1 },
      { start: 7, end: 8 },
    ]
    await open(
      renderResultsPage([
        resultWith('abcdefgh', [
          ['One', [1, 4], [0, 8, { parts }]],
          ['Two', [3, 6]],
        ]),
      ]),
    )
    expect(await texts('.text')).toEqual(['abcdefgh'])
    await option('Two').click()
    expect([await texts('.current'), await status()]).toEqual([['d', 'ef'], 'Two 1 of 1\nname, first mention'])
    await option('One').click()
    expect(await texts('.current')).toEqual(['a', 'h'])
  })

  test('places mentions and turns that are given in code points', async () => {
    const turns = [
      { speaker: 'Zoë', start: 0, end: 6 },
      { speaker: 'Raj', start: 8, end: 11 },
    ]
    const meta = { ...story.meta, offsets: 'codepoints' }
    await open(renderResultsPage([resultWith('😀😀 Ann\n\nShe', [['Ann', [3, 6], [8, 11]]], { meta, turns })]))
    expect(await texts('.mention')).toEqual(['Ann', 'She'])
    expect(await texts('.block')).toEqual(['Zoë😀😀 Ann\n\n', 'RajShe'])
  })

  test('says which name a pronoun would get, where it is not that of its entity', async () => {
    const named = (start, end) => ({ kind: 'pronoun', nameSource: { start, end }, nameConfidence: 0.85 })
    const text = 'Ann Lee met the nurse. She left. She came.'
    const ann = ['Ann Lee', [0, 7], [12, 21], [23, 26, named(12, 21)], [33, 36, named(0, 3)]]
    await open(renderResultsPage([resultWith(text, [ann])]))
    const labels = await page.$$eval('.mention', (all) => all.map((one) => getComputedStyle(one, '::after').content))
    expect(labels.map((label) => label !== 'none')).toEqual([false, false, true, false])
    await page.locator('.mention').nth(2).click()
    expect(await status()).toContain('named after “the nurse”, 85%')
  })

  test.each([
    ['a desktop', { width: 1280, height: 720 }, 32],
    ['a phone', { width: 360, height: 640 }, 44],
  ])('keeps its arrow buttons still, and large enough, on %s', async (_, size, least) => {
    const line = 'The Right Honourable Member for Upper Northumberland and the Outer Hebrides said that he would.\n\n'
    const starts = Array.from({ length: 60 }, (_, index) => index * line.length)
    const mentions = starts.flatMap((start) => [
      [start, start + 75],
      [start + 86, start + 88],
    ])
    await page.setViewportSize(size)
    await open(renderResultsPage([resultWith(line.repeat(starts.length), [['The Member', ...mentions]])]))
    const buttons = page.locator('[data-step]')
    const boxes = () => Promise.all([0, 1].map((button) => buttons.nth(button).boundingBox()))
    const before = await boxes()
    for (const { x, y, width, height } of before) {
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(least)
      expect([x + width <= size.width, y + height <= size.height]).toEqual([true, true])
    }
    for (const button of [0, 0, 0, 1, 1, 1, 1]) {
      await page.mouse.click(before[button].x + 5, before[button].y + 5)
      await expectInView('.current')
      expect(await boxes()).toEqual(before)
    }
    expect(await status()).toContain('2 of 120')
    await page.setViewportSize({ width: 1280, height: 720 })
  })

  test('keeps the documents of one page apart', async () => {
    await open(renderResultsPage([story, { ...story, id: 'again' }, resultWith('', [], { id: 'empty' })]))
    await page.locator('summary').click()
    await page.getByRole('link', { name: 'again' }).click()
    await page.locator('#document-2 [role=option]').first().click()
    expect(await texts('#document-2 .lit')).toEqual(['Ann', 'She', 'her'])
    expect(await texts('#document-1 .lit')).toEqual([])
    expect(await texts('#document-3 aside')).toEqual(['No entities.'])
  })

  test('shows markup in the text, names, speakers and ids as text', async () => {
    const text = `${MARKUP}\r\n${MARKUP}`
    const turns = [{ speaker: MARKUP, start: 0, end: text.length }]
    const marked = resultWith(
      text,
      [
        [MARKUP, [0, 30], [40, 90, { kind: MARKUP }]],
        [null, [20, 60]],
      ],
      { id: MARKUP, turns },
    )
    for (const results of [[marked], [marked, marked]]) {
      await open(renderResultsPage(results))
      await page.locator('[role=option]').first().click()
      await press('ArrowRight')
      expect(await texts('#document-1 .text')).toEqual([MARKUP + text])
      expect(await status()).toBe(`${MARKUP} 2 of 2\n${MARKUP}, confidence 90%`)
      await expectInert()
    }
  })

  test('lays out only the part of a long text that is in view, and finds its way in it', async () => {
    const paragraph = 'Ann went on, and nothing else of note happened on that day.\n\n'
    const starts = Array.from({ length: 4000 }, (_, index) => index * paragraph.length)
    const minor = Array.from({ length: 300 }, (_, index) => [`Day ${index}.`, [starts[index] + 50, starts[index] + 58]])
    const ann = ['Ann', ...starts.map((start) => [start, start + 3])]
    await open(renderResultsPage([resultWith(paragraph.repeat(starts.length), [ann, ...minor])]))
    const laidOut = await page.$$eval(
      '.mention',
      (all) => all.filter((one) => one.checkVisibility({ contentVisibilityAuto: true })).length,
    )
    expect(laidOut).toBeLessThan(400)

    const strip = option('Ann').locator('svg')
    await strip.click({ position: { x: (await strip.boundingBox()).width * 0.75, y: 4 } })
    expect(Number(/Ann (\d+) of 4000/.exec(await status())[1]) / 4000).toBeCloseTo(0.75, 1)
    await expectInView('.current')
    await press('End')
    await expectInView('[aria-selected=true]')

    await page.getByRole('searchbox').fill('day 217')
    await press('Enter')
    expect(await texts('[role=option]:visible .name')).toEqual(['Day 217.'])
    expect(await texts('.lit')).toEqual(['that day'])
    await expectInView('.current')
  })
})

describe('errors --to html', () => {
  function errorsPage(words, key, response) {
    const file = (name, entities) => {
      const clusters = entities.map((entity) => entity.map((word) => [word, word]))
      return saved(`${name}.jsonlines`, JSON.stringify({ doc_key: words[0], sentences: [words], clusters }))
    }
    const command = ['dist/cli/main.js', 'errors', file('key', key), file('response', response), '--to', 'html']
    return execFileSync(process.execPath, command, { encoding: 'utf8' })
  }

  test('shows the key beside the response, and steps through the errors', async () => {
    const words = 'Ann met Bob and she told him that he was late for it'.split(' ')
    await open(
      errorsPage(
        words,
        [
          [0, 4],
          [2, 6, 8],
        ],
        [
          [0, 4, 6],
          [2, 8],
          [10, 12],
        ],
      ),
    )
    expect(await texts('[aria-label=Errors] [role=option]')).toEqual(['Wrong entity W 1', 'Mention error × 2'])
    await option('Wrong entity').click()
    expect(await texts('.current')).toEqual(['him', 'him'])
    expect(await status()).toContain('key: “Bob”\nresponse: “she”')

    await page.locator('[aria-label="Key entities"]').getByRole('option', { name: 'Bob' }).click()
    const colours = (side) =>
      page.$$eval(`.sides > :${side}-child .lit`, (all) => all.map((one) => getComputedStyle(one).backgroundColor))
    const [key, response] = [await colours('first'), await colours('last')]
    expect(response.map((colour, mention) => colour === key[mention])).toEqual([true, false, true])
  })

  test('shows markup in the words and the id as text', async () => {
    await open(errorsPage([MARKUP, 'saw', 'it', 'and', MARKUP], [[0, 2]], [[0, 4]]))
    await page.locator('.mention').first().click()
    expect(await texts('h2')).toEqual([MARKUP])
    expect((await texts('.block .sides > *')).map((side) => side.includes('<script>window.ran'))).toEqual([true, true])
    await expectInert()
  })
})
