import { setFlagsFromString } from 'node:v8'
import { otherHost } from './host.ts'

const FLAGS = [
  // By default V8 spends seconds on optimising huge functions that ONNX Runtime runs only as it starts.
  '--wasm-tiering-budget=100000000',
  // Compiling is most of what each worker costs. With less inlining it takes a third less, and the code is as quick.
  '--max-inlined-bytecode-size-cumulative=200',
]

/** For the command's own processes. The library leaves its host's flags alone. */
export function tuneV8(): void {
  if (!otherHost()) for (const flag of FLAGS) setFlagsFromString(flag)
}
