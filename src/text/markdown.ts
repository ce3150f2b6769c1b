import { GFM, parser } from '@lezer/markdown'
import { indexAt, NONE, type TextRange } from '../document/document.ts'
import { flattened, type Heading, NO_STRUCTURE } from '../document/structure.ts'
import { type Layout, PLAIN_LAYOUT, united } from './layout.ts'
import { FRONT_MATTER, indentsCode } from './markdown-signs.ts'

// The words inside an HTML block are still prose.
const strictParser = parser.configure([GFM, { remove: ['HTMLBlock', 'Autolink'] }])
const lenientParser = strictParser.configure({ remove: ['IndentedCode'] })

const MARKUP = new Set([
  'HeaderMark',
  'QuoteMark',
  'ListMark',
  'EmphasisMark',
  'StrikethroughMark',
  'TaskMarker',
  'TableDelimiter',
  'FencedCode',
  'CodeBlock',
  'HorizontalRule',
  'HTMLTag',
  'Comment',
  'CommentBlock',
  'LinkReference',
  'Image',
  'LinkMark',
  'URL',
  'LinkTitle',
  'LinkLabel',
  'HardBreak',
])
const BLOCKS = new Set(['Paragraph', 'ListItem', 'TableCell', 'FencedCode', 'CodeBlock'])
const SCRIPT = /^ {0,3}<(script|style|pre)[\s>][\s\S]{0,20000}?<\/\1>/gim
/** The parser is quadratic in a block's unmatched marks and recursive in its nesting; no real text comes near these. */
const MOST_MARKS_IN_BLOCK = 2000
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){50}/m

/** Hides the marks of any block that would stall the parser, which then reads as plain text. */
function defused(text: string): string {
  const marks = /[*_~`[\]<>]/g
  return text
    .split(/(?<=\n)(?=[ \t]{0,80}(?:\r?\n|[-*+|#]|\d))/)
    .map((block) => {
      if (DEEP_NESTING.test(block)) return block.replace(/\S/g, 'x')
      return (block.match(marks)?.length ?? 0) > MOST_MARKS_IN_BLOCK ? block.replace(marks, 'x') : block
    })
    .join('')
}

/** `isNamed` is set if the caller said that the text is Markdown. */
export function readMarkdown(text: string, isNamed = false): Layout {
  const markup: TextRange[] = []
  const code: TextRange[] = []
  const headings: Heading[] = []
  const rows: TextRange[] = []
  const items: TextRange[] = []
  const links: TextRange[] = []
  const breaks: number[] = []
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? ''
  if (frontMatter) markup.push({ start: 0, end: frontMatter.length })
  // The parser knows only LF. Others in place of CR and of a page break keep the offsets.
  const source =
    '\n'.repeat(frontMatter.length) +
    defused(text.slice(frontMatter.length))
      .replace(/\r\n/g, ' \n')
      .replace(/\f(?=#{1,6} |\||```)/g, '\n')
      .replace(/\f/g, ' ')
  const markdownParser = indentsCode(text, isNamed) ? strictParser : lenientParser
  markdownParser.parse(source).iterate({
    enter({ name, from, to, node }) {
      const isHeading = name.includes('Heading')
      if (isHeading) headings.push({ start: from, end: to, level: Number(name.at(-1)) })
      if (name === 'TableRow' || name === 'TableHeader') rows.push({ start: from, end: to })
      if (name === 'ListItem') items.push({ start: from, end: to })
      if (isHeading || BLOCKS.has(name)) breaks.push(from, to)
      if (name === 'InlineCode') {
        // Older texts open quotations with a backtick, so two quotations look like the ends of a code span.
        if (/'[\s\S]*\s`+\p{L}$/u.test(source.slice(Math.max(from, to - 2000), to + 1))) return false
        const content = { start: node.firstChild!.to, end: node.lastChild!.from }
        markup.push({ start: from, end: content.start }, { start: content.end, end: to })
        code.push(content)
        return false
      }
      if (name === 'Escape') markup.push({ start: from, end: from + 1 })
      // Bare brackets, as in a citation mark, are punctuation.
      if (
        name === 'Link' &&
        !node.getChild('URL') &&
        !/^\[[^\d]/.test(source.slice(node.getChild('LinkLabel')?.from ?? to, to))
      )
        return false
      if ((name === 'Link' || name === 'Image') && from >= (links.at(-1)?.end ?? 0))
        links.push({ start: from, end: to })
      if (!MARKUP.has(name)) return true
      markup.push({ start: from, end: to })
      return false
    },
  })
  const structure = { ...NO_STRUCTURE, headings, rows, items: flattened(items), links }
  const scripts = Array.from(text.matchAll(SCRIPT), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }))
    // One inside a fence is part of that.
    .filter(({ start }) => (markup[indexAt(markup, start)]?.start ?? Infinity) >= start)
  return {
    ...PLAIN_LAYOUT,
    markup: scripts.length > 0 ? united(markup, scripts) : markup,
    code: code.filter(({ start }) => indexAt(scripts, start) === NONE),
    structure,
    breaks: breaks.sort((a, b) => a - b),
  }
}
