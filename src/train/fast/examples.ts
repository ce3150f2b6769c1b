import { contextOf, type DocumentContext } from '../../discourse/context.ts'
import { interpret } from '../../discourse/interpretation.ts'
import { NONE, type ParsedDocument } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { type Profile, profilesOf } from '../../engines/fast/profile.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Describer } from '../../mentions/phrase.ts'
import { numberMentions } from '../../score/tuning.ts'

/** A document's predicted mentions, with what its key says of each. */
export interface Example {
  readonly context: DocumentContext
  readonly profiles: readonly Profile[]
  /** For each mention its entity in the key, or `NONE` if the key lacks it. */
  readonly labels: Int32Array
  /** Whether the key follows another scheme or marks only some mentions, so that only its pronouns and people's names are learnt from. */
  readonly pronounsOnly: boolean
}

/** `document` is the key's own, with predicted syntax. */
export function exampleOf(
  key: AnnotatedDocument,
  document: ParsedDocument,
  describer: Describer,
  pronounsOnly = false,
): Example {
  const phrases = findMentions(document).map(describer(document))
  const hasTrees = key.document.words.every(({ head }) => head !== undefined)
  const headed = hasTrees ? key : { document, entities: key.entities }
  const aligned = numberMentions(headed, phrases, 'head')
  const entityOf = new Map(
    aligned.key.flatMap((mentions, entity) => mentions.map((mention) => [mention, entity] as const)),
  )
  const labels = Int32Array.from(aligned.numbers, (mention) => entityOf.get(mention) ?? NONE)
  const context = contextOf(document)
  return { context, profiles: profilesOf(context, phrases, interpret), labels, pronounsOnly }
}

/** The document as raw text would give it: a transcript does not say who is speaking. */
export function withoutSpeakers(document: ParsedDocument): ParsedDocument {
  return { ...document, sentences: document.sentences.map(({ speaker: _speaker, ...sentence }) => sentence) }
}
