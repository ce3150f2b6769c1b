import { type Document, indexAt, NONE } from '../document/document.ts'
import type { Edit } from './types.ts'

const REFERENCES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

function escaped({ format, structure }: Document, { start, replacement }: Edit): string {
  if (format === undefined) return replacement
  if (format === 'markdown')
    return indexAt(structure?.rows ?? [], start) === NONE ? replacement : replacement.replace(/(?<!\\)\|/g, '\\|')
  // A line break would end a cue, or a quoted reply.
  const line = replacement.replace(/[\r\n]+/g, ' ')
  if (format === 'email' || format === 'srt') return line
  const text = line.replace(/[&<>]/g, (mark) => REFERENCES[mark]!)
  return format === 'html' ? text.replace(/`([^`]+)`/g, '<code>$1</code>') : text
}

/** The edits as the document's format must spell them: "AT&amp;T" in HTML. */
export function escapedEdits(document: Document, edits: readonly Edit[]): Edit[] {
  return edits.map((edit) => ({ ...edit, replacement: escaped(document, edit) }))
}
