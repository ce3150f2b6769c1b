import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { shownText } from '../document/shown.ts'
import { TEXT_FORMATS } from '../document/structure.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { chunk, resolve, rewrite } from '../node/index.ts'
import { marked } from '../rewrite/testing/marked.ts'
import { isEnglish } from '../text/language.ts'
import { readText } from './read-text.ts'

const { syntax } = await loadAnalysis()
const read = (text, format?) => readText({ text, format }, syntax)
const engine = 'fast'

/** Each sentence as its words, after its speaker and addressee. */
async function sentencesOf(text, format?) {
  const { words, sentences } = await read(text, format)
  return sentences.map(({ start, end, speaker, addressee }) => {
    const voice = speaker ? `${speaker}${addressee ? `>${addressee}` : ''}| ` : ''
    return (
      voice +
      words
        .slice(start, end)
        .map(({ form }) => form)
        .join(' ')
    )
  })
}
const rewritten = async (source, format, options?) =>
  (await rewrite({ ...marked(source), meta: { format } }, options)).text
const speakersOf = async (text) => (await read(text)).structure?.labels.map(({ speaker }) => speaker) ?? []

describe('HTML', () => {
  test('has only the words that a reader sees in its content', async () => {
    const page = `<!doctype html><title>Her page</title><nav><a href="/">Home</a></nav><style>.her{}</style>
      <h1>Ma<b>ra</b></h1><p title="her">She&#39;s late<!-- her --><br>again.<p hidden>No.</p><pre>it = 1</pre>
      <script>she()</script><footer>By Julia Crane</footer>`
    expect(await sentencesOf(page)).toEqual(['Mara', "She 's late again ."])
  })

  test('names a pronoun that opens the cell after the name', async () => {
    expect(await rewritten('<table><tr><td>{a Ana Ruiz}<td>{a She} sells.</table>', 'html')).toContain(
      '<td>Ana Ruiz sells.',
    )
  })

  test('is edited in place, with the replacement escaped', async () => {
    expect(await rewritten('<p>{a Smith &amp; Co} grew. <i title="It">{a It}</i> sold tea.</p>', 'html')).toBe(
      '<p>Smith &amp; Co grew. <i title="It">Smith &amp; Co</i> sold tea.</p>',
    )
  })

  test('may be cut off inside a tag', async () => {
    expect(await sentencesOf('<p>Mara left. <a href', 'html')).toEqual(['Mara left .'])
  })

  test('is refused when nested past the limit', async () => {
    await expect(read('<div>'.repeat(1001), 'html')).rejects.toMatchObject({ code: 'too-deep' })
  })
})

describe('mail', () => {
  const THREAD = `From: Dana Whitlock <dana@example.org>\nTo: "Reyes, Omar" <omar@example.org>\nSubject: Re: Budget\n
I agree with you.\n\nOn Mon, 3 May 2021 at 10:02, Omar Reyes <omar@example.org> wrote:\n> I sent you the\n> forecast.\n`

  test('gives each message of a thread its own sender and recipient', async () => {
    expect((await sentencesOf(THREAD)).filter((sentence) => sentence.includes('>'))).toEqual([
      'Dana Whitlock>Omar Reyes| I agree with you .',
      'Omar Reyes>Dana Whitlock| I sent you the forecast .',
    ])
  })

  test('links "I" and "you" to the names in the header, which stay as they are', async () => {
    const { text } = await rewrite(THREAD, { engine, speakers: true, descriptions: true })
    expect(text).toBe(
      THREAD.replace('I agree with you', 'Dana Whitlock agrees with Omar Reyes').replace(
        'I sent you',
        'Omar Reyes sent Dana Whitlock',
      ),
    )
  })

  test('knows the sender where the introducing line is quoted too', async () => {
    const reply = 'I will.\n\n> On Mar 4, 2024, at 09:12, Ann Lee <ann@example.org> wrote:\n>\n> Can you come?'
    expect((await sentencesOf(reply)).at(-1)).toBe('Ann Lee>the sender| Can you come ?')
  })

  test('that is still encoded is refused', async () => {
    const mail = 'From: a@example.org\nContent-Transfer-Encoding: base64\n\nSGk='
    await expect(read(mail)).rejects.toMatchObject({ code: 'encoded-mail' })
  })
})

