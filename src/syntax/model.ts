import { type Document, type ParsedDocument, type ParsedWord, ROOT } from '../document/document.ts'
import type { Steps } from '../document/steps.ts'
import { bestClass, sparseClassifier, weightsFromModel, weightsToArrays } from '../learn/classifier.ts'
import { hashString } from '../learn/hash.ts'
import { arrayOf, expectModel, type LoadedModel, type ModelFile, type Provenance } from '../learn/model-file.ts'
import type { SparseWeights } from '../learn/sparse-weights.ts'
import { withWords } from './given.ts'
import { labelSentence } from './labeller.ts'
import { createLexicon, type Lexicon, type LexiconData } from './lexicon.ts'
import { parseSentence, type TagFacts, taggedSentence } from './parser.ts'
import { mayBeQuestion, mistakeInQuestion } from './questions.ts'
import { type Chooser, tagSentence } from './tagger.ts'
import { type Traits, traitReader } from './traits.ts'
import { MOVE_COUNT } from './transitions.ts'

const KIND = 'syntax'
const VERSION = 1
const EMOJI = /^(?:\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F)/u
const isEmoji = (form: string): boolean => form.charCodeAt(0) > 0x7f && EMOJI.test(form)

/** A universal tag and a Penn Treebank tag, which are predicted as one. */
export type Tag = readonly [upos: string, xpos: string]

export interface SyntaxData {
  readonly tags: readonly Tag[]
  readonly relations: readonly string[]
  readonly usualTags: readonly (readonly [word: string, tags: string])[]
  /** Ids of the documents that it was trained on. */
  readonly documents: readonly string[]
  readonly lexicon: LexiconData
  readonly tagger: SparseWeights
  readonly parser: SparseWeights
  readonly labeller: SparseWeights
}

type Parameters = Pick<SyntaxData, 'tags' | 'relations' | 'usualTags' | 'documents'> &
  Pick<LexiconData, 'words' | 'lemmas'>

export interface Syntax {
  readonly lexicon: Lexicon
  /** Whether a lower-case string is a word or a first name. */
  isWord(word: string): boolean
  /** Gives every word a lemma, tags, a head and a relation, in place of any that it had. */
  parse(document: Document): Steps<ParsedDocument>
}

export function factsOf(tags: readonly Tag[]): TagFacts[] {
  return tags.map(([upos, xpos]) => ({
    universal: hashString(upos),
    isClosed: /^(?:ADP|AUX|CCONJ|DET|PART|PRON|PUNCT|SCONJ)$/.test(upos) || xpos === 'WRB',
    isNoun: upos === 'NOUN' || upos === 'PROPN',
    isTensed: /^(?:VB[DPZ]|MD)$/.test(xpos),
  }))
}

/** A relation that only one part of speech can have corrects the tagger, which saw less of the sentence. */
function reconciled(upos: string, relation: string): string {
  if (upos === 'VERB' && /^(?:aux|cop)/.test(relation)) return 'AUX'
  if (upos === 'ADP' && relation === 'mark') return 'SCONJ'
  return upos === 'SCONJ' && relation === 'case' ? 'ADP' : upos
}

