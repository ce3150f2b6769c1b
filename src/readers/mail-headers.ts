import type { SpeakerLabel } from '../document/structure.ts'
import type { SourceLine } from './line-ranges.ts'

const ADDRESS = /<[^<>]{0,300}>{1,2}|\[mailto:[^\]]{0,300}\]|\([^()]{0,300}\)/g
const CORRESPONDENT = /(?:"[^"]{0,300}"|<[^<>]{0,300}>|\([^()]{0,300}\)|[^,;])+/g
const OUTLOOK_CORRESPONDENT = /(?:"[^"]{0,300}"|[^;])+/g
/** "Whitlock, Dana <dana@example.org>", which Outlook writes without quotation marks. */
const SURNAME_FIRST = /^[^\s,@"]+, [^\s,@]+(?: \p{Lu}\.?)?\s*(?:[<[][^,]*)?$/u
const DATE_PART =
  /(?:\d[\d:./-]*(?:st|nd|rd|th)?(?:\s?[ap]\.?m\.?)?(?:\s[+-]\d{4}|\s(?:UTC|GMT|[A-Z]{2,3}T)\b)?,?|\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|Yester|To)day),?)\s+/gi

/** The name in `"Dana Whitlock" <dana@example.org>`, or the address if there is none. */
function labelIn(written: string, offset: number): SpeakerLabel | undefined {
  const blanked = written.replace(ADDRESS, (found) => ' '.repeat(found.length))
  const match = /[^\s"'*](?:.*[^\s"'*,])?/s.exec(blanked) ?? /[^\s<>[\]():]+@[^\s<>[\]()]+/.exec(written)
  if (!match || /^undisclosed.recipients/i.test(match[0])) return undefined
  const name = match[0].replace(/[\s>]+/g, ' ')
  const speaker = name.replace(/^([^,]+), (?!(?:Jr|Sr|Inc|Ltd|PhD|MD)\b)([^,]+)$/, '$2 $1')
  return { start: offset + match.index, end: offset + match.index + match[0].length, speaker }
}

/** Those whom the value of a header names. */
export function correspondents({ text, start }: SourceLine, isOne: boolean): SpeakerLabel[] {
  const pattern = isOne || text.includes(';') || SURNAME_FIRST.test(text) ? OUTLOOK_CORRESPONDENT : CORRESPONDENT
  return [...text.matchAll(pattern)].flatMap((part) => labelIn(part[0], start + part.index) ?? [])
}

/** The author in "On Monday, Dana Whitlock wrote:". */
export function attributed({ text, start }: SourceLine): SpeakerLabel | undefined {
  const verb = text.length < 400 ? /,?\s[\s>]*(?:wrote|writes)\s*:$/.exec(text) : null
  if (!verb) return undefined
  const lead = text.slice(0, verb.index)
  let from = 0
  if (/^(?:On|At) /.test(lead)) {
    const dated = lead.split(/["<(]|\S+@/)[0]!
    const date = [...dated.matchAll(DATE_PART)].at(-1)
    from = date ? date.index + date[0].length : dated.indexOf(',') + 1
    if (from === 0) return undefined
  }
  const label = labelIn(lead.slice(from), start + from)
  // "Then she wrote:" is part of the message.
  const isName = label && /^(?:\S+@\S+|\p{Lu}\S*(?: \S+){0,4}(?<=(?:^| )\p{Lu}\S*))$/u.test(label.speaker)
  const isDated = from > 0 && /[\d@]/.test(lead)
  return (isName && !/^(?:I|He|She|They|We|You)$/.test(label.speaker)) || isDated ? label : undefined
}
