import { spawnSync } from 'node:child_process'
import { linkSync, openSync, readFileSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fixture } from '../formats/testing/samples.ts'
import { anaphora, STORY, scratch } from './testing/batch.ts'

const path = scratch()
const story = path('in/story.txt', STORY)
const model = path('my.model', readFileSync('models/fast.model'))
const known = path('lists/story.json', '[{"name": "Marie Curie"}]')
const corpus = path('corpus/gum.conllu', fixture('gum.conllu'))
const letter = path('brat/letter.txt', fixture('letter.txt'))
const annotations = path('brat/letter.ann', fixture('letter.ann'))
symlinkSync(story, path('soft.txt'))
linkSync(story, path('hard.txt'))
symlinkSync(path('in'), path('linked'))

test.each([
  ['the model', model, [story, '--model', model, '--out', model]],
  ['the known entities', known, [story, '--known', known, '--out', known]],
  ['the known entities, in a folder', known, [story, '--known', known, '--to', 'json', '--out', path('lists')]],
  ['an input behind a symbolic link', story, [story, '--out', path('soft.txt')]],
  ['an input behind a hard link', story, [story, '--out', path('hard.txt')]],
  ['an input in a linked folder', story, [path('in'), '--out', path('linked')]],
  ['the text of a brat pair', letter, [annotations, '--out', letter]],
])('rewrite does not replace %s', async (_, file, args) => {
  const before = readFileSync(file)
  await expect(anaphora('rewrite', args)).rejects.toThrow(/would replace this input/)
  expect(readFileSync(file).equals(before)).toBe(true)
})

test.each([
  ['standard input', story, ['rewrite', '--engine', 'fast', '--out', story]],
  ['a model that only workers read', model, ['rewrite', story, '--model', model, '--jobs', '2', '--out', model]],
  ['a file of a corpus folder', corpus, ['convert', path('corpus'), '--to', 'conll', '--out', corpus]],
  ['a brat pair', annotations, ['convert', path('brat'), '--to', 'brat', '--out', path('brat')]],
  ['the training data', corpus, ['train', corpus, '--out', corpus]],
])('the command does not replace %s', (_, file, args) => {
  const before = readFileSync(file)
  const options = { stdio: [openSync(story, 'r')], encoding: 'utf8' }
  const { status, stderr } = spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...args], options)
  expect([status, stderr]).toEqual([2, expect.stringContaining('would replace this input')])
  expect(readFileSync(file).equals(before)).toBe(true)
})
