import { readdirSync, readFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import iconv from 'iconv-lite'
import { afterEach, expect, test, vi } from 'vitest'
import { readDocuments } from '../formats/index.ts'
import { fixture, fixturePath } from '../formats/testing/samples.ts'
import { resolve } from '../node/fast.ts'
import { anaphora, jsonLines, parseLines, STORY, scratch } from './testing/batch.ts'

const path = scratch()
const json = async (args, options) => JSON.parse((await anaphora('resolve', args, options)).stdout)
afterEach(() => vi.unstubAllEnvs())

test('a pipe gets the result of the library, and an array for several documents', async () => {
  const { stdout } = await anaphora('resolve', [], { input: STORY })
  expect(stdout).toBe(`${JSON.stringify(await resolve(STORY), null, 2)}\n`)
  const files = [path('two/a.txt', STORY), path('two/deep/b.md', '# Title')]
  expect((await json([path('two')])).map(({ id, meta }) => [id, meta.format])).toEqual([
    [files[0], undefined],
    [files[1], 'markdown'],
  ])
})

test("the flags are the library's options", async () => {
  const text = `🦉 ${STORY}`
  const known = [{ id: 'mc', name: 'Marie Curie' }]
  const flags = ['--singletons', '--threshold', '0.9', '--offsets', 'codepoints', '--explain']
  expect(await json([...flags, '--known', path('known.json', JSON.stringify(known))], { input: text })).toEqual(
    await resolve({ text, known }, { singletons: true, threshold: 0.9, offsets: 'codepoints', explain: true }),
  )
})

test.each([
  { id: 'chat', turns: [{ speaker: 'Ada', text: 'I lost my keys.' }] },
  { id: 'tokens', sentences: [['Mara', 'lost', 'her', 'keys', '.']] },
  { id: 'cast', text: STORY, known: [{ id: 'mc', name: 'Marie Curie' }] },
])('the input object $id reads from a .json file and from a line', async (input) => {
  const expected = await resolve(input)
  expect(await json([path('input.json', JSON.stringify(input, null, 2))])).toMatchObject(expected)
  expect(await json([], { input: jsonLines([input]) })).toMatchObject(expected)
})

const ENCODINGS = {
  'UTF-8 with a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': (text) => iconv.encode(text, 'utf16le', { addBOM: true }),
  'UTF-16BE without a BOM': (text) => iconv.encode(text, 'utf16be'),
  'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  'gzipped UTF-16': (text) => gzipSync(iconv.encode(text, 'utf16le', { addBOM: true })),
}

test.each(Object.keys(ENCODINGS))('%s reads right, as text and as a stream', async (name) => {
  const text = 'Zoë said “no” to her café’s owner.'
  expect((await json([path('encoded.txt', ENCODINGS[name](text))])).text).toBe(text)
  const input = ENCODINGS[name](jsonLines([{ text }, { text }]).replaceAll('\n', '\r\n'))
  expect((await json([], { input })).map((result) => [result.id, result.text])).toEqual([
    ['line:1', text],
    ['line:2', text],
  ])
})

test.each([
  ['image.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1]), /image.png: this is a binary file/],
  ['mixed.txt', Buffer.concat([Buffer.from('é é\n'), Buffer.from([0xff, 0x20])]), /mixed.txt:2: .*neither UTF-8/],
  ['cut.txt.gz', gzipSync(STORY).subarray(0, 30), /cut.txt.gz: the gzip data is damaged/],
  ['cut.json', '{\n  "id": "a",\n  "text": "Mara', /cut.json:3: this is not valid JSON/],
  ['turns.json', '{"turns": [{"text": "Hi"}]}', /turns.json:1: input.turns\[0\].speaker is missing/],
])('%s is refused with its place and cause', async (name, content, message) => {
  expect(await anaphora('resolve', [path(name, content)])).toEqual({
    stdout: '',
    stderr: expect.stringMatching(message),
    status: 1,
  })
})

test.each([
  [['--text-field', 'body'], /is not JSON, so it has no fields/],
  [['--use', 'mentions'], /has no mentions to use/],
])('%j is not ignored for plain text', async (args, message) => {
  const { stderr, status } = await anaphora('resolve', args, { input: 'Mara left.' })
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)])
})

test('a corpus can be named', async () => {
  vi.stubEnv('ANAPHORA_CORPORA', path('no-corpora'))
  await expect(anaphora('resolve', ['gum:dev'])).rejects.toThrow(/corpus fetch/)
})

test('what no document could survive ends the run, and writes nothing', async () => {
  const input = jsonLines([{ text: STORY }])
  const out = ['--out', path('fatal/out.jsonl'), '--on-error', 'record']
  path('fatal/damaged.model', readFileSync('models/fast.model').subarray(0, 1000))
  const failure = (args) => expect(anaphora('resolve', args, { input })).rejects
  await failure([path('absent.txt'), ...out]).toMatchObject({ code: 'missing-file' })
  await failure(['--model', path('fatal/damaged.model'), ...out]).toThrow(/damaged.model: /)
  await failure(['--model', path('fatal/damaged.model'), '--on-error', 'record']).toThrow(/damaged.model: /)
  await failure(['--scheme', 'litbank', ...out]).toMatchObject({ code: 'bad-option' })
  await failure(['--known', path('nameless.json', '[{}]')]).toThrow(/nameless.json: known\[0\].name is missing/)
  expect(readdirSync(path('fatal'))).toEqual(['damaged.model'])
})

