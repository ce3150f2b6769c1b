import { existsSync } from 'node:fs'
import { readInputs } from '../../corpora/files.ts'
import { loadCorpus } from '../../corpora/load.ts'
import type { Document } from '../../document/document.ts'
import { AnaphoraError, type WarningListener } from '../../document/error.ts'
import { countUses, noUses, type UseCounts } from '../../engines/pairwise/features/definiteness.ts'
import { extractMarkables } from '../../engines/pairwise/markable.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { segment } from '../../text/segment.ts'

async function loadOne(spec: string, onWarning: WarningListener | undefined): Promise<Document[]> {
  if (!existsSync(spec)) return (await loadCorpus(spec, { onWarning })).map(({ document }) => document)
  const files: Document[][] = []
  for await (const input of readInputs([spec], { onWarning })) {
    if ('documents' in input) {
      files.push(input.documents.map(({ document }) => document))
    } else if (input.format === 'jsonl') {
      const message = 'definite probability is counted from text files or corpus files, not from JSON Lines records.'
      throw new AnaphoraError('wrong-format', message, { file: input.file })
    } else {
      files.push([segment(input.text, { id: input.file, markdown: input.format === 'markdown' })])
    }
  }
  return files.flat()
}

const wordsOf = ({ words }: Document): string => words.map(({ form }) => form).join('')

/** The documents of corpora, plain text files and folders of either, less any that will be scored. */
export async function loadUnlabelled(
  specs: readonly string[],
  scored: readonly Document[],
  onWarning?: WarningListener,
): Promise<Document[]> {
  const sources: Document[][] = []
  for (const spec of specs) sources.push(await loadOne(spec, onWarning))
  const excluded = new Set(scored.map(wordsOf))
  const documents = sources.flat().filter((document) => document.words.length > 0 && !excluded.has(wordsOf(document)))
  if (documents.length > 0) return documents
  const message = `There is no unlabelled text in ${specs.join(', ')}, other than what is scored. Give --unlabelled other text.`
  throw new AnaphoraError('no-training-data', message)
}

/** Parses the documents, and counts the definite and indefinite uses of their noun phrases. */
export async function countUsesIn(
  documents: readonly Document[],
  onProgress?: (done: number) => void,
): Promise<UseCounts> {
  const { parse, describer } = await loadAnalysis()
  const counts = noUses()
  documents.forEach((document, position) => {
    onProgress?.(position / documents.length)
    const parsed = parse(document)
    countUses(counts, parsed, extractMarkables(parsed).map(describer(parsed)))
  })
  return counts
}
