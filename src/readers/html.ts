import type { TextRange } from '../document/document.ts'
import { flattened } from '../document/structure.ts'
import type { Layout } from '../text/layout.ts'
import { BLOCKS, headingLevel, walkHtml } from './html-walk.ts'
import { LayoutBuilder } from './layout-builder.ts'

const INLINE_CODE = /^(?:code|kbd|samp|tt)$/
/** A row that holds more than this lays out the page, as tables in mail do, and is no record. */
const LONGEST_ROW = 20_000

interface OpenElement {
  readonly start: number
  /** Where the first piece of text in it begins. */
  first?: number
  isLink: boolean
  holdsHeading?: true
}

/** The ranges in order, less any that lies in another. */
function outermost<T extends TextRange>(ranges: readonly T[]): T[] {
  let end = 0
  return [...ranges]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((range) => {
      if (range.start < end) return false
      end = range.end
      return true
    })
}

export function readHtml(text: string): Layout {
  const builder = new LayoutBuilder(text)
  const { headings, rows, items, links } = builder.structure
  const code: TextRange[] = []
  const open: OpenElement[] = []
  const depth = { pre: 0, sup: 0, tr: 0 }
  let lineBreakAt = -1

  function separate(name: string): void {
    if (name === 'td' || name === 'th') builder.endBlock('\t')
    else if (name === 'tr' || name === 'li') builder.endBlock('\n')
    else if (BLOCKS.has(name)) builder.endBlock(depth.tr > 0 && name !== 'table' && !headingLevel(name) ? ' ' : '\n\n')
  }

  walkHtml(text, {
    open(name, { href }, { start }) {
      separate(name)
      if (name === 'br' && lineBreakAt === builder.shownTo) builder.endBlock()
      else if (name === 'br') builder.space('\n')
      else if (name === 'img') builder.space(' ')
      if (name === 'br') lineBreakAt = builder.shownTo
      if (Object.hasOwn(depth, name)) depth[name as keyof typeof depth]++
      if (headingLevel(name) || name === 'table') for (const element of open) element.holdsHeading = true
      open.push({ start, isLink: name === 'a' && href !== undefined })
    },
    close(name) {
      const { start, first, isLink, holdsHeading } = open.pop()!
      if (Object.hasOwn(depth, name)) depth[name as keyof typeof depth]--
      separate(name)
      if (first === undefined) return
      const [range, level] = [{ start, end: builder.shownTo }, headingLevel(name)]
      if (level) headings.push({ ...range, level })
      else if (name === 'li') items.push(range)
      else if (name === 'tr' && !holdsHeading && range.end - start < LONGEST_ROW) rows.push(range)
      else if (isLink) links.push(range)
      else if (INLINE_CODE.test(name) && depth.pre + depth.sup === 0) code.push({ start: first, end: range.end })
    },
    text(content, range) {
      const isReference = text[range.start] === '&' && content !== text.slice(range.start, range.end)
      const isBlank = content.trim() === ''
      if (depth.pre > 0) builder.showAside(range, isReference ? content : undefined)
      else if (isBlank) builder.space(' ')
      // A footnote's number would become part of the word before it.
      else if (depth.sup > 0 && content.length < 8 && !isReference) builder.showAside(range)
      else if (isReference) builder.show(range, content)
      else builder.showWords(range)
      const first = isReference ? range.start : range.end - content.trimStart().length
      if (!isBlank)
        for (let at = open.length - 1; at >= 0 && open[at]!.first === undefined; at--) open[at]!.first = first
    },
  })
  const layout = builder.finish()
  const structure = {
    ...layout.structure,
    headings: outermost(headings),
    rows: outermost(rows),
    items: flattened(items.sort((a, b) => a.start - b.start)),
    links: outermost(links),
  }
  return { ...layout, code: outermost(code), structure }
}
