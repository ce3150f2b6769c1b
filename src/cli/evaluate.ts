import { type Command, Option } from 'commander'
import { USES, type Use } from '../api/input.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { gapRowOf } from '../formats/gap.ts'
import { createResolver, type WordResult } from '../node/index.ts'
import { evaluateRewriting } from '../rewrite/evaluate.ts'
import { type Preset, projectEntities, scoreByDocument, scoreGap } from '../score/index.ts'
import { type SyntaxAccuracy, syntaxAccuracy } from '../syntax/accuracy.ts'
import { hasDependencies } from '../syntax/given.ts'
import { addFlags, ENGINE_OPTIONS, type EngineFlags, optionsIn } from './flags.ts'
import { progressBar } from './progress.ts'
import { addScoringOptions, loadKey, type ScoringFlags, scoreOptionsOf } from './score-options.ts'
import { documentTable, gapTable, scoreTable } from './score-table.ts'
import { percent, print, printJson, table } from './terminal.ts'

interface Flags extends EngineFlags, ScoringFlags {
  readonly use: Use
  readonly perDocument?: boolean
  readonly byGenre?: boolean
  readonly json?: boolean
}

/** A part of the report, as data and as a table. */
interface Section {
  readonly data: object
  readonly text: string
}

/** Corpora that are scored by another convention than their file format suggests, and how they are annotated. */
const CONVENTIONS: Readonly<Record<string, { readonly preset: Preset; readonly scheme: 'ontonotes' | 'litbank' }>> = {
  ontogum: { preset: 'conll2012', scheme: 'ontonotes' },
  litbank: { preset: 'litbank', scheme: 'litbank' },
}

function coreferenceSection(
  keys: readonly AnnotatedDocument[],
  resolved: readonly WordResult[],
  flags: Flags,
  preset?: Preset,
): Section {
  const responses = resolved.map(({ document, entities }, index) =>
    flags.use === 'text'
      ? projectEntities({ document, entities }, keys[index]!.document)
      : { document: keys[index]!.document, entities },
  )
  const options = scoreOptionsOf({ ...flags, preset: flags.preset ?? preset })
  const { byDocument, ...scores } = scoreByDocument(keys, responses, options)
  const genres = flags.byGenre ? [...new Set(keys.map(({ document }) => document.genre))].sort() : []
  const byGenre = genres.map((genre) => {
    const inGenre = (_: unknown, index: number): boolean => keys[index]!.document.genre === genre
    return {
      genre: genre ?? 'unknown',
      conll: scoreByDocument(keys.filter(inGenre), responses.filter(inGenre), options).conll,
    }
  })
  const tables = [
    flags.perDocument && documentTable(byDocument),
    flags.byGenre && table([['Genre', 'CoNLL'], ...byGenre.map(({ genre, conll }) => [genre, percent(conll, 2)])]),
    scoreTable(scores),
  ]
  return {
    data: { ...scores, ...(flags.perDocument && { byDocument }), ...(flags.byGenre && { byGenre }) },
    text: tables.filter(Boolean).join('\n\n'),
  }
}

function gapSection(keys: readonly AnnotatedDocument[], resolved: readonly WordResult[], flags: Flags): Section {
  const scores = scoreGap(keys, resolved, scoreOptionsOf(flags))
  return { data: scores, text: gapTable(scores) }
}

function syntaxSection(keys: readonly AnnotatedDocument[], resolved: readonly WordResult[]): Section {
  const syntax = syntaxAccuracy(
    keys.map(({ document }) => document),
    resolved.map(({ document }) => document),
  )
  const labels: Record<keyof SyntaxAccuracy, string> = {
    words: 'Words',
    sentences: 'Sentences',
    universalTags: 'Universal tags',
    unlabelledAttachment: 'Unlabelled attachment',
    labelledAttachment: 'Labelled attachment',
  }
  const rows = Object.entries(labels).map(([layer, label]) => [
    label,
    percent(syntax[layer as keyof SyntaxAccuracy], 2),
  ])
  return { data: { syntax }, text: table([['Syntax', 'F1'], ...rows]) }
}

function rewritingSection(keys: readonly AnnotatedDocument[], resolved: readonly WordResult[]): Section {
  const rewriting = evaluateRewriting(keys, resolved)
  const { minConfidence, precision, recall, right, replaced, replaceable } = rewriting
  const rows = [
    [`Rewriting, at confidence ${minConfidence}`, '%', 'Count'],
    ['Replacements that are right', percent(precision, 2), `${right} / ${replaced}`],
    ['Pronouns replaced rightly', percent(recall, 2), `${right} / ${replaceable}`],
  ]
  return { data: { rewriting }, text: table(rows) }
}

async function run(corpus: string, flags: Flags): Promise<void> {
  const keys = await loadKey(corpus, [], {})
  const resolver = await createResolver(optionsIn(flags, ENGINE_OPTIONS))
  const convention = Object.entries(CONVENTIONS).find(([name]) => name === corpus.split(':')[0])?.[1]
  const scheme = flags.scheme ?? resolver.schemes.find((known) => known === convention?.scheme)
  const bar = progressBar()
  const resolved: WordResult[] = []
  try {
    for (const key of keys) {
      bar.update('Resolving', resolved.length / keys.length)
      resolved.push(await resolver.resolveWords({ annotated: key, use: flags.use }, { scheme, singletons: true }))
    }
  } finally {
    bar.stop()
    await resolver.dispose()
  }

  const isGap = keys.every(({ document }) => gapRowOf(document))
  const sections = [
    isGap ? gapSection(keys, resolved, flags) : coreferenceSection(keys, resolved, flags, convention?.preset),
  ]
  if (!isGap) sections.push(rewritingSection(keys, resolved))
  const wasParsed = flags.use === 'text' || flags.use === 'tokens'
  if (wasParsed && keys.every(({ document }) => hasDependencies(document))) sections.push(syntaxSection(keys, resolved))
  const setup = { corpus, engine: resolver.engine, model: resolver.model, use: flags.use, ...(scheme && { scheme }) }
  if (flags.json) return printJson(Object.assign(setup, ...sections.map(({ data }) => data)))
  const heading = Object.entries(setup)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ')
  print([heading, ...sections.map(({ text }) => text)].join('\n\n'))
}

export function define(command: Command): void {
  command.argument('<corpus>', 'annotated documents: a file, a folder, or a corpus such as gum:test')
  command.addOption(
    new Option('--use <annotation>', "how much of the corpus's own annotation the engine may see")
      .choices(USES)
      .default('tokens'),
  )
  addFlags(command, ENGINE_OPTIONS)
  addScoringOptions(command)
    .option('--per-document', 'also score each document')
    .option('--by-genre', 'also score each genre')
    .option('--json', 'print JSON: fractions of 1, with raw counts')
    .action(run)
}
