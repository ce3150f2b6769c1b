import { type ChildProcess, fork } from 'node:child_process'
import { AnaphoraError } from '../document/error.ts'
import { workerBeside } from '../node/workers.ts'
import type { EngineInfo, EngineSettings, Job, Order, Report } from './jobs.ts'

/** How long a worker has to give up a cancelled job before it is killed. */
const CANCEL_GRACE_MS = 3000
const RELOAD_DELAY_MS = { first: 250, most: 30_000 }

export interface PoolOptions {
  readonly size: number
  readonly engine: EngineSettings
  readonly log: (message: string) => void
  /** The workers' module, which follows the protocol of jobs.ts. */
  readonly script?: URL | undefined
}

export interface PoolState {
  readonly info: EngineInfo | undefined
  /** Workers that have a model loaded. */
  readonly ready: number
  readonly working: number
  readonly waiting: number
  readonly restarts: number
}

export interface Pool {
  /** Settles when every worker has loaded, or one has failed to. */
  readonly loaded: Promise<EngineInfo>
  /** Gives the answer as JSON. An abort ends the job at once: as `busy` if it was still waiting, else as `timeout`. */
  run(job: Job, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>>
  state(): PoolState
  close(): Promise<void>
}

interface Task {
  readonly job: Job
  resolve(json: Uint8Array<ArrayBuffer>): void
  reject(error: AnaphoraError): void
}

interface Worker {
  readonly child: ChildProcess
  readonly ended: Promise<void>
  ready: boolean
  task?: Task | undefined
  killTimer?: NodeJS.Timeout
}

/**
 * Workers are processes, because ending a thread during native inference aborts the whole server.
 * Unlike a general pool's, they load before they take work, outlive a cancelled job, and are replaced unasked.
 */
export function startPool({ size, engine, log, script = workerBeside(import.meta.url) }: PoolOptions): Pool {
  const workers = new Set<Worker>()
  const waiting: Task[] = []
  const reloads = new Set<NodeJS.Timeout>()
  let info: EngineInfo | undefined
  let restarts = 0
  let closed = false

  // A send fails only if the worker is gone, which its end reports.
  const send = ({ child }: Worker, order: Order): void => void child.send(order, () => {})

  function dispatch(): void {
    for (const worker of workers) {
      if (!worker.ready || worker.task) continue
      worker.task = waiting.shift()
      if (worker.task) send(worker, worker.task.job)
    }
  }

  /** Settles when the new worker has loaded, or has failed to. */
  function launch(): Promise<EngineInfo> {
    return new Promise((resolve, reject) => {
      const child = fork(script, [JSON.stringify(engine)], {
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      })
      const ending = new Promise<string>((end) => {
        child.on('error', (error) => end(error.message))
        child.on('close', (status, signal) => end(signal ?? `exit status ${status}`))
      })
      const ended = ending.then((cause) => {
        workers.delete(worker)
        clearTimeout(worker.killTimer)
        worker.task?.reject(new AnaphoraError('worker-died', `The worker ended (${cause}) during this request.`))
        reject(new AnaphoraError('worker-died', `A worker ended (${cause}) while it was loading the model.`))
        if (!worker.ready || closed) return
        log(`worker ${child.pid} ended (${cause}); starting another`)
        restarts++
        replace(RELOAD_DELAY_MS.first)
      })
      const worker: Worker = { child, ended, ready: false }
      workers.add(worker)
      child.on('message', (report: Report) => {
        // Its last word can cross with the kill, and it must not be given more work.
        if (child.killed) return
        clearTimeout(worker.killTimer)
        if (report.kind === 'ready') {
          worker.ready = true
          info = report.info
          resolve(info)
        } else if (report.kind === 'done') worker.task?.resolve(report.json)
        else if (worker.ready) worker.task?.reject(new AnaphoraError(report.code, report.message))
        else {
          reject(new AnaphoraError(report.code, report.message))
          child.kill('SIGKILL')
        }
        worker.task = undefined
        dispatch()
      })
    })
  }

  function replace(delay: number): void {
    launch().catch((error: Error) => {
      if (closed) return
      log(`a new worker failed to start; trying again in ${delay / 1000} s: ${error.message}`)
      const timer = setTimeout(() => {
        reloads.delete(timer)
        replace(Math.min(2 * delay, RELOAD_DELAY_MS.most))
      }, delay)
      reloads.add(timer)
    })
  }

  function cancel(task: Task): void {
    const position = waiting.indexOf(task)
    if (position >= 0) {
      waiting.splice(position, 1)
      task.reject(new AnaphoraError('busy', 'No worker came free in time. Try again shortly.'))
    }
    for (const worker of workers) {
      if (worker.task !== task) continue
      task.reject(new AnaphoraError('timeout', 'The work took too long. Send less text, or raise --timeout.'))
      send(worker, { kind: 'cancel' })
      worker.killTimer = setTimeout(() => worker.child.kill('SIGKILL'), CANCEL_GRACE_MS)
    }
  }

  return {
    loaded: Promise.all(Array.from({ length: size }, launch)).then(([first]) => first!),
    run: (job, signal) =>
      new Promise((resolve, reject) => {
        const task = { job, resolve, reject }
        waiting.push(task)
        if (signal.aborted) return cancel(task)
        signal.addEventListener('abort', () => cancel(task), { once: true })
        dispatch()
      }),
    state: () => ({
      info,
      ready: [...workers].filter(({ ready }) => ready).length,
      working: [...workers].filter(({ task }) => task).length,
      waiting: waiting.length,
      restarts,
    }),
    async close() {
      closed = true
      for (const timer of reloads) clearTimeout(timer)
      for (const task of waiting.splice(0)) task.reject(new AnaphoraError('shutting-down', 'The server has stopped.'))
      for (const { child } of workers) child.kill('SIGKILL')
      await Promise.all([...workers].map(({ ended }) => ended))
    },
  }
}
