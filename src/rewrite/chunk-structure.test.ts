import { expect, test } from 'vitest'
import { chunk } from '../node/index.ts'
import { marked } from './testing/marked.ts'

const chunksOf = async (source, options, format) =>
  (await chunk({ ...marked(source), meta: { format } }, options)).chunks
const texts = async (...given) => (await chunksOf(...given)).map(({ text }) => text)

const GUIDE =
  '# Guide\n\n## Setup\n\nRain fell all day. Snow fell all night.\n\n## Use\n\nHail fell.\n\n# Index\n\nNone.'

test('a chunk holds one section, and carries its headings', async () => {
  expect((await chunksOf(GUIDE, {})).map(({ headings, text }) => [headings, text])).toEqual([
    [['Guide', 'Setup'], '# Guide\n\n## Setup\n\nRain fell all day. Snow fell all night.'],
    [['Guide', 'Use'], '## Use\n\nHail fell.'],
    [['Index'], '# Index\n\nNone.'],
  ])
})

test('the heading path counts in the size, and repeats no heading that the chunk has', async () => {
  expect(await texts(GUIDE, { headingPath: true, maxSize: 40 })).toEqual([
    '# Guide\n\n## Setup\n\nRain fell all day.',
    'Guide > Setup\n\nSnow fell all night.',
    'Guide\n\n## Use\n\nHail fell.',
    '# Index\n\nNone.',
  ])
})

test('a cut falls in no link or row that fits', async () => {
  const link = '[Rain fell. Snow fell](a.md)'
  expect(await texts(`Read this. ${link} now.`, { maxSize: 33 })).toEqual(['Read this.', `${link} now.`])
  expect(await texts(`Read all of ${link} today`, { maxSize: 30 })).toEqual(['Read all of', link, 'today'])
  const rows = ['| Rain. Hail. | It fell. |', '| Snow. Fog. | It lay. |']
  expect(await texts(`| A | B |\n|---|---|\n${rows.join('\n')}`, { maxSize: 40 })).toEqual([
    '| A | B |\n|---|---|',
    ...rows,
  ])
})

test("a page's chunks are its words, while offsets and edits are the source's", async () => {
  const source =
    '<nav>Home</nav><h1>Firms</h1>\n<p>{a Smith &amp; Co} grew <b>fast</b>.</p><script>x()</script><p>{a It} sold <a href="/x">tea</a>.</p>'
  const chunks = await chunksOf(source, { maxSize: 30 }, 'html')
  expect(chunks.map(({ text, headings }) => [text, headings])).toEqual([
    ['Firms\n\nSmith & Co grew fast.', ['Firms']],
    ['Smith & Co sold tea.', ['Firms']],
  ])
  expect(marked(source).text.slice(chunks[1].start, chunks[1].end)).toBe('It sold <a href="/x">tea</a>.')
  expect(chunks[1].edits[0].replacement).toBe('Smith &amp; Co')
})

test('chunks have the time of their cues, or their page', async () => {
  const cues =
    '1\n00:00:01,000 --> 00:00:02,000\nRain fell\n\n2\n00:00:02,000 --> 00:00:03,500\nall day.\n\n3\n00:01:00,000 --> 00:01:02,000\nSnow fell.\n'
  expect((await chunksOf(cues, { maxSize: 20 }, 'srt')).map(({ text, time }) => [text, time])).toEqual([
    ['Rain fell\nall day.', { start: 1, end: 3.5 }],
    ['Snow fell.', { start: 60, end: 62 }],
  ])
  const pages = 'Rain fell all day.\n\nPage 1 of 2\n\fSnow fell.\n\nPage 2 of 2\n'
  expect((await chunksOf(pages, { maxSize: 20 })).map(({ text, page }) => [text, page])).toEqual([
    ['Rain fell all day.', 1],
    ['Snow fell.', 2],
  ])
})

test('a name goes in brackets where it cannot take the place of its mention', async () => {
  const first = 'This is {a Dana Whitlock} in {b Portland}.\n\n'
  const source = `${first}{a I}'m staying {b here}, and {a I} like {b the city that has no sun}.`
  const boundaries = [marked(first).text.length]
  expect((await texts(source, { boundaries }))[1]).toBe(
    'I (Dana Whitlock) am staying here (Portland), and I like the city that has no sun.',
  )
  expect((await texts(source, { boundaries, speakers: false }))[1]).toMatch(/^I'm staying/)
})

test.each([
  [
    'We report to {a the Securities and Exchange Commission} (SEC).',
    "{a The SEC}'s rules bind us, and {a the SEC} checks.",
    "The SEC's (Securities and Exchange Commission) rules bind us, and the SEC checks.",
  ],
  [
    'The team used lactate oxidase (LOX) here.',
    'LOX-1 differs, but LOX works.',
    'LOX-1 differs, but LOX (lactate oxidase) works.',
  ],
  [
    '{a Norvik AS} (the "Supplier") signs.',
    '{a The Supplier} pays {a its} staff.',
    'The Supplier (Norvik AS) pays its staff.',
  ],
  [
    'This is the Master Services Agreement (the "Agreement").',
    'Either side may end this Agreement.',
    'Either side may end this Master Services Agreement.',
  ],
  ['Ask our Chief Compliance Officer (CCO) first.', 'The CCO answers.', 'The CCO (Chief Compliance Officer) answers.'],
  ['The Department of Justice, or DOJ, may act.', 'Tell the DOJ.', 'Tell the DOJ (Department of Justice).'],
  [
    'This binds Halden Robotics (together with its subsidiaries, "Halden" or the "Company").',
    'Staff serve the Company.',
    'Staff serve the Company (Halden Robotics).',
  ],
  ['"Contributor" means Norvik and anyone else.', 'Each Contributor signs.', 'Each Contributor signs.'],
  ['{a Norvik AS} (the "Supplier") signs.', '{a The Supplier} is {a Norvik AS}.', 'The Supplier is Norvik AS.'],
])('a term gets its long form once in a chunk: %s', async (first, second, expected) => {
  const source = `${first}\n\n${second}`
  const boundaries = [marked(first).text.length + 2]
  expect(await texts(source, { boundaries })).toEqual([`${marked(first).text}\n\n`, expected])
  expect((await texts(source, { boundaries, descriptions: false }))[1]).not.toContain('(')
})
