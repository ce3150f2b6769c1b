import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Command } from 'commander'
import { expect, onTestFinished, test, vi } from 'vitest'
import { encodeModel } from '../learn/model-file.ts'
import { seededRandom } from '../learn/random.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { makeAgreementText } from '../train/synthetic/agreement.ts'
import { trainer } from './train-neural.ts'

// Two trainings need about two minutes of CPU, on cores that CI shares with another step. The limit is only for a hang.
vi.setConfig({ testTimeout: 900_000 })

const TINY = fileURLToPath(new URL('../engines/neural/fixtures/tiny-v1.model', import.meta.url))
/** So small a network takes a far higher rate than the default. */
const SCHEDULE = ['--steps', '120', '--learning-rate', '0.002']
const NAMES = { feminine: ['Ann', 'Zoe', 'Maria'], masculine: ['Tom', 'Omar', 'Peter'] }

/** A user's corpus with a convention of its own: only things are marked. */
function corpus(name, count, seed) {
  const random = seededRandom(seed)
  const documents = Array.from({ length: count }, (_, index) => makeAgreementText(`${name}${index}`, NAMES, random))
  const things = ({ document, entities }) => ({ document, entities: entities.filter(({ type }) => type === 'object') })
  return { name, documents: documents.map(things) }
}

async function train(...args) {
  const command = new Command().exitOverride().configureOutput({ writeErr() {} })
  for (const option of trainer.options) command.addOption(option)
  const { parse, describer } = await loadAnalysis()
  const reports = []
  const model = await trainer.train({
    train: args.includes('--unlabelled') ? [] : [corpus('train', 150, 1)],
    dev: [corpus('dev', 60, 2)],
    seed: 1,
    options: command.parse(['--base', TINY, ...args], { from: 'user' }).opts(),
    parse: async (documents) => documents.map(({ document, entities }) => ({ document: parse(document), entities })),
    describer,
    progress() {},
    report: (message) => reports.push(message),
  })
  return { model, report: reports.join('\n'), conll: Number(/dev CoNLL F1 (\S+)/.exec(reports.join())[1]) }
}

test('without Python, the message says what to install', async () => {
  await expect(train('--python', join(tmpdir(), 'no-such-python'))).rejects.toThrow(
    /pip install -r .*requirements\.txt/,
  )
})

test('shares must be positive numbers', async () => {
  await expect(train('--shares', '1,x')).rejects.toThrow(/positive numbers/)
})

test('a teacher needs texts', async () => {
  await expect(train('--teacher', TINY)).rejects.toThrow(/--unlabelled/)
})

test.skipIf(!process.env.ANAPHORA_PYTHON)('a model learns a new convention, resumes, and teaches it', async () => {
  const work = mkdtempSync(join(tmpdir(), 'anaphora-test-'))
  onTestFinished(() => rmSync(work, { recursive: true }))
  const tuned = await train(...SCHEDULE, '--work', work)
  // The base model, which also links people, scores under 40.
  expect(tuned.conll).toBeGreaterThan(60)

  const again = await train(...SCHEDULE, '--work', work)
  expect(again.report).toContain('Resuming at 100%')
  expect(again.model.arrays).toEqual(tuned.model.arrays)
  await expect(train('--drills', '5', '--work', work)).rejects.toThrow(/other data or settings/)

  const [teacher, texts, school] = ['teacher.model', 'texts.jsonl', 'student'].map((name) => join(work, name))
  writeFileSync(teacher, await encodeModel(tuned.model))
  const records = corpus('plain', 150, 3).documents.map(({ document: { id, text } }) => JSON.stringify({ id, text }))
  writeFileSync(texts, records.join('\n'))
  // The teacher's processes run from source.
  process.execArgv.push('--import', 'tsx')
  const student = await train(...SCHEDULE, '--work', school, '--teacher', teacher, '--unlabelled', texts)
  expect(student.conll).toBeGreaterThan(55)
  expect(readdirSync(join(school, 'labels'))).toHaveLength(1)
})
