import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { LoadOptions, ResolveOptions } from '../../src/node/index.ts'

const HERE = fileURLToPath(new URL('.', import.meta.url))
const ROOT = join(HERE, '../..')
export const CACHE = join(ROOT, '.cache/peers')
const BUILD = join(CACHE, 'build')
const JARS = join(CACHE, 'corenlp')
const CLASS_PATH = [join(JARS, '*'), BUILD].join(delimiter)
const COMPROMISE_VERSION = '14.21.0'

export interface System {
  readonly name: string
  /** Starts a process that follows the protocol of driver.ts. */
  readonly command: readonly string[]
  install?(): void
}

/** Standard output is kept for the results. */
function execute(program: string, ...args: string[]): void {
  try {
    execFileSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2] })
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ENOENT') throw cause
    throw new Error(`The benchmark needs "${program}". Install it, or leave its system out with --systems.`)
  }
}

/** Compiles the drivers with today's source, so that no start-up time includes a TypeScript loader. */
export function buildDrivers(): void {
  rmSync(BUILD, { recursive: true, force: true })
  mkdirSync(BUILD, { recursive: true })
  writeFileSync(join(BUILD, 'package.json'), '{ "type": "module" }\n')
  for (const folder of ['models', 'packages', 'node_modules']) symlinkSync(join(ROOT, folder), join(BUILD, folder))
  execute('npx', 'tsc', '--project', HERE)
}

function installCoreNlp(): void {
  const fetched = join(JARS, 'complete')
  if (!existsSync(fetched)) {
    execute('mvn', '-B', '-q', '-f', HERE, 'dependency:copy-dependencies', `-DoutputDirectory=${JARS}`)
    writeFileSync(fetched, '')
  }
  if (existsSync(join(BUILD, 'CoreNlpDriver.class'))) return
  execute('javac', '-cp', CLASS_PATH, '-d', BUILD, join(HERE, 'CoreNlpDriver.java'))
}

function installCompromise(): void {
  if (existsSync(join(CACHE, 'node_modules/compromise'))) return
  execute('npm', 'install', '--prefix', CACHE, '--silent', '--ignore-scripts', `compromise@${COMPROMISE_VERSION}`)
}

const driver = (name: string): string[] => [process.execPath, join(BUILD, `bench/peers/${name}-driver.js`)]

function anaphora(name: string, options: LoadOptions & ResolveOptions): System {
  return { name, command: [...driver('anaphora'), JSON.stringify(options)] }
}

function coreNlp(name: string, properties: Readonly<Record<string, string>>): System {
  const settings = Object.entries(properties).map(([key, value]) => `${key}=${value}`)
  return { name, command: ['java', '-Xmx5g', '-cp', CLASS_PATH, 'CoreNlpDriver', ...settings], install: installCoreNlp }
}

const STATISTICAL = { annotators: 'tokenize,pos,lemma,ner,depparse,coref', 'coref.algorithm': 'statistical' }
/** The neural system refuses to run without the constituency parser. */
const NEURAL = { annotators: 'tokenize,pos,lemma,ner,parse,coref', 'coref.algorithm': 'neural' }
/** Named-entity rules that cost CoreNLP time, and that its coreference can do without. */
const LEAN = { 'ner.applyFineGrained': 'false', 'ner.useSUTime': 'false' }

export const USUAL_SYSTEMS: readonly System[] = [
  coreNlp('corenlp-statistical', { ...STATISTICAL, ...LEAN }),
  coreNlp('corenlp-neural', { ...NEURAL, ...LEAN }),
  { name: 'compromise', command: driver('compromise'), install: installCompromise },
  anaphora('fast', { engine: 'fast' }),
  anaphora('neural', { engine: 'neural', runtime: 'native' }),
  anaphora('large', { model: 'large', runtime: 'native' }),
  anaphora('neural-wasm', { engine: 'neural', runtime: 'wasm' }),
  anaphora('neural-ontonotes', { engine: 'neural', runtime: 'native', scheme: 'ontonotes' }),
]

export const SYSTEMS: readonly System[] = [
  ...USUAL_SYSTEMS,
  coreNlp('corenlp-statistical-all-rules', STATISTICAL),
  coreNlp('corenlp-neural-all-rules', NEURAL),
]