describe('subtitles', () => {
  test('run on from cue to cue, until the voice changes', async () => {
    const vtt = `WEBVTT\n\nNOTE her note\n\nintro\n00:01.000 --> 00:04.000 align:start\n<v Nora Pell>I wrote <i>the</i>\n
00:04.000 --> 00:05.000\nreport &amp; left.\n\n00:05.000 --> 00:07.000\n<v Sam>I checked it. [door slams]\n`
    expect(await sentencesOf(vtt)).toEqual([
      'Nora Pell| Nora Pell :',
      'Nora Pell| I wrote the report & left .',
      'Sam| Sam :',
      'Sam| I checked it .',
    ])
  })

  test('keep their numbers and timings, even where a name spans two cues', async () => {
    const srt =
      '1\r\n00:00:01,000 --> 00:00:04,000\r\nI met {a Victor\r\n\r\n2\r\n00:00:04,000 --> 00:00:07,000\r\nHale}, and {a he} left.\r\n'
    expect(await rewritten(srt, 'srt')).toBe(marked(srt).text.replace('he left', 'Victor Hale left'))
  })

  test('with a broken timing are refused at its line', async () => {
    await expect(read('1\n00:00:01,000 --> soon\nHello.', 'srt')).rejects.toMatchObject({ code: 'bad-cue', line: 2 })
  })
})

test.each([
  ['a running header', 'Helen Marsh led it.\n\nPage 3 of 9\n\fPrepared by Julia Crane | Confidential\n\nShe left.'],
  ['front matter', '---\nauthor: Julia Crane\n---\nHelen Marsh led it. She left.'],
  ['indented code', 'Helen Marsh led it.\n\n    she = it + her\n\nShe left.'],
])('%s is no part of the discourse', async (_, text) => {
  expect(await sentencesOf(text)).toEqual(['Helen Marsh led it .', 'She left .'])
})

test.each([
  '## Ana Ruiz\n\n{} leads sales.\n\n## Mia Chen\n\n{} leads support.',
  '| Name | Notes |\n|---|---|\n| Ana Ruiz | {} leads sales. |\n| Mia Chen | {} leads support. |',
  '<table><tr><td>Ana Ruiz<td>{} leads sales.<tr><td>Mia Chen<td>{} leads support.</table>',
])('the default model names a pronoun after its own heading or row: %j', async (frame) => {
  const { text } = await rewrite(frame.replaceAll('{}', 'She'))
  expect(text).toBe(frame.replace('{}', 'Ana Ruiz').replace('{}', 'Mia Chen'))
})

describe('a pasted transcript', () => {
  test.each([
    ['Ann: I lost my dog.\nBen: Where did you see it?', ['Ann', 'Ben']],
    ['[10:32] Ann: Ready.\n[10:33] ben_k: Coming.\n[10:35] ben_k: Here.', ['Ann', 'ben_k', 'ben_k']],
    ['Ann Lee  10:32 AM\nI lost it.\n\nBen Oduya  10:33 AM\nWhere?', ['Ann Lee', 'Ben Oduya']],
    ['Ann\u00A0Lee:\u00A0I lost it.\nBen: Where?', ['Ann Lee', 'Ben']],
    ['Q: Where were you?\nA: At home.', ['Q', 'A']],
    ['**Ann:** I lost it.\n\n**Ben:** Where?', ['Ann', 'Ben']],
    ['MR. HALE: I object.\nTHE COURT: Overruled.', ['MR. HALE', 'THE COURT']],
    ['Speaker 1 (00:03): Hello.\nSpeaker 2 (00:05): Hi.', ['Speaker 1', 'Speaker 2']],
    ['Ann: I lost it.\nNote: the line broke up.\nBen: Where?', ['Ann', 'Ben']],
    ['Q. Where were you?\nA. At home.', ['Q', 'A']],
    ['<ann> I pushed it\n<ben> thanks\n<ann> sure\n<ben> bye', ['ann', 'ben', 'ann', 'ben']],
    ['Ann Lee\n10:32 AM\nI lost it.\nBen Oduya\n10:35 AM\nWhere?', ['Ann Lee', 'Ben Oduya']],
    ['ANN LEE (CEO): We grew.\nJOHN HALE, ANALYST: Can you say more?', ['ANN LEE', 'JOHN HALE']],
    ['- Ann: I lost it.\n- Ben: Where?\n- Ann: Here.', ['Ann', 'Ben', 'Ann']],
    ['- Ann: book our room\n- Ben: send the file', []],
    ['A. Open your mail.\nB. Read it.\nA. Close it.', []],
    ['Tuesday: I meet Carl.\nWednesday: I fly home.', []],
    ['Python: I use it.\nJava: We use it.', []],
    [
      'Ann: Is it ready?\nMarketing: Yes, I think so.\nAction: send the file.\nAnn: When?\nMarketing: I said Monday.\nAction: book a room.',
      ['Ann', 'Marketing', 'Ann', 'Marketing'],
    ],
    ['Problem: I lost my key.\nSolution: ask.\nProblem: I am late.\nSolution: run.', []],
    ['Note: you must log in.\nWarning: we keep logs.', []],
    ['Step 1: Open your mail.\nStep 2: Read it.\nStep 3: Close it.', []],
    [['Ann', 'me'].map((word) => `${'It rained. '.repeat(60)}At last he said to\n${word}: "I know."`).join('\n\n'), []],
    ['Name: Ann Lee\nAuthor: Ben Oduya\nDate: Monday', []],
  ])('%j has the speakers %j', async (text, speakers) => {
    expect(await speakersOf(text)).toEqual(speakers)
  })

  test('has each label as a mention of its speaker, and never rewrites one', async () => {
    const text = 'Ann Lee: I lost my keys.\nBen: I found them.\nAnn: I owe Ben a lot.'
    const { entities } = await resolve(text, { engine })
    const mentionsOf = (name) => entities.find((entity) => entity.name === name).mentions.map(({ start }) => start)
    expect(mentionsOf('Ann Lee')).toEqual([0, 9, 16, 44, 49])
    expect(mentionsOf('Ben').slice(0, 2)).toEqual([25, 30])
    const { chunks } = await chunk(text, { engine, maxSize: 30 })
    expect(chunks.map((each) => each.text.split(':')[0])).toEqual(['Ann Lee', 'Ben', 'Ann'])
  })
})

