import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { fixture, fixturePath, partition, readSample } from '../formats/testing/samples.ts'
import { readCorpus, readInputs, writeCorpus } from './files.ts'

let folder = ''
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'anaphora-'))
  for (const name of ['letter.ann', 'letter.txt']) cpSync(fixturePath(name), join(folder, name))
  writeFileSync(join(folder, 'gum.conllu.gz'), gzipSync(fixture('gum.conllu')))
  writeFileSync(join(folder, 'notes.txt'), 'Mara left.')
  writeFileSync(join(folder, 'picture.png'), new Uint8Array([137, 80, 0, 0, 0, 1]))
  writeFileSync(join(folder, 'rows.jsonl'), '{"id": 1, "text": "Mara left."}\n')
})
afterEach(() => rmSync(folder, { recursive: true }))

async function formatsIn(paths, options) {
  const found = []
  for await (const { file, format } of readInputs(paths, options)) found.push(`${basename(file)} ${format}`)
  return found
}

test('a folder gives each file its format, and a brat pair once', async () => {
  const warnings = []
  const found = await formatsIn([folder], { onWarning: ({ file }) => warnings.push(basename(file)) })
  expect(found).toEqual(['gum.conllu.gz conllu', 'letter.ann brat', 'notes.txt text', 'rows.jsonl jsonl'])
  expect(warnings).toEqual(['picture.png'])
})

test("a brat pair's text is text when named alone, unless a corpus is wanted", async () => {
  const path = join(folder, 'letter.txt')
  expect(await formatsIn([path])).toEqual(['letter.txt text'])
  expect(await formatsIn([path], { format: 'brat' })).toEqual(['letter.ann brat'])
  expect((await readCorpus([path]))[0].entities).toHaveLength(3)
})

test('a file that is no corpus is passed over in a folder and refused when named', async () => {
  const warnings = []
  expect(await readCorpus([folder], { onWarning: ({ message }) => warnings.push(message) })).toHaveLength(2)
  expect(warnings.at(-1)).toContain('not a corpus file')
  await expect(readCorpus([join(folder, 'notes.txt')])).rejects.toMatchObject({ code: 'unknown-format' })
  await expect(readCorpus([join(folder, 'picture.png')])).rejects.toMatchObject({ code: 'binary-file' })
})

test('brat annotations without their text are refused', async () => {
  rmSync(join(folder, 'letter.txt'))
  await expect(readCorpus([folder])).rejects.toMatchObject({ code: 'missing-text' })
})

test("brat files stay inside their folder and apart, whatever the documents' names", async () => {
  const [{ document, entities }] = readSample('litbank.conll')
  const documents = ['../up', 'a/b', 'A:b', '.hidden'].map((id) => ({ document: { ...document, id }, entities }))
  const out = join(folder, 'out')
  await writeCorpus(documents, 'brat', out)
  const written = readdirSync(out).filter((name) => name.endsWith('.ann'))
  expect(written.sort()).toEqual(['A_b-2.ann', '__up.ann', '_hidden.ann', 'a_b.ann'])
  expect((await readCorpus([out])).map(partition)).toEqual(documents.map(partition))
})
