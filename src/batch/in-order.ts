/** How much may have been started and not yet been taken. One task is always allowed, however large. */
export interface Window<T> {
  readonly capacity: number
  weightOf(task: T): number
}

/**
 * Runs tasks side by side and yields their results in the tasks' order. A result is yielded as soon as it is due,
 * even while the next task is slow in coming, so that a line typed into a pipe gets its answer.
 */
export async function* inOrder<T, R>(
  tasks: AsyncIterator<T>,
  run: (task: T) => Promise<R>,
  { capacity, weightOf }: Window<T>,
): AsyncGenerator<R> {
  const started: { readonly result: Promise<R>; readonly weight: number; isSettled: boolean }[] = []
  let load = 0
  let isReading = false
  let isOver = false
  let wake = (): void => {}

  function add(result: Promise<R>, weight: number): void {
    const entry = { result, weight, isSettled: false }
    const settle = (): void => {
      entry.isSettled = true
      wake()
    }
    result.then(settle, settle)
    started.push(entry)
    load += weight
  }

  function read(): void {
    if (isReading || isOver || (started.length > 0 && load >= capacity)) return
    isReading = true
    const take = (next: IteratorResult<T>): void => {
      isReading = false
      if (next.done) isOver = true
      else if (!isOver) add(run(next.value), weightOf(next.value))
      read()
      wake()
    }
    tasks.next().then(take, (error: unknown) => {
      isOver = true
      add(Promise.reject(error), 0)
    })
  }

  try {
    while (!isOver || started.length > 0) {
      read()
      const [first] = started
      if (first?.isSettled) {
        started.shift()
        load -= first.weight
        yield await first.result
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      }
    }
  } finally {
    isOver = true
    // Not awaited: a read from a pipe may never return.
    tasks.return?.().catch(() => {})
  }
}
