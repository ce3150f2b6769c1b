import type { Reason } from './reasons.ts'

/** The rewritten text, with each replacement in an `<ins>` and each pronoun that stays in a `<u>`. Both say why. */
export function rewrittenNodes(original: string, reasons: readonly Reason[]): DocumentFragment {
  const nodes = new DocumentFragment()
  let copied = 0
  for (const { start, end, replacement, isOtherName, why } of reasons) {
    const marked = document.createElement(replacement === undefined ? 'u' : 'ins')
    Object.assign(marked, { textContent: replacement ?? original.slice(start, end), title: why, tabIndex: 0 })
    if (isOtherName) marked.className = 'other-name'
    nodes.append(original.slice(copied, start), marked)
    copied = end
  }
  nodes.append(original.slice(copied))
  return nodes
}
