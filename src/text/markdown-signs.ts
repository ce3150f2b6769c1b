// Telling Markdown from plain text needs no parser, which is therefore loaded only for Markdown.
export const FRONT_MATTER = /^(?:(---)[ \t]*\r?\n[\w-]+:|(\+\+\+)[ \t]*\r?\n)[\s\S]{0,5000}?\n\1\2(?=[ \t]*(?:\r?\n|$))/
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

export function looksLikeMarkdown(text: string): boolean {
  const opening = text.slice(0, OPENING)
  return isSurelyMarkdown(text) || WEAK_SIGNS.test(opening) || INDENTED_CODE.test(opening)
}

export function isSurelyMarkdown(text: string): boolean {
  return SURE_SIGNS.test(text) || FRONT_MATTER.test(text)
}

/** Prose is often indented too, so indentation means code only in sure Markdown that has more paragraphs without it. */
export function indentsCode(text: string, isNamed: boolean): boolean {
  if (!isNamed && !isSurelyMarkdown(text) && !INDENTED_CODE.test(text.slice(0, OPENING))) return false
  const paragraphs = text.split(/\n[ \t]{0,80}\r?\n/).filter((block) => /\p{L}[.?!]["”']?\s*$/u.test(block.slice(-20)))
  return paragraphs.filter((block) => /^[\r\n]*(?: {4}|\t)/.test(block)).length * 2 <= paragraphs.length
}
