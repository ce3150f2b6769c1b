import type { Document, ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { UseCounts } from '../../engines/pairwise/features/definiteness.ts'
import { type PackedCorpus, type PackSettings, type Parts, packCorpus } from '../../engines/pairwise/pack.ts'
import { loadWordNet } from '../../mentions/wordnet.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { readBytes } from '../../node/files.ts'
import { type Run, runBatch } from './batch.ts'
import type { Batch, GridSettings } from './plan.ts'
import { countUsesIn } from './unlabelled.ts'

// The tasks of `experiment ng`. The pool calls each by name, with one argument.

export function count(documents: readonly Document[]): Promise<UseCounts> {
  return countUsesIn(documents)
}

export async function pack(task: {
  parts: Parts<AnnotatedDocument<ParsedDocument>>
  settings: PackSettings
  uses: UseCounts | undefined
}): Promise<PackedCorpus> {
  const [{ describer }, wordnet] = await Promise.all([loadAnalysis(), loadWordNet(readBytes)])
  return packCorpus(task.parts, task.settings, { describer, wordnet, uses: task.uses })
}

export async function run(task: { corpus: PackedCorpus; batch: Batch; settings: GridSettings }): Promise<Run[]> {
  return runBatch(task.corpus, task.batch, task.settings)
}
