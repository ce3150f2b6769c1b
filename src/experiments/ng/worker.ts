import type { ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import type { UseCounts } from '../../engines/pairwise/features/definiteness.ts'
import type { PairSettings } from '../../engines/pairwise/model.ts'
import { loadWordNet } from '../../mentions/wordnet.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { readBytes } from '../../node/files.ts'
import { type PackedCorpus, type Parts, packCorpus } from '../../train/pairwise/pack.ts'
import { type Run, runBatch } from './batch.ts'
import type { Batch, GridSettings } from './plan.ts'
import { runSeed, type SeedRun } from './seeds.ts'

// The tasks of `experiment ng`. The pool calls each by name, with one argument.

export { countUsesIn as count } from '../../train/pairwise/definite-uses.ts'

export async function pack(task: {
  parts: Parts<AnnotatedDocument<ParsedDocument>>
  settings: PairSettings
  uses: UseCounts | undefined
}): Promise<PackedCorpus> {
  const [{ describer }, wordnet] = await Promise.all([loadAnalysis(), loadWordNet(readBytes)])
  return packCorpus(task.parts, task.settings, { describer, wordnet, uses: task.uses })
}

export async function run(task: { corpus: PackedCorpus; batch: Batch; settings: GridSettings }): Promise<Run[]> {
  return runBatch(task.corpus, task.batch, task.settings)
}

export async function repeat(task: { corpus: PackedCorpus; settings: GridSettings }): Promise<SeedRun[]> {
  return runSeed(task.corpus, task.settings)
}
