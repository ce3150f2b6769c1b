import type { DocumentContext } from '../../discourse/context.ts'
import type { ParsedWord, Span } from '../../document/document.ts'
import { headOfSpan } from '../../syntax/dependency-tree.ts'
import { buckets, featureSet, IdList, labels } from './feature-set.ts'

const MAX_WIDTH = 64
/** Up to this width any run of words is a candidate, however badly it fits the tree. */
const FREE_WIDTH = 4
const MAX_ROOTS = 3

const WIDTHS = buckets(1, 2, 3, 4, 6, 9, 14, 22, 35)
const LEFT_CUTS = labels(
  'none inner case mark|cc punct cop|aux|nsubj det|nmod:poss amod|nummod compound|nmod:desc advmod',
)
const RIGHT_CUTS = labels(
  'none inner punct case conj appos acl:relcl acl nmod flat|compound|nummod obj|obl|xcomp|ccomp',
)
const HEAD_CLASSES = labels('NOUN PROPN PRON NUM DET ADJ VERB|AUX ADV')
const LAST_NOMINAL = HEAD_CLASSES.of('ADJ')
const NEVER_FIRST = /^(?:[,.;:!?)\]]|['’]s|n['’]t)$/
const NEVER_LAST = /^(?:[,;:([]|the|an|and|or|of)$/

export const SPAN_FEATURES = featureSet({
  width: WIDTHS.count,
  roots: MAX_ROOTS,
  leftCut: LEFT_CUTS.count,
  rightCut: RIGHT_CUTS.count,
  headClass: HEAD_CLASSES.count,
  coordinated: 2,
})

/** The runs of words that might be mentions, in order of first word. */
export interface SpanCandidates {
  /** [spans, 3]: first word, last word and head. */
  readonly places: number[]
  /** [spans, features] */
  readonly features: IdList
  /** [spans]: 1 if it takes in a conjunct of its head, which tells "A and B" from "A". */
  readonly coordinated: number[]
}

/** Adds the candidates within one segment. The tree guides the choice but does not dictate it, as it may be wrong. */
function addSpans(spans: SpanCandidates, context: DocumentContext, segment: Span): void {
  const { words } = context.document
  const canEnd = words.slice(segment.start, segment.end).map(({ form }) => !NEVER_LAST.test(form))
  for (let first = segment.start; first < segment.end; first++) {
    if (NEVER_FIRST.test(words[first]!.form) && words[first]!.upos !== 'PRON') continue
    // The words of the span whose heads lie outside it.
    const roots: number[] = []
    for (let last = first; last < Math.min(segment.end, first + MAX_WIDTH); last++) {
      const word = words[last]!
      for (let at = roots.length - 1; at >= 0; at--) if (words[roots[at]!]!.head === last) roots.splice(at, 1)
      if ((word.head < first || word.head > last) && word.upos !== 'PUNCT') roots.push(last)
      const width = last - first + 1
      if (roots.length === 0 || !canEnd[last - segment.start]) continue
      if (width > FREE_WIDTH && roots.length > MAX_ROOTS) continue
      const head = roots.length === 1 ? roots[0]! : headOfSpan(words, { start: first, end: last + 1 })
      addSpan(spans, context, first, last, head, roots.length)
    }
  }
}

const hangsWithin = (word: ParsedWord, first: number, last: number, head: number): boolean =>
  word.head >= first && word.head <= last && word.head !== head && word.upos !== 'PUNCT'

function addSpan(
  spans: SpanCandidates,
  context: DocumentContext,
  first: number,
  last: number,
  head: number,
  roots: number,
) {
  const { words } = context.document
  let leftCut = 'none'
  let rightCut = 'none'
  let coordinated = 0
  for (const child of context.tree.childrenOf(head)) {
    const { deprel } = words[child]!
    if (child < first) leftCut = deprel
    else if (child <= last) coordinated ||= Number(deprel === 'conj')
    else {
      rightCut = deprel
      if (deprel !== 'punct') break
    }
  }
  if (first > 0 && hangsWithin(words[first - 1]!, first, last, head)) leftCut = 'inner'
  for (let next = last + 1; next <= last + 4 && next < words.length; next++)
    if (hangsWithin(words[next]!, first, last, head)) rightCut = 'inner'
  const headClass = HEAD_CLASSES.of(words[head]!.upos)
  const width = last - first + 1
  const isNominal = headClass >= 1 && headClass <= LAST_NOMINAL
  if (!isNominal && width > FREE_WIDTH && (roots > 1 || rightCut === 'inner')) return
  spans.places.push(first, last, head)
  spans.coordinated.push(coordinated)
  SPAN_FEATURES.push(spans.features, [
    WIDTHS.of(width),
    Math.min(roots, MAX_ROOTS) - 1,
    LEFT_CUTS.of(leftCut),
    RIGHT_CUTS.of(rightCut),
    headClass,
    coordinated,
  ])
}

export function spansOf(context: DocumentContext, segmentStarts: ArrayLike<number>): SpanCandidates {
  const spans: SpanCandidates = { places: [], features: new IdList(), coordinated: [] }
  for (let segment = 0; segment + 1 < segmentStarts.length; segment++) {
    addSpans(spans, context, { start: segmentStarts[segment]!, end: segmentStarts[segment + 1]! })
  }
  return spans
}

/** What the parser makes of a word within a span: its head, another word that hangs from outside it, or neither. */
export const HEAD_ROLES = 3

/** The network has the last word on which word heads a span. It scores each word in the role that it has here. */
export function headRoles({ document: { words } }: DocumentContext, span: Span): number[] {
  const head = headOfSpan(words, span)
  return words.slice(span.start, span.end).map((word, offset) => {
    return span.start + offset === head ? 0 : word.head < span.start || word.head >= span.end ? 1 : 2
  })
}
