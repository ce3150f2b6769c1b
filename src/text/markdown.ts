import { GFM, parser } from '@lezer/markdown'
import type { TextRange } from '../document/document.ts'
import { flattened, type Heading, NO_STRUCTURE, type Structure } from '../document/structure.ts'

/** What Markdown says about a text, apart from its words. All lists are in order. */
export interface MarkdownLayout {
  /** Marks, link targets, HTML tags and fenced code. */
  readonly markup: readonly TextRange[]
  /** The content of each inline code span. */
  readonly code: readonly TextRange[]
  readonly structure: Structure
  /** Offsets at which a block begins or ends. */
  readonly breaks: readonly number[]
}

export const PLAIN_LAYOUT: MarkdownLayout = { markup: [], code: [], structure: NO_STRUCTURE, breaks: [] }

// Prose is often indented, and the words inside an HTML block are still prose.
const markdownParser = parser.configure([GFM, { remove: ['IndentedCode', 'HTMLBlock', 'Autolink'] }])

const MARKUP = new Set([
  'HeaderMark',
  'QuoteMark',
  'ListMark',
  'EmphasisMark',
  'StrikethroughMark',
  'TaskMarker',
  'TableDelimiter',
  'FencedCode',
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
const BLOCKS = new Set(['Paragraph', 'ListItem', 'TableCell', 'FencedCode'])
const FRONT_MATTER = /^---\r?\n[\w-]+:[\s\S]{0,5000}?\n---(?=\r?\n|$)/
/** Headings, fences, tables, bold text and links, which plain text hardly has. */
const SURE_SIGNS =
  /^ {0,3}(?:#{1,6} \S|```|~~~|\|[ :]{0,9}---)|(\*\*|__)[\p{L}\p{N}][^\n]{0,200}?\1|\]\([^\s)]{1,500}[) ]/mu
/** Lists, quotes, emphasis and code. A long plain text has the like by chance, so they count only near the start. */
const WEAK_SIGNS =
  /^ {0,3}(?:[-*+] [^\s*]|> \S|={3,}\s*$)|(?<![\p{L}\p{N}*_`])([*_`])[^\s*_`'][^\n*_`]{0,200}\1(?![\p{L}\p{N}*_`])/mu
const OPENING = 5000
/** The parser is quadratic in a block's unmatched marks and recursive in its nesting; no real text comes near these. */
const MOST_MARKS_IN_BLOCK = 2000
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){50}/m

export function looksLikeMarkdown(text: string): boolean {
  return SURE_SIGNS.test(text) || WEAK_SIGNS.test(text.slice(0, OPENING)) || FRONT_MATTER.test(text)
}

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

export function readMarkdown(text: string): MarkdownLayout {
  const markup: TextRange[] = []
  const code: TextRange[] = []
  const headings: Heading[] = []
  const rows: TextRange[] = []
  const items: TextRange[] = []
  const breaks: number[] = []
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? ''
  if (frontMatter) markup.push({ start: 0, end: frontMatter.length })
  // The parser knows only LF. A space in place of CR keeps the offsets.
  const source = '\n'.repeat(frontMatter.length) + defused(text.slice(frontMatter.length)).replace(/\r\n/g, ' \n')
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
      if (!MARKUP.has(name)) return true
      markup.push({ start: from, end: to })
      return false
    },
  })
  const structure = { ...NO_STRUCTURE, headings, rows, items: flattened(items) }
  return { markup, code, structure, breaks: breaks.sort((a, b) => a - b) }
}
