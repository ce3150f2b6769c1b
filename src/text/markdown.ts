import { GFM, parser } from '@lezer/markdown'
import { indexAt, NONE, type TextRange } from '../document/document.ts'
import { flattened, type Heading, NO_STRUCTURE } from '../document/structure.ts'
import { type Layout, PLAIN_LAYOUT, united } from './layout.ts'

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
const FRONT_MATTER = /^(?:(---)[ \t]*\r?\n[\w-]+:|(\+\+\+)[ \t]*\r?\n)[\s\S]{0,5000}?\n\1\2(?=[ \t]*(?:\r?\n|$))/
const SCRIPT = /^ {0,3}<(script|style|pre)[\s>][\s\S]{0,20000}?<\/\1>/gim
/** An indented block with an assignment, a call or a brace in its first line. */
const INDENTED_CODE =
  /(?<=\n[ \t]{0,80}\r?\n)(?: {4}|\t)[^\n]{0,200}?(?:[\w\])] [-+*:=!]?= \S|\w\([^\n)]{0,80}\)[;:]?\r?$|\{\r?$)/m
/** Headings, fences, tables, bold text and links, which plain text hardly has. */
const SURE_SIGNS =
  /^ {0,3}(?:#{1,6} \S|```|~~~|\|[ :]{0,9}---)|(\*\*|__)[\p{L}\p{N}][^\n]{0,200}?\1|\]\([^\s)]{1,500}[) ]/mu
/** Lists, quotes, emphasis, code and tags. A long plain text has the like by chance, so they count only near the start. */
const WEAK_SIGNS =
  /^ {0,3}(?:[-*+] [^\s*]|> \S|={3,}\s*$)|(?<![\p{L}\p{N}*_`])([*_`])[^\s*_`'][^\n*_`]{0,200}\1(?![\p{L}\p{N}*_`])|<(?:a|img|span|div|p) [a-z-]{1,30}=["']|<\/(?:[abip]|em|strong|span|div|li)>/mu
const OPENING = 5000
/** The parser is quadratic in a block's unmatched marks and recursive in its nesting; no real text comes near these. */
const MOST_MARKS_IN_BLOCK = 2000
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){50}/m

export function looksLikeMarkdown(text: string): boolean {
  const opening = text.slice(0, OPENING)
  return isSurelyMarkdown(text) || WEAK_SIGNS.test(opening) || INDENTED_CODE.test(opening)
}

export function isSurelyMarkdown(text: string): boolean {
  return SURE_SIGNS.test(text) || FRONT_MATTER.test(text)
}

/** Prose is often indented too, so indentation means code only in sure Markdown that has more paragraphs without it. */
function indentsCode(text: string, isNamed: boolean): boolean {
  if (!isNamed && !isSurelyMarkdown(text) && !INDENTED_CODE.test(text.slice(0, OPENING))) return false
  const paragraphs = text.split(/\n[ \t]{0,80}\r?\n/).filter((block) => /\p{L}[.?!]["”']?\s*$/u.test(block.slice(-20)))
  return paragraphs.filter((block) => /^[\r\n]*(?: {4}|\t)/.test(block)).length * 2 <= paragraphs.length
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
