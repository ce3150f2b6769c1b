import { type ParsedDocument, ROOT, type Span, type Word } from '../document/document.ts'

/** A document's dependency trees, indexed for walking downwards. */
export interface DependencyTree {
  /** A word's dependents, in order. */
  childrenOf(word: number): readonly number[]
  /** The first dependent that has the given relation. */
  childOf(word: number, relation: string): number | undefined
  /** From the first to the last word that a word dominates, itself included. */
  extentOf(word: number): Span
}

const NO_CHILDREN: readonly number[] = []
const trees = new WeakMap<ParsedDocument['words'], DependencyTree>()

/** A relation without its subtype: `nmod` for `nmod:poss`. */
export function baseRelation(relation: string): string {
  const colon = relation.indexOf(':')
  return colon < 0 ? relation : relation.slice(0, colon)
}

export function dependencyTree({ words }: Pick<ParsedDocument, 'words'>): DependencyTree {
  return trees.get(words) ?? trees.set(words, indexTree(words)).get(words)!
}

function indexTree(words: ParsedDocument['words']): DependencyTree {
  const children = new Array<number[] | undefined>(words.length).fill(undefined)
  const topDown: number[] = []
  words.forEach(({ head }, word) => {
    if (head === ROOT) topDown.push(word)
    else if (children[head]) children[head].push(word)
    else children[head] = [word]
  })
  for (const word of topDown) for (const child of children[word] ?? NO_CHILDREN) topDown.push(child)
  const first = new Int32Array(words.length).map((_, word) => word)
  const last = first.slice()
  for (const word of topDown.reverse()) {
    const { head } = words[word]!
    if (head === ROOT) continue
    first[head] = Math.min(first[head]!, first[word]!)
    last[head] = Math.max(last[head]!, last[word]!)
  }
  return {
    childrenOf: (word) => children[word] ?? NO_CHILDREN,
    childOf(word, relation) {
      const own = children[word] ?? NO_CHILDREN
      for (let at = 0; at < own.length; at++) if (words[own[at]!]!.deprel === relation) return own[at]
      return undefined
    },
    extentOf: (word) => ({ start: first[word]!, end: last[word]! + 1 }),
  }
}

type PartedSpan = Span & { readonly parts?: readonly Span[] | undefined }

function isInside({ start, end, parts }: PartedSpan, word: number): boolean {
  if (!parts) return word >= start && word < end
  for (const part of parts) if (word >= part.start && word < part.end) return true
  return false
}

/**
 * The word of a span that is highest in the tree, punctuation aside; the first of several that are equally high.
 * `parts` restricts a discontinuous span to its own words.
 */
export function headOfSpan(words: readonly Word[], span: PartedSpan): number {
  let best = span.start
  let bestDepth = Infinity
  for (let word = span.start; word < span.end; word++) {
    if (!isInside(span, word) || isInside(span, words[word]!.head ?? ROOT)) continue
    let depth = words[word]!.upos === 'PUNCT' ? words.length : 0
    // The count of steps is bounded, since a file's heads may form a cycle.
    for (let above = word, steps = 0; above !== ROOT && steps < 1000; above = words[above]!.head ?? ROOT, steps++)
      depth++
    if (depth >= bestDepth) continue
    best = word
    bestDepth = depth
  }
  return best
}
