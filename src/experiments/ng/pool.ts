import { Tinypool } from 'tinypool'
import type * as tasks from './worker.ts'

type Tasks = typeof tasks

export interface Workers {
  call<Name extends keyof Tasks>(name: Name, task: Parameters<Tasks[Name]>[0]): ReturnType<Tasks[Name]>
  close(): Promise<void>
}

export function startWorkers(jobs: number): Workers {
  const extension = import.meta.url.slice(import.meta.url.lastIndexOf('.'))
  // Processes and not threads, since only they inherit the loader that runs this package from source.
  const pool = new Tinypool({
    filename: new URL(`./worker${extension}`, import.meta.url).href,
    runtime: 'child_process',
    serialization: 'advanced',
    minThreads: 0,
    maxThreads: jobs,
    idleTimeout: 60_000,
  })
  return { call: ((name, task) => pool.run(task, { name })) as Workers['call'], close: () => pool.destroy() }
}
