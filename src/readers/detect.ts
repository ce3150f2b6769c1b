import type { TextFormat } from '../document/structure.ts'
import { isSurelyMarkdown } from '../text/markdown-signs.ts'

const OPENING = 20_000
const HTML_PAGE = /^(?:<\?xml[^>]*>\s*)?(?:<!--[\s\S]{0,2000}?-->\s*){0,9}<(?:!doctype html|html|head|body|meta)[\s>]/i
const HTML_FRAGMENT =
  /^<(p|div|h[1-6]|section|article|main|ul|ol|table|style|script|nav|header|blockquote)[\s>][\s\S]*<\/\1>/i
const FIRST_CUE = /^\d+\s+\d{1,2}:\d\d:\d\d[,.]\d+ *--> /
const HEADER = /^(?:From \S+ .*\r?\n)?(?:[A-Za-z][\w-]*:.*\r?\n(?:[ \t]+\S.*\r?\n)*)+/
const QUOTED_REPLY = /^(?:> ?)?On .{6,200}(?:\r?\n.{0,100})?\bwrote:\s+>|^-{3,} ?Original Message ?-{3,}\s+From: /m

const EXTENSIONS: readonly (readonly [RegExp, TextFormat])[] = [
  [/\.x?html?$/, 'html'],
  [/\.(?:md|markdown|mdx)$/, 'markdown'],
  [/\.eml$/, 'email'],
  [/\.vtt$/, 'vtt'],
  [/\.srt$/, 'srt'],
]

export function formatOfName(file: string): TextFormat | undefined {
  const name = file.toLowerCase().replace(/\.gz$/, '')
  return EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1]
}

/** HTML, mail or subtitles, where a text shows beyond doubt that it is one. */
export function formatOfContent(text: string): Exclude<TextFormat, 'text' | 'markdown'> | undefined {
  const opening = text.slice(0, OPENING).trimStart().replaceAll('\u00A0', ' ')
  if (/^WEBVTT(?:\s|$)/.test(opening)) return 'vtt'
  if (FIRST_CUE.test(opening)) return 'srt'
  if (HTML_PAGE.test(opening)) return 'html'
  if (HTML_FRAGMENT.test(opening) && text.trimEnd().endsWith('>') && !isSurelyMarkdown(opening)) return 'html'
  const header = HEADER.exec(opening)?.[0] ?? ''
  const isMail = /^From:/im.test(header) && /^(?:Subject|Message-ID|Sent):|^To:.*@|^From:.*@/im.test(header)
  return isMail || QUOTED_REPLY.test(opening) ? 'email' : undefined
}

/** A first line of short names with one kind of delimiter, and no space, between them. */
const TABLE_HEADER =
  /^"?[\p{L}_][\p{L}\p{N}_ -]{0,30}"?([,;\t])(?:"?[\p{L}_][\p{L}\p{N}_ -]{0,30}"?\1){0,99}"?[\p{L}_][\p{L}\p{N}_ -]{0,30}"?\r?\n/u

/** CSV or TSV, by a file's name, or by a header whose delimiter the next lines have as often or that names `column`. */
export function tableFormatOf(text: string, file = '', column?: string): 'csv' | 'tsv' | undefined {
  const extension = /\.(csv|tsv|tab)(?:\.gz)?$/i.exec(file)?.[1]?.toLowerCase()
  if (extension) return extension === 'csv' ? 'csv' : 'tsv'
  const names = text
    .slice(0, OPENING)
    .split(/[\r\n]/, 1)[0]!
    .split(/[,;\t|]/)
  if (names.some((name) => name.replaceAll('"', '').trim() === column)) return 'csv'
  const [header, delimiter] = TABLE_HEADER.exec(text) ?? []
  if (!header || !delimiter || formatOfName(file)) return undefined
  const lines = text
    .slice(0, OPENING)
    .replace(/"[^"]*(?:"|$)/g, '')
    .split('\n')
    .filter((line) => line.trim() !== '')
  const widths = lines.slice(0, text.length > OPENING ? -1 : undefined).map((line) => line.split(delimiter).length)
  if (widths.length < 3 || widths.some((width) => width !== widths[0])) return undefined
  return delimiter === '\t' ? 'tsv' : 'csv'
}

/** Whether a mail must be decoded before its words can be read. */
export function isEncodedMail(text: string): boolean {
  const start = text.trimStart()
  const header = start.slice(0, /\r?\n\r?\n|$/.exec(start)!.index)
  return (
    /^Content-Type:\s*(?!text\/plain)\w+\/|^Content-Transfer-Encoding:\s*base64/im.test(header) ||
    /^(?:From|To|Cc|Subject):(?:.*\r?\n[ \t])?.*=\?[\w-]+\?[bq]\?/im.test(header) ||
    (/^Content-Transfer-Encoding:\s*quoted-printable/im.test(header) &&
      /=(?:[\dA-F]{2}|\r?\n)/.test(start.slice(header.length)))
  )
}
