import { readdirSync, readFileSync } from 'node:fs'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { pdfOf } from '../readers/testing/pdf.ts'
import { anaphora, parseLines, scratch } from './testing/batch.ts'

const path = scratch()
const [BEFORE, AFTER] = ['Oliver painted his fence.', "Oliver painted Oliver's fence."]
const SURE = ['--min-confidence', '0']

test('a folder is rewritten file by file, and what cannot be read is passed over and counted', async () => {
  path('in/a.pdf', pdfOf([[[50, 100, BEFORE]]]))
  path('in/b.html', `<p title="his">${BEFORE}</p>`)
  path('in/c.srt', `1\n00:00:01,000 --> 00:00:02,000\n${BEFORE}\n`)
  path('in/d.rtf', `{\\rtf1 ${BEFORE}}`)
  path('in/scan.pdf', pdfOf([[]]))
  path('in/settings.json', '{"editor": {"text": true}}')
  const { stderr, status } = await anaphora('rewrite', [path('in'), '--out', path('out/'), ...SURE])
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/d\.rtf: .*RTF.*\n.*OCR.*\n.*settings.*\nwarning: 3 files were passed over.\n$/),
  ])
  expect(readdirSync(path('out')).map((name) => [name, readFileSync(path(`out/${name}`), 'utf8')])).toEqual([
    ['a.md', `${AFTER}\n`],
    ['b.html', `<p title="his">${AFTER}</p>`],
    ['c.srt', `1\n00:00:01,000 --> 00:00:02,000\n${AFTER}\n`],
  ])
  for (const name of ['d.rtf', 'scan.pdf', 'settings.json'])
    expect(await anaphora('rewrite', [path(`in/${name}`)])).toMatchObject({ status: 1, stdout: '' })
  await expect(anaphora('rewrite', [path('in/a.pdf'), '--out', path('new.pdf')])).rejects.toThrow(/\.md or \.txt/)
  await anaphora('rewrite', [path('in/b.html'), '--out', path('new.html'), ...SURE])
  expect(readFileSync(path('new.html'), 'utf8')).toContain(AFTER)
})

test('each row of a table is a document, and a row that fails is given back as it was', async () => {
  const table = (first) =>
    `\uFEFFid;who;note\r\n7;he;${first}\r\n8;he;"He left; she stayed."\r\n9;he;One; too many\r\n10;he;Rain fell.\r\n`
  const file = path('notes.csv', table(BEFORE))
  const { stderr, status } = await anaphora('rewrite', [file, '--out', path('new.csv'), ...SURE])
  expect(readFileSync(path('new.csv'), 'utf8')).toBe(table(AFTER))
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/column "note".*\nerror: .*notes.csv:4: this row has 4 cells/),
  ])
  const { stdout } = await anaphora('resolve', ['--to', 'jsonl', '--text-field', 'who'], { input: table(BEFORE) })
  expect(parseLines(stdout)[0]).toMatchObject({ id: '7', note: BEFORE, text: 'he' })
})

test('a page is read in the encoding that it declares, and its output is marked as UTF-8', async () => {
  const page = '<html><meta charset="iso-8859-2"><p>Paul Erdős left.</p></html>'
  expect((await anaphora('rewrite', [], { input: iconv.encode(page, 'iso-8859-2') })).stdout).toBe(`\uFEFF${page}`)
})

test('--encoding is followed, and a text that is not English is told of', async () => {
  const text = 'Zażółć gęślą jaźń, he, to nie jest trudne.'
  const run = await anaphora('rewrite', ['--encoding', 'iso-8859-2'], { input: iconv.encode(text, 'iso-8859-2') })
  expect(run).toEqual({ status: 0, stdout: text, stderr: expect.stringContaining('not seem to be English') })
})
