import { type ParsedDocument, ROOT, type Span } from '../document/document.ts'
import { type AnnotatedDocument, ENTITY_TYPES, type EntityType } from '../document/entity.ts'
import { bestClass, sparseClassifier, weightsFromModel, weightsToArrays } from '../learn/classifier.ts'
import { FeatureList, hashString } from '../learn/hash.ts'
import { expectModel, type LoadedModel, type ModelFile, type Provenance } from '../learn/model-file.ts'
import { Perceptron } from '../learn/perceptron.ts'
import { seededRandom, shuffled } from '../learn/random.ts'
import type { SparseWeights } from '../learn/sparse-weights.ts'
import { dependencyTree, headOfSpan } from '../syntax/dependency-tree.ts'
import type { Lexicon } from '../syntax/lexicon.ts'
import { titleGender } from './people.ts'

const KIND = 'types'
const VERSION = 1
const EPOCHS = 8

/** Guesses what sort of thing a name or description refers to. */
export type TypeClassifier = (document: ParsedDocument, mention: Span, head: number) => EntityType

const features = new FeatureList(32)

function describe(lexicon: Lexicon, document: ParsedDocument, mention: Span, head: number): FeatureList {
  const { words } = document
  const tree = dependencyTree(document)
  const word = words[head]!
  const lower = (position: number | undefined): string =>
    position === undefined ? '' : (words[position]?.form.toLowerCase() ?? '')
  const hashAt = (position: number | undefined): number => hashString(lower(position))
  const form = lower(head)
  const tag = hashString(word.upos)
  const nameEnd = tree.childrenOf(head).findLast((child) => child < mention.end && words[child]!.deprel === 'flat')
  const before = head > mention.start ? head - 1 : undefined
  const nounClass = lexicon.nounClassOf(form)
  const isFirstName = Number(lexicon.femaleShareOf(form) !== undefined)
  const isTitled = Number(titleGender(form) !== undefined || titleGender(lower(before)) !== undefined)
  const marker = hashAt(tree.childOf(head, 'case'))
  const determiner = hashAt(tree.childOf(head, 'det'))
  const relation = hashString(word.deprel)
  const governor = word.head === ROOT ? undefined : words[word.head]!
  const appositive =
    word.deprel === 'appos' || word.deprel === 'conj'
      ? word.head
      : (tree.childOf(head, 'appos') ?? tree.childOf(head, 'nmod:desc'))
  const shape = /\d/.test(form)
    ? 3 + Math.min(form.length, 5)
    : word.form === form
      ? 0
      : word.form === form.toUpperCase()
        ? 1
        : 2
  features.clear()
  features.add(tag, shape)
  features.add(hashString(word.lemma?.toLowerCase() ?? form))
  features.add(hashString(form), tag)
  features.add(nounClass)
  features.add(nounClass, tag, isFirstName)
  features.add(nounClass, hashString(form.slice(-3)))
  features.add(nounClass, marker)
  features.add(hashString(form.slice(-2)), tag)
  features.add(hashString(form.slice(-4)))
  features.add(tag, isFirstName, Number(nameEnd !== undefined), isTitled)
  features.add(tag, marker, isFirstName)
  features.add(tag, determiner, hashString(word.xpos))
  features.add(tag, relation, Number(lexicon.has(form)))
  features.add(relation, marker, hashString(governor?.lemma ?? ''))
  features.add(hashAt(before))
  features.add(
    tag,
    before === undefined ? -1 : lexicon.nounClassOf(lower(before)),
    Number(lexicon.femaleShareOf(lower(before)) !== undefined),
  )
  features.add(hashAt(nameEnd))
  features.add(tag, lexicon.nounClassOf(lower(appositive)), Number(word.deprel === 'conj'))
  features.add(tag, Number(nounClass === 0), lexicon.nounClassOf(lower(tree.childOf(head, 'nmod'))))
  return features
}

export function typeClassifier(weights: SparseWeights, lexicon: Lexicon): TypeClassifier {
  const classifier = sparseClassifier(weights, ENTITY_TYPES.length)
  return (document, mention, head) =>
    ENTITY_TYPES[bestClass(classifier.score(describe(lexicon, document, mention, head)))]!
}

/** Learns from the names and descriptions of the entities that have one of GUM's types. */
export function trainTypes(
  documents: readonly AnnotatedDocument<ParsedDocument>[],
  lexicon: Lexicon,
  seed: number,
): SparseWeights {
  const examples = documents.flatMap(({ document, entities }) =>
    entities.flatMap(({ type, mentions }) => {
      const label = (ENTITY_TYPES as readonly (string | undefined)[]).indexOf(type)
      return mentions
        .filter(({ start, end }) => label >= 0 && end > start)
        .map((mention) => ({ document, mention, label, head: headOfSpan(document.words, mention) }))
        .filter(({ head }) => document.words[head]!.upos !== 'PRON')
    }),
  )
  const random = seededRandom(seed)
  const learner = new Perceptron({ classCount: ENTITY_TYPES.length, margin: 10, dropout: 0.25, random })
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { document, mention, head, label } of shuffled(examples, random))
      learner.teach(describe(lexicon, document, mention, head), label)
  }
  return learner.averaged(0.5)
}

export function typesToModel(weights: SparseWeights, provenance: Provenance): ModelFile {
  return { kind: KIND, version: VERSION, provenance, parameters: {}, arrays: weightsToArrays(KIND, weights) }
}

export function typesFromModel(model: LoadedModel): SparseWeights {
  return weightsFromModel(expectModel(model, KIND, VERSION), KIND)
}
