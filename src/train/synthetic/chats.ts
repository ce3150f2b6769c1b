// No corpus that may be trained on has follow-ups after long answers, so these put passages between made-up questions.
import { type ParsedDocument, rangeOf, type TextRange, textOf } from '../../document/document.ts'
import type { AnnotatedDocument, EntityType } from '../../document/entity.ts'
import type { Random } from '../../learn/random.ts'
import type { Phrase } from '../../mentions/phrase.ts'
import { pronounOf } from '../../mentions/pronouns.ts'
import { segmentTurns, TURN_SEPARATOR } from '../../text/segment.ts'
import { annotated, capitalised, PRONOUN_FORMS, pick } from './cast.ts'
import { CHANGES, OF_ANYTHING, OF_TYPE, OPEN_QUESTIONS, OPENERS, REACTIONS } from './chat-phrases.ts'

const ANSWERS = 3
const [SHORTEST_ANSWER, LONGEST_ANSWER] = [35, 110]
const LONGEST_WORDING = 5
const PLURAL_VERBS: Readonly<Record<string, string>> = { is: 'are', was: 'were', does: 'do', has: 'have' }

/** An entity that can be asked about. */
interface Topic {
  readonly id: string
  readonly wording: string
  readonly type: EntityType
  readonly pronoun: 'he' | 'she' | 'it' | 'they'
  readonly mentions: readonly Phrase[]
}

/** "The company" and "this method" lean on a text that the asker has not seen. */
function standsAlone({ words }: ParsedDocument, { start, end, head, kind, coordinated }: Phrase): boolean {
  const own = words.slice(start, end)
  const hasArticle = /^the$/i.test(own[0]!.form)
  if (kind === 'pronoun' || coordinated || own.length > LONGEST_WORDING || words[head]!.deprel === 'compound')
    return false
  if (!own.slice(Number(hasArticle)).every(({ upos, form }) => /^(?:NOUN|PROPN|ADJ)$/.test(upos) || form === 'of'))
    return false
  return kind === 'name' || own.length > 2 || !hasArticle
}

function topicOf(document: ParsedDocument, mentions: readonly Phrase[], id: string): Topic[] {
  const named = mentions.find((mention) => standsAlone(document, mention))
  // "The United States" may be "it" or "they", and where the mentions' types differ one of them is wrong.
  if (!named || !OF_TYPE[named.type] || (named.kind === 'name' && named.number === 'plural')) return []
  if (mentions.some(({ kind, type }) => kind !== 'pronoun' && type !== named.type)) return []
  const used = mentions
    .map(({ kind, head }) => kind === 'pronoun' && pronounOf(document.words[head]!.form)?.family)
    .find((family) => family === 'he' || family === 'she')
  const pronoun = named.number === 'plural' ? 'they' : named.type === 'person' ? used : 'it'
  const text = textOf(document, named).replace(/\s+/g, ' ')
  const isProper = document.words[named.start]!.upos === 'PROPN'
  const wording = isProper ? text : text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())
  return pronoun ? [{ id, wording, type: named.type, pronoun, mentions }] : []
}

/** Runs of whole sentences, one after another, that could be answers: nobody in them says "I" or "you". */
function passagesOf(document: ParsedDocument, speaking: ReadonlySet<number>, random: Random): TextRange[] {
  const { sentences, words } = document
  const passages: TextRange[] = []
  let first = Math.floor(random() * sentences.length * 0.7)
  let length = SHORTEST_ANSWER + random() * (LONGEST_ANSWER - SHORTEST_ANSWER)
  for (let last = first; last < sentences.length && passages.length < ANSWERS; last++) {
    const { end, speaker } = sentences[last]!
    const { start } = sentences[first]!
    if (speaking.has(last) || speaker !== undefined || words[end - 1]!.form !== '.') first = last + 1
    else if (end - start >= length) {
      passages.push(rangeOf(document, { start, end }))
      first = last + 1
      length = SHORTEST_ANSWER + random() * (LONGEST_ANSWER - SHORTEST_ANSWER)
    }
  }
  return passages
}

/** A chat that is written turn by turn, with the places of its mentions. */
class Script {
  private readonly turns: { speaker: string; text: string }[] = []
  private readonly mentions = new Map<string, TextRange[]>()
  private length = 0

