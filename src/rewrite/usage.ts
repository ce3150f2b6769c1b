import type { ParsedDocument, ParsedWord } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { type Pronoun, pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'

const CLITIC = /^['’](?:s|d|ll|ve|re|m)$/i
const EXPANSIONS: Readonly<Record<string, string>> = { ll: 'will', ve: 'have', re: 'are', m: 'am' }
/** Participles that take no passive, so that "'s" before them is "has". */
const ALWAYS_PERFECT = /^(?:been|got|gotten|had|become|come|arrived|happened|died|lived|gone|fallen|risen|remained)$/i
const PASSIVE_WITH_OBJECT = /^(?:called|named|considered|nicknamed|titled|entitled|supposed|allowed|meant|known|used)$/i

/** The personal pronoun that a mention consists of, if it does. */
export function personalPronoun({ words }: ParsedDocument, { start, end, kind }: Phrase): Pronoun | undefined {
  return kind === 'pronoun' && end - start === 1 ? pronounOf(words[start]!.form) : undefined
}

const COUNT = /^(?:both|(?:the|these|those|all) (?:two|three|four|five)|the (?:pair|duo|couple|trio))$/i

const formsOf = ({ words }: ParsedDocument, start: number, end: number): string =>
  words
    .slice(Math.max(start, 0), end)
    .map(({ form }) => form)
    .join(' ')

/** Whether a mention only counts a group, and so says no more than a pronoun: "both", "the two". */
export const isCount = (document: ParsedDocument, { start, end }: Phrase): boolean =>
  end - start <= 2 && COUNT.test(formsOf(document, start, end))

/** Where "both of" or "the two of" begins before a pronoun; the pronoun's own position if neither stands there. */
export function countBefore(document: ParsedDocument, word: number): number {
  if (document.words[word - 1]?.form !== 'of') return word
  return [word - 3, word - 2].find((start) => start >= 0 && COUNT.test(formsOf(document, start, word - 1))) ?? word
}

/** The "'s", "'ll" or the like that leans on a word. */
export function cliticAfter({ words, text }: ParsedDocument, word: number): number | undefined {
  const next = words[word + 1]
  if (!next) return undefined
  const gap = text.slice(words[word]!.end, next.start)
  const lacksApostrophe = gap === '' && /^(?:s|d|ll|ve|re|m)$/i.test(next.form)
  return lacksApostrophe || (/^ ?$/.test(gap) && CLITIC.test(next.form)) ? word + 1 : undefined
}

/** The word that a clitic stands for: "she's left it" has "has", and "she's here" has "is". */
export function expansionOf(document: ParsedDocument, clitic: number): string {
  const { words } = document
  const letters = words[clitic]!.form.toLowerCase().replace(/['’]/, '')
  if (letters !== 's' && letters !== 'd') return EXPANSIONS[letters]!
  let verb = clitic + 1
  while (words[verb] && /^(?:ADV|PART)$/.test(words[verb]!.upos) && !/^(?:better|to)$/i.test(words[verb]!.form)) verb++
  const { form = '', xpos = '' } = words[verb] ?? {}
  const isParticiple = xpos === 'VBN' || xpos === 'VBD'
  if (letters === 'd') return isParticiple || /^(?:better|been|had|got)$/i.test(form) ? 'had' : 'would'
  if (ALWAYS_PERFECT.test(form)) return 'has'
  if (!isParticiple || PASSIVE_WITH_OBJECT.test(form)) return 'is'
  const hasObject = dependencyTree(document).childOf(verb, 'obj') !== undefined
  return hasObject || words[clitic]!.deprel === 'aux' ? 'has' : 'is'
}

/** Phrases in which no name can stand for the pronoun, which is written in brackets with the words around it. */
const FIXED_PHRASES = new RegExp(
  [
    String.raw`\[\w+\] (?:or|and|/) (?:he|she|him|her|his|hers)\b(?<=\[(?:he\] \S+ she|she\] \S+ he|hi[ms]\] (?:or|/) hers?|hers?\] (?:or|/) hi[ms]))`,
    String.raw`\b(?:he|she|him|her|his|hers) (?:or|/) \[(?:he|she|him|her|his|hers)\]`,
    String.raw`\[(?:his|her|their|your)\] (?:royal |imperial )?(?:majest|highness|holiness|excellenc|lordship|ladyship)`,
    String.raw`(?:^|, )\[your\] (?:honou?r|grace|worship)(?: [.,!?]|$)`,
    String.raw`\[(?:he|she|they)\] who\b`,
    String.raw`\[(?:it|them)\] (?:all|both) (?:[.,;!?]|$)`,
    String.raw`\[you\] (?:guys|all|two|both|people|folks)\b`,
    String.raw`\b(?:thank|bless|mind) \[you\]`,
    String.raw`\b(?:excuse|pardon) \[me\] [.,!?]`,
    String.raw`\b(?:oh|dear) ,? ?\[(?:my|me)\]|\[my\] (?:god|goodness|gosh)\b`,
    String.raw`(?:^|[,—] )\[(?:you\] (?:know|see)|i\] mean) [,.?—]`,
    // A tag question: "isn't he?"
    String.raw`, (?:is|was|are|were|am|ai|do|does|did|has|have|had|will|wo|would|can|ca|could|should) (?:n['’]t )?\[\w+\] (?:not )?\?`,
  ].join('|'),
)

/** Whether a pronoun is a word of a title in running text: "the single Down in It". */
function isInTitle(sentence: readonly ParsedWord[], at: number): boolean {
  const hasCapital = ({ form }: ParsedWord): boolean => /^\p{Lu}\p{Ll}/u.test(form)
  if (at < 2 || !hasCapital(sentence[at]!) || !/^(?:ADP|VERB|AUX|CCONJ)$/.test(sentence[at - 1]!.upos)) return false
  const opening = Math.max(1, at - 3)
  return (
    sentence.slice(opening, at).some(hasCapital) &&
    sentence.slice(Math.max(0, at - 12), at + 12).some(({ form }) => /^\p{Ll}{5}/u.test(form))
  )
}

/** Whether a pronoun is part of a compound or a set phrase: "she-wolf", "he/she", "[T]he", "Her Majesty", "thank you". */
export function isFixed({ words, sentences, text }: ParsedDocument, { head, sentence }: Phrase): boolean {
  const word = words[head]!
  if (/[\p{L}\p{N}][-/_\]]$|[@#]$/u.test(text.slice(Math.max(0, word.start - 2), word.start))) return true
  if (/^[-/_][\p{L}\p{N}]/u.test(text.slice(word.end, word.end + 2))) return true
  const { start, end } = sentences[sentence]!
  if (isInTitle(words.slice(start, end), head - start)) return true
  const around = words.slice(Math.max(start, head - 3), Math.min(end, head + 4))
  return FIXED_PHRASES.test(
    around
      .map((other) => (other === word ? `[${other.form}]` : other.form))
      .join(' ')
      .toLowerCase(),
  )
}

/** Whether a word stands where a sentence, a quotation or a bracket opens. */
export function opensClause({ words, sentences }: ParsedDocument, word: number, sentence: number): boolean {
  const { start } = sentences[sentence]!
  if (word === start || /^(?:["“‘'«([.!?:]|``)$/.test(words[word - 1]!.form)) return true
  return word - start < 4 && words.slice(start, word).every(({ form }) => !/\p{L}/u.test(form))
}

/** Whether the text says of two heads that they are the same: "she is Ada", "the poet, Ada", "they call her Ada". */
export function areEquated({ words }: ParsedDocument, first: number, second: number): boolean {
  const depends = (word: number, on: number): boolean =>
    words[word]!.head === on && /^(?:nsubj|appos|expl|dep|nmod:desc)/.test(words[word]!.deprel)
  const areSisters = words[first]!.head === words[second]!.head
  const isComplement = (word: number): boolean => words[word]!.deprel === 'xcomp'
  const follows = (word: number, subject: number): boolean =>
    word === subject + 2 && /^(?:is|was|are|were|am|['’](?:s|m|re))$/i.test(words[subject + 1]!.form)
  return (
    depends(first, second) ||
    depends(second, first) ||
    follows(second, first) ||
    (areSisters && (isComplement(first) || isComplement(second)))
  )
}

/** Whether only punctuation parts a description from another mention, which it then describes: "A baker's son, he left". */
export function introduces({ words }: ParsedDocument, description: Phrase, next: Phrase): boolean {
  const between = words.slice(description.end, next.start)
  const isSetOff = next.start >= description.end && between.length <= 2 && between.every(({ upos }) => upos === 'PUNCT')
  // In "after the war, it was forgotten" the description has a place of its own.
  return (
    isSetOff &&
    (next.kind !== 'pronoun' ||
      (words[description.start - 1]?.upos !== 'ADP' && words[description.head]!.deprel !== 'obj'))
  )
}

/** Whether "both" or "the two" is a whole subject or object, unlike in "they both", "both men" and "both of them". */
export function standsAlone({ words }: ParsedDocument, { start, end }: Phrase): boolean {
  const [before, after] = [words[start - 1], words[end]]
  const floats = before && /^(?:PRON|AUX|NOUN|PROPN)$/.test(before.upos)
  return !floats && after?.form !== 'of' && !/^(?:NOUN|PROPN|ADJ|PRON|DET)$/.test(after?.upos ?? '')
}
