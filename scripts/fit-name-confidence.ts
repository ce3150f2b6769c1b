// Fits the weights behind `nameConfidence` to the default engine's output on GUM dev: `npm run models -- names`.
import { writeFile } from 'node:fs/promises'
import { ALL_ENGINES } from '../src/api/engines.ts'
import { loadPipeline, type Resolved } from '../src/api/pipeline.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { rangeOf } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { denseRows, trainLogistic } from '../src/learn/logistic-regression.ts'
import { modelFor, nameCandidates, type Signs } from '../src/names/name-confidence.ts'
import { namingOf } from '../src/names/names.ts'
import { nodePlatform } from '../src/node/platform.ts'
import { judgeOf } from '../src/rewrite/evaluate.ts'

const VARIANCE = 0.3

export interface Example {
  readonly model: ReturnType<typeof modelFor>
  readonly signs: Signs
  readonly isRight: boolean
  /** The mentions of a chain are right or wrong together, so a long one must not count as many findings. */
  readonly weight: number
}

/** One for each name by which a mention could be replaced. */
export function examplesOf(
  key: AnnotatedDocument,
  { document, resolution }: Pick<Resolved, 'document' | 'resolution'>,
): Example[] {
  const judge = judgeOf(key, document)
  return resolution.linking.entities.flatMap((members) => {
    const mentions = members.map((member) => resolution.phrases[member]!)
    const naming = namingOf(document, mentions)
    const candidates = naming ? nameCandidates(document, resolution, members, naming.mention) : []
    return candidates.flatMap((options, index) => {
      const mention = mentions[index]!
      return options
        .filter(({ source }) => source !== index)
        .map(({ source, signs }) => ({
          model: modelFor(document, mention),
          signs,
          isRight: judge.isRight(rangeOf(document, mention), rangeOf(document, mentions[source]!)),
          weight: 1 / Math.sqrt(members.length - 1),
        }))
    })
  })
}

export function weightsFor(examples: readonly Example[], variance = VARIANCE): Record<string, number> {
  const rows = denseRows(examples.map(({ signs, isRight }) => ({ values: Object.values(signs), positive: isRight })))
  const weighted = (count: number, row: number): number => count * examples[row]!.weight
  const { bias, weights } = trainLogistic(
    { ...rows, positives: rows.positives.map(weighted), negatives: rows.negatives.map(weighted) },
    { variance },
  )
  const named = Object.keys(examples[0]!.signs).map((sign, index): [string, number] => [sign, weights[index]!])
  const rounded = [['bias', bias] as const, ...named].map(
    ([sign, weight]) => [sign, Number(weight.toFixed(3))] as const,
  )
  return Object.fromEntries(rounded.filter(([sign, weight]) => weight !== 0 || sign === 'bias'))
}

export async function writeWeights(examples: readonly Example[]): Promise<void> {
  const models = (['pronoun', 'participant', 'phrase'] as const).flatMap((name) => {
    const weights = Object.entries(weightsFor(examples.filter(({ model }) => model === name)))
    return [
      `  ${name}: {`,
      ...weights.map(([sign, weight]) => `    ${sign.includes(' ') ? `'${sign}'` : sign}: ${weight},`),
      '  },',
    ]
  })
  const lines = [
    '// Written by scripts/fit-name-confidence.ts: log-odds for each sign of name-confidence.ts.',
    'export const NAME_WEIGHTS = {',
    ...models,
    '}',
    '',
  ]
  await writeFile(new URL('../src/names/name-weights.ts', import.meta.url), lines.join('\n'))
}

export async function fitNameConfidence(): Promise<void> {
  const pipeline = await loadPipeline(nodePlatform, ALL_ENGINES, {})
  const examples: Example[] = []
  for (const key of await loadCorpus('gum:dev'))
    examples.push(...examplesOf(key, await pipeline.resolveCorpusDocument(key, 'text', {})))
  await pipeline.engine.dispose()
  await writeWeights(examples)
}
