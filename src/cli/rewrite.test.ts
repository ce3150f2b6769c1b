import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { chunk, resolve, rewrite } from '../node/fast.ts'
import { anaphora, jsonLines, parseLines, STORY, scratch } from './testing/batch.ts'

const path = scratch()
const LONG = `${STORY} She studied physics there.\n\nLater she taught. Curie's students admired her.`
const stored = (text, ...mentions) => ({
  text,
  entities: [
    { mentions: mentions.map((word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length })) },
  ],
})

test('rewrite keeps every byte that it does not replace', async () => {
  const input = '\uFEFFMarie Curie  moved\r\nto Paris.\tShe stayed. '
  const { stdout } = await anaphora('rewrite', ['--min-confidence', '0'], { input })
  expect(stdout).toBe(input.replace('She', 'Marie Curie'))
})

test('rewrite ends each of several documents with a line break', async () => {
  const input = jsonLines([{ text: 'One.' }, { text: 'Two.\n' }, { text: 'Three.' }])
  expect((await anaphora('rewrite', [], { input })).stdout).toBe('One.\nTwo.\nThree.\n')
})

test('rewrite and chunk use a stored result as it is, and load no engine', async () => {
  const file = path('corrected.json', JSON.stringify(stored('Ada met Grace. She smiled.', 'Grace', 'She'), null, 2))
  const args = [file, '--model', path('absent.model')]
  expect((await anaphora('rewrite', args)).stdout).toBe('Ada met Grace. Grace smiled.')
  const { chunks } = JSON.parse((await anaphora('chunk', [...args, '--boundaries', '15'])).stdout)
  expect(chunks.at(-1).text).toBe('Grace smiled.')
})

test("a record's fields survive resolve and then rewrite", async () => {
  const input = jsonLines([{ id: 7, body: STORY, url: 'u' }])
  const resolved = await anaphora('resolve', ['--text-field', 'body', '--to', 'jsonl'], { input })
  const { stdout } = await anaphora('rewrite', ['--to', 'jsonl'], { input: resolved.stdout })
  expect(parseLines(stdout)).toEqual([{ ...(await rewrite(await resolve(STORY))), id: 7, url: 'u' }])
})

test.each([
  ['--annotate --min-confidence 0', { annotate: true, minConfidence: 0 }],
  ['--descriptions --once-per-sentence --speakers', { descriptions: true, oncePerSentence: true, speakers: true }],
])('rewrite %s', async (flags, options) => {
  const chat = { id: 'chat', turns: [{ speaker: 'Ada', text: `I know this. ${LONG}` }] }
  const { stdout } = await anaphora('rewrite', [...flags.split(' '), '--to', 'json'], { input: JSON.stringify(chat) })
  expect(JSON.parse(stdout)).toEqual(await rewrite(chat, options))
  expect(JSON.parse(stdout)).not.toEqual(await rewrite(chat))
})

const words = (text) => text.match(/\S+/g).length
const TOKENIZER = {
  added_tokens: [],
  normalizer: null,
  post_processor: null,
  decoder: null,
  pre_tokenizer: { type: 'WhitespaceSplit' },
  model: { type: 'WordPiece', unk_token: '?', continuing_subword_prefix: '##', vocab: { '?': 0 } },
}

test.each([
  [['--max-size', '90', '--overlap', '50', '--no-descriptions'], { maxSize: 90, overlap: 50, descriptions: false }],
  [['--max-size', '12', '--measure', 'words'], { maxSize: 12, measure: words }],
  [['--max-size', '12', '--tokenizer', path('tok.json', JSON.stringify(TOKENIZER))], { maxSize: 12, measure: words }],
  [['--boundaries', path('cuts.json', '[{"start": 55, "end": 81}]')], { boundaries: [{ start: 55, end: 81 }] }],
])('chunk %j', async (flags, options) => {
  expect(JSON.parse((await anaphora('chunk', flags, { input: LONG })).stdout)).toEqual(await chunk(LONG, options))
})

test("a record's bad boundaries cost only that record", async () => {
  const input = jsonLines([9999, 55].map((cut) => ({ text: LONG, boundaries: [cut] })))
  const { stdout, stderr, status } = await anaphora('chunk', ['--to', 'jsonl'], { input })
  expect(parseLines(stdout).map(({ chunks }) => chunks.length)).toEqual([2])
  expect([status, stderr]).toEqual([1, expect.stringMatching(/input:1: boundaries\[0\] lies beyond the text/)])
})

test('edits and chunks can be rows of a table, and chunks text', async () => {
  const input = JSON.stringify({ id: 'd', ...stored('Ada left. She waved.', 'Ada', 'She') })
  const printed = async (command, ...args) => (await anaphora(command, args, { input })).stdout
  expect(await printed('rewrite', '--to', 'csv')).toMatch(/confidence\r\nd,10,13,Ada,e0,1\r\n$/)
  expect(await printed('chunk', '--to', 'csv')).toMatch(/entities\r\nd,1,0,20,Ada left. She waved.,Ada\r\n$/)
  expect(await printed('chunk', '--to', 'text')).toBe('==> chunk 1 (0-20) <==\nAda left. She waved.\n\n')
})

test('a folder as output gets a file for each input', async () => {
  for (const name of ['a.md', 'a.txt', 'part/b.txt']) path(`notes/${name}`, `Of ${name}`)
  await anaphora('rewrite', [path('notes'), '--out', `${path('new')}/`])
  await anaphora('chunk', [path('notes'), '--out', `${path('chunks')}/`])
  expect(readFileSync(path('new/part/b.txt'), 'utf8')).toBe('Of part/b.txt')
  const names = (folder) => readdirSync(path(folder), { recursive: true }).sort()
  expect(names('new')).toEqual(['a.md', 'a.txt', 'part', 'part/b.txt'])
  expect(names('chunks')).toEqual(['a.json', 'a.txt.json', 'part', 'part/b.json'])
})

test('messages are rewritten in place, with their other fields as written, and --labels shows who speaks', async () => {
  const record = (answer) =>
    `{"id":"a","messages":[{"role":"system","content":"Be brief."},{"role":"user","name":"Ann","content":"Who was Marie Curie?"},{"seq":12345678901234567890,"role":"assistant","content":[{"type":"text","text":"${answer} was Polish."}]}]`
  const run = async (...flags) =>
    (await anaphora('rewrite', ['--min-confidence', '0', ...flags], { input: `${record('She')}}` })).stdout
  expect(await run('--to', 'jsonl')).toContain(record('Marie Curie'))
  expect(await run('--labels')).toBe('Ann: Who was Marie Curie?\nassistant: Marie Curie was Polish.\n')
})