test.each([
  'He sold it. She left.',
  'Did he go? She stayed! They won.',
  'He left in 1990. Then she came, and he ran; they met.',
  'He left. "Go," she said.',
  'It went to the U.S. She stayed.',
  'He left (at six). She stayed.',
  'Ask Dr. Oduya. He knows.',
  'He met ANN. She smiled.',
])('%j is divided alike without the spaces after its punctuation', async (text) => {
  expect(await sentencesOf(text.replace(/(?<=[.?!,;]) /g, ''))).toEqual(await sentencesOf(text))
})

test.each([
  [false, 'María García llegó ayer. Yo he visto a María y he hablado con ella.'],
  [false, 'Der Hund ist müde, und er will nicht mehr laufen.'],
  [false, 'Marie a vendu son bateau. Elle est partie pour la ville.'],
  [false, 'Ik heb het boek gelezen, maar he, het is niet van mij.'],
  [false, 'Мария продала лодку. Она уехала в город.'],
  [false, '彼女は昨日東京に行きました。'],
  [true, 'He left.'],
  [true, 'María de los Ángeles García y López met Jürgen von der Heide. She smiled.'],
  [true, 'lol idk tbh, she said kubectl segfaults w/ nginx'],
  [true, 'Zoë ordered crème brûlée at the café. She loved it.'],
  [true, 'He said "je ne sais pas" and left.'],
])('English is %s of %j', async (expected, text) => {
  expect(isEnglish((await read(text)).words, syntax.isWord)).toBe(expected)
})

test('a text that is not English is left unchanged with a warning, unless the caller insists', async () => {
  const text = 'Pedro Ruiz llegó ayer. Yo he visto a Pedro Ruiz y he hablado con el hombre.'
  expect(await rewrite(text, { engine })).toMatchObject({
    text,
    edits: [],
    meta: { warnings: [{ code: 'not-english' }] },
  })
  const { meta, entities } = await resolve(text, { engine, assumeEnglish: true })
  expect([meta.warnings, entities.length > 0]).toEqual([undefined, true])
})

test('in any format, words are in order, and the chunks hold all that is shown', async () => {
  const pieces =
    `<p> </p> <a_href=x> </a> <h1> </h1> <tr><td> <code> </code> <pre> <br> &amp; &#x1F600; < > \f # | ** Ann: Ben: She I said. you? 1
    00:01.000_-->_00:02.000 <v_Ann> From:_Ann Subject:_Hi On_Monday,_Ben_wrote: [10:32] Page_1 well- (ABC)`.split(
      /[ \n]+/,
    )
  const piece = fc.constantFrom(
    ...pieces.map((each) => each.replaceAll('_', ' ')),
    ' ',
    ' ',
    '\n',
    '\n',
    '\n\n',
    '\r\n',
  )
  const letters = (text) => text.replace(/\s/g, '')
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 40, size: 'max' }),
      fc.constantFrom(...TEXT_FORMATS),
      async (parts, format) => {
        const text = (format === 'vtt' || format === 'srt' ? '00:00.000 --> 00:01.000\n' : '') + parts.join('')
        const document = await read(text, format).catch((error) => void expect(error.code).toBe('bad-cue'))
        if (!document) return
        const { words } = document
        expect(words.every(({ start, end }, at) => start < end && start >= (words[at - 1]?.end ?? 0))).toBe(true)
        const { chunks } = await chunk({ text, entities: [], meta: { format } }, { maxSize: 25, descriptions: false })
        expect(chunks.filter((each) => each.text.length > 25 || each.text.trim() === '')).toEqual([])
        expect(letters(chunks.map((each) => each.text).join(''))).toBe(
          letters(shownText(document, { start: 0, end: text.length })),
        )
      },
    ),
    { numRuns: 200, seed: 1 },
  )
})
