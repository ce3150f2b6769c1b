import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { AnaphoraError } from '../../document/error.ts'
import { shippedModel } from '../../engines/neural/index.ts'
import { type NeuralModel, neuralToModel } from '../../engines/neural/model.ts'
import { BERT_INPUT, type EncoderInput, loadVocabulary } from '../../engines/neural/pieces.ts'
import type { ModelFile } from '../../learn/model-file.ts'
import { readBytes, readText, writeWhole } from '../../node/files.ts'
import { nodePlatform } from '../../node/platform.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import { UNFITTED } from '../entity-model/fit.ts'
import type { TrainingJob } from '../job.ts'
import { isSetAside } from '../set-aside.ts'
import { coverageOf } from './dataset.ts'
import { fitLinkers } from './fit.ts'
import { openLocally, readNeural } from './local.ts'
import { type NamedCorpus, type ParsedCorpus, parseCorpora, prepareExamples, syntheticCorpus } from './preparation.ts'
import { runTrainer } from './python.ts'
import { labelTexts } from './teacher.ts'
import { readUnlabelled } from './unlabelled.ts'

const LEARNING_RATES = { pretrained: 2e-4, further: 5e-5 }

const ROBERTA_INPUT: EncoderInput = {
  windowPieces: 510,
  overlapPieces: 128,
  special: { open: '<s>', close: '</s>', mask: '<mask>', unknown: '<unk>' },
}

/** The options of `train --engine neural`, which docs/neural.md explains. */
export interface NeuralOptions {
  readonly encoder?: string
  readonly frozen?: number
  readonly base?: string
  readonly scheme?: Scheme
  readonly minutes: number
  readonly steps?: number
  readonly learningRate?: number
  readonly shares?: readonly number[]
  readonly drills?: number
  readonly teacher?: string
  readonly unlabelled?: readonly string[]
  readonly unlabelledWords?: number
  readonly predictedMentions?: boolean
  readonly setAside?: boolean
  readonly python: string
  readonly float?: boolean
}

interface Start {
  readonly base?: NeuralModel
  readonly id?: string
  readonly tokenizer: string
  readonly input: EncoderInput
}

/** Puts what the run starts from where the trainer looks for it. This also shows at once whether Python will do. */
async function startIn(folder: string, { encoder, base, python }: NeuralOptions): Promise<Start> {
  await runTrainer(python, encoder ? ['vocabulary', folder, `--encoder=${encoder}`] : ['--help'])
  if (encoder) {
    const tokenizer = await readText(join(folder, 'tokenizer.json'))
    return { tokenizer, input: JSON.parse(tokenizer).model.type === 'WordPiece' ? BERT_INPUT : ROBERTA_INPUT }
  }
  const { model, id } = await readNeural(base ? nodePlatform.locate(base) : shippedModel())
  await writeWhole(join(folder, 'base', 'reader.onnx'), model.reader)
  await writeWhole(join(folder, 'base', 'linker.onnx'), model.linker)
  await writeWhole(join(folder, 'base', 'shape.json'), JSON.stringify(model.shape))
  return { base: model, id, tokenizer: model.tokenizer, input: model.input }
}

/** Whether the folder has this run's examples already. Another run must not resume from them by mistake. */
async function isPrepared(record: string, run: string, folder: string): Promise<boolean> {
  if (!existsSync(record)) return false
  if ((await readText(record)) === run) return true
  const message = 'this folder holds a run with other data or settings. Give --work an empty folder.'
  throw new AnaphoraError('bad-option', message, { file: folder })
}

/** The documents that the network learns from, or with `wanted` those that it does not. */
function partOf({ train }: TrainingJob, { setAside }: NeuralOptions, wanted: boolean): NamedCorpus[] {
  return train.map(({ name, documents }) => ({
    name,
    documents: documents.filter(({ document }) => (setAside === true && isSetAside(document.id)) === wanted),
  }))
}

