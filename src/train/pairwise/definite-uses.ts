import { existsSync } from 'node:fs'
import { readInputs } from '../../corpora/files.ts'
import { loadCorpus } from '../../corpora/load.ts'
import type { Document, ParsedDocument } from '../../document/document.ts'
import { AnaphoraError, type WarningListener } from '../../document/error.ts'
import type { UseCounts, Uses } from '../../engines/pairwise/features/definiteness.ts'
import { extractMarkables } from '../../engines/pairwise/markable.ts'
import type { StoredUses } from '../../engines/pairwise/model.ts'
import { wordingOf } from '../../engines/pairwise/wording.ts'
import type { Phrase } from '../../mentions/phrase.ts'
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

/** Less than this is no evidence (Bean and Riloff 1999). */
const LEAST_USES = 5

export const noUses = (): UseCounts => ({ phrases: new Map(), heads: new Map() })
export const storeUses = ({ phrases, heads }: UseCounts): StoredUses => ({ phrases: [...phrases], heads: [...heads] })

function add(counts: Map<string, Uses>, item: string, more: Uses): void {
  const [all, definite, indefinite] = counts.get(item) ?? [0, 0, 0]
  counts.set(item, [all + more[0], definite + more[1], indefinite + more[2]])
}

export function countUses(counts: UseCounts, document: ParsedDocument, phrases: readonly Phrase[]): void {
  for (const phrase of phrases) {
    if (phrase.kind === 'pronoun' || phrase.coordinated) continue
    const { bare, headForm, opening } = wordingOf(document, phrase)
    const use: Uses = [1, Number(opening === 'definite'), Number(opening === 'indefinite')]
    add(counts.phrases, bare, use)
    add(counts.heads, headForm, use)
  }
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

/** Adds up the counts of several texts, and keeps the items seen often enough to judge. */
export function frequentUses(parts: readonly UseCounts[]): UseCounts {
  const pooled = (table: keyof UseCounts): Map<string, Uses> => {
    const counts = new Map<string, Uses>()
    for (const part of parts) for (const [item, uses] of part[table]) add(counts, item, uses)
    return new Map([...counts].filter(([, [all]]) => all >= LEAST_USES))
  }
  return { phrases: pooled('phrases'), heads: pooled('heads') }
}
