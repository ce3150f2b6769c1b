// In a chat, what the asker has asked about, which is what a follow-up's pronoun mostly stands for.
import { indexAt, NONE, type ParsedDocument, ROOT, type Sentence, type Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { type Claims, Form, isContent, Role } from './claims.ts'
import type { DiscourseModel } from './discourse-model.ts'
import type { EntityState } from './entity-state.ts'

/** One turn, or one sentence of a text that has no speakers. */
interface Move {
  /** Its first sentence. */
  readonly sentence: number
  /** It is the turn of one who mostly asks. */
  readonly asks: boolean
  /** The same speaker's last asking move before it, and first of all. */
  readonly previous: Move | undefined
  readonly opening: Move | undefined
  /** Its words. */
  readonly start: number
  readonly end: number
}

const ASKER = /^(?:user|human|customer|client|caller|student|q|question)\s*\d*$/i
const ANSWERER = /^(?:assistant|ai|bot|chatbot|model|agent|support|a|answer)\s*\d*$/i
const REQUEST =
  /^(?:(?:ok|okay|so|now|and|please|thanks|,|\.) )*(?:tell me|describe|explain|define|compare|list|give me|show me|(?:what|how) about|i (?:want|would like|'d like|need) to (?:know|learn|understand)|(?:what|who|where|when|why|how|which) (?:is|are|was|were|do|does|did|can|'s|much|many) )/
/** What comes before a thing that is put forward as the topic. */
const TOPIC_FRAME =
  /(?:^| )(?:(?:what|who) (?:is|are|was|were|['’]s)(?: exactly)?|about|describe|explain|define|understand|interested in|^and)$/
const COMPARING = /(?:than|(?:compared?|similar|related?) (?:to|with)|differ(?:s|ent)? from|same as|like|versus|vs\.?)$/
/** A longer turn is a speech, though it may end in a question. */
const LONGEST_QUESTION = 70
const QUESTIONS_BACK = 10

const lowered = ({ words }: ParsedDocument, start: number, end: number): string =>
  words
    .slice(Math.max(start, 0), end)
    .map(({ form }) => form.toLowerCase())
    .join(' ')

function isRequest(document: ParsedDocument, { start, end }: Sentence): boolean {
  if (indexAt(document.quotations, start) !== NONE) return false
  return document.words[end - 1]!.form === '?' || REQUEST.test(lowered(document, start, Math.min(end, start + 8)))
}

const known = new WeakMap<ParsedDocument, readonly Move[]>()

/** For each sentence its move. A move depends on nothing after it, so a chat reads alike whole and turn by turn. */
function movesOf(document: ParsedDocument): readonly Move[] {
  const earlier = known.get(document)
  if (earlier) return earlier
  const { sentences } = document
  const moves: Move[] = []
  const speakers = new Map<string | undefined, { requests: boolean[]; last?: Move; first?: Move }>()
  for (let first = 0, end = 1; first < sentences.length; first = end++) {
    const { speaker, turn, paragraph, start } = sentences[first]!
    const goesOn = (next: Sentence | undefined): boolean =>
      speaker !== undefined &&
      next?.speaker === speaker &&
      next.turn === turn &&
      (turn !== undefined || next.paragraph === paragraph)
    while (goesOn(sentences[end])) end++
    const own = speakers.get(speaker) ?? { requests: [] }
    speakers.set(speaker, own)
    const last = sentences[end - 1]!.end
    const requests =
      last - start <= LONGEST_QUESTION && sentences.slice(first, end).some((each) => isRequest(document, each))
    own.requests = [...own.requests.slice(-5), requests]
    const mostlyAsks = requests && own.requests.filter(Boolean).length * 3 >= own.requests.length * 2
    const asks = ASKER.test(speaker ?? '') || (mostlyAsks && !ANSWERER.test(speaker ?? ''))
    const move: Move = { sentence: first, asks, previous: own.last, opening: own.first, start, end: last }
    if (asks) Object.assign(own, { last: move, first: own.first ?? move })
    for (let at = first; at < end; at++) moves.push(move)
  }
  known.set(document, moves)
  return moves
}

/** Whether a sentence is part of a question that follows another by the same asker. */
export function isFollowUp(document: ParsedDocument, sentence: number): boolean {
  const { asks, previous } = movesOf(document)[sentence]!
  return asks && previous !== undefined
}

function mentionsIn({ claims }: DiscourseModel, { start, end }: Pick<Move, 'start' | 'end'>): readonly Claims[] {
  const firstFrom = (word: number): number => {
    let [low, high] = [0, claims.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (claims[middle]!.phrase.start < word) low = middle + 1
      else high = middle
    }
    return low
  }
  return claims.slice(firstFrom(start), firstFrom(end)).filter(({ phrase }) => phrase.person === 3)
}

/** What part a mention plays in a question. */
function partOf({ context: { document, tree } }: DiscourseModel, { phrase, form, role, governor }: Claims): string {
  if (form <= Form.they) return 'a pronoun'
  if (phrase.kind === 'pronoun') return 'a pointer'
  if (role === Role.compound) return 'a modifier'
  const { start, end } = document.sentences[phrase.sentence]!
  const lead = lowered(document, Math.max(start, phrase.start - 3), phrase.start)
  if (COMPARING.test(lead)) return 'a comparison'
  // "The symptoms" and "its history" are sides of a topic, and "the symptoms of mumps" names one.
  const isPlain = document.words.slice(phrase.start, phrase.head + 1).every(({ upos }) => upos !== 'PROPN')
  const hasComplement = tree.childOf(phrase.head, 'nmod') !== undefined
  const isLeaning = form === Form.definite || form === Form.possessed || (hasComplement && form !== Form.name)
  if (isLeaning && isPlain && (hasComplement || form === Form.possessed)) return 'a side of something'
  if (isLeaning && isPlain && !/about$/.test(lead)) {
    const modifiers = document.words.slice(phrase.start + 1, phrase.head)
    const isTerm = modifiers.some(({ form, upos }) => upos === 'NOUN' || /^\p{Lu}/u.test(form))
    return isTerm || !movesOf(document)[phrase.sentence]!.previous ? 'a definite term' : 'a definite noun'
  }
  const isFramed = TOPIC_FRAME.test(lead) && (end - phrase.end <= 2 || !/(?:is|are|was|were|s)$/.test(lead))
  if (isFramed) return 'the topic'
  if (role === Role.modifier || role === Role.possessor)
    return governor !== ROOT && /(?:^| )(?:in|at|for|near)$/.test(lead) ? 'a setting' : 'what has that side'
  return role === Role.subject ? 'the subject' : role === Role.object ? 'the object' : 'a setting'
}

/** The parts that make a thing the topic, the surest first. */
const TOPICAL = ['the topic', 'a pronoun', 'the subject', 'what has that side', 'a definite term', 'the object']

function suits({ form }: Claims, { number, gender, description }: EntityState): boolean {
  const isPerson = description?.type === 'person'
  if (form === Form.they) return number !== 'singular' || description?.type === 'organization'
  if (number === 'plural') return false
  if (form === Form.he || form === Form.she) return isPerson && gender !== (form === Form.he ? 'feminine' : 'masculine')
  return !isPerson
}

const isPointing = ({ form }: Claims): boolean => form >= Form.he && form <= Form.demonstrative

/** The questions that a pronoun may go back to, the latest first: the asker's own, or the one that it answers. */
function questionsBefore(model: DiscourseModel, claims: Claims): Move[] {
  if (!isPointing(claims) || claims.quotation !== NONE) return []
  const moves = movesOf(model.context.document)
  const own = moves[claims.phrase.sentence]!
  if (!own.asks) return moves[own.sentence - 1]?.asks && claims.speaker !== undefined ? [moves[own.sentence - 1]!] : []
  const questions: Move[] = []
  for (let move = own.previous; move && questions.length < QUESTIONS_BACK; move = move.previous) questions.push(move)
  return own.opening && !questions.includes(own.opening) ? [...questions, own.opening] : questions
}

/** The mentions of those questions, which a long answer may have put out of the engine's reach. */
export function askedAbout(model: DiscourseModel, claims: Claims): Claims[] {
  return questionsBefore(model, claims).flatMap((move, back) =>
    mentionsIn(model, move).filter((each) => back === 0 || TOPICAL.includes(partOf(model, each))),
  )
}

/** Makes a function that counts the words of a question which a phrase's sentence has too, outside the phrase. */
function echoesOf({ context: { document, hashes } }: DiscourseModel, question: Move): (phrase: Phrase) => number {
  const contentOf = ({ start, end }: Span): number[] =>
    document.words.slice(start, end).flatMap((word, offset) => (isContent(word) ? hashes[start + offset]! : []))
  const asked = new Set(contentOf(question))
  const countIn = (span: Span): number => contentOf(span).filter((word) => asked.has(word)).length
  return (phrase) => countIn(document.sentences[phrase.sentence]!) - countIn(phrase)
}

/** For a pronoun in a follow-up or in an answer, the facts of each entity that the chat has given any. */
export function topicFacts(
  model: DiscourseModel,
  claims: Claims,
): Map<EntityState, Record<string, number>> | undefined {
  const questions = questionsBefore(model, claims)
  if (questions.length === 0) return undefined
  const own = movesOf(model.context.document)[claims.phrase.sentence]!
  const all = new Map<EntityState, Record<string, number>>()
  function factsOf(mention: Claims): Record<string, number> {
    const entity = model.entityOf(mention)!
    if (!all.has(entity)) all.set(entity, {})
    return all.get(entity)!
  }
  const rank = (part: string): number => (TOPICAL.includes(part) ? TOPICAL.indexOf(part) : TOPICAL.length)
  let [hasTopic, hasStatedTopic, isLastTopical] = [false, false, false]
  questions.forEach((question, back) => {
    const asked = mentionsIn(model, question)
      .map((mention) => ({ mention, part: partOf(model, mention) }))
      .sort((a, b) => rank(a.part) - rank(b.part))
    const fitting = asked.filter(
      ({ mention }) => suits(claims, model.entityOf(mention)!) && model.entityOf(mention)!.description,
    )
    const main = fitting.find(({ part }) => TOPICAL.includes(part))
    if (!own.asks) {
      if (main) factsOf(main.mention)['topic of the question that it answers'] = 1
      return
    }
    for (const { mention, part } of asked) {
      const facts = factsOf(mention)
      if (!facts['asked about'])
        Object.assign(facts, { [`asked about as ${part}`]: 1, 'asked about lately': 1 / (1 + back) })
      facts['asked about'] = Math.log(Math.exp(facts['asked about'] ?? 0) + 1)
    }
    if (!main) return
    const facts = factsOf(main.mention)
    const isStated = rank(main.part) <= 1 || question === own.opening
    if (!hasTopic) facts['latest thing asked about'] = 1
    if (isStated && !hasStatedTopic) facts['current topic'] = 1
    else if (isStated && !facts['current topic']) facts['former topic'] = 1
    if (question === own.opening) facts['opening topic'] = 1
    hasTopic = true
    isLastTopical ||= back === 0
    hasStatedTopic ||= isStated
  })
  if (!own.asks) return all
  const answer = mentionsIn(model, { start: questions[0]!.end, end: own.start })
  const opener = answer.find(({ role }) => role === Role.subject)
  if (opener) factsOf(opener)['opens the last answer'] = 1
  const echoOf = echoesOf(model, own)
  for (const mention of answer) {
    const facts = factsOf(mention)
    const { phrase, form, role } = mention
    const isWhole = role !== Role.compound && role !== Role.possessor
    if (phrase.kind === 'name' && isWhole) facts['named in the last answer'] = 1
    if (form === Form.bare && isWhole) facts['a term of the last answer'] = 1
    if (role === Role.subject) facts['a subject in the last answer'] = 1
    if (phrase.sentence === own.sentence - 1 && isWhole) facts['ends the last answer'] = 1
    if (phrase.sentence === answer[0]!.phrase.sentence && isWhole) facts['begins the last answer'] = 1
    if (!facts['asked about']) facts['one of many in the last answer'] = Math.log(answer.length / 12)
    if (phrase.kind === 'pronoun') facts['a pronoun in the last answer'] = 1
    if (isWhole && echoOf(phrase) > 0) facts['said with words of the question'] = 1
    if (facts['asked about lately'] === 1) facts['asked about and answered'] = 1
    if (model.entityOf(mention)!.first.phrase.start >= questions[0]!.end) {
      facts['new in the last answer'] = 1
      if (facts['in the last answer']) facts['new, and repeated in the last answer'] = 1
      if (role === Role.subject) facts['new, and a subject in the last answer'] = 1
    }
    if (!isLastTopical) facts['answers a question with no topic'] = 1
    facts['in the last answer'] = Math.log(Math.exp(facts['in the last answer'] ?? 0) + 1)
  }
  for (const mention of mentionsIn(model, own).filter((each) => model.entityOf(each))) {
    const isNear = mention.phrase.sentence === claims.phrase.sentence
    factsOf(mention)[isNear ? 'in the same question' : 'said before the question'] = 1
  }
  for (const [entity, facts] of all) {
    facts['does not suit the follow-up'] = Number(!suits(claims, entity))
    if (answer.length === 0) continue
    if (facts['latest thing asked about']) facts['latest thing asked about, before an answer'] = 1
    if (facts['asked about'] && !facts['in the last answer']) facts['asked about, and not in the last answer'] = 1
  }
  return all
}
