import { spanOf, type TextRange } from '../../document/document.ts'
import type { AnnotatedDocument } from '../../document/entity.ts'
import { type Random, shuffled } from '../../learn/random.ts'
import { segment, segmentTurns, TURN_SEPARATOR } from '../../text/segment.ts'
import type { FirstNames } from '../neural/variation.ts'
import { type Character, capitalised, PRONOUN_FORMS, person, pick, supportingCast, withPossessiveTags } from './cast.ts'
import { CLAUSES, DEEDS, FORWARD_REFERENCES, JOINTS, OPENINGS, QUESTIONS, REPORTING_VERBS } from './phrases.ts'

const CASES = ['', 'o', 'p', 'r']
const NARRATOR: Character = { type: 'person', pronoun: 'I', first: 'I', later: 'I' }

/** Writes a text, and notes where each character is mentioned. */
class Writer {
  text = ''
  readonly mentions = new Map<Character, TextRange[]>()
  readonly possessives = new Set<number>()
  /** Who is "I" and who is "you" at present. */
  participants: readonly Character[] = []
  readonly #people: readonly Character[]
  readonly #others: Readonly<Record<string, Character>>
  readonly #random: Random
  readonly #introduced = new Set<Character>()
  readonly #used = new Set<string>()
  readonly #relativeOf = new Map<Character, Character>()
  #startsSentence = true
  #wasPlural = false

  constructor(people: readonly Character[], others: Readonly<Record<string, Character>>, random: Random) {
    this.#people = people
    this.#others = others
    this.#random = random
  }

  write(words: string): void {
    this.text += this.#startsSentence ? capitalised(words) : words
    if (words !== '') this.#startsSentence = /(?:[.?:]"?\s+|^")$/.test(words)
  }

