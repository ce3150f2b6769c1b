import type { TextRange } from '../document/document.ts'
import type { Mark } from './marked-text.ts'
import { escapeHtml, htmlPage } from './page.ts'
import { startViewers } from './viewer-script.ts'
import { VIEWER_STYLE } from './viewer-style.ts'

/** Mentions that light up together: those of an entity, or those with one class of error. */
export interface Chain {
  /** Ours, not the user's; unique in its viewer. */
  readonly key: string
  readonly name: string
  readonly note: string
  /** A class from the style sheet. */
  readonly colour: string
  /** Where each mention starts. */
  readonly starts: readonly number[]
}

export interface ShownMention {
  /** Shared by the pieces of a mention, and by the key's and the response's accounts of it. */
  readonly number: number
  readonly pieces: readonly TextRange[]
  readonly classes: string
  /** The keys of the chains that light it up. Clicking on it chooses the first. */
  readonly chains: readonly string[]
  readonly note: string
  /** A few words to show after it. */
  readonly label?: string | undefined
}

export interface Viewer {
  /** Absent when the page's own heading names the document. */
  readonly title?: string | undefined
  readonly summary: string
  /** The HTML of the text's blocks. */
  readonly blocks: readonly string[]
  readonly textLength: number
  readonly lists: readonly { readonly title: string; readonly chains: readonly Chain[] }[]
  /** Position among the page's viewers. */
  readonly position: number
}

const STRIP_BINS = 100
const STRIP_HEIGHT = 8
/** A shorter list needs no search box. */
const LONG_LIST = 12
/** Options come in runs, which are laid out only when they come into view. */
const RUN_LENGTH = 50
const QUOTED_LENGTH = 40
const CHARACTERS_IN_A_LINE = 85

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`

/** Rounded down, so that what falls short of a threshold never looks equal to it. */
export const percent = (probability: number): string => `${Math.floor(probability * 100 + 1e-9)}%`

export function quoted(text: string, { start, end }: TextRange = { start: 0, end: text.length }): string {
  const characters = [...text.slice(start, end).replace(/\s+/g, ' ')]
  return `“${characters.slice(0, QUOTED_LENGTH).join('')}${characters.length > QUOTED_LENGTH ? '…' : ''}”`
}

export function marksOf({ number, pieces, classes, chains, note, label }: ShownMention): Mark[] {
  const place = `data-mention="${number}" data-start="${pieces[0]?.start}"`
  const attributes = ` ${place} data-chains="${chains.join(' ')}" title="${escapeHtml(note)}"${label ? ` data-label="${escapeHtml(label)}"` : ''}`
  return pieces.map(({ start, end }) => ({ start, end, classes: `mention ${classes}`, attributes }))
}

/** Wraps the HTML of a block. `text` is what it shows, and gives its height until it is laid out. */
export function blockHtml(html: string, text: string, columns = 1): string {
  const linesOf = ({ length }: string): number => Math.max(1, Math.ceil((length * columns) / CHARACTERS_IN_A_LINE))
  const lines = text.split('\n').reduce((sum, line) => sum + linesOf(line), 0)
  return `<div class="block" style="--lines:${lines}">${html}</div>`
}

/** The document from left to right, with a bar wherever the chain has mentions. */
function stripHtml(starts: readonly number[], textLength: number): string {
  const bins = new Map<number, number>()
  for (const start of starts) {
    const bin = Math.min(STRIP_BINS - 1, Math.floor((start / (textLength || 1)) * STRIP_BINS))
    bins.set(bin, (bins.get(bin) ?? 0) + 1)
  }
  const fullest = Math.max(...bins.values())
  const bar = ([bin, count]: [number, number]): string =>
    `M${bin}.5 ${STRIP_HEIGHT}v-${Math.ceil(STRIP_HEIGHT * Math.sqrt(count / fullest))}`
  const box = `viewBox="0 0 ${STRIP_BINS} ${STRIP_HEIGHT}" preserveAspectRatio="none"`
  return `<svg ${box} aria-hidden="true"><path d="${[...bins].map(bar).join('')}"/></svg>`
}

function listHtml({ title, chains }: Viewer['lists'][number], textLength: number): string {
  const option = ({ key, name, note, colour, starts }: Chain): string =>
    `<div class="${colour}" role="option" aria-selected="false" tabindex="-1" data-chain="${key}">` +
    `<bdi class="name">${escapeHtml(name)}</bdi> <span class="note">${escapeHtml(note)}</span> ` +
    `<span class="count">${starts.length.toLocaleString('en')}</span>${stripHtml(starts, textLength)}</div>`
  const runs = Array.from({ length: Math.ceil(chains.length / RUN_LENGTH) }, (_, run) =>
    chains.slice(run * RUN_LENGTH, (run + 1) * RUN_LENGTH),
  )
  const heading = `<div class="heading" aria-hidden="true">${escapeHtml(title)}</div>`
  const options = runs.map((run) => `<div class="run" role="none">${run.map(option).join('\n')}</div>`).join('\n')
  return `<div role="group" aria-label="${escapeHtml(title)}">${heading}\n${options}</div>`
}

function sideHtml({ lists, textLength }: Viewer): string {
  const filled = lists.filter(({ chains }) => chains.length > 0)
  if (filled.length === 0) return '<aside><p class="status">No entities.</p></aside>'
  const isLong = filled.reduce((count, { chains }) => count + chains.length, 0) > LONG_LIST
  return `<aside>
<div class="controls"><p class="status" role="status"></p>
<button type="button" data-step="-1" aria-label="Previous mention" title="Previous mention">←</button>
<button type="button" data-step="1" aria-label="Next mention" title="Next mention">→</button></div>
${isLong ? '<input type="search" placeholder="Find by name or type" aria-label="Find by name or type">' : ''}
<div class="chains" role="listbox" aria-label="Entities" tabindex="0">
${filled.map((list) => listHtml(list, textLength)).join('\n')}
</div>
<p class="keys"><kbd>↑</kbd> <kbd>↓</kbd> entity <kbd>←</kbd> <kbd>→</kbd> mention <kbd>Esc</kbd> clear</p>
</aside>`
}

/** One document: its text, and the list of its chains. `startViewers` brings it to life. */
export function viewerHtml(viewer: Viewer): string {
  const { title, summary, blocks, textLength, position } = viewer
  return `<section class="viewer" id="document-${position + 1}" data-length="${textLength}">
<header>${title === undefined ? '' : `<h2>${escapeHtml(title)}</h2>`}<p>${escapeHtml(summary)}</p></header>
${sideHtml(viewer)}
<div class="text" role="group" aria-label="Text" tabindex="0">${blocks.join('')}</div>
</section>`
}

/** Links to the viewers of a page that has several. */
export function contentsHtml(documents: readonly { readonly id: string; readonly note: string }[]): string {
  if (documents.length < 2) return ''
  const items = documents.map(
    ({ id, note }, position) =>
      `<li><a href="#document-${position + 1}">${escapeHtml(id)}</a> <span>${escapeHtml(note)}</span></li>`,
  )
  return `<details class="contents"><summary>Go to a document</summary><ol>${items.join('\n')}</ol></details>`
}

/** `title` is text, and `parts` are HTML. */
export function viewerPage(title: string, parts: readonly string[], style = ''): string {
  // When run from source, the function's text has calls to `__name`, which esbuild adds.
  const script = `const __name = (value) => value\n;(${startViewers})(document.body)`
  return htmlPage({ title, body: parts.join('\n'), style: VIEWER_STYLE + style, script })
}
