import { firstEndingAfter, type ParsedDocument, type Span } from '../../document/document.ts'
import type { ResolvedEntity, ResolvedQuotation } from '../entities.ts'
import type { Appearance } from './appearances.ts'
import { appendTo } from './tally.ts'

/** A quotation or a turn, with a mention of who says it and of whom it is said to. */
export interface Speech {
  readonly by: Appearance | undefined
  readonly to: Appearance | undefined
}

/** A turn is taken to answer the one before it. */
export function turnsOf({ sentences }: ParsedDocument, appearances: readonly Appearance[]): Speech[] {
  const labelled = new Map(appearances.flatMap((each) => (each.spelling ? [[each.spelling.wording, each]] : [])))
  return sentences.flatMap(({ speaker, addressee }, at) => {
    const before = sentences[at - 1]?.speaker
    return speaker && speaker !== before
      ? [{ by: labelled.get(speaker), to: labelled.get(addressee ?? before ?? '') }]
      : []
  })
}

/** Of an entity's mentions the nearest is taken, since a long chain may hold several people. */
export function quotedOf(
  quotations: readonly ResolvedQuotation[],
  entities: readonly ResolvedEntity[],
  appearances: readonly Appearance[],
  body: Span,
): Speech[] {
  const chains = new Map<string | undefined, (Span & { appearance: Appearance })[]>()
  for (const appearance of appearances) {
    const { start } = appearance.phrase
    appendTo(chains, entities[appearance.chain]?.id, { start, end: start + 1, appearance })
  }
  function nearest(id: string | null | undefined, { start, end }: Span): Appearance | undefined {
    const chain = (id && chains.get(id)) || []
    const [before, after] = [chain[firstEndingAfter(chain, start) - 1], chain[firstEndingAfter(chain, end)]]
    const isAfter = after && (!before || after.start - end < start - before.start)
    return (isAfter ? after : (before ?? chain[0]))?.appearance
  }
  return quotations
    .filter(({ start, end }) => start >= body.start && end <= body.end)
    .map((quotation) => ({ by: nearest(quotation.speaker, quotation), to: nearest(quotation.addressee, quotation) }))
}
