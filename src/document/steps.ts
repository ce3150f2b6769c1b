/** Long work that can be paused. It yields the share that is done, from 0 to 1. */
export type Steps<T> = Generator<number, T, void>

/** How a caller watches and stops long work. */
export interface Supervision {
  readonly signal?: AbortSignal | undefined
  /** Called with the share that is done, from 0 to 1. */
  readonly onProgress?: ((done: number) => void) | undefined
}

const SLICE_MS = 25

export function runToEnd<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Lets the event loop turn once. A timer would also idle for a millisecond, or for a second in a hidden tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  return new Promise((wake) => {
    port1.onmessage = () => {
      port1.close()
      wake()
    }
    port2.postMessage(null)
  })
}

/** When the work last returned to the event loop. It is shared, so that many short stages in a row pause too. */
let sliceStart = 0

// A host's fake clock can run backwards.
const isDue = (): boolean => Math.abs(performance.now() - sliceStart) > SLICE_MS

/** Reports progress, and returns to the event loop if that is due, so that the host stays responsive and can abort. */
export async function pause({ signal, onProgress }: Supervision, done: number): Promise<void> {
  onProgress?.(done)
  if (isDue()) {
    await nextTurn()
    sliceStart = performance.now()
  }
  signal?.throwIfAborted()
}

/** Runs the steps in slices, with a pause between them. */
export async function supervise<T>(steps: Steps<T>, supervision: Supervision): Promise<T> {
  supervision.signal?.throwIfAborted()
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
    if (isDue()) await pause(supervision, step.value)
  }
}

/** `map` for a long list. Where one item is much work, `perStep` is 1. */
export function* mapInSteps<T, R>(
  items: readonly T[],
  change: (item: T, index: number) => R,
  perStep = 32,
): Steps<R[]> {
  const results: R[] = []
  for (const item of items) {
    results.push(change(item, results.length))
    if (results.length % perStep === 0) yield results.length / items.length
  }
  return results
}

/** Supervision for the stage of a job that lies between two shares of the whole. */
export function stage({ signal, onProgress }: Supervision, from: number, to: number): Supervision {
  return { signal, onProgress: onProgress && ((done) => onProgress(from + done * (to - from))) }
}
