import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import { AnaphoraError } from '../document/error.ts'
import { shippedModel } from '../engines/neural/index.ts'
import { type Linkers, type NeuralModel, neuralFromModel, neuralToModel } from '../engines/neural/model.ts'
import { openNetwork } from '../engines/neural/network.ts'
import { loadVocabulary } from '../engines/neural/pieces.ts'
import { loadRuntime } from '../engines/neural/runtime.ts'
import { scoreDocument } from '../engines/neural/scoring.ts'
import { decodeModel, type ModelFile } from '../learn/model-file.ts'
import { fileError, readBytes, readText, writeWhole } from '../node/files.ts'
import { SCHEMES, type Scheme } from '../resolve/engine.ts'
import { calibrate, type Sample, UNTUNED } from '../train/neural/calibration.ts'
import { coverageOf } from '../train/neural/dataset.ts'
import { drillCorpus, type ParsedCorpus, parseCorpora, prepareExamples } from '../train/neural/preparation.ts'
import { runTrainer } from '../train/neural/python.ts'
import { numberBetween, percent, wholeNumber } from './terminal.ts'
import type { Trainer, TrainingJob } from './trainer.ts'

const LEARNING_RATES = { pretrained: 2e-4, further: 5e-5 }

interface Flags {
  readonly encoder?: string
  readonly base?: string
  readonly scheme?: Scheme
  readonly minutes: number
  readonly steps?: number
  readonly learningRate?: number
  readonly shares?: readonly number[]
  readonly drills?: number
  readonly work?: string
  readonly python: string
  readonly float?: boolean
}

function positiveNumbers(list: string): number[] {
  const numbers = list.split(',').map(Number)
  if (numbers.every((number) => number > 0 && Number.isFinite(number))) return numbers
  throw new InvalidArgumentError('Give positive numbers with commas between them, such as 3,1.')
}

/** Puts the model to go on from where the trainer looks for it. */
async function unpackBase(folder: string, path: string | undefined): Promise<{ base: NeuralModel; id: string }> {
  const loaded = await decodeModel(await readBytes(path ?? shippedModel()), path)
  const base = neuralFromModel(loaded)
  await writeWhole(join(folder, 'base', 'reader.onnx'), base.reader)
  await writeWhole(join(folder, 'base', 'linker.onnx'), base.linker)
  await writeWhole(join(folder, 'base', 'shape.json'), JSON.stringify(base.shape))
  await writeWhole(join(folder, 'tokenizer.json'), base.tokenizer)
  return { base, id: loaded.id }
}

/** Examples are made once for a folder. It remembers the run, so that another cannot resume from it by mistake. */
async function prepareOnce(folder: string, job: TrainingJob, flags: Flags, dev: ParsedCorpus[], run: string) {
  const record = join(folder, 'run.json')
  if (existsSync(record)) {
    if ((await readText(record)) === run) return
    const message = 'this folder holds a run with other data or settings. Give --work an empty folder.'
    throw new AnaphoraError('bad-option', message, { file: folder })
  }
  const train = await parseCorpora(job.train, flags.scheme ?? 'gum', job.parse)
  if (flags.drills) train.push(await drillCorpus(flags.drills, train, job.describer, job.seed, job.parse))
  if (flags.shares && flags.shares.length !== train.length) {
    const names = train.map(({ name }) => name).join(', ')
    throw new AnaphoraError('bad-option', `--shares needs one number for each of these: ${names}.`)
  }
  await prepareExamples(folder, {
    train,
    dev,
    shares: flags.shares,
    vocabulary: loadVocabulary(await readText(join(folder, 'tokenizer.json'))),
    describer: job.describer,
    seed: job.seed,
    progress: (done) => job.progress('Preparing examples', done),
  })
  await writeWhole(record, run)
}

/** Tunes each scheme that has dev documents, on the network as it will run. */
async function tuneSchemes(model: NeuralModel, job: TrainingJob, dev: ParsedCorpus[]): Promise<Linkers['schemes']> {
  const { describer } = job
  const runtime = await loadRuntime({ describer, read: readBytes, platform: 'node' })
  const network = await openNetwork(model, loadVocabulary(model.tokenizer), runtime)
  const schemes = { ...model.schemes }
  for (const scheme of SCHEMES.filter((each) => schemes[each])) {
    const keys = dev.flatMap(({ sources }) =>
      sources.flatMap(({ document, keys }) =>
        keys.filter(({ coverage }) => coverage === scheme).map(({ entities }) => ({ document, entities })),
      ),
    )
    if (keys.length === 0) continue
    const samples: Sample[] = []
    for (const key of keys) {
      job.progress(`Tuning the ${scheme} scheme`, samples.length / keys.length)
      samples.push({ key, reading: await scoreDocument(network, describer, key.document, { scheme }) })
    }
    const { settings, conll } = calibrate(samples, scheme, schemes[scheme]!)
    schemes[scheme] = settings
    job.report(`${scheme} scheme: dev CoNLL F1 ${percent(conll)} at threshold ${settings.threshold}`)
  }
  await network.release()
  return schemes
}

