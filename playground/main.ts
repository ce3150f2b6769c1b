import { renderResultsPage, resultViewer } from '../src/report/results-page.ts'
import { counted } from '../src/report/viewer.ts'
import { startViewers } from '../src/report/viewer-script.ts'
import { VIEWER_STYLE } from '../src/report/viewer-style.ts'
import type { EngineName } from '../src/resolve/engine.ts'
import { DEFAULT_MIN_CONFIDENCE } from '../src/rewrite/types.ts'
import { startChat } from './chat.ts'
import { acceptFiles, formatOfTitle } from './files.ts'
import type { Answer, Reply, Request, TurnReply, TurnRequest } from './messages.ts'
import { rewrittenNodes } from './rewritten.ts'
import { manageTexts } from './texts.ts'

/** How long typing or dragging must pause before the text is resolved again. */
const PAUSE_MS = 250
/** Scripts are fetched by the browser, which never gives up. After this much silence the user is offered a new start. */
const SILENCE_MS = 30_000

const EXTENSIONS = { text: 'txt', markdown: 'md', html: 'html', email: 'eml', vtt: 'vtt', srt: 'srt' }

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T
const text = element<HTMLTextAreaElement>('text')
const engine = element<HTMLSelectElement>('engine')
const slider = element<HTMLInputElement>('threshold')
const reset = element<HTMLButtonElement>('reset')
const singletons = element<HTMLInputElement>('singletons')
const minConfidence = element<HTMLInputElement>('min-confidence')
const descriptions = element<HTMLInputElement>('descriptions')
const annotate = element<HTMLInputElement>('annotate')
const progress = element<HTMLProgressElement>('progress')

let worker: Worker | undefined
let latestId = 0
let timer: ReturnType<typeof setTimeout> | undefined
let silence: ReturnType<typeof setTimeout> | undefined
/** Answers the chat's turn in hand, if there is one. */
let settleTurn: ((reply: TurnReply) => void) | undefined
let shownRun: number | undefined
/** Absent until the slider is moved. */
let threshold: number | undefined

function showActivity(activity: string, done: number | undefined, isBusy: boolean): void {
  element('activity').textContent = activity
  // Screen readers wait for the last of the many messages.
  element('activity').ariaBusy = element('results').ariaBusy = String(isBusy)
  if (done === undefined) progress.removeAttribute('value')
  else progress.value = done
  element('failure').hidden = true
  clearTimeout(silence)
  const stalled = `Nothing has happened for ${SILENCE_MS / 1000} seconds. A download may have stalled.`
  if (isBusy) silence = setTimeout(offerRetry, SILENCE_MS, stalled)
}

function offerRetry(message: string): void {
  element('failure-message').textContent = message
  element('failure').hidden = false
}

/** A module that failed to load stays failed for as long as its worker lives. */
function endWorker(): void {
  worker?.terminate()
  worker = undefined
  settleTurn?.({ failure: 'The model was stopped. Send the message again.' })
}

function showThreshold(value: number): void {
  slider.valueAsNumber = value
  element('threshold-value').textContent = value.toFixed(2)
  reset.disabled = threshold === undefined
}

function showMinConfidence(): void {
  element('min-confidence-value').textContent = minConfidence.valueAsNumber.toFixed(2)
}

function offerFile(id: string, name: string, content: () => string): void {
  const button = element<HTMLButtonElement>(id)
  button.disabled = false
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob([content()], { type: 'application/octet-stream' }))
    Object.assign(document.createElement('a'), { href, download: name }).click()
    URL.revokeObjectURL(href)
  }
}

