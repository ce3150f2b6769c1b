import type { SpeakerLabel } from '../document/structure.ts'
import type { SourceLine } from './line-ranges.ts'

const CLOSING =
  /^(?:(?:many )?thanks?(?: you)?|(?:(?:best|kind|warm) )?(?:regards|wishes)|(?:all the )?best|cheers|(?:yours )?sincerely|yours|love)[,.!]?$/i
const SIGNED_NAME = /^(?:-{1,2} ?)?(\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’.-]*){0,2})$/u

export interface Message {
  sender?: string | undefined
  /** Absent if the message has no header, and `null` if it went to several. */
  recipient?: string | null | undefined
  /** The message that quotes or forwards this one. */
  readonly parent?: Message | undefined
  readonly body: SourceLine[]
}

/** The name under a message. */
function signatureOf({ body }: Message): SpeakerLabel | undefined {
  const lines = body.filter(({ text }) => text !== '').slice(-8)
  const closing = lines.findIndex(({ text }) => CLOSING.test(text) || text === '--')
  const line = closing >= 0 ? lines[closing + 1] : lines.length > 1 ? lines.at(-1) : undefined
  const name = line && SIGNED_NAME.exec(line.text)?.[1]
  return name ? { start: line.end - name.length, end: line.end, speaker: name } : undefined
}

/** Gives every message a sender, and a recipient where the thread shows one. Returns the names that sign them. */
export function completeParties(messages: readonly Message[], labels: readonly SpeakerLabel[]): SpeakerLabel[] {
  const named = [...new Set(labels.map(({ speaker }) => speaker))]
  const signatures: SpeakerLabel[] = []
  for (const message of messages) {
    const signature = signatureOf(message)
    const known = signature && (message.sender ?? message.parent?.recipient)
    const isOwn =
      signature &&
      (!known || signature.speaker.split(' ').every((word) => known.toLowerCase().includes(word.toLowerCase())))
    const fuller = signature && named.find((name) => `${name} `.startsWith(`${signature.speaker} `))
    message.sender ??= message.parent?.recipient ?? fuller ?? signature?.speaker
    message.sender ??= message.parent ? (message.parent.parent?.sender ?? 'the recipient') : 'the sender'
    if (isOwn) signatures.push({ ...signature, speaker: message.sender! })
  }
  // A reply is to the one whom it quotes, and the quoted message to the one who replies.
  for (const message of messages) {
    const { parent, sender } = message
    if (parent && parent.recipient === undefined && sender !== parent.sender) parent.recipient = sender
    if (parent && message.recipient === undefined && parent.recipient === sender) message.recipient = parent.sender
  }
  return signatures
}
