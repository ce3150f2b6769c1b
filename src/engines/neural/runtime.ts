import { AnaphoraError, messageOf } from '../../document/error.ts'
import type { EngineContext } from '../../resolve/engine.ts'
import { importWasmApi, wasmBinaryUrl, wasmLoaderUrl } from './wasm-files.ts'

/** Numbers in rows of `columns`, or in one dimension without it. */
export interface Matrix<Values = Float32Array | Int32Array> {
  readonly values: Values
  readonly columns?: number | undefined
}

export interface Session {
  run(inputs: Readonly<Record<string, Matrix>>): Promise<Record<string, Float32Array>>
  release(): Promise<void>
}

export interface Runtime {
  readonly name: 'native' | 'wasm'
  open(graph: Uint8Array, threads: number | undefined): Promise<Session>
}

/** The part of ONNX Runtime's interface that both builds share and we use. Neither is a dependency to take types from. */
interface OnnxApi {
  readonly env: {
    readonly wasm: { numThreads?: number; wasmBinary?: Uint8Array; wasmPaths?: string | { mjs: string } }
  }
  readonly Tensor: new (values: Matrix['values'], shape: number[]) => unknown
  readonly InferenceSession: {
    create(
      graph: Uint8Array,
      options: object,
    ): Promise<{
      run(feeds: Record<string, unknown>): Promise<Record<string, { readonly data: Float32Array }>>
      release(): Promise<void>
    }>
  }
}

const NATIVE_PACKAGE = 'onnxruntime-node'
const ERRORS_ONLY = 3
const MOST_WASM_THREADS = 4

function runtimeOver(api: OnnxApi, name: Runtime['name']): Runtime {
  const tensorOf = ({ values, columns }: Matrix): unknown =>
    new api.Tensor(values, columns ? [values.length / columns, columns] : [values.length])
  return {
    name,
    async open(graph, threads) {
      const session = await api.InferenceSession.create(graph, {
        intraOpNumThreads: threads ?? 0,
        logSeverityLevel: ERRORS_ONLY,
        // The graphs are fused already, and in WebAssembly the search for more delays the first result.
        graphOptimizationLevel: name === 'wasm' ? 'basic' : 'all',
        // No two windows have the same shape, so plans made for one would only pile up.
        enableMemPattern: false,
        // Threads that spin while they wait would take the cores from the other graph, and from JavaScript.
        extra: { session: { intra_op: { allow_spinning: '0' } } },
      })
      let latest: Promise<unknown> | undefined
      return {
        async run(inputs) {
          const feeds = Object.fromEntries(Object.entries(inputs).map(([key, matrix]) => [key, tensorOf(matrix)]))
          const running = session.run(feeds)
          latest = running.catch(() => {})
          const outputs = await running
          // Runs that wait together end together. A graph's weights and the code between graphs evict each other.
          await latest
          return Object.fromEntries(Object.entries(outputs).map(([key, { data }]) => [key, data]))
        },
        release: () => session.release(),
      }
    },
  }
}

async function loadNative(): Promise<Runtime> {
  // Bundlers must leave this alone: the package is optional, and holds binaries.
  const module = await import(/* webpackIgnore: true */ /* turbopackIgnore: true */ /* @vite-ignore */ NATIVE_PACKAGE)
  return runtimeOver((module.default ?? module) as OnnxApi, 'native')
}

/** Node's threads inherit its flags, and none can start from a file under `--input-type`. */
function nodeStartsThreads(): boolean {
  const { execArgv, env } = globalThis.process
  return ![...execArgv, env.NODE_OPTIONS ?? ''].some((flags) => flags.includes('--input-type'))
}

async function loadWasm({ read, threads, platform }: EngineContext): Promise<Runtime> {
  const api = (await importWasmApi()) as OnnxApi
  const { wasm } = api.env
  // The module starts once, with its first session, and these settings then hold for all.
  if (!wasm.wasmBinary) {
    wasm.wasmBinary = await read(wasmBinaryUrl())
    const loader = wasmLoaderUrl().href
    // With threads, the module fetches a loader given by URL, and Node cannot fetch a file. It imports one given by a
    // relative path, which holds unless a bundler has moved and renamed the files.
    const isBeside = platform === 'node' && loader.endsWith('/ort-wasm-simd-threaded.mjs')
    wasm.wasmPaths = isBeside ? './' : { mjs: loader }
    const cores = Math.min(globalThis.navigator?.hardwareConcurrency ?? 2, MOST_WASM_THREADS)
    const hasThreads = isBeside ? nodeStartsThreads() : globalThis.crossOriginIsolated
    wasm.numThreads = hasThreads ? (threads ?? cores) : 1
  }
  return runtimeOver(api, 'wasm')
}

/** The native build where it is installed, unless the context asks for one by name. */
export async function loadRuntime(context: EngineContext): Promise<Runtime> {
  if (context.runtime === 'wasm' || (context.platform === 'browser' && !context.runtime)) return loadWasm(context)
  try {
    return await loadNative()
  } catch (cause) {
    if (!context.runtime) return loadWasm(context)
    const message = `The native runtime cannot be loaded (${messageOf(cause).split('\n')[0]}). In Node, run "npm install ${NATIVE_PACKAGE}"; or choose the wasm runtime.`
    throw new AnaphoraError('missing-runtime', message, { cause })
  }
}
