import { Tinypool } from 'tinypool'
import { AnaphoraError } from '../document/error.ts'
import { otherHost } from './host.ts'

type Tasks = Record<string, (task: never) => Promise<unknown>>

/** Processes that run the functions of one module. One that dies is replaced, and its call rejects. */
export interface Workers<T extends Tasks> {
  call<Name extends keyof T & string>(name: Name, task: Parameters<T[Name]>[0]): ReturnType<T[Name]>
  close(): Promise<void>
}

/** The `worker` module beside another, as source or as built. */
export const workerBeside = (module: string): URL => new URL(`./worker${module.slice(module.lastIndexOf('.'))}`, module)

/**
 * They are not threads, because ending a thread while it runs the native ONNX Runtime aborts the whole process,
 * and only processes inherit the loader that runs this package from source.
 */
export function startWorkers<T extends Tasks>(module: URL, jobs: number): Workers<T> {
  if (otherHost()) throw new AnaphoraError('worker-failed', `Workers cannot start under ${otherHost()}. Use Node.`)
  const pool = new Tinypool({
    filename: module.href,
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: jobs,
    maxThreads: jobs,
  })
  let closing: Promise<void> | undefined
  async function destroy(): Promise<void> {
    // An idle worker does not keep Node running, so one that is slow to die would end this process with status 13.
    const keepAlive = setInterval(() => {}, 60_000)
    await pool.destroy().finally(() => clearInterval(keepAlive))
  }
  const close = (): Promise<void> => (closing ??= destroy())
  // The pool does not replace a worker that dies while starting, and its queue would then wait for ever.
  const closeIfEmpty = (): void => void (pool.threads.length === 0 && close())
  pool.on('error', closeIfEmpty)

  async function call(name: string, task: unknown): Promise<unknown> {
    try {
      if (!closing) return await pool.run(task, { name })
    } catch (error) {
      closeIfEmpty()
      if (!closing) throw error
    }
    throw new AnaphoraError('worker-failed', 'The worker processes cannot start. Try --jobs 1.')
  }
  return { call: call as Workers<T>['call'], close }
}
