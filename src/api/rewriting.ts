import { type OffsetConverter, offsetConverter } from '../document/offsets.ts'
import type { ResultMeta, ResultTurn } from '../document/result.ts'
import type { Steps } from '../document/steps.ts'
import type { Passage } from '../rewrite/chunk-text.ts'
import { applyEdits, createEditor } from '../rewrite/editor.ts'
import { escapedEdits } from '../rewrite/escape.ts'
import type { RewriteOptions } from '../rewrite/options.ts'
import type { Edit, RewriteResult } from '../rewrite/types.ts'
import { withText } from '../text/messages.ts'
import type { Turn } from '../text/segment.ts'
import type { CheckedInput } from './input.ts'
import type { ResolveOptions } from './options.ts'
import type { Resolved } from './pipeline.ts'
import { locator, resultOf, rounded } from './result.ts'
import type { StoredDocument } from './stored-result.ts'

interface Frame {
  readonly meta: ResultMeta
  /** With UTF-16 offsets. */
  readonly turns: readonly ResultTurn[] | undefined
  readonly converter: OffsetConverter
}

export function frameOf(
  resolved: Resolved | StoredDocument,
  { offsets }: ResolveOptions,
  input: CheckedInput | undefined,
): Frame {
  const { meta, turns } =
    'meta' in resolved
      ? resolved
      : resultOf(
          { ...resolved, entities: [], resolution: { ...resolved.resolution, decisions: undefined } },
          'utf16',
          input,
        )
  const { text, format } = resolved.document
  const unit = offsets ?? meta.offsets
  return {
    meta: { ...meta, offsets: unit, ...(format && { format }) },
    turns,
    converter: offsetConverter(text, unit),
  }
}

export function publicEdits(edits: readonly Edit[], { toCaller }: OffsetConverter): Edit[] {
  return edits.map((edit) => ({
    ...edit,
    ...toCaller(edit),
    source: toCaller(edit.source),
    confidence: rounded(edit.confidence),
  }))
}

/** The rewritten part of each turn that a passage holds. */
export function turnsIn(text: string, { start, end, edits }: Passage, turns: readonly ResultTurn[]): Turn[] {
  return turns.map(({ speaker, ...turn }) => ({
    speaker,
    text: applyEdits(text, { start: Math.max(start, turn.start), end: Math.min(end, turn.end) }, edits),
  }))
}

/** The public form of a rewritten document. `input` is what the pipeline was given, if it may have turns. */
export function* rewriteOf(
  resolved: Resolved | StoredDocument,
  options: RewriteOptions & ResolveOptions,
  input?: CheckedInput,
): Steps<RewriteResult> {
  const { id, text } = resolved.document
  const { meta, turns, converter } = frameOf(resolved, options, input)
  const whole = { start: 0, end: text.length }
  const editor = createEditor(resolved, options, locator(resolved.document, 'utf16'))
  yield* editor.prepare()
  const edits = escapedEdits(resolved.document, editor.editsIn(whole))
  const given = 'meta' in resolved ? resolved : input
  const messages = (given && 'messages' in given ? given.messages : undefined)?.map((message, index) => {
    const base = turns![index]!.start
    return withText(message, ({ start, end }) => applyEdits(text, { start: base + start, end: base + end }, edits))
  })
  return {
    id,
    text: applyEdits(text, whole, edits),
    meta,
    edits: publicEdits(edits, converter),
    ...(turns && { turns: turnsIn(text, { ...whole, edits }, turns) }),
    ...(messages && { messages }),
  }
}
