import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { percent, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { collectInstances, type InstanceSet, isNominal, labelOf, total } from '../src/learn/instances.ts'
import { trainRipper } from '../src/learn/ripper/ripper.ts'
import { predictsPositive } from '../src/learn/ripper/rules.ts'
import { loadWordNet } from '../src/mentions/wordnet.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import { readBytes } from '../src/node/files.ts'
import { withGivenSyntax } from '../src/syntax/given.ts'
import { anaphoricityInstances, pairInstances } from '../src/train/pairwise/instances.ts'
import { packCorpus } from '../src/train/pairwise/pack.ts'
import { cpuStopwatch } from './stopwatch.ts'

/** Weka, and the one dependency that it cannot start without. */
const ARTIFACTS = ['nz.ac.waikato.cms.weka:weka-stable:3.8.6', 'nz.ac.waikato.cms.weka.thirdparty:bounce:0.18']
const FOLDER = fileURLToPath(new URL('../.cache/jrip', import.meta.url))
/** How far below JRip's our accuracy may be. */
const TOLERANCE = 0.005

type Task = Readonly<Record<'train' | 'test', InstanceSet>>
interface Trial {
  readonly seconds: number
  readonly rules: number
  readonly right: number
}

const sizeOf = ({ positives, negatives }: InstanceSet): number => total(positives) + total(negatives)

/** Undoes the merging of duplicates. */
function* instancesOf({ attributes, codes, positives, negatives }: InstanceSet): Generator<[Uint8Array, boolean]> {
  for (const [row, count] of positives.entries()) {
    const own = codes.subarray(row * attributes.length, (row + 1) * attributes.length)
    for (let copy = 0; copy < count + negatives[row]!; copy++) yield [own, copy < count]
  }
}

function arffOf(instances: InstanceSet): string {
  const { attributes } = instances
  const header = attributes.map((one) => `@attribute ${one.name} ${isNominal(one) ? `{${one.values}}` : 'numeric'}`)
  const rows = Array.from(instancesOf(instances), ([codes, positive]) =>
    [...attributes.map((attribute, column) => labelOf(attribute, codes[column]!)), positive].join(),
  )
  return ['@relation instances', ...header, '@attribute class {false,true}', '@data', ...rows].join('\n')
}

function jarOf(artifact: string): string {
  const jar = join(FOLDER, `${artifact.split(':').slice(1).join('-')}.jar`)
  const fetch = ['-B', '-q', 'dependency:copy', `-Dartifact=${artifact}`, `-DoutputDirectory=${FOLDER}`]
  if (!existsSync(jar)) execFileSync('mvn', fetch)
  return jar
}

async function tryJRip({ train, test }: Task): Promise<Trial> {
  await mkdir(FOLDER, { recursive: true })
  const files = [join(FOLDER, 'train.arff'), join(FOLDER, 'test.arff')] as const
  await Promise.all([writeFile(files[0], arffOf(train)), writeFile(files[1], arffOf(test))])
  const program = fileURLToPath(new URL('JRipTrial.java', import.meta.url))
  const output = execFileSync('java', ['-cp', ARTIFACTS.map(jarOf).join(delimiter), program, ...files], {
    encoding: 'utf8',
    env: { ...process.env, WEKA_HOME: FOLDER },
  })
  // Weka prints warnings of its own first.
  const figures = /^(\S+) (\d+) (\d+)$/m.exec(output)
  if (!figures) throw new Error(`JRip gave no result: ${output}`)
  const [seconds, rules, right] = figures.slice(1).map(Number) as [number, number, number]
  return { seconds, rules, right }
}

/** The time includes merging the duplicates, so that both learners start from the same list. */
function tryOurs({ train, test }: Task): Trial {
  const listed = [...instancesOf(train)]
  const elapsed = cpuStopwatch()
  const collector = collectInstances(train.attributes)
  for (const [codes, positive] of listed) collector.add(codes, 0, positive)
  const model = trainRipper(collector.finish())
  const seconds = elapsed()
  const right = [...instancesOf(test)].filter(([codes, positive]) => predictsPositive(model, codes, 0) === positive)
  return { seconds, rules: model.rules.length, right: right.length }
}

/** From GUM's written genres, with their own trees. JRip is slow on pairs, so it gets those of fewer documents. */
async function tasks(): Promise<Record<string, Task>> {
  const load = async (spec: string) =>
    (await loadCorpus(spec)).map(({ document, entities }) => ({ document: withGivenSyntax(document), entities }))
  const corpus = packCorpus(
    { fit: await load('gum:train:written'), heldOut: await load('gum:dev:written'), test: [] },
    { features: 'selected', variant: 'ng', candidates: 'all' },
    { describer: (await loadAnalysis()).describer, wordnet: await loadWordNet(readBytes) },
  )
  const { fit, heldOut } = corpus
  const everyFourth = fit.filter((_, position) => position % 4 === 0)
  return {
    anaphoricity: { train: anaphoricityInstances(fit, false), test: anaphoricityInstances(heldOut, false) },
    pairs: { train: pairInstances(corpus, everyFourth), test: pairInstances(corpus, heldOut) },
  }
}

/** Our RIPPER beside Weka's JRip on the same instances. It needs GUM, Java and Maven. */
export async function run(): Promise<void> {
  const rows = [['Instances', 'Learner', 'Training size', 'Rules', 'Dev accuracy', 'Majority class', 'CPU seconds']]
  for (const [name, task] of Object.entries(await tasks())) {
    const trials = { ours: tryOurs(task), JRip: await tryJRip(task) }
    const tested = sizeOf(task.test)
    const majority = Math.max(total(task.test.positives), total(task.test.negatives)) / tested
    for (const [learner, { seconds, rules, right }] of Object.entries(trials)) {
      const figures = [sizeOf(task.train), rules, percent(right / tested, 2), percent(majority, 2), seconds.toFixed(2)]
      rows.push([name, learner, ...figures.map(String)])
    }
    if (trials.ours.right < trials.JRip.right - TOLERANCE * tested) process.exitCode = 1
  }
  console.log(table(rows, 2))
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run()
