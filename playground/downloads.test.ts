import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { downloader } from './downloads.ts'

const URL_OF_MODEL = new URL('https://models.test/fast.model')

/** Stands in for a server that sends a byte after each pause, and then ends or hangs. */
function serve(pauses, ends) {
  vi.stubGlobal('fetch', async (_, { signal } = {}) => {
    const body = new ReadableStream({
      async start(stream) {
        signal?.addEventListener('abort', () => stream.error(signal.reason))
        for (const pause of pauses) {
          await new Promise((resolve) => setTimeout(resolve, pause))
          stream.enqueue(Uint8Array.of(1))
        }
        if (ends) stream.close()
      },
    })
    return new Response(body)
  })
}

async function outcome() {
  let settled = 'still waiting'
  downloader(() => {})(URL_OF_MODEL).then(
    (bytes) => (settled = [...bytes]),
    (error) => (settled = error.message),
  )
  await vi.advanceTimersByTimeAsync(120_000)
  return settled
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => void vi.useRealTimers().unstubAllGlobals())

test('a download that stalls ends with an error', async () => {
  serve([1000], false)
  expect(await outcome()).toContain('cannot download: nothing arrived for 20 seconds')
})

test('a slow download that keeps arriving is not cut off', async () => {
  serve([15_000, 15_000, 15_000], true)
  expect(await outcome()).toEqual([1, 1, 1])
})
