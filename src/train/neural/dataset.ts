import type { Document, ParsedDocument, Word } from '../../document/document.ts'
import type { AnnotatedDocument, Entity, Mention } from '../../document/entity.ts'
import type { Vocabulary } from '../../engines/neural/pieces.ts'
import type { Convention } from '../../engines/neural/profile.ts'
import type { Random } from '../../learn/random.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Describer, Phrase } from '../../mentions/phrase.ts'
import type { Scheme } from '../../resolve/engine.ts'
import { headOfSpan } from '../../syntax/dependency-tree.ts'
import { hasDependencies } from '../../syntax/given.ts'
import {
  type Annotation,
  fullAnnotation,
  markedAnnotation,
  predictedAnnotation,
  pronounAnnotation,
} from './annotations.ts'
import { type Example, makeExample, type Possessives } from './examples.ts'
import { type Labels, labelledExample } from './labels.ts'
import { type FirstNames, inLowerCase, swappedPossessives, withGendersSwapped, withoutSpeakers } from './variation.ts'

const LOWER_CASE_CHANCE = 0.2

/** How a document is annotated: in one of the network's conventions, for one pronoun or several, or as a synthetic text is. */
export type Coverage = Convention | 'one-pronoun' | 'pronouns' | 'synthetic'

/** A parsed text with what one or more corpora say of it. */
export interface Source {
  readonly document: ParsedDocument
  readonly keys: { readonly coverage: Coverage; readonly entities: readonly Entity[] }[]
  readonly hasTrueHeads: boolean
  readonly possessives: Possessives
  /** The mentions that a network finds in it. */
  readonly found?: readonly Mention[] | undefined
}

const COVERAGES: Readonly<Record<string, Coverage>> = {
  gum: 'gum',
  ontogum: 'ontonotes',
  litbank: 'litbank',
  gap: 'one-pronoun',
  tne: 'base-phrases',
  winogrande: 'one-pronoun',
  canard: 'one-pronoun',
  marked: 'pronouns',
  tale: 'ontonotes',
  biomedical: 'base-phrases',
}

/** The public corpora are known by their files; any other is taken to follow `scheme`. */
export function coverageOf({ document: { source, genre } }: AnnotatedDocument, scheme: Scheme): Coverage {
  return COVERAGES[source?.dialect ?? ''] ?? COVERAGES[source?.format ?? ''] ?? COVERAGES[genre ?? ''] ?? scheme
}

/** What a corpus's own tags say of each "her". */
export function taggedPossessives({ words }: Document): Possessives {
  const isTagged = ({ form, xpos }: Word): boolean => /^her$/i.test(form) && /^PRP\$?$/.test(xpos ?? '')
  return new Map(words.flatMap((word, at) => (isTagged(word) ? [[at, word.xpos === 'PRP$']] : [])))
}

/** The key's entities, with heads from the corpus's own trees where it has them. */
export function withTrueHeads({ document, entities }: AnnotatedDocument): readonly Entity[] {
  if (!hasDependencies(document)) return entities
  return entities.map((entity) => ({
    ...entity,
    mentions: entity.mentions.map((mention) => ({ head: headOfSpan(document.words, mention), ...mention })),
  }))
}

function annotationsOf({ document, keys, found }: Source, describer: Describer): Annotation[] {
  const describe = describer(document)
  const annotations: Annotation[] = []
  for (const { coverage, entities } of keys) {
    if (coverage === 'one-pronoun') annotations.push(pronounAnnotation(document, entities, describe))
    else if (coverage === 'pronouns') annotations.push(markedAnnotation(document, entities, describe, found))
    else if (coverage === 'synthetic') {
      const unmarked = findMentions(document).map(describe)
      annotations.push({ ...fullAnnotation(entities, 'gum', describe, unmarked), spans: undefined })
    } else if (entities.some(({ mentions }) => mentions.length === 1) && coverage !== 'ontonotes') {
      annotations.push(fullAnnotation(entities, coverage, describe))
    } else {
      const singletons = annotations[0]?.phrases ?? findMentions(document).map(describe)
      annotations.push(fullAnnotation(entities, coverage, describe, singletons))
    }
  }
  return annotations
}

export interface ExampleTools {
  readonly describer: Describer
  readonly vocabulary: Vocabulary
  readonly names: FirstNames
  readonly random: Random
  readonly parse: (document: Document) => ParsedDocument
}

export function plainExample(source: Source, { describer, vocabulary }: ExampleTools): Example {
  const { document, hasTrueHeads, possessives } = source
  return makeExample(document, annotationsOf(source, describer), vocabulary, hasTrueHeads, possessives)
}

/** The document's first annotation over the given mentions, in place of the key's. */
export function predictedExample(source: Source, phrases: readonly Phrase[], tools: ExampleTools): Example {
  const { document, possessives } = source
  const [first, ...others] = annotationsOf(source, tools.describer)
  return makeExample(document, [predictedAnnotation(first!, phrases), ...others], tools.vocabulary, false, possessives)
}

/** The document with other people in it, and sometimes without its speakers or its capitals. */
function disguised(original: ParsedDocument, { describer, names, random }: ExampleTools): ParsedDocument {
  let document: ParsedDocument = withGendersSwapped(original, describer, names, random)
  if (random() < 0.5) document = withoutSpeakers(document)
  return random() < LOWER_CASE_CHANCE ? inLowerCase(document, random) : document
}

export function swappedExample(source: Source, tools: ExampleTools): Example {
  const document = disguised(source.document, tools)
  // The parser has learnt from the treebanks, and would make too few mistakes. Their old tags give each "her" away.
  if (source.hasTrueHeads) return plainExample({ ...source, document, possessives: new Map() }, tools)
  const possessives = swappedPossessives(source.document)
  return plainExample({ ...source, document: tools.parse(document), possessives }, tools)
}

/** A teacher's labels on a text with other people in it. A student would otherwise take up the texts' stereotypes. */
export function swappedLesson(
  document: ParsedDocument,
  labels: Labels,
  schemes: Scheme[],
  tools: ExampleTools,
): Example {
  const possessives = swappedPossessives(document)
  const mentions = labels.mentions.map((mention) => ({ ...mention, possessive: possessives.get(mention.head) }))
  return labelledExample(tools.parse(disguised(document, tools)), { ...labels, mentions }, schemes, tools)
}

/** Copies of a document for training: as it is, without its speakers, and with other people in it. */
export function variedExamples(source: Source, tools: ExampleTools): Example[] {
  const original = plainExample(source, tools)
  const swapped = swappedExample(source, tools)
  if (source.document.sentences.every(({ speaker }) => speaker === undefined)) return [original, swapped]
  return [original, plainExample({ ...source, document: withoutSpeakers(source.document) }, tools), swapped]
}
