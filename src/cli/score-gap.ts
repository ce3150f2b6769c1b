import { statSync } from 'node:fs'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { detectFormat } from '../formats/detect.ts'
import { readGapAnswers } from '../formats/gap.ts'
import { readDocuments } from '../formats/read.ts'
import { nameOf, readText, STDIN } from '../node/files.ts'
import { pool } from '../score/counts.ts'
import { type GapResponse, type GapScores, type GapTally, gapScoresOf, tallyGap } from '../score/gap.ts'
import { bootstrap, compareSystems, resamplingOf } from '../score/significance.ts'
import { loadResponse, type Printout, type ScoreFlags, sparingWarner } from './score-options.ts'
import { gapDifferenceTable, gapIntervalTable, gapTable } from './score-table.ts'

const CORPUS_FLAGS = ['match', 'keepSingletons', 'dropSingletons', 'preset', 'missingHeads', 'perDocument'] as const

async function loadGapResponse(path: string, flags: ScoreFlags): Promise<GapResponse> {
  const isOneFile = path === STDIN || statSync(path, { throwIfNoEntry: false })?.isDirectory() === false
  if (!isOneFile || flags.responseFormat) return loadResponse(path, flags)
  const text = await readText(path)
  const origin = { file: nameOf(path), role: 'response', onWarning: sparingWarner() } as const
  // An answer file has no header to be known by.
  const isAnswerFile = ['text', 'markdown'].includes(detectFormat(text, origin.file))
  return isAnswerFile ? readGapAnswers(text, origin) : readDocuments(text, origin)
}

export async function scoreGapFiles(keys: AnnotatedDocument[], path: string, flags: ScoreFlags): Promise<Printout> {
  const unfit = CORPUS_FLAGS.find((name) => flags[name] !== undefined)?.replace(/[A-Z]/g, '-$&')
  if (unfit)
    throw new AnaphoraError('bad-option', `--${unfit.toLowerCase()} does not apply to a GAP key. Leave it out.`)
  const judge = async (responsePath: string): Promise<{ rows: GapTally[]; scores: GapScores }> => {
    const response = await loadGapResponse(responsePath, flags)
    const rows = tallyGap(keys, response, { onWarning: sparingWarner() })
    return { rows, scores: gapScoresOf(rows, response) }
  }
  const resampling = resamplingOf(flags)
  const { rows, scores } = await judge(path)
  if (flags.compare !== undefined) {
    const second = await judge(flags.compare)
    const overall = compareSystems(rows, second.rows, pool, resampling)
    return {
      data: { first: scores, second: second.scores, differences: { overall }, resampling },
      tables: [
        `First: ${path}\n${gapTable(scores)}`,
        `Second: ${flags.compare}\n${gapTable(second.scores)}`,
        gapDifferenceTable(overall, resampling),
      ],
    }
  }
  if (!flags.intervals) return { data: scores, tables: [gapTable(scores)] }
  const overall = bootstrap(rows, pool, resampling)
  return {
    data: { ...scores, intervals: { overall }, resampling },
    tables: [gapTable(scores), gapIntervalTable(overall, resampling)],
  }
}
