import type { Document } from '../document/document.ts'
import { extended } from '../document/extended.ts'
import type { TextFormat } from '../document/structure.ts'
import type { Syntax } from '../syntax/model.ts'
import { type Layout, PLAIN_LAYOUT } from '../text/layout.ts'
import { looksLikeMarkdown } from '../text/markdown-signs.ts'
import { segmentLaidOut, segmentLaidOutTurns, type Turn } from '../text/segment-layout.ts'
import { formatOfContent } from './detect.ts'

/** Every label of a speaker has a colon, a bracket, or "Q." or "A.". */
const SIGN_OF_LABEL = /[:<]|\b[QA]\./

/** Pasted text has no-break spaces wherever it pleases. The offsets stay the same. */
const withPlainSpaces = (text: string): string => text.replace(/[\u00A0\u2009\u202F]/g, ' ')

const markdownLayout = async (text: string, isNamed: boolean): Promise<Layout> =>
  (await import('../text/markdown.ts')).readMarkdown(text, isNamed)

async function layoutOf(text: string, format: TextFormat, isNamed: boolean): Promise<Layout> {
  if (format === 'html') return (await import('./html.ts')).readHtml(text)
  if (format === 'email') return (await import('./mail.ts')).readMail(withPlainSpaces(text))
  if (format === 'vtt' || format === 'srt')
    return (await import('./subtitles.ts')).readSubtitles(withPlainSpaces(text), format)
  const layout = format === 'markdown' ? await markdownLayout(text, isNamed) : PLAIN_LAYOUT
  return text.includes('\f') ? (await import('./pages.ts')).withPages(text, layout) : layout
}

/** Finds the words, sentences, structure and speakers of a text. Without a `format`, the text tells its own. */
export async function readText(
  { id, text, format: named }: { id?: string | undefined; text: string; format?: TextFormat | undefined },
  { isWord, lexicon }: Pick<Syntax, 'isWord' | 'lexicon'>,
): Promise<Document> {
  const format = named ?? formatOfContent(text) ?? (looksLikeMarkdown(text) ? 'markdown' : 'text')
  let layout = await layoutOf(text, format, named !== undefined)
  if (layout.speech.length === 0 && format !== 'email' && SIGN_OF_LABEL.test(text))
    layout = (await import('./transcript.ts')).withTranscript(withPlainSpaces(text), layout, lexicon)
  return extended(segmentLaidOut(text, layout, { id, isWord }), format === 'text' ? {} : { format })
}

/** The same for a conversation. Without a `format`, each turn is judged by its own marks. */
export async function readTurns(
  { id, turns, format }: { id?: string | undefined; turns: readonly Turn[]; format?: 'text' | 'markdown' | undefined },
  { isWord }: Pick<Syntax, 'isWord'>,
): Promise<Document> {
  const layouts: Layout[] = []
  for (const { text } of turns) {
    const isMarkdown = format ? format === 'markdown' : looksLikeMarkdown(text)
    layouts.push(isMarkdown ? await markdownLayout(text, format !== undefined) : PLAIN_LAYOUT)
  }
  return segmentLaidOutTurns(turns, layouts, { id, isWord })
}
