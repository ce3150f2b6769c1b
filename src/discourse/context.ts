import { NONE, type ParsedDocument, sentenceIndex } from '../document/document.ts'
import { hashString } from '../learn/hash.ts'
import { type DependencyTree, dependencyTree } from '../syntax/dependency-tree.ts'

/** Where each word of a document stands: in which sentence, turn and quotation, and in what place in the tree. */
export interface DocumentContext {
  readonly document: ParsedDocument
  readonly sentenceOf: Int32Array
  /** For each sentence, how often the speaker has changed before it. */
  readonly turnOf: Int32Array
  /** For each turn, who speaks it. */
  readonly speakers: readonly (string | undefined)[]
  /** For each word its quotation, or `NONE`. */
  readonly quotationOf: Int32Array
  /** For each word its subject, or `NONE`. */
  readonly subjectOf: Int32Array
  /** For each word the `hashOf` its lower case. */
  readonly hashes: Int32Array
  readonly tree: DependencyTree
}

/** A word as a small integer, which is quick to compare and to combine into a feature. 0 stands for none. */
export const hashOf = (text: string | undefined): number => (text === undefined ? 0 : hashString(text) >> 2)

const contexts = new WeakMap<ParsedDocument, DocumentContext>()

export function contextOf(document: ParsedDocument): DocumentContext {
  if (!contexts.has(document)) contexts.set(document, findContext(document))
  return contexts.get(document)!
}

function findContext(document: ParsedDocument): DocumentContext {
  const { words, sentences, quotations } = document
  const perWord = (): Int32Array => new Int32Array(words.length).fill(NONE)
  const [quotationOf, subjectOf, hashes] = [perWord(), perWord(), perWord()]
  quotations.forEach(({ start, end }, quotation) => {
    quotationOf.fill(quotation, start, end)
  })
  words.forEach(({ form, head, deprel }, word) => {
    hashes[word] = hashOf(form.toLowerCase())
    if (head >= 0 && deprel.startsWith('nsubj')) subjectOf[head] = word
  })
  const turnOf = new Int32Array(sentences.length)
  for (let sentence = 1; sentence < sentences.length; sentence++) {
    turnOf[sentence] = turnOf[sentence - 1]! + Number(sentences[sentence]!.speaker !== sentences[sentence - 1]!.speaker)
  }
  const speakers = sentences.filter((_, at) => turnOf[at] !== turnOf[at - 1]).map(({ speaker }) => speaker)
  return {
    document,
    sentenceOf: sentenceIndex(document),
    turnOf,
    speakers,
    quotationOf,
    subjectOf,
    hashes,
    tree: dependencyTree(document),
  }
}