export function createSyntax(data: SyntaxData): Syntax {
  const { tags: tagList, relations } = data
  const lexicon = createLexicon(data.lexicon)
  const usualTags = new Map(data.usualTags)
  const traitsOf = traitReader(lexicon, usualTags)
  const facts = factsOf(tagList)
  const tagger = sparseClassifier(data.tagger, tagList.length)
  const parser = sparseClassifier(data.parser, MOVE_COUNT)
  const labeller = sparseClassifier(data.labeller, relations.length)
  const chooseRelation: Chooser = (features) => bestClass(labeller.score(features))
  const tagOf = (universal: string, penn: string): number =>
    tagList.findIndex(([upos, xpos]) => upos === universal && xpos === penn)
  const properNoun = tagOf('PROPN', 'NNP')
  const mended = { VB: tagOf('VERB', 'VB'), NN: tagOf('NOUN', 'NN') }

  /** Parses the words at `positions` as one sentence. */
  function parseWords(document: Document, positions: readonly number[]): ParsedWord[] {
    const traits = positions.map((position) => traitsOf(document.words[position]!.form))
    // Inline code names something, whatever it spells.
    const isCode = ({ key }: Traits): boolean => key[0] === '`' && key.length > 2
    const tags = tagSentence(traits, (features, index) =>
      properNoun >= 0 && isCode(traits[index]!) ? properNoun : bestClass(tagger.score(features)),
    )
    const mistake =
      mayBeQuestion(traits) &&
      mistakeInQuestion(
        traits.map(({ key }) => key),
        Array.from(tags, (tag) => tagList[tag]![1]),
        lexicon,
      )
    if (mistake && mended[mistake.tag] >= 0) tags[mistake.position] = mended[mistake.tag]
    const sentence = taggedSentence(traits, tags, facts)
    const heads = parseSentence(sentence, parser)
    const labels = labelSentence(sentence, heads, chooseRelation)
    return positions.map((position, index) => {
      const { start, end, columns } = document.words[position]!
      const { form, key } = traits[index]!
      const { 0: upos, 1: xpos } = tagList[tags[index]!]!
      const head = heads[index] === positions.length ? ROOT : positions[heads[index]!]!
      const label = relations[labels[index]!]!
      const deprel = head === ROOT ? 'root' : label === 'root' ? 'dep' : label
      const lemma = upos === 'PROPN' || upos === 'NUM' ? form : lexicon.lemmaOf(key, xpos)
      const word = { form, start, end, lemma, upos: reconciled(upos, deprel), xpos, head, deprel }
      return columns ? { ...word, columns } : word
    })
  }

  function* parse(document: Document): Steps<ParsedDocument> {
    const { words } = document
    const parsed: ParsedWord[] = []
    for (const { start, end } of document.sentences) {
      // The treebanks have no emoji, and one would derail its neighbours, so they are left out and hung from the root.
      const positions: number[] = []
      for (let position = start; position < end; position++)
        if (!isEmoji(words[position]!.form)) positions.push(position)
      const others = parseWords(document, positions)
      const root = positions[others.findIndex(({ head }) => head === ROOT)] ?? start
      for (let position = start, next = 0; position < end; position++) {
        if (positions[next] === position) {
          parsed.push(others[next++]!)
          continue
        }
        const attachment = position === root ? { head: ROOT, deprel: 'root' } : { head: root, deprel: 'discourse' }
        parsed.push({ ...words[position]!, lemma: words[position]!.form, upos: 'SYM', xpos: 'NFP', ...attachment })
      }
      yield end / words.length
    }
    return withWords(document, parsed)
  }

  return { lexicon, isWord: (word) => usualTags.has(word) || lexicon.has(word), parse }
}

export function syntaxToModel(data: SyntaxData, provenance: Provenance): ModelFile<Parameters> {
  const { tags, relations, usualTags, documents } = data
  const { words, lemmas, ...columns } = data.lexicon
  return {
    kind: KIND,
    version: VERSION,
    provenance,
    parameters: { tags, relations, usualTags, documents, words, lemmas },
    arrays: {
      ...columns,
      ...weightsToArrays('tagger', data.tagger),
      ...weightsToArrays('parser', data.parser),
      ...weightsToArrays('labeller', data.labeller),
    },
  }
}

export function syntaxFromModel(loaded: LoadedModel): SyntaxData {
  const model = expectModel<Parameters>(loaded, KIND, VERSION)
  const { words, lemmas, ...rest } = model.parameters
  // Copies, since a view would keep the whole file in memory.
  const column = (name: string): Uint8Array => arrayOf(model, name, Uint8Array).slice()
  return {
    ...rest,
    lexicon: {
      words,
      lemmas,
      wordClasses: column('wordClasses'),
      nounClasses: column('nounClasses'),
      firstNames: column('firstNames'),
    },
    tagger: weightsFromModel(model, 'tagger'),
    parser: weightsFromModel(model, 'parser'),
    labeller: weightsFromModel(model, 'labeller'),
  }
}
