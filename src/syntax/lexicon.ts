import { lineFinder } from './line-index.ts'

/** Facts about English words that no treebank is large enough to teach. All keys are in lower case. */
export interface Lexicon {
  /** WordNet's parts of speech for a word or its stem, as a small integer; 0 for a word that it lacks. */
  wordClassOf(word: string): number
  /** WordNet's lexicographer file for a noun's commonest sense, such as `PERSON_CLASS`; 0 if it is no noun. */
  nounClassOf(word: string): number
  /** For a first name, the share of its bearers who are female. */
  femaleShareOf(name: string): number | undefined
  lemmaOf(word: string, xpos: string): string
  has(word: string): boolean
}

/** A lexicon as stored: the nth of each array describes the nth of `words`. */
export interface LexiconData {
  /** One word a line. */
  readonly words: string
  /** A bit for each of noun, verb, adjective and adverb, then which is the commonest. */
  readonly wordClasses: Uint8Array
  readonly nounClasses: Uint8Array
  /** 0 for a word that is no first name, else 1 plus the percentage of bearers who are female. */
  readonly firstNames: Uint8Array
  /** Irregular lemmas, by `word/xpos`. */
  readonly lemmas: Readonly<Record<string, string>>
}

export const NOUN = 1
export const VERB = 2
export const ADJECTIVE = 4
export const ADVERB = 8
export const PERSON_CLASS = 18

const ENDINGS: readonly (readonly [ending: string, stems: readonly string[], classes: number])[] = [
  ['ies', ['y', 'ie'], NOUN | VERB],
  ['men', ['man'], NOUN],
  ['s', [''], NOUN | VERB],
  ['es', [''], NOUN | VERB],
  ['ied', ['y'], VERB],
  ['ed', ['e', ''], VERB],
  ['ing', ['e', ''], VERB],
  ['er', ['', 'e'], ADJECTIVE],
  ['est', ['', 'e'], ADJECTIVE],
]
const ENDINGS_BY_LETTER = new Map<string | undefined, { ending: string; stems: readonly string[]; classes: number }[]>()
for (const [ending, stems, classes] of ENDINGS)
  ENDINGS_BY_LETTER.set(ending.at(-1), [...(ENDINGS_BY_LETTER.get(ending.at(-1)) ?? []), { ending, stems, classes }])
const INFLECTED: Readonly<Record<string, number>> = {
  NNS: NOUN,
  VBZ: VERB,
  VBD: VERB,
  VBN: VERB,
  VBG: VERB,
  JJR: ADJECTIVE,
  JJS: ADJECTIVE,
}

export function createLexicon({ words, wordClasses, nounClasses, firstNames, lemmas }: LexiconData): Lexicon {
  const entryOf = lineFinder(words, wordClasses.length)
  const irregular = new Map<string, Map<string, string>>()
  for (const [key, lemma] of Object.entries(lemmas)) {
    const slash = key.lastIndexOf('/')
    const xpos = key.slice(slash + 1)
    irregular.set(xpos, (irregular.get(xpos) ?? new Map()).set(key.slice(0, slash), lemma))
  }
  const field = (values: Uint8Array, word: string | undefined): number => {
    const entry = word ? entryOf(word) : -1
    return entry < 0 ? 0 : values[entry]!
  }

  /** The word without its inflection, if that leaves a word of one of the wanted classes. */
  function stemOf(word: string, wanted: number): string | undefined {
    for (const { ending, stems, classes } of ENDINGS_BY_LETTER.get(word.at(-1)) ?? []) {
      if (!(classes & wanted) || !word.endsWith(ending) || word.length < ending.length + 2) continue
      const root = word.slice(0, -ending.length)
      for (const stem of stems) if (field(wordClasses, root + stem) & classes & wanted) return root + stem
      const undoubled = root.at(-1) === root.at(-2) ? root.slice(0, -1) : undefined
      if (field(wordClasses, undoubled) & classes & wanted) return undoubled
    }
    return undefined
  }

  const wordClassOf = (word: string): number =>
    field(wordClasses, word) | (field(wordClasses, stemOf(word, NOUN | VERB | ADJECTIVE)) << 8)
  return {
    wordClassOf,
    nounClassOf: (word) => field(nounClasses, word) || field(nounClasses, stemOf(word, NOUN)),
    femaleShareOf(name) {
      const coded = field(firstNames, name)
      return coded === 0 ? undefined : (coded - 1) / 100
    },
    lemmaOf(word, xpos) {
      const wanted = INFLECTED[xpos]
      return irregular.get(xpos)?.get(word) ?? (wanted ? stemOf(word, wanted) : undefined) ?? word
    },
    has: (word) => entryOf(word) >= 0 || wordClassOf(word) !== 0,
  }
}
