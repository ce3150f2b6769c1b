import type { AnnotatedDocument } from '../../../document/entity.ts'
import { documentOfTrees } from '../../../syntax/testing/bracketed.ts'
import { type Example, keyOf } from '../../../train/bayes/example.ts'
import { evidenceOf } from '../evidence.ts'
import { type BayesSettings, DEFAULT_SETTINGS } from '../settings.ts'
import { nounPhrasesOfTrees } from '../tree-phrases.ts'

/** A document with a sentence for each phrase, such as "the old dog:1". Phrases with the same number corefer. */
export function annotatedOf(phrases: readonly string[], id = 'phrases'): AnnotatedDocument {
  const parts = phrases.map((phrase) => phrase.split(':'))
  const leaf = (word: string): string => `(${/^(?:a|the)$/.test(word) ? 'DT' : 'NN'} ${word})`
  const document = documentOfTrees(...parts.map(([text]) => `(NP ${text!.split(' ').map(leaf).join(' ')})`))
  const labels = [...new Set(parts.flatMap(([, label]) => label ?? []))]
  const entities = labels.map((label) => ({
    id: label,
    mentions: document.sentences
      .filter((_, place) => parts[place]![1] === label)
      .map(({ start, end }) => ({ start, end })),
  }))
  return { document: { ...document, id }, entities }
}

export function exampleOfPhrases(texts: readonly string[], settings: BayesSettings = DEFAULT_SETTINGS): Example {
  const annotated = annotatedOf(texts)
  const phrases = nounPhrasesOfTrees(annotated.document)
  return { ...keyOf(annotated, phrases, 'exact'), evidence: evidenceOf(phrases, { ...settings, wordCount: 0 }) }
}

/** A story in which "the" refers back and "a" does not, so that equal heads alone mislead. */
export function story(number: number): string[] {
  const [one, other] = [`dog${number}`, `cat${number}`]
  return [
    `a red ${one}:1`,
    `a red ${other}:2`,
    `the ${one}:1`,
    `a ${other}`,
    `a tree`,
    `the red ${other}:2`,
    `a ${one}`,
  ]
}
