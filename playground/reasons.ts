import type { Resolved } from '../src/api/pipeline.ts'
import { rewriteOf } from '../src/api/rewriting.ts'
import { firstEndingAfter, type TextRange } from '../src/document/document.ts'
import { runToEnd } from '../src/document/steps.ts'
import { pronounOf } from '../src/mentions/pronouns.ts'
import { isOtherName } from '../src/report/results-page.ts'
import { percent, quoted } from '../src/report/viewer.ts'
import type { RewriteOptions } from '../src/rewrite/options.ts'
import type { Edit } from '../src/rewrite/types.ts'
import { isFixed } from '../src/rewrite/usage.ts'

/** An edit, or a pronoun that stays, and why. */
export interface Reason extends TextRange {
  /** Absent for a pronoun that stays. */
  readonly replacement?: string
  /** Whether the name is not the one that the list of entities has. */
  readonly isOtherName?: boolean
  readonly why: string
}

const editAt = (edits: readonly Edit[], offset: number): Edit | undefined => {
  const edit = edits[firstEndingAfter(edits, offset)]
  return edit && edit.start <= offset ? edit : undefined
}

function reasonsForEdits({ document: { text }, entities }: Resolved, edits: readonly Edit[]): Reason[] {
  const names = new Map(entities.map(({ id, name }) => [id, name]))
  return edits.map(({ start, end, replacement, source, entity, confidence, agreement }) => {
    const was = `Was ${quoted(text, { start, end })}.`
    if (agreement) return { start, end, replacement, why: `${was} It changes to agree with the name.` }
    const name = names.get(entity ?? '') ?? null
    const isOther = isOtherName(text.slice(source.start, source.end), name)
    const doubt = isOther ? ` Its entity is listed as ${quoted(name!)}, but the links to that name are less sure.` : ''
    const why = `${was} Named after ${quoted(text, source)}, with confidence ${percent(confidence)}.${doubt}`
    return { start, end, replacement, isOtherName: isOther, why }
  })
}

function reasonsForPronouns(resolved: Resolved, edits: readonly Edit[], options: RewriteOptions): Reason[] {
  const { document, entities } = resolved
  const possible = runToEnd(rewriteOf(resolved, { minConfidence: 0 })).edits
  const linked = new Map(
    entities
      .filter(({ mentions }) => mentions.length > 1)
      .flatMap((entity) => entity.mentions.map((mention) => [mention.head, { mention, entity }] as const)),
  )
  return document.words.flatMap(({ form, upos, start, end }, word) => {
    const pronoun = pronounOf(form, upos)
    const [unsure, reference] = [editAt(possible, start), linked.get(word)]
    if ((!pronoun && reference?.mention.kind !== 'pronoun') || editAt(edits, start)) return []
    const cause = (): string => {
      if (!pronoun) return 'only personal pronouns are replaced'
      if (pronoun.reflexive) return 'a reflexive needs no name'
      if (pronoun.person < 3) return '“I”, “we” and “you” are left to their speaker'
      if (!reference) return 'it is linked to nothing. It may refer to nothing, or need a lower link threshold'
      if (unsure && unsure.confidence < options.minConfidence!)
        return `${quoted(unsure.replacement)} has confidence ${percent(unsure.confidence)}, and the minimum is ${percent(options.minConfidence!)}`
      if (isFixed(document, reference.mention)) return 'it is part of a set phrase'
      if (reference.entity.name === null) return 'it is linked only to other pronouns'
      return 'the sentence gives the name already, or the name does not fit in its place'
    }
    return { start, end, why: `${quoted(form)} stays: ${cause()}.` }
  })
}

/** In order. `bayes` looks at no pronoun, so it has no reason for any. */
export function reasonsFor(resolved: Resolved, edits: readonly Edit[], options: RewriteOptions): Reason[] {
  const staying = resolved.engine.name === 'bayes' ? [] : reasonsForPronouns(resolved, edits, options)
  return [...reasonsForEdits(resolved, edits), ...staying].sort((a, b) => a.start - b.start)
}
