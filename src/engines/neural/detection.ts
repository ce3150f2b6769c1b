import type { DocumentContext } from '../../discourse/context.ts'
import { compareSpans, type Span } from '../../document/document.ts'
import { sigmoid } from '../../learn/logistic.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import type { WindowEncoding } from './network.ts'
import { HEAD_ROLES, headRoles, type SpanCandidates } from './spans.ts'

const NEGLIGIBLE = 0.02
/** The least probability at which a mention is offered to the linker. */
const OFFERED = 0.2

export interface Detected extends Span {
  readonly head: number
  /** That some mention has this head. */
  readonly probability: number
  /** That the mention has exactly these bounds. */
  readonly exactness: number
}

export function chooseHead(context: DocumentContext, { window, headScores }: WindowEncoding, span: Span): number {
  if (span.end - span.start === 1) return span.start
  const scores = headRoles(context, span).map(
    (role, offset) => headScores[(span.start + offset - window.start) * HEAD_ROLES + role]!,
  )
  return span.start + scores.indexOf(Math.max(...scores))
}

const cross = (a: Span, b: Span): boolean =>
  a.start < b.start ? b.start < a.end && a.end < b.end : b.start < a.start && a.start < b.end && b.end < a.end

/**
 * The mentions among the candidates, in reading order. Spans that share a head pool their probability, so that
 * doubt over where a phrase ends does not lose it. Mentions may nest but never cross.
 */
export function detectMentions(
  context: DocumentContext,
  encoding: WindowEncoding,
  spans: SpanCandidates,
  scheme: Scheme,
) {
  const column = SCHEMES.indexOf(scheme)
  const byHead = new Map<number, Omit<Detected, 'probability'>[]>()
  for (let row = 0; row < spans.coordinated.length; row++) {
    const exactness = sigmoid(encoding.spanScores[row * SCHEMES.length + column]!)
    if (exactness < NEGLIGIBLE) continue
    const span = { start: spans.places[3 * row]!, end: spans.places[3 * row + 1]! + 1 }
    const head = chooseHead(context, encoding, span)
    const key = 2 * head + spans.coordinated[row]!
    byHead.set(key, [...(byHead.get(key) ?? []), { start: span.start, end: span.end, head, exactness }])
  }
  const groups = [...byHead.values()].map((group) => ({
    rivals: group.sort((a, b) => b.exactness - a.exactness),
    mass: group.reduce((sum, { exactness }) => sum + exactness, 0),
  }))
  const kept: Detected[] = []
  for (const { rivals, mass } of groups.sort((a, b) => b.rivals[0]!.exactness - a.rivals[0]!.exactness)) {
    // A mass well above one means two mentions with one head, as when the parser has missed a coordination.
    let left = mass
    for (const rival of rivals) {
      if (left < (left === mass ? OFFERED : 0.6)) break
      if (kept.some((other) => cross(rival, other))) continue
      const { start, end, head, exactness } = rival
      kept.push({ start, end, head, exactness, probability: Math.min(left, 1) })
      left -= 1
    }
  }
  return kept.sort(compareSpans)
}
