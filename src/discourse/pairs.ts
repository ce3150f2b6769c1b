import { type Claims, Form, Role } from './claims.ts'
import type { DiscourseModel } from './discourse-model.ts'

const MOST_MENTIONS_BACK = 24
const MOST_SENTENCES_BACK = 2

/** The mentions that a coordination is made of. */
export function conjunctsOf(model: DiscourseModel, { phrase }: Claims): Claims[] {
  const { tree, document } = model.context
  const others = tree.childrenOf(phrase.head).filter((at) => at < phrase.end && document.words[at]!.deprel === 'conj')
  return [phrase.head, ...others]
    .flatMap((word) => model.mentionAt(word) ?? [])
    .filter(({ form }) => form !== Form.coordination)
}

/** The last two things to have been named side by side: as conjuncts, or else as a verb's subject and its object. */
function latestPair(model: DiscourseModel, { index, phrase }: Claims): [Claims, Claims] | undefined {
  const { document, subjectOf } = model.context
  const recent = model.claims
    .slice(Math.max(0, index - MOST_MENTIONS_BACK), index)
    .filter(
      (other) => other.phrase.sentence >= phrase.sentence - MOST_SENTENCES_BACK && other.phrase.end <= phrase.start,
    )
    .filter((other) => other.form !== Form.coordination && choiceOf(model, other) === undefined)
    .reverse()
  const pairWith = (partnerOf: (second: Claims) => number | undefined): [Claims, Claims] | undefined => {
    for (const second of recent) {
      const first = model.mentionAt(partnerOf(second) ?? -1)
      if (first && first.index < second.index && recent.includes(first)) return [first, second]
    }
    return undefined
  }
  return (
    pairWith(({ phrase, governor }) => (document.words[phrase.head]!.deprel === 'conj' ? governor : undefined)) ??
    pairWith(({ role, governor }) => (role === Role.object ? subjectOf[governor] : undefined)) ??
    pairWith(({ role, governor }) => (role === Role.oblique ? subjectOf[governor] : undefined))
  )
}

/** 0 for "the former" and 1 for "the latter". "The former mayor" is something else. */
function choiceOf({ context: { document } }: DiscourseModel, { phrase, form }: Claims): number | undefined {
  if (form !== Form.definite || phrase.end - phrase.start > 3) return undefined
  const word = document.words[phrase.start + 1]?.form.toLowerCase()
  return word === 'latter' ? 1 : word === 'former' && phrase.head === phrase.start + 1 ? 0 : undefined
}

/** The mention that "the former" or "the latter" points at. */
export function formerOrLatter(model: DiscourseModel, claims: Claims): Claims | undefined {
  const choice = choiceOf(model, claims)
  return choice === undefined ? undefined : latestPair(model, claims)?.[choice]
}