function showAnswer({ result, rewritten, reasons, run, threshold: applied, milliseconds }: Answer): void {
  if (run !== shownRun) element('entities').innerHTML = resultViewer(result)
  shownRun = run
  element('rewritten').replaceChildren(rewrittenNodes(result.text, reasons))
  element('reason').replaceChildren()
  element('no-pronouns').hidden = result.meta.engine !== 'bayes'
  element('edits').textContent = counted(rewritten.edits.length, 'edit')
  offerFile('save-json', 'entities.json', () => JSON.stringify(result, null, 2))
  offerFile('save-page', 'entities.html', () => renderResultsPage([result]))
  offerFile('save-text', `rewritten.${EXTENSIONS[result.meta.format ?? 'text']}`, () => rewritten.text)
  showThreshold(applied)
  const words = result.text.match(/\S+/g)?.length ?? 0
  const isForeign = result.meta.warnings?.some(({ code }) => code === 'not-english')
  const summary = `Resolved ${counted(words, 'word')} in ${(milliseconds / 1000).toFixed(2)} s`
  showActivity(isForeign ? 'This text does not seem to be English, so it is left as it is.' : summary, 1, false)
}

function showFailure(message: string): void {
  for (const id of ['entities', 'rewritten', 'edits', 'reason']) element(id).replaceChildren()
  showActivity('', 0, false)
  offerRetry(message)
  endWorker()
}

function startWorker(): Worker {
  const started = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  started.onerror = ({ message }) => showFailure(message || 'The worker could not be loaded.')
  started.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
    if (reply.id !== latestId || started !== worker) return
    if (reply.kind === 'progress') showActivity(reply.activity, reply.done, true)
    else if (reply.kind === 'answer') showAnswer(reply.answer)
    else showFailure(reply.message)
  }
  return started
}

function send(): void {
  const request: Request = {
    id: latestId,
    text: text.value,
    format: formatOfTitle(element<HTMLSelectElement>('sample').value),
    engine: engine.value as EngineName,
    threshold,
    singletons: singletons.checked,
    minConfidence: minConfidence.valueAsNumber,
    descriptions: descriptions.checked,
    annotate: annotate.checked,
  }
  worker ??= startWorker()
  worker.postMessage(request)
}

function askTurn(request: Omit<TurnRequest, 'engine'>): Promise<TurnReply> {
  return new Promise((settle) => {
    const { port1, port2 } = new MessageChannel()
    settleTurn = settle
    port1.onmessage = ({ data }) => settle(data)
    worker ??= startWorker()
    worker.postMessage({ ...request, engine: engine.value }, [port2])
  })
}

/** From now on, replies to earlier requests are ignored, and what they gave cannot be saved. */
function refresh(delay = 0): void {
  latestId++
  for (const button of document.querySelectorAll<HTMLButtonElement>('[id^=save-]')) button.disabled = true
  showActivity('Working', undefined, true)
  clearTimeout(timer)
  timer = setTimeout(send, delay)
}

function useOwnThreshold(): void {
  threshold = undefined
  refresh()
}

slider.oninput = () => {
  threshold = slider.valueAsNumber
  showThreshold(threshold)
  refresh(PAUSE_MS)
}
minConfidence.oninput = () => {
  showMinConfidence()
  refresh(PAUSE_MS)
}
engine.onchange = reset.onclick = useOwnThreshold
for (const box of [singletons, descriptions, annotate]) box.onchange = () => refresh()
element('retry').onclick = () => {
  endWorker()
  refresh()
}
for (const type of ['focusin', 'mouseover']) {
  element('rewritten').addEventListener(type, ({ target }) => {
    const { title } = target as HTMLElement
    if (title) element('reason').textContent = title
  })
}

document.head.prepend(Object.assign(document.createElement('style'), { textContent: VIEWER_STYLE }))
startViewers(element('entities'))
startChat(element('chat'), askTurn)
const addTexts = manageTexts(element('sample'), text, (isTyping) => refresh(isTyping ? PAUSE_MS : 0))
acceptFiles(element('file'), element('file-status'), addTexts)
element('open').onclick = () => element('file').click()
minConfidence.valueAsNumber = DEFAULT_MIN_CONFIDENCE
showMinConfidence()
const asked = new URLSearchParams(location.search).get('engine')
if ([...engine.options].some(({ value }) => value === asked)) engine.value = asked!
refresh()
