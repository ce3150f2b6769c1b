// Runs in the processes that label text.
import { gzipSync } from 'node:zlib'
import { readModel } from '../../api/analysis.ts'
import { type CheckedInput, documentOf } from '../../api/input.ts'
import type { ParsedDocument } from '../../document/document.ts'
import { networkFromModel } from '../../engines/neural/model.ts'
import type { Network } from '../../engines/neural/network.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { writeWhole } from '../../node/files.ts'
import { nodePlatform } from '../../node/platform.ts'
import type { Scheme } from '../../resolve/engine.ts'
import { type Labels, labelDocument } from './labels.ts'
import { openLocally } from './local.ts'

export interface Shard {
  /** The URL of the teacher's file. */
  readonly teacher: string
  readonly path: string
  readonly texts: readonly { readonly input: CheckedInput; readonly scheme: Scheme }[]
}

export async function parseInput(input: CheckedInput): Promise<ParsedDocument> {
  const { parse, syntax } = await loadAnalysis()
  return parse(await documentOf(input, syntax))
}

let network: Promise<Network> | undefined

export async function labelShard({ teacher, path, texts }: Shard): Promise<void> {
  const { read, gunzip } = nodePlatform
  network ??= readModel(read, new URL(teacher), gunzip).then((model) => openLocally(networkFromModel(model), 1))
  const { describer } = await loadAnalysis()
  const labels: Labels[] = []
  for (const { input, scheme } of texts) {
    labels.push(await labelDocument(await network, describer, await parseInput(input), scheme))
  }
  await writeWhole(path, gzipSync(JSON.stringify(labels)))
}