  /** `form` is a position in `CASES`. */
  mention(character: Character, form = 0, pronounChance = 0.8): void {
    const start = this.text.length
    if (form === 2) this.possessives.add(start)
    const isKnown = this.#introduced.has(character)
    const pronoun = (['I', 'you'] as const)[this.participants.indexOf(character)] ?? character.pronoun
    const hasRival = this.#people.some(
      (other) => other !== character && other.pronoun === pronoun && !this.participants.includes(other),
    )
    const mayBePronoun = isKnown && !hasRival && (character.members || this.#random() < pronounChance)
    if (pronoun === 'I' || pronoun === 'you' || form === 3 || mayBePronoun) this.write(PRONOUN_FORMS[pronoun][form]!)
    else {
      if (character.members) {
        this.mention(character.members[0], 0, 0)
        this.write(' and ')
        this.mention(character.members[1], 0, 0)
      } else {
        if (character.isRelative) {
          if (!isKnown) this.#relativeOf.set(character, this.participants[0] ?? NARRATOR)
          this.mention(this.#relativeOf.get(character)!, 2)
          this.write(' ')
        }
        this.write(isKnown ? character.later : character.first)
      }
      if (form === 2) this.write("'s")
      this.#introduced.add(character)
    }
    if (form === 0) this.#wasPlural = pronoun === 'you' || pronoun === 'we' || pronoun === 'they'
    this.mentions.set(character, [...(this.mentions.get(character) ?? []), { start, end: this.text.length }])
  }

  clause(templates: readonly string[] = CLAUSES): void {
    const [A, B] = shuffled(this.#people, this.#random)
    const cast: Record<string, Character | undefined> = { ...this.#others, A, B }
    for (;;) {
      const template = pick(templates, this.#random)
      const chosen = template.replace(/\(([^)]*)\)/g, (_, choices: string) => pick(choices.split('|'), this.#random))
      const slots = chosen.match(/(?<=\{)./g) ?? []
      // Clauses about people alone are the commonest, and would leave the rest of the cast with little to do.
      const isDull = slots.every((slot) => slot === 'A' || slot === 'B') && this.#random() < 0.6
      if (isDull || slots.some((slot) => !cast[slot]) || (this.#used.has(template) && this.#random() < 0.95)) continue
      this.#used.add(template)
      for (const part of chosen.split(/(\{\w+\})/)) {
        if (part.startsWith('{')) this.mention(cast[part[1]!]!, CASES.indexOf(part.slice(2, -1)))
        else this.write(this.#wasPlural ? part.replace(/^ was\b/, ' were') : part)
      }
      return
    }
  }

  sentence(ending = '. '): void {
    const roll = this.#random()
    if (roll < 0.1) this.write(pick(OPENINGS, this.#random))
    this.clause()
    if (roll < 0.4) {
      this.write(roll < 0.1 ? ', ' : pick(JOINTS, this.#random))
      this.clause()
    }
    this.write(ending)
  }

  /** A pronoun before its name, as in "When she woke up, Ann ...". Only the first sentence can be sure of that. */
  forwardReference(character: Character): void {
    const [before, after] = pick(FORWARD_REFERENCES, this.#random).split(/\{Ap?\}/) as [string, string]
    this.write(before)
    const start = this.text.length
    const isPossessive = /^(?:in|on|after|despite|during) $/.test(before)
    this.write(PRONOUN_FORMS[character.pronoun][isPossessive ? 2 : 0])
    const pronoun = { start, end: this.text.length }
    if (isPossessive) this.possessives.add(start)
    this.write(`${after}, `)
    this.mention(character)
    this.mentions.get(character)!.unshift(pronoun)
    this.write(` ${pick(DEEDS, this.#random)}. `)
  }

  /** One or two sentences from the first of `participants` to the second. */
  speech(participants: readonly Character[], stop: string, mayAddress: boolean): void {
    this.participants = participants
    if (mayAddress && this.#random() < 0.3) {
      const greeting = pick(['Thanks, ', 'Hi ', 'Sorry, ', 'Dear ', '', ''], this.#random)
      this.write(greeting)
      this.participants = []
      this.mention(participants[1]!, 0, 0)
      this.participants = participants
      this.write(greeting.includes(',') ? '. ' : ', ')
    }
    if (this.#random() < 0.3) this.sentence()
    if (this.#random() < 0.35) {
      this.clause(QUESTIONS)
      this.write(stop.replace(/^[.,]/, '?'))
    } else this.sentence(stop)
    this.participants = []
  }
}

function writeQuotations(writer: Writer, pair: readonly Character[], random: Random): void {
  const isIntroduced = random() < 0.6
  if (isIntroduced) {
    writer.mention(pair[0]!)
    writer.write(pick([' turned to ', ' looked at ', ' phoned ', ' went to see '], random))
    writer.mention(pair[1]!, 1)
    writer.write('. ')
  }
  for (const participants of [pair, pair.toReversed()].slice(0, isIntroduced && random() < 0.5 ? 1 : 2)) {
    const verb = pick(REPORTING_VERBS, random)
    if (random() < 0.3) {
      writer.mention(participants[0]!, 0, 0.4)
      writer.write(` ${verb}, `)
      writer.write('"')
      writer.speech(participants, '." ', false)
    } else {
      writer.write('"')
      writer.speech(participants, ',"', false)
      writer.write(' ')
      const isInverted = random() < 0.3
      if (isInverted) writer.write(`${verb} `)
      writer.mention(participants[0]!, 0, isInverted ? 0 : 0.5)
      writer.write(isInverted ? '. ' : ` ${verb}. `)
      if (random() < 0.35) {
        writer.write('"')
        writer.speech(participants, '." ', false)
      }
    }
  }
}

/**
 * A short made-up text whose pronouns are settled by agreement, binding or who is speaking: a story, a quoted exchange,
 * a message, a chat or a transcript.
 */
export function makeAgreementText(id: string, names: FirstNames, random: Random): AnnotatedDocument {
  const kind = pick(
    ['story', 'story', 'story', 'memoir', 'message', 'quotations', 'chat', 'transcript'] as const,
    random,
  )
  const [one, other] = shuffled(['feminine', 'masculine'] as const, random)
  const isDialogue = kind === 'chat' || kind === 'transcript' || kind === 'message'
  const pair: [Character, Character] = [
    person(one!, isDialogue || kind === 'quotations' ? 'named' : 'any', names, random),
    kind === 'memoir'
      ? NARRATOR
      : person(random() < 0.1 ? one! : other!, kind === 'story' ? 'gendered' : 'named', names, random),
  ]
  const hasThird = isDialogue ? random() < 0.7 : kind === 'memoir' && random() < 0.5
  const people = hasThird ? [...pair, person(other!, 'gendered', names, random)] : pair
  const cast = supportingCast(kind === 'story' || kind === 'memoir' ? pair : undefined, random)
  const writer = new Writer(people, cast, random)
  const turns: { speaker: string; end: number }[] = []
  const labels = random() < 0.4 ? ['user', 'assistant'] : undefined
  const length = kind === 'message' ? 1 : 2 + Math.floor(random() * 3)
  if (kind === 'story' && cast.G?.members) {
    writer.mention(cast.G)
    writer.write(` ${pick(DEEDS, random)}. `)
  } else if (kind === 'story' && random() < 0.15) writer.forwardReference(pair[0])
  if (kind === 'quotations') writeQuotations(writer, pair, random)
  else if (!isDialogue) for (let count = 0; count < length; count++) writer.sentence()
  if (kind === 'message') writer.speech(pair, '. ', true)
  for (let turn = 0; isDialogue && turn < length; turn++) {
    const participants = turn % 2 === 0 ? pair : pair.toReversed()
    if (kind === 'transcript') {
      writer.mention(participants[0]!, 0, 0)
      writer.write(': ')
    }
    writer.speech(participants, `.${TURN_SEPARATOR}`, kind !== 'chat' || !labels)
    turns.push({ speaker: labels?.[turn % 2] ?? participants[0]!.first, end: writer.text.length })
  }
  const text = random() < 0.15 ? writer.text.toLowerCase() : writer.text
  const spoken = turns.map(({ speaker, end }, turn) => ({ speaker, text: text.slice(turns[turn - 1]?.end, end - 1) }))
  const document =
    kind === 'chat' ? segmentTurns(spoken, { id, markdown: false }) : segment(text, { id, markdown: false })
  const entities = [...writer.mentions].map(([{ type }, ranges], index) => ({
    id: `e${index}`,
    type,
    mentions: ranges.map((range) => spanOf(document, range)),
  }))
  return { document: withPossessiveTags(document, writer.possessives), entities }
}
