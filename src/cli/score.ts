import { type Command, Option } from 'commander'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { compare, scoreWithIntervals } from '../score/compare.ts'
import { score, scoreByDocument } from '../score/score.ts'
import { scoreGapFiles } from './score-gap.ts'
import {
  addScoringOptions,
  addSides,
  loadKey,
  loadResponse,
  type Printout,
  type ScoreFlags,
  scoreOptionsOf,
} from './score-options.ts'
import { comparisonTable, documentTable, intervalTable, scoreTable } from './score-table.ts'
import { numberBetween, print, printable, printJson, wholeNumber } from './terminal.ts'

async function scoreFiles(keys: AnnotatedDocument[], path: string, flags: ScoreFlags): Promise<Printout> {
  const { trials, seed, confidence } = flags
  const options = { ...scoreOptionsOf(flags), trials, seed, confidence }
  const responses = await loadResponse(path, flags)
  if (flags.compare !== undefined) {
    const comparison = compare(keys, responses, await loadResponse(flags.compare, flags), options)
    return { data: comparison, tables: [`First: ${path}\nSecond: ${flags.compare}`, comparisonTable(comparison)] }
  }
  const bounded = flags.intervals ? scoreWithIntervals(keys, responses, options) : undefined
  const itemised = flags.perDocument ? scoreByDocument(keys, responses, options) : undefined
  const scores = bounded ?? itemised ?? score(keys, responses, options)
  const tables = [scoreTable(scores)]
  if (bounded) tables.push(intervalTable(bounded))
  if (itemised) tables.push(documentTable(itemised.byDocument))
  return { data: { ...scores, ...itemised }, tables }
}

async function run(keyPath: string, responsePath: string, flags: ScoreFlags): Promise<void> {
  const resamples = flags.intervals || flags.compare !== undefined
  const idle = (['trials', 'seed', 'confidence'] as const).find((name) => !resamples && flags[name] !== undefined)
  if (idle) throw new AnaphoraError('bad-option', `--${idle} has no effect here. Add --intervals or --compare.`)
  const keys = await loadKey(keyPath, [responsePath, flags.compare], flags)
  const scorer = keys[0]!.document.source?.format === 'gap' ? scoreGapFiles : scoreFiles
  const { data, tables } = await scorer(keys, responsePath, flags)
  if (flags.json) printJson(data)
  else print(printable(tables.join('\n\n')))
}

export function define(command: Command): void {
  const compareHelp = 'test whether a second response differs from the first'
  addScoringOptions(addSides(command))
    .option('--per-document', 'also score each document')
    .option('--intervals', 'add bootstrap confidence intervals')
    .addOption(new Option('--compare <response>', compareHelp).conflicts('perDocument'))
    .option('--trials <n>', 'resampling trials (default: 9999)', wholeNumber(1))
    .option('--seed <n>', 'seed for resampling (default: 1)', wholeNumber())
    .option('--confidence <level>', 'level of the intervals (default: 0.95)', numberBetween(0.5, 0.9999))
    .option('--json', 'print JSON: fractions of 1, with raw counts')
    .addHelpText('after', "\nWith a GAP file as key, prints GAP's F1 and bias for an answer file or for entities.")
    .action(run)
}
