import { type Document, type ParsedWord, type Quotation, type Span, sentenceIndex } from '../document/document.ts'
import { extended } from '../document/extended.ts'
import { findQuotations } from './quotations.ts'

const SPEECH_VERB =
  /^(?:sa(?:id|ys?|ying)|t(?:old|ells?|elling)|wr(?:ote|ites?)|thought|thinks|began|spoke|went|cr(?:ied|ies)|repl(?:ied|ies)|(?:ask|answer|add|warn|explain|shout|whisper|mutter|murmur|exclaim|remark|insist|call|repeat|return|demand|suggest|comment|claim|recall|respond|scream|yell|sigh|laugh|interrupt|protest|report|tweet|maintain|assert|affirm|retort|rejoin)(?:ed|s|ing)?|(?:stat|not|continu|declar|observ|argu|announc|agre|inquir|enquir|conclud|promis|resum)(?:ed|es|ing)|(?:admit|snap|sob)(?:s|ted|ped|bed))$/i
/** How far from its quotation, in words, a reporting verb is looked for. */
const REACH = 25

export function isSpeechVerb({ form, upos }: ParsedWord): boolean {
  return upos === 'VERB' && SPEECH_VERB.test(form)
}

const isNominal = ({ upos }: ParsedWord): boolean => upos === 'PROPN' || upos === 'PRON' || upos === 'NOUN'

/** Who does the reporting at `verb`, among the unquoted words of `stretch`. */
function reporterOf(words: readonly ParsedWord[], verb: number, stretch: Span): number | undefined {
  const dependent = (head: number, relation: string): number | undefined => {
    for (let word = stretch.start; word < stretch.end; word++) {
      if (words[word]!.head === head && words[word]!.deprel === relation && isNominal(words[word]!)) return word
    }
    return undefined
  }
  const { head, deprel } = words[verb]!
  const shared = /^(?:conj|advcl|xcomp)$/.test(deprel) ? dependent(head, 'nsubj') : undefined
  // In `"Wait," said Marco` a parser often takes the speaker for an object.
  return dependent(verb, 'nsubj') ?? (verb - stretch.start < 2 ? dependent(verb, 'obj') : undefined) ?? shared
}

function reporterIn(words: readonly ParsedWord[], stretch: Span, backwards: boolean): number | undefined {
  for (let step = 0; step < stretch.end - stretch.start; step++) {
    const verb = backwards ? stretch.end - 1 - step : stretch.start + step
    const reporter = isSpeechVerb(words[verb]!) ? reporterOf(words, verb, stretch) : undefined
    if (reporter !== undefined) return reporter
  }
  return undefined
}

/**
 * Finds the quotations and who speaks each: the subject of a reporting verb in the same sentence; else the speaker of
 * another quotation in the paragraph, or of speech that runs on; else, in a dialogue, the last speaker but one.
 */
export function attributeQuotations(document: Document & { readonly words: readonly ParsedWord[] }): Quotation[] {
  const words: readonly ParsedWord[] = document.words
  const spans = findQuotations(document)
  const sentenceOf = spans.length > 0 ? sentenceIndex(document) : []
  const sentenceAt = (word: number): Document['sentences'][number] => document.sentences[sentenceOf[word]!]!
  const paragraphs = spans.map(({ start }) => sentenceAt(start).paragraph)
  const isUtterance = ({ start, end }: Span): boolean =>
    end - start > 6 || /^[.,!?—…-]/.test(words[end - 2]?.form ?? '')

  const speakers = spans.map(({ start, end }, index) => {
    const after = {
      start: end,
      end: Math.min(sentenceAt(end - 1).end, spans[index + 1]?.start ?? Infinity, end + REACH),
    }
    const introduced = start > 0 && words[start - 1]!.form === ':'
    const lead = sentenceAt(introduced ? start - 1 : start).start
    const before = { start: Math.max(lead, spans[index - 1]?.end ?? 0, start - REACH), end: start }
    return reporterIn(words, after, false) ?? reporterIn(words, before, true)
  })
  const inherit = (index: number, from: number): void => {
    if (isUtterance(spans[index]!)) speakers[index] ??= speakers[from]
  }
  for (let index = spans.length - 2; index >= 0; index--) {
    const continuesEarlier = paragraphs[index - 1] === paragraphs[index] && speakers[index - 1] !== undefined
    if (paragraphs[index + 1] === paragraphs[index] && !continuesEarlier) inherit(index, index + 1)
  }
  const lastInParagraph = new Map<number, number>()
  paragraphs.forEach((paragraph, index) => {
    const previous = lastInParagraph.get(paragraph - 1)
    const runsOn = previous !== undefined && !/^(?:["”»'’]|'')$/.test(words[spans[previous]!.end - 1]!.form)
    const alternate = previous === undefined ? undefined : lastInParagraph.get(paragraph - 2)
    const source = lastInParagraph.get(paragraph) ?? (runsOn ? previous : alternate)
    if (source !== undefined) inherit(index, source)
    lastInParagraph.set(paragraph, index)
  })
  return spans.map((span, index) =>
    speakers[index] === undefined ? span : extended(span, { speaker: speakers[index] }),
  )
}
