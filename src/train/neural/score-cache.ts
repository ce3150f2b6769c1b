import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { contextOf } from '../../discourse/context.ts'
import { readText, writeWhole } from '../../node/files.ts'
import type { Score } from '../entity-model/fit.ts'

/** Keeps one network's scores in `folder`, so that a document is scored once however often weights are fitted. */
export function cachedIn(folder: string, score: Score): Score {
  return async (document, scheme) => {
    const { text, words, sentences } = document
    const content = [
      scheme,
      text,
      words.map(({ end, xpos, head, deprel }) => [end, xpos, head, deprel]),
      sentences.map(({ end, speaker }) => [end, speaker]),
    ]
    const path = join(folder, `${createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24)}.json`)
    if (existsSync(path)) return { context: contextOf(document), mentions: JSON.parse(await readText(path)) }
    const scored = await score(document, scheme)
    await writeWhole(path, JSON.stringify(scored.mentions))
    return scored
  }
}
