import type { Resolver } from '../api/resolver.ts'
import type { Document, Sentence } from '../document/document.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { segment } from '../text/segment.ts'
import type { Vocabulary } from '../text/typography.ts'
import { FORM_TYPE, mediaTypeOf, textOfBody } from './body.ts'
import { type CoreNlpDocument, corefsOf, sentencesOf } from './corenlp-json.ts'
import type { CoreNlpSettings } from './corenlp-properties.ts'
import type { Body } from './jobs.ts'

const ID = 'text'

/** As in CoreNLP, a form is URL-decoded if it can be. */
function textOf(body: Body): string {
  // The answer has offsets but no text, so a byte-order mark must go on counting.
  const hasMark = body.bytes[0] === 0xef && body.bytes[1] === 0xbb && body.bytes[2] === 0xbf
  const text = `${hasMark ? '\uFEFF' : ''}${textOfBody(body)}`
  if (mediaTypeOf(body).essence !== FORM_TYPE) return text
  try {
    return decodeURIComponent(text.replaceAll('+', ' '))
  } catch {
    return text
  }
}

/** A sentence ends after a token of final punctuation, and the closing marks that follow it. */
function splitAtWhiteSpace(text: string): Document {
  const words = Array.from(text.matchAll(/\S+/g), ({ 0: form, index }) => ({
    form,
    start: index,
    end: index + form.length,
  }))
  const sentences: Sentence[] = []
  let start = 0
  let isOver = false
  for (const [position, { form }] of words.entries()) {
    isOver ||= /^(?:\.|[!?]+)$/.test(form)
    const next = words[position + 1]
    if (next && (!isOver || /^(?:''|[”’)\]]|-R[RSC]B-)$/.test(next.form))) continue
    sentences.push({ start, end: position + 1, paragraph: 0 })
    start = position + 1
    isOver = false
  }
  return { id: ID, text, words, sentences }
}

/** Clients that split the text themselves count on getting the same tokens and sentences back. */
export function documentOf(
  text: string,
  { pretokenized, sentenceEnds }: Pick<CoreNlpSettings, 'pretokenized' | 'sentenceEnds'>,
  isWord: Vocabulary,
): Document {
  const document = pretokenized ? splitAtWhiteSpace(text) : segment(text, { id: ID, markdown: false, isWord })
  if (sentenceEnds === 'punctuation') return document
  const { words } = document
  const startsLine = (word: number): boolean => /[\n\r]/.test(text.slice(words[word - 1]!.end, words[word]!.start))
  const starts = document.sentences.flatMap(({ start, end, paragraph }) =>
    Array.from({ length: end - start }, (_, offset) => ({ start: start + offset, paragraph })).filter(
      ({ start: word }) =>
        word === 0 ||
        (sentenceEnds === 'punctuation-and-lines' && word === start) ||
        (sentenceEnds !== 'none' && startsLine(word)),
    ),
  )
  const sentences = starts.map((sentence, index) => ({ ...sentence, end: starts[index + 1]?.start ?? words.length }))
  return { ...document, sentences }
}

/** Answers a request in CoreNLP's protocol. */
export async function annotate(
  resolver: Resolver,
  body: Body,
  settings: CoreNlpSettings,
  signal: AbortSignal,
): Promise<CoreNlpDocument> {
  const { isWord } = (await loadAnalysis()).syntax
  const annotated = { document: documentOf(textOf(body), settings, isWord), entities: [] }
  const { document, entities } = await resolver.resolveWords({ annotated }, { signal, singletons: true })
  return {
    sentences: sentencesOf(document, entities),
    ...(settings.corefs && { corefs: corefsOf(document, entities, settings.singletons) }),
  }
}
