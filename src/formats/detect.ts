import { isSurelyMarkdown, looksLikeMarkdown } from '../text/markdown-signs.ts'
import { BEGIN_DOCUMENT } from './conll-rows.ts'
import type { PlainFormat, ReadableFormat } from './format.ts'
import { endOfValue, rangeOfMember } from './json-records.ts'
import { linesOf } from './lines.ts'

const SAMPLE_LINES = 200
const SAMPLE_WIDTH = 2000
const CONLLU_COMMENT = /^#\s*(?:newdoc id|global\.(?:Entity|columns)|sent_id)\s*=/
const TABBED_CONLLU_ROW = /^(?:1|1-\d+|0\.1)(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}$/
const SPACED_CONLLU_ROW = /^[\d.-]+ +\S+ +\S+ +(?:[A-Z]+|_) +\S+ +(?:\S+=\S+|_) +(?:\d+|_) +\S+ +\S+ +(?:_$|\w+=)/
const BRAT_LINE =
  /^(?:T\d+\s+\S+ \d+ \d+[;\s]|[RE]\d+\s+\S+ \S+:[TE]\d|\*\s+\S+ T\d+ T\d|[AMN#]\d+\s+\S+ [TER]\d|MENTION\s+T\d+\s+\d|COREF\s+T\d)/
const TREE_START =
  /^\(\s*(?:[A-Z][A-Z0-9=-]*\s*)?(?:\(\s*(?:[A-Z][A-Z0-9=-]*\s*)?)*\([A-Z`'",.:$#-][^\s()]* [^\s()]+\)\s*[()]/

const EXTENSIONS: readonly (readonly [RegExp, ReadableFormat | PlainFormat])[] = [
  [/\.conllu$/, 'conllu'],
  [/[._]conll$/, 'conll'],
  [/\.jsonlines$/, 'jsonlines'],
  [/\.(jsonl|ndjson)$/, 'jsonl'],
  [/\.json$/, 'json'],
  [/\.ann$/, 'brat'],
  [/\.(ptb|mrg)$/, 'ptb'],
  [/\.sgml?$/, 'muc'],
  [/\.(md|markdown|mdx)$/, 'markdown'],
]

function sampleOf(text: string): string[] {
  const lines: string[] = []
  for (const line of linesOf(text)) {
    if (line.text.trim() !== '' && lines.push(line.text.trim().slice(0, SAMPLE_WIDTH)) === SAMPLE_LINES) break
  }
  return lines
}

function jsonFormat(text: string): ReadableFormat | PlainFormat | undefined {
  if (!/^(\[\s*)?\{\s*"/.test(text)) return undefined
  const start = text.indexOf('{')
  const end = endOfValue(text, start)
  if (/^[ \t]*[^\s{,\]]/.test(text.slice(end, end + 100))) return undefined
  // The keys are looked for in the text, so that broken JSON still goes to the reader that should report it.
  const record = text.slice(start, end)
  const has = (key: string): boolean => new RegExp(`[{,]\\s*"${key}"\\s*:`).test(record)
  const hasList = (key: string): boolean => rangeOfMember(record, key) !== undefined
  if (hasList('nps')) return 'tne'
  if (hasList('entities') && has('text') && (has('mentions') || (has('meta') && has('offsets')))) return 'json'
  if (hasList('sentences') && (has('doc_key') || hasList('clusters') || hasList('predicted_clusters')))
    return 'jsonlines'
  if ((hasList('text') || (hasList('tokens') && !has('text'))) && hasList('clusters')) return 'jsonlines'
  return has('text') || hasList('turns') || hasList('messages') || hasList('sentences') ? 'jsonl' : undefined
}

/** Both CoNLL formats start with comments that could be Markdown headings, so the first row must fit as well. */
function conllFormat(lines: readonly string[]): ReadableFormat | undefined {
  const row = lines.find((line) => !line.startsWith('#'))
  const comments = row === undefined ? lines : lines.slice(0, lines.indexOf(row))
  const header = comments.find((line) => BEGIN_DOCUMENT.test(line))
  if (header !== undefined) {
    const isRow = row === undefined || /\t|^\d+ +\S+ +\S+$| (?:[-_]|[\d()|]+)$/.test(row)
    if (/\(.*\);/.test(header) || (header.includes('begin document') && isRow)) return 'conll'
  }
  if (comments.some((line) => CONLLU_COMMENT.test(line)) && /^[\d.-]+\s/.test(row ?? '1 ')) return 'conllu'
  return TABBED_CONLLU_ROW.test(row ?? '') || SPACED_CONLLU_ROW.test(row ?? '') ? 'conllu' : undefined
}

function isBrat(lines: readonly string[]): boolean {
  const [first = ''] = lines
  if (first.includes('\t')) return BRAT_LINE.test(first)
  return lines.length > 2 && lines.every((line) => BRAT_LINE.test(line))
}

function isMuc(text: string, first: string): boolean {
  if (first.startsWith('<')) return /<COREF\s[^<>]*\bID\s*=|^<DOC>\s*<DOC(?:NO|ID)>/i.test(text)
  return /<COREF\s+ID="\d+"/.test(first) && /<COREF\s[^<>]*\bREF="\d+"/.test(text)
}

function isWinoBias(lines: readonly string[]): boolean {
  const marked = lines.filter(
    (line) => /^\d+ /.test(line) && /\[[Tt]he /.test(line) && /\[(?:s?he|hi[ms]|her)\]/i.test(line),
  )
  return lines.length > 1 && marked.length > 0.9 * lines.length
}

function formatOfContent(text: string): ReadableFormat | PlainFormat | undefined {
  const lines = sampleOf(text)
  const [first = ''] = lines
  if (/^(?:"?(?:ID|Text|URL|Pronoun|[AB])(?:-offset|-coref)?"?(?:\s+|$)){9}/i.test(first) && /-offset/i.test(first))
    return 'gap'
  // LitBank keeps its quotations, which are no coreference, in `.ann` files too.
  if (/^(?:QUOTE|ATTRIB)\tQ\d/.test(first)) return 'text'
  if (isBrat(lines)) return 'brat'
  if (isWinoBias(lines)) return 'winobias'
  if (TREE_START.test(lines.filter((line) => !line.startsWith('*x*')).join(' '))) return 'ptb'
  return conllFormat(lines) ?? jsonFormat(text) ?? (isMuc(text, first) ? 'muc' : undefined)
}

/**
 * Tells a file's format from its content, and failing that from its name.
 * Anything that is not a corpus is `text`, `markdown`, or `jsonl` for records such as `{ id, text }`.
 */
export function detectFormat(text: string, file?: string): ReadableFormat | PlainFormat {
  const name = file?.toLowerCase().replace(/\.gz$/, '') ?? ''
  const named = EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1]
  if (named === 'markdown') return named
  const found = formatOfContent(text.trimStart()) ?? named
  // Tags are a sign of Markdown only amid other text.
  const isMarkdown =
    text.trimStart().startsWith('<') && text.trimEnd().endsWith('>') ? isSurelyMarkdown : looksLikeMarkdown
  return found ?? (!name.endsWith('.txt') && isMarkdown(text) ? 'markdown' : 'text')
}

/** For where only a corpus will do. PreCo's and fastcoref's records are also plain records, which can be resolved. */
export function detectCorpusFormat(text: string, file?: string): ReadableFormat | PlainFormat {
  const format = detectFormat(text, file)
  if (format !== 'jsonl') return format
  const start = text.indexOf('{')
  const record = text.slice(start, endOfValue(text, start))
  const holdsMentions = (key: string): boolean =>
    /^\[\s*(?:\]|\[\s*(?:\[|null))/.test(record.slice(rangeOfMember(record, key)?.start ?? record.length))
  return start >= 0 && ['clusters', 'mention_clusters'].some(holdsMentions) ? 'jsonlines' : format
}
