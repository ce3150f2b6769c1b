import type { TextRange } from '../document/document.ts'

/** The title within the stars can run over two lines. The second form is that of files from before 2003. */
const OPENING = /\*{3} ?START OF (?:TH(?:E|IS) )?PROJECT GUTENBERG[^*]{0,400}\*{3}|^\*END\*? ?THE SMALL PRINT!.*/im
const CREDITS =
  /^\s{0,200}(?:Produced|E-?text prepared|Transcribed|This e-?(?:book|text) was \w+) (?:by|from)\b.*(?:\r?\n.+){0,6}/i
const CLOSING = /^[ *]{0,8}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG/im

/** The part of a text that is the work itself: all of it, except for Project Gutenberg's header, credits and licence. */
export function bodyOf(text: string): TextRange {
  const opening = OPENING.exec(text)
  let start = opening ? opening.index + opening[0].length : 0
  if (opening) start += CREDITS.exec(text.slice(start))?.[0].length ?? 0
  const closing = text.slice(start).search(CLOSING)
  return { start, end: closing < 0 ? text.length : start + closing }
}
