import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import { AnaphoraError } from '../document/error.ts'
import { fileError } from '../node/files.ts'
import { SCHEMES } from '../resolve/engine.ts'
import { type NeuralOptions, trainNeural } from '../train/neural/run.ts'
import { numberBetween, wholeNumber } from './terminal.ts'
import type { Trainer } from './trainer.ts'

function positiveNumbers(list: string): number[] {
  const numbers = list.split(',').map(Number)
  if (numbers.every((number) => number > 0 && Number.isFinite(number))) return numbers
  throw new InvalidArgumentError('Give positive numbers with commas between them, such as 3,1.')
}

export const trainer: Trainer = {
  options: [
    new Option('--encoder <name>', 'neural: start from this BERT or RoBERTa encoder on Hugging Face, not from a model'),
    new Option('--frozen <share>', "neural: the share of --encoder's layers that stay as they are").argParser(
      numberBetween(0, 0.9),
    ),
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
    new Option('--unlabelled <paths...>', 'neural: texts for the teacher to label, and the model to learn from'),
    new Option('--teacher <model>', 'neural: the model that labels them (default: large)'),
    new Option('--unlabelled-words <count>', 'neural: label only about this many of their words').argParser(
      wholeNumber(1),
    ),
    new Option('--predicted-mentions', 'neural: also learn to link the mentions that the base model finds').conflicts(
      'encoder',
    ),
    new Option('--set-aside', 'neural: keep a tenth of the documents from the network, for the entity model'),
    new Option('--work <folder>', 'neural: keep examples and checkpoints here, and resume from them'),
    new Option('--python <path>', 'neural: the Python that has PyTorch').env('ANAPHORA_PYTHON').default('python3'),
    new Option('--float', 'neural: keep 32-bit weights, four times the size'),
  ],
  async train(job) {
    const flags = job.options as unknown as NeuralOptions & { readonly work?: string }
    if (flags.teacher && !flags.unlabelled) {
      throw new AnaphoraError('bad-option', 'A teacher needs texts to label. Add --unlabelled with files or folders.')
    }
    const folder = flags.work ?? (await mkdtemp(join(tmpdir(), 'anaphora-')))
    await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
      throw fileError('write', folder, cause)
    })
    try {
      return await trainNeural(folder, job, flags)
    } finally {
      if (!flags.work) await rm(folder, { recursive: true, force: true })
    }
  },
}
