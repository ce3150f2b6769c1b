import { indexAt, NONE, type TextRange } from '../document/document.ts'
import { shownText, sourceLocator } from '../document/shown.ts'
import { type Lexicon, PERSON_CLASS } from '../syntax/lexicon.ts'
import { type Layout, masked, type Speech, united } from '../text/layout.ts'

const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?`
const STAMP = String.raw`[[(]?(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4},? )?${CLOCK}[\])]?`
const NAME_WORD = String.raw`\p{Lu}[\p{L}\p{N}'’._-]{0,30}`
const NAME = String.raw`${NAME_WORD}(?: (?:(?:van|von|de|der|den|la|al|bin) ){0,2}(?:${NAME_WORD}|\d{1,2}(?!\d|:\d))){0,3}`
const GAP = String.raw`[ \t\v]{0,12}`
/** "Ann:", "<ann>" or "Q.", with a time or a role; or a name and a time by themselves. `\v` is masked markup. */
const LABEL = new RegExp(
  String.raw`(?<=^|\f)${GAP}(?<before>${STAMP}${GAP}(?:[-–] )?${GAP})?<?(?<name>${NAME}|\p{Ll}[\p{Ll}\d._]{1,20})` +
    String.raw`(?<after>${GAP}(?:\([^()\n]{1,40}\)|\[[^\]\n]{1,40}\]|(?:\r?\n|[-–—|,] )?(?:(?:Today|Yesterday) at )?${STAMP}|, ${NAME}(?=:)))?` +
    String.raw`${GAP}(?:(?<colon>:|(?<=^${GAP}[QA])\.|(?<=<[^\s<>]{1,30})>)(?=\s|$)|$)`,
  'gmud',
)
/** Those who speak in a chat, an interview or a hearing, and whom the lexicon does not know for people. */
const ROLE =
  /^(?:[QA]\d{0,2}|question|answer|user|assistant|agent|human|ai|bot|chatbot|chatgpt|system|support|me|you|host|chair|the court|operator|(?:speaker|spk|s|p)[ _]?\d{1,2}|(?:speaker|person) [a-z])$/i
/** These name people too, but as the fields of a form do. */
const FIELD =
  /^(?:authors?|editor|owner|contact|subject|source|name|attendees?|participants?|sender|recipient|reviewers?|cast|director|producer|pros?|cons?|p\.?s\.?|n\.?b\.?|fyi|todo|faq|url|re|cc|to|from|max|min|may|june|april|august|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun|today)$/i
const SPOKEN = /\b(?:i|my|me|we|our|you|your|yes|yeah|no|hi|hello|thanks|okay|ok)\b|\?/i
const OWN_VOICE = /\b(?:i|my|me|yes|yeah|okay|u[hm])\b/i
const PAIRS = /^(?:q\d*|question)$/i
/** After more text than this without a label, the transcript has ended. */
const LONGEST_TURN = 6000

interface Candidate extends TextRange {
  readonly name: string
  /** With the times, in the shown text. */
  readonly whole: TextRange
  readonly asides: readonly TextRange[]
  readonly isTimed: boolean
  readonly isOwnLine: boolean
}

function candidatesIn(shown: string): Candidate[] {
  return [...shown.matchAll(LABEL)].flatMap((match): Candidate[] => {
    const { before, name, after, colon } = match.groups!
    // A chat's "<ann>" is as sure a sign as a time.
    const isTimed = before !== undefined || colon === '>' || /\d:\d\d/.test(after ?? '')
    if (!colon && !isTimed) return []
    const rangeOf = (group: string): TextRange[] => {
      const [start, end] = match.indices!.groups![group] ?? []
      return start === undefined || end === undefined ? [] : [{ start, end }]
    }
    const whole = { start: match.index, end: match.index + match[0].length }
    const isOwnLine = /^[ \t\v]*(?:[\r\n]|$)/.test(shown.slice(whole.end, whole.end + 20))
    return [
      { ...rangeOf('name')[0]!, name: name!, whole, asides: ['before', 'after'].flatMap(rangeOf), isTimed, isOwnLine },
    ]
  })
}

/** Whether a label can name someone: "Ann", "Dr. Oduya" and "Teacher" can, and "Note" and "Step 1" cannot. */
function namesSomeone(name: string, lexicon: Lexicon): boolean {
  if (ROLE.test(name)) return true
  const words = name
    .toLowerCase()
    .split(' ')
    .filter((word) => !/^\d+$/.test(word))
  const [first = '', last = first] = [words[0], words.at(-1)]
  if (FIELD.test(name) || FIELD.test(last)) return false
  if (/^(?:mr|mrs|ms|dr|prof)\.?$/.test(first) || lexicon.nounClassOf(last) === PERSON_CLASS) return true
  const isFirstName = lexicon.femaleShareOf(first) !== undefined
  return isFirstName || (/^\p{Lu}/u.test(name) && !lexicon.has(last))
}

/** "Lee" and "AL" are the "Ann Lee" who spoke before, if only one such did. */
function fullNames(names: readonly string[]): Map<string, string> {
  const [full, shortForms] = [new Map<string, string>(), new Map<string, string | null>()]
  for (const name of names) {
    const key = name.toLowerCase()
    if (full.has(key)) continue
    const longer = shortForms.get(key)
    // One who takes turns with the other is someone else.
    const isOther = longer && names.lastIndexOf(longer) > names.indexOf(name)
    full.set(key, longer && !isOther ? longer : name)
    const words = key.split(' ')
    if (words.length < 2 || ROLE.test(name)) continue
    for (const form of [words[0]!, words.at(-1)!, words.map((word) => word[0]).join('')])
      shortForms.set(form, shortForms.has(form) ? null : name)
  }
  return full
}

/** In wrapped prose, "at last he\nsaid:" puts a word and a colon at the start of a line. No other label is near. */
function endsWrappedSentence(
  shown: string,
  { whole, isTimed }: Candidate,
  neighbours: readonly (Candidate | undefined)[],
): boolean {
  const isNear = (other: Candidate | undefined): boolean =>
    !!other && Math.abs(other.whole.start - whole.start) < LONGEST_TURN / 10
  if (isTimed || neighbours.some(isNear)) return false
  return /[^\r\n]{40}[\p{Ll},]\r?\n$/u.test(shown.slice(Math.max(whole.start - 44, 0), whole.start))
}

const takeTurns = (labels: readonly Candidate[]): boolean =>
  labels.some(({ name }, at) => name === labels[at + 2]?.name && name !== labels[at + 1]!.name)

/** Among people who talk, "Marketing:" is a speaker too if it keeps saying "I" or "yeah", as "Action:" does not. */
function withDepartments(shown: string, candidates: readonly Candidate[], people: readonly Candidate[]): Candidate[] {
  const speakers = new Set(people.map(({ name }) => name))
  const said = new Map<string, boolean[]>()
  for (const { name, whole } of candidates) {
    if (speakers.has(name) || FIELD.test(name)) continue
    const [line = ''] = shown
      .slice(whole.end, whole.end + LONGEST_TURN)
      .trimStart()
      .split('\n', 1)
    said
      .set(name, said.get(name) ?? [])
      .get(name)!
      .push(OWN_VOICE.test(line))
  }
  for (const [name, turns] of said) {
    const spoken = turns.filter(Boolean).length
    if (spoken > 1 && spoken * 3 >= turns.length) speakers.add(name)
  }
  return candidates.filter(({ name }) => speakers.has(name))
}

/** Adds the speakers of a transcript, if the text is one or holds one. */
export function withTranscript(text: string, layout: Layout, lexicon: Lexicon): Layout {
  const shown = shownText(
    { text: masked(text, layout.markup), spellings: layout.spellings },
    { start: 0, end: text.length },
  )
  const locate = sourceLocator(layout.spellings)
  const { headings, rows, items } = layout.structure
  const isIn = (ranges: readonly TextRange[], found: Candidate): boolean =>
    indexAt(ranges, locate(found).start) !== NONE
  const all = candidatesIn(shown)
    .filter((found) => !isIn(headings, found) && !isIn(rows, found))
    .filter((found, at, others) => !endsWrappedSentence(shown, found, [others[at - 1], others[at + 1]]))
  // A list more often gives each person a task or a role than a turn.
  const candidates = takeTurns(all) ? all : all.filter((found) => !isIn(items, found))
  const counts = new Map<string, number>()
  for (const { name } of candidates) counts.set(name, (counts.get(name) ?? 0) + 1)
  const hasQuestions = candidates.some(({ name }) => PAIRS.test(name))
  const people = candidates.filter(({ name, isTimed, whole }) => {
    // "A:" and "B:" also letter the choices of a quiz.
    if (/^\p{Lu}$/u.test(name))
      return (
        (hasQuestions && /^[QA]$/.test(name)) ||
        (!hasQuestions && counts.get(name)! > 1 && shown[whole.end - 1] === ':')
      )
    return namesSomeone(name, lexicon) || (isTimed && counts.get(name)! > 1 && !/^(?:INFO|WARN|ERROR|DEBUG)/.test(name))
  })
  const labels = people.some(({ name }) => counts.get(name)! > 1) ? withDepartments(shown, candidates, people) : people
  const saidAfter = (index: number): string =>
    shown.slice(
      labels[index]!.whole.end,
      Math.min(labels[index + 1]?.whole.start ?? Infinity, labels[index]!.whole.end + LONGEST_TURN + 1),
    )
  const firstParagraph = (said: string): string => /^\s*[\s\S]*?(?=\n[^\S\n]*\n|$)/.exec(said)![0]
  const isSpoken = labels.some((_, index) => SPOKEN.test(firstParagraph(saidAfter(index))))
  const isAlone = labels.length === 1 && (labels[0]!.isOwnLine || shown.slice(0, labels[0]!.whole.start).trim() !== '')
  if (
    !(isSpoken || takeTurns(labels) || labels.filter(({ isTimed }) => isTimed).length > 1) ||
    (isAlone && !labels[0]!.isTimed)
  )
    return layout

  const speakers = fullNames(labels.map(({ name }) => name))
  const speakerOf = ({ name }: Candidate): string => speakers.get(name.toLowerCase())!
  // The last turn has several paragraphs only where others do, or where the text is nothing but the transcript.
  const runsOn =
    shown.slice(0, labels[0]!.whole.start).trim() === '' ||
    labels.slice(1).some((_, index) => firstParagraph(saidAfter(index)).trim() !== saidAfter(index).trim())
  const speech = labels.map((label, index): Speech => {
    const said = saidAfter(index)
    const isWhole = said.length <= LONGEST_TURN && (runsOn || index + 1 < labels.length)
    const { start, end } = locate({
      start: label.whole.end - 1,
      end: label.whole.end + (isWhole ? said : firstParagraph(said)).length,
    })
    return { start, end, speaker: speakerOf(label) }
  })
  const edges = labels.map(({ whole }) => locate(whole).start)
  return {
    ...layout,
    markup: united(
      layout.markup,
      labels.flatMap(({ asides }) => asides.map(locate)),
    ),
    breaks: [...layout.breaks, ...edges].sort((a, b) => a - b),
    speech,
    structure: {
      ...layout.structure,
      labels: labels.map((label) => ({ ...locate(label), speaker: speakerOf(label) })),
    },
  }
}
