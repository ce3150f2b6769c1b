import type { TextRange } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { anchor, type Block } from '../formats/anchoring.ts'
import { hashString } from '../learn/hash.ts'
import { seededRandom } from '../learn/random.ts'
import { rangesOf } from './phrase-ranges.ts'

const PRONOUN = /\b(?:he|him|his|she|her|it|its|they|them|their)\b/i
const OPENERS = [
  'Tell me about @.',
  'I am reading about @.',
  'What can you tell me about @?',
  'I have a question about @.',
]
const LONGEST_NAME = 6
const TOPIC_CHANGE_SHARE = 0.4
const LABELLED_SHARE = 0.7

interface Question {
  /** The article's title, its section's title, and then each earlier question and its answer. */
  readonly History: readonly string[]
  readonly QuAC_dialog_id: string
  readonly Question: string
  readonly Rewrite: string
}

interface Turn {
  readonly speaker: 'user' | 'assistant'
  readonly text: string
  /** A pronoun in it, and the words that a person put in its place. */
  readonly link?: { readonly pronoun: TextRange; readonly name: string } | undefined
}

/** The rewrite must be the question with something else between the pronoun's neighbours. */
function linkOf({ Question: question, Rewrite: rewrite }: Question, title: string): Turn['link'] {
  const found = PRONOUN.exec(question)
  if (!found || !rewrite.toLowerCase().startsWith(question.slice(0, found.index).toLowerCase())) return undefined
  const pronoun = { start: found.index, end: found.index + found[0].length }
  const next = /^\s*(?:\w+|\S)/.exec(question.slice(pronoun.end))?.[0] ?? '?'
  const end = rewrite.indexOf(next, pronoun.start + 1)
  const name = rewrite
    .slice(pronoun.start, end)
    .replace(/^the |['’]s?$/gi, '')
    .trim()
  if (end < 0 || name === '' || name.split(' ').length > LONGEST_NAME || PRONOUN.test(name)) return undefined
  return { pronoun, name: rangesOf(name, title).length > 0 ? title : name }
}

function turnsOf(questions: readonly Question[], opener: string): Turn[] {
  const { History: history } = questions.at(-1)!
  const title = history[0]!.replace(/ \(.*/, '')
  const turns = questions.flatMap((question, at): Turn[] => {
    const asked: Turn = { speaker: 'user', text: question.Question, link: linkOf(question, title) }
    const answer = history[3 + 2 * at]
    return answer ? [asked, { speaker: 'assistant', text: answer }] : [asked]
  })
  return [{ speaker: 'user', text: opener.replace('@', () => title) }, ...turns]
}

/**
 * CANARD (Elgohary et al., 2019) has people's stand-alone rewrites of questions. This makes a chat of each dialogue, and
 * links a pronoun to the earlier uses of the words that replaced it. Some chats begin on another dialogue's topic.
 */
export function readCanard(content: string, file: string): AnnotatedDocument[] {
  const dialogues = new Map<string, Question[]>()
  for (const question of JSON.parse(content) as Question[]) {
    dialogues.set(question.QuAC_dialog_id, [...(dialogues.get(question.QuAC_dialog_id) ?? []), question])
  }
  const all = [...dialogues.values()]
  return [...dialogues].flatMap(([id, questions]) => {
    const random = seededRandom(hashString(id))
    const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)]!
    const topics = [...(random() < TOPIC_CHANGE_SHARE ? [pick(all).slice(0, 3)] : []), questions]
    const isLabelled = random() < LABELLED_SHARE
    const blocks: Block[] = []
    const pronouns = new Map<string, TextRange[]>()
    let text = ''
    for (const { speaker, text: own, link } of topics.flatMap((each) => turnsOf(each, pick(OPENERS)))) {
      const start = text.length
      if (link && rangesOf(link.name, text).length > 0) {
        const range = { start: start + link.pronoun.start, end: start + link.pronoun.end }
        pronouns.set(link.name, [...(pronouns.get(link.name) ?? []), range])
      }
      text += `${own}\n`
      blocks.push({ start, end: text.length, sentence: isLabelled ? { speaker, turn: blocks.length } : {} })
    }
    // Two wordings that share a word may be one thing, and nothing here can tell.
    const names = [...pronouns.keys()].filter((name, at, others) =>
      others.slice(0, at).every((other) => !other.split(' ').some((word) => name.split(' ').includes(word))),
    )
    const entities = names.map((name) => ({ id: name, mentions: [...rangesOf(name, text), ...pronouns.get(name)!] }))
    return entities.length > 0
      ? [anchor({ id, text, blocks, source: { format: 'canard', file } }, entities, { file })]
      : []
  })
}
