// Prints the figures of docs/entities.md.
//   npx tsx scripts/measure-entities.ts files              names across the quarters of GUM's dev documents
//   npx tsx scripts/measure-entities.ts novels FOLDER      the rows of the novels of PDNC in a folder
//   npx tsx scripts/measure-entities.ts chapters FOLDER    the same, with each novel cut into files of a chapter's length
// With `--keep DIR` the results of `resolve` are kept there and used again. `--faults` lists what is wrong.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { parse } from 'csv-parse/sync'
import { percent, print, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { compareSpans, type ParsedWord, rangeOf, type TextRange } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { addTo, appendTo, ranked, sumOf } from '../src/names/cast/tally.ts'
import {
  createResolver,
  type EngineName,
  type ListedEntity,
  type ListedMention,
  type Result,
} from '../src/node/index.ts'
import { headOfSpan } from '../src/syntax/dependency-tree.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    keep: { type: 'string' },
    engine: { type: 'string' },
    corpus: { type: 'string', multiple: true },
    faults: { type: 'boolean' },
  },
})
const resolver = await createResolver({ engine: values.engine as EngineName | undefined, threads: 1 })

async function resolved(id: string, text: string): Promise<Result> {
  const file = values.keep && join(values.keep, `${id}.json`)
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'))
  const result = await resolver.resolve({ id, text, format: 'text' })
  if (values.keep) mkdirSync(values.keep, { recursive: true })
  if (file) writeFileSync(file, JSON.stringify(result))
  return result
}

/** A mention of the key, in the offsets of its file. */
interface KeyMention extends TextRange {
  readonly entity: string
  /** Whether its head is a proper noun. */
  readonly isName: boolean
}

interface Quarter {
  readonly id: string
  readonly text: string
  readonly mentions: readonly KeyMention[]
}

function quartersOf({ document, entities }: AnnotatedDocument): Quarter[] {
  const { sentences } = document
  const words = document.words as ParsedWord[]
  const all = entities.flatMap(({ id, mentions }) => mentions.map((mention) => ({ ...mention, entity: id })))
  const cutAt = (quarter: number): number =>
    sentences[Math.round((sentences.length * quarter) / 4)]?.start ?? words.length
  return [0, 1, 2, 3].map((quarter) => {
    const [first, last] = [cutAt(quarter), cutAt(quarter + 1)]
    const range = rangeOf(document, { start: first, end: last })
    const within = all.filter(({ start, end }) => start >= first && end <= last && end > start).sort(compareSpans)
    const mentions = within.map((mention) => {
      const { start, end } = rangeOf(document, mention)
      const isName = words[headOfSpan(words, mention)]!.upos === 'PROPN'
      return { start: start - range.start, end: end - range.start, entity: mention.entity, isName }
    })
    return { id: `${document.id}-${quarter}`, text: document.text.slice(range.start, range.end), mentions }
  })
}

const overlapOf = (a: TextRange, b: TextRange): number =>
  (Math.min(a.end, b.end) - Math.max(a.start, b.start)) / (Math.max(a.end, b.end) - Math.min(a.start, b.start))

/** A name in a file, with the entity that the key gives it and the row that the list does. */
interface Judged {
  readonly file: string
  readonly wording: string
  readonly entity: string
  readonly row: ListedEntity | undefined
}

type Listed = ListedMention & { readonly row: ListedEntity }

/** The names that the list has and the key has too, and all the names of the key. A mention counts as its best match. */
function namesIn({ id: file, text, mentions }: Quarter, listed: readonly Listed[]): Record<'list' | 'key', Judged[]> {
  const matches = listed.flatMap((found) => {
    const [key] = mentions
      .filter((each) => overlapOf(each, found) > 0)
      .sort((a, b) => overlapOf(b, found) - overlapOf(a, found))
    return key ? [{ found, key, overlap: overlapOf(key, found) }] : []
  })
  const rows = new Map(matches.toSorted((a, b) => a.overlap - b.overlap).map(({ key, found }) => [key, found]))
  const onceEach = (names: Judged[]): Judged[] =>
    names.filter(({ wording }, at) => names.findIndex((other) => other.wording === wording) === at)
  const found = matches
    .filter(({ found, key }) => found.kind === 'name' && rows.get(key) === found)
    .sort((a, b) => a.found.start - b.found.start)
  return {
    list: onceEach(found.map(({ found, key }) => ({ file, wording: found.text, entity: key.entity, row: found.row }))),
    key: onceEach(
      mentions
        .filter(({ isName }) => isName)
        .map((key) => ({ file, wording: text.slice(key.start, key.end), entity: key.entity, row: rows.get(key)?.row })),
    ),
  }
}

function figuresOf(pairs: readonly [Judged, Judged][], areJoined: (a: Judged, b: Judged) => boolean): string[] {
  const [joined, right] = [pairs.filter(([a, b]) => areJoined(a, b)), pairs.filter(([a, b]) => a.entity === b.entity)]
  const hits = joined.filter(([a, b]) => a.entity === b.entity).length
  return [percent(hits / joined.length), percent(hits / right.length)]
}

