import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readDocument, readTable } from '../node/readers.ts'
import { column, pdfOf } from './testing/pdf.ts'

const fixture = (name) => readFileSync(new URL(`testing/${name}`, import.meta.url))
const textOf = async (bytes, options?) => (await readDocument(bytes, options)).text
const plain = (text) => text.replaceAll('\f', '').replaceAll('’', "'").replace(/^#+/gm, '#')

// LibreOffice saved the first two from story.md, and pandoc the third. The PDF has a running header and hyphens.
test.each(['story-in-columns.pdf', 'story.docx', 'story.epub'])(
  '%s gives the story that it was made from',
  async (name) => {
    const { text, format } = await readDocument(fixture(name))
    expect([format, plain(text)]).toEqual(['markdown', plain(String(fixture('story.md')))])
  },
)

test("a PDF's sentence runs on past a footnote, the footer and the next header", async () => {
  const page = (number, runs) => [[50, 30, 'Annual report'], ...runs, [290, 770, String(number)]]
  const pdf = pdfOf([
    page(1, [
      [50, 80, 'Results', 16],
      ...column(50, 110, [
        'The audit was led by a well-',
        'known firm, and its invest-',
        'igation found errors in the',
      ]),
      [50, 700, '1 A footnote stands here.', 7],
    ]),
    page(2, column(50, 80, ['accounts of the last year.'])),
  ])
  expect(await textOf(pdf)).toBe(
    '# Results\n\nThe audit was led by a well-known firm, and its investigation found errors in the \faccounts of the last year.\n\n1 A footnote stands here.\n',
  )
})

test('columns that a PDF writes line by line across the page are read one after the other', async () => {
  const left = [
    'the first column begins up here and',
    'the same column then goes on and',
    'the same column goes on again and',
    'the same column comes to an end.',
  ]
  const right = left.map((line) => line.replace('first', 'other').replace('the same', 'that right'))
  const runs = column(50, 100, left).flatMap((run, line) => [run, column(320, 100, right)[line]])
  expect((await textOf(pdfOf([runs]))).replace(/\s+/g, ' ').trim()).toBe([...left, ...right].join(' '))
})

const MIME = [
  'From: =?UTF-8?Q?Ren=C3=A9e_Roy?= <renee@example.org>',
  'To: Omar Reyes <omar@example.org>',
  'Subject: Budget',
  'Content-Type: multipart/mixed; boundary=b',
  '',
  '--b',
  'Content-Type: text/html; charset=iso-8859-1',
  'Content-Transfer-Encoding: quoted-printable',
  '',
  '<p>I app=',
  'roved the caf=E9.</p><blockquote>Did you?</blockquote>',
  '--b',
  'Content-Type: application/pdf',
  'Content-Disposition: attachment; filename=plan.pdf',
  '',
  'x',
  '--b--',
].join('\r\n')

test('a MIME mail is decoded, and its attachments are named as unread', async () => {
  const warnings = []
  expect(await readDocument(Buffer.from(MIME), { onWarning: ({ message }) => warnings.push(message) })).toEqual({
    format: 'email',
    text: 'From: Renée Roy <renee@example.org>\nTo: Omar Reyes <omar@example.org>\nSubject: Budget\n\nI approved the café.\n\n> Did you?\n',
  })
  expect(warnings).toEqual([expect.stringContaining('"plan.pdf"')])
})

const docxWith = (xml) => zipSync({ ...unzipSync(fixture('story.docx')), 'word/document.xml': strToU8(xml) })

/** An archive that says its text unpacks to 100 MB. */
function oversized() {
  const bytes = Buffer.from(zipSync({ 'word/document.xml': randomBytes(200_000) }))
  bytes.writeUInt32LE(1e8, bytes.indexOf('PK\x01\x02') + 24)
  return bytes
}
const LOCK = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'1'.repeat(64)}> /U <${'2'.repeat(64)}> >> /ID [<00> <00>]`
const oldOffice = (stream) => Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(stream, 'utf16le')])

test.each([
  ['scanned-pdf', /OCR/, pdfOf([[]])],
  ['encrypted-file', /password/, pdfOf([[[50, 50, 'Secret']]], LOCK)],
  ['damaged-file', /PDF is damaged/, Buffer.from('%PDF-1.4\nnothing')],
  ['damaged-file', /archive is damaged/, fixture('story.docx').subarray(0, 3000)],
  ['damaged-file', /Word document is damaged/, docxWith('<w:document')],
  ['too-deep', /1,000 elements/, docxWith('<a>'.repeat(2000))],
  ['too-large', /limit/, oversized()],
  ['unsupported-file', /RTF/, Buffer.from('{\\rtf1 Mara left.}')],
  ['unsupported-file', /\.doc /, oldOffice('WordDocument')],
  ['unsupported-file', /spreadsheet/, zipSync({ 'xl/workbook.xml': strToU8('<a/>') })],
  ['binary-file', /binary/, Buffer.from('89504e470d0a1a0a0000000d', 'hex')],
  ['table-file', /readTable/, Buffer.from('id,text\n1,Mara left.\n2,Jon left.\n')],
])('what cannot be read says why: %s, %s', async (code, message, bytes) => {
  const refusal = { code, file: 'in', message: expect.stringMatching(message) }
  await expect(readDocument(bytes, { name: 'in' })).rejects.toMatchObject(refusal)
})

test.each([
  ['commas', 'id,note\n1,Zoë left.\n2,"Bo said ""no"", twice."\n'],
  ['semicolons and CRLF', 'id;note\r\n1;Zoë left.\r\n2;"Bo said ""no"", twice."'],
  ['tabs without quoting', 'id\tnote\n1\tZoë left.\n2\tBo said "no", twice.\n'],
  ['a title and empty rows', 'Notes for May,\n,\nid,note\n1,Zoë left.\n,\n\n2,"Bo said ""no"", twice."\n,\n'],
  ["Excel's hint", 'sep=;\nnote;id\nZoë left.;1\n"Bo said ""no"", twice.";2\n'],
  ['no header', '1,Zoë left at six today.\n2,"Bo said ""no"", twice."\n'],
])('a table with %s gives its rows, and is written back as it was', async (_, source) => {
  const { rows, write } = await readTable(Buffer.from(source))
  const texts = rows.map(({ text }) => text)
  expect(texts).toEqual([expect.stringMatching(/^Zoë left/), 'Bo said "no", twice.'])
  expect(write(texts)).toBe(source)
  expect(write([texts[0].replace('Zoë', 'Ann'), texts[1]])).toBe(source.replace('Zoë', 'Ann'))
})

test('a new cell is quoted where it must be, and never becomes a formula', async () => {
  const { write } = await readTable(Buffer.from('text,n\nShe left.,1\nHe left.,2\n'))
  expect(write(['Smith, Ann left.', '@bo left.'])).toBe('text,n\n"Smith, Ann left.",1\n\'@bo left.,2\n')
})

test.each([
  ['id,text\n1,Ann left, sadly.\n2,Bo left.\n3,Cy left.\n', {}, /line 2: this row has 3 cells/],
  ['id,text\n1,Ann left.\n2,"Bo left.\n', {}, /line 3: a quotation mark/],
  ['id,text\n1,Ann left.\n', { textField: 'body' }, /no column "body" \(it has: "id", "text"\)/],
])('a faulty table is refused: %j', async (source, options, message) => {
  await expect(readTable(Buffer.from(source), options)).rejects.toThrow(message)
})
