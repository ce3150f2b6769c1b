import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument, Mention } from '../../document/entity.ts'
import type { Network } from '../../engines/neural/network.ts'
import type { Vocabulary } from '../../engines/neural/pieces.ts'
import { scoreDocument } from '../../engines/neural/scoring.ts'
import { seededRandom } from '../../learn/random.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { SCHEMES, type Scheme } from '../../resolve/engine.ts'
import { hasDependencies } from '../../syntax/given.ts'
import { makeSyntheticText } from '../synthetic/index.ts'
import {
  coverageOf,
  type ExampleTools,
  plainExample,
  predictedExample,
  type Source,
  swappedExample,
  swappedLesson,
  taggedPossessives,
  variedExamples,
  withTrueHeads,
} from './dataset.ts'
import { type ExampleCorpus, writeExamples } from './example-files.ts'
import { type Example, networkSizes } from './examples.ts'
import { labelledExample } from './labels.ts'
import type { LabelledTexts } from './teacher.ts'
import { gatherFirstNames } from './variation.ts'

/** A corpus larger than this, in words, is varied enough with one copy of each document. */
const LARGE_CORPUS = 300_000
/** Where there are corpora too, the teacher's part of the text in a run's first stage and in its last. */
const TEACHER_SHARES = [0.72, 0.38] as const
/** The share of the teacher's texts in which men and women change places, where corpora give names to draw on. */
const SWAPPED_LESSONS = 0.35

export interface NamedCorpus {
  readonly name: string
  readonly documents: readonly AnnotatedDocument[]
}

export interface ParsedCorpus {
  readonly name: string
  readonly sources: readonly Source[]
}

type Parse = (documents: readonly AnnotatedDocument[]) => Promise<AnnotatedDocument<ParsedDocument>[]>

const documentsOf = (corpora: readonly ParsedCorpus[]): ParsedDocument[] =>
  corpora.flatMap(({ sources }) => sources.map(({ document }) => document))

const sizeOf = ({ sources }: ParsedCorpus): number =>
  sources.reduce((words, { document }) => words + document.words.length, 0)

/** A text that two corpora annotate in different schemes, as GUM and OntoGUM do, is kept once, under the first. */
export async function parseCorpora(corpora: readonly NamedCorpus[], scheme: Scheme, parse: Parse) {
  const seen = new Map<string, Source['keys']>()
  const parsed: ParsedCorpus[] = []
  for (const { name, documents } of corpora) {
    const fresh: { annotated: AnnotatedDocument; keys: Source['keys'] }[] = []
    for (const annotated of documents.filter(({ document }) => document.words.length > 0)) {
      const text = annotated.document.words.map(({ form }) => form).join(' ')
      const key = { coverage: coverageOf(annotated, scheme), entities: withTrueHeads(annotated) }
      const earlier = seen.get(text)
      if (earlier?.every(({ coverage }) => coverage !== key.coverage)) earlier.push(key)
      else fresh.push({ annotated, keys: seen.set(text, [key]).get(text)! })
    }
    if (fresh.length === 0) continue
    const analyses = await parse(fresh.map(({ annotated }) => annotated))
    const sources = fresh.map(({ annotated, keys }, index) => ({
      document: analyses[index]!.document,
      keys,
      hasTrueHeads: hasDependencies(annotated.document),
      possessives: taggedPossessives(annotated.document),
    }))
    parsed.push({ name, sources })
  }
  return parsed
}

function syntheticSource({ document, entities }: AnnotatedDocument, parse: ExampleTools['parse']): Source {
  const possessives = taggedPossessives(document)
  return { document: parse(document), keys: [{ coverage: 'synthetic', entities }], hasTrueHeads: false, possessives }
}

/** Made-up texts, with the first names of the given corpora. */
export async function syntheticCorpus(
  count: number,
  train: readonly ParsedCorpus[],
  seed: number,
): Promise<ParsedCorpus> {
  const { describer, parse } = await loadAnalysis()
  const names = gatherFirstNames(documentsOf(train), describer)
  const random = seededRandom(seed)
  const sources = Array.from({ length: count }, (_, index) =>
    syntheticSource(makeSyntheticText(`synthetic-${index}`, names, random), parse),
  )
  return { name: 'synthetic texts', sources }
}

