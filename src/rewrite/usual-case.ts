import type { ParsedDocument } from '../document/document.ts'
import { uncapitalised } from './english.ts'
import { opensClause } from './usage.ts'

const inner = new WeakMap<ParsedDocument, ReadonlySet<string>>()

function innerFormsOf(document: ParsedDocument): ReadonlySet<string> {
  if (inner.has(document)) return inner.get(document)!
  const forms = new Set<string>()
  document.sentences.forEach(({ start, end, heading }, sentence) => {
    for (let word = start + 1; word < end && !heading; word++) {
      const { form } = document.words[word]!
      if (!forms.has(form) && (!/^\p{Lu}/u.test(form) || !opensClause(document, word, sentence))) forms.add(form)
    }
  })
  inner.set(document, forms)
  return forms
}

/** How a text always writes a capitalised word where no capital is called for. That is surer than the word's tag. */
export function usualCaseOf(document: ParsedDocument, form: string): 'capital' | 'lower' | undefined {
  const forms = innerFormsOf(document)
  const [hasCapital, hasLower] = [forms.has(form), forms.has(uncapitalised(form))]
  return hasCapital === hasLower ? undefined : hasCapital ? 'capital' : 'lower'
}
