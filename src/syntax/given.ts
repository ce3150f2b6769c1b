import type { Document, ParsedDocument, ParsedWord, Word } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'
import { attributeQuotations } from '../text/speakers.ts'

const isParsed = (word: Word): boolean =>
  word.upos !== undefined && word.head !== undefined && word.deprel !== undefined

export function hasDependencies({ words }: Document): boolean {
  return words.every(isParsed)
}

/** With these, all parsed documents have one shape. A new shape makes V8 discard the optimised code of every stage. */
const EVERY_FIELD = {
  id: '',
  text: '',
  words: [],
  sentences: [],
  quotations: [],
  format: undefined,
  markup: undefined,
  spellings: undefined,
  structure: undefined,
}

/** Completes a document whose words have been given tags and heads. */
export function withWords(document: Document, words: readonly ParsedWord[]): ParsedDocument {
  const parsed = Object.assign({ ...EVERY_FIELD }, document, { words })
  return Object.assign(parsed, { quotations: attributeQuotations(parsed) })
}

/** Takes a corpus document's own tags and dependency trees in place of the parser's. */
export function withGivenSyntax(document: Document): ParsedDocument {
  if (!hasDependencies(document)) {
    const message = `document "${document.id}" has no dependency trees. Use its tokens only, and let the parser make them.`
    throw new AnaphoraError('no-syntax', message, { file: document.source?.file, line: document.source?.line })
  }
  return withWords(
    document,
    document.words.map((word) => (word.xpos ? word : { ...word, xpos: '_' }) as ParsedWord),
  )
}
