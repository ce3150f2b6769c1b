import type { Word } from '../document/document.ts'
import { takesFullStop } from './abbreviations.ts'
import { undoTypesetting, type Vocabulary } from './typography.ts'

// Every repetition is bounded, so that no input makes matching slow.
const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,199}`
const BOUND_PREFIXES =
  'non|co|re|cross|pro|anti|mid|pre|e|pan|counter|mini|post|semi|inter|sub|ex|multi|neo|un|de|bi|proto|socio|intra|ultra|pseudo|quasi|macro|micro|meta|vice'
const END = String.raw`(?![\p{L}\p{N}])`

const TOKEN = new RegExp(
  [
    String.raw`[a-z]{1,40}(?=[\s,]|$)`,
    String.raw`(?:https?://|www\.)[^\s<>"]{0,2000}[^\s<>"'’”.,;:!?)\]]`,
    String.raw`\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}`,
    String.raw`(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|gov|edu|io)${END}(?:/[\w/-]{1,200})?`,
    String.raw`[#@]\p{L}[\p{L}\p{N}_]{0,99}`,
    String.raw`(?:ph\.d|[mb]\.sc|\p{L}(?:\.\p{L}){1,9})${END}`,
    String.raw`\d{1,20}(?:[.,:/]\d{1,20}){1,9}(?:(?:st|nd|rd|th|s)${END})?`,
    String.raw`\d{1,9}(?=(?:[ap]m|k[mg]|[cm]m|mg|ml|mph|ft|lbs?|oz)${END})`,
    String.raw`['’](?:s|re|ve|ll|d|m|em|til|cause|\d\ds?)${END}(?!['’])`,
    String.raw`(?:(?:${BOUND_PREFIXES})-)?${LETTERS}(?:['’&_]${LETTERS}){0,9}(?:(?<=\p{L})-(?=[ \t]+(?!(?:and|or|to)\s)))?`,
    String.raw`[:;]-?[)(DP](?=\s|$)(?<=\s.{2,3})`,
    String.raw`\.{2,50}|[!?]{1,50}|-{2,200}|[*=_~]{2,200}|\x60\x60|''`,
    String.raw`\p{RI}{2}|\p{Extended_Pictographic}(?:[\uFE0F\p{Emoji_Modifier}]|\u200D\p{Extended_Pictographic}){0,16}`,
    String.raw`[^\s\p{Cc}]\p{M}{0,30}`,
  ].join('|'),
  'giu',
)

const CLITIC = /(?<=[\p{L}\p{N}])(?:n['’]t|['’](?:s|re|ve|ll|d|m))$/iu
/** Fused words, and where each splits. */
const FUSED: ReadonlyMap<string, number> = new Map(
  'can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt is|nt was|nt are|nt could|nt would|nt should|nt ca|nt i|m i|ve you|re they|re that|s he|s she|s'
    .split(' ')
    .map((pair) => [pair.replace('|', ''), pair.indexOf('|')]),
)
const LOOKAHEAD = 12
/** An address does not end in a capitalised word: "rose.Net" and "ann@example.org.She" lack a space after a sentence. */
const RUN_ON = /\.(?:Com|Org|Net|Gov|Edu|Io|The|This|That|They|Their|He|She|Its?|His|Her|We|You|I|But|And)$/

/** Where a token splits into syntactic words, as Universal Dependencies does: "could|n't|'ve". */
function splitPoints(token: string): number[] {
  const fused = FUSED.get(token.toLowerCase())
  if (fused !== undefined && token !== token.toUpperCase()) return [fused]
  const points: number[] = []
  if (!token.includes("'") && !token.includes('’')) return points
  for (let clitic = CLITIC.exec(token); clitic; clitic = CLITIC.exec(token.slice(0, clitic.index))) {
    points.unshift(clitic.index)
  }
  return points
}

/** Splits text into words. Their ranges refer to the text as given, however their forms were mended. */
export function findWords(original: string, isWord: Vocabulary): Word[] {
  const { text, origins } = undoTypesetting(original, isWord)
  const words: Word[] = []
  const add = (start: number, end: number): void => {
    const form = text.slice(start, end)
    words.push(origins ? { form, start: origins[start]!, end: origins[end - 1]! + 1 } : { form, start, end })
  }
  TOKEN.lastIndex = 0
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    let start = match.index
    let end = TOKEN.lastIndex
    const nextSentence = match[0].length > 4 ? RUN_ON.exec(match[0]) : null
    if (nextSentence && /\p{Ll}{2}/u.test(match[0].slice(0, nextSentence.index))) {
      match[0] = match[0].slice(0, nextSentence.index)
      TOKEN.lastIndex = end = start + nextSentence.index
    }
    const stopFollows = text[end] === '.' && text[end + 1] !== '.'
    if (stopFollows && takesFullStop(match[0], text.slice(end + 1, end + LOOKAHEAD).replace(/\s+/g, ' '))) {
      TOKEN.lastIndex = ++end
    } else {
      for (const point of splitPoints(match[0])) {
        add(start, match.index + point)
        start = match.index + point
      }
    }
    // A ligature is one character, and cannot belong to two words.
    while (origins && end < text.length && origins[end] === origins[end - 1]) TOKEN.lastIndex = ++end
    add(start, end)
  }
  return words
}
