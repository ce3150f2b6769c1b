import type { Command } from 'commander'
import { checkInput, documentOf } from '../api/input.ts'
import { type PlainInput, readInputs } from '../corpora/files.ts'
import type { Document } from '../document/document.ts'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { BadHeadMiner, DEFAULT_CUTOFF } from '../engines/bayes/bad-heads.ts'
import { nounPhrasesOfDependencies } from '../engines/bayes/dependency-phrases.ts'
import type { NounPhrase } from '../engines/bayes/noun-phrase.ts'
import { hasTrees, nounPhrasesOfTrees } from '../engines/bayes/tree-phrases.ts'
import { badHeadReport, badHeadTable } from '../experiments/hall/bad-head-report.ts'
import { linesOf } from '../formats/lines.ts'
import { type LocalAnalysis, loadAnalysis } from '../node/analysis.ts'
import { listFiles } from '../node/files.ts'
import { hasDependencies, withGivenSyntax } from '../syntax/given.ts'
import { segment } from '../text/segment.ts'
import { progressBar } from './progress.ts'
import { sparingWarner } from './score-options.ts'
import { numberBetween, print, printJson, table, wholeNumber } from './terminal.ts'

interface Flags {
  readonly floor?: number
  readonly cutoff: number
  readonly top: number
  readonly json?: boolean
}

function* documentsOf({ file, format, text }: PlainInput, { syntax: { isWord } }: LocalAnalysis): Generator<Document> {
  if (format !== 'jsonl') return yield segment(text, { id: file, markdown: format === 'markdown', isWord })
  for (const line of linesOf(text)) {
    if (line.text.trim() === '') continue
    try {
      yield documentOf(checkInput(JSON.parse(line.text)), isWord)
    } catch (cause) {
      const message = `this is no record such as {"text": "…"}: ${messageOf(cause)}`
      throw new AnaphoraError('bad-input', message, { file, line: line.number, cause })
    }
  }
}

/** A document's own syntax is used where it has any. */
function phrasesOf(document: Document, { parse, describer }: LocalAnalysis): NounPhrase[] {
  if (hasTrees(document)) return nounPhrasesOfTrees(document)
  const isParsed = hasDependencies(document) && document.words.every(({ xpos }) => xpos !== undefined)
  return nounPhrasesOfDependencies(isParsed ? withGivenSyntax(document) : parse(document), describer)
}

async function run(inputs: readonly string[], flags: Flags): Promise<void> {
  const fileCount = (await listFiles(inputs)).length
  const analysis = await loadAnalysis()
  const miner = new BadHeadMiner()
  const size = { documents: 0, words: 0 }
  const bar = progressBar()
  let filesRead = 0
  try {
    for await (const input of readInputs(inputs, { onWarning: sparingWarner() })) {
      bar.update('Mining', filesRead++ / fileCount)
      const documents =
        'documents' in input ? input.documents.map(({ document }) => document) : documentsOf(input, analysis)
      for (const document of documents) {
        miner.add(phrasesOf(document, analysis))
        size.documents++
        size.words += document.words.length
      }
    }
  } finally {
    bar.stop()
  }
  if (size.words === 0) {
    throw new AnaphoraError('empty-input', 'there is no text here. Check the path.', { file: inputs.join(', ') })
  }

  const report = badHeadReport(miner, size, flags)
  if (flags.json) return printJson(report)
  print(`Documents: ${size.documents}. Words: ${size.words}.`)
  if (report.heads.length === 0)
    return print(`No head was matched ${report.floor} times. Give more text, or a lower --floor.`)
  print(
    `Heads matched ${report.floor} times or more: ${report.heads.length}. A star marks a bad one (P* ≥ ${report.cutoff}).\n\n`,
  )
  const { header, rows } = badHeadTable(report, flags.top)
  print(table([header, ...rows]))
}

export function define(command: Command): void {
  command
    .argument('<inputs...>', 'files or folders of text, trees or corpus files; each text file is one document')
    .option(
      '--floor <count>',
      "the fewest matches of a rated head (default: Hall's, scaled to the text)",
      wholeNumber(1),
    )
    .option('--cutoff <score>', 'the P* from which a head is bad', numberBetween(0, 1), DEFAULT_CUTOFF)
    .option('--top <count>', "how many heads to list, besides those of Hall's Table 3", wholeNumber(1), 20)
    .option('--json', 'print every rated head as JSON, which --bad-heads reads')
    .action(run)
}
