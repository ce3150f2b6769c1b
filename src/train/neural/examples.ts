import { contextOf, type DocumentContext } from '../../discourse/context.ts'
import { firstEndingAfter, type ParsedDocument } from '../../document/document.ts'
import { ENTITY_TYPES } from '../../document/entity.ts'
import { IdList } from '../../engines/neural/feature-set.ts'
import { MentionMemory } from '../../engines/neural/memory.ts'
import { PAIR_FEATURES, pushPairFeatures } from '../../engines/neural/pair-features.ts'
import { splitIntoPieces, type Vocabulary } from '../../engines/neural/pieces.ts'
import {
  CONVENTIONS,
  MENTION_FEATURES,
  type Profile,
  profileOf,
  pushMentionFeatures,
} from '../../engines/neural/profile.ts'
import { HEAD_ROLES, headRoles, SPAN_FEATURES, spansOf } from '../../engines/neural/spans.ts'
import { WORD_FEATURES, wordFeatures } from '../../engines/neural/word-features.ts'
import { SCHEMES } from '../../resolve/engine.ts'
import type { Annotation } from './annotations.ts'

/** Integers in rows of `columns`, or in one dimension without it. */
export interface Table {
  readonly values: Int32Array | Uint8Array | Float32Array
  readonly columns?: number
}

/** One document as the trainer reads it. `training/anaphora_training/examples.py` describes each table. */
export interface Example {
  readonly tables: Readonly<Record<string, Table>>
  readonly annotations: readonly { readonly scheme: number; readonly tables: Readonly<Record<string, Table>> }[]
}

/** For each "her" of which it is known, by position: whether it is a possessive rather than an object. */
export type Possessives = ReadonlyMap<number, boolean>

const integers = (values: ArrayLike<number>, columns?: number): Table => ({ values: new Int32Array(values), columns })
const bytes = (values: ArrayLike<number>, columns?: number): Table => ({ values: new Uint8Array(values), columns })
const floats = (values: ArrayLike<number>): Table => ({ values: new Float32Array(values) })

/** The sizes of the network's inputs and outputs, as the trainer names them. */
export function networkSizes({ open, close, mask, windowPieces }: Vocabulary): Record<string, number> {
  return {
    word_features: WORD_FEATURES.size,
    span_features: SPAN_FEATURES.size,
    mention_features: MENTION_FEATURES.size,
    pair_features: PAIR_FEATURES.size,
    head_roles: HEAD_ROLES,
    schemes: SCHEMES.length,
    types: ENTITY_TYPES.length,
    open_piece: open,
    close_piece: close,
    mask_piece: mask,
    window_pieces: windowPieces,
  }
}

function linkTables(context: DocumentContext, annotation: Annotation): Record<string, Table> {
  const memory = new MentionMemory<{ profile: Profile }>()
  const mentionFeatures = new IdList()
  const mayBeNew: number[] = []
  const pairStarts = [0]
  const antecedents: number[] = []
  const pairFeatures = new IdList()
  const pairLabels: number[] = []
  const { width } = PAIR_FEATURES
  annotation.phrases.forEach((phrase, index) => {
    const profile = profileOf(context, phrase, index)
    pushMentionFeatures(mentionFeatures, context, profile, annotation.convention)
    const candidates = memory.candidatesFor(profile).map((entry) => entry.profile)
    const verdicts = candidates.map((candidate) => annotation.corefer(index, candidate.index))
    const isAnaphoric = verdicts.includes(true)
    mayBeNew.push(Number(!isAnaphoric))
    if (isAnaphoric || verdicts.includes(false)) {
      const rows = new IdList()
      pushPairFeatures(rows, context, profile, candidates)
      const { ids } = rows
      verdicts.forEach((verdict, rank) => {
        // Beside a known antecedent, a candidate of which nothing is known is left out; otherwise it may be right.
        if (verdict === undefined && isAnaphoric) return
        antecedents.push(candidates[rank]!.index)
        pairFeatures.append(ids.subarray(rank * width, (rank + 1) * width))
        pairLabels.push(annotation.teacher?.antecedent(index, candidates[rank]!.index) ?? Number(verdict !== false))
      })
    }
    pairStarts.push(antecedents.length)
    memory.add({ profile })
  })
  const places = annotation.phrases.flatMap(({ start, end, head }) => [start, end - 1, head])
  return {
    mentions: integers(places, 3),
    mention_features: bytes(mentionFeatures.ids, MENTION_FEATURES.width),
    types: integers(annotation.types),
    may_be_new: bytes(mayBeNew),
    pair_starts: integers(pairStarts),
    antecedents: integers(antecedents),
    pair_features: bytes(pairFeatures.ids, width),
    pair_labels: annotation.teacher ? floats(pairLabels) : bytes(pairLabels),
  }
}

function spanLabels(places: readonly number[], { spans, teacher }: Annotation): Table {
  const labelled = (label: (first: number, last: number) => number): number[] =>
    Array.from({ length: places.length / 3 }, (_, span) => label(places[3 * span]!, places[3 * span + 1]!))
  if (teacher) return floats(labelled(teacher.span))
  const marked = new Set(spans?.map(({ start, end }) => `${start}-${end - 1}`))
  return bytes(spans ? labelled((first, last) => Number(marked.has(`${first}-${last}`))) : [])
}

function headChoices(context: DocumentContext, { phrases }: Annotation, segmentStarts: Int32Array): number[] {
  const segments = Array.from(segmentStarts.subarray(1), (end) => ({ end }))
  return phrases.flatMap((phrase) => {
    const { start, end, head } = phrase
    const fitsSegment = end <= segments[firstEndingAfter(segments, start)]!.end
    if (end - start < 2 || !fitsSegment || head < start || head >= end) return []
    return headRoles(context, phrase).flatMap((role, at) => [start, start + at, role, Number(start + at === head)])
  })
}

/** `hasTrueHeads` says that the heads of the first annotation's phrases come from the corpus, not from the parser. */
export function makeExample(
  document: ParsedDocument,
  annotations: readonly Annotation[],
  vocabulary: Vocabulary,
  hasTrueHeads: boolean,
  possessives: Possessives,
): Example {
  const context = contextOf(document)
  const { ids, wordStarts, segmentStarts } = splitIntoPieces(document, vocabulary)
  const spans = spansOf(context, annotations.some(({ spans, teacher }) => spans || teacher) ? segmentStarts : [])
  return {
    tables: {
      pieces: integers(ids),
      word_starts: integers(wordStarts),
      word_features: bytes(wordFeatures(context, { start: 0, end: document.words.length }), WORD_FEATURES.width),
      segment_starts: integers(segmentStarts),
      spans: integers(spans.places, 3),
      span_features: bytes(spans.features.ids, SPAN_FEATURES.width),
      possessives: integers(
        [...possessives].flatMap(([word, label]) => [word, Number(label)]),
        2,
      ),
      head_choices: integers(hasTrueHeads ? headChoices(context, annotations[0]!, segmentStarts) : [], 4),
    },
    annotations: annotations.map((annotation) => ({
      scheme: CONVENTIONS.indexOf(annotation.convention),
      tables: { span_labels: spanLabels(spans.places, annotation), ...linkTables(context, annotation) },
    })),
  }
}
