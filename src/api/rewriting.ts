import { firstEndingAfter, type TextRange } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import { type OffsetConverter, offsetConverter } from '../document/offsets.ts'
import type { ResultMeta, ResultTurn } from '../document/result.ts'
import { pause, type Steps, supervise } from '../document/steps.ts'
import { createSplitter } from '../rewrite/chunk.ts'
import { chunkPlaces } from '../rewrite/chunk-place.ts'
import { headingLineWriter, type Passage, passageText } from '../rewrite/chunk-text.ts'
import { applyEdits, createEditor } from '../rewrite/editor.ts'
import { escapedEdits } from '../rewrite/escape.ts'
import { glossAdder } from '../rewrite/glosses.ts'
import { longFormAdder } from '../rewrite/long-forms.ts'
import type { ChunkOptions, RewriteOptions } from '../rewrite/options.ts'
import {
  CHUNK_MIN_CONFIDENCE,
  type Chunk,
  type ChunkResult,
  DEFAULT_MAX_SIZE,
  type Edit,
  type RewriteResult,
} from '../rewrite/types.ts'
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

function frameOf(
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

function publicEdits(edits: readonly Edit[], { toCaller }: OffsetConverter): Edit[] {
  return edits.map((edit) => ({
    ...edit,
    ...toCaller(edit),
    source: toCaller(edit.source),
    confidence: rounded(edit.confidence),
  }))
}

/** The rewritten part of each turn that a passage holds. */
function turnsIn(text: string, { start, end, edits }: Passage, turns: readonly ResultTurn[]): Turn[] {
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

/** The caller's boundaries as ranges of UTF-16 offsets. */
function rangesOf(
  boundaries: NonNullable<ChunkOptions['boundaries']>,
  text: string,
  converter: OffsetConverter,
): TextRange[] {
  const length = converter.toCaller({ start: 0, end: text.length }).end
  const given = boundaries.map((boundary, index) => {
    const { start, end } = typeof boundary === 'number' ? { start: boundary, end: boundary } : boundary
    const range = converter.fromCaller({ start, end })
    const splitsCharacter = [range.start, range.end].some((offset) => (text.codePointAt(offset - 1) ?? 0) > 0xffff)
    if (start <= end && end <= length && !splitsCharacter) return range
    const cause =
      start > end
        ? 'ends before it starts'
        : splitsCharacter
          ? 'lies inside a character'
          : `lies beyond the text, which ends at ${length}`
    throw new AnaphoraError('bad-option', `options.boundaries[${index}] ${cause}. Check its offsets.`)
  })
  if (typeof boundaries[0] === 'object') return given
  const points = [...new Set([0, ...given.map(({ start }) => start), text.length])].sort((a, b) => a - b)
  return points.slice(1).map((end, index) => ({ start: points[index]!, end }))
}

/** The public form of a document's chunks. */
export async function chunksOf(
  resolved: Resolved | StoredDocument,
  options: ChunkOptions & ResolveOptions,
  input?: CheckedInput,
): Promise<ChunkResult> {
  const { document } = resolved
  const { id, text } = document
  const { meta, turns, converter } = frameOf(resolved, options, input)
  const { boundaries, maxSize = boundaries ? Infinity : DEFAULT_MAX_SIZE, overlap = 0, descriptions = true } = options
  async function measure(passage: string): Promise<number> {
    if (!options.measure) return meta.offsets === 'codepoints' ? [...passage].length : passage.length
    const size: unknown = await options.measure(passage)
    if (typeof size === 'number' && size >= 0) return size
    throw new AnaphoraError(
      'bad-option',
      `options.measure must return a size, but returned ${String(size).slice(0, 60)}.`,
    )
  }
  const naming = { ...options, descriptions, minConfidence: options.minConfidence ?? CHUNK_MIN_CONFIDENCE }
  const editor = createEditor(resolved, naming, locator(document, 'utf16'))
  const { signal } = options
  await supervise(editor.prepare(), { signal })
  const additions = descriptions
    ? [longFormAdder(document, options.annotate), glossAdder(resolved, naming, locator(document, 'utf16'))]
    : []
  function editsIn(range: TextRange): readonly Edit[] {
    return additions.reduce((edits: readonly Edit[], add) => add(range, edits), editor.editsIn(range, true))
  }
  const { placeOf, headingsBefore } = chunkPlaces(document)
  const headingLine = headingLineWriter(maxSize, measure)
  const leadOf = async (start: number): Promise<string> =>
    options.headingPath ? headingLine(headingsBefore(start)) : ''
  const split = createSplitter(document, editsIn, { ...options, maxSize, overlap, measure, leadOf })

  async function chunkOf(passage: Passage): Promise<Chunk> {
    await pause({ signal }, 1)
    const { start, end, edits } = passage
    const held = turns
      ?.slice(firstEndingAfter(turns, start), firstEndingAfter(turns, end - 1) + 1)
      .filter((turn) => turn.start < end)
    return {
      text: (await leadOf(start)) + passageText(document, passage),
      ...converter.toCaller({ start, end }),
      edits: publicEdits(escapedEdits(document, edits), converter),
      ...placeOf(passage),
      entities: editor.entitiesIn(passage).map((entity) => ({ id: entity.id, name: editor.nameOf(entity) })),
      ...(held && { turns: turnsIn(text, passage, held) }),
    }
  }

  const chunks: Chunk[] = []
  for (const range of boundaries ? rangesOf(boundaries, text, converter) : [{ start: 0, end: text.length }]) {
    const whole = boundaries && (await chunkOf({ ...range, edits: editsIn(range) }))
    if (whole && (maxSize === Infinity || (await measure(whole.text)) <= maxSize)) chunks.push(whole)
    else for (const passage of await split(range)) chunks.push(await chunkOf(passage))
  }
  return { id, meta, chunks }
}
