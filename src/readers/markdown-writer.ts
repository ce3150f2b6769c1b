/** A block of a document that is being turned into Markdown. */
export type Block =
  | { readonly kind: 'paragraph' | 'code'; readonly text: string }
  | { readonly kind: 'heading'; readonly text: string; readonly level: number }
  | { readonly kind: 'item'; readonly text: string; readonly marker: string; readonly depth: number }
  | { readonly kind: 'row'; readonly cells: readonly string[] }

/** Only what would turn words into a block of another kind is escaped, so that the text stays easy to read. */
function escaped(text: string): string {
  return text.replace(/^(?=#{1,6}(?: |$)|```|~~~|\[[^\]]+\]:|[-=]{3,}$|<(?:script|style|pre|!--))/gm, '\\')
}

function rowsOf(rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0)
  const lineOf = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  const [first = [], ...others] = rows
  const header = Array.from({ length: width }, (_, column) => first[column] ?? '')
  return [header, header.map(() => '---'), ...others].map(lineOf).join('\n')
}

export function markdownOf(blocks: readonly Block[]): string {
  const pieces: string[] = []
  let rows: (readonly string[])[] = []
  blocks.forEach((block, index) => {
    const next = blocks[index + 1]
    if (block.kind === 'row') {
      rows.push(block.cells)
      if (next?.kind === 'row') return
      pieces.push(rowsOf(rows))
      rows = []
    } else if (block.kind === 'heading') pieces.push(`${'#'.repeat(block.level)} ${block.text.replace(/\s+/g, ' ')}`)
    else if (block.kind === 'item') pieces.push(`${'   '.repeat(block.depth)}${block.marker} ${escaped(block.text)}`)
    else if (block.kind === 'paragraph') pieces.push(escaped(block.text))
    else {
      const fence = block.text.includes('```') ? '~~~~' : '```'
      pieces.push(`${fence}\n${block.text}\n${fence}`)
    }
    pieces.push(!next || (block.kind === 'item' && next.kind === 'item') ? '\n' : '\n\n')
  })
  return pieces.join('')
}
