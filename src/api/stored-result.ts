import * as v from 'valibot'
import {
  compareSpans,
  type Document,
  firstEndingAfter,
  type ParsedDocument,
  rangeOf,
  type Span,
  spanOf,
  type TextRange,
} from '../document/document.ts'
import { ENTITY_TYPES, GENDERS } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { documentFromTokens } from '../document/from-tokens.ts'
import { offsetConverter } from '../document/offsets.ts'
import { PROBABILITY, RANGE } from '../document/option.ts'
import {
  OFFSET_UNITS,
  RESULT_VERSION,
  type ResultEntity,
  type ResultMention,
  type ResultMeta,
  type ResultQuotation,
  type ResultTurn,
} from '../document/result.ts'
import { supervise } from '../document/steps.ts'
import { TEXT_FORMATS, type TextFormat } from '../document/structure.ts'
import { nounPhraseOf } from '../mentions/extent.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { ResolvedEntity, ResolvedMention } from '../names/entities.ts'
import { readText, readTurns } from '../readers/read-text.ts'
import type { ResolvedDocument } from '../rewrite/types.ts'
import { cliticAfter } from '../rewrite/usage.ts'
import type { Syntax } from '../syntax/model.ts'
import { MESSAGE, type Message, turnOf } from '../text/messages.ts'
import { TURN_SEPARATOR } from '../text/segment-layout.ts'
import type { Analysis } from './analysis.ts'
import { checked } from './input.ts'
import type { ResolveOptions } from './options.ts'
import { checkLength } from './pipeline.ts'

/** A result of `resolve`, corrected or not. Only the text and the offsets of the mentions are required. */
export interface StoredResult {
  readonly id?: string | undefined
  readonly text: string
  readonly meta?: Partial<ResultMeta> | undefined
  readonly entities: readonly (Partial<Omit<ResultEntity, 'mentions'>> & {
    readonly mentions: readonly (TextRange & Partial<ResultMention>)[]
  })[]
  readonly quotations?: readonly (TextRange & Partial<ResultQuotation>)[] | undefined
  readonly turns?: readonly ResultTurn[] | undefined
  /** Those that it was resolved from. `rewrite` then returns them rewritten. */
  readonly messages?: readonly Message[] | undefined
}

/** A stored result in word positions. */
export interface StoredDocument extends ResolvedDocument {
  readonly meta: ResultMeta
  /** With UTF-16 offsets. */
  readonly turns: readonly ResultTurn[] | undefined
  readonly messages?: readonly Message[] | undefined
}

const probability = v.nullish(PROBABILITY)
const id = v.nullish(v.pipe(v.union([v.string(), v.number()]), v.transform(String)))
const MENTION = v.object({
  ...RANGE.entries,
  text: v.nullish(v.string()),
  kind: v.nullish(v.picklist(['name', 'nominal', 'pronoun'])),
  confidence: probability,
  nameConfidence: probability,
  nameSource: v.nullish(RANGE),
  possessive: v.nullish(v.boolean()),
  head: v.nullish(RANGE),
  parts: v.nullish(v.array(RANGE)),
  tokens: v.nullish(RANGE),
})
const VERSIONED = v.object({ meta: v.nullish(v.object({ version: v.nullish(v.number()) })) })
const RESULT = v.object({
  id,
  text: v.string(),
  meta: v.nullish(
    v.object({
      engine: v.nullish(v.string()),
      model: v.nullish(v.string()),
      offsets: v.nullish(v.picklist(OFFSET_UNITS)),
      format: v.nullish(v.picklist(TEXT_FORMATS)),
    }),
  ),
  entities: v.array(
    v.object({
      id,
      name: v.nullish(v.string()),
      members: v.fallback(v.nullish(v.array(id)), undefined),
      type: v.fallback(v.picklist([...ENTITY_TYPES, 'unknown']), 'unknown'),
      gender: v.fallback(v.picklist([...GENDERS, 'unknown']), 'unknown'),
      number: v.fallback(v.picklist(['singular', 'plural', 'unknown']), 'unknown'),
      mentions: v.array(MENTION),
    }),
  ),
  quotations: v.nullish(v.array(v.object({ ...RANGE.entries, speaker: id, addressee: id, confidence: probability }))),
  turns: v.nullish(v.array(v.object({ ...RANGE.entries, speaker: v.string() }))),
})
type Checked = v.InferOutput<typeof RESULT>
type GivenMention = v.InferOutput<typeof MENTION>

