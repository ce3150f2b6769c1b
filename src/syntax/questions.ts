// The treebanks have few short questions, and a tagger that reads from left to right cannot see that one lacks a verb.
import { ADJECTIVE, ADVERB, type Lexicon, VERB } from './lexicon.ts'

const QUESTION_WORD = /^(?:what|who|whom|which|where|when|why|how)$/
const AUXILIARY = /^(?:do|does|did|can|could|will|would|should)$/
const LONGEST = 20

/** "Work" in "How does a reactor work?": the end of the subject's nouns, where no verb follows the auxiliary. */
function missedVerb(keys: readonly string[], tags: readonly string[], lexicon: Lexicon): number | undefined {
  const auxiliary = keys.findIndex((key) => AUXILIARY.test(key))
  if (auxiliary < 0 || (auxiliary > 0 && !QUESTION_WORD.test(keys[0]!))) return undefined
  if (tags.slice(auxiliary + 1).some((tag) => tag.startsWith('VB'))) return undefined
  for (let word = auxiliary + 2; word < keys.length; word++) {
    const endsNouns = tags[word] === 'NN' && /^(?:NN|PRP$)/.test(tags[word - 1]!)
    const canBeVerb = (at: number): boolean => tags[at] === 'NN' && (lexicon.wordClassOf(keys[at]!) & VERB) !== 0
    // "Does smoking cause cancer?" has its verb before its last noun, and "Does the tea plant grow?" has not.
    if (endsNouns && canBeVerb(word) && !canBeVerb(word + 1)) return word
  }
  return undefined
}

/** "Matcha" in "What is matcha?": a word that is asked about, and is no adjective or adverb. */
function missedNoun(keys: readonly string[], tags: readonly string[], lexicon: Lexicon): number | undefined {
  const isAskedAbout = keys[0] === 'what' && /^(?:is|was|['’]s)$/.test(keys[1] ?? '') && (keys[3] ?? '?') === '?'
  const isModifier = /^(?:JJ|RB)$/.test(tags[2] ?? '')
  return isAskedAbout && isModifier && (lexicon.wordClassOf(keys[2]!) & (ADJECTIVE | ADVERB)) === 0 ? 2 : undefined
}

/** The word of a question that has been given an impossible Penn tag, and its right one. `keys` are in lower case. */
export function mistakeInQuestion(
  keys: readonly string[],
  tags: readonly string[],
  lexicon: Lexicon,
): { position: number; tag: 'VB' | 'NN' } | undefined {
  const [verb, noun] = [missedVerb(keys, tags, lexicon), missedNoun(keys, tags, lexicon)]
  if (verb !== undefined) return { position: verb, tag: 'VB' }
  return noun === undefined ? undefined : { position: noun, tag: 'NN' }
}

/** Whether a sentence is short, and ends or begins as a question does. */
export const mayBeQuestion = (words: readonly { readonly key: string }[]): boolean =>
  words.length <= LONGEST && (words.at(-1)?.key === '?' || QUESTION_WORD.test(words[0]?.key ?? ''))
