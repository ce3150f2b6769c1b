import type { Browser } from 'playwright-core'
import { print, table } from '../src/cli/terminal.ts'
import { resolve } from '../src/node/fast.ts'
import { renderResultsPage } from '../src/report/results-page.ts'
import { launchBrowser } from '../src/report/testing/browser.ts'
import { passagesOf } from './text.ts'

const STEPS = ['Open the page', 'Choose the largest entity', 'Go to its last mention', 'Choose the next entity']

/** The milliseconds of CPU time that each of `STEPS` costs the page's main thread, up to the frame that shows it. */
async function costsOf(browser: Browser, html: string): Promise<number[]> {
  const page = await browser.newPage()
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const spent = async (): Promise<number> => {
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))')
    const { metrics } = await session.send('Performance.getMetrics')
    return metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000
  }
  const marks = [await spent()]
  await page.setContent(html, { timeout: 0 })
  await page.evaluate("document.querySelector('.chains').focus()")
  marks.push(await spent())
  for (const key of ['ArrowDown', 'ArrowLeft', 'ArrowDown']) {
    await page.keyboard.press(key)
    marks.push(await spent())
  }
  await page.close()
  return STEPS.map((_, step) => marks[step + 1]! - marks[step]!)
}

/** The page of results for LitBank's hundred excerpts as one document, against the same page laid out in full. */
export async function run(): Promise<void> {
  const passages = await passagesOf('litbank:all')
  const result = await resolve(passages.map(({ text }) => text).join('\n\n'))
  const html = renderResultsPage([result])
  const words = passages.reduce((sum, passage) => sum + passage.words, 0)
  const mentions = result.entities.flatMap((entity) => entity.mentions).length
  print(
    `${words} words, ${result.entities.length} entities, ${mentions} mentions, ${(html.length / 1e6).toFixed(1)} MB`,
  )
  const browser = await launchBrowser()
  try {
    const lazy = await costsOf(browser, html)
    const full = await costsOf(browser, html.replaceAll('content-visibility: auto', 'content-visibility: visible'))
    const rows = STEPS.map((step, at) => [
      step,
      lazy[at]!.toFixed(0),
      full[at]!.toFixed(0),
      (full[at]! / lazy[at]!).toFixed(1),
    ])
    print(table([['CPU time, ms', 'As written', 'Laid out in full', 'Ratio'], ...rows]))
  } finally {
    await browser.close()
  }
}
