import { AnaphoraError } from '../document/error.ts'
import { quoted } from './errors.ts'

/** What a CoreNLP request's properties mean here. All others are ignored, those that name models among them. */
export interface CoreNlpSettings {
  readonly corefs: boolean
  readonly singletons: boolean
  /** Tokens are what white space separates. */
  readonly pretokenized: boolean
  /** Where sentences end. */
  readonly sentenceEnds: 'punctuation' | 'punctuation-and-blank-lines' | 'punctuation-and-lines' | 'lines' | 'none'
  readonly timeoutMs: number | undefined
}

const COREFERENCE = ['coref', 'dcoref']
/** The annotators that clients name on the way to coreference. */
const PREREQUISITES = 'tokenize ssplit mwt pos lemma ner entitymentions parse depparse mention coref.mention'.split(' ')

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
const ENTRY = String.raw`\s*(${STRING}|[\w.]+)\s*:\s*(${STRING}|\[[^\]]*\]|[^\s,"'[][^,]*)\s*(?:,|$)`

const unquoted = (literal: string): string =>
  /^["']/.test(literal) ? literal.slice(1, -1).replace(/\\(.)/gs, '$1') : literal.trim()

function urlDecoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** Reads a flat JSON object, or a Python dictionary as Stanza prints one. Some clients URL-encode it twice. */
export function parseProperties(source: string): [string, string][] {
  const text = (/^\s*%7B/i.test(source) ? urlDecoded(source.replaceAll('+', ' ')) : source).trim()
  // Python prints `None` for properties that were left out, which CoreNLP reads as none.
  if (/^(?:None|null|undefined)?$/.test(text)) return []
  const inside = text.slice(1, -1).trim()
  const entries = [...inside.matchAll(new RegExp(ENTRY, 'gsy'))]
  const lengthRead = entries.reduce((length, [entry]) => length + entry.length, 0)
  if (!text.startsWith('{') || !text.endsWith('}') || lengthRead < inside.length) {
    const example = '{"annotators":"coref"}'
    throw new AnaphoraError('bad-option', `"properties" must be an object such as ${example}, but is ${quoted(text)}.`)
  }
  return entries.map(([, name, value]) => [unquoted(name!), unquoted(value!)])
}

function refuse(message: string): never {
  throw new AnaphoraError('unsupported', message)
}

function checkSupport(properties: ReadonlyMap<string, string>, contentType: string | undefined): void {
  if (properties.get('inputFormat') === 'serialized' || contentType?.includes('protobuf')) {
    refuse('This server does not read protobuf. Send the text itself.')
  }
  const format = properties.get('outputFormat')?.toLowerCase() ?? 'json'
  if (format !== 'json') {
    const asked = format === 'serialized' ? 'protobuf (outputFormat "serialized")' : quoted(format)
    refuse(`This server answers in JSON, not ${asked}. Set outputFormat to "json"; in Stanza, output_format='json'.`)
  }
  for (const name of ['pipelineLanguage', 'tokenize.language', 'coref.language']) {
    const language = properties.get(name) ?? 'en'
    if (!/^(?:en|english|default|whitespace|unspecified)$/i.test(language)) {
      refuse(`This server reads only English, but ${name} is ${quoted(language)}.`)
    }
  }
}

/** As in CoreNLP, the other query parameters are properties too. */
export function coreNlpSettingsOf(
  query: Readonly<Record<string, string>>,
  contentType: string | undefined,
): CoreNlpSettings {
  const properties = new Map([...Object.entries(query), ...parseProperties(query.properties ?? query.props ?? '')])
  checkSupport(properties, contentType)
  const is = (name: string, value: string): boolean => properties.get(name)?.toLowerCase() === value

  const annotators = properties.get('annotators')?.match(/[\w.]+/g) ?? COREFERENCE
  const missing = annotators.find((name) => !COREFERENCE.includes(name) && !PREREQUISITES.includes(name))
  if (missing) {
    refuse(
      `This server has no annotator ${quoted(missing)}. It takes: ${[...PREREQUISITES, ...COREFERENCE].join(', ')}.`,
    )
  }

  let sentenceEnds: CoreNlpSettings['sentenceEnds'] = 'punctuation'
  if (is('ssplit.newlineIsSentenceBreak', 'always')) sentenceEnds = 'punctuation-and-lines'
  if (properties.get('ssplit.newlineIsSentenceBreak')?.includes('two')) sentenceEnds = 'punctuation-and-blank-lines'
  if (is('ssplit.isOneSentence', 'true')) sentenceEnds = 'none'
  if (is('ssplit.eolonly', 'true') || is('preTokenized', 'true')) sentenceEnds = 'lines'
  const timeoutMs = Number(properties.get('timeout'))
  return {
    corefs: annotators.some((name) => COREFERENCE.includes(name)),
    singletons: is('coref.removeSingletonClusters', 'false'),
    pretokenized:
      is('tokenize.whitespace', 'true') ||
      is('tokenize.language', 'whitespace') ||
      is('tokenize.class', 'whitespacetokenizer') ||
      is('preTokenized', 'true'),
    sentenceEnds,
    timeoutMs: timeoutMs > 0 ? timeoutMs : undefined,
  }
}
