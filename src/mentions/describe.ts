import { type ParsedDocument, type ParsedWord, type Span, sentenceIndex } from '../document/document.ts'
import type { EntityType, Gender, GrammaticalNumber, Mention } from '../document/entity.ts'
import { dependencyTree, headOfSpan } from '../syntax/dependency-tree.ts'
import type { Lexicon } from '../syntax/lexicon.ts'
import { isNominalConjunct } from './extent.ts'
import { genderOfLoneName, genderOfName } from './name-gender.ts'
import { nounGender, titleGender } from './people.ts'
import type { Describer, Phrase } from './phrase.ts'
import { pronounOf } from './pronouns.ts'
import type { TypeClassifier } from './types.ts'

/** WordNet's files of locations and natural objects, which have "Virginia" and "Hudson". */
const PLACE_CLASSES = [15, 17]

type Attributes = Pick<Phrase, 'kind' | 'type' | 'gender' | 'number' | 'person'>

/** The run of capitalised words and titles around a name's head: "Mrs. Ada King" in "old Mrs. Ada King of York". */
export function nameAround(words: readonly ParsedWord[], mention: Span, head: number): Span {
  const continues = (word: number): boolean => {
    const { upos, form, deprel } = words[word]!
    return upos === 'PROPN' || deprel === 'flat' || (upos !== 'DET' && upos !== 'PRON' && /^\p{Lu}/u.test(form))
  }
  let start = head
  let end = head + 1
  while (start > mention.start && (continues(start - 1) || titleGender(words[start - 1]!.form))) start--
  while (end < mention.end && continues(end)) end++
  return { start, end }
}

/** A given name and a surname that do something to something. The classifier goes by the noun in "Jon Berg" or "Ann Hill". */
function actsAsPerson(lexicon: Lexicon, document: ParsedDocument, name: Span, head: number): boolean {
  const { words } = document
  const { deprel, head: verb } = words[head]!
  if (name.end - name.start !== 2 || deprel !== 'nsubj' || genderOfName(lexicon, words, name) === 'unknown')
    return false
  const isAction = words[verb]!.xpos === 'VBD' && dependencyTree(document).childOf(verb, 'obj') !== undefined
  return isAction && !PLACE_CLASSES.includes(lexicon.nounClassOf(words[name.start]!.form.toLowerCase()))
}

function numberOfWord({ form, xpos, upos }: ParsedWord): GrammaticalNumber {
  if (xpos === 'NNS' || xpos === 'NNPS' || /^(?:these|those|both|many|several|few|others|people)$/i.test(form))
    return 'plural'
  return upos === 'NOUN' || upos === 'PROPN' || /^(?:this|that|one|each|another|\w+(?:one|body|thing))$/i.test(form)
    ? 'singular'
    : 'unknown'
}

function attributesOfProform(word: ParsedWord): Attributes | undefined {
  const pronoun = pronounOf(word.form, word.upos)
  if (pronoun) {
    const { person, number, gender, family } = pronoun
    return {
      kind: 'pronoun',
      type: family === 'it' || family === 'they' ? 'unknown' : 'person',
      gender,
      number,
      person,
    }
  }
  const isPlace = word.upos === 'ADV' && /^t?here$/i.test(word.form)
  if (word.upos !== 'PRON' && !isPlace && !/^th(?:is|at|ese|ose)$/i.test(word.form)) return undefined
  const type: EntityType = isPlace ? 'place' : /.(?:one|body)$/i.test(word.form) ? 'person' : 'unknown'
  return { kind: 'pronoun', type, gender: 'unknown', number: numberOfWord(word), person: 3 }
}

export function createDescriber(lexicon: Lexicon, classify: TypeClassifier): Describer {
  function attributesOf(document: ParsedDocument, mention: Span, head: number): Attributes {
    const { words } = document
    const word = words[head]!
    const proform = attributesOfProform(word)
    if (proform) return proform
    const isName = word.upos === 'PROPN'
    const name = isName ? nameAround(words, mention, head) : undefined
    const stated = nounGender(word.form.toLowerCase())
    const isTitled = name && name.end - name.start > 1 && /^m(?:rs?|s|iss)\.?$/i.test(words[name.start]!.form)
    let type = (stated && !isName) || isTitled ? 'person' : classify(document, mention, head)
    if (name && (type === 'place' || type === 'object') && actsAsPerson(lexicon, document, name, head)) type = 'person'
    const number = numberOfWord(word)
    let gender: Gender = type === 'person' || type === 'animal' ? 'unknown' : 'neuter'
    if (type === 'person' && number !== 'plural') {
      if (name && name.end - name.start > 1) gender = genderOfName(lexicon, words, name)
      else gender = stated ?? (name ? genderOfLoneName(lexicon, words, head) : 'unknown')
    }
    return { kind: isName ? 'name' : 'nominal', type, gender, number, person: 3 }
  }

  return (document) => {
    const { words } = document
    const sentenceOf = sentenceIndex(document)
    const tree = dependencyTree(document)
    return (mention: Mention): Phrase => {
      const { start, end } = mention
      const head = mention.head ?? Math.min(headOfSpan(words, mention), words.length - 1)
      const own = attributesOf(document, mention, head)
      // "Marks and Spencer" is one company, but the tree cannot tell; the linker may still find that it is.
      const coordinated = tree.childrenOf(head).some((child) => child < end && isNominalConjunct(words, tree, child))
      const { kind, type, gender, number, person }: Attributes = coordinated
        ? {
            ...own,
            kind: own.kind === 'pronoun' ? 'nominal' : own.kind,
            gender: 'unknown',
            number: 'plural',
            person: 3,
          }
        : own
      const phrase = { start, end, head, sentence: sentenceOf[head]!, kind, type, gender, number, person, coordinated }
      return mention.parts || mention.emptyNodes || mention.fields ? { ...mention, ...phrase } : phrase
    }
  }
}
