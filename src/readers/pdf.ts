import { getDocumentProxy } from 'unpdf'
import { AnaphoraError, messageOf, type WarningListener } from '../document/error.ts'
import { hyphenJudge, type Vocabulary } from '../text/typography.ts'
import { markdownOf } from './markdown-writer.ts'
import { type PagedBlock, pdfBlocks } from './pdf-blocks.ts'
import { groupsOf, linesOf, type PdfLine, type Run } from './pdf-lines.ts'

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>

/** Nothing is fetched, run or printed. */
const SETTINGS = {
  isEvalSupported: false,
  useSystemFonts: false,
  disableFontFace: true,
  useWorkerFetch: false,
  verbosity: 0,
}
const LINE_END_HYPHEN = /(?<=\p{L})[-\u2010\u00AD]\n(\f*)(?=\p{L})/gu
/** What a font gives for its letters when it does not say which they are. */
const NO_LETTER = /[\p{Cc}\p{Co}\uFFFD]/gu

/** The page's text that runs the way most of it does, which leaves out watermarks and notes along the margin. */
async function runsOf(pdf: Pdf, number: number): Promise<Run[]> {
  const page = await pdf.getPage(number)
  const { items, styles } = await page.getTextContent()
  page.cleanup()
  const byAngle = new Map<number, Run[]>()
  for (const item of items) {
    if (!('str' in item) || item.str.trim() === '') continue
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = item.transform as number[]
    const angle = Math.atan2(b, a)
    const x = e * Math.cos(angle) + f * Math.sin(angle)
    const run = {
      text: item.str,
      x,
      right: x + item.width,
      y: e * Math.sin(angle) - f * Math.cos(angle),
      size: Math.round(10 * Math.hypot(c, d)) / 10 || 1,
      font: item.fontName,
      isMonospace: styles[item.fontName]?.fontFamily === 'monospace',
    }
    const direction = Math.round(angle * 4)
    if (!byAngle.get(direction)?.push(run)) byAngle.set(direction, [run])
  }
  const lengthOf = (runs: readonly Run[]): number => runs.reduce((sum, { text }) => sum + text.length, 0)
  return [...byAngle.values()].sort((a, b) => lengthOf(b) - lengthOf(a))[0] ?? []
}

async function pagesOf(bytes: Uint8Array): Promise<PdfLine[][]> {
  let pdf: Pdf | undefined
  try {
    // pdf.js takes over the buffer that it is given.
    pdf = await getDocumentProxy(new Uint8Array(bytes), SETTINGS)
    const pages: PdfLine[][] = []
    for (let number = 1; number <= pdf.numPages; number++) pages.push(linesOf(await runsOf(pdf, number)))
    return pages
  } catch (cause) {
    if (cause instanceof Error && cause.name === 'PasswordException')
      throw new AnaphoraError('encrypted-file', 'the PDF is encrypted. Save a copy without the password.', { cause })
    throw new AnaphoraError('damaged-file', `the PDF is damaged (${messageOf(cause)}). Copy it again.`, { cause })
  } finally {
    await pdf?.destroy()
  }
}

function textOf(blocks: readonly PagedBlock[]): string {
  return groupsOf(blocks, (_, { feeds }) => feeds !== '')
    .map((page) => page[0]!.feeds + markdownOf(page))
    .join('\n')
}

/** A PDF as Markdown, with a line for each paragraph and a form feed where each page begins. */
export async function readPdf(
  bytes: Uint8Array,
  vocabulary: () => Promise<Vocabulary>,
  onWarning: WarningListener,
): Promise<string> {
  const pages = await pagesOf(bytes)
  const all = pages.flatMap((lines) => lines.map(({ text }) => text)).join('\n')
  if ((all.match(NO_LETTER)?.length ?? 0) - pages.flat().length > all.length / 4)
    throw new AnaphoraError(
      'scanned-pdf',
      'the fonts of this PDF do not say which letters they show. Run OCR on it first.',
    )
  const isOwnHyphen = hyphenJudge(all, all.search(LINE_END_HYPHEN) < 0 ? () => false : await vocabulary())
  const join = (lines: readonly string[]): string =>
    lines
      .join('\n')
      .replace(/(\p{L}[\p{L}-]{0,60})([-\u2010\u00AD])\n(\f*)(\p{L}+)/gu, (_, left, hyphen, feeds, right) => {
        const isOwn = hyphen !== '\u00AD' && isOwnHyphen(left, right)
        return `${left}${isOwn ? '-' : ''}${right}${feeds}`
      })
      .replace(/(?<=\S[-–—/])\n(?=\S)/g, '')
      .replace(/\n/g, ' ')
  const text = textOf(pdfBlocks(pages, join))
  if (!/[\p{L}\p{N}]/u.test(text))
    throw new AnaphoraError('scanned-pdf', 'the PDF has no text, as a scan has none. Run OCR on it first.')
  const empty = pages.flatMap((lines, index) => (lines.length === 0 ? index + 1 : []))
  if (empty.length > 0) {
    const listed = `${empty.slice(0, 10).join(', ')}${empty.length > 10 ? ', …' : ''}`
    onWarning({
      code: 'empty-pages',
      message: `${empty.length} of its ${pages.length} pages have no text (${listed}). If they are scanned, run OCR on them.`,
    })
  }
  return text
}
