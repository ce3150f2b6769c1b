import { type Document, rangeOf, spanOf, type TextRange } from '../document/document.ts'
import type { AnnotatedDocument, Mention } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { isListed } from '../names/entities.ts'
import { checkSameText, rangeCarrier } from '../score/project.ts'
import { headOfSpan } from '../syntax/dependency-tree.ts'
import { createEditor } from './editor.ts'
import { DEFAULT_MIN_CONFIDENCE, type ResolvedDocument } from './types.ts'

/** How well pronouns are replaced at one threshold. */
export interface RewritingFigures {
  readonly minConfidence: number
  /** The share of replacements that are right. */
  readonly precision: number
  /** The share of replaceable pronouns that are replaced rightly. */
  readonly recall: number
  readonly right: number
  readonly replaced: number
  /** The key's third-person, non-reflexive pronouns whose entity also has a mention that is no pronoun. */
  readonly replaceable: number
}

export interface RewritingScores extends RewritingFigures {
  readonly curve: readonly RewritingFigures[]
}

export interface Judge {
  readonly replaceable: number
  /** Whether the head of `source` heads a mention that is no pronoun, in the entity of the mention at `target`. */
  isRight(target: TextRange, source: TextRange): boolean
}

const CURVE = Array.from({ length: 20 }, (_, step) => step / 20)

function isPronoun({ words }: Document, { start, end }: Mention): boolean {
  const word = words[start]
  return end - start <= 1 && (end === start || word!.upos === 'PRON' || pronounOf(word!.form, word!.upos) !== undefined)
}

/** Judges replacements in a response by a key that has the same text, however it is tokenised. */
export function judgeOf({ document: key, entities }: AnnotatedDocument, response: ResolvedDocument['document']): Judge {
  checkSameText(key, response)
  const [toKey, toResponse] = [rangeCarrier(response, key), rangeCarrier(key, response)]
  const hasTrees = key.words.some(({ head }) => head !== undefined)
  /** By the key's own tree where it has one, so that the response has no say. */
  function headOf(range: TextRange): number {
    if (hasTrees) return headOfSpan(key.words, spanOf(key, range))
    const head = headOfSpan(response.words, spanOf(response, toResponse(range)))
    return spanOf(key, toKey(rangeOf(response, { start: head, end: head + 1 }))).start
  }
  const namesFor = new Map<number, Set<number>>()
  let replaceable = 0
  for (const { mentions } of entities) {
    const worded = mentions.filter(({ start, end }) => end > start)
    const heads = worded.map((mention) => mention.head ?? headOf(rangeOf(key, mention)))
    const names = new Set(heads.filter((_, index) => !isPronoun(key, worded[index]!)))
    worded.forEach((mention, index) => {
      const head = heads[index]!
      // A coordination shares its head with its first conjunct, which is the mention that a single word stands for.
      if (mention.end - mention.start === 1 || !namesFor.has(head)) namesFor.set(head, names)
      const pronoun = isPronoun(key, mention) ? pronounOf(key.words[head]!.form, key.words[head]!.upos) : undefined
      if (pronoun?.person === 3 && !pronoun.reflexive && names.size > 0) replaceable++
    })
  }
  return {
    replaceable,
    isRight(target, source) {
      const span = spanOf(key, toKey(target))
      // An edit of "she's" covers two words, and the parse may make either of them the head.
      const isContraction = span.end - span.start === 2 && /^['’]/.test(key.words[span.start + 1]!.form)
      return namesFor.get(isContraction ? span.start : headOf(toKey(target)))?.has(headOf(toKey(source))) ?? false
    },
  }
}

/** Scores what `rewrite` does by default to each of `results`, which are in the order of their `keys`. */
export function evaluateRewriting(
  keys: readonly AnnotatedDocument[],
  results: readonly ResolvedDocument[],
  { minConfidence = DEFAULT_MIN_CONFIDENCE }: { readonly minConfidence?: number | undefined } = {},
): RewritingScores {
  if (keys.length !== results.length)
    throw new AnaphoraError(
      'bad-input',
      `There are ${keys.length} keys but ${results.length} results. Give one for each.`,
    )
  const verdicts: { confidence: number; isRight: boolean }[] = []
  let replaceable = 0
  results.forEach((resolved, index) => {
    const { document } = resolved
    const judge = judgeOf(keys[index]!, document)
    replaceable += judge.replaceable
    // A key gives a group's members apart from its mentions, so these edits have no one source to be judged by.
    const groups = new Set(
      resolved.entities
        .filter((entity) => entity.splitAntecedents && isListed(document, entity.mentions))
        .map(({ id }) => id),
    )
    for (const edit of createEditor(resolved, { minConfidence: 0 }).editsIn({ start: 0, end: document.text.length })) {
      if (!edit.agreement && !groups.has(edit.entity!))
        verdicts.push({ confidence: edit.confidence, isRight: judge.isRight(edit, edit.source) })
    }
  })
  function figuresAt(minConfidence: number): RewritingFigures {
    const made = verdicts.filter(({ confidence }) => confidence >= minConfidence)
    const right = made.filter(({ isRight }) => isRight).length
    const shareOf = (count: number): number => (count === 0 ? 0 : right / count)
    return {
      minConfidence,
      precision: shareOf(made.length),
      recall: shareOf(replaceable),
      right,
      replaced: made.length,
      replaceable,
    }
  }
  return { ...figuresAt(minConfidence), curve: CURVE.map(figuresAt) }
}
