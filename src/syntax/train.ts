import { type ParsedDocument, type ParsedWord, ROOT } from '../document/document.ts'
import { bestClass, sparseClassifier } from '../learn/classifier.ts'
import { Perceptron } from '../learn/perceptron.ts'
import { type Random, seededRandom, shuffled } from '../learn/random.ts'
import type { SparseWeights } from '../learn/sparse-weights.ts'
import { labelSentence } from './labeller.ts'
import { createLexicon, type LexiconData } from './lexicon.ts'
import { factsOf, type SyntaxData, type Tag } from './model.ts'
import { learnSentence, type TaggedSentence, taggedSentence } from './parser.ts'
import { tagSentence } from './tagger.ts'
import { keyOf, type Traits, traitReader } from './traits.ts'
import { MOVE_COUNT } from './transitions.ts'

export interface SyntaxSettings {
  readonly taggerEpochs: number
  readonly parserEpochs: number
  readonly labellerEpochs: number
}

export const SYNTAX_SETTINGS: SyntaxSettings = { taggerEpochs: 7, parserEpochs: 12, labellerEpochs: 3 }

export interface SyntaxTraining {
  readonly documents: readonly ParsedDocument[]
  readonly lexicon: LexiconData
  readonly seed: number
  readonly settings?: SyntaxSettings
  readonly progress?: (stage: string, done: number) => void
}

interface Example {
  readonly document: number
  readonly cased: readonly Traits[]
  readonly lowerCased: readonly Traits[]
  /** -1 for a class that is too rare to learn. */
  readonly tags: readonly number[]
  readonly relations: readonly number[]
  readonly heads: Int32Array
}

/** The share of sentences that the tagger sees in lower case, so that it copes with text typed that way. */
const LOWER_CASED = 0.12
/** A class, or a word's usual tags, must be seen once in this many words. Rare words then look in training as unseen ones will. */
const CLASS_RARITY = 12_000
const FREQUENT_WORD = 6
const USUAL_SHARE = 0.08

function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return counts
}

function commonClasses(values: readonly string[]): string[] {
  return [...tally(values)]
    .filter(([, count]) => count >= values.length / CLASS_RARITY)
    .map(([value]) => value)
    .sort()
}

function usualTagsOf(words: readonly ParsedWord[]): [string, string][] {
  const tagsByWord = new Map<string, string[]>()
  for (const { form, xpos } of words) {
    const key = keyOf(form)
    if (!tagsByWord.get(key)?.push(xpos)) tagsByWord.set(key, [xpos])
  }
  return [...tagsByWord]
    .filter(([, tags]) => tags.length >= FREQUENT_WORD)
    .map(([word, tags]) => {
      const usual = [...tally(tags)].filter(([, count]) => count >= USUAL_SHARE * tags.length)
      return [
        word,
        usual
          .map(([tag]) => tag)
          .sort()
          .join(' '),
      ]
    })
}

function trainTagger(
  examples: readonly Example[],
  classCount: number,
  epochs: number,
  random: Random,
  onEpoch: (done: number) => void,
): SparseWeights {
  const learner = new Perceptron({ classCount, margin: 12, dropout: 0.1, random })
  for (let epoch = 0; epoch < epochs; epoch++) {
    onEpoch(epoch / epochs)
    for (const { cased, lowerCased, tags } of shuffled(examples, random)) {
      tagSentence(random() < LOWER_CASED ? lowerCased : cased, (features, position) =>
        learner.teach(features, tags[position]!),
      )
    }
  }
  return learner.averaged(0.7)
}

/** Trains the tagger, and then the parser and labeller on tags from taggers that had not seen the sentence. */
export function trainSyntax({
  documents,
  lexicon,
  seed,
  settings = SYNTAX_SETTINGS,
  progress,
}: SyntaxTraining): SyntaxData {
  const random = seededRandom(seed)
  const allWords = documents.flatMap(({ words }) => words)
  const tagNameOf = ({ upos, xpos }: ParsedWord): string => `${upos} ${xpos}`
  const tagNames = commonClasses(allWords.map(tagNameOf))
  const tags = tagNames.map((name) => name.split(' ') as unknown as Tag)
  const relations = commonClasses(allWords.map(({ deprel }) => deprel))
  const usualTags = usualTagsOf(allWords)
  const traitsOf = traitReader(createLexicon(lexicon), new Map(usualTags))
  const examples = documents.flatMap((document, index) =>
    document.sentences.map(({ start, end }): Example => {
      const words = document.words.slice(start, end)
      return {
        document: index,
        cased: words.map(({ form }) => traitsOf(form)),
        lowerCased: words.map(({ form }) => traitsOf(form.toLowerCase())),
        tags: words.map((word) => tagNames.indexOf(tagNameOf(word))),
        relations: words.map(({ deprel }) => relations.indexOf(deprel)),
        heads: Int32Array.from(words, ({ head }) => (head === ROOT ? end : head) - start),
      }
    }),
  )

  const tagger = trainTagger(examples, tags.length, settings.taggerEpochs, random, (done) =>
    progress?.('Training the tagger', done),
  )
  const facts = factsOf(tags)
  const tagged = [0, 1].flatMap((half): [TaggedSentence, Example][] => {
    const others = examples.filter(({ document }) => document % 2 !== half)
    const weights = trainTagger(others, tags.length, 2, random, (done) =>
      progress?.('Tagging held-out text', (half + done) / 2),
    )
    const heldOut = sparseClassifier(weights, tags.length)
    return examples
      .filter(({ document }) => document % 2 === half)
      .map((example) => {
        const traits = random() < LOWER_CASED / 2 ? example.lowerCased : example.cased
        return [
          taggedSentence(
            traits,
            tagSentence(traits, (features) => bestClass(heldOut.score(features))),
            facts,
          ),
          example,
        ]
      })
  })

  const parser = new Perceptron({ classCount: MOVE_COUNT, margin: 25, dropout: 0.2, random })
  for (let epoch = 0; epoch < settings.parserEpochs; epoch++) {
    progress?.('Training the parser', epoch / settings.parserEpochs)
    for (const [sentence, { heads }] of shuffled(tagged, random)) learnSentence(sentence, heads, parser, epoch > 0)
  }
  const labeller = new Perceptron({ classCount: relations.length, margin: 8, dropout: 0.05, random })
  for (let epoch = 0; epoch < settings.labellerEpochs; epoch++) {
    progress?.('Training the labeller', epoch / settings.labellerEpochs)
    for (const [sentence, example] of shuffled(tagged, random)) {
      labelSentence(sentence, example.heads, (features, word) => labeller.teach(features, example.relations[word]!))
    }
  }
  return {
    tags,
    relations,
    usualTags,
    documents: documents.map(({ id }) => id),
    lexicon,
    tagger,
    parser: parser.averaged(1.3),
    labeller: labeller.averaged(0.8),
  }
}