  mark(id: string, start: number, end: number): void {
    this.mentions.set(id, [...(this.mentions.get(id) ?? []), { start: this.length + start, end: this.length + end }])
  }

  say(speaker: string, text: string): void {
    this.turns.push({ speaker, text })
    this.length += text.length + TURN_SEPARATOR.length
  }

  ask(pattern: string, { id, wording, pronoun }: Topic): void {
    const [s, o, p] = PRONOUN_FORMS[pronoun]
    const forms: Readonly<Record<string, string>> = { '@': wording, '{s}': s, '{o}': o, '{p}': p }
    let text = ''
    for (const part of pattern.split(/(@|\{\w+\}|\b(?:I|me|[Yy]ou)\b)/)) {
      const verb = /^\{(\w{2,})\}$/.exec(part)?.[1]
      const agreeing = verb && (pronoun === 'they' ? PLURAL_VERBS[verb.toLowerCase()] : verb)
      const filled = forms[part] ?? (agreeing && (/^[A-Z]/.test(verb) ? capitalised(agreeing) : agreeing)) ?? part
      const entity = forms[part] ? id : /^(?:I|me)$/.test(part) ? 'user' : /^you$/i.test(part) ? 'assistant' : undefined
      if (entity) this.mark(entity, text.length, text.length + filled.length)
      text += filled
    }
    this.say('user', text)
  }

  finished(id: string): AnnotatedDocument {
    return annotated(segmentTurns(this.turns, { id, markdown: false }), this.mentions)
  }
}

/**
 * A chat whose answers are passages of a resolved text, if it has any that suit. A follow-up mostly keeps to the topic.
 * Otherwise it takes up something of the answer: by name, or by a question that the topic cannot be meant by.
 */
export function makeChat(
  document: ParsedDocument,
  entities: readonly (readonly Phrase[])[],
  random: Random,
): AnnotatedDocument | undefined {
  const speaking = new Set(entities.flat().flatMap(({ person, sentence }) => (person === 3 ? [] : sentence)))
  const topics = entities.flatMap((mentions, at) => topicOf(document, mentions, String(at)))
  const within = (mentions: readonly Phrase[], { start, end }: TextRange): TextRange[] =>
    mentions.map((mention) => rangeOf(document, mention)).filter((own) => own.start >= start && own.end <= end)
  const script = new Script()
  let topic: Topic | undefined
  for (const passage of passagesOf(document, speaking, random)) {
    const countOf = ({ mentions }: Topic): number => within(mentions, passage).length
    const present = topics.filter((each) => countOf(each) > 0).sort((a, b) => countOf(b) - countOf(a))
    if (present.length === 0) break
    const isFirst = !topic
    if (!topic) {
      const isOpen = random() < 0.15 && countOf(present[0]!) > 1
      topic = isOpen ? present[0]! : pick(present.slice(0, 3), random)
      script.ask(pick(isOpen ? OPEN_QUESTIONS : OPENERS, random), topic)
    }
    entities.forEach((mentions, at) => {
      for (const { start, end } of within(mentions, passage))
        script.mark(String(at), start - passage.start, end - passage.start)
    })
    script.say('assistant', document.text.slice(passage.start, passage.end))

    const { type, pronoun, id } = topic
    const standsOut = (one: Topic): boolean =>
      one.type !== type &&
      (one.pronoun !== pronoun || one.type !== 'abstract') &&
      present.every((other) => other === one || other.type !== one.type || countOf(other) < countOf(one))
    const roll = random()
    const implied: Topic | undefined = roll < 0.3 ? present.find(standsOut) : undefined
    const others = present.filter((each) => each.id !== id)
    const named: Topic | undefined = roll > (isFirst ? 0.9 : 0.8) ? pick(others, random) : undefined
    topic = implied ?? named ?? topic
    const lead = named ? pick(CHANGES, random) : random() < 0.6 ? pick(REACTIONS, random) : ''
    const questions = implied || random() < 0.6 ? OF_TYPE[topic.type]! : OF_ANYTHING
    script.ask(`${lead} ${pick(questions, random)}`.trim(), topic)
  }
  return topic && script.finished(`${document.id}-chat`)
}