/** Checks every offset against the text, and converts it to UTF-16. */
function located(result: Checked, unit: ResultMeta['offsets']): Checked {
  const { text } = result
  const { fromCaller } = offsetConverter(text, unit)
  function place<T extends TextRange>(given: T, path: string, expected?: string | null): T {
    const range = fromCaller(given)
    const found = text.slice(range.start, range.end)
    const isInside = range.start <= range.end && range.end <= text.length
    if (isInside && (expected ?? found) === found) return { ...given, ...range }
    const quoted = (words: string): string => JSON.stringify(words.slice(0, 60))
    const cause = isInside ? `hold ${quoted(found)}, not ${quoted(expected!)}` : 'are not a range of the text'
    throw new AnaphoraError(
      'bad-offsets',
      `input.${path}: the offsets ${given.start} to ${given.end} ${cause}. Correct them, or "meta.offsets".`,
    )
  }
  return {
    ...result,
    quotations: result.quotations?.map((quotation, index) => place(quotation, `quotations[${index}]`)),
    turns: result.turns?.map((turn, index) => place(turn, `turns[${index}]`)),
    entities: result.entities.map((entity, position) => ({
      ...entity,
      mentions: entity.mentions.map((mention, index) => ({
        ...place(mention, `entities[${position}].mentions[${index}]`, mention.parts ? undefined : mention.text),
        head: mention.head && fromCaller(mention.head),
        nameSource: mention.nameSource && fromCaller(mention.nameSource),
      })),
    })),
  }
}

/** The text divided as it was when it was resolved, as far as the result tells. */
async function documentOf({ id: given, text, meta, entities, turns }: Checked, syntax: Syntax): Promise<Document> {
  const id = given ?? 'text'
  const mentions = entities.flatMap((entity) => entity.mentions)
  if (mentions.some(({ tokens }) => tokens)) {
    const tokenised = documentFromTokens(
      id,
      text.split('\n').map((line) => ({ tokens: line.split(' ').filter(Boolean) })),
    )
    if (tokenised.text === text) return tokenised
  }
  const read = async (format: TextFormat | undefined): Promise<Document> => {
    if (!turns) return readText({ id, text, format }, syntax)
    const spoken = turns.map(({ speaker, start, end }) => ({ speaker, text: text.slice(start, end) }))
    const document = await readTurns({ id, turns: spoken, format: format === 'text' ? format : undefined }, syntax)
    if (document.text === text) return document
    throw new AnaphoraError(
      'bad-offsets',
      `input.turns must cover the text in order, with ${JSON.stringify(TURN_SEPARATOR)} between them. Correct their offsets.`,
    )
  }
  const document = await read(meta?.format ?? undefined)
  const wasPlain =
    meta?.model &&
    !meta.format &&
    document.markup &&
    mentions.some(({ head }) => head && isEmpty(spanOf(document, head)))
  return wasPlain ? read('text') : document
}

const isEmpty = ({ start, end }: Span): boolean => start === end

/** A mention's words. `resolve` reports only "dog" of "the **dog**", and the rest is restored here. */
function wordsOf(
  document: ParsedDocument,
  given: GivenMention,
  describe: ReturnType<Analysis['describer']>,
): Phrase | undefined {
  const span = spanOf(document, given)
  const range = rangeOf(document, span)
  // Offsets inside a word or a block of code point at nothing that can be rewritten.
  if (isEmpty(span) || (span.end - span.start === 1 && range.start < given.start)) return undefined
  // Another tool may take "she's" for one word.
  if (span.end - span.start === 2 && pronounOf(document.words[span.start]!.form) && cliticAfter(document, span.start))
    return describe({ start: span.start, end: span.start + 1 })
  const head = given.head ? spanOf(document, given.head).start : -1
  const phrase = describe(head >= span.start && head < span.end ? { ...span, head } : span)
  const { words, sentences, markup = [] } = document
  const sentence = sentences[phrase.sentence]!
  const from = span.start > sentence.start ? words[span.start - 1]!.end : range.start
  const to = span.end < sentence.end ? words[span.end]!.start : range.end
  const isCut = (markup[firstEndingAfter(markup, from)]?.start ?? Infinity) < to
  if (!isCut || phrase.kind === 'pronoun' || phrase.coordinated) return phrase
  const whole = nounPhraseOf(document, phrase.head, sentence)
  return describe({ start: Math.min(span.start, whole.start), end: Math.max(span.end, whole.end), head: phrase.head })
}

