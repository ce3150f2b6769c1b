import type { Document, Span } from '../document/document.ts'

const DOUBLE: ReadonlySet<string> = new Set([...'"“”„«»', '``', "''"])
const SINGLE: ReadonlySet<string> = new Set("'‘’`")
const MARKS = new Set([...DOUBLE, ...SINGLE])

type Direction = 'opens' | 'closes' | 'either'

/** A straight mark shows its direction only by the side on which it touches a word. */
function directionOf({ text, words }: Document, position: number): Direction {
  const { form, start, end } = words[position]!
  if (/^(?:[“„«‘`]|``)$/.test(form)) return 'opens'
  if (/^(?:[”»’]|'')$/.test(form)) return 'closes'
  const freeBefore = /^[\s([—–-]?$/.test(text[start - 1] ?? '')
  const freeAfter = /^[\s.,;:!?)\]—–-]?$/.test(text[end] ?? '')
  if (freeBefore === freeAfter) return 'either'
  return freeBefore ? 'opens' : 'closes'
}

/** Whether a single mark is rather the apostrophe of "the boys' ball". */
function isApostrophe({ words }: Document, position: number, paragraphEnd: number): boolean {
  if (!/s$/i.test(words[position - 1]!.form) || !/^\p{L}/u.test(words[position + 1]?.form ?? '')) return false
  const later = words
    .slice(position + 1, Math.min(paragraphEnd, position + 100))
    .findIndex(({ form }) => SINGLE.has(form))
  return later >= 0 && /^[.,!?]/.test(words[position + later]!.form)
}

/**
 * The outermost quotations, marks included, in order. One that is still open at the end of its paragraph ends there,
 * as speech that runs on does; the next paragraph opens it again. A single mark may be an apostrophe, so it runs on only
 * with `singleRunsOn`, which the engines' features leave off, and only if the next paragraph opens with one.
 */
export function findQuotations(document: Document, singleRunsOn = false): Span[] {
  const { words, sentences } = document
  const quotations: Span[] = []
  let paragraphStart = 0
  sentences.forEach(({ end, paragraph }, sentence) => {
    if (sentences[sentence + 1]?.paragraph === paragraph) return
    let open: { start: number; marks: ReadonlySet<string> } | undefined
    for (let position = paragraphStart; position < end; position++) {
      const { form } = words[position]!
      if (form.length > 2 || !MARKS.has(form)) continue
      const marks = DOUBLE.has(form) ? DOUBLE : SINGLE
      if (open && marks !== open.marks) continue
      const direction = directionOf(document, position)
      if (!open) {
        if (direction === 'opens' || (direction === 'either' && marks === DOUBLE)) open = { start: position, marks }
      } else if (direction === 'opens') {
        if (marks === DOUBLE) quotations.push({ start: open.start, end: position })
        open = { start: position, marks }
      } else if (marks === DOUBLE || !isApostrophe(document, position, end)) {
        quotations.push({ start: open.start, end: position + 1 })
        open = undefined
      }
    }
    const reopens = singleRunsOn && SINGLE.has(words[end]?.form ?? '') && directionOf(document, end) === 'opens'
    if (open && (open.marks === DOUBLE || reopens)) quotations.push({ start: open.start, end })
    paragraphStart = end
  })
  return quotations
}

export const hasQuotations = (document: Document): boolean =>
  /["“„«‘`']/.test(document.text) && findQuotations(document, true).length > 0
