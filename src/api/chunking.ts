import { firstEndingAfter, type TextRange } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import type { OffsetConverter } from '../document/offsets.ts'
import { pause, supervise } from '../document/steps.ts'
import { createSplitter } from '../rewrite/chunk.ts'
import { chunkPlaces } from '../rewrite/chunk-place.ts'
import { headingLineWriter, type Passage, passageText } from '../rewrite/chunk-text.ts'
import { createEditor } from '../rewrite/editor.ts'
import { escapedEdits } from '../rewrite/escape.ts'
import { glossAdder } from '../rewrite/glosses.ts'
import { longFormAdder } from '../rewrite/long-forms.ts'
import type { ChunkOptions } from '../rewrite/options.ts'
import { CHUNK_MIN_CONFIDENCE, type Chunk, type ChunkResult, DEFAULT_MAX_SIZE, type Edit } from '../rewrite/types.ts'
import type { CheckedInput } from './input.ts'
import type { ResolveOptions } from './options.ts'
import type { Resolved } from './pipeline.ts'
import { locator } from './result.ts'
import { frameOf, publicEdits, turnsIn } from './rewriting.ts'
import type { StoredDocument } from './stored-result.ts'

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
