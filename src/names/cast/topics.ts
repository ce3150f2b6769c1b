import { foldName } from '../../discourse/name-words.ts'
import type { ParsedDocument } from '../../document/document.ts'
import { addTo, ranked, sumOf } from './tally.ts'

const MOST_TOPICS = 40
/** No topic counts as commoner than one document in so many, since every chapter of a book has its main characters. */
const LEAST_RARITY = 10

/** The nouns that a document uses most, names first among equals. */
export function topicsOf({ words }: ParsedDocument): string[] {
  const counts = new Map<string, number>()
  for (const { form, lemma = form, upos } of words)
    if (form.length > 2 && (upos === 'NOUN' || upos === 'PROPN'))
      addTo(counts, foldName(lemma), upos === 'PROPN' ? 1.5 : 1)
  return ranked(counts).slice(0, MOST_TOPICS)
}

/** Makes a function that gives the cosine of two documents' topics, the rare ones weighing most. */
export function likenessOf(
  documents: readonly (readonly string[])[],
): (a: number, b: number, ignored: readonly string[]) => number {
  const uses = new Map<string, number>()
  for (const topics of documents) for (const topic of topics) addTo(uses, topic)
  const weightOf = (topic: string): number => Math.log(Math.max(documents.length / uses.get(topic)!, LEAST_RARITY)) ** 2
  const norms = documents.map((topics) => Math.sqrt(sumOf(topics, weightOf)))
  return (a, b, ignored) => {
    const shared = documents[a]!.filter((topic) => documents[b]!.includes(topic) && !ignored.includes(topic))
    return shared.length === 0 ? 0 : sumOf(shared, weightOf) / (norms[a]! * norms[b]!)
  }
}