function entitiesOf(document: ParsedDocument, { entities }: Checked, { describer }: Analysis): ResolvedEntity[] {
  const describe = describer(document)
  const ids = new Set(entities.map(({ id }) => id))
  return entities.flatMap(({ id, name, members, mentions: givenMentions, ...attributes }, position) => {
    const keyOf = ({ start, end }: TextRange): string => `${start}-${end}`
    const phraseOf = (given: GivenMention): Phrase | undefined => {
      const phrase = wordsOf(document, given, describe)
      return phrase && { ...phrase, kind: given.kind ?? phrase.kind, possessive: given.possessive ?? undefined }
    }
    const phrases = new Map(givenMentions.map((given) => [keyOf(given), phraseOf(given)]))
    const mentions = givenMentions.flatMap((given): ResolvedMention[] => {
      const phrase = phrases.get(keyOf(given))
      if (!phrase) return []
      const nameSource = given.nameSource ? phrases.get(keyOf(given.nameSource)) : undefined
      const confidence = given.confidence ?? 1
      // The caller has moved the mention away from the name that was in doubt.
      const isMoved = given.nameSource && !nameSource
      const nameConfidence = isMoved ? 1 : (given.nameConfidence ?? confidence)
      return [{ ...phrase, confidence, nameConfidence, nameSource }]
    })
    let fresh = `e${position}`
    while (!id && ids.has(fresh)) fresh += '_'
    const group = members?.length && { splitAntecedents: members.map(String) }
    return mentions.length > 0
      ? [
          {
            ...attributes,
            ...(group || {}),
            id: id || fresh,
            name: name ?? null,
            mentions: mentions.sort(compareSpans),
          },
        ]
      : []
  })
}

/** The messages beside a result, if its turns are theirs. Any others are the caller's own data. */
function messagesOf({ messages }: StoredResult, { text, turns }: Checked): StoredResult['messages'] {
  if (!v.is(v.array(MESSAGE), messages) || messages.length !== turns?.length) return undefined
  const isSame = ({ start, end }: TextRange, index: number): boolean =>
    turnOf(messages[index]!).text === text.slice(start, end)
  return turns.every(isSame) ? messages : undefined
}

/** Parses the text of a stored result and places its mentions, which no engine then changes. */
export async function readStoredResult(
  analysis: Analysis,
  input: unknown,
  options: ResolveOptions,
): Promise<StoredDocument> {
  const version = checked(VERSIONED, input, 'bad-input', 'input').meta?.version ?? RESULT_VERSION
  if (version > RESULT_VERSION) {
    throw new AnaphoraError(
      'unsupported-version',
      `This result has version ${version}, and this release reads up to ${RESULT_VERSION}. Upgrade anaphora.`,
    )
  }
  const given = checked(RESULT, input, 'bad-input', 'input')
  checkLength(given.text.length, options)
  const offsets = given.meta?.offsets ?? options.offsets ?? 'utf16'
  const result = located(given, offsets)
  const document = await supervise(analysis.syntax.parse(await documentOf(result, analysis.syntax)), options)
  const entities = entitiesOf(document, result, analysis)
  const quotations = result.quotations
    ?.map(({ speaker, addressee, confidence, ...range }) => ({
      ...spanOf(document, range),
      speaker: speaker ?? null,
      addressee: addressee ?? null,
      confidence: confidence ?? 1,
    }))
    .sort(compareSpans)
  options.onProgress?.(1)
  const meta = {
    version: RESULT_VERSION,
    engine: given.meta?.engine ?? 'none',
    model: given.meta?.model ?? 'none',
    offsets,
  }
  return {
    document,
    entities,
    quotations,
    meta,
    turns: result.turns ?? undefined,
    messages: messagesOf(input as StoredResult, result),
  }
}
