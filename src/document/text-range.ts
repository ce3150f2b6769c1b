/** UTF-16 offsets into the document's text; `end` is exclusive. */
export interface TextRange {
  readonly start: number
  readonly end: number
}
