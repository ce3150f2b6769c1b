export type {
  Constituent,
  Document,
  EmptyNode,
  MultiwordToken,
  Sentence,
  Span,
  TextRange,
  Word,
} from '../document/document.ts'
export { rangeOf, textOf } from '../document/document.ts'
export type { AnnotatedDocument, Entity, Mention } from '../document/entity.ts'
export { AnaphoraError, type Warning } from '../document/error.ts'
export { detectFormat } from './detect.ts'
export { type EntityListFormat, writeEntityList } from './entity-list-write.ts'
export {
  type PlainFormat,
  READABLE_FORMATS,
  type ReadableFormat,
  WRITABLE_FORMATS,
  type WritableFormat,
} from './format.ts'
export { type GapAnswer, type GapRow, readGap, readGapAnswers } from './gap.ts'
export { type ReadOptions, readDocuments } from './read.ts'
export { type BratFiles, type WriteOptions, writeBrat, writeDocuments, writeResults } from './write.ts'
