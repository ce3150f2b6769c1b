import { readFile } from 'node:fs/promises'
import { ROOT } from '../../../document/document.ts'
import { documentFromTokens } from '../../../document/from-tokens.ts'
import { runToEnd } from '../../../document/steps.ts'
import { createDescriber } from '../../../mentions/describe.ts'
import { loadWordNet } from '../../../mentions/wordnet.ts'
import { withWords } from '../../../syntax/given.ts'
import { extractFeatures } from '../features/document.ts'
import { extractMarkables } from '../markable.ts'

// Trees and types are given here, so that these tests do not depend on the shipped parser.

const UPOS = {
  NNP: 'PROPN',
  NN: 'NOUN',
  PRP: 'PRON',
  DT: 'DET',
  JJ: 'ADJ',
  VB: 'VERB',
  IN: 'ADP',
  CD: 'NUM',
  CC: 'CCONJ',
  POS: 'PART',
}
const TYPES = {
  person: /^(?:Mary|John|Smith|President|doctor|chairman)$/,
  organization: /^(?:IBM|Machines|Microsoft|company|firm)$/,
  place: /^Paris$/,
  animal: /^(?:dog|animal)s?$/,
}
const lexicon = { femaleShareOf: (name) => ({ mary: 1, john: 0 })[name] }

export const wordnet = await loadWordNet(readFile)
export const describer = createDescriber(
  lexicon,
  ({ words }, _, head) => Object.keys(TYPES).find((type) => TYPES[type].test(words[head].form)) ?? 'abstract',
)

/** Each word is `form/tag/head/relation`, with heads counted from 1. A line that opens with `¶ ` opens a paragraph. */
export function parsedDocument(lines, id = 'test') {
  const rows = lines.map((line) =>
    line
      .replace('¶ ', '')
      .split(' ')
      .map((word) => word.split('/')),
  )
  const document = documentFromTokens(
    id,
    rows.map((row) => ({ tokens: row.map(([form]) => form) })),
  )
  const words = document.sentences.flatMap(({ start }, sentence) =>
    rows[sentence].map(([, xpos, head, deprel], position) => ({
      ...document.words[start + position],
      xpos,
      upos: Object.entries(UPOS).find(([tag]) => xpos.startsWith(tag))?.[1] ?? 'PUNCT',
      head: head === '0' ? ROOT : start + Number(head) - 1,
      deprel: deprel === 'poss' ? 'nmod:poss' : deprel,
    })),
  )
  const sentences = document.sentences.map((sentence, index) => ({
    ...sentence,
    paragraph: lines.slice(1, index + 1).filter((line) => line.startsWith('¶')).length,
  }))
  return withWords({ ...document, sentences }, words)
}

/** The features of some sentences. `find('her', 1)` is the second markable with that text. */
export function featuresOf(lines, uses) {
  const document = parsedDocument(lines)
  const phrases = extractMarkables(document).map(describer(document))
  const features = runToEnd(extractFeatures(document, phrases, { wordnet, uses }))
  const textOf = ({ start, end }) =>
    document.words
      .slice(start, end)
      .map(({ form }) => form)
      .join(' ')
  const find = (text, skip = 0) => {
    const found = features.markables.filter((markable) => textOf(markable) === text)[skip]
    if (!found) throw new Error(`No "${text}" among: ${features.markables.map(textOf).join(' | ')}`)
    return found
  }
  return { ...features, document, phrases, textOf, find }
}

const TAGS = [
  [/^(?:the|an?|this|every)$/i, 'DT', 'det'],
  [/^(?:his|her|its)$/, 'PRP$', 'poss'],
  [/^(?:old|new|red)$/, 'JJ', 'amod'],
  [/^(?:best)$/, 'JJS', 'amod'],
  [/^\d+$/, 'CD', 'nummod'],
  [/^(?:he|she|it|they|I|you|him|me)$/, 'PRP', 'dep'],
  [/^[A-Z]/, 'NNP', 'compound'],
  [/[^s]s$/, 'NNS', 'compound'],
  [/./, 'NN', 'compound'],
]

/** "<phrase> waited ." for a simple noun phrase whose last word is its head. */
export function subject(phrase) {
  const forms = phrase.split(' ')
  const words = forms.map((form, position) => {
    const [, tag, relation] = TAGS.find(([pattern]) => pattern.test(form))
    return position === forms.length - 1
      ? `${form}/${tag}/${forms.length + 1}/nsubj`
      : `${form}/${tag}/${forms.length}/${relation}`
  })
  return `${words.join(' ')} waited/VBD/0/root ././${forms.length + 1}/punct`
}

export const SENTENCES = {
  'John saw him': 'John/NNP/2/nsubj saw/VBD/0/root him/PRP/2/obj',
  'John saw himself': 'John/NNP/2/nsubj saw/VBD/0/root himself/PRP/2/obj',
  'John saw his dog': 'John/NNP/2/nsubj saw/VBD/0/root his/PRP$/4/poss dog/NN/2/obj',
  'John saw Mary': 'John/NNP/2/nsubj saw/VBD/0/root Mary/NNP/2/obj',
  'John said he left': 'John/NNP/2/nsubj said/VBD/0/root he/PRP/4/nsubj left/VBD/2/ccomp',
  'he said John left': 'he/PRP/2/nsubj said/VBD/0/root John/NNP/4/nsubj left/VBD/2/ccomp',
  'John left and Mary came': 'John/NNP/2/nsubj left/VBD/0/root and/CC/5/cc Mary/NNP/5/nsubj came/VBD/2/conj',
  'John and Mary left': 'John/NNP/4/nsubj and/CC/3/cc Mary/NNP/1/conj left/VBD/0/root',
  'Mary is a doctor': 'Mary/NNP/4/nsubj is/VBZ/4/cop a/DT/4/det doctor/NN/0/root',
  'Mary is in Paris': 'Mary/NNP/4/nsubj is/VBZ/4/cop in/IN/4/case Paris/NNP/0/root',
  'Mary , a doctor , left': 'Mary/NNP/6/nsubj ,/,/4/punct a/DT/4/det doctor/NN/1/appos ,/,/1/punct left/VBD/0/root',
  'the woman , a doctor , left':
    'the/DT/2/det woman/NN/7/nsubj ,/,/5/punct a/DT/5/det doctor/NN/2/appos ,/,/2/punct left/VBD/0/root',
  'the chairman of IBM left': 'the/DT/2/det chairman/NN/5/nsubj of/IN/4/case IBM/NNP/2/nmod left/VBD/0/root',
  'John 3 March 1990': 'John/NNP/2/nsubj left/VBD/0/root 3/CD/2/obl March/NNP/3/nmod 1990/CD/3/nmod',
  'Mary Mar. 3rd , 1990': 'Mary/NNP/2/nsubj left/VBD/0/root Mar./NNP/2/obl 3rd/JJ/3/amod ,/,/6/punct 1990/CD/3/nmod',
  'Mary said " I saw my dog "':
    'Mary/NNP/2/nsubj said/VBD/0/root “/``/5/punct I/PRP/5/nsubj saw/VBD/2/ccomp my/PRP$/7/poss dog/NN/5/obj ”/``/5/punct',
  'Storm warning': 'Storm/NN/2/compound warning/NN/0/root',
}
