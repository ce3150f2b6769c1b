// npx tsx examples/retrieval/measure.ts [CORPUS]

import { loadCorpus } from '../../src/corpora/load.ts'
import { rangeOf } from '../../src/document/document.ts'
import { resolve, type StoredResult } from '../../src/node/index.ts'
import { measure, RECURRING } from './effect.ts'

const keys = await loadCorpus(process.argv[2] ?? 'gum:dev')
const resolved: StoredResult[] = []
for (const { document } of keys) resolved.push(await resolve({ text: document.text, format: 'text' }))

const systems: Record<string, readonly StoredResult[]> = {
  'plain splitting': keys.map(({ document }) => ({ text: document.text, entities: [] })),
  chunk: resolved,
  "chunk, with the key's entities": keys.map(({ document, entities }) => ({
    text: document.text,
    entities: entities.map(({ mentions }) => ({ mentions: mentions.map((mention) => rangeOf(document, mention)) })),
  })),
}
for (const maxSize of [300, 1000]) {
  for (const [system, results] of Object.entries(systems)) {
    const { all, recurring } = await measure(keys, results, maxSize)
    const figures = Object.entries({ names: all, [`with ${RECURRING}+ mentions`]: recurring }).map(
      ([label, { queries, found, rPrecision }]) =>
        `${queries} ${label}: found ${(100 * found).toFixed(1)}%, R-precision ${(100 * rPrecision).toFixed(1)}%`,
    )
    console.log([maxSize, system.padEnd(30), ...figures].join('\t'))
  }
}
