import type { Document } from '../document/document.ts'
import type { TextFormat } from '../document/structure.ts'
import type { Syntax } from '../syntax/model.ts'
import { type Layout, PLAIN_LAYOUT } from '../text/layout.ts'
import { looksLikeMarkdown, readMarkdown } from '../text/markdown.ts'
import { segmentLaidOut } from '../text/segment.ts'
import { formatOfContent } from './detect.ts'
import { withPages } from './pages.ts'
import { withTranscript } from './transcript.ts'

/** Pasted text has no-break spaces wherever it pleases. The offsets stay the same. */
const withPlainSpaces = (text: string): string => text.replace(/[\u00A0\u2009\u202F]/g, ' ')

async function layoutOf(text: string, format: TextFormat, isNamed: boolean): Promise<Layout> {
  if (format === 'html') return (await import('./html.ts')).readHtml(text)
  if (format === 'email') return (await import('./mail.ts')).readMail(withPlainSpaces(text))
  if (format === 'vtt' || format === 'srt')
    return (await import('./subtitles.ts')).readSubtitles(withPlainSpaces(text), format)
  const layout = format === 'markdown' ? readMarkdown(text, isNamed) : PLAIN_LAYOUT
  return text.includes('\f') ? withPages(text, layout) : layout
}

/** Finds the words, sentences, structure and speakers of a text. Without a `format`, the text tells its own. */
export async function readText(
  { id, text, format: named }: { id?: string | undefined; text: string; format?: TextFormat | undefined },
  { isWord, lexicon }: Pick<Syntax, 'isWord' | 'lexicon'>,
): Promise<Document> {
  const format = named ?? formatOfContent(text) ?? (looksLikeMarkdown(text) ? 'markdown' : 'text')
  let layout = await layoutOf(text, format, named !== undefined)
  if (layout.speech.length === 0 && format !== 'email') layout = withTranscript(withPlainSpaces(text), layout, lexicon)
  return { ...segmentLaidOut(text, layout, { id, isWord }), ...(format !== 'text' && { format }) }
}
