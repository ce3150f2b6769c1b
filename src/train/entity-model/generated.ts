import { annotated } from '../../corpora/marked.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { hashString, mix } from '../../learn/hash.ts'
import { seededRandom } from '../../learn/random.ts'
import { DISCOURSE_TEXTS } from './discourse-texts.ts'
import { NAME_TEXTS } from './name-texts.ts'
import { Dice } from './vocabulary.ts'

/** A kind that is listed twice gets twice the texts. */
const KINDS = [...NAME_TEXTS, ...DISCOURSE_TEXTS]
const TEXTS_PER_KIND = 24

/** Gives a capital to the first word of each sentence, looking past the marks of mentions. */
const withCapitals = (marked: string): string =>
  marked.replace(/(?<=(?:^|[\t\n]|(?<!Inc|Corp|[JS]r)[.?] )"?(?:\{\S+ )*)\p{Ll}/gu, (letter) => letter.toUpperCase())

/**
 * Short made-up texts of the kinds that annotated corpora have too few of. Only the mentions that a text is about are
 * marked, and an unmarked phrase is none of their entities.
 */
export function generateTexts(seed: number, perKind = TEXTS_PER_KIND): AnnotatedDocument[] {
  const counts = new Map<string, number>()
  return KINDS.flatMap((kind) =>
    Array.from({ length: perKind }, () => {
      counts.set(kind.name, (counts.get(kind.name) ?? 0) + 1)
      const id = `${kind.name}-${counts.get(kind.name)}`
      // Each text has a seed of its own, so that adding a kind leaves the others' cached scores valid.
      const sentences = kind(new Dice(seededRandom(mix(hashString(id), seed))))
      const marked = sentences.map((sentence) => (sentence.endsWith('\n') ? sentence : `${sentence} `)).join('')
      return annotated(id, withCapitals(marked.trim()))
    }),
  )
}
