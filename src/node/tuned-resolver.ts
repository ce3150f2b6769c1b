import { setFlagsFromString } from 'node:v8'
import { otherHost } from './host.ts'
import { createResolver, type Resolver } from './index.ts'

function setFlag(flag: string): void {
  if (!otherHost()) setFlagsFromString(flag)
}

/** `createResolver` for the command's own processes, which may tune V8. The library leaves its host's flags alone. */
export async function createTunedResolver(options: Parameters<typeof createResolver>[0]): Promise<Resolver> {
  // By default V8 spends seconds on optimising huge functions that ONNX Runtime runs only as it starts.
  setFlag('--wasm-tiering-budget=100000000')
  // Compiling is most of what a further worker costs. With less inlining it takes a third less, and the code is as quick.
  setFlag('--max-inlined-bytecode-size-cumulative=200')
  const resolver = await createResolver(options)
  if (resolver.engine !== 'neural') return resolver
  // Beside a network's time, collecting garbage more often costs little, and few functions repay their optimising.
  setFlag('--heap-growing-percent=30')
  // Later versions lack this flag, and have a cheaper compiler for such functions.
  if (process.versions.node.startsWith('20.')) setFlag('--interrupt-budget=700000')
  return resolver
}
