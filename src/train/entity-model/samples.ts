import { isInLastTurn } from '../../corpora/marked.ts'
import { type Claims, claimsOf } from '../../discourse/claims.ts'
import { interpret } from '../../discourse/interpretation.ts'
import { NONE, type ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { runToEnd } from '../../document/steps.ts'
import type { Resolution, Scheme } from '../../resolve/engine.ts'
import { type LinkRequest, type LinkSettings, linkMentionsOf } from '../../resolve/entity-model.ts'
import type { ScoredMentions } from '../../resolve/options.ts'
import { prepareSide } from '../../score/side.ts'
import { numberMentions } from '../../score/tuning.ts'

/** An annotated document with predicted syntax. */
export interface Key extends AnnotatedDocument<ParsedDocument> {
  readonly scheme: Scheme
  /** `partial` if it marks only some kinds of mention, and `generated` if it was made up to show one kind of fact. */
  readonly coverage: 'complete' | 'partial' | 'generated'
}

/** What an engine made of a document, beside what its key says. */
export interface Sample extends ScoredMentions {
  readonly key: Key
  readonly claims: readonly Claims[]
  /** For each of the engine's mentions its position in the key's entities, or `NONE` if the key lacks it. */
  readonly labels: Int32Array
}

export const isChat = ({ document }: Key): boolean => document.genre === 'chat'

/** A written chat is given once for each question, so each time only its last turn is new. */
export const isNew = (key: Key, sentence: number): boolean =>
  !isChat(key) || key.coverage !== 'generated' || isInLastTurn(key.document, sentence)

export function sampleOf(key: Key, { context, mentions }: ScoredMentions): Sample {
  const phrases = mentions.map(({ phrase }) => phrase)
  const aligned = numberMentions(key, phrases, 'head')
  const positions = new Map(key.entities.map((entity, position) => [entity, position]))
  const { entities } = prepareSide('key', key, key.document, { match: 'head', singletons: true })
  const entityOf = new Map(
    aligned.key.flatMap((members, at) => members.map((member) => [member, positions.get(entities[at]!)!])),
  )
  // Where a key has no heads, the parser's may not be the engine's.
  const bySpan = new Map(
    key.entities.flatMap(({ mentions }, at) => mentions.map(({ start, end }) => [`${start}-${end}`, at])),
  )
  const labels = Int32Array.from(
    phrases,
    ({ start, end }, at) => bySpan.get(`${start}-${end}`) ?? entityOf.get(aligned.numbers[at]!) ?? NONE,
  )
  return { key, context, mentions, claims: claimsOf(context, phrases, interpret), labels }
}

export function link(sample: Sample, settings: LinkSettings, onRanked?: LinkRequest['onRanked']): Resolution {
  return runToEnd(linkMentionsOf(sample, settings, { claims: settings.version && sample.claims, onRanked }))
}
