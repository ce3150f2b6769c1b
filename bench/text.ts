import { readFileSync } from 'node:fs'
import type { Turn } from '../src/api/public.ts'
import { note } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { rangeOf, type TextRange, textOf } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { AnaphoraError } from '../src/document/error.ts'
import { segment } from '../src/text/segment.ts'

export interface Passage {
  readonly text: string
  readonly words: number
}

/** The raw texts of a corpus. Without the corpora, the project's own manual stands in, and the figures differ. */
export async function passagesOf(corpus: string): Promise<Passage[]> {
  try {
    return (await loadCorpus(corpus)).map(({ document }) => ({ text: document.text, words: document.words.length }))
  } catch (error) {
    if (!(error instanceof AnaphoraError)) throw error
    note(`warning: measuring on the manual's text, since ${corpus} cannot be read: ${error.message}`)
    const pages = [
      'README.md',
      'docs/architecture.md',
      'docs/library.md',
      'docs/scoring.md',
      'docs/hall.md',
      'docs/ng.md',
    ]
    return pages.map((page) => readFileSync(page, 'utf8')).map((text) => ({ text, words: segment(text).words.length }))
  }
}

export async function sentencesOf(corpus: string): Promise<string[]> {
  return (await passagesOf(corpus)).flatMap(({ text }) => {
    const document = segment(text)
    return document.sentences.map((sentence) => textOf(document, sentence))
  })
}

export function turnsOf({ document }: AnnotatedDocument): (Turn & TextRange)[] {
  const turns: (Turn & TextRange)[] = []
  for (const sentence of document.sentences) {
    const { speaker = '' } = sentence
    const { start, end } = rangeOf(document, sentence)
    const from = turns.at(-1)?.speaker === speaker ? turns.pop()!.start : start
    turns.push({ speaker, start: from, end, text: document.text.slice(from, end) })
  }
  return turns
}
