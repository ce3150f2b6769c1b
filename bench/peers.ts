import { mkdir, writeFile } from 'node:fs/promises'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { note, percent, table, wholeNumber } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { oneOf } from '../src/document/error.ts'
import { conllOf } from './peers/accuracy.ts'
import { buildDrivers, CACHE, SYSTEMS, type System, USUAL_SYSTEMS } from './peers/systems.ts'
import { runTrial, type Trial } from './peers/trial.ts'

/** Each of our engines should have a higher F1 than its peer, at so many times the speed. */
const TARGETS = [
  { ours: 'fast', peer: 'corenlp-statistical', times: 20 },
  { ours: 'neural', peer: 'corenlp-neural', times: 3 },
]
/** CoreNLP is slow, so the usual run takes only the first test document of each of these genres. */
const GENRES = ['academic', 'bio', 'conversation', 'fiction', 'news']
/** Every system first reads the first dev document of this genre, untimed. */
const WARM_UP_GENRE = 'news'
/** Below this share of the core, something else was running, and the speed is too low. */
const LEAST_CPU_SHARE = 0.9

interface Outcome extends Trial {
  readonly gum: number
  readonly ontoGum: number
}

function settingsOf(args: string[]) {
  const options = {
    all: { type: 'boolean', default: false },
    systems: { type: 'string', default: USUAL_SYSTEMS.map(({ name }) => name).join() },
    core: { type: 'string', default: '0' },
  } as const
  const { all, systems, core } = parseArgs({ args, options }).values
  const names = SYSTEMS.map(({ name }) => name)
  const chosen =
    systems === 'ours' ? USUAL_SYSTEMS.flatMap(({ name, install }) => (install ? [] : name)) : systems.split(',')
  const systemOf = (name: string): System => SYSTEMS[names.indexOf(oneOf('system', name, names))]!
  return { all, systems: chosen.map(systemOf), core: wholeNumber()(core) }
}

function firstOfGenre(documents: readonly AnnotatedDocument[], genre: string): AnnotatedDocument {
  const sorted = documents.toSorted((a, b) => (a.document.id < b.document.id ? -1 : 1))
  return sorted.find(({ document }) => document.genre === genre)!
}

const textsOf = (documents: readonly AnnotatedDocument[]): string[] => documents.map(({ document }) => document.text)

async function loadDocuments(all: boolean) {
  const [test, dev, ontoGum] = await Promise.all([
    loadCorpus('gum:test'),
    loadCorpus('gum:dev'),
    loadCorpus('ontogum:test'),
  ])
  const keys = all ? test : GENRES.map((genre) => firstOfGenre(test, genre))
  return {
    keys,
    ontoKeys: keys.map((key) => ontoGum.find(({ document }) => document.id === key.document.id)!),
    warmUp: [firstOfGenre(dev, WARM_UP_GENRE)],
  }
}

function report(outcomes: ReadonlyMap<string, Outcome>, words: number): void {
  const rows = [...outcomes].map(([name, outcome]) => [
    name,
    ...[outcome.gum, outcome.ontoGum].map((conll) => percent(conll)),
    ...[outcome.seconds, outcome.cpuSeconds].map((seconds) => (words / seconds).toFixed(0)),
    ...[outcome.startSeconds, outcome.startCpuSeconds].map((seconds) => seconds.toFixed(1)),
    (outcome.peakBytes / 1e6).toFixed(0),
  ])
  const header = ['System', 'GUM F1', 'OntoGUM F1', 'Words/s', 'by CPU time', 'Start-up s', 'by CPU time', 'Peak MB']
  console.log(table([header, ...rows]))
  for (const [name, { seconds, cpuSeconds }] of outcomes) {
    if (cpuSeconds < LEAST_CPU_SHARE * seconds) note(`warning: ${name} shared its core. Go by its CPU time.`)
  }
  for (const target of TARGETS) {
    const [ours, peer] = [outcomes.get(target.ours), outcomes.get(target.peer)]
    if (!ours || !peer) continue
    const times = peer.cpuSeconds / ours.cpuSeconds
    const passed = times >= target.times && ours.gum > peer.gum
    if (!passed) process.exitCode = 1
    const speed = `${times.toFixed(1)} times the speed by CPU time (target ${target.times})`
    const accuracy = `F1 ${percent(ours.gum)} to ${percent(peer.gum)}`
    console.log(`${target.ours} against ${target.peer}: ${speed}, ${accuracy}: ${passed ? 'pass' : 'FAIL'}`)
  }
}

/** Our engines beside other resolvers, on the raw text of GUM test. It needs Linux, GUM, a JDK and Maven. */
export async function run(): Promise<void> {
  const { all, systems, core } = settingsOf(process.argv.slice(3))
  const { keys, ontoKeys, warmUp } = await loadDocuments(all)
  note('Building, and installing what is missing into .cache/peers')
  buildDrivers()
  for (const system of systems) system.install?.()
  await mkdir(join(CACHE, 'answers'), { recursive: true })

  const outcomes = new Map<string, Outcome>()
  for (const system of systems) {
    note(`Running ${system.name}`)
    const trial = await runTrial(system, { core, warmUp: textsOf(warmUp), texts: textsOf(keys) })
    const answers = { documents: keys.map(({ document }) => document.id), ...trial }
    await writeFile(join(CACHE, 'answers', `${system.name}.json`), JSON.stringify(answers))
    outcomes.set(system.name, {
      ...trial,
      gum: conllOf(keys, trial.clusters),
      ontoGum: conllOf(ontoKeys, trial.clusters),
    })
  }
  const words = keys.reduce((sum, { document }) => sum + document.words.length, 0)
  console.log(`${keys.length} documents, ${words} words; one core of ${cpus()[0]?.model}; Node ${process.version}`)
  report(outcomes, words)
}
