import { firstEndingAfter, type ParsedDocument, type Span, spanOf } from '../document/document.ts'
import { pronounOf } from '../mentions/pronouns.ts'

/** A mention that the source itself ties to one of its speakers. */
export interface SpeakerMention extends Span {
  readonly speaker: string
}

const GREETING = /^(?:hi|hello|hey|dear|thanks|morning)$/i

/** In a text with labels: each label, each speaker's unquoted "I", and "you" and "Hi Omar," where the source names the addressee. */
export function speakerMentions(document: ParsedDocument): SpeakerMention[] {
  const { words, sentences, quotations, structure } = document
  if (!structure?.labels.length) return []
  const labels = structure.labels
    .map(({ speaker, ...range }) => ({ ...spanOf(document, range), speaker }))
    .filter(({ start, end }) => end > start)
  const isIn = (spans: readonly Span[], word: number): boolean =>
    (spans[firstEndingAfter(spans, word)]?.start ?? Infinity) <= word
  const pronouns = sentences.flatMap(({ start, end, speaker, addressee }) =>
    words.slice(start, end).flatMap(({ form, upos }, offset) => {
      const word = start + offset
      const family = pronounOf(form, upos)?.family
      const isSeveral = form === 'yourselves' || /^(?:all|both|two|guys)$/.test(words[word + 1]?.form ?? '')
      const isGreeted =
        form === addressee?.split(' ')[0] && GREETING.test(words[word - 1]?.form ?? '') && words[word + 1]?.form === ','
      const meant = family === 'i' ? speaker : isGreeted || (family === 'you' && !isSeveral) ? addressee : undefined
      return meant === undefined || isIn(quotations, word) || isIn(labels, word)
        ? []
        : [{ start: word, end: word + 1, speaker: meant }]
    }),
  )
  return [...labels, ...pronouns]
}