async function trainIn(folder: string, job: TrainingJob, flags: Flags): Promise<ModelFile> {
  const { encoder, python, minutes, steps, shares, drills, float } = flags
  const { base, id } = encoder ? { base: undefined, id: undefined } : await unpackBase(folder, flags.base)
  // This also shows at once whether Python has what it needs.
  await runTrainer(python, encoder ? ['vocabulary', folder, `--encoder=${encoder}`] : ['--help'])
  const learningRate = flags.learningRate ?? (encoder ? LEARNING_RATES.pretrained : LEARNING_RATES.further)
  const data = job.train.map(({ name }) => name)
  const origin = { encoder, base: id, scheme: flags.scheme, learningRate, shares, drills }
  const dev = await parseCorpora(job.dev, flags.scheme ?? 'gum', job.parse)
  await prepareOnce(folder, job, flags, dev, JSON.stringify({ data, seed: job.seed, ...origin }))

  const length = steps ? `--steps=${steps}` : `--minutes=${minutes}`
  const args = ['train', folder, length, `--learning-rate=${learningRate}`, `--seed=${job.seed}`]
  if (encoder) args.push(`--encoder=${encoder}`)
  if (float) args.push('--float')
  await runTrainer(python, args, ({ progress, report }) => {
    if (progress !== undefined) job.progress('Training the network', progress)
    if (report !== undefined) job.report(report)
  })

  const coverages = job.train.flatMap(({ documents }) =>
    documents.map((each) => coverageOf(each, flags.scheme ?? 'gum')),
  )
  const taught = [...new Set(coverages)].flatMap((coverage) => SCHEMES.filter((scheme) => scheme === coverage))
  const defaultScheme = taught[0] ?? base?.defaultScheme ?? 'gum'
  const model: NeuralModel = {
    reader: await readBytes(join(folder, 'reader.onnx')),
    linker: await readBytes(join(folder, 'linker.onnx')),
    shape: JSON.parse(await readText(join(folder, 'shape.json'))),
    tokenizer: await readText(join(folder, 'tokenizer.json')),
    defaultScheme,
    schemes: { ...Object.fromEntries([defaultScheme, ...taught].map((scheme) => [scheme, UNTUNED])), ...base?.schemes },
  }
  const settings = { ...origin, ...(steps ? { steps } : { minutes }), dev: job.dev.map(({ name }) => name) }
  return neuralToModel({ ...model, schemes: await tuneSchemes(model, job, dev) }, { data, seed: job.seed, settings })
}

export const trainer: Trainer = {
  options: [
    new Option('--encoder <name>', 'neural: start from this BERT encoder on Hugging Face, not from a model'),
    new Option('--base <file>', 'neural: the model to fine-tune (default: the shipped one)').conflicts('encoder'),
    new Option('--scheme <name>', 'neural: the convention that your corpus is nearest to (default: gum)').choices(
      SCHEMES,
    ),
    new Option('--minutes <number>', 'neural: how long to train').argParser(numberBetween(0.01, 100_000)).default(10),
    new Option('--steps <count>', 'neural: train for this many batches, however long they take')
      .argParser(wholeNumber(1))
      .conflicts('minutes'),
    new Option('--learning-rate <number>', "neural: the encoder's peak rate").argParser(numberBetween(0, 0.01)),
    new Option('--shares <numbers>', "neural: each corpus's part of the training text").argParser(positiveNumbers),
    new Option('--drills <count>', 'neural: add this many short made-up texts, as a last corpus').argParser(
      wholeNumber(),
    ),
    new Option('--work <folder>', 'neural: keep examples and checkpoints here, and resume from them'),
    new Option('--python <path>', 'neural: the Python that has PyTorch').env('ANAPHORA_PYTHON').default('python3'),
    new Option('--float', 'neural: keep 32-bit weights, four times the size'),
  ],
  async train(job) {
    const flags = job.options as unknown as Flags
    const folder = flags.work ?? (await mkdtemp(join(tmpdir(), 'anaphora-')))
    await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
      throw fileError('write', folder, cause)
    })
    try {
      return await trainIn(folder, job, flags)
    } finally {
      if (!flags.work) await rm(folder, { recursive: true, force: true })
    }
  },
}
