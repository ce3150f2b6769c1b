import type { SpokenSpan } from '../../corpora/litbank-quotations.ts'
import { contextOf, type DocumentContext } from '../../discourse/context.ts'
import { type Speech, speechesOf } from '../../discourse/speech.ts'
import { compareSpans, indexAt, NONE, type ParsedDocument, ROOT, sentenceIndex } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { Random } from '../../learn/random.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { type Cast, isHeOrShe } from '../../resolve/attribution.ts'

/** A document with its entities and the quotations that are speech. */
export interface Spoken extends AnnotatedDocument<ParsedDocument> {
  readonly quotations: readonly SpokenSpan[]
}

export interface Example extends Cast {
  readonly context: DocumentContext
  readonly speeches: readonly Speech[]
  /** For each speech the right entity, or `NONE` if the key does not tell. The addressee is that of its first "you". */
  readonly speaker: readonly number[]
  readonly addressee: readonly number[]
}

export function exampleOf({ document, entities, quotations }: Spoken, describer: Describer): Example {
  const describe = describer(document)
  const mentions = entities
    .flatMap(({ mentions }, entity) => mentions.map(({ start, end }) => ({ start, end, entity })))
    .sort(compareSpans)
  const phrases = mentions.map(({ start, end }) => describe({ start, end }))
  const entityOf = mentions.map(({ entity }) => entity)
  const context = contextOf(document)
  const speeches = speechesOf(context, phrases, quotations)
  const addressee = speeches.map(({ mentions: { start, end } }) => {
    const you = phrases.slice(start, end).findIndex(({ person, kind }) => person === 2 && kind === 'pronoun')
    return you < 0 ? NONE : entityOf[start + you]!
  })
  return { context, phrases, entityOf, speeches, speaker: quotations.map(({ speaker }) => speaker), addressee }
}

/** About how often an engine gives a narrated "he" or "she" to another entity, and to none. */
const MISLINKED = 0.14
const UNLINKED = 0.03

/** The key's entities are all right, and a model that has seen only those would never doubt an engine's. */
export function withMistakes(example: Example, random: Random): Example {
  const { phrases, speeches } = example
  const entityOf = phrases.map((phrase, mention) => {
    const [own, roll] = [example.entityOf[mention]!, random()]
    if (!isHeOrShe(phrase) || indexAt(speeches, phrase.head) !== NONE || roll > MISLINKED + UNLINKED) return own
    if (roll < UNLINKED) return phrases.length + mention
    const other = phrases.findLastIndex(
      ({ gender }, at) => at < mention && gender === phrase.gender && example.entityOf[at] !== own,
    )
    return example.entityOf[other] ?? own
  })
  return { ...example, entityOf }
}

/** The chance of a break between two sentences that are not speech. */
const BREAK_IN_NARRATION = 0.25

/**
 * LitBank has lost its paragraphs, on which turn-taking rests. This draws likely ones from the speakers, as fiction is
 * set: a new speaker opens a paragraph, and a sentence about a speaker may share one with that speaker's words.
 */
export function withParagraphs(spoken: Spoken, random: Random): Spoken {
  const { document, entities, quotations } = spoken
  const { words, sentences } = document
  const sentenceOf = sentenceIndex(document)
  const voices: number[][] = sentences.map(() => [])
  for (const { start, end, speaker } of quotations)
    for (let at = sentenceOf[start]!; at <= sentenceOf[end - 1]!; at++) voices[at]!.push(speaker)
  const actors = new Map<number, number>()
  entities.forEach(({ mentions }, entity) => {
    for (const { start, end } of mentions.filter(({ start, end }) => end - start < 5)) {
      const isSubject = words
        .slice(start, end)
        .some(({ deprel, head }) => /^nsubj/.test(deprel) && words[head]!.head === ROOT)
      if (isSubject) actors.set(sentenceOf[start]!, entity)
    }
  })
  let paragraph = 0
  let voice: number | undefined
  const divided = sentences.map((sentence, at) => {
    const [own, next] = [voices[at]![0], voices[at + 1]?.[0]]
    const wasSpeech = !!voices[at - 1]?.length
    const quotation = indexAt(quotations, sentence.start)
    const isJoined =
      (quotation !== NONE && quotations[quotation]!.start < sentence.start) ||
      /^\p{Ll}/u.test(words[sentence.start]!.form) ||
      (wasSpeech &&
        /^[!?—-]/.test(words[sentence.start - 2]!.form) &&
        words.slice(sentence.start, sentence.start + 4).some(({ form }) => /^(?:said|asked|cried)$/.test(form)))
    let chance = BREAK_IN_NARRATION
    if (isJoined || at === 0) chance = 0
    else if (own !== undefined && voice !== undefined) chance = own === voice ? (wasSpeech ? 0.02 : 0.12) : 1
    else if (own !== undefined) chance = actors.get(at - 1) === own ? 0.55 : 0.95
    else if (voice !== undefined) chance = next === voice ? 0.25 : actors.get(at) === voice ? 0.55 : 0.9
    // Speech that runs on has no closing mark.
    if (
      own !== undefined &&
      wasSpeech &&
      !isJoined &&
      /^[.!?]/.test(words[sentence.start - 1]!.form) &&
      quotation !== NONE &&
      quotations[quotation - 1]?.end === sentence.start
    )
      chance = 1
    if (random() < chance) [paragraph, voice] = [paragraph + 1, undefined]
    voice = voices[at]!.at(-1) ?? voice
    return { ...sentence, paragraph }
  })
  return { ...spoken, document: { ...document, sentences: divided } }
}
