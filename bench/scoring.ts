import { percent, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { compareSpans } from '../src/document/document.ts'
import type { AnnotatedDocument, Mention } from '../src/document/entity.ts'
import { AnaphoraError } from '../src/document/error.ts'
import { documentFromTokens } from '../src/document/from-tokens.ts'
import { type Random, seededRandom, shuffled } from '../src/learn/random.ts'
import { type Match, score } from '../src/score/index.ts'
import { cpuStopwatch } from './stopwatch.ts'

const MENTIONS = 50_000
const CORPUS_LIMIT_SECONDS = 2
const DOCUMENT_LIMIT_SECONDS = 10

type Sides = readonly [keys: AnnotatedDocument[], responses: AnnotatedDocument[]]
/** For each of so many mentions, the number of its entity in the key and in the response. */
type Shape = (mentions: number, random: Random) => readonly [key: number[], response: number[]]

const each = (count: number, valueFor: (index: number) => number): number[] =>
  Array.from({ length: count }, (_, index) => valueFor(index))
const below = (limit: number, random: Random): number => Math.floor(random() * limit)

const SHAPES: Readonly<Record<string, Shape>> = {
  'a book: few large entities, many small': (mentions, random) => {
    const entity = (): number => Math.floor((mentions / 4) ** random())
    const key = each(mentions, entity)
    return [key, key.map((right) => (random() < 0.7 ? right : entity()))]
  },
  // In the rest nearly all entities form one connected component, so CEAF cannot be solved piece by piece.
  'unrelated sides, entities of any size': (mentions, random) => {
    const side = (): number[] => each(mentions, () => below(mentions / 5, random))
    return [side(), side()]
  },
  'unrelated sides, all weights tied': (mentions, random) => {
    const key = each(mentions, (mention) => Math.floor(mention / 3))
    return [key, shuffled(key, random)]
  },
  'one chain of overlapping pairs': (mentions) => [
    each(mentions, (mention) => mention >> 1),
    each(mentions, (mention) => (mention + 1) >> 1),
  ],
  'every entity meets every other': (mentions) => {
    const width = Math.ceil(Math.sqrt(mentions))
    return [each(mentions, (mention) => Math.floor(mention / width)), each(mentions, (mention) => mention % width)]
  },
}

function grouped(mentions: readonly Mention[], owners: readonly number[]): AnnotatedDocument['entities'] {
  const groups = new Map<number, Mention[]>(owners.map((owner) => [owner, []]))
  for (const [index, owner] of owners.entries()) groups.get(owner)!.push(mentions[index]!)
  return Array.from(groups, ([owner, members]) => ({ id: String(owner), mentions: members.sort(compareSpans) }))
}

/** Under head match, no response mention has the bounds of its key mention, so every one needs the assignment. */
function oneDocument(shape: Shape, count: number, match: Match): Sides {
  const document = documentFromTokens('long', [{ tokens: new Array<string>(2 * count).fill('word') }])
  const [key, response] = shape(count, seededRandom(1))
  const mentions = (width: number): Mention[] =>
    key.map((_, index) => ({ start: 2 * index, end: 2 * index + width, head: 2 * index }))
  return [
    [{ document, entities: grouped(mentions(1), key) }],
    [{ document, entities: grouped(mentions(match === 'exact' ? 1 : 2), response) }],
  ]
}

/** A response of ordinary quality: a tenth of the mentions are missed, and a quarter go to some other entity. */
function degraded({ document, entities }: AnnotatedDocument, random: Random): AnnotatedDocument {
  const kept = entities
    .flatMap(({ mentions }, owner) => mentions.map((mention) => ({ mention, owner })))
    .filter(() => random() >= 0.1)
  const owners = kept.map(({ owner }) => (random() < 0.25 ? below(entities.length, random) : owner))
  const mentions = kept.map(({ mention }) => mention)
  return { document, entities: grouped(mentions, owners) }
}

function measure(sides: Sides, match: Match): { seconds: number; conll: number } {
  const elapsed = cpuStopwatch()
  const { conll } = score(...sides, { match, singletons: true })
  return { seconds: elapsed(), conll }
}

async function litBankRow(): Promise<string[]> {
  const keys = await loadCorpus('litbank').catch((error: unknown) => {
    if (error instanceof AnaphoraError && error.code === 'missing-corpus') return undefined
    throw error
  })
  if (!keys) return ['LitBank: skipped; run "anaphora corpus fetch litbank"']
  const random = seededRandom(1)
  const { seconds, conll } = measure([keys, keys.map((key) => degraded(key, random))], 'exact')
  const mentions = keys.flatMap(({ entities }) => entities.flatMap((entity) => entity.mentions)).length
  const figures = [String(mentions), percent(conll), seconds.toFixed(2), String(CORPUS_LIMIT_SECONDS)]
  return [`LitBank, ${keys.length} documents`, 'exact', ...figures]
}

/** Times all the metrics together. `Growth` is the time over that for a fifth of the mentions, so 5 is linear. */
export async function run(): Promise<void> {
  const rows = [['Scoring', 'Match', 'Mentions', 'CoNLL', 'CPU s', 'Limit', 'Growth'], await litBankRow()]
  for (const [name, shape] of Object.entries(SHAPES)) {
    for (const match of ['exact', 'head'] as const) {
      const { seconds, conll } = measure(oneDocument(shape, MENTIONS, match), match)
      const growth = seconds / measure(oneDocument(shape, MENTIONS / 5, match), match).seconds
      const figures = [percent(conll), seconds.toFixed(2), String(DOCUMENT_LIMIT_SECONDS), growth.toFixed(1)]
      rows.push([name, match, String(MENTIONS), ...figures])
    }
  }
  console.log(table(rows, 2))
}
