import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium, firefox, type Page } from 'playwright-core'

/**
 * Firefox is the system's own, driven over WebDriver BiDi. Playwright's version is pinned, since 1.65 and later send
 * `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 refuses.
 */
const BROWSERS = {
  chromium: { type: chromium, options: {}, names: ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'] },
  firefox: { type: firefox, options: { channel: 'moz-firefox' }, names: ['firefox-esr', 'firefox', 'firefox.exe'] },
}

export const BROWSER = process.env.ANAPHORA_BROWSER === 'firefox' ? 'firefox' : 'chromium'

/** Starts the program that ANAPHORA_CHROMIUM or ANAPHORA_FIREFOX names, or else the first on PATH. */
export function launchBrowser(): Promise<Browser> {
  const { type, options, names } = BROWSERS[BROWSER]
  const variable = `ANAPHORA_${BROWSER.toUpperCase()}`
  const onPath = names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  const executablePath = process.env[variable] ?? onPath.find((path) => existsSync(path))
  if (!executablePath) throw new Error(`No ${BROWSER} was found on PATH. Install it, or set ${variable} to its path.`)
  return type.launch({ executablePath, ...options })
}

export interface WatchedPage {
  readonly page: Page
  /** Exceptions, dialogs and errors on the console, which include whatever a content security policy blocks. */
  readonly problems: string[]
  readonly requests: string[]
}

export async function watchedPage(browser: Browser, options = {}): Promise<WatchedPage> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options })
  const problems: string[] = []
  const requests: string[] = []
  page.setDefaultTimeout(90_000)
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss())
  page.context().on('request', (request) => requests.push(request.url()))
  return { page, problems, requests }
}

/** Markup that would set `window.ran` if a page took it for anything but text. */
export const MARKUP = `</span></title></script><script>window.ran = 1</script><img src="data:," onerror='window.ran = 1'>" onclick="window.ran = 1" &amp; <!--`
