import { type CheckedInput, checkInput, documentOf } from '../../api/input.ts'
import { type PlainInput, readInputs } from '../../corpora/files.ts'
import type { Document } from '../../document/document.ts'
import { AnaphoraError, messageOf } from '../../document/error.ts'
import { nounPhrasesOfDependencies } from '../../engines/bayes/dependency-phrases.ts'
import type { NounPhrase } from '../../engines/bayes/noun-phrase.ts'
import { hasTrees, nounPhrasesOfTrees } from '../../engines/bayes/tree-phrases.ts'
import { linesOf } from '../../formats/lines.ts'
import { type LocalAnalysis, loadAnalysis } from '../../node/analysis.ts'
import { listFiles } from '../../node/files.ts'
import { hasDependencies, withGivenSyntax } from '../../syntax/given.ts'
import { segment } from '../../text/segment.ts'
import type { JackknifeOptions } from '../../train/jackknife.ts'
import { BadHeadMiner, type BadHeadReport, floorFor, REPORT_VERSION } from './bad-heads.ts'

async function* documentsOf({ file, format, text }: PlainInput, { syntax }: LocalAnalysis): AsyncGenerator<Document> {
  if (format !== 'jsonl')
    return yield segment(text, { id: file, markdown: format === 'markdown', isWord: syntax.isWord })
  for (const line of linesOf(text)) {
    if (line.text.trim() === '') continue
    try {
      yield await documentOf(checkInput(JSON.parse(line.text)) as CheckedInput, syntax)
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

export async function mineBadHeads(
  inputs: readonly string[],
  { cutoff, floor: given }: { readonly cutoff: number; readonly floor?: number | undefined },
  { progress, onWarning }: JackknifeOptions,
): Promise<BadHeadReport> {
  const fileCount = (await listFiles(inputs)).length
  const analysis = await loadAnalysis()
  const miner = new BadHeadMiner()
  let [files, documents, words] = [0, 0, 0]
  for await (const input of readInputs(inputs, { onWarning })) {
    progress?.('Mining', files++ / fileCount)
    const read = 'documents' in input ? input.documents.map(({ document }) => document) : documentsOf(input, analysis)
    for await (const document of read) {
      miner.add(phrasesOf(document, analysis))
      documents++
      words += document.words.length
    }
  }
  if (words === 0)
    throw new AnaphoraError('empty-input', 'there is no text here. Check the path.', { file: inputs.join(', ') })
  const floor = given ?? floorFor(words)
  const heads = miner.ratings(floor)
  const badHeads = heads.filter(({ score }) => score >= cutoff).map(({ head }) => head)
  return { version: REPORT_VERSION, documents, words, floor, cutoff, badHeads, heads }
}