export interface Preparation {
  readonly train: readonly ParsedCorpus[]
  readonly dev: readonly ParsedCorpus[]
  /** For each of `train`, its part of the annotated text; by default the square root of its size. */
  readonly shares?: readonly number[] | undefined
  readonly labelled?: LabelledTexts | undefined
  /** Finds mentions in the training documents, for a further copy of each. */
  readonly finder?: Network | undefined
  readonly vocabulary: Vocabulary
  readonly describer: Describer
  readonly seed: number
  readonly progress: (done: number) => void
}

/** Turns parsed corpora and a teacher's labels into the trainer's examples, in `folder`. */
export async function prepareExamples(folder: string, preparation: Preparation): Promise<void> {
  const { train, dev, labelled, finder, vocabulary, describer, seed, progress } = preparation
  const { parse } = await loadAnalysis()
  const names = gatherFirstNames(documentsOf(train), describer)
  const tools = { parse, vocabulary, describer, random: seededRandom(seed), names }
  const total = [...train, ...dev].reduce((words, corpus) => words + sizeOf(corpus), labelled?.words ?? 0)
  let done = 0
  const advance = ({ words }: ParsedDocument): void => {
    done += words.length
    progress(Math.min(done / total, 1))
  }

  async function foundIn({ document }: Source, network: Network): Promise<Mention[]> {
    const { mentions } = await scoreDocument(network, describer, document, { scheme: 'gum' })
    return mentions.map(({ phrase: { start, end, head } }) => ({ start, end, head }))
  }

  async function copiesOf(given: Source, isLarge: boolean): Promise<Example[]> {
    const { coverage } = given.keys[0]!
    const source = finder && coverage === 'pronouns' ? { ...given, found: await foundIn(given, finder) } : given
    if (coverage === 'synthetic') return [plainExample(source, tools)]
    if (isLarge) return [(tools.random() < 0.5 ? plainExample : swappedExample)(source, tools)]
    const copies = variedExamples(source, tools)
    // Only GUM's scheme is scored by heads, by which a found mention is matched with the key's.
    if (!finder || coverage !== 'gum') return copies
    const predicted = predictedExample(source, (await foundIn(source, finder)).map(describer(source.document)), tools)
    return [...copies, predicted, predicted]
  }

  async function* examplesOf(corpus: ParsedCorpus, isVaried: boolean): AsyncGenerator<Example[]> {
    const isLarge = sizeOf(corpus) > LARGE_CORPUS
    for (const source of corpus.sources) {
      yield isVaried ? await copiesOf(source, isLarge) : [plainExample(source, tools)]
      advance(source.document)
    }
  }

  async function* lessonsOf({ read, schemes }: LabelledTexts): AsyncGenerator<Example[]> {
    const learnt = SCHEMES.filter((scheme) => schemes.includes(scheme))
    for await (const { document, labels } of read()) {
      const isSwapped = names.feminine.length > 0 && tools.random() < SWAPPED_LESSONS
      yield [(isSwapped ? swappedLesson : labelledExample)(document, labels, learnt, tools)]
      advance(document)
    }
  }

  const weights = preparation.shares ?? train.map((corpus) => Math.sqrt(sizeOf(corpus)))
  const sum = weights.reduce((a, b) => a + b, 0)
  const [first, last] = labelled ? TEACHER_SHARES : [0, 0]
  const corpora = train.map((corpus, index): ExampleCorpus => {
    const share = weights[index]! / sum
    return { name: corpus.name, shares: [share * (1 - first), share * (1 - last)], documents: examplesOf(corpus, true) }
  })
  if (labelled) corpora.push({ name: 'unlabelled', shares: TEACHER_SHARES, documents: lessonsOf(labelled) })
  await writeExamples(folder, {
    sizes: networkSizes(vocabulary),
    train: corpora,
    dev: dev.map((corpus) => ({ name: corpus.name, shares: [1, 1], documents: examplesOf(corpus, false) })),
  })
}
