import type { Document } from '../document/document.ts'
import { type Layout, PLAIN_LAYOUT } from './layout.ts'
import { readMarkdown } from './markdown.ts'
import { looksLikeMarkdown } from './markdown-signs.ts'
import { type LayoutOptions, segmentLaidOut, segmentLaidOutTurns, type Turn } from './segment-layout.ts'

export { TURN_SEPARATOR, type Turn } from './segment-layout.ts'

export interface SegmentOptions extends LayoutOptions {
  /** Whether the text is Markdown. By default it is if it has Markdown's marks. */
  readonly markdown?: boolean | undefined
}

const layoutOf = (text: string, { markdown }: SegmentOptions): Layout | undefined =>
  (markdown ?? looksLikeMarkdown(text)) ? readMarkdown(text, markdown) : undefined

/** Segments plain text or Markdown at once. `api/` goes through `readers/`, which loads the parser when it is needed. */
export function segment(text: string, options: SegmentOptions = {}): Document {
  const layout = layoutOf(text, options)
  return { ...segmentLaidOut(text, layout ?? PLAIN_LAYOUT, options), ...(layout && { format: 'markdown' }) }
}

export function segmentTurns(turns: readonly Turn[], options: SegmentOptions = {}): Document {
  const layouts = turns.map(({ text }) => layoutOf(text, options) ?? PLAIN_LAYOUT)
  return segmentLaidOutTurns(turns, layouts, options)
}
