import type { AnnotatedDocument } from '../../document/entity.ts'
import { projectEntities } from '../../score/project.ts'
import { segment } from '../../text/segment.ts'
import { withTrueHeads } from '../neural/dataset.ts'

/** A document as a user would bring it: its text alone, without the corpus's words, sentences and speakers. */
export function asRawText(annotated: AnnotatedDocument, isWord: (form: string) => boolean): AnnotatedDocument {
  const { id, text, source, genre } = annotated.document
  const entities = withTrueHeads(annotated).map((entity) => ({
    ...entity,
    mentions: entity.mentions.filter(({ start, end }) => end > start),
  }))
  const document = {
    ...segment(text, { id, markdown: false, isWord }),
    ...(source && { source }),
    ...(genre && { genre }),
  }
  return projectEntities({ ...annotated, entities }, document)
}
