import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { stories } from '../engines/pairwise/testing/stories.ts'
import { findings } from '../experiments/ng/conclusions.ts'
import { isInPaper } from '../experiments/ng/plan.ts'
import { writeDocuments } from '../formats/index.ts'

// The whole grid, small: generated stories stand in for a corpus.

const folder = mkdtempSync(join(tmpdir(), 'ng-'))
const [train, scored, text, state, page] = ['<i>.conll', 'test.conll', 'news.txt', 'state.json', 'ng.html'].map(
  (name) => join(folder, name),
)
const MAIN = fileURLToPath(new URL('main.ts', import.meta.url))

const experiment = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', MAIN, 'experiment', 'ng', ...args], { encoding: 'utf8' })
const grid = (...args) =>
  experiment(
    '--train',
    train,
    '--test',
    scored,
    '--unlabelled',
    text,
    '--trials',
    '199',
    '--state',
    state,
    '--page',
    page,
    ...args,
  )

let unwritable: ReturnType<typeof grid>
let finishedState: string
let result: string

beforeAll(() => {
  writeFileSync(train, writeDocuments(stories(15), 'conll'))
  writeFileSync(scored, writeDocuments(stories(10, 2), 'conll'))
  writeFileSync(text, 'The sky cleared. A dog saw the company. '.repeat(6))
  unwritable = grid('--jobs', '2', '--page', join(text, 'ng.html'))
  finishedState = readFileSync(state, 'utf8')
  result = grid('--json').stdout
})
afterAll(() => rmSync(folder, { recursive: true }))

test('a page that cannot be written loses no work, and a finished run leaves no state', () => {
  expect([unwritable.status, unwritable.stderr]).toEqual([1, expect.stringContaining('cannot write')])
  expect(JSON.parse(result).version).toBe(1)
  expect(existsSync(state)).toBe(false)
})

test('there are 2 baselines and 16 systems, tuned over 19 cost ratios or 20 thresholds', () => {
  const systems = JSON.parse(result).dataSets[0].systems.filter(isInPaper)
  const four = (item) => Array(4).fill(item)
  expect(systems.map(({ family }) => family)).toEqual([
    'Baseline',
    'Baseline',
    ...['CBLO', 'FBLO', 'CBGO', 'FBGO'].flatMap(four),
  ])
  expect(systems.slice(10).map(({ curve }) => curve.length)).toEqual(four([19, 20]).flat())
  for (const { curve, parameter, muc } of systems.slice(10)) {
    const chosen = curve.find((point) => point.parameter === parameter)
    expect(chosen.heldOut.f1).toBe(Math.max(...curve.map(({ heldOut }) => heldOut.f1)))
    expect(chosen.test.f1).toBe(muc.f1)
  }
})

test('the filter significantly helps the rules, which link the planted non-anaphoric repeats', () => {
  expect(findings(JSON.parse(result).dataSets)[7].evidence).toContain(
    'significantly better in 2 of 2 cells and worse in 0',
  )
})

test('the page plots every tuned system, and keeps a file name as text', () => {
  const html = readFileSync(page, 'utf8')
  expect(html.match(/<svg/g)).toHaveLength(10)
  expect([html.includes('&lt;i&gt;'), html.includes('<i>')]).toEqual([true, false])
})

test('a resumed run keeps its finished batches, and repeats the rest exactly on one worker', () => {
  const saved = JSON.parse(finishedState)
  const { batches } = saved.dataSets[0]
  const kept = 'Baseline-ripper-maxent-rules-by-none'
  batches[kept][0].conll = 0.123
  saved.dataSets[0].batches = { [kept]: batches[kept] }
  writeFileSync(state, JSON.stringify(saved))
  const { stdout, stderr } = grid('--json', '--jobs', '1')
  const expected = JSON.parse(result)
  expected.dataSets[0].systems[0].conll = 0.123
  expect(stderr).toContain('1 of 9 batches are done')
  expect(JSON.parse(stdout)).toEqual(expected)
})

test('without --json it prints the table and the conclusions', () => {
  writeFileSync(state, finishedState)
  expect(grid().stdout).toMatch(/\nCBGO +ME +t=[\d.]+ +\d+\.\d.*definite probability.*\n8\. The tuned filter/s)
})

test('--seeds adds the spread of each difference, and leaves the rest as it was', () => {
  writeFileSync(state, finishedState)
  const [{ spread, ...rest }] = JSON.parse(grid('--json', '--seeds', '3', '--jobs', '1').stdout).dataSets
  expect(rest).toEqual(JSON.parse(result).dataSets[0])
  const [baseline, filtered] = ['Baseline', 'CBGO'].map((family) =>
    spread.find((system) => system.family === family && system.learner === 'rules'),
  )
  expect(filtered.gains).toEqual([0, 1, 2].map((seed) => filtered.f1[seed] - baseline.f1[seed]))
  // Maximum entropy draws no random numbers, so only the choice of documents to tune on can move it.
  const tuned = spread.filter(
    ({ family, learner, anaphoricityLearner }) =>
      /GO/.test(family) && learner !== 'ripper' && anaphoricityLearner === 'maxent',
  )
  expect(tuned.some(({ f1 }) => new Set(f1).size > 1)).toBe(true)
  expect(readFileSync(page, 'utf8')).toContain('F over 3 seeds')
})

test('--train without --test is bad usage', () => {
  expect(experiment('--train', train)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('both --train and --test'),
  })
})
