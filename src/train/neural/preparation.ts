import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { Vocabulary } from '../../engines/neural/pieces.ts'
import { seededRandom } from '../../learn/random.ts'
import type { Describer } from '../../mentions/phrase.ts'
import type { Scheme } from '../../resolve/engine.ts'
import { hasDependencies } from '../../syntax/given.ts'
import { makeDrill } from '../synthetic/texts.ts'
import { coverageOf, plainExample, type Source, variedExamples, withTrueHeads } from './dataset.ts'
import { type ExampleCorpus, writeExamples } from './example-files.ts'
import { type Example, networkSizes } from './examples.ts'
import { gatherFirstNames } from './variation.ts'

/** A corpus larger than this, in words, is varied enough without altered copies. */
const LARGE_CORPUS = 400_000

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
    const analyses = await parse(fresh.map(({ annotated }) => annotated))
    const sources = fresh.map(({ annotated, keys }, index) => ({
      document: analyses[index]!.document,
      keys,
      hasTrueHeads: hasDependencies(annotated.document),
    }))
    if (sources.length > 0) parsed.push({ name, sources })
  }
  return parsed
}

/** Made-up texts, with the first names of the given corpora. */
export async function drillCorpus(
  count: number,
  train: readonly ParsedCorpus[],
  describer: Describer,
  seed: number,
  parse: Parse,
) {
  const names = gatherFirstNames(documentsOf(train), describer)
  const random = seededRandom(seed)
  const drills = await parse(Array.from({ length: count }, (_, index) => makeDrill(`drill-${index}`, names, random)))
  const sources = drills.map(
    ({ document, entities }): Source => ({ document, keys: [{ coverage: 'drill', entities }], hasTrueHeads: false }),
  )
  return { name: 'drills', sources } satisfies ParsedCorpus
}

export interface Preparation {
  readonly train: readonly ParsedCorpus[]
  readonly dev: readonly ParsedCorpus[]
  /** For each of `train`, its part of the training text; by default the square root of its size. */
  readonly shares?: readonly number[] | undefined
  readonly vocabulary: Vocabulary
  readonly describer: Describer
  readonly seed: number
  readonly progress: (done: number) => void
}

/** Turns parsed corpora into the trainer's examples, in `folder`. */
export async function prepareExamples(folder: string, preparation: Preparation): Promise<void> {
  const { train, dev, shares, vocabulary, describer, seed, progress } = preparation
  const sizeOf = ({ sources }: ParsedCorpus): number =>
    sources.reduce((words, { document }) => words + document.words.length, 0)
  const names = gatherFirstNames(documentsOf(train), describer)
  const tools = { vocabulary, describer, random: seededRandom(seed), names }
  const total = [...train, ...dev].reduce((words, corpus) => words + sizeOf(corpus), 0)
  let done = 0
  function* examplesOf({ sources }: ParsedCorpus, varied: boolean): Generator<Example[]> {
    for (const source of sources) {
      const isMadeUp = source.keys[0]!.coverage === 'drill'
      yield varied && !isMadeUp ? variedExamples(source, tools) : [plainExample(source, tools)]
      done += source.document.words.length
      progress(done / total)
    }
  }
  const forTraining = (corpus: ParsedCorpus, index: number): ExampleCorpus => ({
    name: corpus.name,
    share: shares?.[index] ?? Math.sqrt(sizeOf(corpus)),
    documents: examplesOf(corpus, sizeOf(corpus) <= LARGE_CORPUS),
  })
  await writeExamples(folder, {
    sizes: networkSizes(vocabulary),
    train: train.map(forTraining),
    dev: dev.map((corpus) => ({ name: corpus.name, share: 1, documents: examplesOf(corpus, false) })),
  })
}
