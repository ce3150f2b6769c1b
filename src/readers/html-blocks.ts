import { BLOCKS, headingLevel, walkHtml } from './html-walk.ts'
import type { Block } from './markdown-writer.ts'

interface Options {
  /** Whether quoted blocks get a mail's `>` marks, and tables are taken for layout. */
  readonly isMail?: boolean
}

/** The blocks of a page, for a document whose own source cannot be edited. */
export function blocksOf(html: string, { isMail = false }: Options = {}): Block[] {
  const blocks: Block[] = []
  const lists: { isOrdered: boolean; count: number }[] = []
  const depth = { pre: 0, sup: 0, tr: 0, blockquote: 0, code: 0 }
  let text = ''
  let level: number | undefined
  let marker: string | undefined
  let cells: string[] = []

  function takeText(): string {
    const taken =
      depth.pre > 0
        ? text.replace(/^\n+/, '').trimEnd()
        : text
            .replace(/ {2,}/g, ' ')
            .replace(/ ?\n ?/g, '\n')
            .trim()
    text = ''
    return taken
  }

  function endBlock(): void {
    const taken = takeText()
    if (taken === '') return
    if (isMail) {
      const quoted = (marker ? `${marker} ${taken}` : taken).replace(/^/gm, '> '.repeat(depth.blockquote))
      blocks.push({ kind: 'paragraph', text: quoted })
    } else if (depth.pre > 0) blocks.push({ kind: 'code', text: taken })
    else if (level) blocks.push({ kind: 'heading', text: taken, level })
    else if (marker)
      blocks.push({ kind: 'item', text: taken, marker, depth: Math.min(Math.max(lists.length - 1, 0), 8) })
    else blocks.push({ kind: 'paragraph', text: taken })
    marker = undefined
  }

  function edge(name: string, step: 1 | -1): void {
    const isTable = /^t[rdh]$/.test(name)
    const isInRow = depth.tr > 0 && !isMail
    if (isInRow && isTable && step < 0 && depth.tr === 1 && name !== 'tr') cells.push(takeText().replace(/\s+/g, ' '))
    else if (isTable || BLOCKS.has(name)) {
      if (isInRow) text += ' '
      else endBlock()
    }
    if (Object.hasOwn(depth, name)) depth[name as keyof typeof depth] += step
    if (name === 'code' && depth.pre === 0 && depth.code === Number(step > 0) && !isMail) text += '`'
    if (name !== 'tr' || depth.tr > 0) return
    const filled = cells.filter((cell) => cell !== '')
    if (cells.length > 1 && filled.length > 0) blocks.push({ kind: 'row', cells })
    else if (filled[0]) blocks.push({ kind: 'paragraph', text: filled[0] })
    cells = []
  }

  walkHtml(html, {
    open(name, { start }) {
      edge(name, 1)
      if (name === 'br') text += '\n'
      else if (name === 'ul' || name === 'ol') lists.push({ isOrdered: name === 'ol', count: (Number(start) || 1) - 1 })
      else if (name === 'li' && depth.tr === 0) marker = lists.at(-1)?.isOrdered ? `${++lists.at(-1)!.count}.` : '-'
      level = headingLevel(name) ?? level
    },
    close(name) {
      edge(name, -1)
      if (name === 'ul' || name === 'ol') lists.pop()
      if (name === 'li') marker = undefined
      if (headingLevel(name)) level = undefined
    },
    text(content) {
      const isNoteNumber = depth.sup > 0 && /^\d{1,3}$/.test(content) && !/\d$|(?:^| )\p{L}{1,2}$/u.test(text.slice(-4))
      text += depth.pre > 0 ? content : isNoteNumber ? `[${content}]` : content.replace(/[^\S\uFEFF]+/g, ' ')
    },
  })
  endBlock()
  return blocks
}
