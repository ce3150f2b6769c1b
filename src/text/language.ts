import type { Word } from '../document/document.ts'
import type { Vocabulary } from './typography.ts'

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** Frequent in English, and no word of the other languages that share its letters. */
const ENGLISH = setOf(`the and that with she his him they their them you your this from have were which what who would
  it its not but there are be been said about when how does did our`)
/** Frequent in other languages, and in English found only inside names, if at all. */
const FOREIGN =
  setOf(`el los las una que por con pero yo ella esta les des une est dans pour qui pas elle je sur avec et
  der das und ist nicht ein eine sie ich zu mit auf il che di della sono uma não com het een niet och att det og er jag
  ikke się nie jest że na se ve bir yang dan`)
/** A longer text is judged by this many words, taken from all through it. */
const SAMPLE = 2000
const FEWEST_FOREIGN = 2
/** One of `ENGLISH` outweighs so many foreign words. */
const ENGLISH_WORTH = 8

// Chinese and Japanese have no spaces, so a run of their characters is several words.
const weightOf = (form: string): number =>
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]/u.test(form) ? Math.ceil(form.length / 2) : 1

/** Whether a text is English, or too short to tell. Names say nothing about that, so capitalised words count little. */
export function isEnglish(words: readonly Word[], isWord: Vocabulary): boolean {
  const step = Math.max(1, words.length / SAMPLE)
  // Most English texts show it by their commonest words alone, whatever the others are.
  let lead = 0
  for (let position = 0; position < words.length; position += step) {
    const { form } = words[Math.floor(position)]!
    lead += ENGLISH.has(form) ? ENGLISH_WORTH : -weightOf(form)
  }
  if (lead >= 0) return true
  let [total, english, foreign, marked] = [0, 0, 0, 0]
  for (let position = 0; position < words.length; position += step) {
    const { form } = words[Math.floor(position)]!
    if (!/^[\p{L}\p{M}]+$/u.test(form)) continue
    const lower = form.toLowerCase()
    const opensSentence = /^[.!?¿¡]$/.test(words[Math.floor(position) - 1]?.form ?? '.')
    const isListed = ENGLISH.has(lower) || (FOREIGN.has(lower) && (form === lower || opensSentence))
    if (form !== lower && !isListed) continue
    const weight = weightOf(form)
    total += weight
    if (ENGLISH.has(lower)) english++
    else if (isListed || !isWord(lower)) foreign += weight
    if (!ENGLISH.has(lower) && (isListed || /[^a-z]/.test(lower))) marked += weight
  }
  // Jargon and typing errors are unknown words too, so a short text must also have a foreign word or letter.
  const isClear = marked > 0 ? foreign >= FEWEST_FOREIGN : foreign >= 10
  return !(isClear && foreign > 0.45 * total && english * ENGLISH_WORTH < foreign)
}
