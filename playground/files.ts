import type { TextFormat } from '../src/document/structure.ts'
import { formatOfName } from '../src/readers/detect.ts'
import type { FileReply } from './messages.ts'

/** The format of a text that has a file's name as its title. Any other is told by its content. */
export function formatOfTitle(title: string): TextFormat | undefined {
  return /\.(?:pdf|docx|epub)$/i.test(title) ? 'markdown' : formatOfName(title)
}

/** Opens the file that is chosen with `input` or dropped on the page. `status` tells what could not be read. */
export function acceptFiles(
  input: HTMLInputElement,
  status: HTMLElement,
  onTexts: (texts: FileReply['texts']) => void,
): void {
  let worker: Worker | undefined
  function finish({ texts, notes }: FileReply): void {
    worker?.terminate()
    status.textContent = notes.join(' ')
    if (texts.length > 0) onTexts(texts)
  }
  function open(file: File | undefined): void {
    if (!file) return
    worker?.terminate()
    status.textContent = `Reading ${file.name}`
    worker = new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module' })
    // pdf.js posts a message of its own when it loads in a worker.
    worker.onmessage = ({ data }: MessageEvent<FileReply>) => data.texts && finish(data)
    worker.onerror = () => finish({ texts: [], notes: ['The reader could not be loaded. Try again.'] })
    worker.postMessage(file)
  }
  input.onchange = () => {
    open(input.files?.[0])
    input.value = ''
  }
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      if (type === 'drop') open(event.dataTransfer.files[0])
    })
  }
}
