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

/** As CoreNLP's `WhitespaceTokenizer`: Java's white space and U+0085 part tokens, and a no-break space does not. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Java counts these as white space
const GIVEN_TOKEN = /(?:[^\p{White_Space}\x1c-\x1f]|[\u00A0\u2007\u202F])+/gu
/** As CoreNLP's `WordToSentenceProcessor`: a sentence ends after final punctuation and the marks that may follow it. */
const FINAL_MARK = /^(?:[.。]|[!?！？]+)$/
const FOLLOWER = /^(?:[\p{Pe}\p{Pf}"'>＂＇＞]|''|-R[CRS]B-)$/u
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g

/** How many line ends between two tokens end a sentence. */
const LINES_TO_BREAK: Readonly<Record<CoreNlpSettings['sentenceEnds'], number>> = {
  punctuation: Infinity,
  'punctuation-and-blank-lines': 2,
  'punctuation-and-lines': 1,
  lines: 1,
  none: Infinity,
}

/** Clients that split the text themselves count on getting the same tokens and sentences back. */
export function documentOf(
  text: string,
  { pretokenized, sentenceEnds }: Pick<CoreNlpSettings, 'pretokenized' | 'sentenceEnds'>,
  isWord: Vocabulary,
): Document {
  const own = pretokenized ? undefined : segment(text, { id: ID, markdown: false, isWord })
  const ownParagraphs = new Map(own?.sentences.map(({ start, paragraph }) => [start, paragraph]))
  const words =
    own?.words ??
    Array.from(text.matchAll(GIVEN_TOKEN), ({ 0: form, index }) => ({ form, start: index, end: index + form.length }))
  const heedsMarks = sentenceEnds.startsWith('punctuation')
  const linesToBreak = LINES_TO_BREAK[sentenceEnds]
  const starts: Omit<Sentence, 'end'>[] = []
  let paragraph = 0
  let isOver = false
  for (const [position, { form, start }] of words.entries()) {
    const lines = text.slice(words[position - 1]?.end ?? 0, start).match(LINE_END)?.length ?? 0
    const follows = FOLLOWER.test(form) && (lines === 0 || linesToBreak === Infinity)
    const isMarked: boolean = own ? ownParagraphs.has(position) : isOver && !follows
    paragraph = ownParagraphs.get(position) ?? paragraph
    const isStart: boolean = position === 0 || lines >= linesToBreak || (heedsMarks && isMarked)
    if (isStart) starts.push({ start: position, paragraph })
    isOver = FINAL_MARK.test(form) || (isOver && !isStart)
  }
  const sentences = starts.map((sentence, index) => ({ ...sentence, end: starts[index + 1]?.start ?? words.length }))
  return { id: ID, text, words, sentences }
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
