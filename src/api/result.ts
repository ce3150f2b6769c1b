import { firstEndingAfter, type ParsedDocument, rangeOf, type Span, type TextRange } from '../document/document.ts'
import { offsetConverter } from '../document/offsets.ts'
import {
  type Decision,
  type OffsetUnit,
  RESULT_VERSION,
  type Result,
  type ResultMention,
  type ResultTurn,
} from '../document/result.ts'
import { mapInSteps, runToEnd, type Steps } from '../document/steps.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { ResolvedMention } from '../names/entities.ts'
import { TURN_SEPARATOR } from '../text/segment-layout.ts'
import type { CheckedInput } from './input.ts'
import type { Resolved } from './pipeline.ts'

type Located = TextRange & { readonly text: string }

/** Four decimals are all that an estimate deserves. */
export const rounded = (probability: number): number => Math.round(probability * 1e4) / 1e4

/** The runs of a span's words that no markup interrupts. */
function unmarkedRuns({ words, markup = [] }: ParsedDocument, { start, end }: Span): Span[] {
  const runs: Span[] = []
  let runStart = start
  for (let word = start + 1; word <= end; word++) {
    const mark = markup[firstEndingAfter(markup, words[word - 1]!.end)]
    if (word < end && !(mark && mark.start < words[word]!.start)) continue
    runs.push({ start: runStart, end: word })
    runStart = word
  }
  return runs
}

/**
 * A mention's pieces. Marks are never part of one: "the **Kestrel Museum**" shrinks to the run that has its head.
 * A coordination would shrink to its first conjunct, and so keeps all its runs.
 */
function piecesOf(document: ParsedDocument, phrase: Phrase): readonly Span[] {
  if (phrase.parts || !document.markup?.length || phrase.end === phrase.start) return phrase.parts ?? [phrase]
  const runs = unmarkedRuns(document, phrase)
  return phrase.coordinated ? runs : runs.filter(({ start, end }) => start <= phrase.head && phrase.head < end)
}

/** Makes a function that gives a phrase's place in the caller's text. */
export function locator(
  document: ParsedDocument,
  unit: OffsetUnit,
): (phrase: Phrase) => Omit<ResultMention, 'confidence'> {
  const { toCaller } = offsetConverter(document.text, unit)
  const located = (span: Span): Located => {
    const range = rangeOf(document, span)
    const { start, end } = toCaller(range)
    return { start, end, text: document.text.slice(range.start, range.end) }
  }
  return (phrase) => {
    const pieces = piecesOf(document, phrase)
    const { start, end, text } = located({ start: pieces[0]!.start, end: pieces.at(-1)!.end })
    const mention = { start, end, text, kind: phrase.kind, head: located({ start: phrase.head, end: phrase.head + 1 }) }
    return pieces.length > 1
      ? { ...mention, parts: pieces.map((piece) => toCaller(rangeOf(document, piece))) }
      : mention
  }
}

function turnsOf(input: CheckedInput | undefined, text: string, unit: OffsetUnit): ResultTurn[] | undefined {
  if (!input || !('turns' in input)) return undefined
  const { toCaller } = offsetConverter(text, unit)
  let start = 0
  return input.turns.map(({ speaker, text: { length } }) => {
    const range = toCaller({ start, end: start + length })
    start += length + TURN_SEPARATOR.length
    return { speaker, ...range }
  })
}

/** The public form of what the pipeline found. `input` is absent for a document that came from a corpus file. */
export function* resultInSteps(
  { document, entities, quotations, resolution, engine, warnings }: Resolved,
  offsets: OffsetUnit,
  input?: CheckedInput,
): Steps<Result> {
  const locate = locator(document, offsets)
  // An empty sentence of the input makes none in the document, but still counts.
  const inputSentences =
    input && 'sentences' in input
      ? input.sentences.flatMap(({ length }, index) => (length > 0 ? [index] : []))
      : undefined
  const mentionOf = (mention: ResolvedMention): ResultMention => {
    const { start, end, text, kind, head, parts } = locate(mention)
    const source = mention.nameSource && locate(mention.nameSource)
    const { start: first, turn, speaker } = document.sentences[mention.sentence]!
    return {
      start,
      end,
      text,
      kind,
      confidence: rounded(mention.confidence),
      ...(mention.nameConfidence !== undefined && { nameConfidence: rounded(mention.nameConfidence) }),
      ...(source && { nameSource: { start: source.start, end: source.end } }),
      head,
      ...(parts && { parts }),
      ...(mention.possessive !== undefined && { possessive: mention.possessive }),
      ...(turn !== undefined && { turn }),
      ...(speaker !== undefined && { speaker }),
      ...(inputSentences && {
        sentence: inputSentences[mention.sentence]!,
        tokens: { start: mention.start - first, end: mention.end - first },
      }),
    }
  }
  const cited = (mention: number): Located => {
    const { start, end, text } = locate(resolution.phrases[mention]!)
    return { start, end, text }
  }
  const decisions = resolution.decisions?.map(
    (decision): Decision => ({
      ...decision,
      mention: cited(decision.mention),
      antecedent: decision.antecedent === null ? null : cited(decision.antecedent),
      rivals: decision.rivals.map((rival) => ({ ...rival, antecedent: cited(rival.antecedent) })),
    }),
  )
  // A phrase that has shrunk at a Markdown mark can begin after one that it held.
  const located = yield* mapInSteps(
    entities,
    ({ id, name, aliases = [], splitAntecedents, type, gender, number, mentions }) => ({
      id,
      name,
      aliases,
      ...(splitAntecedents && { members: splitAntecedents }),
      type,
      gender,
      number,
      mentions: mentions.map(mentionOf).sort((a, b) => a.start - b.start),
    }),
  )
  const { toCaller } = offsetConverter(document.text, offsets)
  const turns = turnsOf(input, document.text, offsets)
  return {
    id: document.id,
    text: document.text,
    meta: {
      version: RESULT_VERSION,
      engine: engine.name,
      model: engine.model,
      offsets,
      ...(document.format && { format: document.format }),
      ...(warnings && { warnings }),
    },
    entities: located.sort((a, b) => a.mentions[0]!.start - b.mentions[0]!.start),
    quotations: quotations.map((each) => ({
      ...each,
      ...toCaller(rangeOf(document, each)),
      confidence: rounded(each.confidence),
    })),
    ...(turns && { turns }),
    ...(decisions && { decisions }),
  }
}

export const resultOf = (...args: Parameters<typeof resultInSteps>): Result => runToEnd(resultInSteps(...args))