test.each([
  [['--to', 'brat'], /Give a folder/],
  [['--resume'], /needs --out/],
  [['--to', 'csv', '--on-error', 'record'], /no place for a failure/],
  [['--to', 'csv', '--explain'], /no place for decisions/],
  [[path('own.txt', STORY), '--out', path('own.txt')], /would replace this input/],
  [[path('own/a.txt', STORY), '--to', 'text', '--out', path('own')], /would replace this input/],
])('%j is bad usage', async (args, message) => {
  await expect(anaphora('resolve', args)).rejects.toMatchObject({
    code: 'bad-option',
    message: expect.stringMatching(message),
  })
})

test("a terminal gets marked text in colour, and none of the text's control characters", async () => {
  for (const [name, value] of Object.entries({ NO_COLOR: '', FORCE_COLOR: '', TERM: 'xterm' })) vi.stubEnv(name, value)
  const options = { input: `${STORY} \x1b]0;title\x07`, isTerminal: true }
  const { stdout } = await anaphora('resolve', [], options)
  expect(stdout).toContain('\x1b[36mshe\x1b[39m')
  expect(stdout).not.toContain('\x1b]')
  expect((await anaphora('resolve', ['--to', 'conllu'], options)).stdout).not.toContain('\x1b')
  vi.stubEnv('NO_COLOR', '1')
  expect((await anaphora('resolve', [], options)).stdout).toMatch(
    /^\[Marie Curie\]e0 moved to Paris, where \[she\]e0 met \[her\]e0 husband\. \uFFFD.*\n\ne0 Marie Curie \(person, feminine, singular\): Marie Curie · she · her\n/,
  )
})

test.each([
  ['resolve', 'text'],
  ['resolve', 'json'],
  ['rewrite', 'text'],
  ['chunk', 'text'],
])('%s --to %s shows direction controls on a terminal, and keeps them in a pipe', async (command, to) => {
  const input = `${STORY} a\u202Eb\u2066c\u200Fd\u061Ce`
  const run = async (isTerminal) => (await anaphora(command, ['--to', to], { input, isTerminal })).stdout
  expect(await run(true)).toMatch(/^[^\u202E\u2066\u200F\u061C]*\uFFFD[^\u202E\u2066\u200F\u061C]*$/)
  if (command !== 'resolve' || to !== 'text') expect(await run(false)).toContain('a\u202Eb')
})

test('--explain shows the rival classes and their factors', async () => {
  const input = 'A committee met on Monday. The committee voted. The committee left.'
  const { stdout } = await anaphora('resolve', ['--engine', 'bayes', '--explain', '--to', 'text'], { input })
  expect(stdout).toMatch(/"The committee" at 48 refers to .*\n {2}refers back: 0\.\d+\n/)
  expect(stdout).toMatch(/chosen .*, one of 2 since "A committee" at 0: 0\.\d+\n(?:.*\n)* +\+\d\.\d\d {2}words: /)
})

test.each(['text', 'tokens', 'syntax', 'mentions'])('--use %s changes only the coreference of a file', async (use) => {
  const { stdout } = await anaphora('resolve', [fixturePath('gum.conllu'), '--use', use, '--to', 'conllu'])
  const withoutMisc = (text) => text.replace(/^# global.Entity.*\n/m, '').replace(/\t[^\t\n]*$/gm, '')
  expect(withoutMisc(stdout)).toBe(withoutMisc(fixture('gum.conllu')))
  expect(readDocuments(stdout)[0].entities.some(({ mentions }) => mentions.length === 1)).toBe(true)
})

test('--no-singletons holds for a file that is written back', async () => {
  const { stdout } = await anaphora('resolve', [fixturePath('gum.conll'), '--no-singletons', '--to', 'conll'])
  expect(readDocuments(stdout)[0].entities.filter(({ mentions }) => mentions.length === 1)).toEqual([])
})

test.each(['conll', 'conllu', 'jsonlines', 'ann'])('raw text can be written as .%s', async (extension) => {
  const out = path(`corpus/out.${extension}`)
  await anaphora('resolve', ['--out', out], { input: STORY })
  const [{ entities }] = readDocuments(readFileSync(out, 'utf8'), { text: extension === 'ann' ? STORY : undefined })
  expect(entities[0].mentions.map(({ start, end }) => `${start}-${end}`)).toEqual(['0-2', '7-8', '9-10'])
})

test('the extension of --out chooses the format', async () => {
  const written = async (name) => {
    await anaphora('resolve', ['--out', path(name)], { input: STORY })
    return readFileSync(path(name))
  }
  expect(String(await written('out.csv'))).toMatch(/^\uFEFFdocument,entity.*\r\ntext,e0,Marie Curie,person/)
  expect(String(await written('out.html'))).toMatch(/^<!doctype html>.*Marie Curie/is)
  expect(parseLines(String(gunzipSync(await written('out.jsonl.gz'))))).toEqual([await resolve(STORY)])
})

test('a folder is read without its binary files, or the output that lies in it', async () => {
  path('mixed/a.txt', STORY)
  path('mixed/b.bin', Buffer.from([0, 1, 2, 3, 0, 0, 0, 0]))
  path('mixed/out.jsonl', 'an earlier run')
  const { stderr, status } = await anaphora('resolve', [path('mixed'), '--out', path('mixed/out.jsonl')])
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: .*b.bin: .*passed over.\n$/)])
  expect(parseLines(readFileSync(path('mixed/out.jsonl'), 'utf8'))).toHaveLength(1)
})

test('--verbose names the runtime, and the way to a faster one', async () => {
  const { stderr } = await anaphora('resolve', '--engine neural --runtime wasm --threads 1 --verbose'.split(' '))
  expect(stderr).toMatch(/^Engine neural, model \S+, threshold [\d.]+, runtime wasm\.\n.*npm install onnxruntime-node/)
})
