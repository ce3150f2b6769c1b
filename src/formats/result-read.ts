import * as v from 'valibot'
import type { TextRange } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { OFFSET_UNITS, RESULT_VERSION } from '../document/result.ts'
import { anchor, type Block } from './anchoring.ts'
import { codePointOffsets } from './code-points.ts'
import { fallbackId, fault, type Origin, quoted } from './format.ts'
import { checked, type JsonRecord, jsonRecords, OFFSET } from './json-records.ts'

const RANGE = { start: OFFSET, end: OFFSET }
const MENTION = v.object({
  ...RANGE,
  text: v.optional(v.string()),
  head: v.nullish(v.object(RANGE)),
  parts: v.nullish(v.array(v.object(RANGE))),
})
const VERSIONED = v.object({ meta: v.optional(v.object({ version: v.optional(v.number()) })) })
/** Only what places the mentions is required, so that a result that was corrected or made by another tool reads. */
const RESULT = v.object({
  id: v.nullish(v.union([v.string(), v.number()])),
  text: v.string(),
  meta: v.optional(v.object({ offsets: v.optional(v.picklist(OFFSET_UNITS)) })),
  entities: v.array(
    v.object({
      id: v.optional(v.string()),
      type: v.nullish(v.string()),
      members: v.fallback(v.nullish(v.array(v.string())), undefined),
      mentions: v.array(MENTION),
    }),
  ),
  turns: v.nullish(v.array(v.object({ ...RANGE, speaker: v.string() }))),
})

/** The turns, and whatever lies between them. */
function blocksOf(turns: readonly (TextRange & { speaker: string })[], length: number): Block[] {
  const blocks: Block[] = []
  let end = 0
  turns.forEach(({ speaker, ...range }, turn) => {
    if (range.start < end) return
    blocks.push({ start: end, end: range.start }, { ...range, sentence: { speaker, turn } })
    end = range.end
  })
  return [...blocks, { start: end, end: length }]
}

export function readResult(record: JsonRecord, fallback: string, origin: Origin): AnnotatedDocument {
  const { line, raw } = record
  const version = checked(VERSIONED, record, 'result', origin).meta?.version ?? RESULT_VERSION
  if (version > RESULT_VERSION) {
    const message = `this result has version ${version}, and this release reads up to ${RESULT_VERSION}. Upgrade anaphora.`
    throw fault(origin, line, 'unsupported-version', message)
  }
  const { id, text, meta, entities, turns } = checked(RESULT, record, 'result', origin)
  const toUtf16 = meta?.offsets === 'codepoints' ? codePointOffsets(text).toUtf16 : (offset: number) => offset
  const rangeOf = (given: TextRange & { text?: string | undefined }): TextRange => {
    const range = { start: toUtf16(given.start), end: toUtf16(given.end) }
    const found = text.slice(range.start, range.end)
    const isInside = range.start <= range.end && range.end <= text.length
    if (isInside && (given.text ?? found) === found) return range
    const cause = isInside ? `hold ${quoted(found)}, not ${quoted(given.text!)}` : 'are not a range of the text'
    const message = `the offsets ${given.start} to ${given.end} ${cause}. Correct them, or "meta.offsets".`
    throw fault(origin, line, 'bad-offsets', message)
  }
  const ids = new Set<string>()
  const ranged = entities.map(({ id, type, members, mentions }, position) => {
    const name = id ?? `e${position}`
    if (ids.has(name)) {
      throw fault(origin, line, 'bad-entity', `two entities have the id ${quoted(name)}. Join them, or rename one.`)
    }
    ids.add(name)
    return {
      id: name,
      mentions: mentions.map(({ head, parts, ...mention }) => ({
        ...rangeOf(parts ? { start: mention.start, end: mention.end } : mention),
        head: head ? rangeOf(head) : undefined,
        parts: parts?.map(rangeOf),
      })),
      ...(type && type !== 'unknown' && { type }),
      ...(members && { splitAntecedents: members }),
    }
  })
  const spoken = turns?.map(({ speaker, ...range }) => ({ speaker, ...rangeOf(range) }))
  const source = { format: 'json', file: origin.file, line, details: { raw } }
  const blocks = spoken && blocksOf(spoken, text.length)
  return anchor({ id: String(id ?? fallback), text, blocks, source }, ranged, origin)
}

/** Reads what `resolve` returns: one result, an array of them, or one a line. */
export function readResults(text: string, origin: Origin): AnnotatedDocument[] {
  return Array.from(jsonRecords(text, origin), (record, position) =>
    readResult(record, fallbackId(origin, position), origin),
  )
}
