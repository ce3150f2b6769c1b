import type { Gender } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { Interpreter } from './claims.ts'
import type { DocumentContext } from './context.ts'
import type { Name } from './name.ts'
import { aliasFinder } from './name-aliases.ts'
import { nameOf } from './name-mention.ts'
import { kinOf } from './name-titles.ts'
import { interlocutorOf } from './participants.ts'

const CONTRASTING =
  /^(?:(?:an)?other|different|separate|first|second|third|fourth|fifth|\d+(?:st|nd|rd|th)|next|previous|left|right|upper|lower|old|new|(?:old|eld|young)e(?:r|st))$/i

function contrastOf({ document: { words }, tree }: DocumentContext, { start, head }: Phrase): string | undefined {
  const word = tree.childrenOf(head).find((at) => at >= start && at < head && CONTRASTING.test(words[at]!.form))
  // The "New" of "New York" sets nothing apart.
  return word === undefined || words[word]!.upos === 'PROPN' ? undefined : words[word]!.form.toLowerCase()
}

/** A given name tells "Henry Lee" from "Mrs. Lee". One word alone may be a surname that only looks like one. */
function withGender(name: Name | undefined, gender: Gender): Name | undefined {
  return name?.isPersonal && name.gender === 'unknown' && name.words.length > 1 ? { ...name, gender } : name
}

/** How every newly trained model reads a mention. */
export const interpret: Interpreter = (context) => {
  const { document } = context
  const aliasOf = aliasFinder(document)
  return (phrase, isKnown) => {
    const { form, lemma } = document.words[phrase.head]!
    const pronoun = phrase.kind === 'pronoun' ? pronounOf(form) : undefined
    const name = nameOf(document, phrase)?.name
    return {
      name: withGender(name, phrase.gender),
      alias: aliasOf(phrase),
      kin: phrase.kind === 'nominal' && !phrase.coordinated ? kinOf(lemma ?? form)?.word : undefined,
      contrast: contrastOf(context, phrase),
      statedGender: isKnown || pronoun ? phrase.gender : (name?.gender ?? 'unknown'),
      isReflexive: !!pronoun?.reflexive,
      addressee: document.sentences[phrase.sentence]!.addressee ?? interlocutorOf(context, phrase.sentence),
    }
  }
}
