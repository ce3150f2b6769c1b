import { AnaphoraError, messageOf } from '../src/document/error.ts'

interface Download {
  readonly name: string
  /** In bytes; NaN if the server does not say. */
  size: number
  received: number
  isOver: boolean
}

/** Told what is happening, and the share that is done where it is known. */
export type ProgressListener = (activity: string, done?: number) => void

/** A download fails once nothing has arrived for this long. */
const STALL_MS = 20_000

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1)

/** Makes a function that downloads a file. Downloads that overlap in time are reported as one. */
export function downloader(onProgress: ProgressListener): (url: URL) => Promise<Uint8Array> {
  let batch: Download[] = []

  function report(): void {
    const sum = (field: 'size' | 'received'): number => batch.reduce((bytes, download) => bytes + download[field], 0)
    const [size, received] = [sum('size'), sum('received')]
    const what = batch.some(({ name }) => name.endsWith('.wasm')) ? 'ONNX Runtime' : 'the models'
    if (batch.every(({ isOver }) => isOver)) onProgress(`Starting ${what}`)
    else if (Number.isNaN(size)) onProgress(`Downloading ${what}: ${megabytes(received)} MB`)
    else onProgress(`Downloading ${what}: ${megabytes(received)} of ${megabytes(size)} MB`, received / size)
  }

  async function receive(url: URL, download: Download, signal: AbortSignal, onBytes: () => void): Promise<Uint8Array> {
    const { ok, status, headers, body } = await fetch(url, { signal })
    if (!ok || !body) throw new Error(`the server answered ${status}`)
    // The length of a compressed answer says nothing of the bytes that come out.
    if (!headers.has('content-encoding')) download.size = Number(headers.get('content-length') ?? Number.NaN)
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, output) {
        download.received += bytes.length
        onBytes()
        report()
        output.enqueue(bytes)
      },
    })
    return new Uint8Array(await new Response(body.pipeThrough(counter)).arrayBuffer())
  }

  return async (url) => {
    const download = { name: url.pathname, size: Number.NaN, received: 0, isOver: false }
    batch = batch.every(({ isOver }) => isOver) ? [download] : [...batch, download]
    const controller = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined
    const wait = (): void => {
      clearTimeout(timer)
      timer = setTimeout(() => controller.abort(), STALL_MS)
    }
    try {
      wait()
      return await receive(url, download, controller.signal, wait)
    } catch (cause) {
      const reason = controller.signal.aborted ? `nothing arrived for ${STALL_MS / 1000} seconds` : messageOf(cause)
      const message = `cannot download: ${reason}. Check that the server is still running.`
      throw new AnaphoraError('unreadable-file', message, { file: url.href, cause })
    } finally {
      clearTimeout(timer)
      download.isOver = true
      report()
    }
  }
}