async function prepare(folder: string, job: TrainingJob, options: NeuralOptions, start: Start, dev: ParsedCorpus[]) {
  const { drills, shares, unlabelled, scheme } = options
  const { describer, seed } = job
  const train = await parseCorpora(partOf(job, options, false), scheme ?? 'gum', job.parse)
  if (drills) train.push(await syntheticCorpus(drills, train, seed))
  if (shares && shares.length !== train.length) {
    const names = train.map(({ name }) => name).join(', ')
    throw new AnaphoraError('bad-option', `--shares needs one number for each of these: ${names}.`)
  }
  const labelled =
    unlabelled &&
    (await labelTexts({
      teacher: nodePlatform.locate(options.teacher ?? 'large'),
      inputs: await readUnlabelled(unlabelled, ({ file, message }) => job.report(`${file}: ${message}`)),
      mostWords: options.unlabelledWords,
      scheme: scheme ?? start.base?.defaultScheme,
      folder: join(folder, 'labels'),
      seed,
      progress: (done) => job.progress('Labelling text', done),
    }))
  const finder = options.predictedMentions && start.base ? await openLocally(start.base) : undefined
  const vocabulary = loadVocabulary(start.tokenizer, start.input)
  const progress = (done: number): void => job.progress('Preparing examples', done)
  await prepareExamples(folder, { train, dev, shares, labelled, finder, vocabulary, describer, seed, progress })
  await finder?.release()
}

/** Prepares examples, trains the network and fits the weights over it. All is kept in `folder`, and resumed from there. */
export async function trainNeural(folder: string, job: TrainingJob, options: NeuralOptions): Promise<ModelFile> {
  const { encoder, frozen, python, minutes, steps, shares, drills, float, scheme = 'gum' } = options
  const { teacher, unlabelled, unlabelledWords, predictedMentions, setAside } = options
  const start = await startIn(folder, options)
  const { base, tokenizer, input } = start
  const learningRate = options.learningRate ?? (encoder ? LEARNING_RATES.pretrained : LEARNING_RATES.further)
  const data = job.train.map(({ name }) => name)
  const teaching = { teacher, unlabelled, unlabelledWords, predictedMentions, setAside }
  const origin = { encoder, frozen, base: start.id, scheme: options.scheme, learningRate, shares, drills, ...teaching }
  const dev = await parseCorpora(job.dev, scheme, job.parse)
  const [record, run] = [join(folder, 'run.json'), JSON.stringify({ data, seed: job.seed, ...origin })]
  if (!(await isPrepared(record, run, folder))) {
    await prepare(folder, job, options, start, dev)
    await writeWhole(record, run)
  }

  const length = steps ? `--steps=${steps}` : `--minutes=${minutes}`
  const args = ['train', folder, length, `--learning-rate=${learningRate}`, `--seed=${job.seed}`]
  if (encoder) args.push(`--encoder=${encoder}`)
  if (frozen !== undefined) args.push(`--frozen=${frozen}`)
  if (float) args.push('--float')
  await runTrainer(python, args, ({ progress, report }) => {
    if (progress !== undefined) job.progress('Training the network', progress)
    if (report !== undefined) job.report(report)
  })

  const coverages = job.train.flatMap(({ documents }) => documents.map((each) => coverageOf(each, scheme)))
  const taught = [...new Set(coverages)].flatMap((coverage) => SCHEMES.filter((each) => each === coverage))
  const defaultScheme = taught[0] ?? options.scheme ?? base?.defaultScheme ?? 'gum'
  const model: NeuralModel = {
    reader: await readBytes(join(folder, 'reader.onnx')),
    linker: await readBytes(join(folder, 'linker.onnx')),
    shape: JSON.parse(await readText(join(folder, 'shape.json'))),
    tokenizer,
    input,
    defaultScheme,
    schemes: { ...Object.fromEntries([defaultScheme, ...taught].map((each) => [each, UNFITTED])), ...base?.schemes },
  }
  const unseen = await parseCorpora(partOf(job, options, true), scheme, job.parse)
  const linkers = await fitLinkers(model, { setAside: unseen, dev }, job)
  const settings = { ...origin, ...(steps ? { steps } : { minutes }), dev: job.dev.map(({ name }) => name) }
  return neuralToModel({ ...model, ...linkers }, { data, seed: job.seed, settings })
}
