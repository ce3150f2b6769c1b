import type { TextRange } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { type Random, shuffled } from '../../learn/random.ts'
import { segment, segmentTurns, TURN_SEPARATOR } from '../../text/segment.ts'
import type { FirstNames } from '../neural/variation.ts'
import { annotated, capitalised, inventedName, PRONOUN_FORMS, person, pick, withPossessiveTags } from './cast.ts'
import { EPISODES, WORDS } from './episode-phrases.ts'
import { COMPANIES, COMPANY_ENDINGS } from './phrases.ts'

/** Stands before a possessive pronoun until the text is written. */
const POSSESSIVE = '^'
const INDEPENDENT: Readonly<Record<string, string>> = { he: 'his', she: 'hers' }

interface Role {
  readonly first: string
  readonly later: string
  readonly pronoun: keyof typeof PRONOUN_FORMS
}

function code(random: Random): Role {
  const stem = inventedName(random).slice(0, 3)
  const name = `${random() < 0.4 ? stem.toUpperCase() : stem}${Math.ceil(random() * 20)}${pick(['', '', 'a', 'B'], random)}`
  return { first: name, later: name, pronoun: 'it' }
}

function castFor(areAlike: boolean, names: FirstNames, random: Random): Record<string, Role> {
  const [one, other] = shuffled(['feminine', 'masculine'] as const, random)
  const second = areAlike ? one! : other!
  const someone = (gender: keyof FirstNames): Role => {
    const { isRelative, ...role } = person(gender, pick(['named', 'gendered', 'gendered'], random), names, random)
    if (isRelative) return { ...role, first: `[i my] ${role.first}`, later: `[i my] ${role.later}` }
    return /^(?:an?|the) /.test(role.first) || random() < 0.6
      ? role
      : { ...role, first: `${pick(names[gender], random) ?? ''} ${inventedName(random)}`.trim(), later: '' }
  }
  const company = pick(
    [inventedName(random), `${inventedName(random)} ${pick(COMPANY_ENDINGS, random)}`, pick(COMPANIES, random)],
    random,
  )
  return {
    A: someone(one!),
    B: someone(second),
    H: someone('feminine'),
    P: { first: 'a <pet>', later: 'the <pet>', pronoun: second === 'feminine' ? 'she' : 'he' },
    C: { first: company, later: company, pronoun: 'it' },
    X: code(random),
    Y: code(random),
    Z: code(random),
  }
}

/** Settles a pattern's choices, slots and words, and leaves its marks. */
function filled(pattern: string, names: FirstNames, random: Random): string {
  const cast = castFor(pattern.startsWith('='), names, random)
  if (pattern.includes('{H')) cast.B = person('masculine', 'named', names, random)
  let text = pattern.replace(/^=/, '')
  while (text.includes('('))
    text = text.replace(/\(([^()]*)\)/g, (_, choices: string) => pick(choices.split('|'), random))
  const introduced = new Set<string>()
  text = text.replace(/\{(\w)(\w?)\}/g, (_, id: string, form: string) => {
    const { first, later, pronoun } = cast[id]!
    const [subject, object, possessive] = PRONOUN_FORMS[pronoun]
    const forms: Record<string, string | undefined> = {
      s: subject,
      o: object,
      p: POSSESSIVE + possessive,
      i: INDEPENDENT[pronoun],
    }
    const isKnown = introduced.has(id)
    introduced.add(id)
    // After a description, as in "her friend Ann", a name is part of the mention around it.
    if (form === 'n' && !isKnown) return inventedName(random)
    return `[${id} ${forms[form] ?? ((isKnown && later) || first)}]`
  })
  const drawn = new Map<string, string[]>()
  text = text.replace(/<([a-z]+)(\d?)>/g, (_, name: string, nth: string) => {
    if (!drawn.has(name)) drawn.set(name, shuffled(WORDS[name]!, random))
    return drawn.get(name)![Number(nth)]!
  })
  return text.replace(/(?<!\[)\ba (?=[aeio])/g, 'an ')
}

/** As people type: with no capitals, with no space after a full stop, or with spaces around the punctuation. */
function roughened(marked: string, random: Random): string {
  const text = marked.replace(
    /(^|[a-z\]][.?] |\/\/ )((?:\[\w )*\^?)(.)/g,
    (_, stop: string, marks: string, letter: string) => stop + marks + capitalised(letter),
  )
  const roll = random()
  if (roll < 0.12)
    return text
      .replace(/\[\w |\p{Lu}/gu, (found) => (found.length > 1 ? found : found.toLowerCase()))
      .replace(/[.?]$/, '')
  if (roll < 0.17) return text.replace(/([a-z]{3}\]?)\. (?=\[)/g, '$1.')
  return roll < 0.22 ? text.replace(/(?<=[a-z]{3}\]?)(?=[.,?]|'s)/g, ' ') : text
}

/** A text of one to four sentences or turns, from one of `EPISODES`. */
export function makeEpisode(id: string, names: FirstNames, random: Random): AnnotatedDocument {
  const marked = roughened(filled(pick(EPISODES, random), names, random), random)
  const mentions = new Map<string, TextRange[]>()
  const possessives = new Set<number>()
  const open: { entity: string; start: number }[] = []
  const turns: { speaker: string; text: string }[] = []
  let text = ''
  marked.split('//').forEach((turn, count) => {
    if (turn.trim() === '') return
    if (turns.length > 0) text += TURN_SEPARATOR
    const start = text.length
    for (const part of turn.trim().split(/(\[\w |\]|\^)/)) {
      if (part.startsWith('[')) open.push({ entity: part[1]!, start: text.length })
      else if (part === POSSESSIVE) possessives.add(text.length)
      else if (part !== ']') text += part
      else {
        const { entity, start } = open.pop()!
        mentions.set(entity, [...(mentions.get(entity) ?? []), { start, end: text.length }])
      }
    }
    turns.push({ speaker: count % 2 === 0 ? 'user' : 'assistant', text: text.slice(start) })
  })
  const options = { id, markdown: false }
  // Without its speakers, a chat cannot tell one "I" from another.
  const isLabelled = turns.length > 1 && (mentions.has('j') || random() < 0.6)
  const document = withPossessiveTags(isLabelled ? segmentTurns(turns, options) : segment(text, options), possessives)
  return annotated(document, mentions)
}
