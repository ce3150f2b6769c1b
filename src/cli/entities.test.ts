import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { DomUtils, parseDocument } from 'htmlparser2'
import { expect, test } from 'vitest'
import { entities } from '../node/fast.ts'
import { anaphora, scratch } from './testing/batch.ts'

const path = scratch()
const TEXTS = {
  'book/1.txt': '🎉 We met Mara Voss and Tom Holt. Mara Voss rowed her boat.',
  'book/2.txt': 'We thanked Ms Voss in Oslo.',
}
const documents = Object.entries(TEXTS).map(([name, text]) => ({ id: path(name, text), text }))
const book = path('book')
const printed = async (...args) => (await anaphora('entities', args)).stdout

test('a folder gives what the library does, also from stored results and with its own list as known', async () => {
  const json = await printed(book)
  expect(JSON.parse(json)).toEqual(await entities(documents))
  expect(JSON.parse(json).entities[0]).toMatchObject({ name: 'Mara Voss', aliases: ['Ms Voss'], gender: 'feminine' })
  await anaphora('resolve', [book, '--out', path('results.jsonl')])
  expect(await printed(path('results.jsonl'))).toBe(json)
  expect(await printed(book, '--known', path('list.json', json))).toBe(json)
})

test('resolve takes the list too, and applies each mention to its own document', async () => {
  const list = JSON.parse(await printed(book))
  list.entities[0].id = 'voss'
  const { stdout } = await anaphora('resolve', [book, '--known', path('renamed.json', JSON.stringify(list))])
  const held = JSON.parse(stdout).map((result) => result.entities.find(({ id }) => id === 'voss').mentions[0].text)
  expect(held).toEqual([list.entities[0].mentions[0].text, 'Ms Voss'])
})

test('a list of other documents lends its names, with a warning', async () => {
  const known = path('earlier.json', await printed(book))
  const { stdout, stderr } = await anaphora('entities', ['--known', known], { input: 'We paid Ms Voss.' })
  expect(JSON.parse(stdout).entities).toMatchObject([{ id: 'e0', name: 'Mara Voss', count: 1 }])
  expect(stderr).toContain('mentions are all in other documents')
})

test.each([
  [
    'page.html',
    '<h1>Holt &amp; Berg</h1><p>We met <b>Mara</b> Voss at <a href="x">Holt &amp; Berg</a>. She rowed.</p>',
  ],
  ['notes.md', '# Notes\n\nWe met **Mara Voss** and the *old* porter. She thanked him.\n'],
  ['chat.txt', 'Mara Voss: I am late.\nBen: I can wait.\nMara Voss: Thank you.\nBen: My pleasure.\n'],
])('the list of %s can be given back', async (name, content) => {
  const json = await printed(path(name, content))
  expect(json).toContain('"name": "Mara Voss"')
  expect(await printed(path(name), '--known', path(`${name}.json`, json))).toBe(json)
})

test('the list of version 1 is still read', async () => {
  const input = JSON.stringify({ id: 'a', text: 'We met Mara Voss. She rowed.' })
  const { stdout } = await anaphora('entities', ['--known', 'src/formats/fixtures/entity-list-v1.json'], { input })
  expect(JSON.parse(stdout).entities).toEqual(
    JSON.parse(readFileSync('src/formats/fixtures/entity-list-v1.json', 'utf8')).entities,
  )
})

test('CSV has a row for each entity with enough mentions, and no formula', async () => {
  const known = path('formula.json', JSON.stringify([{ name: '=1+1', aliases: ['Mara Voss'] }]))
  const rows = parse(await printed(book, '--to', 'csv', '--min-count', '2', '--known', known), {
    bom: true,
    columns: true,
  })
  expect(rows).toMatchObject([{ name: "'=1+1", aliases: 'Mara Voss | Ms Voss', documents: '2' }])
})

test('GraphML has the entities and their relations, whatever their names hold', async () => {
  const known = path('marks.json', JSON.stringify([{ id: '"<', name: 'A & <B>\u0001', aliases: ['Tom Holt'] }]))
  await printed(book, '--known', known, '--out', path('net.graphml'))
  const graph = parseDocument(readFileSync(path('net.graphml'), 'utf8'), { xmlMode: true })
  const all = (tag) => DomUtils.getElementsByTagName(tag, graph)
  expect(all('node').map((node) => DomUtils.textContent(node.firstChild))).toEqual([
    'Mara Voss',
    'A & <B>\uFFFD',
    'Oslo',
  ])
  expect(all('edge').map(({ attribs }) => attribs)).toEqual([
    { source: 'e0', target: '"<' },
    { source: 'e0', target: 'e1' },
  ])
})

test.each([
  [['--out', `${path('all')}/`], /one list for all/],
  [['--resume', '--out', path('x.json')], /no use for --resume/],
  [['--known', path('newer.json', '{"meta": {"version": 2}, "entities": []}')], /has version 2/],
  [['--known', path('points.json', '{"meta": {"offsets": "codepoints"}, "entities": []}')], /Add --offsets codepoints/],
])('refuses %j', async (args, message) => {
  await expect(anaphora('entities', [book, ...args])).rejects.toThrow(message)
})
