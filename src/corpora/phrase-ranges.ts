import type { TextRange } from '../document/document.ts'

/** Each use of a phrase in a text, in any letter case, with the article before it. */
export function rangesOf(phrase: string, text: string): TextRange[] {
  const literal = phrase.replace(/[^\w ]/g, '\\$&')
  const matches = text.matchAll(new RegExp(String.raw`(?:\b(?:the|an?) )?\b${literal}(?!\w)`, 'gi'))
  return Array.from(matches, ({ 0: found, index }) => ({ start: index, end: index + found.length }))
}
