import { existsSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { type Command, Option } from 'commander'
import { loadCorpus } from '../corpora/load.ts'
import { AnaphoraError } from '../document/error.ts'
import { encodeModel } from '../learn/model-file.ts'
import { seededRandom, shuffled } from '../learn/random.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { checkWritable, writeWhole } from '../node/files.ts'
import { ENGINE_NAMES, type EngineName } from '../resolve/engine.ts'
import { parseHeldOut } from '../train/jackknife.ts'
import type { TrainingCorpus } from '../train/job.ts'
import { progressBar } from './progress.ts'
import { note, warn, wholeNumber } from './terminal.ts'
import type { Trainer } from './trainer.ts'

interface Flags extends Readonly<Record<string, unknown>> {
  readonly train?: readonly string[]
  readonly dev?: readonly string[]
  readonly seed: number
  readonly engine: EngineName
  readonly out?: string
}

const DEFAULT_ENGINE = 'fast'
const HELD_OUT_SHARE = 0.15

const TRAINERS: Readonly<Record<EngineName, () => Promise<{ trainer: Trainer }>>> = {
  neural: () => import('./train-neural.ts'),
  fast: () => import('./train-fast.ts'),
  pairwise: () => import('./train-pairwise.ts'),
  bayes: () => import('./train-bayes.ts'),
}

/** The engine decides which further options exist, so it is read before the command line is parsed. */
function engineAskedFor(): EngineName {
  const { engine } = parseArgs({ options: { engine: { type: 'string' } }, strict: false }).values
  return ENGINE_NAMES.find((name) => name === engine) ?? DEFAULT_ENGINE
}

async function loadCorpora(names: readonly string[], trees: boolean): Promise<TrainingCorpus[]> {
  const corpora: TrainingCorpus[] = []
  for (const name of names) {
    const documents = await loadCorpus(name, { role: 'key', trees, onWarning: warn })
    if (!documents.some(({ entities }) => entities.some(({ mentions }) => mentions.length > 1))) {
      throw new AnaphoraError(
        'no-coreference',
        'no entity here has two mentions, so there is nothing to learn. Give annotated documents.',
        { file: name },
      )
    }
    corpora.push({ name, documents })
  }
  return corpora
}

/** Sets aside a seeded share of each corpus as its dev set. */
function holdOut(corpora: readonly TrainingCorpus[], seed: number): { train: TrainingCorpus[]; dev: TrainingCorpus[] } {
  const random = seededRandom(seed)
  const splits = corpora.map(({ name, documents }) => {
    const count = Math.min(Math.ceil(documents.length * HELD_OUT_SHARE), documents.length - 1)
    const held = new Set(shuffled(documents, random).slice(0, count))
    return {
      train: { name, documents: documents.filter((each) => !held.has(each)) },
      dev: { name: `${name} (held out)`, documents: [...held] },
    }
  })
  const dev = splits.map((split) => split.dev).filter(({ documents }) => documents.length > 0)
  if (dev.length === 0)
    throw new AnaphoraError(
      'bad-option',
      'One document cannot be split for tuning. Give more, or name a dev set with --dev.',
    )
  note(
    `No --dev was given, so ${dev.flatMap(({ documents }) => documents).length} of the documents are held out for tuning.`,
  )
  return { train: splits.map((split) => split.train), dev }
}

async function run(trainer: Trainer, inputs: readonly string[], flags: Flags): Promise<void> {
  const names = [...inputs, ...(flags.train ?? [])]
  if (names.length === 0 && !flags.unlabelled)
    throw new AnaphoraError(
      'bad-option',
      'Name the documents to train on: files, folders, or a corpus such as gum:train.',
    )
  const out = flags.out ?? `${flags.engine}.model`
  if (!flags.out && existsSync(out)) {
    throw new AnaphoraError('bad-option', 'this file is there already. Name the new model with --out.', { file: out })
  }
  await checkWritable(out)
  const trees = flags.trees === true
  const all = await loadCorpora(names, trees)
  const { train, dev } =
    flags.dev || all.length === 0
      ? { train: all, dev: await loadCorpora(flags.dev ?? [], trees) }
      : holdOut(all, flags.seed)
  const bar = progressBar()
  try {
    const model = await trainer.train({
      train,
      dev,
      seed: flags.seed,
      options: flags,
      parse: (documents) => parseHeldOut(documents, { progress: bar.update, onWarning: warn }),
      describer: (await loadAnalysis()).describer,
      progress: bar.update,
      report(message) {
        bar.stop()
        note(message)
      },
    })
    await writeWhole(out, await encodeModel(model))
  } finally {
    bar.stop()
  }
  note(`Wrote ${out}. Use it with: anaphora resolve --model ${out}`)
}

export async function define(command: Command): Promise<void> {
  const { trainer } = await TRAINERS[engineAskedFor()]()
  command
    .argument('[corpora...]', 'annotated files or folders, or a corpus such as gum:train')
    .addOption(
      new Option('--engine <name>', 'what to train; with --help, its own options are listed')
        .choices(ENGINE_NAMES)
        .default(DEFAULT_ENGINE),
    )
    .option('--train <corpora...>', 'the same as the arguments')
    .option('--dev <corpora...>', `documents for tuning (default: ${HELD_OUT_SHARE * 100}% of the training documents)`)
    .option('--seed <n>', 'the same seed and data give the same model', wholeNumber(), 1)
    .option('--out <file>', 'where to write the model (default: ENGINE.model)')
    .action((inputs: string[], flags: Flags) => run(trainer, inputs, flags))
  for (const option of trainer.options) command.addOption(option)
}
