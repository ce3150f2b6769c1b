import { type StatedAlias, statedAliases, statementAt } from '../discourse/name-aliases.ts'
import { isEditable } from '../discourse/structure.ts'
import { firstEndingAfter, type ParsedDocument, rangeOf, type Span, type TextRange } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import { wordingOf } from '../names/names.ts'
import { isProperAdjective, uncapitalised } from './english.ts'
import type { Edit } from './types.ts'

/** A place where the text uses an acronym or a defined term. Its range is that of the edit, which explains it. */
interface Use extends TextRange {
  readonly short: string
  /** In lower case. */
  readonly long: string
  readonly edit: Edit
}

const singular = (acronym: string): string => acronym.replace(/(?<=\p{Lu}{2})s$/u, '')
const isCapitalised = (form = ''): boolean => /^\p{Lu}/u.test(form)

function longFormOf(document: ParsedDocument, { full }: StatedAlias): string {
  const { words } = document
  const start = full.start + Number(full.end - full.start > 1 && /^(?:the|an?|this)$/i.test(words[full.start]!.form))
  const wording = wordingOf(document, { start, end: full.end })
  const { form, upos } = words[start]!
  // "Lactate oxidase" has its capital only from opening a sentence.
  const isCommon = upos !== 'PROPN' && !isProperAdjective(form) && !/ \p{Lu}/u.test(wording)
  return isCommon ? uncapitalised(wording) : wording
}

/** Whether the words are part of something longer: "LOX-1", "Supplier Code of Conduct", "(LOX)". */
function isEmbedded({ words }: ParsedDocument, { start, end }: Span, sentence: Span, { kind }: StatedAlias): boolean {
  const [before, after] = [
    start > sentence.start ? words[start - 1] : undefined,
    end < sentence.end ? words[end] : undefined,
  ]
  const isJoined = (mark: typeof before): boolean =>
    !!mark && /^[-/_]$/.test(mark.form) && (mark.end === words[start]!.start || mark.start === words[end - 1]!.end)
  if (isJoined(before) || isJoined(after) || (/^[(“"]$/.test(before?.form ?? '') && /^[)”"]$/.test(after?.form ?? '')))
    return true
  const followsName = isCapitalised(before?.form) && /^(?:PROPN|NOUN|ADJ)$/.test(before!.upos)
  return kind === 'defined term' && (followsName || isCapitalised(after?.form))
}

function useAt(document: ParsedDocument, span: Span, stated: StatedAlias, long: string, annotate: boolean): Use {
  const { words } = document
  const short = wordingOf(document, stated.alias)
  // "The Agreement (Master Agreement)" would say a name twice.
  const isShortened = !annotate && ` ${long.replaceAll(',', '')} `.includes(` ${short} `)
  const hasEnding =
    !isShortened && words[span.end]?.xpos === 'POS' && words[span.end]!.start === words[span.end - 1]!.end
  // Only the last word is replaced where it can be, since marks may stand between the others.
  const last = span.end - Number(!hasEnding)
  const range = rangeOf(document, isShortened ? span : { start: hasEnding ? last - 1 : last, end: last + 1 })
  const replacement = isShortened ? long : `${shownText(document, range)} ${annotate ? `[${long}]` : `(${long})`}`
  const edit = { ...range, replacement, source: rangeOf(document, stated.full), confidence: 1 }
  return { start: words[span.start]!.start, end: range.end, short, long: long.toLowerCase(), edit }
}

function usesIn(document: ParsedDocument, annotate: boolean): Use[] {
  const { words, sentences, markup = [] } = document
  const byFirstWord = new Map<string, StatedAlias[]>()
  const longForms = new Map<StatedAlias, string>()
  for (const stated of statedAliases(document)) {
    if (stated.kind === 'known as') continue
    longForms.set(stated, longFormOf(document, stated))
    const form = singular(words[stated.alias.start]!.form)
    const latest = byFirstWord.get(form)?.at(-1)
    const saysAgain = (earlier: StatedAlias): boolean =>
      longForms.get(earlier) === longForms.get(stated) &&
      wordingOf(document, earlier.alias) === wordingOf(document, stated.alias)
    if (latest && saysAgain(latest)) continue
    if (!byFirstWord.get(form)?.push(stated)) byFirstWord.set(form, [stated])
  }
  const uses: Use[] = []
  for (const sentence of byFirstWord.size > 0 ? sentences.filter(({ heading }) => !heading) : []) {
    for (let start = sentence.start; start < sentence.end; start++) {
      const { form } = words[start]!
      const spells = ({ alias }: StatedAlias): boolean =>
        words.slice(alias.start + 1, alias.end).every((word, at) => word.form === words[start + 1 + at]?.form)
      const rivals = byFirstWord.get(singular(form))?.filter(spells)
      // A term that is defined twice means what it was last said to.
      const stated = rivals?.findLast(({ alias }) => alias.start <= start) ?? rivals?.[0]
      if (!stated || statementAt(document, 'alias', start) || statementAt(document, 'full', start)) continue
      const span = { start, end: start + stated.alias.end - stated.alias.start }
      if (span.end > sentence.end || !isEditable(document, start) || isEmbedded(document, span, sentence, stated))
        continue
      const use = useAt(document, span, stated, longForms.get(stated)!, annotate)
      if ((markup[firstEndingAfter(markup, use.edit.start)]?.start ?? Infinity) >= use.end) uses.push(use)
      start = span.end - 1
    }
  }
  return uses
}

/**
 * Makes a function that adds to a chunk's edits the long form of each acronym and defined term at its first use, unless
 * the chunk has that already. This goes by what the text states, not by the engine's links.
 */
export function longFormAdder(
  document: ParsedDocument,
  annotate = false,
): (range: TextRange, edits: readonly Edit[]) => readonly Edit[] {
  const uses = usesIn(document, annotate)
  return (range, edits) => {
    const held = uses.slice(firstEndingAfter(uses, range.start), firstEndingAfter(uses, range.end))
    if (held.length === 0) return edits
    const said = shownText(document, range).replace(/\s+/g, ' ').toLowerCase()
    const seen = new Set<string>()
    let all = [...edits]
    for (const use of held) {
      if (use.start < range.start) continue
      const own = all.find(({ start, end }) => start < use.end && use.start < end)
      // The term itself stays, since the rest of the chunk goes on using it.
      if (own?.replacement.toLowerCase().includes(use.long)) all = all.filter((edit) => edit !== own)
      else if (own) continue
      const isNamed = all.some(({ replacement }) => replacement.toLowerCase().includes(use.long))
      if (!seen.has(use.short) && !isNamed && !said.includes(use.long))
        all.push({ ...use.edit, ...(own?.entity !== undefined && { entity: own.entity }) })
      seen.add(use.short)
    }
    return all.sort((a, b) => a.start - b.start)
  }
}
