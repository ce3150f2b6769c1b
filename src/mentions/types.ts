import { type ParsedDocument, ROOT, type Span } from '../document/document.ts'
import { type AnnotatedDocument, ENTITY_TYPES, type EntityType } from '../document/entity.ts'
import { wordCache } from '../document/word-cache.ts'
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

/** What a word's spelling tells of its type. */
interface Spelling {
  readonly lower: string
  readonly hash: number
  /** Of its last two, three and four letters. */
  readonly suffixes: readonly [number, number, number]
  readonly shape: number
  readonly nounClass: number
  readonly isFirstName: number
  readonly isTitle: boolean
  readonly isListed: number
}

type SpellingReader = (form: string) => Spelling

const spellingReader = (lexicon: Lexicon): SpellingReader =>
  wordCache((form) => {
    const lower = form.toLowerCase()
    const suffix = (length: number): number => hashString(lower, Math.max(0, lower.length - length))
    const casing = form === lower ? 0 : form === lower.toUpperCase() ? 1 : 2
    return {
      lower,
      hash: hashString(lower),
      suffixes: [suffix(2), suffix(3), suffix(4)],
      shape: /\d/.test(lower) ? 3 + Math.min(lower.length, 5) : casing,
      nounClass: lexicon.nounClassOf(lower),
      isFirstName: Number(lexicon.femaleShareOf(lower) !== undefined),
      isTitle: titleGender(lower) !== undefined,
      isListed: Number(lexicon.has(lower)),
    }
  })

function describe(spellingOf: SpellingReader, document: ParsedDocument, mention: Span, head: number): FeatureList {
  const { words } = document
  const tree = dependencyTree(document)
  const word = words[head]!
  const none = spellingOf('')
  const at = (position: number | undefined): Spelling =>
    position === undefined ? none : spellingOf(words[position]?.form ?? '')
  const { lower, hash, suffixes, shape, nounClass, isFirstName, isTitle, isListed } = at(head)
  const tag = hashString(word.upos)
  const nameEnd = tree.childrenOf(head).findLast((child) => child < mention.end && words[child]!.deprel === 'flat')
  const before = head > mention.start ? at(head - 1) : undefined
  const marker = at(tree.childOf(head, 'case')).hash
  const relation = hashString(word.deprel)
  const governor = word.head === ROOT ? undefined : words[word.head]!
  const appositive =
    word.deprel === 'appos' || word.deprel === 'conj'
      ? word.head
      : (tree.childOf(head, 'appos') ?? tree.childOf(head, 'nmod:desc'))
  features.clear()
  features.add(tag, shape)
  features.add(hashString(word.lemma?.toLowerCase() ?? lower))
  features.add(hash, tag)
  features.add(nounClass)
  features.add(nounClass, tag, isFirstName)
  features.add(nounClass, suffixes[1])
  features.add(nounClass, marker)
  features.add(suffixes[0], tag)
  features.add(suffixes[2])
  features.add(tag, isFirstName, Number(nameEnd !== undefined), Number(isTitle || !!before?.isTitle))
  features.add(tag, marker, isFirstName)
  features.add(tag, at(tree.childOf(head, 'det')).hash, hashString(word.xpos))
  features.add(tag, relation, isListed)
  features.add(relation, marker, hashString(governor?.lemma ?? ''))
  features.add((before ?? none).hash)
  features.add(tag, before?.nounClass ?? -1, before?.isFirstName ?? 0)
  features.add(at(nameEnd).hash)
  features.add(tag, at(appositive).nounClass, Number(word.deprel === 'conj'))
  features.add(tag, Number(nounClass === 0), at(tree.childOf(head, 'nmod')).nounClass)
  return features
}

export function typeClassifier(weights: SparseWeights, lexicon: Lexicon): TypeClassifier {
  const classifier = sparseClassifier(weights, ENTITY_TYPES.length)
  const spellingOf = spellingReader(lexicon)
  return (document, mention, head) =>
    ENTITY_TYPES[bestClass(classifier.score(describe(spellingOf, document, mention, head)))]!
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
  const spellingOf = spellingReader(lexicon)
  const learner = new Perceptron({ classCount: ENTITY_TYPES.length, margin: 10, dropout: 0.25, random })
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { document, mention, head, label } of shuffled(examples, random))
      learner.teach(describe(spellingOf, document, mention, head), label)
  }
  return learner.averaged(0.5)
}

export function typesToModel(weights: SparseWeights, provenance: Provenance): ModelFile {
  return { kind: KIND, version: VERSION, provenance, parameters: {}, arrays: weightsToArrays(KIND, weights) }
}

export function typesFromModel(model: LoadedModel): SparseWeights {
  return weightsFromModel(expectModel(model, KIND, VERSION), KIND)
}
