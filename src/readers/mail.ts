import { AnaphoraError } from '../document/error.ts'
import type { SpeakerLabel } from '../document/structure.ts'
import type { Layout } from '../text/layout.ts'
import { isEncodedMail } from './detect.ts'
import { LayoutBuilder } from './layout-builder.ts'
import { linesIn, type SourceLine, trimmed } from './line-ranges.ts'
import { attributed, correspondents } from './mail-headers.ts'
import { completeParties, type Message } from './mail-parties.ts'

const FIELD = /^\*{0,2}([A-Za-z][\w-]{0,60}):\*{0,2}(?:\s+|$|(?=[<"]))/
const SHOWN_FIELD = /^(?:from|to|cc|subject|date|sent)$/
const SEPARATOR =
  /^(?:-{2,} ?(?:original message|forwarded message).{0,60}|_{10,}|begin forwarded message:|From \S+ .*\d{4})$/i

type Field = [name: string, value: SourceLine]

interface MailLine extends SourceLine {
  /** How many times it is quoted. */
  readonly depth: number
  readonly isIndented: boolean
}

function mailLines(text: string): MailLine[] {
  return linesIn(text).map((line) => {
    const marks = /^(?:> ?){0,99}/.exec(line.text)![0]
    const content = trimmed(text, { start: line.start + marks.length, end: line.end })
    const isIndented = marks ? content.start > line.start + marks.length : /[ \t]/.test(text[line.start - 1] ?? '')
    return { ...content, depth: marks.split('>').length - 1, isIndented }
  })
}

/** The line after the run of fields that begins at `first`, and if they make a header, the fields by lower-case name. */
function headerAt(
  text: string,
  lines: readonly MailLine[],
  first: number,
  isTop: boolean,
): { fields?: Field[]; next: number } {
  const fields: Field[] = []
  let next = first
  for (; lines[next]?.text && lines[next]!.depth === lines[first]!.depth; next++) {
    const line = lines[next]!
    const field = line.isIndented && !lines[first]!.isIndented ? null : FIELD.exec(line.text)
    const last = fields.at(-1)
    if (field)
      fields.push([field[1]!.toLowerCase(), trimmed(text, { start: line.start + field[0].length, end: line.end })])
    else if (last && (line.isIndented || /[,;<]$/.test(last[1].text)))
      last[1] = trimmed(text, { start: last[1].start, end: line.end })
    else break
  }
  const count = fields.filter(([name]) => SHOWN_FIELD.test(name)).length
  const isHeader = isTop ? count > 0 : count > 1 && fields.some(([name]) => name === 'from')
  return isHeader ? { fields, next } : { next }
}

/** The line that introduces a quotation, which may have been wrapped, and the line after it. */
function attributionAt(text: string, lines: readonly MailLine[], first: number): [SpeakerLabel, number] | undefined {
  const line = lines[first]!
  const second = lines[first + 1]
  const isWrapped = /^On .*\d/.test(line.text) && !/[:.]$/.test(line.text) && second?.depth === line.depth
  const next = first + (isWrapped ? 2 : 1)
  const label = attributed(isWrapped ? trimmed(text, { start: line.start, end: second.end }) : line)
  const quoted = lines.slice(next, next + 4).find((later) => later.text !== '')
  return label && ((quoted?.depth ?? 0) > line.depth || /^On /.test(line.text)) ? [label, next] : undefined
}

/** Reads a mail or a thread as plain text. Each message, quoted or not, has its own sender and recipient. */
export function readMail(text: string): Layout {
  if (isEncodedMail(text)) {
    const message = 'this mail has MIME parts or encoded text. Read it with readDocument from "anaphora/readers" first.'
    throw new AnaphoraError('encoded-mail', message)
  }
  const builder = new LayoutBuilder(text)
  const { labels, headings, fixed } = builder.structure
  const lines = mailLines(text)
  const messages: Message[] = []
  /** The message that each depth of quotation is in. */
  const open: Message[] = []
  const begin = (depth: number): Message => {
    const message = { parent: open[depth - 1] ?? open[depth], body: [] }
    open.length = depth
    open[depth] = message
    messages.push(message)
    return message
  }
  const showLabels = (start: number, named: readonly SpeakerLabel[], end: number): void => {
    let from = start
    for (const label of named) {
      builder.showAside({ start: from, end: label.start })
      builder.show(label)
      labels.push(label)
      from = label.end
    }
    builder.showAside({ start: from, end })
  }

  function readHeader(fields: readonly Field[], message: Message): void {
    for (const [name, value] of fields) {
      if (!SHOWN_FIELD.test(name) || value.text === '') continue
      builder.endBlock('\n')
      const start = text.lastIndexOf(':', value.start - 1) - name.length
      const named = /^(?:from|to|cc)$/.test(name) ? correspondents(value, name === 'from') : []
      if (name === 'from') message.sender = named[0]?.speaker
      if (name === 'to') message.recipient = named.length === 1 ? named[0]!.speaker : null
      const prefix = /^(?:(?:re|fwd?):\s*)*/i.exec(value.text)![0]
      const subject = { start: value.start + prefix.length, end: value.end }
      showLabels(start, named, name === 'subject' ? subject.start : value.end)
      if (name !== 'subject') continue
      builder.showWords(subject)
      fixed.push(subject)
      // A reply stays under the subject of what it answers.
      if (headings.length === 0) headings.push({ ...subject, level: 1 })
    }
  }

  /** No header begins before this line. */
  let searched = 0
  for (let at = lines.findIndex((line) => line.text !== ''), first = at; at >= 0 && at < lines.length; ) {
    const line = lines[at]!
    const header = at >= searched && FIELD.test(line.text) ? headerAt(text, lines, at, at === first) : undefined
    if (header) searched = header.next
    const attribution = attributionAt(text, lines, at)
    if (line.text === '' || SEPARATOR.test(line.text)) builder.endBlock()
    else if (header?.fields) {
      builder.endBlock()
      const introduced = open[line.depth]
      readHeader(header.fields, introduced?.body.length === 0 ? introduced : begin(line.depth))
      builder.endBlock()
      at = header.next - 1
    } else if (attribution) {
      const [label, next] = attribution
      builder.endBlock()
      showLabels(line.start, [label], lines[next - 1]!.end)
      builder.endBlock('\n')
      const quoted = lines.slice(next, next + 4).find((later) => later.text !== '')
      // Apple Mail quotes the introducing line too.
      const depth = Math.min(quoted?.depth ?? line.depth, line.depth + 1)
      if (depth > line.depth && !open[line.depth]) begin(line.depth)
      begin(depth).sender = label.speaker
      at = next - 1
    } else {
      if (line.depth !== lines[at - 1]?.depth) builder.endBlock()
      builder.space('\n')
      builder.show(line)
      ;(open[line.depth] ?? begin(line.depth)).body.push(line)
    }
    at++
  }

  for (const signature of completeParties(messages, labels)) labels.push(signature)
  const speech = messages.flatMap(({ sender: speaker, recipient, body }) =>
    body.map(({ start, end }) => ({ start, end, speaker: speaker!, ...(recipient && { addressee: recipient }) })),
  )
  labels.sort((a, b) => a.start - b.start)
  return { ...builder.finish(), speech: speech.sort((a, b) => a.start - b.start) }
}
