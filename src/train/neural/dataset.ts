import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument, Entity } from '../../document/entity.ts'
import type { Vocabulary } from '../../engines/neural/pieces.ts'
import type { Convention } from '../../engines/neural/profile.ts'
import type { Random } from '../../learn/random.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Describer } from '../../mentions/phrase.ts'
import type { Scheme } from '../../resolve/engine.ts'
import { headOfSpan } from '../../syntax/dependency-tree.ts'
import { hasDependencies } from '../../syntax/given.ts'
import { type Annotation, fullAnnotation, pronounAnnotation } from './annotations.ts'
import { type Example, makeExample } from './examples.ts'
import { type FirstNames, inLowerCase, withGendersSwapped, withoutSpeakers } from './variation.ts'

const LOWER_CASE_CHANCE = 0.2

/** How a document is annotated: in one of the network's conventions, for a single pronoun, or as a drill is. */
export type Coverage = Convention | 'one-pronoun' | 'drill'

/** A parsed text with what one or more corpora say of it. */
export interface Source {
  readonly document: ParsedDocument
  readonly keys: { readonly coverage: Coverage; readonly entities: readonly Entity[] }[]
  readonly hasTrueHeads: boolean
}

const COVERAGES: Readonly<Record<string, Coverage>> = {
  gum: 'gum',
  ontogum: 'ontonotes',
  litbank: 'litbank',
  gap: 'one-pronoun',
  tne: 'base-phrases',
}

/** The public corpora are known by their files; any other is taken to follow `scheme`. */
export function coverageOf({ document: { source } }: AnnotatedDocument, scheme: Scheme): Coverage {
  return COVERAGES[source?.dialect ?? ''] ?? COVERAGES[source?.format ?? ''] ?? scheme
}

/** The key's entities, with heads from the corpus's own trees where it has them. */
export function withTrueHeads({ document, entities }: AnnotatedDocument): readonly Entity[] {
  if (!hasDependencies(document)) return entities
  return entities.map((entity) => ({
    ...entity,
    mentions: entity.mentions.map((mention) => ({ head: headOfSpan(document.words, mention), ...mention })),
  }))
}

function annotationsOf(document: ParsedDocument, keys: Source['keys'], describer: Describer): Annotation[] {
  const describe = describer(document)
  const annotations: Annotation[] = []
  for (const { coverage, entities } of keys) {
    if (coverage === 'one-pronoun') annotations.push(pronounAnnotation(document, entities, describe))
    else if (coverage === 'drill') {
      const unmarked = findMentions(document).map(describe)
      annotations.push({ ...fullAnnotation(entities, 'gum', describe, unmarked), isComplete: false })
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
}

export function plainExample(
  { document, keys, hasTrueHeads }: Source,
  { describer, vocabulary }: ExampleTools,
): Example {
  return makeExample(document, annotationsOf(document, keys, describer), vocabulary, hasTrueHeads)
}

/** Copies of a document for training: as it is, without its speakers, and with other people in it. */
export function variedExamples(source: Source, tools: ExampleTools): Example[] {
  const { describer, names, random } = tools
  const original = plainExample(source, tools)
  const copy = (document: ParsedDocument): Example => plainExample({ ...source, document }, tools)
  const hasSpeakers = source.document.sentences.some(({ speaker }) => speaker !== undefined)
  let swapped: ParsedDocument = withGendersSwapped(source.document, describer, names, random)
  if (random() < 0.5) swapped = withoutSpeakers(swapped)
  if (random() < LOWER_CASE_CHANCE) swapped = inLowerCase(swapped, random)
  return [original, hasSpeakers ? copy(withoutSpeakers(source.document)) : original, copy(swapped)]
}
