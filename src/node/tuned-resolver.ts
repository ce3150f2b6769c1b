import { setFlagsFromString } from 'node:v8'
import { otherHost } from './host.ts'
import { createResolver, type Resolver } from './index.ts'

/**
 * Node 20's only optimising compiler takes a third of the CPU time of a run of some seconds, and again in each worker.
 * These start all code as baseline code, and optimise fewer functions more cheaply. Later versions have a compiler in
 * between, and lack some of the flags.
 */
const CHEAPER_COMPILING = [
  '--always-sparkplug',
  '--no-lazy-feedback-allocation',
  '--interrupt-budget=600000',
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--no-turbo-splitting',
]

function setFlag(flag: string): void {
  if (!otherHost()) setFlagsFromString(flag)
}

/** `createResolver` for the command's own processes, which may tune V8. The library leaves its host's flags alone. */
export async function createTunedResolver(options: Parameters<typeof createResolver>[0]): Promise<Resolver> {
  // By default V8 spends seconds on optimising huge functions that ONNX Runtime runs only as it starts.
  setFlag('--wasm-tiering-budget=100000000')
  // With less inlining, compiling takes a third less, and the code is as quick.
  setFlag('--max-inlined-bytecode-size-cumulative=200')
  const resolver = await createResolver(options)
  // Loading has a few long loops, which are better optimised at once.
  if (process.versions.node.startsWith('20.')) CHEAPER_COMPILING.forEach(setFlag)
  // Beside a network's time, collecting garbage more often costs little.
  if (resolver.engine === 'neural') setFlag('--heap-growing-percent=30')
  return resolver
}
