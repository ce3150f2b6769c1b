// What the words in and around quotation marks say of whether they are speech, and of who speaks them to whom.
import { NONE, type ParsedWord, ROOT, type Span } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { isSpeechVerb } from '../text/speakers.ts'
import type { DocumentContext } from './context.ts'

/** A mention, by its position, and how it stands to a quotation. */
export type Cue = readonly [mention: number, fact: string]

export interface Speech extends Span {
  /** Shared by the quotations of one paragraph, which one person usually speaks. */
  readonly paragraph: number
  /** It has no closing mark, so the next paragraph goes on with it. */
  readonly runsOn: boolean
  /** It asks, exclaims or addresses someone, as a statement to the press seldom does. */
  readonly isAddressed: boolean
  /** The mentions inside it. */
  readonly mentions: Span
  readonly cues: readonly Cue[]
}

/** Cues that all but settle who speaks. */
export const TAGS = new Set(['tag after', 'tag before', 'tag with another verb'])
export const VOCATIVE = 'called by name'

/** In words, how far from a quotation its narration is read. */
const REACH = 60
const MARK = /^(?:["“”„«»'‘’`]|``|'')$/
const STOP = /^[.,!?;:—–…-]/
const CALL = /^(?:oh|o|ah|well|why|but|and|now|yes|no|dear|dearest|poor|my|hello|hi|morning|evening|night|you)$/i
const MORE_VERBS =
  /^(?:think|speaks?|speaking|speak|ask|tell|cry|repl(?:y|ying)|add|(?:acknowledg|advis|charg|chuckl|confid|describ|emphasi[sz]|estimat|grumbl|mumbl|mus|propos|urg|ventur|breath|interpos|ejaculat|pursu)(?:ed?|es|ing)|(?:bark|beg|begg|bellow|caution|complain|confess|confirm|counter|echo|explain|falter|gasp|groan|growl|hiss|interject|order|persist|plead|post|predict|quer[yi]|quipp|roar|shriek|stammer|stress|testif[yi]|wonder)(?:e?s|ed|ing)?)$/i
const NAMING =
  /^(?:call|nam|titl|entitl|dubb?|label|term|known|word|phrase|song|book|novel|film|movie|album|poem|play|show|series|story|article|essay|report|mark)/i

const reports = (word: ParsedWord): boolean =>
  isSpeechVerb(word) || (word.upos === 'VERB' && MORE_VERBS.test(word.form))

/** The words between a quotation's marks. */
function inside(words: readonly ParsedWord[], { start, end }: Span): Span {
  return { start: start + 1, end: end > start + 1 && MARK.test(words[end - 1]!.form) ? end - 1 : end }
}

/** What tells speech from titles, terms and scare quotes. */
export function signsOfSpeech({ document, sentenceOf }: DocumentContext, span: Span): Record<string, number | boolean> {
  const { words, sentences } = document
  const { start, end } = inside(words, span)
  const own = words.slice(start, Math.min(end, start + REACH))
  const lettered = own.filter(({ form }) => /^\p{L}/u.test(form))
  const isCapital = ({ form }: ParsedWord): boolean => /^\p{Lu}/u.test(form)
  const sentence = sentences[sentenceOf[span.start]!]!
  const lead = words.slice(Math.max(sentence.start, span.start - REACH), span.start)
  const before = lead.at(-1)
  const after = words.slice(span.end, span.end + 6)
  const last = words[end - 1]!.form
  const isTagged = (STOP.test(last) || after[0]?.form === ',') && after.some(reports)
  return {
    bias: 1,
    length: Math.log(1 + Math.min(lettered.length, 20)),
    'has no words': lettered.length === 0,
    'opens a sentence': !before,
    'opens with a capital': lettered.length > 0 && isCapital(lettered[0]!),
    'has capitals throughout':
      lettered.length > 1 && lettered.every((word) => isCapital(word) || /^(?:DET|ADP|CCONJ|PART)$/.test(word.upos)),
    'ends in a comma': last === ',',
    'ends in a full stop': last === '.',
    'asks, exclaims or breaks off': /^[!?—–…-]|^\.\./.test(last),
    'has a finite verb': own.some(({ xpos }) => /^(?:VB[DPZ]|MD)$/.test(xpos)),
    'has I or you': own.some(({ form, upos }) => (pronounOf(form, upos)?.person ?? 3) < 3),
    'after a stop': !!before && STOP.test(before.form),
    'after a determiner or preposition': !!before && /^(?:DET|ADP|ADJ|NOUN)$/.test(before.upos),
    'after a naming word': !!before && !STOP.test(before.form) && lead.slice(-3).some(({ form }) => NAMING.test(form)),
    'after a verb of speech': lead.some((word) => reports(word) && !/^(?:wr|call|went|ret)/.test(word.form)),
    'before a verb of speech': isTagged,
    'is the subject': !STOP.test(last) && /^(?:AUX|VERB)$/.test(after[0]?.upos ?? '') && !reports(after[0]!),
  }
}

/** For each sentence its paragraph. In a text with no blank lines they are its lines, or else are guessed. */
function paragraphsOf({ document }: DocumentContext, spans: readonly Span[]): number[] {
  const { text, words, sentences } = document
  if (sentences.at(-1)!.paragraph > 0) return sentences.map(({ paragraph }) => paragraph)
  const isTokenised = words.every(({ start }, word) => start !== words[word - 1]?.end)
  const hasLines = !isTokenised && text.trim().includes('\n')
  const [opening, closing] = [new Map(spans.map((span, at) => [span.start, at])), new Set(spans.map(({ end }) => end))]
  let [paragraph, next] = [0, 0]
  return sentences.map(({ start }, index) => {
    while (spans[next] && spans[next]!.end <= start) next++
    const isWithin = (spans[next]?.start ?? start) < start
    if (index === 0 || isWithin) return paragraph
    if (hasLines) return text.slice(words[start - 1]!.end, words[start]!.start).includes('\n') ? ++paragraph : paragraph
    const isTag = closing.has(start) && words.slice(start, start + 4).some(reports) && !opening.has(start)
    const gap = start - (spans[next - 1]?.end ?? -Infinity)
    // `"Wait," he said. "I will come."` is one speech, but after a long one the next voice is likelier another's.
    const resumes = opening.has(start) && gap > 0 && gap < 25 && spans[next - 1]!.end - spans[next - 1]!.start < 14
    return isTag || resumes ? paragraph : ++paragraph
  })
}

/** Makes the functions that find the mentions which play some part in a stretch of narration. */
function narration({ document: { words }, tree, subjectOf }: DocumentContext, phrases: readonly Phrase[]) {
  const byHead = new Map(phrases.map(({ head }, mention) => [head, mention]))
  // Of the mentions that start or end at a word, the outermost.
  const byStart = new Map(phrases.map(({ start }, mention) => [start, mention] as const).reverse())
  const byEnd = new Map(phrases.map(({ end }, mention) => [end, mention] as const).reverse())
  const within = (word: number, { start, end }: Span): boolean => word >= start && word < end
  const headed = (word: number | undefined, stretch: Span): number | undefined =>
    word !== undefined && within(word, stretch) ? byHead.get(word) : undefined

  /** A verb's own subject, or the one that it shares: "she turned and said". */
  function subjectOfVerb(verb: number, stretch: Span): number | undefined {
    for (let word = verb, climbed = 0; word !== ROOT && climbed < 4; word = words[word]!.head, climbed++) {
      if (subjectOf[word] !== NONE) return headed(subjectOf[word], stretch)
      if (words[word]!.deprel.startsWith('acl')) return headed(words[word]!.head, stretch)
      if (!/^(?:conj|advcl|xcomp)/.test(words[word]!.deprel)) break
    }
    return undefined
  }

  /** The subject of a stretch's main clause, or else its first. */
  function mainSubject(stretch: Span): number | undefined {
    let first: number | undefined
    for (let word = stretch.start; word < stretch.end; word++) {
      const { deprel, head } = words[word]!
      if (!deprel.startsWith('nsubj') || !byHead.has(word)) continue
      if (words[head]!.head === ROOT) return byHead.get(word)
      first ??= byHead.get(word)
    }
    return first
  }

  /** Who says or does something right after a quotation. Word order is surer here than the parser: "said Marco". */
  function tagAfter(stretch: Span): { mention: number; verb: number } | undefined {
    const skipped = (from: number, pattern: RegExp): number => {
      let word = from
      while (word < stretch.end && pattern.test(words[word]!.upos)) word++
      return word
    }
    const first = skipped(stretch.start, /^(?:PUNCT|ADV)$/)
    if (first >= stretch.end) return undefined
    if (/^according$/i.test(words[first]!.form) && byStart.has(first + 2))
      return { mention: byHead.get(phrases[byStart.get(first + 2)!]!.head)!, verb: first }
    const isInverted = words[first]!.upos === 'VERB' || (/^\p{Ll}/u.test(words[first]!.form) && !byStart.has(first))
    const mention = byStart.get(isInverted ? skipped(first + 1, /^(?:ADV|ADP)$/) : first)
    if (mention === undefined || phrases[mention]!.head >= stretch.end) return undefined
    if (isInverted) return { mention, verb: first }
    const { head, end, kind } = phrases[mention]!
    const next = skipped(end, /^(?:ADV|AUX)$/)
    if (next < stretch.end && words[next]!.upos === 'VERB') return { mention, verb: next }
    const verb = words[head]!.deprel.startsWith('nsubj') ? words[head]!.head : kind === 'nominal' ? NONE : next
    return within(verb, stretch) ? { mention, verb } : undefined
  }

  /** The last to report anything in a stretch. */
  function reporter(stretch: Span): { mention: number; verb: number } | undefined {
    for (let verb = stretch.end - 1; verb >= stretch.start; verb--) {
      const isSource = /^according$/i.test(words[verb]!.form)
      if (!isSource && !reports(words[verb]!)) continue
      const mention = isSource ? byStart.get(verb + 2) : (subjectOfVerb(verb, stretch) ?? byEnd.get(verb))
      if (mention !== undefined) return { mention, verb }
    }
    return undefined
  }

  /** Whom a verb of speech is aimed at: "told Ann", "said to Ann", "turning to Ann". */
  function hearer(verb: number, speaker: number, stretch: Span): number | undefined {
    for (let word = verb + 1; word < Math.min(stretch.end, verb + 12); word++) {
      const isAimed = /^(?:to|at|towards?|addressing|addressed|told|asked)$/.test(words[word - 1]!.form)
      const mention = isAimed ? byStart.get(word) : undefined
      if (mention !== undefined && mention !== speaker) return mention
    }
    return undefined
  }

  /** "Ann" in "Ann's voice". */
  const possessorOf = (mention: number): number | undefined =>
    byHead.get(tree.childOf(phrases[mention]!.head, 'nmod:poss') ?? NONE)

  return { mainSubject, tagAfter, reporter, hearer, possessorOf }
}

/** Whether a mention is set off by punctuation as one who is called: "Come, Ann." */
export function isVocative(words: readonly ParsedWord[], phrase: Phrase, previous: Phrase | undefined): boolean {
  const { start, end, head, kind, type } = phrase
  const { deprel } = words[head]!
  // A surname is often taken for a place, but "France" in "Lyon, France" is one.
  const isLoneName =
    kind === 'name' && type !== 'time' && words[start - 1]?.form === ',' && words[start - 2]?.upos !== 'PROPN'
  if (kind === 'pronoun' || end - start > 4 || !(type === 'person' || deprel === 'vocative' || isLoneName)) return false
  const isBreak = (word: number): boolean => !words[word] || words[word].upos === 'PUNCT'
  let first = start
  while (start - first < 2 && CALL.test(words[first - 1]?.form ?? '')) first--
  if (!isBreak(first - 1) || !isBreak(end + Number(/^(?:dear|darling)$/.test(words[end]?.form ?? '')))) return false
  if (/^(?:an?|the|his|her|their|your)$/i.test(words[start]!.form) || /^and$/.test(words[start - 1]?.form ?? ''))
    return false
  // In "my brother, John, is ill" he is spoken of.
  const isApposed = previous?.end === start - 1 && previous.type === 'person' && previous.kind === 'nominal'
  return deprel === 'vocative' || !isApposed
}

/** `spans` are the quotations that are speech, in order. */
export function speechesOf(context: DocumentContext, phrases: readonly Phrase[], spans: readonly Span[]): Speech[] {
  if (spans.length === 0) return []
  const { document, sentenceOf } = context
  const { words, sentences } = document
  const paragraphs = paragraphsOf(context, spans)
  const find = narration(context, phrases)
  let mention = 0
  return spans.map((span, index) => {
    const cues: Cue[] = []
    const note = (found: number | undefined, fact: string): void => {
      if (found === undefined) return
      cues.push([found, fact])
      const possessor = phrases[found]!.type === 'person' ? undefined : find.possessorOf(found)
      if (possessor !== undefined) cues.push([possessor, /tag|lead/.test(fact) ? 'owns the tag' : 'owns the subject'])
    }
    const [from, to] = [spans[index - 1]?.end ?? 0, spans[index + 1]?.start ?? words.length]
    const paragraph = paragraphs[sentenceOf[span.start]!]!
    /** The unquoted part of a word's sentence, on one side of the quotation. */
    const around = (word: number): Span & { readonly isNear: boolean } => {
      const sentence = sentenceOf[word]!
      const { start, end } = sentences[sentence]!
      const [least, most] = word < span.start ? [from, span.start] : [span.end, to]
      const own = word < span.start ? paragraph : paragraphs[sentenceOf[span.end - 1]!]
      const stretch = { start: Math.max(start, least, word - REACH), end: Math.min(end, most, word + REACH) }
      return { ...stretch, isNear: paragraphs[sentence] === own }
    }

    const own = inside(words, span)
    let isTagged = false
    if (span.end < to) {
      const after = around(span.end)
      const isJoined = words[own.end - 1]!.form === ',' || !/^\p{Lu}/u.test(words[span.end]!.form)
      const tag = after.isNear ? (find.tagAfter(after) ?? (isJoined ? find.reporter(after) : undefined)) : undefined
      const isSaid = tag && (reports(words[tag.verb]!) || /^according$/i.test(words[tag.verb]!.form))
      // In `"Go!" Ann said: "No."` the tag is the next quotation's, and so it is in `Bo said, "Go!" Ann said, "No."`
      const isIntroduced =
        span.start > from + 1 && words[span.start - 1]!.form === ',' && reports(words[span.start - 2]!)
      const leadsOn = !isJoined && after.end === to && (isIntroduced ? /^[:,]$/ : /^:$/).test(words[to - 1]!.form)
      const isFinished = words[own.end - 1]!.form === '.' && /^\p{Lu}/u.test(words[span.end]!.form)
      isTagged = !!tag && (isJoined || !!isSaid) && !leadsOn && !isFinished
      if (tag && isTagged) {
        note(tag.mention, isSaid ? 'tag after' : 'tag with another verb')
        note(find.hearer(tag.verb, tag.mention, after), 'spoken to')
      } else if (!after.isNear) note(find.mainSubject(after), 'opens the next paragraph')
      else if (!leadsOn) note(tag?.mention ?? find.mainSubject(after), isFinished ? 'acts after' : 'acts after a cry')
    }
    if (span.start > from) {
      const before = around(span.start - 1)
      const { form: previous } = words[span.start - 1]!
      const leadsIn = /^[,:—–-]/.test(previous) || (before.isNear && !/^[.!?…)]/.test(previous))
      const [tag, subject] = [find.reporter(before), find.mainSubject(before)]
      // That is the tag of the quotation before, and tells of this one only through that.
      const isTaken = before.start === from && index > 0 && !!find.tagAfter(before)
      const unless = isTagged ? ', despite a tag' : ''
      if (leadsIn && tag) {
        note(tag.mention, `tag before${unless}`)
        note(find.hearer(tag.verb, tag.mention, before), 'spoken to')
      } else if (leadsIn) note(subject, `leads in${unless}`)
      else if (before.isNear) note(subject, isTaken ? 'acts between' : `acts before${unless}`)
      else if (!isTaken) note(subject, `ends the last paragraph${unless}`)
      if (!leadsIn && !isTaken) note(tag?.mention, `reported something just before${unless}`)
      const earlier = before.start > from ? around(before.start - 1) : undefined
      if (earlier && !isTagged)
        note(find.mainSubject(earlier), earlier.isNear ? 'acts earlier' : 'acts in an earlier paragraph')
    }

    while (phrases[mention] && phrases[mention]!.start < span.start) mention++
    const first = mention
    for (; phrases[mention] && phrases[mention]!.start < span.end; mention++) {
      const phrase = phrases[mention]!
      if (isVocative(words, phrase, phrases[mention - 1])) cues.push([mention, VOCATIVE])
      else if (phrase.person === 3) cues.push([mention, 'spoken of'])
    }
    const isAddressed =
      phrases.slice(first, mention).some(({ person }) => person === 2) ||
      words.slice(own.start, own.end).some(({ form }) => /^[?!]|^(?:yes|no|oh)$/i.test(form)) ||
      cues.some(([, fact]) => fact === VOCATIVE)
    return {
      ...span,
      paragraph,
      isAddressed,
      runsOn: own.end === span.end,
      mentions: { start: first, end: mention },
      cues,
    }
  })
}