async function acrossFiles(): Promise<void> {
  const corpora = await Promise.all((values.corpus ?? ['gum:dev']).map((name) => loadCorpus(name)))
  const documents = corpora.flat().map(quartersOf)
  const results: Result[] = []
  for (const { id, text } of documents.flat()) results.push(await resolved(id, text))
  const list = await resolver.entities(results)
  const listed = new Map<string, Listed[]>()
  for (const row of list.entities)
    for (const mention of row.mentions) appendTo(listed, mention.document, { ...mention, row })
  const names = documents.map((quarters) => quarters.map((quarter) => namesIn(quarter, listed.get(quarter.id) ?? [])))
  const shareRow = (a: Judged, b: Judged): boolean => a.row !== undefined && a.row === b.row
  const lines = (['list', 'key'] as const).flatMap((side) => {
    const pairs = names.flatMap((quarters) =>
      quarters
        .flatMap((quarter) => quarter[side])
        .flatMap((a, _, all) => all.flatMap((b): [Judged, Judged][] => (a.file < b.file ? [[a, b]] : []))),
    )
    for (const [a, b] of values.faults && side === 'list' ? pairs : [])
      if (shareRow(a, b) !== (a.entity === b.entity))
        print(
          [
            shareRow(a, b) ? 'wrong' : 'missed',
            a.file,
            ...[a, b].map(({ wording, row }) => `${wording.slice(0, 50)} [${row?.name}]`),
          ].join('\t'),
        )
    return [
      [`Names of the ${side}`, 'equal strings', ...figuresOf(pairs, (a, b) => a.wording === b.wording)],
      ['', 'entities', ...figuresOf(pairs, shareRow)],
    ]
  })
  print(table([['Pairs among', 'Joined by', 'Precision', 'Recall'], ...lines], 2))
  const again = await resolver.entities(results, { known: list.entities })
  print(
    `Given back as known, the list ${isDeepStrictEqual(again.entities, list.entities) ? 'has the same entities' : 'differs'}.`,
  )
}

const plain = (wording: string): string =>
  wording
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^the |['’]s?$|\./g, '')

const CHAPTER_LENGTH = 14_000

function chaptersOf(text: string): string[] {
  const chapters = ['']
  for (const paragraph of text.split(/(?<=\n\n)/)) {
    if (chapters.at(-1)!.length > CHAPTER_LENGTH) chapters.push('')
    chapters[chapters.length - 1] += paragraph
  }
  return chapters
}

/** For the ten who speak most: the share of their aliases' mentions in their row, and of that row's that are theirs. */
async function novel(folder: string, title: string, isCut: boolean): Promise<number[][]> {
  const read = (file: string): string => readFileSync(join(folder, title, file), 'utf8')
  const rowsIn = (file: string): Record<string, string>[] => parse(read(file), { columns: true })
  const owners = new Map<string, string[]>()
  for (const { 'Main Name': name, Aliases: aliases } of rowsIn('character_info.csv')) {
    const wordings = [name!, ...[...aliases!.matchAll(/'([^']+)'|"([^"]+)"/g)].map((match) => match[1] ?? match[2]!)]
    for (const wording of new Set(wordings.map(plain))) appendTo(owners, wording, name!)
  }
  const ownerOf = (wording: string): string | undefined =>
    owners.get(plain(wording))?.length === 1 ? owners.get(plain(wording))![0] : undefined
  const speeches = new Map<string, number>()
  for (const { speaker } of rowsIn('quotation_info.csv')) if (ownerOf(speaker!)) addTo(speeches, ownerOf(speaker!)!)
  const text = read('novel_text.txt')
  const results: Result[] = []
  for (const [at, part] of (isCut ? chaptersOf(text) : [text]).entries())
    results.push(await resolved(isCut ? `${title}-${at}` : title, part))
  const { entities } = await resolver.entities(results)
  const found: number[][] = []
  const rows = entities.map((entity) => {
    const held = new Map<string, number>()
    for (const { text } of entity.mentions) if (/\p{Lu}/u.test(text) && ownerOf(text)) addTo(held, ownerOf(text)!)
    return { entity, held }
  })
  const lines = ranked(speeches)
    .slice(0, 10)
    .map((name) => {
      const countIn = ({ held }: (typeof rows)[number]): number => held.get(name) ?? 0
      const [best, ...rest] = rows.toSorted((a, b) => countIn(b) - countIn(a))
      const shares = [sumOf(rows, countIn), sumOf(best!.held.values(), Number)].map((all) => countIn(best!) / all)
      found.push(shares)
      const others = rest.filter(countIn).map((row) => `${row.entity.name} ${countIn(row)}`)
      const faults = values.faults ? [`${best!.entity.aliases.join(', ')} / ${others.join(', ')}`] : []
      return [name, best!.entity.name, ...faults, ...shares.map((share) => percent(share))]
    })
  print(
    table(
      [[title, 'Row', ...(values.faults ? ['Aliases / other rows'] : []), 'In the row', 'Theirs'], ...lines],
      values.faults ? 3 : 2,
    ),
  )
  return found
}

async function novels(folder: string, isCut: boolean): Promise<void> {
  const shares: number[][] = []
  for (const title of readdirSync(folder)) shares.push(...(await novel(folder, title, isCut)))
  const [inRow, theirs] = [0, 1].map((at) => percent(sumOf(shares, (each) => each[at]!) / shares.length))
  print(`Mean: ${inRow} in the row, ${theirs} theirs.`)
}

const [measure, folder] = positionals
if (folder) await novels(folder, measure === 'chapters')
else await acrossFiles()
