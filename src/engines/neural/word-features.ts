import type { DocumentContext } from '../../discourse/context.ts'
import { NONE, type Span } from '../../document/document.ts'
import { buckets, featureSet, IdList, labels } from './feature-set.ts'

export const TAGS = labels(`NN NNS NNP NNPS PRP PRP$ DT PDT CD JJ JJR|JJS RB|RBR|RBS VB VBD VBG VBN VBP VBZ MD IN TO CC
  POS WDT WP|WP$ WRB EX RP UH FW|SYM|ADD|LS|$ . , : HYPH \`\` '' -LRB- -RRB-`)

export const RELATIONS = labels(`root nsubj|nsubj:outer nsubj:pass obj iobj obl|obl:agent
  obl:unmarked|obl:tmod|obl:npmod nmod nmod:poss nmod:unmarked|nmod:tmod|nmod:npmod nmod:desc appos conj compound flat
  amod nummod det|det:predet case mark cc cop aux|aux:pass acl acl:relcl advcl|advcl:relcl ccomp xcomp csubj|csubj:pass
  advmod expl vocative discourse parataxis|list dislocated reparandum punct`)

const HEAD_OFFSETS = buckets(-8, -4, -2, -1, 0, 1, 3, 7)

export const WORD_FEATURES = featureSet({
  shape: 4,
  tag: TAGS.count,
  relation: RELATIONS.count,
  headOffset: HEAD_OFFSETS.count,
  quoted: 2,
  boundary: 4,
  turn: 3,
})

/** The encoder is uncased, so capitals reach it this way. */
function shapeOf(form: string): number {
  if (/^\p{Lu}/u.test(form)) return form.length > 1 && !/\p{Ll}/u.test(form) ? 3 : 2
  return /^\p{L}/u.test(form) ? 1 : 0
}

/** Feature ids for a run of words: [words, features]. */
export function wordFeatures(
  { document, sentenceOf, turnOf, quotationOf }: DocumentContext,
  { start, end }: Span,
): Uint8Array {
  const ids = new IdList()
  for (let position = start; position < end; position++) {
    const { form, xpos, deprel, head } = document.words[position]!
    const index = sentenceOf[position]!
    const sentence = document.sentences[index]!
    const previous = document.sentences[index - 1]
    let boundary = 0
    if (position === sentence.start) {
      if (previous && previous.speaker !== sentence.speaker) boundary = 3
      else boundary = previous && previous.paragraph !== sentence.paragraph ? 2 : 1
    }
    WORD_FEATURES.push(ids, [
      shapeOf(form),
      TAGS.of(xpos),
      RELATIONS.of(deprel),
      HEAD_OFFSETS.of(head < 0 ? 0 : head - position),
      Number(quotationOf[position] !== NONE),
      boundary,
      sentence.speaker === undefined ? 0 : 1 + (turnOf[index]! % 2),
    ])
  }
  return ids.ids
}
